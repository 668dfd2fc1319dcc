#!/usr/bin/env bats
# Rules and grids as a user meets them: in options, in files, and beside the other features.
# shellcheck disable=SC2016 # RLE ends its rows with $
load ../support/common
load ../job/boards

BOSCO=R5,C0,M1,S34..58,B34..45,NM
MAP=MAPAb3dEf9hIjKl+nOpQrSt/vWxYz0123456789aBcDeFgHiJkLmNoPqRsTuVwXyZ8765432109zyxwvutsrqponA

@test "--edges names the grids, and a suffix of --rule gives a size too" {
    soup 31x31
    while read -r edges grid; do
        oracle B3/S23 "$grid" 9 <soup.txt >want.txt
        lifesimd -g 9 -e "$edges" soup.txt | cmp - want.txt
        [[ $grid == cylinder ]] || lifesimd -g 9 -r "Life:$grid" --random 0.4 --to txt | cmp - want.txt
    done <<END
cylinder cylinder
Klein K31*,31
cross C31,31
sphere S31
wrap T31,31
periodic T31,31
END
}

@test "the rule and the grid travel, so two runs give the same file as one" {
    local world format
    for world in "B2-a/S12 -e cylinder" "$MAP:K44*+1,38" B2/S34H:T44,38-3 "$BOSCO:C44,38" MAPabcdef==:S38 B2/S13V:T0,38 \
        R2,C2,S6-9,11,B7-8,NC:P44,0; do
        for format in pbm png rle mc; do
            # shellcheck disable=SC2086 # The world may be several words.
            lifesimd -g 0 --random 0.45 --size "$([[ $world == *S38 ]] && echo 38 || echo 44x38)" -r $world --scale 1 start.png
            lifesimd -g 0 start.png "first.$format"
            [[ $(lifesimd --info "first.$format" | tail -n +2) == "$(lifesimd --info start.png | tail -n +2)" ]]
            same_text <(lifesimd -g 5 --to "$format" "first.$format" | lifesimd -g 6 --to pbm -) <(lifesimd -g 11 --to pbm start.png)
        done
    done
}

@test "formats without edges keep the rule" {
    local rule format
    for rule in B2-a/S12 B2/S34H "$MAP" "$BOSCO"; do
        for format in cells life105 life106; do
            lifesimd -g 0 --random 0.5 --size 9 -r "$rule" --to $format | lifesimd --info - | grep -qxF "rule: $rule"
        done
    done
}

@test "a cylinder in Golly's formats comes with a warning, and a tube that has died keeps its side" {
    run -0 lifesimd --random 0.4 --size 9x7 -e cylinder out.rle
    [[ $output == *"Golly has no cylinder"* ]]
    [[ $(head -n 2 out.rle) == $'#CXRLE Pos=-4,-3 Gen=1 Edges=cylinder\nx = 9, y = 7, rule = B3/S23:P9,7' ]]
    echo 'x = 1, y = 1, rule = B3/S23:T0,5 o!' >lone.rle
    for format in rle mc pbm png; do
        lifesimd -g 2 lone.rle "dead.$format"
        [[ $(lifesimd -g 99 --to rle "dead.$format") == *$'rule = B3/S23:T0,5\n!' ]]
    done
}

@test "pipes, threads, small budgets, crops and statistics give the oracle's cells" {
    local rule grid limits
    soup 20011x23
    lifesimd -g 0 soup.txt in.pbm
    while read -r rule grid; do
        oracle "$rule" "$grid" 3 <soup.txt >want.txt
        for limits in '-t 2' '-t 2 -m 64K'; do
            # shellcheck disable=SC2086 # The limits are several words.
            lifesimd -g 3 -r "$rule:$grid" $limits --to pbm - < <(cat in.pbm) | lifesimd -g 0 --to txt - | cmp - want.txt
        done
        lifesimd -g 3 -r "$rule:$grid" --crop 19990,0,21x4 --to txt in.pbm | cmp - <(window 19990 0 21 4 <want.txt)
        lifesimd -g 3 -r "$rule:$grid" --stats - in.pbm /dev/null | tail -n 1 | grep -qx "3,$(tr -cd 1 <want.txt | wc -c)"
    done <<END
$MAP K20011*,23
B24/S35H C20011,23
B3/S23 T20011,23+7
R3,C0,M1,S17..26,B18..23,NM T20011-9,23
R3,C0,M1,S17..26,B18..23,NC T20011,23
END
}

@test "the largest range runs in the smallest budget" {
    local job=(--random 0.5 --size 30000x40 -e torus -g 2 -r "R500,C2,S0-500900,B501000-600000" --to pbm)
    same_text <(lifesimd "${job[@]}" -m 64K) <(lifesimd "${job[@]}")
}

@test "a batch runs each board as it would run alone" {
    local rule grid engine
    while read -r rule grid engine; do
        lifesimd --random 0.45 --count 700 -g 6 -r "$rule:$grid" --no-sync --report report.json out.npy
        [[ $(field engine) == "$engine" ]]
        for seed in 0 699; do
            lifesimd --random 0.45 --size 11x9 --seed $seed -g 0 --to txt | oracle "$rule" "$grid" 6 |
                cmp - <(tail -c +$((129 + 99 * seed)) out.npy | head -c 99 | tr '\0\1' 01 | fold -w 11 && echo)
        done
    done <<END
$MAP T11,9 batch
$MAP P11,9 batch
B2/S34H P11,9 batch
B3/S23 K11,9* dense
R2,C2,S6-11,B7-9 T11+2,9 dense
END
    for world in "B2-a/S12 -s 6x5 -e cylinder" "B2/S34H:T8,7" "$MAP:T1,4" "Life -s 5x8 -e cylinder"; do
        # shellcheck disable=SC2206 # The world is several words.
        local soups=(--random 0.45 --count 600 -r $world --until-stable -g 200 --no-sync --results -)
        same_text <(lifesimd "${soups[@]}" sliced.npy) <(lifesimd "${soups[@]}" --engine dense alone.npy)
        cmp sliced.npy alone.npy
    done
}

@test "a glider is back on a Klein bottle and on a tube moves on for ever" {
    pattern glider
    lifesimd glider.rle -r Life:K10*,10 --until-stable -g 1000 --report report.json out.rle
    [[ $(field period) == 80 && $(field edges) == klein ]]
    lifesimd glider.rle -r Life:K10*,10 -g 8e15 --to txt | cmp - <(lifesimd glider.rle -r Life:K10*,10 -g 0 --to txt)
    [[ $(lifesimd glider.rle -r Life:T0,10 -g 40000 | head -n 1) == '#CXRLE Pos=9999,-5 Gen=40000' ]]
}

@test "Larger than Life on an infinite grid skips the rest once it repeats" {
    pattern glider
    [[ $(timeout 60 lifesimd glider.rle -r "$BOSCO" -g 2^40) == *"Gen=1099511627776"*$'\n!' ]]
    timeout 60 lifesimd glider.rle -r R2,C2,S0-24,B20:T0,20 -g 2^40 --to txt |
        cmp - <(lifesimd glider.rle -r Life:T0,20 -g 0 --to txt)
}

@test "a shift is reduced for a new size, and a remark that is a rule gets a warning" {
    echo 'x = 1, y = 1, rule = Life:T10+7,10 o!' >shifted.rle
    [[ $(lifesimd shifted.rle -g 0 -s 5) == *:T5+2,5* && $(lifesimd shifted.rle -g 0 -s 7) == *:T7,7* ]]
    [[ $(sed 's/T10+7/K10*+1/' shifted.rle | lifesimd - -g 0 -s 7) == *':K7*,7'* ]]
    for rule in "$BOSCO" "$MAP"; do
        [[ $(printf '! %s\nOO\n' "$rule" | lifesimd - 2>&1) == *"is taken as a remark"* ]]
    done
    [[ $(printf '! Mapledale\nOO\n' | lifesimd - 2>&1) != *warning* ]]
}

@test "what cannot work is refused by name, before the run" {
    pattern glider
    soup 9x7
    fails 2 "must be square, and this board is 9x7" lifesimd soup.txt -e sphere out.txt
    fails 2 "must be square" lifesimd --random 0.5 --size 9x7 -e sphere out.txt
    fails 2 "disagrees with --edges torus" lifesimd glider.rle -r Life:K9*,7 -e torus out.txt
    fails 2 "disagrees with the size 9x8" lifesimd glider.rle -s 9x8 -r Life:T0,7 out.txt
    fails 1 "the board is 9x7, but the suffix of --rule says 8x7" lifesimd soup.txt -r Life:T8,7 out.txt
    fails 1 "gives it a side of 9" lifesimd soup.txt -r Life:T0,9 out.txt
    fails 2 "letter 'x' after 2" lifesimd glider.rle -r B2x/S23 out.txt
    fails 2 "':S8,9' is a sphere, which must be square" lifesimd glider.rle -r Life:S8,9 out.txt
    fails 1 "not Larger than Life" lifesimd glider.rle -r "$BOSCO" --engine hash out.txt
    fails 1 "not Larger than Life" lifesimd glider.rle -r "$BOSCO" --engine sparse out.txt
    fails 1 "Klein bottle" lifesimd soup.txt -e klein --engine sparse out.txt
    fails 1 "only on the infinite plane" lifesimd glider.rle -r Life:T0,9 --engine hash out.txt
    fails 1 "would fill the infinite plane" lifesimd glider.rle -r B02a/S out.txt
    fails 1 "would fill the infinite tube" lifesimd glider.rle -r R2,C2,S,B0:T0,9 out.txt
    fails 2 "cannot divide an infinite tube" lifesimd glider.rle -r Life:T0,9 --shard 1/2 out.pbm
    fails 1 "cannot cross a shifted or twisted join" lifesimd soup.txt -e klein --crop 0,5,9x7 out.txt
    fails 1 "outside the 2-high board" lifesimd glider.rle -r Life:T0,2 out.txt
    printf '#Life 1.06\n0 0\n9999999 9999999\n' >far.lif
    fails 1 "no other runs this rule" lifesimd far.lif -r "$BOSCO" -m 64M out.txt
    [[ ! -e out.txt && ! -e out.pbm ]]
}
