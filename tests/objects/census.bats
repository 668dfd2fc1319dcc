#!/usr/bin/env bats
# --census.
# shellcheck disable=SC2016 # $ ends a row
load ../support/common

soups() {
    lifesimd --random 0.5 --size 16 --no-sync "$@"
}

# total FILE...: the sum of some censuses, by code.
total() {
    awk -F , 'FNR > 1 { sums[$1] += $2 } END { for (code in sums) print code "," sums[code] }' "$@" | LC_ALL=C sort
}

# objects_in RLE
objects_in() {
    echo "$1" | lifesimd - --census - | tail -n +2 | cut -d , -f 1,2 | paste -sd ' '
}

# anchor.csv is the census of these soups by apgsearch 4.2. docs/testing.md explains the difference.
@test "50,000 soups give apgsearch's census, but for a glider that hits a block late" {
    need_plain_build
    with_numpy <<'END'
import hashlib, numpy as np
digests = b"".join(hashlib.sha256(b"anchor%d" % i).digest() for i in range(50000))
np.save("soups.npy", np.unpackbits(np.frombuffer(digests, np.uint8)).reshape(-1, 16, 16))
END
    lifesimd soups.npy --census ours.csv
    printf 'apgcode,count\nxq4_153,1\nxs4_33,1\n' >late.csv
    same_text <(total ours.csv late.csv) <(total "$SOURCE_DIR/tests/objects/anchor.csv")
    tail -n +2 ours.csv | LC_ALL=C sort --check -t , -k 2,2nr -k 1,1
}

@test "objects that only lie close are counted apart, and those that need each other are not" {
    [[ $(objects_in '2ob2o$2ob2o!') == xs4_33,2 ]]
    [[ $(objects_in '2b3o2$o5bo$o5bo$o5bo2$2b3o!') == xp2_7,4 ]]
    [[ $(objects_in 'o2bo$4o2$4o$o2bo!') == xs12_raar,1 ]]
    [[ $(objects_in '2o$2o$2b2o$2b2o!') == xp2_318c,1 ]]
    [[ $(objects_in '3o3b3o$2bo5bo$bo5bo!') == xq4_153,2 ]]
    # The row needs one of the two cells above it, and either will do.
    [[ $(echo 'obo2$3o2$bo!' | lifesimd - -r B3i/S012345678 --census -) == *$'\nxs1_1,1,\nxs5_'*,1, ]]
}

@test "threads, kernels, budgets and shards change nothing" {
    for edges in infinite torus; do
        soups -e $edges --seed 40 --count 301 -t 1 --census want.csv --results want-ends.csv 2>want.txt
        for way in '-t 8' '--kernel portable' '-m 1' --until-stable; do
            read -ra way <<<"$way"
            soups -e $edges --seed 40 --count 301 "${way[@]}" --census got.csv --results ends.csv 2>got.txt
            cmp got.csv want.csv
            cmp ends.csv want-ends.csv
            cmp got.txt want.txt
        done
        for shard in 1 2 3; do
            soups -e $edges --seed 40 --count 301 --shard $shard/3 --census $edges$shard.csv --results - | tail -n +2
        done | cmp - <(tail -n +2 want-ends.csv)
        same_text <(total $edges?.csv) <(total want.csv)
    done
    run -0 soups --count 1 --shard 2/2 --census got.csv
    [[ $output == *'a file of its own'*'boards: 0'* && $(<got.csv) == apgcode,count,name ]]
}

@test "a long-lived soup and a rare one can be made again from their seeds" {
    run -0 soups --seed 500 --count 400 --census all.csv --results ends.csv
    [[ $output =~ rarest:\ ([^ ]+)\ in\ seed\ ([0-9]+) ]]
    soups --seed "${BASH_REMATCH[2]}" --census - | grep "^${BASH_REMATCH[1]},"
    IFS=, read -r board seed lifespan population _ < <(sort -t , -k 3nr ends.csv | head -n 1)
    ((seed == 500 + board && lifespan > 2000))
    lifesimd --random 0.5 --size 16 --seed "$seed" --identify | paste -sd ' ' | grep "lifespan: $lifespan population: $population "
}

@test "OUT is the board as it settles" {
    lifesimd --pattern r-pentomino --census c.csv settled.rle
    lifesimd --pattern r-pentomino -g 1103 | cmp - settled.rle
    soups -e torus --count 50 --census c.csv ash.npy
    soups -e torus --count 50 --until-stable | cmp - ash.npy
}

@test "a soup that grows for ever has a code of its own, and the others are counted" {
    need_plain_build
    run -0 soups --seed 9370 --count 10 --census c.csv --results ends.csv
    [[ $output == *'unsettled: 1'* && $(grep -c ',$' ends.csv) == 1 ]]
    grep -x '6,9376,[0-9]*,[0-9]*,' ends.csv
    grep -x zz_UNSETTLED,1, c.csv
    grep ^xs4_33, c.csv
}

@test "a cap does not lose a long period, whose proof comes later" {
    [[ $(soups -r B36/S125 --seed 345 --count 1 -g 128 --census -) == *xp14_23s44,1,* ]]
    [[ $(soups -r B36/S125 --seed 345 --count 1 -g 127 --census -) == *zz_UNSETTLED,1, ]]
}

@test "spaceships on a torus are found beside an oscillator of a long period" {
    echo '17b2o$2o15bobo7b2o$2o17bo7b2o$17b3o4$17b3o$2o17bo$2o15bobo$17b2o25$6b2o30b2o$5b2ob3o26b2ob3o$6b5o27b5o$7b3o29b3o!' >fleet.rle
    [[ $(lifesimd fleet.rle -s 64 -e torus --census -) == *$'name\nxq4_27dee6,2,mwss\nxp46_'*,1, ]]
}

@test "soups that explode are refused, unless they have a cap" {
    fails 1 'the soups of B2/S explode' soups -r B2/S --count 1e9 --census c.csv
    fails 1 'the soups of B34/S34 do not settle' lifesimd --random 0.5 -s 32 -e torus -r B34/S34 --count 1e9 --census c.csv
    [[ ! -e c.csv ]]
    [[ $(soups -r B2/S --count 33 -g 20 --census - --results ends.csv) == *$'\nzz_UNSETTLED,33,' ]]
    same_text ends.csv <(soups -r B2/S --count 33 -g 20 -e infinite --results -)
}

@test "what repeats only with the edges' help has a code of its own" {
    printf '%s\n' 11111111 00000000 00000000 00000000 00110000 00110000 00000000 00000000 00000000 >stripe.txt
    [[ $(lifesimd stripe.txt -e torus -r B3/S23 -g 0 --census - 2>&1) == *zz_UNSETTLED,1, ]]
    [[ $(lifesimd stripe.txt -e torus -r B4/S23 --census -) == *$'\nxs4_33,1,\nzz_BOUNDED,1,' ]]
    # The spaceship draws a spark from the oscillator in each lap, so neither goes on as it would alone.
    echo '4bobo2bobo$2obo2bo2bo2bob2o$4bobo2bobo4$23bo2bo$22bo$22bo3bo$22b4o!' >lap.rle
    [[ $(lifesimd lap.rle -s 60x40 -e torus --census -) == *$'name\nzz_BOUNDED,1,' ]]
    [[ $(printf '%s\n' 11000 10100 01100 00000 | lifesimd - -e dead --census -) == *$'\nxs6_356,1,ship' ]]
    [[ $(printf '%s\n' 01100 10010 10010 01100 | lifesimd - -e cylinder --census -) == *$'\nxs8_6996,1,pond' ]]
}

@test "memory does not grow with the number of soups" {
    [[ -x /usr/bin/time ]] || skip "GNU time is not installed"
    need_plain_build
    command time -f %M -o peak lifesimd --random 0.5 --size 3 --count 400000 -m 4M --census c.csv
    (($(<peak) <= 12 * 1024))
}

@test "options that do not go with it are refused" {
    fails 2 'would overwrite' soups --count 2 --census c.csv --results c.csv
    fails 2 '--count with no OUT' soups --count 2 --shard 1/2 out.npy
    fails 2 'leave out --shard' soups --census c.csv --shard 1/2
    fails 2 'outgrow their array' soups --count 2 --census c.csv out.npy
    soups --count 2 -g 0 in.npy
    fails 2 '--shard is for one board' lifesimd in.npy --shard 1/2
}
