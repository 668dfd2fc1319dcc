#!/usr/bin/env bats
# Each family of rules and each grid, against Golly's own program.
load ../support/common

placed() {
    lifesimd -g 0 --to life106 "$1"
}

boxed() {
    lifesimd -g 0 -r Life --to life106 "$1" | lifesimd -g 0 --to txt -
}

# agrees FILE GENERATIONS. Golly keeps the position only in macrocell files, which its Larger than Life does not
# write. There, both results are compared as they lie in their boxes.
agrees() {
    local options=(-a HashLife -o theirs.mc) cells=placed
    if grep -aEq 'rule = R?[0-9]+,' "$1"; then
        options=(-a 'Larger than Life' -o theirs.rle)
        cells=boxed
    fi
    rm -f theirs.*
    bgolly -q -q -m "$2" "${options[@]}" "$1" >/dev/null 2>&1
    lifesimd -g "$2" "$1" --no-sync ours.rle
    same_text <($cells ours.rle) <($cells theirs.*)
}

# some CHARACTERS: each of them, or not.
some() {
    local i
    for ((i = 0; i < ${#1}; i++)); do
        ((RANDOM % 2)) || printf %s "${1:i:1}"
    done
}

hensel_half() {
    local count letters=('' ce aceikn aceijknqry aceijknqrtwyz aceijknqry aceikn ce '')
    for count in "$@"; do
        ((RANDOM % 4 == 0)) || { printf %s "$count" && some "${letters[count]:+-}${letters[count]}"; }
    done
}

# map LENGTH: without B0, which Golly only imitates.
map() {
    local digits=ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/ i
    printf MAP
    for ((i = 0; i < $1; i++)); do
        printf %s "${digits:RANDOM % (i ? 64 : 32):1}"
    done
}

random_rules() {
    RANDOM=$1
    printf B && hensel_half {2..8} && printf /S && hensel_half {0..8} && echo
    printf B && some 123456 && printf /S && some 0123456 && echo H
    printf B && some 1234 && printf /S && some 01234 && echo V
    map 86 && echo && map 22 && echo && map 6 && echo '=='
}

@test "random rules of range 1 agree with bgolly on every grid, as typed and as we spell them" {
    need bgolly
    local seed=0 size grid rule
    while read -r size grid; do
        seed=$((seed + 1))
        for rule in $(random_rules $seed); do
            echo "$rule:$grid"
            lifesimd -g 0 --random 0.5 --seed $seed --size "$size" -r "$rule:$grid" --no-sync in.rle
            ((seed % 2)) || sed -i "s|rule = .*|rule = $rule:$grid|" in.rle
            agrees in.rle 9
        done
    done < <(printf '23x18 %s\n' {P,T,C}23,18 T23+5,18 T23,18-4 'K23*,18' 'K23,18*'{,+1} {T,P}{0\,18,23\,0} T0,0 &&
        printf '18x18 %s\n' 'K18*+1,18' S18)
}

@test "each of Hensel's letters means what it does in bgolly" {
    need bgolly
    local count letter letters=('' ce aceikn aceijknqry aceijknqrtwyz aceijknqry aceikn ce)
    for count in {1..7}; do
        for letter in $(fold -w 1 <<<"${letters[count]}"); do
            lifesimd -g 0 --random "0.$((count + 1))" -r "B$count$letter/S$count-$letter:T48,48" in.rle
            grep -q "rule = B$count.*/S$count" in.rle
            sed -i "s|rule = .*|rule = B$count$letter/S$count-$letter:T48,48|" in.rle
            agrees in.rle 1
        done
    done
}

@test "Larger than Life agrees with bgolly in each neighbourhood" {
    need bgolly
    local rule grid
    for rule in R2,C0,M0,S7..13,B9..12,NM R3,C2,M1,S9..14,B8..12,NN R6,C0,M1,S50..75,B60..70,NC 9,170,185,160,190 \
        R13,C0,M0,S280..300,B270..296,NC R2,C2,S,B4-5,NN R2,C2,S3-12,B; do
        for grid in :P61,45 :T61,45 :T; do
            lifesimd -g 0 --random 0.5 --size 61x45 -r "$rule$grid" in.rle
            agrees in.rle 4
            # This bgolly knows neither HROT, nor a suffix without a size.
            [[ $rule == *..* || $rule != R* ]] || continue
            sed -i "s|rule = .*|rule = $rule${grid%:T}|" in.rle
            agrees in.rle 4
        done
    done
}

@test "a pattern lies where bgolly puts it on a tube or a strip" {
    need bgolly
    local grid header
    for grid in T0,7 P8,0; do
        for header in "x = 3, y = 2" "x = 4, y = 3" "x = 0, y = 0" "x = 9, y = 9" $'#CXRLE Pos=-3,1\nx = 3, y = 2'; do
            # shellcheck disable=SC2016 # RLE ends its rows with $
            printf '%s, rule = B3/S23:%s\n2o$b2o!\n' "$header" "$grid" >in.rle
            agrees in.rle 0
        done
    done
}

@test "Golly's patterns for other rules and grids agree with it cell for cell" {
    need bgolly
    local patterns=/usr/share/golly/Patterns count=0 file
    [ -d $patterns ] || skip "Golly's patterns are not installed"
    while read -r file; do
        echo "$file"
        # The program that comes with them knows LifeHistory only as a rule table.
        sed 's|rule = LifeHistory|rule = B3/S23|' "$file" >in.rle
        agrees in.rle "$([[ $file == */R[15]00-* ]] && echo 3 || echo 150)"
        lifesimd -g 1 "$file" | cmp - <(lifesimd -g 1 in.rle)
        count=$((count + 1))
    done < <(find $patterns/{Non-Totalistic,Larger-than-Life,Life/Bounded-Grids} -name '*.rle')
    [ "$count" -ge 34 ]
    # Golly converts those in MCell's format.
    for file in "$patterns"/Larger-than-Life/{Blinkers,Bosco,Globe,Gnarl,Majority,Waffle}.mcl; do
        bgolly -q -q -a 'Larger than Life' -m 0 -o in.rle "$file" >/dev/null 2>&1
        agrees in.rle 40
    done
}
