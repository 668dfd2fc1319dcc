# The main job, against known answers and the oracle. RUNNER may name an emulator for the program.
load ../support/common

life() {
    # shellcheck disable=SC2086 # RUNNER is several words, or none.
    $RUNNER "$BUILD_DIR/lifesimd" "$@"
}

# kernels: all but those that the CPU is said to lack. Any other failure is left for the test to meet.
kernels() {
    local kernel
    for kernel in avx512 avx2 neon portable; do
        [[ $(life --kernel $kernel --random 0 --size 1 --dry-run 2>&1) == *"this CPU cannot run"* ]] || echo $kernel
    done
}

# The kernel that the system's own list of the CPU's features calls for.
best_listed() {
    if grep -qw avx512bw /proc/cpuinfo; then
        echo avx512
    elif grep -qw avx2 /proc/cpuinfo; then
        echo avx2
    elif grep -qw asimd /proc/cpuinfo; then
        echo neon
    else
        echo portable
    fi
}

population() {
    life --info "$1" | sed -n 's/^population: //p'
}

@test "the known answers" {
    while read -r edges before after; do
        tr / '\n' <<<"$before" >in.txt
        life --threads 8 --edges "$edges" in.txt out.txt
        diff out.txt <(tr / '\n' <<<"$after")
    done <<END
dead 010/001/111/000 000/101/011/010
dead 11/10 11/11
dead 1 0
dead 010/010/010 000/111/000
torus 1100/0100/1100/0000 1100/0010/1100/0000
torus 0110/1110/0010/0000 1011/1000/0011/0110
END
}

@test "every kernel equals the oracle, on any threads and budget" {
    life --random 0.4 --size 2311x131 -g 0 in.txt
    life -g 0 in.txt in.pbm
    for rule in B3/S23 B3678/S34678 B0124/S1578; do
        for edges in dead torus; do
            oracle $rule $edges 37 <in.txt >want.txt
            for kernel in $(kernels); do
                for limits in '-t 1' '-t 8 -m 1'; do
                    # shellcheck disable=SC2086 # The limits are several words.
                    life -g 37 -r $rule -e $edges --kernel "$kernel" $limits --to txt in.pbm | cmp - want.txt
                done
            done
        done
    done
}

@test "every kernel steps each family of rules as the oracle does, on each engine" {
    life --random 0.45 --size 2311x37 -g 0 in.txt
    life --random 0.45 --size 71x45 -e infinite -g 0 in.rle
    life in.rle -g 0 --crop -20,-20,111x85 plane.txt
    for rule in MAPAb3dEf9hIjKl+nOpQrSt/vWxYz0123456789aBcDeFgHiJkLmNoPqRsTuVwXyZ8765432109zyxwvutsrqponA B24/S35H B13/S012V \
        R4,C0,M1,S30..44,B31..40,NM R9,C2,S120-130,135-140,B125-133,NC; do
        oracle $rule torus 3 <in.txt >want.txt
        [[ $rule == R* ]] || oracle $rule dead 18 <plane.txt >want-plane.txt
        for kernel in $(kernels); do
            life in.txt -g 3 -r $rule -e torus --kernel "$kernel" | cmp - want.txt
            for engine in $([[ $rule == R* ]] || echo dense sparse hash); do
                life in.rle -g 18 -r $rule --engine "$engine" --kernel "$kernel" --to pbm |
                    life - -g 0 --crop -20,-20,111x85 --to txt | cmp - want-plane.txt
            done
        done
    done
}

@test "every kernel steps a tree's leaves as the oracle does" {
    life --random 0.4 --size 71x45 -e infinite -g 0 in.rle
    life in.rle -g 0 --crop -40,-40,151x125 in.txt
    for rule in B3/S23 B3678/S34678 B124/S1578; do
        oracle $rule dead 37 <in.txt >want.txt
        for kernel in $(kernels); do
            life in.rle -g 37 -r $rule --engine hash --kernel "$kernel" --crop -40,-40,151x125 --to txt | cmp - want.txt
        done
    done
}

# board INDEX: the rows of one board of out.npy, which has bools and boards of 11 x 9.
board() {
    tail -c +$((129 + 99 * $1)) out.npy | head -c 99 | tr '\0\1' 01 | fold -w 11 && echo
}

@test "every kernel runs a batch as each board alone, on any threads" {
    local soups=(--random 0.4 --size 11x9)
    for world in 'B3/S23 torus' 'B0368/S245 dead'; do
        read -r rule edges <<<"$world"
        for kernel in $(kernels); do
            life "${soups[@]}" --count 1100 -r "$rule" -e "$edges" -g 7 --kernel "$kernel" --no-sync out.npy
            for seed in 0 77 511 1099; do
                life "${soups[@]}" --seed $seed -g 0 --to txt | oracle "$rule" "$edges" 7 | cmp - <(board $seed)
            done
        done
    done
    soups+=(--count 1500 -e torus --until-stable -g 300 --no-sync)
    life "${soups[@]}" -t 8 --engine dense --results want.csv want.npy
    for kernel in $(kernels); do
        life "${soups[@]}" -t 8 --kernel "$kernel" --results - out.npy | cmp - want.csv
        cmp out.npy want.npy
    done
}

@test "the best kernel is chosen, and one that the CPU lacks is an error" {
    life --random 0.5 --size 100 --report report out.pbm
    grep -q "\"kernel\": \"${BEST_KERNEL:-$(best_listed)}\"" report
    [[ $(kernels | xargs) =~ ^(avx512\ avx2\ |avx2\ |neon\ )?portable$ ]]
    lacking=$(if kernels | grep -q neon; then echo avx2; else echo neon; fi)
    fails 1 "this CPU cannot run the $lacking kernel" life --kernel "$lacking" out.pbm never.pbm
    [[ ! -e never.pbm ]]
}

@test "threads give the same bytes, however they share the work" {
    life --random 0.5 --size 5003x3001 -g 0 in.pbm
    for job in '-g 1' '-g 9 -e torus' '-g 70 -m 1M' '-g 200 -e torus'; do
        read -ra job <<<"$job"
        life -t 1 "${job[@]}" --no-sync in.pbm one.pbm
        life -t 8 "${job[@]}" --no-sync in.pbm many.pbm
        cmp one.pbm many.pbm
        life -t 8 "${job[@]}" - - < <(cat in.pbm) | cmp - one.pbm
    done
}

@test "a mapping gives the same bytes as plain calls, at any offset in a page" {
    life --random 0.5 --size 5003x601 -g 0 in.pbm
    life -g 3 --io stream --no-sync in.pbm want.pbm
    for memory in 64K 1M 1G; do
        life -g 3 --io mmap -m $memory --no-sync --report report in.pbm out.pbm
        grep -q '"io": "mmap"' report
        cmp want.pbm out.pbm
    done
}

@test "threads give the same bytes on the sparse engine" {
    (($(nproc) > 1)) || skip "there is only one CPU"
    # Each of these gliders keeps its own tiles awake, and there are enough for several threads.
    awk 'BEGIN { print "#Life 1.06"
        for (x = 0; x < 40000; x += 997) for (y = 0; y < 50000; y += 991)
            printf "%d %d\n%d %d\n%d %d\n%d %d\n%d %d\n", x + 1, y, x + 2, y + 1, x, y + 2, x + 1, y + 2, x + 2, y + 2
    }' >in.lif
    life -t 1 -g 200 --stats one.csv in.lif one.lif
    life -t 8 -g 200 --stats many.csv --report report in.lif many.lif
    grep -q '"engine": "sparse"' report
    grep -q '"threads": [2-8],' report
    cmp one.csv many.csv
    cmp one.lif many.lif
    cmp <(sort many.lif) <(awk 'NR == 1; NR > 1 { print $1 + 50, $2 + 50 }' in.lif | sort)
}

@test "two runs in place give the same file as one" {
    life --random 0.5 --size 333x77 -r B36/S23 -e torus -g 0 board.pbm
    life -g 100 board.pbm once.pbm
    life -g 50 board.pbm board.pbm
    life -g 50 board.pbm board.pbm
    cmp board.pbm once.pbm
    grep -aqx '# lifesimd rule=B36/S23 edges=torus generation=100' board.pbm
}

@test "a 50% soup on a torus has the published densities" {
    # Each range is several standard deviations wide.
    while read -r generations least most; do
        life --random 0.5 --size 2000 -e torus -g "$generations" --no-sync out.pbm
        (($(population out.pbm) > least * 400 && $(population out.pbm) < most * 400))
    done <<END
0 4985 5015
1 2719 2750
100 920 980
END
}

@test "bad input names the file and leaves OUT alone" {
    life --random 0.5 --size 999x999 -g 0 whole.pbm
    head -c 100000 whole.pbm >cut.pbm
    echo old >out.pbm
    fails 1 'lifesimd: cut.pbm: ' life cut.pbm out.pbm
    fails 1 'lifesimd: standard input: ' life - out.pbm < <(cat cut.pbm)
    fails 1 'lifesimd: none.pbm: ' life none.pbm out.pbm
    [[ $(cat out.pbm) == old && $(echo ./* .[!.]*) == './cut.pbm ./out.pbm ./whole.pbm .[!.]*' ]]
}

@test "every kernel equals the oracle on the plane" {
    life --random 0.4 --size 150x140 -e infinite -g 0 in.rle
    for rule in B3/S23 B3678/S34678; do
        life -g 0 --crop -45,-45,240x230 --to txt in.rle | oracle $rule dead 41 >want.txt
        for kernel in $(kernels); do
            life -g 41 -r $rule --kernel "$kernel" in.rle "$kernel.rle" --no-sync
            life -g 0 --crop -45,-45,240x230 --to txt "$kernel.rle" | cmp - want.txt
        done
    done
}

@test "every kernel takes the same census, on any number of threads" {
    life --random 0.5 --size 16 --count 60 -t 1 --kernel portable --census want.csv --results want-ends.csv
    grep ^xq4_153, want.csv
    for kernel in $(kernels); do
        life --random 0.5 --size 16 --count 60 -t 8 --kernel "$kernel" --census "$kernel.csv" --results - |
            cmp - want-ends.csv
        cmp "$kernel.csv" want.csv
    done
}
