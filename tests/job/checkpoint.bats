#!/usr/bin/env bats
load ../support/common
load boards

# interrupt ARGUMENT...: a run that fails at its very end, and so leaves its last checkpoint.
interrupt() {
    [[ -w /dev/full ]] || skip "there is no /dev/full"
    fails 1 "No space left" lifesimd "$@" --checkpoint-every 0 /dev/full
}

# resumes CHECKPOINT ARGUMENT...: a resumed run ends with the bytes of a plain one.
resumes() {
    lifesimd "${@:2}" --stats plain.csv plain
    interrupt "${@:2}" --stats stats.csv --checkpoint "$1"
    lifesimd "${@:2}" --stats stats.csv --checkpoint "$1" --report report.json out
    (($(field resumed_at) > 0))
    cmp plain out
    cmp plain.csv stats.csv
    [[ ! -e $1 ]]
}

@test "a checkpoint is a board file like any other" {
    need pamfile
    soup 67x45
    for name in saved saved.rle; do
        interrupt soup.txt -e torus -g 40 --checkpoint $name --stats stats.csv
        run -0 lifesimd $name -g 0 --to txt
        [[ $output == "$(oracle B3/S23 torus 32 <soup.txt)" ]]
        [[ $(lifesimd --info $name) == *$'edges: torus\ngeneration: 32\n'* ]]
    done
    [[ $(pamfile -allimages saved) == *"67 by 45"* ]]
}

@test "a resumed run ends with the same bytes, statistics included" {
    pattern gun
    sed -i '1i #N A comment' gun.rle
    resumes saved --random 0.4 --size 131x67 --edges torus -g 70 --every 3
    resumes saved --random 0.4 --size 9001x90 --memory 64K -g 40 --crop 5,5,30x30
    resumes saved gun.rle -g 70
    resumes saved.pbm gun.rle -g 70
    resumes saved gun.rle --size 1e9 -g 70
    resumes saved.pbm gun.rle --rule B/S -g 20
}

@test "a run under another rule or on another grid resumes, and only as itself" {
    pattern gun
    resumes saved --random 0.45 -r R3,C2,S15-25,27,B18-23:K70,45* -g 40
    resumes saved gun.rle --size 999x99 -e cylinder -g 70
    resumes saved gun.rle -r B3/S2-i34q:T0,20 -g 70
    interrupt gun.rle -r Life:T50+1,20 -g 70 --checkpoint saved
    fails 1 "from another job" lifesimd gun.rle -r Life:T50+2,20 -g 70 --checkpoint saved out
}

@test "a resumed search ends at the same repeat" {
    pattern glider
    pattern diehard
    resumes saved glider.rle --size 20x21 --edges torus --until-stable --no-sync
    (($(field period) == 1680))
    resumes saved diehard.rle --until-stable --every 7 --no-sync
    (($(field resumed_at) > 130 && $(field generation) == 130))
}

@test "a run that is killed again and again still ends with the same bytes" {
    [[ -w /dev/full ]] || skip "there is no /dev/full"
    job=(--random 0.5 --size 1500 --edges torus -g 4000 --every 10 -t 1)
    lifesimd "${job[@]}" --stats plain.csv plain.pbm
    for _ in 1 2 3; do
        before=$(stat -c %i,%y saved 2>/dev/null || :)
        # With this OUT, a run that outruns the signal still leaves its checkpoint.
        lifesimd "${job[@]}" --stats stats.csv --checkpoint saved --checkpoint-every 0 /dev/full &
        while kill -0 $! && [[ $(stat -c %i,%y saved 2>/dev/null || :) == "$before" ]]; do :; done
        kill -KILL $! || :
        wait $! || :
        [[ ! -e stats.csv ]]
    done
    lifesimd "${job[@]}" --stats stats.csv --checkpoint saved --report report.json out.pbm
    (($(field resumed_at) >= 48))
    cmp plain.pbm out.pbm
    cmp plain.csv stats.csv
    [[ ! -e saved ]]
}

@test "a checkpoint from another job is refused, and left alone" {
    job=(--random 0.4 --size 50 -g 40 --checkpoint saved)
    interrupt "${job[@]}"
    cp saved original
    for other in --seed=1 --random=0.5 --size=51 --generations=41 --rule=B36/S23 --edges=torus --stats=s.csv \
        --until-stable; do
        fails 1 "saved: this checkpoint is from another job" lifesimd "${job[@]}" "$other" out.pbm
    done
    cmp saved original
    rm saved
    interrupt "${job[@]}" --stats s.csv --every 2
    fails 1 "from another job" lifesimd "${job[@]}" --stats s.csv --every 4 out.pbm
}

@test "a damaged checkpoint, or any other file, is refused and left alone" {
    job=(--random 0.4 --size 64 -g 40 --stats stats.csv --checkpoint saved)
    interrupt "${job[@]}"
    mv saved original
    size=$(wc -c <original)
    for place in 200 $((size - 100)) $((size - 64)); do
        { head -c $place original && printf ff && tail -c +$((place + 3)) original; } >saved
        fails 1 "saved: the checkpoint is damaged" lifesimd "${job[@]}" out.pbm
    done
    head -c -1 original >saved
    fails 1 "saved: this file is not a checkpoint" lifesimd "${job[@]}" out.pbm
    echo precious >saved
    fails 1 "saved: this file is not a checkpoint" lifesimd "${job[@]}" out.pbm
    [[ $(cat saved) == precious ]]
}

@test "a checkpoint may be an empty file, behind a link" {
    touch empty
    ln -s empty saved
    lifesimd --random 0.4 --size 50 -g 40 --checkpoint saved --checkpoint-every 0 out.pbm
    [[ ! -e empty ]]
}
