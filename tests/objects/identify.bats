#!/usr/bin/env bats
# --identify.
# shellcheck disable=SC2016 # $ ends a row
load ../support/common

GOLLY=${GOLLY_PATTERNS:-/usr/share/golly/Patterns}/Life

# told ARGUMENT...: what --identify says, on one line.
told() {
    lifesimd --identify "$@" | paste -sd '|'
}

# against_model CHECK CASES
against_model() {
    need python3
    python3 -B "$SOURCE_DIR/tests/objects/compare.py" "$@"
}

@test "each kind has its own lines" {
    [[ $(told --pattern xs0_0) == 'kind: empty' ]]
    [[ $(told --pattern block) == 'kind: still life|period: 1|apgcode: xs4_33|name: block' ]]
    [[ $(told --pattern xs8_33x33) == 'kind: still life|period: 1|apgcode: xs8_33x33' ]]
    [[ $(told --pattern pentadecathlon) == 'kind: oscillator|period: 15|apgcode: xp15_4r4z4r4|name: pentadecathlon' ]]
    [[ $(told --pattern glider) == 'kind: spaceship|period: 4|displacement: 1,-1|speed: c/4 diagonal|apgcode: xq4_153|name: glider' ]]
    [[ $(told --pattern weekender) == *'|speed: 2c/7 orthogonal|'* ]]
    [[ $(told --pattern diehard) == 'kind: dies|lifespan: 130|population: 0' ]]
    [[ $(told --pattern r-pentomino) == 'kind: settles|lifespan: 1103|population: 116|objects: 8 block, 6 glider, 4 blinker, 4 beehive, 1 boat, 1 ship, 1 loaf' ]]
    [[ $(told --pattern acorn) == 'kind: settles|lifespan: 5206|population: 633|'* ]]
    [[ $(echo '3o$2bo$bo7$20b2o$20b2o!' | told -) == 'kind: settles|lifespan: 0|population: 9|objects: 1 glider, 1 block' ]]
}

@test "other rules have codes and speeds, but no names" {
    [[ $(told --pattern glider --rule HighLife) == *'|apgcode: xq4_153' ]]
    [[ $(echo 'b2o$o2bo!' | told - --rule B2/S) == *'|displacement: 0,-1|speed: c orthogonal|apgcode: xq1_69' ]]
    # Under this rule each cell moves one step to the east, so a code may be mirrored only from top to bottom.
    local east
    east=MAP$(printf '\0\0\0\0\377\377\377\377%.0s' {1..8} | base64 -w 0)
    [[ $(echo 'bo$2o!' | told - --rule "$east") == *'|displacement: 1,0|speed: c orthogonal|apgcode: xq1_13' ]]
}

@test "a hexagonal code is the same after a turn of 60 degrees" {
    # Under this rule every pattern is a still life.
    local rule=B6/S0123456H
    [[ $(echo '4o$o!' | told - -r $rule) == "$(echo '2o$2bo$3bo$4bo!' | told - -r $rule)" ]]
    [[ $(echo '4o$o!' | told - -r $rule) != "$(echo '4o$3bo!' | told - -r $rule)" ]]
}

@test "the cap is exact, and a gun is unsettled without one" {
    [[ $(told --pattern r-pentomino -g 1102) == 'kind: unsettled' ]]
    [[ $(told --pattern r-pentomino -g 1103) == 'kind: settles|lifespan: 1103|'* ]]
    [[ $(told --pattern queen-bee-shuttle -g 0) == 'kind: oscillator|period: 30|'* ]]
    need_plain_build
    run -0 --separate-stderr lifesimd --identify --pattern gosper-gun
    # shellcheck disable=SC2154 # bats sets stderr
    [[ $output == 'kind: unsettled' && $stderr == *'has not settled after '*' give a cap such as -g '* ]]
}

@test "a spark made in passing counts, though it changes nothing" {
    [[ $(echo '4bobo2bobo$2obo2bo2bo2bob2o$4bobo2bobo4$23bo2bo$22bo$22bo3bo$22b4o!' | told -) == \
        'kind: settles|lifespan: 37|population: 32|objects: 1 pentadecathlon, 1 lwss' ]]
}

@test "a glider that has escaped can be caught" {
    [[ $(echo '75b3o$75bo$76bo9$65b2o$65bobo$65bo69$bo$3o$ob2o$b3o$b2o!' | told -) == \
        'kind: settles|lifespan: 1382|population: 121|objects: 8 block, 7 glider, '* ]]
}

@test "a collision far ahead is waited for, and never guessed away" {
    glider_and_block() {
        printf '#Life 1.06\n1 0\n2 1\n0 2\n1 2\n2 2\n'
        printf '%d %d\n' "$1" "$1" $(($1 + 1)) "$1" "$1" $(($1 + 1)) $(($1 + 1)) $(($1 + 1))
    }
    [[ $(glider_and_block 10 | told -) =~ ^kind:\ dies\|lifespan:\ ([0-9]+) ]]
    local near=${BASH_REMATCH[1]}
    [[ $(glider_and_block 5010 | told -) == "kind: dies|lifespan: $((near + 20000))|population: 0" ]]
    need_plain_build
    # The slow spaceship would arrive only after generation 2^63.
    lifesimd --pattern copperhead -g 0 --to life106 |
        sed 's/ \([0-9]\)$/ 0\1/; s/ \([0-9][0-9]\)$/ 5764607523033234\1/' >far.lif
    printf '%s -57646075230332340%s\n' 3 0 4 0 3 1 4 1 >>far.lif
    [[ $(told far.lif -g 1000) == 'kind: unsettled' ]]
}

@test "a board lies on the plane unless its edges are stated" {
    printf '010\n001\n111\n' >glider.txt
    [[ $(told glider.txt) == 'kind: spaceship|'* && $(told --pattern glider --size 9) == 'kind: spaceship|'* ]]
    [[ $(told --pattern glider --size 20 --edges torus) == "$(told --pattern glider)" ]]
    lifesimd --pattern glider --size 20 -g 0 dead.pbm
    [[ $(told dead.pbm) == 'kind: settles|lifespan: 37|population: 4|objects: 1 block' ]]
    [[ $(told dead.pbm --edges infinite) == "$(told --pattern glider)" ]]
    # A stripe round a torus is nothing on the plane.
    [[ $(printf '1111\n0000\n' | told - --edges torus) == 'kind: still life|period: 1' ]]
}

@test "other observers follow the run up to the lifespan" {
    lifesimd --identify --pattern diehard --stats stats.csv --results results.csv
    [[ $(tail -n 1 stats.csv) == 130,0 && $(tail -n 1 results.csv) == 0,,130,0,1 ]]
}

@test "what cannot be identified is refused with the reason" {
    fails 1 'without B0' lifesimd --identify --pattern block -r B03/S23
    fails 1 'range 1' lifesimd --identify --pattern block -r R2,C2,S6-9,B7-8
    fails 1 'on this grid' lifesimd --identify --pattern block --size 9 -e klein
    fails 1 'sparse engine' lifesimd --identify --pattern block --engine hash
    fails 1 'memory budget of about' lifesimd --identify --random 0.5 --size 2^20 -m 100M
    printf '#CXRLE Gen=18446744073709551610\nx = 3, y = 3\nb2o$2o$bo!' >late.rle
    fails 1 'would pass 2^64 - 1' lifesimd --identify late.rle --results -
    fails 2 'leave out OUT' lifesimd --identify --pattern block out.rle
    fails 2 'not both' lifesimd --identify --pattern block --census c.csv
    fails 2 'cannot be resumed' lifesimd --identify --pattern block --checkpoint saved
    fails 2 'this is a batch' lifesimd --identify --random 0.5 --size 9 --count 2
}

@test "Golly's oscillators, spaceships and methuselahs are what their files say" {
    [[ -d $GOLLY ]] || skip "Debian's golly is not installed"
    while read -r file wanted; do
        [[ $(told "$GOLLY/$file.rle") == *"$wanted"* ]]
    done <<END
Oscillators/queen-bee-turn kind: oscillator|period: 88|
Oscillators/low-period kind: oscillator|period: 720720|
Spaceships/Corder-lineship kind: spaceship|period: 96|displacement: -8,-8|speed: c/12 diagonal|apgcode: ov_q96
Spaceships/Cordership-boat-burner kind: spaceship|period: 576|
Spaceships/smallest-low-period kind: settles|lifespan: 0|population: 2115|objects: 1 copperhead,
Methuselahs/lidka-predecessor lifespan: 29055|
Methuselahs/rabbits-relation-17423 lifespan: 17423|
END
    lifesimd --census ships.csv "$GOLLY/Spaceships/smallest-low-period.rle"
    [[ $(grep -o '^xq[0-9]*' ships.csv | cut -c 3- | sort -nu | paste -sd ' ') == '2 3 4 5 6 7 8 9 10 12 14 15 16 18 20 21 22 24 25 26 27 28 30' ]]
}

@test "a spaceship whose parts lie far apart is found as a whole" {
    [[ -d $GOLLY ]] || skip "Debian's golly is not installed"
    need_plain_build
    [[ $(told "$GOLLY/Spaceships/adjustable-Corder-lineship.rle") == 'kind: spaceship|period: 6144|'* ]]
}

@test "the code of each of Golly's small spaceships is the same in another phase and orientation" {
    [[ -d $GOLLY ]] || skip "Debian's golly is not installed"
    lifesimd --census ships.csv "$GOLLY/Spaceships/smallest-low-period.rle"
    local code generation=0
    for code in $(tail -n +2 ships.csv | cut -d , -f 1); do
        generation=$((generation + 1))
        lifesimd --pattern "$code" -g $generation --to life106 |
            awk -v way=$generation '/^#/ { print; next } { print way % 2 ? $2 : -$1, way % 2 ? $1 : $2 }' >turned.lif
        [[ $(told turned.lif) == "kind: spaceship|"*"|apgcode: $code"* ]]
    done
    ((generation > 20))
}

@test "periods, displacements and codes equal the plain model's" {
    against_model codes 15
}

@test "lifespans and objects of soups equal the plain model's, under many rules" {
    against_model soups 30
}

@test "so do those of spaceships that meet" {
    against_model fleets 25
}

@test "so do those on a torus" {
    against_model tori 25
}
