#!/usr/bin/env bats
load ../support/common
load boards

@test "a window across a torus's seam is right in every format" {
    soup 211x157
    oracle B3/S23 torus 11 <soup.txt | window 199 150 29 19 >want
    for format in pbm npy txt csv tsv json matlab rle mc png pbm.gz pbm.zst; do
        lifesimd soup.txt -e torus -g 11 --crop 199,150,29x19 --to $format out
        lifesimd out -g 0 --to txt | cmp - want
    done
    lifesimd soup.txt -e torus -g 11 --crop -12,-7,29x19 out.bits
    lifesimd out.bits --size 29x19 -g 0 --to txt | cmp - want
    for format in cells life105 life106; do
        lifesimd soup.txt -e torus -g 11 --crop 199,150,29x19 --to $format out
        (($(lifesimd --info out | sed -n 's/population: //p') == $(tr -cd 1 <want | wc -c)))
    done
}

@test "a window of the plane is right, with and without its light cone" {
    soup 230x190
    oracle B3/S23 dead 15 <soup.txt | window 101 83 23 17 >want
    lifesimd soup.txt -e infinite -g 0 plane.rle
    lifesimd soup.txt -e infinite -g 0 plane.pbm
    for plane in plane.rle plane.pbm; do
        lifesimd $plane -g 15 --crop 101,83,23x17 out.rle
        lifesimd $plane -g 15 --crop 101,83,23x17 --stats whole.csv --to rle | cmp - out.rle
        lifesimd $plane -g 15 --crop 101,83,23x17 --to txt | cmp - want
    done
}

@test "a window of a huge file reads only a few megabytes" {
    printf 'P4\n1000000 1000000\n' >huge.pbm
    need_holes
    truncate -s +125000000000 huge.pbm
    lifesimd huge.pbm -r B0/S8 -g 100 --crop 500003,500000,1000x1000 --io stream --report report.json out.png
    (($(field bytes_read) < 4000000 && $(field width) == 1000))
}
