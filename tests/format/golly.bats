#!/usr/bin/env bats
# Against Golly's own program, and the patterns that come with it.
# shellcheck disable=SC2016 # RLE ends its rows with $
load ../support/common

# golly GENERATION IN OUT. Its macrocell files keep the position, which its RLE files drop.
golly() {
    bgolly -q -q -a HashLife -m "$1" -o "$3" "$2" >/dev/null 2>&1
}

# Two failures must not compare as equal.
rows() {
    lifesimd -g 0 --to txt "$1" || echo "$1 failed"
}

@test "bgolly continues our files to the same board as we do, and we continue its" {
    need bgolly
    for edges in dead torus infinite; do
        for size in 61x34 40x75; do
            for format in rle mc; do
                lifesimd -g 3 --random 0.4 --size "$size" --rule B36/S23 --edges "$edges" "ours.$format"
                golly 20 "ours.$format" theirs.mc
                same_text <(rows theirs.mc) <(lifesimd -g 17 --to txt "ours.$format")
                same_text <(lifesimd -g 9 --to txt theirs.mc) <(lifesimd -g 26 --to txt "ours.$format")
            done
            golly 20 ours.rle theirs.rle
            golly 9 theirs.rle later.mc
            same_text <(rows later.mc) <(lifesimd -g 9 --to txt theirs.rle)
        done
    done
}

@test "a pattern lies where bgolly puts it, on boards and with headers of either parity" {
    need bgolly
    for board in P7,8 T8,7; do
        for header in "x = 3, y = 2" "x = 4, y = 3" "x = 0, y = 0" "x = 9, y = 2" $'#CXRLE Pos=-3,1\nx = 3, y = 2'; do
            printf '%s, rule = B3/S23:%s\n2o$b2o!\n' "$header" "$board" >in.rle
            golly 0 in.rle theirs.mc
            same_text <(rows in.rle) <(rows theirs.mc)
        done
    done
}

@test "bgolly reads our other pattern formats" {
    need bgolly
    lifesimd -g 0 --random 0.4 --size 99x31 --edges infinite soup.rle
    for format in cells life105 life106; do
        lifesimd -g 0 --to "$format" soup.rle ours
        golly 5 ours theirs.rle
        same_text <(rows theirs.rle) <(lifesimd -g 5 --to txt soup.rle)
    done
}

@test "MCell's and dblife's cells lie where bgolly puts them" {
    need bgolly
    for board in 7x8 8x7 3x2; do
        for wrap in 0 1; do
            printf '#MCell 4.20\n#GAME Life\n#RULE 23/36\n#BOARD %s\n#WRAP %s\n#L 2A$\n#L .AC\n' $board $wrap >in.mcl
            golly 0 in.mcl theirs.mc
            same_text <(lifesimd -g 3 --to txt in.mcl) <(lifesimd -g 3 --to txt theirs.mc)
        done
    done
    printf '! "main"\n5k12h@!\n23.O15.3O\n\n2O\n' >in.l
    golly 0 in.l theirs.mc
    same_text <(rows in.l) <(rows theirs.mc)
}

first_lines() {
    gzip -dcf "$1" 2>/dev/null | tr '\r' '\n' | grep -a -m 1 -E '^(x *=|#R )'
}

# What the refusal of a file must say, judged without the program.
true_cause() {
    case $1 in
    *.zip) echo "zip archive" ;;
    */WireWorld/*.mcl) echo "rule tables" ;;
    *.mcl) echo "more than two states" ;;
    *.lua) echo "not" ;; # It is not recognised, or a list in it is not a board.
    *) case $(first_lines "$1" | sed -E 's/.*(rule *=|#R) *//') in
        [0-9]*/*/*) echo "Generations" ;;
        [Ww][0-9]*) echo "one-dimensional" ;;
        *) echo "rule tables" ;;
        esac ;;
    esac
}

@test "each of Golly's patterns loads, or is refused with its true cause" {
    local patterns=/usr/share/golly/Patterns loaded=0 said
    [ -d $patterns ] || skip "Golly's patterns are not installed"
    while read -r file; do
        if said=$(lifesimd --info --memory 256M "$file" 2>&1); then
            loaded=$((loaded + 1))
            [[ $said == format:* ]]
        else
            echo "$said"
            [[ $said == "lifesimd: $file"*"$(true_cause "$file")"* ]]
        fi
    done < <(find $patterns -type f)
    [ "$loaded" -ge 222 ]
}
