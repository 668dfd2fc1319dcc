#!/usr/bin/env bats
# A run that ends at generation 2^64 - 1 does what the same run does from generation 0.
load ../support/common
load boards

last=18446744073709551615

# shifted BY: standard input, with BY taken from each number that is near 2^64. The shell's sums wrap at 64 bits.
shifted() {
    local line
    while IFS= read -r line; do
        while [[ $line =~ 1844674407[0-9]{10} ]]; do
            line=${line/"${BASH_REMATCH[0]}"/$((BASH_REMATCH[0] - $1))}
        done
        echo "$line"
    done
}

# run_from GENERATION FILE OUT ARGUMENT...: prints all that the run gives, with generations counted from there.
run_from() {
    LC_ALL=C sed -E "1,2s/(Gen|generation)=0/\1=$1/" "$2" >start
    lifesimd start "$3" --no-sync --stats stats.csv "${@:4}" 2>said
    cat said stats.csv | shifted "$1"
    if [[ $3 == *.gif ]]; then
        cksum <"$3"
    else
        lifesimd --info "$3" | shifted "$1"
        lifesimd -g 0 --to txt "$3"
    fi
}

# same_at_the_end GENERATIONS FILE OUT ARGUMENT...
same_at_the_end() {
    run_from 0 "$2" "$3" -g "$1" "${@:4}" >early
    run_from "$(printf %u $((last - $1)))" "$2" "$3" -g "$1" "${@:4}" >late
    diff early late
}

# stamp NAME: gives the RLE file a generation that can be replaced.
stamp() {
    pattern "$1"
    sed -i '1i #CXRLE Gen=0' "$1.rle"
}

@test "statistics, crops and pictures, with every kind of edge and engine" {
    stamp gun
    for edges in dead torus infinite; do
        lifesimd -g 0 --random 0.4 --size 45x38 -e $edges soup.pbm
        for generations in 0 1 4 70; do
            for out in out.rle out.png out.gif; do
                same_at_the_end $generations soup.pbm $out --every 2 --crop 2,2,5x4
            done
            same_at_the_end $generations soup.pbm out.pbm --every 3
            same_at_the_end $generations gun.rle out.rle --every 600 --size 1e6 -e $edges --crop 2,2,5x4
        done
    done
}

@test "a search for a repeat, whether that comes before the end, at it, or after it" {
    stamp glider
    stamp blinker
    stamp diehard
    for generations in 0 1 2 3; do
        same_at_the_end $generations blinker.rle out.rle --until-stable
    done
    for generations in 95 96 97 300; do
        same_at_the_end $generations glider.rle out.rle --until-stable --size 8x6 -e torus
    done
    for generations in 129 130 131; do
        same_at_the_end $generations diehard.rle out.gif --until-stable --every 7
    done
    # The period is 1680. The larger board is compared through its probe.
    for generations in 1679 1680 1700; do
        same_at_the_end $generations glider.rle out.rle --until-stable --size 20x21 -e torus --every 500
    done
    lifesimd -g 0 --size 3000 blinker.rle wide.pbm
    same_at_the_end 3 wide.pbm out.rle --until-stable
}

@test "a run may span all generations" {
    stamp blinker
    run -0 lifesimd -g $last --every 10000000000000000000 --stats - blinker.rle out.rle
    [ "$output" = $'generation,population\n0,3\n10000000000000000000,3\n'"$last,3" ]
    [ "$(lifesimd -g 0 --to txt out.rle | xargs)" = "1 1 1" ]
    fails 1 "would pass 2^64 - 1" lifesimd out.rle next.rle
    sed -i "s/Gen=0/Gen=$(printf %u $((last - 1)))/" blinker.rle
    run -0 lifesimd --until-stable blinker.rle next.rle
    [[ $output == *"warning: the board has not repeated by generation 2^64 - 1"*"period: none" ]]
}

@test "a checkpoint near the last generation resumes" {
    [[ -w /dev/full ]] || skip "there is no /dev/full"
    stamp glider
    sed -i "s/Gen=0/Gen=$(printf %u $((last - 1679)))/" glider.rle
    local job=(lifesimd glider.rle --size 20x21 -e torus -g 1679 --until-stable --no-sync --stats stats.csv)
    "${job[@]}" plain.rle
    mv stats.csv plain.csv
    fails 1 "No space left" "${job[@]}" --checkpoint saved --checkpoint-every 0 /dev/full
    run -0 "${job[@]}" --checkpoint saved out.rle
    [ "$output" = "generation: $last"$'\nperiod: none' ]
    cmp plain.rle out.rle
    cmp plain.csv stats.csv
}
