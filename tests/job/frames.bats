#!/usr/bin/env bats
load ../support/common
load boards

# generations RULE EDGES GENERATION... < rows: the oracle's boards, one below the other.
generations() {
    local rows generation
    rows=$(cat)
    for generation in "${@:3}"; do
        oracle "$1" "$2" "$generation" <<<"$rows"
    done
}

# Decodes a video on standard input into rows. Dark is 1.
rows_of_video() {
    ffmpeg -v error -i - -f rawvideo -pix_fmt gray - | tr '\0-\177' 1 | tr '\200-\377' 0 | fold -w "$1"
    echo
}

@test "an array has the start, each Nth generation and the last, under any rule, edges and budget" {
    soup 67x29
    for world in 'B3/S23 dead' 'B36/S125 torus' 'B017/S1 torus'; do
        read -r rule edges <<<"$world"
        run -0 lifesimd soup.txt -r "$rule" -e "$edges" -g 10 --every 4 -m 64K --frames all.npy
        [[ -z $output && $(shape all.npy) == '4 29 67' ]]
        generations "$rule" "$edges" 0 4 8 10 <soup.txt | cmp - <(rows_of_array all.npy)
    done
}

@test "frames go with OUT, a window, statistics and a search for a repeat" {
    soup 301x203
    lifesimd soup.txt -e torus -g 6 --every 3 --crop 291,195,21x17 --frames all.npy.gz out.txt
    gunzip all.npy.gz
    for generation in 0 3 6; do
        oracle B3/S23 torus $generation <soup.txt | window 291 195 21 17
    done >want
    rows_of_array all.npy | cmp - want
    tail -n 17 want | cmp - out.txt
    printf '%s\n' 00000 01110 00000 >in.txt
    lifesimd in.txt --until-stable --stats stats.csv --frames all.npy
    lifesimd in.txt --until-stable --frames %d.txt
    generations B3/S23 dead 0 1 2 <in.txt | tee want | cmp - <(rows_of_array all.npy)
    cat ./?.txt | cmp - want
    census B3/S23 dead 0 1 2 <in.txt | cmp - stats.csv
}

@test "on the plane all frames have one window, which --margin widens" {
    pattern glider
    printf '%s\n' 0000000 0010000 0001000 0111000 0000000 0000000 0000000 | generations B3/S23 dead 0 4 8 >want
    lifesimd glider.rle -g 8 --every 4 --margin 1 --frames all.npy out.rle
    rows_of_array all.npy | cmp - want
    lifesimd glider.rle -g 8 | cmp - out.rle
    lifesimd - -g 8 --every 4 --margin 1 --frames f%02d.txt <glider.rle
    cat f0[012].txt | cmp - want
}

@test "a numbered file has its generation, and any other % in its name is text" {
    pattern glider
    lifesimd glider.rle -g 4 --every 2 --theme dark --frames '%s%n-100%%-%03d.png'
    lifesimd glider.rle -g 4 | cmp - <(lifesimd '%s%n-100%-002.png' -g 0 --to rle)
    lifesimd glider.rle --frames '50%s.npy'
    [[ $(echo ./*%*) == './%s%n-100%-000.png ./%s%n-100%-001.png ./%s%n-100%-002.png ./50%s.npy' ]]
    run -0 lifesimd glider.rle --frames '%s%n-100%%-%03d.png'
    [[ $output == *"002.png: this file is not from this run"* ]]
}

@test "pictures that are made from a picture hold the cells" {
    lifesimd --random 0.4 --size 2100x3 -g 0 --scale 1 wide.png
    lifesimd wide.png --frames %d.png out.png
    cmp 1.png out.png
}

@test "frames never overwrite another file of the run" {
    pattern glider
    cp glider.rle f07.rle
    ln -s glider.rle link1.rle
    fails 2 "frame 7 would overwrite IN" lifesimd f07.rle -g 9 --frames f%02d.rle
    fails 2 "frame 1 would overwrite another output" lifesimd glider.rle --frames f%d.rle f1.rle
    fails 2 "frame 1 would overwrite IN" lifesimd glider.rle --frames link%d.rle
    fails 2 "would overwrite OUT" lifesimd glider.rle --frames out.npy out.npy
    [[ $(echo f*) == f07.rle ]]
    cmp f07.rle glider.rle
}

@test "a video has the oracle's cells, even sides and its rate, and ffmpeg encodes it" {
    need ffmpeg
    soup 45x31
    lifesimd soup.txt -e torus -g 2 --scale 1 --fps 12.5 --frames - >life.y4m
    [[ $(head -n 1 life.y4m) == 'YUV4MPEG2 W46 H32 F25:2 '* ]]
    generations B3/S23 torus 0 1 2 <soup.txt | awk '{ print $0 0 } NR % 31 == 0 { printf "%046d\n", 0 }' >want
    rows_of_video 46 <life.y4m | cmp - want
    lifesimd soup.txt -e torus -g 2 --scale 1 --fps 12.5 out.y4m
    cmp out.y4m life.y4m
    lifesimd soup.txt -g 2 --scale 3 --frames - | ffmpeg -v error -i - life.mp4
    [[ -s life.mp4 ]]
}

@test "a video has the colours of the picture, in any budget" {
    need ffmpeg pngtopam
    soup 45x31
    look=(soup.txt --scale 12 --margin 1 --theme 'e04010,1060c0')
    lifesimd "${look[@]}" --frames life.y4m last.png
    lifesimd "${look[@]}" --memory 64K --frames - | cmp - life.y4m
    ffmpeg -v error -i life.y4m -sws_flags neighbor+accurate_rnd frame%d.ppm
    (($(pngtopam last.png | pamarith -difference - frame2.ppm | pamsumm -max -brief) < 4))
}

@test "a reader may close the pipe, unless another result would be lost" {
    set -o pipefail
    for video in '--frames -' '--frames - /dev/null' '--to y4m'; do
        # shellcheck disable=SC2086 # It is several words.
        timeout 20 lifesimd --random 0.5 --size 64 -g 1e15 $video 2>said | head -c 9 >start
        [[ $(cat start said) == YUV4MPEG2 ]]
    done
    fails 1 "Broken pipe" bash -o pipefail -c 'lifesimd --random 0.5 --size 64 -g 1e6 --frames - out.pbm | true'
    [[ ! -e out.pbm ]]
    fails 1 "No space left" lifesimd --random 0.5 --size 64 --frames /dev/full
}

@test "frames are streamed within the budget" {
    need_plain_build
    need /usr/bin/time
    ln -s /dev/stdout out.npy
    for frames in '- --theme amber --scale 1' out.npy; do
        # shellcheck disable=SC2086 # It is several words.
        /usr/bin/time -f %M -o peak lifesimd --random 0.5 --size 6000 -g 1 -m 1M --frames $frames | wc -c >length
        (($(<length) > 72000000 && $(<peak) < 9 * 1024))
    done
}

@test "numbered frames resume from a checkpoint" {
    job=(--pattern gosper-gun -g 60 --every 20 --scale 1 --follow)
    mkdir want got got/2.png
    lifesimd "${job[@]}" --frames want/%d.png
    fails 1 "2.png" lifesimd "${job[@]}" --frames got/%d.png --checkpoint saved --checkpoint-every 0
    rmdir got/2.png
    fails 1 "from another job" lifesimd "${job[@]}" --frames got/%d.png --checkpoint saved --theme dark
    lifesimd "${job[@]}" --frames got/%d.png --checkpoint saved --report report.json
    diff -r want got
    (($(field resumed_at) >= 16))
}

@test "frames that cannot be made are refused at once, with what to do" {
    pattern glider
    fails 2 "| ffmpeg -i - life.mp4" lifesimd glider.rle --frames life.mp4
    fails 2 "put %d or %04d in the name" lifesimd glider.rle --frames all.png
    fails 2 "at most one %d" lifesimd glider.rle --frames %d-%d.png
    fails 2 "cannot resume an array" lifesimd glider.rle --frames all.npy --checkpoint saved
    fails 2 "--frames is for one board" lifesimd --random 0.5 --size 9 --count 2 --frames all.npy
    fails 2 "--fps is for" lifesimd glider.rle --frames all.npy --fps 5
    fails 2 "both go to standard output" lifesimd glider.rle --frames - -
    fails 2 "both go to standard output" lifesimd glider.rle --frames - --identify
    fails 2 "only on the plane" lifesimd glider.rle --size 9 --frames all.npy --margin 1
    for name in all.npy all.y4m %d.png; do
        fails 1 "of disk space" timeout 10 lifesimd glider.rle -g 1e15 --frames $name
    done
    [[ $(lifesimd glider.rle -s 1024 -g 99 --frames all.npy --dry-run) == *"disk: at least 100."?" MiB"* ]]
    [[ $(echo ./*) == ./glider.rle ]]
}
