#!/usr/bin/env bats
# --columns, against awk on the oracle's rows.
load ../support/common
load boards

# measure GENERATION BEFORE NOW: the row for --columns deaths,box,births, from two files of rows.
measure() {
    paste "$2" "$3" | awk -v generation="$1" 'BEGIN { left = 1e9; top = -1 }
        { for (x = 1; x <= length($1); x++) {
              was = substr($1, x, 1) + 0; is = substr($2, x, 1) + 0
              births += is > was; deaths += is < was; population += is
              if (is) { if (top < 0) top = NR; bottom = NR; if (x < left) left = x; if (x > right) right = x }
        } }
        END { if (!population) { left = top = 1; right = bottom = 0 }
              if (!generation) births = deaths = ""
              print generation, population, deaths, left - 1, top - 1, right - left + 1, bottom - top + 1, births }' OFS=,
}

# wanted EDGES GENERATION...: the whole file, for soup.txt.
wanted() {
    echo generation,population,deaths,x,y,width,height,births
    for generation in "${@:2}"; do
        oracle B3/S23 "$1" $((generation ? generation - 1 : 0)) <soup.txt >before
        oracle B3/S23 "$1" "$generation" <soup.txt >now
        measure "$generation" before now
    done
}

@test "columns come in the order given, and are the oracle's on each engine" {
    soup 71x23 0.1
    for edges in dead torus; do
        for engine in dense sparse; do
            local job=(soup.txt -e "$edges" --engine "$engine" --columns 'deaths,box,births' --stats - /dev/null)
            lifesimd "${job[@]}" -g 3 | diff - <(wanted $edges 0 1 2 3)
            lifesimd "${job[@]}" -g 11 --every 5 --crop 1,1,3x3 | diff - <(wanted $edges 0 5 10 11)
        done
    done
}

@test "a run that stops at a repeat, or is resumed, has the same rows" {
    soup 20x17
    local job=(soup.txt --every 7 --columns 'births,density,box')
    lifesimd "${job[@]}" --until-stable --report report.json --stats stable.csv out.txt
    job+=(-g "$(field generation)")
    lifesimd "${job[@]}" --stats plain.csv out.txt
    cmp stable.csv plain.csv
    [[ -w /dev/full ]] || skip "there is no /dev/full"
    job+=(--stats resumed.csv --checkpoint saved)
    fails 1 "No space left" lifesimd "${job[@]}" --checkpoint-every 0 /dev/full
    fails 1 "saved: " lifesimd "${job[@]}" --columns deaths out.txt
    lifesimd "${job[@]}" --report report.json out.txt
    (($(field resumed_at) > 0))
    cmp resumed.csv plain.csv
}

@test "density is over the board, or on the plane over the box" {
    pattern blinker
    [[ $(lifesimd blinker.rle -s 6x4 --columns density --stats - /dev/null | tail -n 1) == 1,3,0.125 ]]
    [[ $(lifesimd blinker.rle --columns Density,box --stats - /dev/null | tail -n 1) == 1,3,1,1,-1,1,3 ]]
    [[ $(echo 'o!' | lifesimd - --columns density,box --stats - /dev/null | tail -n 1) == 1,0,,0,0,0,0 ]]
}

@test "an unknown column is refused, and CSV under the name of JSON gets a warning" {
    pattern block
    fails 2 "births" lifesimd block.rle --stats s.csv --columns box,colour out.rle
    fails 2 "give --stats" lifesimd block.rle --columns box out.rle
    run -0 lifesimd block.rle --stats s.json out.rle
    [[ $output == *s.json*CSV* && $(cat s.json) == $'generation,population\n0,4\n1,4' ]]
}
