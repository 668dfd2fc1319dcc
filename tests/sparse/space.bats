#!/usr/bin/env bats
# Empty space costs no disk, memory or reading; live cells cost no more than the budget.
load ../support/common
load patterns

disk_bytes() {
    echo $(($(stat -c '%b * %B' "$1")))
}

# The cells of a file without the empty space round them.
live_part() {
    lifesimd -g 0 -e infinite --to txt "$1" || echo "$1 failed"
}

@test "a gun on a million-square PBM moves only its live rows" {
    need_holes
    pattern gun
    lifesimd -g 0 -s 1000000 gun.rle in.pbm
    [ "$(stat -c %s in.pbm)" = 125000004096 ]
    [ "$(info population in.pbm)" = 36 ]
    lifesimd -g 300 --report report.json in.pbm out.pbm
    [ "$(reported engine)" = sparse ]
    (($(reported bytes_read) + $(reported bytes_written) < 10000000))
    (($(disk_bytes in.pbm) + $(disk_bytes out.pbm) < 10000000))
    [ "$(stat -c %s out.pbm)" = 125000004096 ]
    [ "$(info population out.pbm)" = 86 ]
    lifesimd -g 300 gun.rle plane.rle
    same_text <(live_part out.pbm) <(live_part plane.rle)
}

@test "that run, and a thousand times wider as RLE, fits in 64 MiB" {
    need /usr/bin/time
    [ -z "${SANITIZE-}" ] || skip "sanitizers take memory of their own"
    need_holes
    pattern gun
    lifesimd -g 0 -s 1000000 gun.rle in.pbm
    lifesimd -g 0 -s 1000000000x1000000 gun.rle in.rle
    for format in pbm rle; do
        /usr/bin/time -f %M -o peak lifesimd -g 300 in.$format out.$format
        (($(<peak) < 65536))
    done
    [ "$(info width out.rle)" = 1000000000 ]
    same_text <(live_part out.pbm) <(live_part out.rle)
}

@test "every packed format and I/O method leaves holes, and they hold the same bytes as a pipe's zeros" {
    need_holes
    pattern acorn
    for format in pbm bits npy; do
        lifesimd -g 50 -s 9001x3000 --to $format acorn.rle | cat >piped
        for io in auto mmap stream; do
            lifesimd -g 0 -s 9001x3000 --io $io acorn.rle in.$format
            lifesimd -g 50 -s 9001x3000 --io $io --no-sync --report report.json in.$format out.$format
            cmp out.$format piped
            (($(disk_bytes out.$format) < $(stat -c %s piped) / 4))
            (($(reported bytes_read) < $(stat -c %s piped) / 4))
        done
    done
}

@test "growth past --memory on the plane is a clear error, and the file is as it was" {
    pattern r-pentomino
    cp r-pentomino.rle state.rle
    fails 1 "state.rle: " lifesimd -g 100000 -r B2/S23 --memory 1M state.rle state.rle
    [[ $output == *"raise --memory"*"still growing at generation "[1-9]* ]]
    cmp state.rle r-pentomino.rle
    [ "$(ls -A)" = $'r-pentomino.rle\nstate.rle' ]
}

@test "growth past --memory on a board goes on through scratch" {
    pattern r-pentomino
    lifesimd -g 1300 -r B2/S23 -s 4001x3001 r-pentomino.rle roomy.pbm
    lifesimd -g 1300 -r B2/S23 -s 4001x3001 --memory 1M --report report.json r-pentomino.rle tight.pbm
    [ "$(reported engine)" = dense+sparse ]
    cmp roomy.pbm tight.pbm
}
