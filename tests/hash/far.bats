#!/usr/bin/env bats
# Far generations, and the choice of engine on the way to them.
# shellcheck disable=SC2154 # common.bash sets golly.
load common

# cells FILE: in their places, as lifesimd writes them, without comments.
cells() {
    lifesimd -g 0 --to mc "$1" | grep -v '^#[CNOD]'
}

@test "a count may be a power" {
    pattern glider
    for count in 2^10:1024 10^3:1000 7^0:1 0^5:0 1^18446744073709551615:1; do
        lifesimd -g "${count%:*}" glider.rle out.rle
        [[ $(info generation out.rle) == "${count#*:}" ]]
    done
    same_text <(lifesimd glider.rle -s 2^3x3^2 --crop 2^1,0,2^2) <(lifesimd glider.rle -s 8x9 --crop 2,0,4)
    for count in 2^64 2^ ^2 2^-1 2^3^2; do
        fails 2 "is not valid" lifesimd -g "$count" glider.rle
    done
}

@test "the breeder has its known populations, with no option" {
    need_patterns
    lifesimd -g 2^30 "$golly"/Life/Breeders/breeder.lif middle.mc
    [[ $(info population middle.mc) == 1501200785119337 ]]
    lifesimd -g 2^40 "$golly"/Life/Breeders/breeder.lif --report report.json out.mc
    [[ $(reported population) == 1574122161887697318401 && $(reported engine) == *hash ]]
    lifesimd -g $(((1 << 40) - (1 << 30))) middle.mc again.mc
    cmp out.mc again.mc
}

@test "far generations equal bgolly's, cell for cell" {
    need bgolly
    need_patterns
    pattern gun
    pattern acorn
    lifesimd --random 0.4 -s 40 -e infinite -r B36/S23 -g 0 highlife.rle
    lifesimd --random 0.4 -s 50 -e infinite -r B3678/S34678 -g 0 daynight.rle
    lifesimd -r B1357/S1357 -g 0 acorn.rle replicator.rle
    while read -r file count; do
        # bgolly places an RLE file in its own way.
        lifesimd -g 0 "$file" in.mc
        bgolly -q -q -a HashLife -i "$count" -m "$count" -o theirs.mc in.mc >/dev/null
        lifesimd -g "$count" in.mc ours.mc
        same_text <(cells ours.mc) <(cells theirs.mc)
    done <<END
gun.rle 1099511627776
gun.rle 1001
acorn.rle 3221225472
highlife.rle 7340032
daynight.rle 1073741824
replicator.rle 12582912
$golly/Life/Breeders/breeder.lif 1099511627776
$golly/HashLife/metacatacryst.mc 1048576
$golly/HashLife/metapixel-galaxy.mc.gz 320
END
}

@test "OUT does not depend on the engine" {
    pattern gun
    lifesimd --random 0.4 -s 150 -e infinite -g 0 soup.rle
    for job in "gun.rle -g 2001" "soup.rle -g 777 -r B36/S23" "gun.rle -g 1999 --crop 100,90,333x301"; do
        for suffix in rle mc png; do
            for engine in dense sparse hash auto; do
                # shellcheck disable=SC2086 # The job is several words.
                lifesimd $job --engine $engine --stats "$engine.csv" --every 301 --columns deaths,box $engine.$suffix
                cmp dense.$suffix $engine.$suffix
                cmp dense.csv $engine.csv
            done
        done
    done
    for engine in sparse hash; do
        lifesimd gun.rle -g 900 --every 100 --scale 1/3 --engine $engine $engine.gif
        lifesimd gun.rle -g 99 --stats $engine.csv --engine $engine /dev/null
    done
    cmp sparse.gif hash.gif
    cmp sparse.csv hash.csv
}

@test "a soup goes from rows to tiles to a tree, and a pattern that only grows does not stay one" {
    lifesimd --random 0.5 -s 1500 -e infinite -g 2^40 --report report.json out.mc
    [[ $(reported engine) == dense+sparse+hash && $(info generation out.mc) == 1099511627776 ]]
    lifesimd --random 0.5 -s 1500 -e infinite -r B2/S -g 0 soup.mc
    lifesimd -g 500 --report report.json soup.mc auto.pbm
    [[ $(reported engine) == dense*hash ]]
    lifesimd -g 500 --engine dense soup.mc dense.pbm
    cmp auto.pbm dense.pbm
}

@test "a repeat is found on a tree too" {
    pattern diehard
    run -0 lifesimd diehard.rle --until-stable --engine hash out.rle
    [[ $output == *"generation: 130"* ]]
    blocks 40
    run -0 lifesimd blocks.mc --until-stable out.mc
    [[ $output == $'generation: 1\nperiod: 1' ]]
}

@test "a glider goes round a torus for 10^15 generations" {
    pattern glider
    # Its period is 4 * 70 * 67.
    lifesimd glider.rle -s 70x67 -e torus -g $((10 ** 15 % 18760)) want.txt
    timeout 60 lifesimd glider.rle -s 70x67 -e torus -g 1e15 --stats stats.csv --every 4e14 out.txt
    cmp want.txt out.txt
    [[ $(tail -n 2 stats.csv) == $'800000000000000,5\n1000000000000000,5' ]]
    # A period that was found holds for the later frames, and a batch finds one for each board.
    timeout 60 lifesimd glider.rle -s 70x67 -e torus -g 1e12 --stats stats.csv --every 1e10 --columns box out.txt
    [[ $(wc -l <stats.csv) == 102 ]]
    timeout 60 lifesimd --random 0.4 -s 8 --count 200 -g 1e15 --results ends.csv
    [[ $(tail -n 1 ends.csv) == 199,*,1000000000000000,* ]]
    # Under this rule the dense engine would otherwise stream the run.
    timeout 60 lifesimd --random 0 -s 3 -r B0/S -g 999999999999999 out.txt
    [[ $(cat out.txt) == $'111\n111\n111' ]]
}
