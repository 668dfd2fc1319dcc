#!/usr/bin/env bats
# --pattern.
# shellcheck disable=SC2016 # $ ends a row
load ../support/common

@test "each object has its own name when it is identified, and the other patterns end as is known" {
    local -A lifespans=([r-pentomino]=1103 [acorn]=5206 [diehard]=130 [b-heptomino]=148 [pi-heptomino]=173
        [herschel]=128 [thunderbird]=243 [rabbits]=17331 [switch-engine]=3911)
    local name count=0
    for name in $(lifesimd --pattern list); do
        count=$((count + 1))
        if [[ $name =~ gun|puffer|growth ]]; then
            (($(lifesimd --pattern "$name" -g 20000 | lifesimd --info - | sed -n 's/^population: //p') > 800))
        elif [[ ${lifespans[$name]-} ]]; then
            lifesimd --identify --pattern "$name" | grep -x "lifespan: ${lifespans[$name]}"
        else
            lifesimd --identify --pattern "$name" | grep -x "name: $name"
        fi
    done
    ((count >= 50))
}

@test "a pattern is read as RLE would be" {
    [[ $(lifesimd --pattern glider -g 4) == $'#CXRLE Pos=1,-1 Gen=4\nx = 3, y = 3, rule = B3/S23\n3o$2bo$bo!' ]]
    same_text <(lifesimd --pattern acorn -s 31x20 -e torus -r HighLife -g 50 --to txt) \
        <(echo 'bo$3bo$2o2b3o!' | lifesimd - -s 31x20 -e torus -r HighLife -g 50 --to txt)
}

@test "names and codes may be typed in any case, with or without spaces" {
    for name in 'Gosper gun' GOSPER_GUN 'gosper glider gun'; do
        same_text <(lifesimd --pattern "$name") <(lifesimd --pattern gosper-gun)
    done
    same_text <(lifesimd --pattern "Kok's galaxy") <(lifesimd --pattern koks-galaxy)
    same_text <(lifesimd --pattern XP15_4R4Z4R4) <(lifesimd --pattern pentadecathlon)
}

@test "every kind of gap in a code is read and written" {
    local code=xs24_33w33x33y033yzy133zzz33
    [[ $(lifesimd --pattern $code -g 0 | tail -n 1) == '2o2b2o3b2o4b2o44b2o$2o2b2o3b2o4b2o44b2o14$2o$2o!' ]]
    [[ $(lifesimd --identify --pattern xs8_33yzyzw33) == *'apgcode: xs8_33yzyzw33' ]]
}

@test "an unknown name gets the nearest ones, and a bad code its fault" {
    fails 2 'did you mean glider?' lifesimd --pattern gilder
    fails 2 'did you mean gosper-gun or simkin-gun?' lifesimd --pattern gun
    fails 2 "called 'a?[1m'" lifesimd --pattern $'a\e[1m'
    fails 2 'has 4 cells, and says 5' lifesimd --pattern xs5_33
    fails 2 'cannot end in y' lifesimd --pattern xp2_7y
    fails 2 'needs _ and the cells' lifesimd --pattern xp2
    fails 2 'holds no cells' lifesimd --pattern ov_p360
    fails 2 'takes the place of IN' lifesimd --pattern glider in.rle out.rle
    fails 2 'not both' lifesimd --pattern glider --random 0.5 --size 9
    fails 2 'give it alone' lifesimd --pattern list out.txt
}
