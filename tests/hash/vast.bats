#!/usr/bin/env bats
# Patterns with more cells than any memory or disk could hold.
load common

CELLS=83076749736557242056487941267521536 # 2^116

@test "they are described, counted, stepped and written as trees" {
    blocks 60
    [[ $(info population blocks.mc) == "$CELLS" && $(info width blocks.mc) == $(((1 << 60) - 6)) ]]
    lifesimd -g 2^63 --every 2^62 --stats stats.csv --columns births --report report.json --memory 8M blocks.mc out.mc
    [[ $(tail -n 1 stats.csv) == "9223372036854775808,$CELLS,0" && $(reported population) == "$CELLS" ]]
    same_text <(grep -v '^[#[]' out.mc) <(tail -n +2 blocks.mc)
}

@test "a window of any size is cut from one" {
    blocks 50
    run -0 lifesimd blocks.mc -g 1e9 --crop 799999999999,0,4x3 --to txt
    [[ $output == $'0000\n0110\n0110' ]]
    lifesimd blocks.mc --crop 1,1,8e12x8e13 --report report.json out.mc
    [[ $(reported population) == 40000000000000000000000000 ]]
    [[ $(info population out.mc) == 40000000000000000000000000 && $(info position out.mc) == 1,1 ]]
}

@test "their overviews have the shade of their density" {
    need pngtopam pamsumm giftopnm
    blocks 45
    lifesimd blocks.mc --scale 1/2^39 out.png
    lifesimd blocks.mc -g 2^20 --every 2^19 --scale 1/2^39 out.gif
    # A density of 1/16 is a quarter of the way from 160 to 255, and black is 255.
    for bound in min max; do
        [[ $(pngtopam out.png | pamsumm -brief -$bound) == 72 ]]
        [[ $(giftopnm -image 3 out.gif | pamsumm -brief -$bound) == 73 ]]
    done
}

@test "a file that could not hold one is refused at once, with what could" {
    blocks 40
    for out in out.rle out.lif out.cells out.txt out.pbm out.npy.zst - /dev/null; do
        for generations in 0 9; do
            fails 1 "(.mc) is the smallest format, and --crop" timeout 20 lifesimd -g $generations blocks.mc $out --to "$(
                [[ $out == out.* ]] && sed 's/out.//; s/lif$/life106/' <<<$out || echo rle
            )"
        done
    done
    # This much could go to a pipe, but not to this disk.
    blocks 26
    fails 1 "disk space" timeout 20 lifesimd blocks.mc out.rle
    [[ $(ls -A) == blocks.mc ]]
}

@test "a run resumes from a tree" {
    [[ -w /dev/full ]] || skip "there is no /dev/full"
    need_patterns
    # shellcheck disable=SC2154 # common.bash sets golly.
    lifesimd -g 2^21 "$golly"/Life/Breeders/breeder.lif in.mc
    job=(in.mc -g 2^40 --every 2^37 --no-sync)
    lifesimd "${job[@]}" --stats plain.csv plain.mc
    fails 1 "No space left" lifesimd "${job[@]}" --stats stats.csv --checkpoint saved --checkpoint-every 0 /dev/full
    [[ $(info format saved) == mc ]]
    # This one has the same box and population.
    awk '/^\.\*\$\.\.\*\$\*\*\*\$$|^\*\*\$\*\*\$$/ && !done { $0 = "$" $0; done = 1 } 1' in.mc >other.mc
    [[ $(lifesimd --info other.mc) == "$(lifesimd --info in.mc)" ]]
    fails 1 "another job" lifesimd other.mc "${job[@]:1}" --stats stats.csv --checkpoint saved out.mc
    lifesimd "${job[@]}" --stats stats.csv --checkpoint saved --report report.json out.mc
    (($(reported resumed_at) > 1 << 30))
    cmp plain.mc out.mc
    cmp plain.csv stats.csv
}

@test "a run resumes from the same cells in another form" {
    [[ -w /dev/full ]] || skip "there is no /dev/full"
    lifesimd --random 1 --size 2100 --edges infinite -g 0 in.mc
    lifesimd -g 0 in.mc in.pbm
    lifesimd -g 40 in.pbm want.rle
    for files in 'in.mc in.pbm' 'in.pbm in.mc'; do
        fails 1 "No space left" lifesimd "${files% *}" -g 40 --checkpoint saved --checkpoint-every 0 /dev/full
        lifesimd "${files#* }" -g 40 --checkpoint saved --report report.json out.rle
        (($(reported resumed_at) > 0))
        cmp want.rle out.rle
    done
}
