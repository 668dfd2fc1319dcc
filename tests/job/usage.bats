#!/usr/bin/env bats
load ../support/common
load boards

@test "an option that would have no effect is wrong usage" {
    pattern glider
    fails 2 "--scale is for pictures" lifesimd glider.rle --scale 2 out.rle
    fails 2 "--every spaces" lifesimd glider.rle --every 2 out.png
    fails 2 "--seed chooses a soup" lifesimd glider.rle --seed 0 out.rle
    fails 2 "--checkpoint-every needs" lifesimd glider.rle --checkpoint-every 5 out.rle
    fails 2 "needs a plain file" lifesimd glider.rle --checkpoint /dev/null out.rle
    for option in --generations=3 --crop=0,0,1x1 --stats=s --every=2 --until-stable --report=r --checkpoint=c \
        --to=txt --scale=2 --sync --no-sync; do
        fails 2 "${option%=*} has no effect" lifesimd --info glider.rle "$option"
    done
    [[ $(ls) == glider.rle ]]
}

@test "a side output never takes the place of IN, OUT or another, however it is spelled" {
    mkdir -p work/folder && cd work
    pattern glider
    cp glider.rle ../original
    ln glider.rle hard
    ln -s glider.rle soft
    ln -s out.rle dangling
    ln -s . here
    before=$(ls -R)
    for option in --stats --report --checkpoint; do
        for path in glider.rle ./glider.rle folder/../glider.rle hard soft here/soft; do
            fails 2 "$option would overwrite IN" lifesimd glider.rle out.rle $option $path
        done
        fails 2 "would overwrite IN" lifesimd - out.rle $option hard <glider.rle
        for path in out.rle "$PWD/out.rle" here/out.rle dangling; do
            fails 2 "$option would overwrite OUT" lifesimd glider.rle out.rle $option "$path"
        done
        fails 2 "name a file for the board, or /dev/null" lifesimd glider.rle $option -
        fails 2 "both go to standard output" lifesimd glider.rle $option /dev/stdout
    done
    fails 2 "--stats would overwrite --report" lifesimd glider.rle out.rle --stats a --report here/a
    fails 2 "--checkpoint would overwrite --stats" lifesimd glider.rle out.rle --stats a --checkpoint ./a
    [[ $(ls -R) == "$before" ]]
    cmp glider.rle ../original
}

@test "if one output fails, no other is published" {
    [[ -w /dev/full ]] || skip "there is no /dev/full"
    pattern glider
    echo old | tee out.rle >side
    fails 1 "No space left" lifesimd glider.rle out.rle --stats /dev/full --report side
    fails 1 "No space left" lifesimd glider.rle out.rle --report /dev/full --stats side
    fails 1 "No space left" lifesimd glider.rle /dev/full --stats side
    [[ $(cat out.rle side) == $'old\nold' ]]
}

@test "too little disk names OUT" {
    fails 1 "out.pbm" lifesimd --random 0.5 --size 1e9 out.pbm
    [[ $output == *"of disk space"* ]]
}

@test "an unknown suffix gets IN's format, with a warning" {
    pattern glider
    lifesimd glider.rle want.rle
    for name in a.jpg a.pbm.xz a.xlsx.gz; do
        run -0 lifesimd glider.rle $name
        [[ $output == "lifesimd: warning: $name: "*"writes rle; give --to"* ]]
        gzip -cdf $name | cmp - want.rle
    done
    for quiet in plain .hidden gen.100 plain.gz ./plain '--to=rle a.jpg'; do
        # shellcheck disable=SC2086 # One is two words.
        run -0 lifesimd glider.rle $quiet
        [[ -z $output ]]
    done
}

@test "side outputs are compressed as their suffixes say" {
    pattern glider
    lifesimd glider.rle --stats s.csv.gz --report r.json.gz out.rle
    [[ $(gzip -cd s.csv.gz) == $'generation,population\n0,5\n1,5' && $(gzip -cd r.json.gz) == *'"generation": 1,'* ]]
}

@test "a window's corner may have an exponent" {
    soup=(--random 0.5 --size 2000 --edges torus --to txt)
    [[ $(lifesimd "${soup[@]}" --crop 1e3,-2e1,9) == "$(lifesimd "${soup[@]}" --crop 1000,-20,9)" ]]
    fails 2 "is not valid" lifesimd "${soup[@]}" --crop 1e19,0,9
}
