#!/usr/bin/env bats
# lifesimd-mpi. MPI listens on every address, so each mpirun gets a network of its own.
load ../support/common

# isolated COMMAND...: becomes the command, in a new network that has only a loopback.
isolated() {
    local as_root=()
    [ "$EUID" = 0 ] || as_root=(--map-root-user)
    # shellcheck disable=SC2016 # for the inner shell
    exec unshare "${as_root[@]}" --net sh -c 'ip link set lo up && exec "$@"' sh "$@"
}

setup() {
    cd "$BATS_TEST_TMPDIR" || return
    PATH=$PATH:/usr/sbin:/sbin
    [ -x "$BUILD_DIR/lifesimd-mpi" ] || skip "lifesimd-mpi is not built"
    need mpirun unshare ip
    [[ $(mpirun --version) == *"Open MPI"* ]] || skip "these tests start ranks with Open MPI's options"
    (isolated true) || skip "a network namespace was refused"
    # Open MPI does not free what it allocates.
    export ASAN_OPTIONS=${ASAN_OPTIONS-}:detect_leaks=0
    # Listing the devices would take a third of each start.
    export HWLOC_COMPONENTS=-gl,-opencl,-pci,-linuxio
    mpirun=(mpirun --allow-run-as-root --oversubscribe --bind-to none --timeout 100 --mca pml ob1)
    one_host=(--mca plm isolated --mca btl "self,vader" --mca btl_vader_single_copy_mechanism none)
    # After a failure, mpirun would wait seconds before it kills the ranks.
    export OMPI_MCA_odls_base_sigkill_timeout=0
}

launch() {
    (isolated "${mpirun[@]}" "${one_host[@]}" "$@") </dev/null
}

ranks() {
    launch -n "$1" lifesimd-mpi "${@:2}"
}

soup() {
    lifesimd -g 0 --random 0.4 --size "$1" "${@:2}"
}

# same_on_ranks P OUT ARGUMENTS...
same_on_ranks() {
    rm -rf shared && mkdir shared
    lifesimd "${@:3}" --no-sync "whole.${2##*.}"
    run -0 ranks "$1" "${@:3}" "shared/$2"
    [ -z "$output" ]
    cmp "whole.${2##*.}" "shared/$2"
    [ "$(ls -A shared)" = "$2" ]
}

# The last run had one message, and left OUT as keep_old made it.
keep_old() {
    mkdir shared
    echo old >shared/out.pbm
}

said_once_and_kept_old() {
    [ "$(grep -c '^lifesimd: ' <<<"$output")" = "${1-1}" ]
    [ "$(cat shared/out.pbm)" = old ]
    [ "$(ls -A shared)" = out.pbm ]
}

@test "1 to 5 ranks give the bytes of one process, on both edges" {
    soup 203x261 in.pbm
    local rules=(B3/S23 B0123478/S34678 B36/S125)
    for count in 1 2 3 4 5; do
        for edges in dead torus; do
            same_on_ranks $count out.pbm -e $edges -r "${rules[count % 3]}" -g $((29 + count)) in.pbm
        done
    done
}

@test "ranks give the bytes of one process under other rules, and across any join" {
    soup 202x61 in.pbm
    same_on_ranks 3 out.pbm -g 70 -r B2-a/S12:K202*+1,61 in.pbm
    same_on_ranks 2 out.pbm -g 9 -r B24/S35H -e klein --crop 190,0,40x61 in.pbm
    same_on_ranks 4 out.pbm -g 13 -r R4,C0,M1,S30..44,B31..40,NM:T202-7,61 in.pbm
    same_on_ranks 5 out.pbm -g 3 -r R20,C0,M1,S600..690,B640..680,NM -e cylinder in.pbm
    same_on_ranks 2 out.pbm -g 70 -e cross in.pbm
}

@test "a soup needs no file, ranks may outnumber rows, and the cells are the oracle's" {
    same_on_ranks 5 out.pbm -g 7 -e torus -r B35/S236 --random 0.4 -s 70x3
    soup 70x3 --to txt | oracle B35/S236 torus 7 | cmp - <(lifesimd -g 0 --to txt shared/out.pbm)
}

@test "the report has the population of all bands, and a batch is refused" {
    ranks 3 --random 0.4 -s 70x30 -g 7 --report report out.pbm
    grep -qx "  \"population\": $(lifesimd --info out.pbm | sed -n 's/^population: //p')," report
    soup 9 --count 5 in.npy
    fails 2 "batch" ranks 2 in.npy never.npy
    fails 2 "--count" ranks 2 --random 0.4 -s 9 --count 5 never.npy
    [ ! -e never.npy ]
}

@test "other inputs and outputs, and crops" {
    soup 131x90 in.pbm.gz
    soup 31x20 --edges infinite in.rle
    same_on_ranks 3 out.npy -g 21 -e torus --crop 101,77,100x85 in.pbm.gz
    same_on_ranks 2 out.bits -g 50 -s 301x70 in.rle
    same_on_ranks 3 out.pbm -g 0 --crop 9,7,100x30 in.pbm.gz
}

@test "bands that do not fit go through scratch" {
    soup 20001x900 in.pbm
    run -0 ranks 2 -g 45 -e torus --memory 300K --dry-run in.pbm out.pbm
    [[ $output == *"band: 450 rows, in scratch"* ]]
    same_on_ranks 2 out.pbm -g 45 -e torus --memory 300K in.pbm
}

@test "each rank moves only its own part, with its threads, and OUT may be IN" {
    soup 16000x4000 state.pbm
    lifesimd -g 100 state.pbm whole.pbm
    ranks 2 -g 100 -t 2 --report report.json state.pbm state.pbm
    cmp whole.pbm state.pbm
    grep -q '"io": "mpi"' report.json
    grep -q '"bytes_written": 8004096,' report.json
    (($(sed -nE 's/.*"bytes_read": ([0-9]+).*/\1/p' report.json) < 9000000))
}

@test "halos and rows longer than one message, and offsets past 4 GiB" {
    [ -z "${SANITIZE-}" ] || skip "too slow with sanitizers"
    same_on_ranks 2 out.pbm -g 2 -e torus --random 0.5 -s 140000001x2
    soup 31x20 --edges infinite in.rle
    need_holes
    lifesimd -g 0 -s 300000 in.rle in.pbm
    same_on_ranks 2 out.pbm -g 5 --crop 149900,149900,200x200 in.pbm
    ranks 2 -g 0 -s 300000 in.rle out.pbm
    same_text <(lifesimd -g 0 --to rle in.pbm) <(lifesimd -g 0 --to rle out.pbm)
}

@test "ranks on separate hosts exchange halos over TCP" {
    need nsenter
    (isolated ip link add probe type veth) || skip "virtual network devices were refused"
    soup 30001x900 in.pbm
    lifesimd -g 100 -e torus in.pbm whole.pbm
    (isolated "$SOURCE_DIR/tests/scale/on-two-hosts" "${mpirun[@]}" -n 2 "$BUILD_DIR/lifesimd-mpi" \
        -g 100 -e torus in.pbm out.pbm) >bytes_sent </dev/null
    cmp whole.pbm out.pbm
    (($(<bytes_sent) > 2 * 90 * 3751))
}

# signal_a_rank SIGNAL: sends it to rank 1 during a long run, and sets status and output.
signal_a_rank() {
    # shellcheck disable=SC2016 # for the inner shell
    launch -n 3 sh -c 'echo $$ >pid.$OMPI_COMM_WORLD_RANK && exec "$@"' sh \
        lifesimd-mpi -g 1000000000 --random 0.5 -s 9999x999 --memory 100K shared/out.pbm >said 2>&1 3>&- &
    launcher=$!
    # A scratch file, which has no name, shows that the rounds have begun.
    until [ -s pid.1 ] && [ -n "$(find "/proc/$(<pid.1)/fd" -lname '*/shared/#*' 2>/dev/null)" ]; do
        kill -0 $launcher
        sleep 0.02
    done
    kill -s "$1" "$(<pid.1)"
    status=0
    wait $launcher || status=$?
    output=$(<said)
}

@test "a rank that is killed ends them all, and OUT is as it was" {
    keep_old
    signal_a_rank KILL
    [ "$status" = 137 ]
    said_once_and_kept_old 0
}

@test "SIGBUS on a rank is an error that leaves no temporary" {
    keep_old
    signal_a_rank BUS
    [[ $status == 1 && $output == *"lifesimd: a mapped file shrank"* ]]
    said_once_and_kept_old
}

@test "if rank 0 is killed while it writes, the others remove the unfinished file" {
    need_tracing
    keep_old
    job=(lifesimd-mpi --random 0.5 -s 999 shared/out.pbm)
    OMPI_MCA_odls_base_sigkill_timeout=1 run -137 launch \
        -n 1 strace -o /dev/null -e inject=pwrite64:signal=KILL:when=2 "${job[@]}" : -n 1 "${job[@]}"
    said_once_and_kept_old 0
}

@test "writes that fail on some ranks end them all with one message, and OUT is as it was" {
    keep_old
    job=(lifesimd-mpi -g 40 --random 0.5 -s 16000x6000 shared/out.pbm)
    fails 1 "lifesimd: shared/out.pbm: cannot write" launch -n 1 "${job[@]}" : -n 2 prlimit --fsize=7000000 "${job[@]}"
    [[ $output == *"(on rank "[12]")"* ]]
    said_once_and_kept_old
}

@test "bad input, or another job on one rank, is said once" {
    keep_old
    soup 99x40 in.pbm
    head -c 300 in.pbm >cut.pbm
    fails 1 "lifesimd: cut.pbm: the file is cut off" ranks 3 cut.pbm shared/out.pbm
    said_once_and_kept_old
    fails 1 "different inputs or options" launch -n 1 lifesimd-mpi in.pbm shared/out.pbm : \
        -n 1 lifesimd-mpi -g 2 in.pbm shared/out.pbm
    said_once_and_kept_old
}

@test "long paths work, and a colon that ROMIO cannot take is named" {
    folder=$(printf '%0240d/%0240d' 0 0)
    mkdir -p "$folder" a:b
    soup 99x40 "$folder/in.pbm"
    ranks 2 "$folder/in.pbm" "$folder/out.pbm"
    lifesimd "$folder/in.pbm" | cmp - "$folder/out.pbm"
    romio=$(ompi_info | grep -o -m 1 'romio[0-9][0-9]*') || skip "this Open MPI has no ROMIO"
    OMPI_MCA_io=$romio fails 1 "before a ':'" ranks 1 --random 0.5 -s 9 a:b/out.pbm
}

@test "options that make no sense on ranks are refused" {
    keep_old
    soup 99x40 in.pbm
    for option in --io=mmap --shard=1/2 --checkpoint=saved --stats=stats.csv --until-stable --info --watch; do
        fails 2 "does not take ${option%=*};" isolated lifesimd-mpi "$option" in.pbm shared/out.pbm
    done
    fails 2 "unknown option" ranks 2 --colour in.pbm shared/out.pbm
    said_once_and_kept_old
    fails 2 "not so in rle output" ranks 2 --to rle in.pbm shared/out.pbm
    said_once_and_kept_old
    fails 2 "IN to be a plain file" ranks 1 - shared/out.pbm
}

@test "--help needs no launcher, and only lifesimd-mpi links MPI" {
    run -0 isolated lifesimd-mpi --help
    [[ $output == "Usage: mpirun"*"--generations"* ]]
    need readelf
    readelf -d "$BUILD_DIR/lifesimd-mpi" | grep -q 'NEEDED.*libmpi'
    readelf -d "$BUILD_DIR/lifesimd" "$BUILD_DIR/.libs/liblifesimd.so" >needed
    run -1 grep 'NEEDED.*mpi' needed
}
