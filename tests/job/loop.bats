#!/usr/bin/env bats
# shellcheck disable=SC2016 # $ ends a row
load ../support/common
load boards

# loops START PERIOD FRAMES ARGUMENT...: writes all.npy.
loops() {
    run -0 lifesimd "${@:4}" --loop --frames all.npy
    [[ $output == "start: $1"$'\n'"period: $2" && $(shape all.npy) == "$3 "* ]]
}

# Cuts rows to the box round their live cells.
live_box() {
    awk '/1/ { top = top ? top : NR; bottom = NR; x = index($0, 1); left = left && left < x ? left : x }
         { row[NR] = $0 } END { for (y = top; y <= bottom; y++) { cut = substr(row[y], left); sub(/0*$/, "", cut); print cut } }'
}

# goes_round RULE EDGES FILTER: each frame of all.npy is followed by the next, and the last by the first.
goes_round() {
    local count height i
    read -r count height _ < <(shape all.npy)
    rows_of_array all.npy | split -l "$height" -d -a 3 - frame
    for ((i = 0; i < count; i++)); do
        same_text <(oracle "$1" "$2" 1 <"$(printf frame%03d $i)" | $3) <($3 <"$(printf frame%03d $(((i + 1) % count)))")
    done
    rm frame*
}

@test "a loop is exactly one period" {
    loops 0 15 15 --pattern pentadecathlon --margin 1
    goes_round B3/S23 dead cat
    loops 0 1 1 --pattern block
    loops 0 20 20 --pattern glider --size 5 --edges torus
    goes_round B3/S23 torus cat
    loops 0 15 3 --pattern pentadecathlon --every 5
    loops 0 15 15 --pattern pentadecathlon --every 2
}

@test "a loop starts where the cycle does, and -g is the cap" {
    echo '3o$bo!' >tee.rle
    for place in '--edges infinite' '--size 21'; do
        # shellcheck disable=SC2086 # It is two words.
        set -- tee.rle $place
        loops 9 2 2 "$@" -g 11 --report report.json out.rle
        goes_round B3/S23 dead cat
        lifesimd "$@" -g 10 | cmp - out.rle
        [[ $(field period) == 2 ]]
        fails 1 "does not repeat within 10 generations" lifesimd "$@" -g 10 --loop out.gif
    done
}

@test "a spaceship that is followed loops in a window of its own size" {
    for ship in 'glider 4 5 5' 'lwss 4 7 6' 'loafer 7 12 12'; do
        read -r name period size <<<"$ship"
        loops 0 "$period" "$period" --pattern "$name" --follow --margin 1
        [[ $(shape all.npy) == "$period $size" ]]
        goes_round B3/S23 dead live_box
        # Once under way, a longer run shows the same frames again and again.
        lifesimd --pattern "$name" -g $((3 * period - 1)) --follow --margin 1 --frames long.npy
        rows_of_array all.npy >once
        rows_of_array long.npy | tail -n $((2 * $(wc -l <once))) | cmp - <(cat once once)
    done
}

@test "spaceships of other rules and grids loop too" {
    loops 0 4 4 --pattern glider --follow --rule Life:T0,0 --engine hash
    loops 0 32 32 --pattern glider --follow --rule Life:T0,8
    echo 'b2o$o2bo!' >moon.rle
    loops 0 1 1 moon.rle --follow --rule B2/S
}

@test "a GIF that loops has its frames and its rate" {
    need giftopnm
    lifesimd --pattern lwss --loop --follow --fps 8 --scale 1 --frames all.npy out.gif
    giftopnm --image=all out.gif | pamsplit -quiet - frame%d
    for frame in frame?; do rows_of_picture <"$frame"; done | cmp - <(rows_of_array all.npy)
    # Each frame's delay is 13 hundredths of a second.
    [[ $(od -An -v -tx1 out.gif | tr -d '\n' | grep -o '21 f9 04 .. 0d 00' | wc -l) == 4 ]]
    run -0 lifesimd --pattern lwss --fps 60 out.gif
    [[ $output == *"at most 50 frames a second"* ]]
}

@test "what cannot loop or be followed says why" {
    fails 1 "moves by 1,-1 every 4 generations; give --follow" lifesimd --pattern glider --loop out.gif
    fails 1 "does not repeat within" timeout 30 lifesimd --pattern acorn --loop --follow out.gif
    fails 1 "dead from generation 130 on" lifesimd --pattern diehard --loop out.gif
    fails 1 "dead from generation 130 on" lifesimd --pattern diehard --size 99 --loop out.gif
    fails 1 "give --every 2," lifesimd --pattern glider --size 50x51 --edges torus --loop out.gif
    fails 1 "too many for one picture" timeout 10 lifesimd --random 0.4 --size 20000 --scale 9 --loop out.gif
    fails 2 "give --loop" timeout 10 lifesimd --pattern lwss --until-stable --follow --frames all.npy
    fails 2 "--loop is for animations" lifesimd --pattern blinker --loop out.png
    fails 2 "leave out --until-stable" lifesimd --pattern blinker --loop --until-stable out.gif
    fails 2 "give --edges infinite" lifesimd --pattern glider --size 9 --follow out.gif
    fails 2 "--crop fixes it" lifesimd --pattern glider --crop 0,0,9 --follow out.gif
    [[ -z $(ls) ]]
}
