#!/usr/bin/env bats
load ../support/common
load boards

terminal() {
    tmux -u -f /dev/null -S socket "$@"
}

teardown() {
    [[ ! -S socket ]] || terminal kill-server || :
}

eventually() {
    await "$@" && return
    terminal capture-pane -p
    return 1
}

shows() {
    [[ $(terminal capture-pane -p) == *"$1"* ]]
}

# start COLUMNS ROWS ARGUMENTS: in an interactive shell, which notes the terminal's modes and the status.
start() {
    need tmux pgrep
    terminal new-session -d -x "$1" -y "$2" "PATH='$PATH' HISTFILE= bash --norc --noprofile"
    terminal send-keys "ulimit -c 0; stty -g >before; lifesimd --watch $3" Enter
}

# restored STATUS. Each call waits for a word of its own, since the last call's is still on the screen.
restored() {
    calls=$((calls + 1))
    eventually shows "stty -g >before"
    terminal send-keys "echo \$? >status; stty -g >after; echo done'' $calls" Enter
    eventually shows "done $calls"
    [[ $(cat status) == "$1" && $(terminal display -p '#{alternate_on} #{cursor_flag} #{wrap_flag} #{mouse_any_flag}') == "0 1 1 0" ]]
    cmp before after
}

generation() {
    terminal capture-pane -p | sed -n 's/^generation \([0-9]*\) .*/\1/p'
}

# The first LINES lines of the screen, as rows WIDTH wide.
screen_rows() {
    local screen
    screen=$(terminal capture-pane -p | head -n "$2")
    paste -d '\n' <(sed 's/█/1/g; s/▀/1/g; s/▄/0/g' <<<"$screen") <(sed 's/█/1/g; s/▀/0/g; s/▄/1/g' <<<"$screen") |
        awk -v width="$1" '{ printf "%-" width "s\n", $0 }' | tr ' ' 0
}

@test "the screen shows the oracle's cells, and the keys pause, step and quit" {
    soup 90x40
    start 90 21 "soup.txt -e torus --stats stats.csv out.txt"
    eventually shows population
    terminal send-keys Space
    eventually shows paused
    now=$(($(generation) + 2))
    terminal send-keys n Right
    eventually shows "generation $now "
    oracle B3/S23 torus $now <soup.txt >want
    screen_rows 90 20 | cmp - want
    shows "population $(($(tr -cd 1 <want | wc -c))) "
    terminal resize-window -x 90 -y 11
    eventually shows "generation $now  population $(($(tr -cd 1 <want | wc -c)))  scale 1/2"
    terminal send-keys q
    restored 0
    cmp out.txt want
    [[ $(tail -n 1 stats.csv) == "$now,"* ]]
}

# sees X Y WIDTH HEIGHT PIXELS: the screen is this window of soup.txt, with so many pixels a cell.
sees() {
    window "${@:1:4}" <soup.txt | awk -v n="$5" '{ gsub(/./, substr("&&&&", 1, n)); for (i = 0; i < n; i++) print }' >want
    screen_rows 80 20 | cmp -s - want
}

@test "the keys and the mouse zoom and pan, and ? lists them" {
    soup 160x80
    start 80 21 "soup.txt -r B/S012345678"
    eventually shows "scale 1/2"
    terminal send-keys Space i
    eventually sees 40 20 80 40 1
    terminal send-keys h w
    eventually sees 20 10 80 40 1
    terminal send-keys S-Down i
    eventually sees 40 30 40 20 2
    terminal send-keys -l $'\e[<0;51;11M\e[<32;41;11M\e[<32;21;6M\e[<0;21;6m'
    eventually sees 55 35 40 20 2
    terminal send-keys -l $'\e[<64;1;1M'
    eventually sees 55 35 20 10 4
    terminal send-keys f '?'
    eventually shows "double or halve the step"
    shows "scale 1/2  paused"
    terminal send-keys Escape
    eventually eval '! shows "double or halve"'
    terminal send-keys q
    restored 0
}

@test "the step doubles and halves, and takes a gun far" {
    start 150 24 "--pattern gosper-gun --fps 0.01 out.mc"
    eventually shows "generation 0 "
    terminal send-keys -l "$(printf ']%.0s' {1..41})[n"
    eventually shows "generation $((1 << 40)) "
    shows "step 2^40  paused"
    terminal resize-window -x 64 -y 24
    terminal send-keys -l "$(printf ']%.0s' {1..22})n"
    eventually shows "generation $((1 << 40))  step 2^62  paused: too far"
    terminal resize-window -x 150 -y 24
    terminal send-keys q
    restored 0
    lifesimd --pattern gosper-gun -g 2^40 --to mc | cmp - out.mc
}

@test "a population past 2^64 is shown whole" {
    pattern glider
    start 120 30 "glider.rle --rule Replicator -g $(((1 << 40) - 1)) --every 2^39 out.mc"
    eventually shows "generation $(((1 << 40) - 1)) "
    eventually test -e out.mc
    population=$(lifesimd --info out.mc | sed -n 's/^population: //p')
    ((${#population} > 20))
    eventually shows "population $population "
}

@test "a run with an end leaves its last frame, and may read standard input" {
    pattern glider
    start 80 40 "- -g 6 --every 4 --size 8x6 -e torus <glider.rle"
    eventually shows "generation 6  population 5"
    restored 0
    shows "████"
}

@test "a window of a huge board plays at once, and is written as without --watch" {
    job='--random 0.3 --size 1e9 --edges torus --crop -9,5,40x20 -g 300 --every 100'
    start 80 24 "$job watched.pbm"
    eventually shows "generation 300  population"
    restored 0
    # shellcheck disable=SC2086 # The job is several words.
    lifesimd ${job% --every*} | cmp - watched.pbm
}

@test "the terminal is restored after an interrupt, a quit and a stop" {
    pattern gun
    for ending in C-c:130 'C-\:131' C-z:148; do
        start 80 24 "gun.rle out.rle"
        eventually shows population
        terminal send-keys "${ending%:*}"
        restored "${ending#*:}"
        [[ ! -e out.rle ]]
        [[ $ending == C-z* ]] || { terminal kill-server && rm socket; }
    done
    terminal send-keys fg Enter
    eventually shows population
    terminal send-keys q
    restored 0
    [[ -s out.rle ]]
}

@test "a termination restores the terminal, whatever the window and the pattern" {
    printf '#Life 1.06\n-500000000000000000 0\n500000000000000000 9\n' >far.lif
    start 80 24 'far.lif -r B/S0 out.rle'
    eventually shows "population 2"
    terminal resize-window -x 2 -y 1
    terminal resize-window -x 80 -y 24
    eventually shows "q quit"
    kill -TERM "$(pgrep -P "$(terminal display -p '#{pane_pid}')")"
    restored 143
    [[ ! -e out.rle ]]
}

@test "--watch needs a terminal of its own" {
    pattern glider
    fails 2 "--watch needs a terminal" lifesimd --watch glider.rle
    start 200 24 "glider.rle --stats -"
    restored 2
    shows "takes up standard output"
}

@test "watching goes with a search, a GIF and a checkpoint, which quitting keeps" {
    pattern glider
    job='glider.rle -s 40x41 -e torus --until-stable --every 80 --scale 1 --checkpoint saved'
    start 80 24 "$job out.gif"
    eventually shows "generation "
    terminal send-keys n n q
    restored 0
    [[ -s saved && -s out.gif ]]
    terminal send-keys "clear; stty -g >before; lifesimd --watch $job out.gif" Enter
    eventually shows "period: 6560"
    # shellcheck disable=SC2086 # It is many words.
    lifesimd $job want.gif
    cmp want.gif out.gif
}
