#!/usr/bin/env bats
# Batches on the command line. tests/engine/batch.c has the engine against the oracle.
load ../support/common
load boards

# Writes in.npy of the given dtype and order, and want.npy three generations later on tori.
arrays() {
    with_numpy "$@" <<'END'
import sys, numpy as np
shape = tuple(map(int, sys.argv[1].split(",")))
cells = np.random.default_rng(1).integers(0, 2, shape)
np.save("in.npy", cells.astype(sys.argv[2], order=sys.argv[3]))
for _ in range(3):
    total = sum(np.roll(cells, (y, x), (1, 2)) for y in (-1, 0, 1) for x in (-1, 0, 1))
    cells = (total == 3) | (total == 4) & (cells == 1)
    cells = cells.astype(int)
np.save("want.npy", cells.astype(sys.argv[2], order="C"))
END
}

@test "an array comes back with its shape and dtype, by every way in and out" {
    for array in '700,5,9 ? C' '700,9,5 >f4 F' '3,40,67 <i8 C' '2,3,300 u1 F' '1,1,1 <f2 C' '0,4,4 u1 C'; do
        read -ra array <<<"$array"
        arrays "${array[@]}"
        for way in '--io stream' '--io mmap' '-m 1 -t 8' '--engine sparse'; do
            read -ra way <<<"$way"
            lifesimd -g 3 -e torus "${way[@]}" --no-sync in.npy out.npy
            cmp out.npy want.npy
        done
        gzip <in.npy | lifesimd -g 3 -e torus - --to npy.zst | lifesimd -g 0 - | cmp - want.npy
        lifesimd -g 3 -e torus --no-sync in.npy in.npy
        cmp in.npy want.npy
    done
}

@test "250 MB of boards go through 16 MiB, in files and in pipes" {
    [[ -x /usr/bin/time ]] || skip "GNU time is not installed"
    need_plain_build
    local measured=(command time -f %M -a -o peaks lifesimd -m 16M -t 8 -e torus)
    "${measured[@]}" --random 0.5 --size 25 --count 400000 -g 0 in.npy
    "${measured[@]}" -g 2 in.npy out.npy
    "${measured[@]}" -g 2 --results results.csv - - < <(cat in.npy) | cmp - out.npy
    "${measured[@]}" -g 30 --until-stable in.npy /dev/null
    (($(stat -c %s out.npy) > 250000000 && $(wc -l <results.csv) == 400001))
    (($(sort -n peaks | tail -n 1) <= 24 * 1024))
}

@test "small boards need no scratch when a decoder has taken the whole budget" {
    need zstd
    lifesimd --random 0.5 --size 25 --count 4000 -g 0 in.npy
    lifesimd -g 3 --until-stable in.npy want.npy
    zstd -q -3 in.npy
    TMPDIR=/nonexistent lifesimd -g 3 --until-stable -m 1M in.npy.zst - | cmp - want.npy
}

# alone BOARD SEED ARGUMENT...: the row of --results, from the report of a run of that soup alone.
alone() {
    lifesimd "${@:3}" --seed "$2" --report report.json --to rle /dev/null 2>/dev/null
    echo "$1,$2,$(field generation),$(field population),$(field period)" | sed 's/null$//'
}

@test "each soup ends as it does alone" {
    for job in '-e torus --until-stable' '-g 40 --until-stable' '-g 9 -r B36/S23' '-e infinite -g 90 --until-stable'; do
        read -ra job <<<"--random 0.3 --size 9x8 $job"
        lifesimd "${job[@]}" --seed 50 --count 600 --results results.csv >out
        [[ ! -s out && $(head -n 1 results.csv) == board,seed,generation,population,period ]]
        for board in 0 1 2 3 4 5 6 7 300 599; do
            [[ $(sed -n "$((board + 2))p" results.csv) == "$(alone $board $((board + 50)) "${job[@]}")" ]]
        done
    done
}

@test "a file's boards have no seed, and a single board has one row" {
    lifesimd --random 1 --size 2 --count 2 -g 0 blocks.npy
    run -0 --separate-stderr lifesimd blocks.npy --until-stable --results - --report report.json
    [[ $output == $'board,seed,generation,population,period\n0,,1,4,1\n1,,1,4,1' ]]
    # shellcheck disable=SC2154 # bats sets stderr
    [[ $stderr == $'boards: 2\nstable: 2' && $(field boards) == 2 && $(field population) == 8 ]]
    pattern diehard
    [[ $(lifesimd diehard.rle --until-stable --results - | tail -n 1) == 0,,130,0,1 ]]
}

@test "a bad value is refused with its board, row and column, and OUT stays" {
    echo old >out.npy
    with_numpy <<'END'
import numpy as np
cells = np.zeros((3000, 6, 7), "f4")
cells[2999, 4, 5] = 0.5
np.save("floats.npy", cells)
np.save("fortran.npy", np.asfortranarray(cells))
np.save("bytes.npy", (cells * 4).astype("u1"))
np.save("deep.npy", cells[None])
END
    for name in floats fortran bytes; do
        fails 1 "$name.npy: the value at board 2999, row 4, column 5" lifesimd $name.npy out.npy
    done
    fails 1 "board 2999, row 4, column 5" lifesimd - out.npy < <(cat bytes.npy)
    fails 1 "standard input: " lifesimd - out.npy < <(head -c 100000 bytes.npy)
    fails 1 "4 dimensions" lifesimd deep.npy out.npy
    [[ $(cat out.npy) == old ]]
}

@test "an option that is for one board is refused by name" {
    lifesimd --random 0.5 --size 9 --count 3 in.npy
    for option in '--crop 0,0,2x2' '--scale 2' '--stats s.csv' '--every 2' '--checkpoint saved' '--shard 1/2'; do
        read -ra option <<<"$option"
        fails 2 "${option[0]} is for one board" lifesimd in.npy "${option[@]}" out.npy
        fails 2 "${option[0]} is for one board" lifesimd --random 0.5 --size 9 --count 3 "${option[@]}" out.npy
    done
    fails 2 "only be written as npy" lifesimd in.npy out.pbm
    fails 2 "give --results" lifesimd in.npy -e infinite out.npy
    fails 2 "give --random too" lifesimd in.npy --count 2 out.npy
    fails 2 "--count" lifesimd --random 0.5 --size 9 --count 0 out.npy
    fails 2 "past 2^64" lifesimd --random 0.5 --size 9 --count 2 --seed 18446744073709551615 out.npy
    fails 1 "B0" lifesimd in.npy -r B0/S --engine sparse --dry-run out.npy
    fails 1 "B0" lifesimd in.npy -r B0/S -e infinite --dry-run --results out.csv
    fails 2 "--results" lifesimd in.npy --results in.npy
    fails 1 "disk space" lifesimd --random 0.5 --size 25 --count 1e15 out.npy
    [[ $(ls -A) == in.npy ]]
}

@test "a dry run and the report tell whether the boards are sliced" {
    [[ $(lifesimd --random 0.5 --size 25 --count 1e6 --dry-run out.npy) == *"engine: batch"* ]]
    lifesimd --random 0.5 --size 25 --count 2000 --report report.json out.npy
    [[ $(field engine) == batch ]]
    lifesimd --random 0.5 --size 900 --count 3 --report report.json out.npy
    [[ $(field engine) == dense ]]
}
