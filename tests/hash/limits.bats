#!/usr/bin/env bats
# What the hash engine refuses, and how it keeps to the budget.
# shellcheck disable=SC2154 # common.bash sets golly.
load common

@test "it says what it cannot run" {
    pattern glider
    for dry in --no-sync --dry-run; do
        fails 1 "the hash engine runs only on the infinite plane" lifesimd glider.rle -s 9 --engine hash $dry out.rle
        fails 1 "would fill the infinite plane" lifesimd glider.rle -r B0/S8 --engine hash $dry out.rle
    done
    [[ $(ls) == glider.rle ]]
}

@test "a pattern reaches the limit of the plane, and goes no further" {
    pattern glider
    lifesimd -g $(((1 << 61) - 8)) glider.rle out.rle
    [[ $(info position out.rle) == "$(((1 << 59) - 2)),$(((1 << 59) - 2))" ]]
    for count in $(((1 << 61) - 4)) 2^62 2^63 18446744073709551615; do
        fails 1 "more than 2^59 cells from the origin" lifesimd -g "$count" glider.rle beyond.mc
    done
    blocks 61
    fails 1 "more than 2^59 cells from the origin" lifesimd --info blocks.mc
    echo '3o!' >blinker.rle
    lifesimd -g 18446744073709551615 --engine hash blinker.rle out.txt
    [[ $(cat out.txt) == $'1\n1\n1' ]]
}

@test "tight budgets hold, and give the same cells" {
    need_patterns
    [[ -x /usr/bin/time ]] || skip "GNU time is not installed"
    job=("$golly/Life/Miscellaneous/fermat-primes.rle" -g 2^16)
    lifesimd "${job[@]}" want.mc
    for budget in 24 8; do
        command time -f %M -o peak lifesimd "${job[@]}" --memory ${budget}M --report report.json out.mc
        cmp want.mc out.mc
        [[ $(reported engine) == *hash ]]
        [[ -n $SANITIZE ]] || (($(cat peak) <= (budget + 8) * 1024))
    done
}

@test "a pattern that outgrows the budget is an error, which names the generation" {
    pattern r-pentomino
    fails 1 "still growing at generation" lifesimd r-pentomino.rle -r B2/S23 -g 1e6 --engine hash --memory 1M out.rle
    [[ $output == *"raise --memory"* && ! -e out.rle ]]
}

@test "a tree that has no room to be stepped goes on as tiles" {
    lifesimd --random 0.5 -s 1000 -e infinite -g 0 soup.mc
    lifesimd -g 40 --engine dense soup.mc want.rle
    for budget in 1M 2M 3M 5M; do
        lifesimd -g 40 --memory $budget soup.mc out.rle
        cmp want.rle out.rle
    done
}

@test "the smallest budgets still go far, and draw what they find" {
    need_patterns
    lifesimd -g 2^40 "$golly"/Life/Breeders/breeder.lif want.mc
    lifesimd -g 0 --scale 1/2^33 want.mc want.png
    for budget in 1M 4M; do
        timeout 60 lifesimd -g 2^40 --memory $budget --stats stats.csv --every 2^38 "$golly"/Life/Breeders/breeder.lif out.mc
        timeout 60 lifesimd -g 0 --memory $budget --scale 1/2^33 out.mc out.png
        cmp want.mc out.mc
        cmp want.png out.png
    done
}
