#!/usr/bin/env bats
# A GIF, --stats, --until-stable and --checkpoint in one run. tests/job/together_test.c adds a viewer.
load ../support/common
load boards

# resumes ARGUMENT...: a GIF that fails at its very end goes on from its checkpoint, to the same bytes.
resumes() {
    [[ -w /dev/full ]] || skip "there is no /dev/full"
    local job=("$@" --to gif --no-sync --report report.json)
    lifesimd "${job[@]}" --stats plain.csv plain 2>plain.said
    fails 1 "No space left" lifesimd "${job[@]}" --stats stats.csv --checkpoint saved --checkpoint-every 0 /dev/full
    lifesimd "${job[@]}" --stats stats.csv --checkpoint saved out 2>said
    (($(field resumed_at) > 0))
    cmp plain out
    cmp plain.csv stats.csv
    cmp plain.said said
    [[ ! -e saved ]]
}

@test "an animation resumes from a checkpoint" {
    pattern gun
    resumes --random 0.4 --size 131x67 --edges torus -g 70 --every 3
    resumes --random 0.4 --size 131x67 -g 70 --every 16 --scale 1/2
    resumes --random 0.4 --size 9001x90 --memory 64K -g 40 --crop 5,5,30x30
    resumes gun.rle -g 70 --every 5
}

@test "so does one that ends at a repeat, or at the cap" {
    pattern glider
    pattern diehard
    resumes glider.rle --size 20x21 --edges torus --until-stable --every 50 --scale 1
    (($(field period) == 1680))
    resumes diehard.rle --until-stable --every 7
    (($(field generation) == 130))
    resumes glider.rle --until-stable -g 101 --every 7
    [[ $(field period) == null ]]
}

@test "an animation's checkpoint serves no other picture, and no plain run" {
    [[ -w /dev/full ]] || skip "there is no /dev/full"
    job=(--random 0.4 --size 50 -g 70 --checkpoint saved --checkpoint-every 0)
    fails 1 "No space left" lifesimd "${job[@]}" --to gif /dev/full
    for other in --scale=2 --every=2 --crop=0,0,9x9 --to=pbm; do
        fails 1 "from another job" lifesimd "${job[@]}" $other out.gif
    done
    lifesimd "${job[@]}" out.gif
}
