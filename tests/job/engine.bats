#!/usr/bin/env bats
# --engine chooses how a run is done, and never what comes out.
load ../support/common
load boards

@test "a forced engine is the only one that runs, and gives the same bytes" {
    pattern gun
    lifesimd --random 0.4 --size 301x203 -g 0 soup.pbm
    for job in 'gun.rle' 'gun.rle -s 90x70 -e torus' 'soup.pbm' 'soup.pbm -e infinite' 'soup.pbm -r B36/S23 --crop 3,4,9x9'; do
        read -ra words <<<"$job -g 333 --every 7 --report report.json"
        lifesimd "${words[@]}" --stats want.csv want.rle
        for engine in dense sparse; do
            lifesimd "${words[@]}" --engine $engine --stats got.csv got.rle
            [[ $(field engine) == "$engine" ]]
            cmp want.rle got.rle
            cmp want.csv got.csv
            lifesimd "${words[@]}" --engine $engine --stats got.csv --dry-run | grep -qx "engine: $engine"
        done
    done
}

@test "the dense engine runs a plane that dies, or is empty" {
    pattern diehard
    lifesimd diehard.rle -g 200 want.rle
    lifesimd diehard.rle -g 150 --engine dense | lifesimd - -g 50 --engine dense | cmp - want.rle
}

@test "an engine that cannot serve a job says why, before anything is written" {
    printf '#Life 1.06\n0 0\n1000000000 1000000000\n' >far.lif
    for dry in --no-sync --dry-run; do
        fails 1 "the sparse engine cannot run a B0 rule" lifesimd --random 0.5 -s 9 -r B0/S8 --engine sparse $dry out.pbm
        fails 1 "far.lif: the dense engine holds the box round all live cells" lifesimd far.lif --engine dense $dry out.rle
    done
    fails 1 "cannot run a B0 rule" lifesimd --random 0.5 -s 9 -r B0/S8 --engine sparse --shard 1/2 out.pbm
    fails 2 "give auto, dense or sparse" lifesimd far.lif --engine fastest out.rle
    fails 2 "--engine has no effect" lifesimd far.lif --engine dense --info
    [[ $(ls) == far.lif ]]
}

@test "a forced engine that runs out of memory does not hand over" {
    job=(--random 0.5 --size 4096 --memory 1M out.pbm)
    fails 1 "raise --memory" lifesimd "${job[@]}" --engine sparse
    lifesimd "${job[@]}" --engine dense
}

@test "a forced engine is judged by the live cells, and its needs are told" {
    pattern glider
    lifesimd glider.rle -g 0 --size 8000 empty.pbm
    lifesimd glider.rle --engine dense --memory 1M out.rle
    lifesimd - --edges infinite --engine dense --memory 4M out.rle < <(cat empty.pbm)
    soup=(--random 0.5 --size 4096 out.pbm)
    for job in '--engine sparse' '--engine dense --edges infinite'; do
        read -ra words <<<"$job"
        [[ $(lifesimd "${soup[@]}" "${words[@]}" --dry-run | grep ^memory) == *' MiB, and more'* ]]
        fails 1 " MiB" lifesimd "${soup[@]}" "${words[@]}" --memory 1M
        [[ $output =~ (a\ memory\ budget\ of|--memory\ to)\ ([0-9.]+)\ MiB ]]
        lifesimd "${soup[@]}" "${words[@]}" --memory "${BASH_REMATCH[2]}M"
    done
}
