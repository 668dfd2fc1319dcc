#!/usr/bin/env bats
# What --report says of the result.
load ../support/common
load boards

@test "the report is enough to make a soup's result again" {
    lifesimd --random 0.123456789 --seed 18446744073709551615 -s 70x31 -r HighLife -e torus -g 9 --report report.json first.pbm
    lifesimd --random "$(field density)" --seed "$(field seed)" -s "$(field width)x$(field height)" -r "$(field rule)" \
        -e "$(field edges)" -g "$(field generation)" again.pbm
    cmp first.pbm again.pbm
    [[ $(lifesimd --version) == *" $(field version)"* ]]
    lifesimd first.pbm --report report.json out.pbm
    [[ $(field seed) == null && $(field density) == null && $(field rule) == B36/S23 ]]
}

@test "the population is the result's, however that is written" {
    soup 1031x77
    lifesimd -g 0 soup.txt soup.pbm
    local all window
    all=$(oracle B3/S23 dead 5 <soup.txt | tr -cd 1 | wc -c)
    for way in out.pbm out.rle out.gif '--io mmap out.pbm' '-m 1 out.npy' '--engine sparse out.pbm' '--results r.csv'; do
        read -ra way <<<"$way"
        lifesimd -g 5 soup.pbm --report report.json "${way[@]}"
        (($(field population) == all))
    done
    window=$(oracle B3/S23 dead 5 <soup.txt | window 3 4 21 9 | tr -cd 1 | wc -c)
    for out in out.pbm out.gif; do
        lifesimd -g 5 soup.pbm --crop 3,4,21x9 --report report.json $out
        (($(field population) == window))
    done
    lifesimd -g 5 soup.pbm --shard 1/2 --report report.json shard.pbm
    [[ $(field population) == null ]]
}
