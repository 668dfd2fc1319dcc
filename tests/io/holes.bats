#!/usr/bin/env bats
# Empty stretches become holes, and cells never do.
load ../support/common
load methods

fuse_example=/usr/share/doc/libfuse3-dev/examples/passthrough_ll.c

# striped: in.pbm has 200 stripes of soup with four times as many empty rows between them, and no holes.
striped() {
    lifesimd -g 0 --random 0.5 --size 8001x20 stripe.bits
    head -c $((1001 * 80)) /dev/zero >>stripe.bits
    { printf 'P4 8001 20000\n' && yes stripe.bits | head -n 200 | xargs cat; } >in.pbm
}

# on_cached_mount SCRIPT: runs it where the folder mount shows the folder disk, through a write-back cache.
on_cached_mount() {
    need unshare pkg-config
    [[ -r $fuse_example ]] || skip "libfuse's examples are not installed"
    # shellcheck disable=SC2046 # The flags are several words.
    cc -w -DHAVE_FALLOCATE "$fuse_example" $(pkg-config --cflags --libs fuse3) -o passthrough
    mkdir disk mount
    local mount="./passthrough -o writeback,cache=always,source=$PWD/disk mount"
    unshare -rm sh -c "$mount && umount mount" || skip "mounting with FUSE is not allowed"
    unshare -rm bash -ec "$mount; trap 'umount -l mount' EXIT; $1" 3>&-
}

@test "a vast board with a few cells is a file of holes" {
    need_holes
    printf '010\n001\n111\n' | lifesimd -g 0 --from txt --to cells - glider.cells
    lifesimd -g 0 --size 1000000 glider.cells in.pbm
    for method in $(methods); do
        lifesimd -g 4 --io "$method" in.pbm out.pbm
        [ "$(stat -c %s out.pbm)" -eq $((4096 + 125000 * 1000000)) ]
        [ "$(du -k out.pbm | cut -f 1)" -lt 10000 ]
        lifesimd --info out.pbm | grep -qx "population: 5"
    done
}

@test "the space that was reserved for empty stretches goes back to the disk" {
    need_holes
    striped
    lifesimd in.pbm - | cat >want.pbm
    for method in $(methods); do
        for limits in '-t 1' '-t 2' '-m 1M'; do
            # shellcheck disable=SC2086 # The limits are several words.
            lifesimd --io "$method" $limits --no-sync in.pbm out.pbm
            cmp out.pbm want.pbm
            (($(du -k out.pbm | cut -f 1) < 6500))
        done
    done
}

@test "a write-back cache loses no cell of an output or a scratch file" {
    striped
    lifesimd -g 0 in.pbm in.txt
    lifesimd -g 40 in.pbm want.pbm
    on_cached_mount "
        for method in $(methods | xargs); do
            lifesimd -g 40 --io \$method in.pbm mount/\$method.pbm
        done
        lifesimd -g 40 --memory 64K in.txt mount/scratch.pbm"
    for out in $(methods) scratch; do
        cmp "disk/$out.pbm" want.pbm
    done
}

@test "cells that still wait in a write-back cache are read" {
    striped
    lifesimd in.pbm want.pbm
    # The writer keeps the file open, since any close would empty the cache.
    on_cached_mount "
        truncate -r in.pbm mount/in.pbm
        mkfifo rows
        dd if=rows of=mount/in.pbm bs=1M conv=notrunc status=none &
        exec 5>rows
        cat in.pbm >&5
        until grep -qx 'wchar: $(stat -c %s in.pbm)' /proc/\$!/io || ((SECONDS > 60)); do sleep 0.02; done
        lifesimd mount/in.pbm out.pbm"
    cmp out.pbm want.pbm
}
