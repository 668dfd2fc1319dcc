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
    fails 2 "give auto, dense, sparse or hash" lifesimd far.lif --engine fastest out.rle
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

@test "a nearly empty board that can be read only once runs on tiles, in any budget" {
    pattern gun
    lifesimd gun.rle -s 8191x4099 -g 0 in.pbm.gz
    lifesimd gun.rle -s 8191x4099 -e torus -g 1500 want.rle
    for memory in 64K 8M 1G; do
        job=(-e torus -g 1500 --memory "$memory" out.rle)
        lifesimd in.pbm.gz "${job[@]}" --dry-run | grep '^engine: sparse'
        gzip -dc in.pbm.gz | timeout 60 lifesimd - "${job[@]}" --report report.json
        [[ $(field engine) == sparse && $(field passes) == 1 ]]
        cmp out.rle want.rle
    done
}

@test "a board that is busy below an empty margin still streams from a pipe" {
    for size in 4099x1200 70001x60; do
        lifesimd --random 0.4 -s $size -e infinite -g 0 --crop "0,-${size#*x},${size%x*}x$((2 * ${size#*x}))" in.pbm
        for edges in dead torus; do
            lifesimd in.pbm -e $edges -g 256 want.pbm
            job=(- -e "$edges" -g 256 --memory 8M out.pbm)
            lifesimd "${job[@]}" --dry-run < <(cat in.pbm) | grep -x 'scratch: 0 bytes'
            lifesimd "${job[@]}" --report report.json < <(cat in.pbm)
            [[ $(field engine) == dense && $(field passes) == 1 ]]
            cmp out.pbm want.pbm
        done
    done
}

@test "a soup that soon dies down moves to tiles, from any source" {
    for density in 0.005 0.95; do
        soup=(--random "$density" --size 4096)
        lifesimd "${soup[@]}" -g 0 in.pbm.zst
        lifesimd "${soup[@]}" -g 500 --engine dense --stats want.csv want.rle
        for job in "${soup[*]}" "${soup[*]} -m 8M" in.pbm.zst 'in.pbm.zst -m 12M'; do
            # So few rows of a thick soup are read ahead that they cannot be judged.
            [[ $density != 0.95 || $job != in.* ]] || continue
            read -ra words <<<"$job -g 500 --stats got.csv got.rle"
            lifesimd "${words[@]}" --dry-run >plan
            grep -x 'engine: dense, or sparse once the board settles' plan
            lifesimd "${words[@]}" --report report.json
            [[ $(field engine) == dense+sparse ]]
            (($(sed -n 's/passes: at least //p' plan) <= $(field passes)))
            cmp got.rle want.rle
            cmp got.csv want.csv
        done
    done
}

@test "such a soup needs no scratch if it does not fit in memory" {
    soup=(--random 0.005 --size 4096 -g 500 --to pbm)
    lifesimd "${soup[@]}" want.pbm
    TMPDIR=missing lifesimd "${soup[@]}" -m 2M - | cmp - want.pbm
}

@test "a busy board stays dense however narrow it is" {
    for job in '25 300000' '64 100000' '100 50000' '64x200000 300'; do
        read -r size generations <<<"$job"
        lifesimd -r B34/S34 --random 0.5 -s "$size" -g "$generations" --report report.json out.pbm
        [[ $(field engine) == dense ]]
    done
}
