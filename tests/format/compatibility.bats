#!/usr/bin/env bats
# What every later release must keep: the files that this one wrote, and the words that scripts use.
# Add to the folder stored and to these lists, but change nothing in them.
load ../support/common

STORED=$SOURCE_DIR/tests/format/stored

# says FILE LINE...
says() {
    local line
    run -0 lifesimd --info "$1"
    for line in "${@:2}"; do
        grep -qxF "$line" <<<"$output"
    done
}

@test "stored files still load, with all that they say" {
    printf '%s\n' 10001100000 00100000100 00010001110 01110000000 00000011001 >want
    for format in pbm bits npy txt csv tsv json matlab rle cells life105 life106 mc png pbm.gz pbm.zst; do
        lifesimd -g 0 --size 11x5 --to txt "$STORED/board.$format" | cmp - want
    done
    for format in pbm rle mc png pbm.gz pbm.zst; do
        says "$STORED/board.$format" "width: 11" "height: 5" "rule: B36/S23" "edges: torus" "generation: 7"
    done
    for format in cells life105 life106; do
        says "$STORED/board.$format" "format: $format" "rule: B36/S23" "population: 15"
    done
    for format in pbm rle mc png; do
        says "$STORED/plane.$format" "edges: infinite" "generation: 7" "position: -40,17" "population: 5"
    done
    says "$STORED/plane.life106" "position: -40,17"
}

@test "uncompressed files are still written with the same bytes" {
    for format in pbm bits npy txt csv tsv json matlab rle cells life105 life106 mc; do
        lifesimd -g 0 --to "$format" "$STORED/board.rle" | cmp - "$STORED/board.$format"
    done
    for format in pbm rle mc life106; do
        lifesimd -g 0 --to "$format" "$STORED/plane.rle" | cmp - "$STORED/plane.$format"
    done
}

@test "pictures still have the same pixels" {
    need pngtopam giftopnm
    lifesimd -g 0 --scale 2 "$STORED/board.rle" board.png
    lifesimd -g 0 --scale 1 "$STORED/board.rle" board.gif
    pngtopam board.png >pixels
    pngtopam "$STORED/board.png" | cmp - pixels
    giftopnm board.gif >pixels
    giftopnm "$STORED/board.gif" | cmp - pixels
}

@test "a stored checkpoint still resumes" {
    local job=(-g 40 --until-stable "$STORED/board.rle" --rule B2/S --size 30x20)
    lifesimd "${job[@]}" --stats want.csv want.pbm
    cat "$STORED/checkpoint" >saved
    timeout 60 lifesimd "${job[@]}" --stats got.csv --checkpoint saved got.pbm
    cmp got.pbm want.pbm
    cmp got.csv want.csv
    [ ! -e saved ]
}

@test "a seed still gives the same soup" {
    lifesimd -g 0 --random 0.3 --seed 7 --size 70x9 | cmp - "$STORED/soup.pbm"
}

@test "suffixes still choose the same formats" {
    for pair in pbm:pbm bits:bits bin:bits raw:bits npy:npy txt:txt csv:csv tsv:tsv json:json m:matlab rle:rle \
        cells:cells lif:life106 life:life106 mc:mc RLE:rle; do
        lifesimd -g 0 "$STORED/board.rle" "out.${pair%:*}"
        cmp "out.${pair%:*}" "$STORED/board.${pair#*:}"
    done
}

# Each is complete after "lifesimd", in a folder with in.rle.
USES=(
    "--generations 2 --threads 1 --rule B36/S23 --edges dead --size 20x10 --memory 1M in.rle out"
    "-g 2 -t 1 -r HighLife -e torus -s 20 -m 1G in.rle out"
    "--edges infinite --crop -1,-1,5x4 in.rle out"
    "--from rle --to csv.gz --invert in.rle out"
    "--from cells --live o in.rle out"
    "--variable A $STORED/board.matlab out"
    "--random 0.5 --seed 3 --size 9 --memory 65536 out"
    "--io auto --kernel auto --sync in.rle out"
    "--io mmap --kernel portable --no-sync in.rle out"
    "--io stream --memory 64K in.rle -"
    "--engine auto --engine sparse --engine dense in.rle out"
    "--engine hash --edges infinite -g 2^3 in.rle out"
    "--info in.rle"
    "--dry-run in.rle out"
    "--report report --stats stats --every 2 -g 4 in.rle out"
    "--stats stats --columns births,deaths,density,box in.rle out"
    "--random 0.5 --size 9 --count 3 --results results"
    "--until-stable -g 9 in.rle out"
    "--pattern glider --identify"
    "--random 0.5 --size 9 --count 3 --shard 1/2 --census census"
    "--scale 3 in.rle out.png"
    "--scale 1/2 in.rle out.gif"
    "--theme dark --grid --margin 2 in.rle out.png"
    "--theme light --theme paper --theme blueprint --theme green --theme amber --theme fc0,202040 in.rle out.png"
    "--pattern glider --loop --follow --fps 12.5 --frames out.y4m"
    "--g 2 --th 1 --m 1M --re report --f rle --fr cells --l o in.rle out" "--v"
    "--checkpoint saved --checkpoint-every 60 in.rle out"
    "--shard 1/1 in.rle out.pbm"
    "--help" "-h" "--version" "-V"
)

@test "every option and value is still taken" {
    local words
    cp "$STORED/board.rle" in.rle
    for use in "${USES[@]}"; do
        read -ra words <<<"$use"
        lifesimd "${words[@]}" >/dev/null
    done
    # These need a certain machine or a terminal, so only their parsing is certain.
    lifesimd --io uring --kernel avx512 --kernel avx2 --kernel neon --watch --help >/dev/null
}

@test "no option is missing from that list" {
    local options
    options=$(lifesimd --help | grep -oE -- '--[a-z][a-z-]*')
    for option in $options; do
        [[ " ${USES[*]} --watch " == *" $option "* ]]
    done
}

@test "reports keep their keys, and failures their statuses" {
    says "$STORED/board.pbm" "format: pbm" "population: 15"
    lifesimd --report report --stats stats "$STORED/board.pbm" out
    [ "$(head -n 2 stats)" = $'generation,population\n7,15' ]
    for key in width height generation kernel io threads passes bytes_read bytes_written seconds \
        population rule edges seed density version; do
        grep -q "\"$key\": " report
    done
    fails 1 "lifesimd: missing: " lifesimd missing out
    fails 2 "lifesimd: " lifesimd --no-such-option
}
