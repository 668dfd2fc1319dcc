#!/usr/bin/env bats
# The stored cases, and conversions between all formats.
# shellcheck disable=SC2016 # RLE ends its rows with $
load ../support/common

cause_of() {
    case $1 in
    pbm_truncated.pbm) echo "cut off" ;;
    rle_outside_grid.rle) echo "outside the 8x6 board" ;;
    xlife_*.life) echo "is Xlife's way to end a block" ;;
    digit_rows_dollar.txt) echo "the runs hold no cell" ;;
    dots_blamed_on_numpy.txt) echo "name the live ones with --live" ;;
    *) echo "a cause that this test knows" ;;
    esac
}

@test "every stored case gives its board, or its cause and no file" {
    local cases=$SOURCE_DIR/tests/format/cases count=0 flags
    while IFS=$'\t' read -r file words _; do
        read -ra flags <<<"${words%-}"
        if grep -q ^ERROR "$cases/${file%.*}.expected"; then
            fails 1 "$(cause_of "$file")" lifesimd "${flags[@]}" "$cases/$file" refused.txt
            [[ $output == "lifesimd: $cases/$file:"* && ! -e refused.txt ]]
        else
            lifesimd "${flags[@]}" --to txt "$cases/$file" | cmp - "$cases/${file%.*}.expected"
        fi
        count=$((count + 1))
    done < <(tail -n +2 "$cases/manifest.tsv")
    [ "$count" -eq "$(find "$cases" -name '*.expected' | wc -l)" ]
}

@test "--to spaced, --live, and the formats that are only read" {
    printf '\xe2\x96\x88 \xe2\x96\x88\n \xe2\x96\x88\n' >blocks.txt
    lifesimd -g 0 --live $'\xe2\x96\x88' --to spaced blocks.txt | cmp - <(printf '1 0 1\n0 1 0\n')
    cp "$SOURCE_DIR/tests/format/cases/mcell_life.mcl" in.mcl
    lifesimd -g 0 in.mcl | grep -q '^x = 7, y = 5, rule = B3/S23$'
    fails 2 "mcell is only read" lifesimd in.mcl out.mcl
    fails 2 "'dblife' is not valid" lifesimd --to dblife in.mcl
    cp in.mcl plain
    fails 2 "holds mcell, which is only read" lifesimd plain plain
    cmp in.mcl plain
    fails 1 "--live is for a picture made of characters, and this is mcell" lifesimd --live A in.mcl
    fails 2 "not for --random" lifesimd --live A --random 0.5 --size 3
    fails 2 "--live: '' is not valid" lifesimd --live '' blocks.txt
}

@test "every format converts to boards and to patterns through pipes, compressed or not" {
    local formats=(pbm npy txt csv tsv json matlab rle cells life105 life106 mc png) codecs=("" .gz .zst) turn=0
    # With live corners, formats that hold no size keep it too.
    lifesimd -g 0 --random 0.4 --size 67x21 --to txt | sed '1s/^./1/; $s/.$/1/' >want.txt
    for from in "${formats[@]}"; do
        lifesimd -g 0 --to "$from${codecs[turn++ % 3]}" want.txt first
        lifesimd --info first | grep -qx "format: $from"
        for to in pbm rle "${formats[turn++ % ${#formats[@]}]}"; do
            lifesimd -g 0 --to "$to${codecs[turn++ % 3]}" - < <(cat first) |
                lifesimd -g 0 --memory 64K --to txt - | cmp - want.txt
        done
    done
}

@test "two runs give the same file as one, where a format has room for the state" {
    for edges in dead torus infinite; do
        for format in pbm rle mc; do
            lifesimd -g 0 --random 0.4 --size 45x38 --rule B36/S23 --edges "$edges" "start.$format"
            lifesimd -g 50 "start.$format" | lifesimd -g 50 - | cmp - <(lifesimd -g 100 "start.$format")
        done
    done
}

@test "a name, an author and comments survive, in a file as Windows saves it" {
    printf '#N Glider\n#O Ren\xc3\xa9e\n#C It moves \xf0\x9f\x9a\x80.\n' >comments
    { cat comments && printf 'X = 3, Y = 3, Rule = B3 / S23\nbo$2bo$3o'; } |
        sed 's/$/\r/' | iconv -f UTF-8 -t UTF-16 >GLIDER.RLE
    run -0 lifesimd -g 4 GLIDER.RLE out.rle
    [[ $output == *"warning: GLIDER.RLE: the closing '!' is missing"* ]]
    cmp out.rle <(echo '#CXRLE Pos=1,1 Gen=4' && cat comments && printf 'x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n')
}

@test "a board many times the budget converts within it, in every format" {
    lifesimd -g 0 --random 0.2 --size 2500x2000 want.pbm
    for format in npy txt csv json rle cells life105 life106 mc; do
        lifesimd -g 0 --memory 64K --to "$format" want.pbm |
            lifesimd -g 0 --memory 64K --size 2500x2000 --to pbm - | cmp - want.pbm
    done
}

@test "positions without a header are Life 1.06 by their suffix, and otherwise a matrix" {
    printf '0 1\n1 1\n1 0\n' | tee cells.lif >cells.txt
    diff <(lifesimd -g 0 --to txt cells.lif) <(printf '01\n11\n')
    diff <(lifesimd -g 0 --to txt cells.txt) <(printf '01\n11\n10\n')
}
