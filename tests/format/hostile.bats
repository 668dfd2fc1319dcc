#!/usr/bin/env bats
# A few hundred bytes that describe more than any machine holds, and text that is meant to do harm.
# shellcheck disable=SC2016 # RLE ends its rows with $
load ../support/common

# capped ARGUMENT...: the limits turn a missing refusal into a failed test, not a full machine.
capped() (
    [ -n "${SANITIZE:-}" ] || ulimit -v 1000000
    ulimit -t 20 -f 1000000
    exec lifesimd --memory 64M "$@"
)

# refused FILE CAUSE ARGUMENT...
refused() {
    [ "$(stat -c %s "$1")" -lt 1000 ]
    fails 1 "$2" capped "$1" "${@:3}"
    [[ $output == "lifesimd: $1:"* ]]
    [ -z "$(find . -name 'out*' -o -name '.lifesimd*')" ]
}

npy_header() {
    printf '\x93NUMPY\x01\x00\x76\x00%-117s\n' "{'descr': '|b1', 'fortran_order': $1, 'shape': ($2, $2)}"
}

@test "a header that promises more than the file holds" {
    printf 'P4\n1000000000 1000000000\nabc' >raw.pbm
    printf 'P1\n1000000000 1000000000\n010' >plain.pbm
    npy_header False 100000000 >rows.npy
    npy_header True 100000000 >columns.npy
    for file in raw.pbm plain.pbm rows.npy columns.npy; do
        refused "$file" "cut off" out.rle
        # The length is not known beforehand here, so the disk may be what refuses.
        gzip "$file"
        refused "$file.gz" "" out.pbm
        refused "$file.gz" "" --info
    done
}

@test "runs and trees that would fill the memory" {
    echo '1000000000000000o!' >run.rle
    refused run.rle "memory budget" out.rle
    for ((i = 0; i < 50; i++)); do printf '2000000000o$'; done >rows.rle
    refused rows.rle "memory budget" out.rle
    for ((level = 4; level < 50; level++)); do
        echo "$level $((level - 3)) $((level - 3)) $((level - 3)) $((level - 3))"
    done | cat <(printf '[M2]\n**$**$\n') - >tree.mc
    refused tree.mc "memory budget" --size 1e18 out.mc
    refused tree.mc "memory budget" --engine sparse out.mc
    refused tree.mc "memory budget" --invert out.mc
}

@test "an MCell file or Octave's text that claims a vast board" {
    printf '#MCell 4.20\n#BOARD 1000000x1000000\n#L 3A\n' >board.mcl
    refused board.mcl "larger than the memory budget" out.pbm
    capped --edges infinite board.mcl | grep -qx 'x = 1, y = 3, rule = B3/S23'
    printf '#MCell 4.20\n#L 1000000000000000A\n' >run.mcl
    refused run.mcl "memory budget" out.rle
    printf '!\n@!\n1000000000000000O\n' >run.l
    refused run.l "memory budget" out.rle
    printf '# name: A\n# type: matrix\n# rows: 1000000000\n# columns: 1000000000\n 0 1\n' >text.mat
    refused text.mat "cut off" out.pbm
}

@test "a MAT-file that claims a vast board" {
    need_matio
    with_numpy <<'PYTHON'
import struct, zlib

def save(name, kind, side, parts, length=None):
    head = struct.pack("<4I2I2i2H4s", 6, 8, kind, 1, 5, 8, side, side, 1, 1, b"A")
    packed = zlib.compress(struct.pack("<2I", 14, length or len(head + parts)) + head + parts)
    with open(name, "wb") as file:
        file.write(b"MATLAB 5.0 MAT-file".ljust(124) + b"\0\1IM" + struct.pack("<2I", 15, len(packed)) + packed)

save("sides.mat", 6, 2**31 - 1, struct.pack("<2I8x", 2, 8))
save("numbers.mat", 6, 60000, struct.pack("<2I8x", 2, 60000**2), 2**32 - 8)
save("sparse.mat", 5, 2**31 - 1, struct.pack("<2I2I8x2I", 5, 0, 5, 8, 9, 0))
save("entries.mat", 5, 10, struct.pack("<2I8x", 5, 2**31), 2**32 - 8)
with open("level4.mat", "wb") as file:
    file.write(struct.pack("<5i2s64x", 0, 10**6, 10**6, 0, 2, b"A"))
PYTHON
    refused sides.mat "claims 2147483647 rows" out.pbm
    refused sparse.mat "columns than it claims" out.pbm
    refused level4.mat "cut off or damaged" out.pbm
    for file in numbers.mat entries.mat; do
        refused $file "needs a memory budget of" out.pbm
    done
}

@test "a zstd window that would fill the memory" {
    printf '\x28\xb5\x2f\xfd\x00\xa8\x11\x00\x00%s' 01 >window.zst
    refused window.zst "memory budget of 2.6 GiB" out.txt
}

@test "a few cells whose board would fill the disk, compressed or not" {
    printf 'x = 3, y = 1, rule = B3/S23:T4294967297,4294967297\n3o!' >board.rle
    printf '2o$2o2000000000$2000000000b2o$2000000000b2o!' >plane.rle
    for generations in 0 1; do
        for out in out.txt out.json out.csv.zst out.pbm.gz; do
            refused board.rle "disk space" -g "$generations" "$out"
            refused plane.rle "disk space" -g "$generations" "$out"
        done
    done
    printf 'x = 3, y = 1, rule = B3/S23:P1000000000000,1000000000000\n3o!' >vast.rle
    refused vast.rle "8 EiB" out.pbm
    printf 'o400000000000000000$o!' >tall.rle
    refused tall.rle "disk space" -g 0 out.cells
}

@test "the stated limits are reached, and no more" {
    local side=$((1 << 59))
    printf 'x = 3, y = 1, rule = B3/S23:T%s,%s\n3o!' $side $side >vast.rle
    capped vast.rle | grep -qx 'x = 576460752303423488, y = 576460752303423488, rule = B3/S23:T[0-9,]*'
    printf '#Life 1.06\n%s 0\n0 -%s\n' $((side - 1)) $((side - 1)) >far.lif
    capped -g 0 far.lif | sort | cmp - <(sort far.lif)

    printf '#Life 1.06\n%s 0\n' $((side + 1)) >beyond.lif
    refused beyond.lif "2^59" out.lif
    printf 'P4\n%s 1\n' $((2 * side + 1)) >wide.pbm
    refused wide.pbm "2^60" out.pbm
    printf '18446744073709551618bo!' >wraps.rle
    refused wraps.rle "2^60" out.rle
    printf '#CXRLE Gen=18446744073709551615\n3o!' >old.rle
    refused old.rle "2^64" out.rle
    printf '[M2]\n62 0 0 0 0\n' >deep.mc
    refused deep.mc "level 61" out.mc
    printf '[%.0s' {1..900} >deep.json
    refused deep.json "three deep" out.json
}

has_no_control_codes() {
    ! LC_ALL=C grep -q $'[\x01-\x09\x0b-\x1f\x7f\x9b]' "$1"
}

@test "text from a file or its name reaches no terminal as control codes, and stays in its comment" {
    local harm=$'\e]0;"\a\xc2\x9b2J\v\f' turn=0
    local padding='and enough plain words to pass for text, which takes quite a few more than one would think'
    for text in "x = 1, y = 1, rule = $harm" "x = 1, y = 1\no$harm" "0,1\n$harm,1" "[[0]]$harm" "#Life 1.06\n$harm" \
        "P1\n# lifesimd edges=$harm\n1 1 1" "P1 1 1\n$harm" "[M2]\n#G $harm" "#MCell\n#GAME $harm\n#L A" \
        "# name: $harm\n# type: matrix\n# rows: 2\n"; do
        turn=$((turn + 1))
        printf '%b\n# %s\n' "$text" "$padding" >"$harm$turn"
        run -1 lifesimd "$harm$turn" out.rle
        [[ $output == *"$turn:"[0-9]*": "* ]]
        has_no_control_codes <(echo "$output")
    done
    printf '#N %s 9o!\n#C %s\nx = 1, y = 1\no!' "$harm" "$padding" >"$harm.rle"
    for format in rle cells life105 mc; do
        lifesimd -g 0 --to "$format" --report report "$harm.rle" out
        has_no_control_codes out
        has_no_control_codes report
        grep -q '9o!' out
        lifesimd --info out | grep -qx 'population: 1'
    done
}
