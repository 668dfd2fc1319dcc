#!/usr/bin/env bats
# What is said before a run, or instead of one, is true.
load ../support/common
load boards

# planned KEY ARGUMENT...
planned() {
    lifesimd --dry-run "${@:2}" | sed -n "s/^$1: //p"
}

# A board of 1 MiB, which a budget of 512K cannot hold.
board() {
    lifesimd --random 0.5 --size 4096x2048 -g 0 in.pbm
}

# on_disk SIZE ARGUMENT...: runs where the folder disk is a file system of that size.
on_disk() {
    local mount="mount -t tmpfs -o size=$1 none disk"
    mkdir -p disk
    unshare -rm sh -c "$mount" 2>/dev/null || skip "mounting a small file system is not allowed"
    run unshare -rm sh -c "$mount && lifesimd ${*:2}"
}

# suffices ARGUMENT...: refused in 1M, and done in the budget that the refusal names.
suffices() {
    fails 1 "needs a memory budget of" lifesimd --memory 1M "$@"
    [[ $output =~ budget\ of\ ([0-9.]+)\ MiB ]]
    lifesimd --memory "${BASH_REMATCH[1]}M" "$@"
}

@test "a dry run counts the copies that a dense board needs between legs" {
    huge=(--random 0.5 --size 1048576 --memory 64M)
    [[ $(planned scratch "${huge[@]}" -g 1000 --checkpoint saved out.pbm) == 'at least 256 GiB' ]]
    [[ $(planned disk "${huge[@]}" -g 1000 --checkpoint saved out.pbm) == 'at least 384.'?' GiB' ]]
    [[ $(planned scratch "${huge[@]}" -g 100 --until-stable out.pbm) == 'at least 384 GiB' ]]
    [[ $(planned scratch "${huge[@]}" -g 4 out.gif) == 'at least 256 GiB' ]]
    [[ $(planned scratch "${huge[@]}" -g 4 --crop 0,0,99 out.gif) == 'at least 0 bytes' ]]
    [[ $(planned memory --random 0.5 --size 4096 -g 10000 out.pbm) == 'at least '[2-6]*' MiB' ]]
    [[ -z $(ls) ]]
}

@test "a mostly empty board is not charged for its area" {
    pattern glider
    lifesimd glider.rle --size 1e6 -g 0 holes.pbm
    for input in holes.pbm 'glider.rle --size=1e9'; do
        # shellcheck disable=SC2086 # One is two words.
        lifesimd $input -g 100 --memory 8M --until-stable --checkpoint saved out.rle
    done
}

@test "the disk for scratch and checkpoints is checked first, and what is asked for is enough" {
    board
    job=(in.pbm --memory 512K -g 50 --checkpoint disk/saved --checkpoint-every 0 --no-sync)
    on_disk 2900k "${job[@]}" disk/out.pbm
    [[ $status == 1 && $output == *"needs 3.1 MiB of disk space"* ]]
    on_disk 3175k "${job[@]}" disk/out.pbm
    [[ $status == 0 ]]
    on_disk 1900k "${job[@]}" out.pbm
    [[ $status == 1 && $output == *"needs 2 MiB of disk space at 'disk/saved'"* ]]
}

@test "a checkpoint that cannot be saved is refused at the start" {
    for path in missing/saved /proc/saved /sys/saved; do
        fails 1 "$path: " lifesimd --random 0.5 --size 9 --checkpoint $path out.pbm
    done
    [[ -z $(ls) ]]
}

# reads_in_passes PASSES PLANNED ARGUMENT...
reads_in_passes() {
    local job=(in.pbm --memory 512K --no-sync "${@:3}")
    lifesimd "${job[@]}" --report report.json
    (($(field passes) == $1 && ($(field bytes_read) + (1 << 19)) >> 20 == $1))
    [[ $(planned passes "${job[@]}") =~ [0-9]+ ]]
    ((BASH_REMATCH[0] == $2))
}

@test "passes are the times that the board is read from disk" {
    board
    reads_in_passes 1 1 -g 0 --stats s.csv out.pbm
    reads_in_passes 9 9 -g 4 out.gif
    reads_in_passes 3 3 -g 100 --checkpoint saved out.pbm
    reads_in_passes 2 2 -g 3 --until-stable out.pbm
    reads_in_passes 4 2 -g 300 --until-stable out.pbm
}

@test "an empty centre costs a search no more passes" {
    lifesimd -g 0 --random 0.5 --size 2048 in.bits
    dd if=/dev/zero of=in.bits bs=256 seek=700 count=650 conv=notrunc status=none
    lifesimd -g 100 --size 2048 --memory 512K --until-stable --report report.json in.bits out.pbm
    (($(field passes) == 2))
}

@test "a budget that a refusal names is enough, and no other is named" {
    lifesimd --random 0.5 --size 4001x3000 -g 0 in.pbm
    suffices in.pbm -e infinite -g 2 /dev/null
    suffices --random 0.001 --size 40000001x2 --scale 1 wide.png
    suffices --random 0.001 --size 2000001x2 --scale 1/2 overview.png
    lifesimd --random 0.001 --size 1000001x1 --scale 2 magnified.png
    suffices wide.png -g 0 --to pbm /dev/null
    suffices magnified.png -g 0 --to pbm /dev/null
    echo 'o!' >seed.rle
    fails 1 "needs more than the memory budget of 1 MiB" lifesimd seed.rle -r B1/S012345678 -g 1e9 -m 1M out.rle
}

@test "a dry run counts the scratch that text input needs" {
    board
    lifesimd in.pbm -g 0 in.txt
    [[ $(planned scratch in.pbm --memory 512K out.pbm) == '0 bytes' ]]
    [[ $(planned scratch in.txt --memory 512K out.pbm) == '1 MiB' ]]
    [[ $(planned scratch in.txt out.pbm) == '0 bytes' ]]
    [[ $(planned disk in.txt --memory 512K out.pbm) == '2.1 MiB' ]]
    on_disk 2000k in.txt --memory 512K disk/out.pbm
    [[ $status == 1 && $output == *"of disk space"* ]]
    on_disk 2150k in.txt --memory 512K disk/out.pbm
    [[ $status == 0 ]]
}
