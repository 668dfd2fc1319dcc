# Arguments, exit statuses, and what a terminal shows.
load ../support/common

# on_terminal COMMAND: its output, with all three streams on a terminal.
on_terminal() {
    need script
    TERM=xterm run script -qec "$1" /dev/null </dev/null
}

@test "help and version go to standard output" {
    run -0 --separate-stderr lifesimd --help
    [[ $output == 'Usage: lifesimd '* ]]
    run -0 --separate-stderr lifesimd --version
    [[ $output =~ ^lifesimd\ [0-9]+\.[0-9]+\.[0-9]+$ ]]
}

@test "the help fits two screens, and has every option" {
    lifesimd --help >help
    (($(wc -l <help) < 48 && $(wc -L <help) < 80))
    grep -oP '^ +\{\{"\K[a-z-]+' "$SOURCE_DIR/src/run/options.c" >options
    grep -qx generations options
    while read -r option; do
        grep -qE -- "--$option([^a-z-]|$)" help
    done <options
}

@test "options go anywhere, in GNU's spellings, and success is silent" {
    echo 010/010/010 | tr / '\n' | tee in.txt >./-g
    run -0 lifesimd in.txt -g3 a.txt --edges=dead
    [[ -z $output ]]
    lifesimd --generations 3 -- -g b.txt
    lifesimd -g 3e0 - <in.txt >c.txt
    for result in a b c; do
        diff $result.txt <(printf '000\n111\n000\n')
    done
}

@test "wrong usage exits 2, names the option, and writes nothing" {
    echo 1 >in.txt
    for option in '--generations -1' '--generations 1.5' '--generations 18446744073709551616' '--threads 0' \
        '--rule B9/S' '--edges moebius' '--size 0' '--size 3x' '--memory lots' '--to jpeg' '--from gif' '--io fast' \
        '--kernel sse9' '--random 1.5' '--seed 1' '--colour red'; do
        read -r name value <<<"$option"
        fails 2 "$name" lifesimd "$name" "$value" in.txt out.txt
    done
    fails 2 "'--ch=c' could be --checkpoint or --checkpoint-every;" lifesimd --ch=c in.txt
    fails 2 'see lifesimd --help' lifesimd
    fails 2 'lifesimd: ' lifesimd in.txt out.txt third.txt
    fails 2 '--random needs --size' lifesimd --random 0.5 out.txt
    [[ $(echo ./*) == ./in.txt ]]
}

@test "stepping in place never changes the format in silence" {
    echo 'x = 3, y = 1, rule = B36/S23 3o!' | tee pasted.txt pasted.pbm >original
    fails 2 "holds rle, and by its suffix would be replaced by txt" lifesimd pasted.txt pasted.txt
    cmp pasted.txt original
    run -0 lifesimd --to rle pasted.txt pasted.txt
    [[ -z $output && $(<pasted.txt) == *B36/S23* ]]
    run -0 lifesimd pasted.pbm pasted.pbm
    [[ $output == *"holds rle, and by its suffix is replaced by pbm"* ]]
    printf '0\t1\n' >tabs.csv
    run -0 lifesimd tabs.csv tabs.csv
    [[ -z $output ]]
}

@test "raw bits of a plane come with the size that reads them" {
    echo '3o!' >blinker.rle
    run -0 lifesimd blinker.rle out.bits
    [[ $output == *"--size 1x3" ]]
    run -0 lifesimd -s 5 blinker.rle out.bits
    [[ -z $output ]]
}

@test "a terminal gets text, never binary" {
    on_terminal 'lifesimd --random 1 --size 3x1 -g 0'
    [[ $status == 2 && $output == *'give --to txt'* ]]
    on_terminal 'lifesimd --random 1 --size 3x1 -g 0 --to txt'
    [[ $status == 0 && $output == $'111\r' ]]
}

@test "a long run shows its progress on a terminal, and only there" {
    need script
    job='lifesimd -t 1 --random 0.5 --size 2000 -r B1357/S0248 -g 1e7 out.pbm'
    $job 2>silent 3>&- &
    unseen=$!
    TERM=xterm script -qec "echo \$\$ >pid && exec $job" /dev/null </dev/null >screen 3>&- &
    await grep -q 'left.*left.*left' screen || :
    kill "$unseen" "$(<pid)"
    wait "$unseen" $! || :
    [[ $(<screen) =~ [0-9]+%\ \[[#-]+\]\ [0-9.]+\ G\ cells/s,\ [0-9:]+.*\ left && $(<screen) == *$'\r\e[K' ]]
    [[ ! -s silent ]]
}

@test "a number that passes 64 bits is refused, however it is spelled" {
    for number in 18446744073709551616 2e19 1e64; do
        fails 2 --generations lifesimd --random 0.5 --size 9 --dry-run -g $number
        fails 2 --seed lifesimd --random 0.5 --size 9 --dry-run --seed $number
    done
}
