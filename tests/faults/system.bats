#!/usr/bin/env bats
# Real failures and signals leave the input, the old output, and nothing else.
# shellcheck disable=SC2016 # RLE ends its rows with $
load ../support/common
load ../io/methods

prepare() {
    lifesimd -g 0 --random 0.5 --size 8001x1100 in.pbm
    mkdir disk
    echo old >disk/out
}

untouched() {
    [ "$(ls -A disk)" = out ]
    [ "$(cat disk/out)" = old ]
}

# on_small_disk SCRIPT: runs it where the folder disk is a file system of 512 KiB with an old output.
on_small_disk() {
    local mount="mount -t tmpfs -o size=512k none disk"
    unshare -rm sh -c "$mount" 2>/dev/null || skip "mounting a small file system is not allowed"
    run unshare -rm sh -c "$mount && echo old >disk/out; $1; echo \"status \$? \$(ls -A disk) \$(cat disk/out)\""
}

is_writing() {
    find "/proc/$1/fd" -lname "$PWD/disk/*" 2>/dev/null | grep -q .
}

has_ended() {
    ! kill -0 "$1" 2>/dev/null
}

# stopped_by SIGNAL ARGUMENT...: the run ends by that signal, once it has opened its output.
stopped_by() {
    local status=0
    # A shell makes its background jobs ignore SIGINT, and the tests may run under nohup.
    env --default-signal=INT,TERM,HUP lifesimd "${@:2}" 3>&- &
    await is_writing $!
    kill -s "$1" $!
    await has_ended $! || kill -s KILL $!
    wait $! || status=$?
    [ "$status" -eq $((128 + $(kill -l "$1"))) ]
    untouched
}

@test "too little disk is found first, and the message says how much is needed" {
    prepare
    for method in auto mmap; do
        on_small_disk "lifesimd --io $method in.pbm disk/out"
        [[ $output == *"needs 1.1 MiB of disk space"*"status 1 out old" ]]
    done
}

@test "a disk that fills up on the way is an error with every method" {
    prepare
    for method in $(methods); do
        for format in pbm.gz rle; do
            on_small_disk "lifesimd --io $method --to $format in.pbm disk/out"
            [[ $output == *"disk/out: "*"No space left on device"*"status 1 out old" ]]
        done
    done
    lifesimd -g 0 in.pbm in.txt
    on_small_disk "lifesimd --memory 64K in.txt disk/out"
    [[ $output == *"in.txt: scratch file in 'disk': "*"No space left on device"*"status 1 out old" ]]
}

@test "a file size limit, a full device and a closed pipe are errors, not signals" {
    prepare
    for method in $(methods); do
        for format in pbm rle; do
            fails 1 "ulimit -f" bash -c "ulimit -f 100; lifesimd --io $method --to $format in.pbm disk/out"
            untouched
        done
    done
    fails 1 "No space left on device" lifesimd in.pbm /dev/full
    fails 1 "No space left on device" lifesimd --report /dev/full in.pbm disk/out
    untouched
    [ -c /dev/full ]
    fails 1 "Broken pipe" bash -o pipefail -c 'lifesimd --to txt in.pbm - | true'
}

@test "an input that shrinks during the run is an error with every method" {
    mkfifo slow
    for method in $(methods); do
        lifesimd -g 0 --random 0.5 --size 8001x4000 in.pbm
        # The run stalls on the full FIFO until the input has been cut.
        { head -c 1 && truncate -s 3000000 in.pbm && cat; } <slow >/dev/null 3>&- &
        fails 1 "in.pbm: the file shrank" lifesimd --io "$method" --memory 1M in.pbm slow
        wait $!
    done
}

@test "an input that shrinks under a mapping is an error on any thread, also without O_TMPFILE" {
    prepare
    for victim in main helper; do
        [[ $victim == main ]] || (($(nproc) > 1)) || skip "there is only one CPU"
        for signal in --default-signal=BUS --ignore-signal=BUS --block-signal=BUS; do
            lifesimd -g 0 --random 0.5 --size 8001x20000 in.pbm
            fails 1 "a mapped file shrank" env "$signal" VICTIM=$victim shrinking --io mmap -t 2 in.pbm disk/out
            untouched
        done
    done
}

@test "a disk that fills up under a mapping does no harm, since the space is reserved" {
    prepare
    lifesimd -g 0 --random 0.5 --size 8001x300 small.pbm
    lifesimd small.pbm want.pbm
    # The rest of the cells come when the output has taken its 75 of the 128 blocks, and the disk is full.
    feed() {
        head -c 50000 small.pbm
        await has_fewer_blocks 60
        cat /dev/zero >disk/filler 2>/dev/null
        tail -c +50001 small.pbm
    }
    has_fewer_blocks() { (($(stat -f -c '%a * %S / 4096' disk) < $1)); }
    { declare -f await has_fewer_blocks feed && echo feed; } >feed.bash
    on_small_disk "bash feed.bash | lifesimd --io mmap - disk/new && cmp disk/new want.pbm && rm disk/new disk/filler"
    [[ $output == "status 0 out old" ]]
}

@test "signals stop a long run" {
    prepare
    for signal in INT TERM HUP; do
        stopped_by "$signal" -g 1e12 --edges torus --memory 1M in.pbm disk/out
    done
    for method in $(methods); do
        stopped_by TERM -g 1e12 --io "$method" in.pbm disk/out
    done
    printf 'o$bo$3o$$$$8o!' >pattern.rle
    stopped_by INT -g 1e15 --rule Replicator --engine sparse pattern.rle disk/out
    stopped_by INT -g 1e15 --rule B34/S34 --engine hash --edges infinite in.pbm disk/out
    stopped_by INT --random 0.5 --size 100000 --to pbm.gz disk/out
}

@test "under nohup a hangup is ignored" {
    prepare
    mkfifo stalled
    exec 5<>stalled
    head -c 30000 in.pbm >&5
    nohup lifesimd stalled disk/out 3>&- 5>&- &
    await is_writing $!
    kill -s HUP $!
    timeout 60 tail -c +30001 in.pbm >&5
    exec 5>&-
    wait $!
    lifesimd in.pbm - | cmp - disk/out
}

@test "a signal stops a run that waits for its input" {
    prepare
    mkfifo stalled
    exec 5<>stalled
    head -c 30000 in.pbm >&5
    stopped_by INT stalled disk/out
}

@test "SIGKILL leaves no temporary" {
    prepare
    [[ $(stat -f -c %T disk) =~ ext|tmpfs|xfs|btrfs|overlay ]] || skip "this file system may lack O_TMPFILE"
    stopped_by KILL -g 1e12 --edges torus --memory 1M in.pbm disk/out
}

@test "a replacing file is synced before it is renamed, and its folder after" {
    need_tracing
    prepare
    calls() {
        strace -y -o trace -e trace=fsync,/^rename lifesimd "$@"
        sed -nE 's/^rename.*/rename/p; s/^fsync.*disk>.*/folder/p; s/^fsync.*/file/p' trace | xargs
    }
    [ "$(calls in.pbm disk/out)" = "file rename folder" ]
    [ "$(calls --no-sync in.pbm disk/out)" = rename ]
    [ "$(calls in.pbm disk/new)" = "" ]
    [ "$(calls --sync in.pbm disk/newer)" = "file folder" ]
}

@test "where no thread can be started, a run goes on alone with every method" {
    need prlimit
    [[ -z $SANITIZE ]] || skip "sanitizers need threads of their own"
    local as_user=()
    if ((EUID == 0)); then
        need_nobody
        as_user=(as_nobody)
    fi
    mkdir -m 777 disk
    lifesimd -g 0 --random 0.5 --size 5003x3001 in.pbm
    lifesimd -g 9 in.pbm want.pbm
    for method in $(methods); do
        for memory in 1M 1G; do
            "${as_user[@]}" timeout 60 prlimit --nproc=1 \
                lifesimd -g 9 -t 8 --io "$method" -m $memory --no-sync --report disk/report in.pbm disk/out
            cmp want.pbm disk/out
            grep -q '"threads": 1,' disk/report
        done
    done
}
