#!/usr/bin/env bats
# --shard: many processes fill one file with the bytes that one process writes.
load ../support/common
load ../io/methods

soup() {
    lifesimd -g 0 --random 0.4 --size "$1" "${@:2}"
}

# same_in_shards N OUT ARGUMENTS...: in a shuffled order. OUT appears with the last, and nothing else stays.
same_in_shards() {
    local count=$1 out=$2 shard
    shift 2
    rm -rf shared && mkdir shared
    lifesimd "$@" "whole.${out##*.}" --no-sync
    for shard in $(seq "$count" | shuf --random-source="$BATS_TEST_FILENAME"); do
        [ ! -e "shared/$out" ]
        lifesimd "$@" --no-sync --shard "$shard/$count" "shared/$out"
    done
    cmp "whole.${out##*.}" "shared/$out"
    [ "$(ls -A shared)" = "$out" ]
}

missing() {
    lifesimd --dry-run "$@" | sed -n 's/^missing: //p'
}

@test "1 to 7 shards give the bytes of one process, on both edges, with halos deeper than bands" {
    soup 203x61 in.pbm
    local rules=(B3/S23 B36/S125 B0123478/S34678) generations=(0 1 7 40 133)
    for count in 1 2 3 4 5 6 7; do
        for edges in dead torus; do
            same_in_shards $count out.pbm -e $edges -r "${rules[count % 3]}" -g "${generations[count % 5]}" in.pbm
        done
    done
}

@test "shards give the bytes of one process under other rules, and across any join" {
    soup 120x120 in.pbm
    for generations in 4 45; do
        for rule in B2-a/S12:S120 B24/S35H:K120*,120 B3/S23:T120,120+7 R4,C0,M1,S30..44,B31..40,NM:C120,120; do
            same_in_shards 3 out.pbm -g $generations -r "$rule" in.pbm
        done
    done
    lifesimd -g 4 -r Life:T120+1,120 --shard 1/2 in.pbm out.pbm
    fails 1 "edges: T120+1,120" lifesimd -g 4 -r Life:T120+2,120 --shard 2/2 in.pbm out.pbm
}

@test "shards give the oracle's cells" {
    soup 77x45 in.txt
    for edges in dead torus; do
        same_in_shards 4 out.pbm -g 9 -e $edges in.txt
        oracle B3/S23 $edges 9 <in.txt | cmp - <(lifesimd -g 0 --to txt shared/out.pbm)
    done
}

@test "any input, every fixed-stride output, crops, and more shards than rows" {
    soup 131x50 in.npy
    soup 131x50 in.bits
    soup 131x50 in.pbm.gz
    soup 31x20 --edges infinite in.rle
    same_in_shards 3 out.npy -g 5 in.npy
    same_in_shards 3 out.bits -g 5 -s 131x50 -e torus in.bits
    same_in_shards 3 out.npy -g 5 -e torus in.pbm.gz
    same_in_shards 3 out.pbm -g 50 -s 5000x700 in.rle
    same_in_shards 3 out.pbm -g 50 -s 5000x700 -e torus in.rle
    same_in_shards 3 out.pbm -g 5 --crop 9,7,100x30 in.npy
    same_in_shards 4 out.pbm -g 5 --crop 101,37,100x40 -e torus in.npy
    same_in_shards 7 out.pbm -g 3 -e torus --random 0.5 --seed 4 -s 70x3
}

@test "every I/O method, and a budget that takes strips and scratch" {
    soup 40001x301 in.pbm
    for io in $(methods); do
        same_in_shards 3 out.pbm -g 20 -e torus --io "$io" in.pbm
    done
    same_in_shards 3 out.pbm -g 150 -e torus --memory 64K in.pbm
}

@test "a shard reads only its band and halo, and writes only its band" {
    soup 8000x4000 in.pbm
    lifesimd -g 10 --shard 4/4 in.pbm out.pbm
    lifesimd -g 10 --shard 2/4 --report report.json in.pbm out.pbm
    grep -q '"bytes_written": 1000000,' report.json
    read_bytes=$(sed -nE 's/.*"bytes_read": ([0-9]+).*/\1/p' report.json)
    ((read_bytes >= 1020000 && read_bytes < 1100000))
}

@test "shards of an almost empty board leave holes, beyond 4 GiB too" {
    soup 31x20 --edges infinite in.rle
    need_holes
    lifesimd -g 0 -s 400000 -e torus in.rle in.pbm
    for generations in 0 100; do
        for shard in 3 1 2; do
            lifesimd -g $generations --shard $shard/3 in.pbm out.pbm
        done
        (($(stat -c '%b * %B' out.pbm) < 10000000))
        same_text <(lifesimd -g 0 --to rle out.pbm) <(lifesimd -g $generations --to rle in.pbm)
    done
}

@test "shards that start and finish at the same instant publish once" {
    soup 99x40 in.pbm
    lifesimd -g 3 in.pbm whole.pbm
    mkfifo gate
    for round in $(seq 15); do
        mkdir "$round"
        local pids=()
        exec {open_gate}<>gate
        for shard in 1 2 3 4 5 6 7; do
            { read -r -n 1 <gate && exec lifesimd -g 3 --no-sync --shard $shard/7 in.pbm "$round/out.pbm"; } &
            pids+=($!)
        done
        printf 1234567 >&$open_gate
        for pid in "${pids[@]}"; do
            wait "$pid"
        done
        exec {open_gate}>&-
        cmp whole.pbm "$round/out.pbm"
        [ "$(ls -A "$round")" = out.pbm ]
    done
}

@test "a shard killed at any step is run again, and the old OUT stays until all are done" {
    need_tracing
    soup 4001x1500 in.pbm
    lifesimd -g 2 in.pbm whole.pbm
    for call in pwrite64:when=2 fsync:when=1 fsync:when=2 renameat:when=1 unlinkat:when=1; do
        echo old >out.pbm
        lifesimd -g 2 --shard 1/2 in.pbm out.pbm
        run -137 strace -o /dev/null -e inject="${call%:*}:signal=KILL:${call#*:}" \
            lifesimd -g 2 -t 1 --memory 200K --shard 2/2 in.pbm out.pbm
        [[ $call == unlinkat* ]] || [ "$(cat out.pbm)" = old ]
        lifesimd -g 2 --shard 2/2 in.pbm out.pbm
        cmp whole.pbm out.pbm
        [ "$(ls -A)" = $'in.pbm\nout.pbm\nwhole.pbm' ]
    done
}

@test "the finished job leaves nothing of a shard that was killed at any call" {
    need_tracing
    soup 99x40 in.pbm
    lifesimd in.pbm whole.pbm
    local kills=0 job=(lifesimd -t 1 --report shared/report --shard 1/1 in.pbm shared/out.pbm)
    for call in '?mkdir,mkdirat' fsync linkat '?rename' '?renameat,renameat2' unlinkat '?rmdir'; do
        for ((when = 1; ; when++)); do
            rm -rf shared && mkdir shared shared/.lifesimd-of-another-job
            echo old >shared/report
            run strace -o /dev/null -e inject="$call:signal=KILL:when=$when" "${job[@]}"
            ((status == 137)) || break
            "${job[@]}"
            cmp whole.pbm shared/out.pbm
            [ "$(ls -A shared)" = $'.lifesimd-of-another-job\nout.pbm\nreport' ]
            ((++kills))
        done
        ((status == 0))
    done
    ((kills > 10))
}

@test "a slow shard whose new folder is removed by the end of the job returns at once" {
    need_tracing
    local job=(lifesimd --random 0.5 -s 99 --shard 1/1 shared/out.pbm)
    for call in '?mkdir,mkdirat' fsync; do
        rm -rf shared trace && mkdir shared
        strace -o trace -e inject="$call:signal=STOP:when=1" "${job[@]}" 3>&- &
        await grep -qs 'stopped by SIGSTOP' trace
        "${job[@]}"
        pkill -CONT -P $!
        wait $!
        [ "$(ls -A shared)" = out.pbm ]
    done
}

@test "shards whose OUT cannot be replaced at the end say where the result is" {
    need_tracing
    local job=(lifesimd --random 0.5 -s 99)
    "${job[@]}" --shard 1/2 out.pbm
    fails 1 "is kept as 'out.pbm.shards/partial'" \
        strace -o /dev/null -e inject='/^rename:error=EBUSY' "${job[@]}" --shard 2/2 out.pbm
    "${job[@]}" | cmp - out.pbm.shards/partial
    "${job[@]}" --shard 1/2 out.pbm
    "${job[@]}" | cmp - out.pbm
}

@test "a shard whose report cannot be written is done all the same" {
    [[ -w /dev/full ]] || skip "there is no /dev/full"
    fails 1 "No space left" lifesimd --random 0.5 -s 99 --shard 1/2 --report /dev/full out.pbm
    [ "$(missing --random 0.5 -s 99 --shard 1/2 out.pbm)" = 2 ]
}

@test "a shard whose input changes while it runs leaves no marker" {
    need_tracing
    soup 99x40 in.pbm
    strace -o trace -e inject='?mkdir,mkdirat:signal=STOP' lifesimd --shard 1/2 in.pbm out.pbm 2>said 3>&- &
    await grep -qs 'stopped by SIGSTOP' trace
    touch -d yesterday in.pbm
    pkill -CONT -P $!
    local status=0
    wait $! || status=$?
    ((status == 1))
    grep -q 'in.pbm: changed while this shard read it' said
    [ ! -e out.pbm.shards/1.done ]
}

@test "a shard that is run again overwrites its whole band, zeros too" {
    lifesimd --random 0 -s 8000x400 whole.pbm
    lifesimd --random 0 -s 8000x400 --shard 1/2 out.pbm
    head -c 200000 /dev/urandom | dd of=out.pbm.shards/partial seek=$(($(stat -c %s whole.pbm) - 200000)) \
        oflag=seek_bytes conv=notrunc status=none
    lifesimd --random 0 -s 8000x400 --shard 2/2 out.pbm
    cmp whole.pbm out.pbm
}

@test "a shard of another job is refused, and harms nothing" {
    soup 99x40 in.pbm
    soup 99x40 --seed 1 other.pbm
    touch -r in.pbm other.pbm
    lifesimd -g 3 --shard 1/2 in.pbm out.pbm
    before=$(cksum out.pbm.shards/*)
    fails 1 "another job, with 'input: " lifesimd -g 3 --shard 2/2 other.pbm out.pbm
    fails 1 "inverted" lifesimd -g 3 --invert --shard 2/2 in.pbm out.pbm
    fails 1 "'rule: B3/S23' and not 'rule: B36/S23'" lifesimd -g 3 -r B36/S23 --shard 2/2 in.pbm out.pbm
    fails 1 "'generations: 3' and not 'generations: 4'" lifesimd -g 4 --shard 2/2 in.pbm out.pbm
    fails 1 "'shards: 2' and not 'shards: 3'" lifesimd -g 3 --shard 2/3 in.pbm out.pbm
    fails 1 "'edges: torus'" lifesimd -g 3 -e torus --shard 2/2 in.pbm out.pbm
    fails 1 "'output: npy'" lifesimd -g 3 --to npy --shard 2/2 in.pbm out.pbm
    fails 1 "'window: 0,1,99x39'" lifesimd -g 3 --crop 0,1,99x39 --shard 2/2 in.pbm out.pbm
    [ "$(cksum out.pbm.shards/*)" = "$before" ]
    lifesimd -g 3 -t 1 --memory 64K --shard 2/2 ./in.pbm out.pbm
    lifesimd -g 3 in.pbm | cmp - out.pbm

    rm out.pbm
    lifesimd -g 3 --shard 1/2 in.pbm out.pbm
    cat other.pbm >in.pbm
    fails 1 "another job, with 'input: " lifesimd -g 3 --shard 2/2 in.pbm out.pbm
    lifesimd --random 0.5 -s 9 --shard 1/2 soup.pbm
    fails 1 "another job" lifesimd --random 0.5 -s 9 --seed 1 --shard 2/2 soup.pbm
    fails 1 "another job" lifesimd --random 0.51 -s 9 --shard 2/2 soup.pbm
}

@test "--dry-run lists the missing shards, and creates nothing" {
    soup 99x40 in.pbm
    [ "$(missing --shard 1/7 in.pbm out.pbm)" = 1-7 ]
    [ "$(ls -A)" = in.pbm ]
    for shard in 1 3 4 3; do
        lifesimd --shard $shard/7 in.pbm out.pbm
    done
    [ "$(missing --shard 1/7 in.pbm out.pbm)" = 2,5-7 ]
    [ "$(echo out.pbm.shards/*.done)" = "$(echo out.pbm.shards/{1,3,4}.done)" ]
}

@test "shards that come after the end return at once, until OUT or the job changes" {
    need python3
    soup 99x40 in.pbm
    python3 -c 'import os; os.setxattr("in.pbm", "user.probe", b"1")' || skip "no extended attributes here"
    for shard in 1 3 1 2 3 1; do
        lifesimd --shard $shard/3 in.pbm out.pbm
    done
    [ "$(ls -A)" = $'in.pbm\nout.pbm' ]
    lifesimd in.pbm | cmp - out.pbm
    [ "$(missing --shard 1/3 in.pbm out.pbm)" = none ]
    [ "$(missing -g 2 --shard 1/3 in.pbm out.pbm)" = 1-3 ]
    touch -d yesterday out.pbm
    [ "$(missing --shard 1/3 in.pbm out.pbm)" = 1-3 ]
}

@test "with OUT as IN, the same command after the end is a new job" {
    soup 99x40 state.pbm
    lifesimd -g 2 state.pbm whole.pbm
    for shard in 1 2 1 2; do
        lifesimd --shard $shard/2 state.pbm state.pbm
    done
    cmp whole.pbm state.pbm
}

@test "a partial file of another length is never published" {
    for length in 0 -1 +1; do
        lifesimd --random 0.5 -s 99 --shard 1/2 out.pbm
        truncate -s $length out.pbm.shards/partial
        fails 1 "out.pbm.shards/partial: has" lifesimd --random 0.5 -s 99 --shard 2/2 out.pbm
        [ ! -e out.pbm ]
        rm -r out.pbm.shards
    done
}

@test "a report stays out of the folder, and an OUT that was made meanwhile keeps its mode" {
    job=(lifesimd --random 0.5 -s 99)
    fails 2 "give --report another place" "${job[@]}" --shard 1/2 --report out.pbm.shards out.pbm
    "${job[@]}" --shard 1/2 out.pbm
    ln -s out.pbm.shards/partial link
    for report in out.pbm.shards/{partial,2.done} link; do
        fails 2 "give --report another place" "${job[@]}" --shard 2/2 --report "$report" out.pbm
    done
    install -m 600 /dev/null out.pbm
    "${job[@]}" --shard 2/2 out.pbm
    "${job[@]}" | cmp - out.pbm
    [ "$(stat -c %a out.pbm)" = 600 ]
}

@test "OUT may be IN or a link, and keeps its mode" {
    soup 99x40 state.pbm
    lifesimd -g 5 state.pbm whole.pbm
    chmod 640 state.pbm
    ln -s state.pbm link.pbm
    for shard in 2 1 3; do
        lifesimd -g 5 --shard $shard/3 link.pbm link.pbm
    done
    cmp whole.pbm state.pbm
    [ -L link.pbm ]
    [ "$(stat -c %a state.pbm)" = 640 ]
}

@test "a folder of that name with other files is left alone" {
    mkdir out.pbm.shards
    echo mine >out.pbm.shards/job
    fails 1 "out.pbm.shards: holds other files" lifesimd --random 0.5 -s 9 --shard 1/2 out.pbm
    [ "$(ls -A)" = out.pbm.shards ]
    [ "$(cat out.pbm.shards/job)" = mine ]
}

@test "what cannot be sharded is refused with the reason, and leaves nothing" {
    soup 99x40 in.pbm
    head -c 495 /dev/zero >stream.bits
    fails 2 "not so in rle output" lifesimd --shard 1/2 in.pbm out.rle
    fails 2 "not so in compressed output" lifesimd --shard 1/2 in.pbm out.pbm.zst
    fails 2 "unpadded bit stream" lifesimd --shard 1/2 -s 99x40 stream.bits out.bits
    fails 2 "OUT to be a plain file" lifesimd --shard 1/2 in.pbm
    fails 2 "name a file instead of -" lifesimd --shard 1/2 - out.pbm <in.pbm
    fails 2 "IN to be a plain file" lifesimd --shard 1/2 <(cat in.pbm) out.pbm
    fails 2 "infinite plane" lifesimd --shard 1/2 -e infinite in.pbm out.pbm
    fails 2 "need the whole board" lifesimd --shard 1/2 --stats stats.csv in.pbm out.pbm
    fails 1 "disk space" lifesimd --shard 1/2 --random 0.5 -s 1000000000 out.pbm
    [ "$(ls -A)" = $'in.pbm\nstream.bits' ]
}
