#!/usr/bin/env bats
# Packed and compressed files, to and from netpbm, numpy, gzip and zstd.
load ../support/common

rows_of_pbm() {
    pamtable "$1" | tr -d ' ' | tr 01 10
}

@test "netpbm and lifesimd read each other's files" {
    need pbmtext pbmnoise pamtable pamtopnm
    pbmtext Life >text.pbm
    pbmnoise 333 77 >noise.pbm
    pamtopnm -plain noise.pbm >plain.pbm
    for name in text noise plain; do
        lifesimd -g 3 "$name.pbm" out.pbm
        same_text <(rows_of_pbm out.pbm) <(rows_of_pbm "$name.pbm" | oracle B3/S23 dead 3)
    done
}

@test "netpbm reads the padded header of a large file" {
    need pamtopnm
    lifesimd -g 0 --random 0.5 --size 4001x2100 large.pbm
    [ "$(stat -c %s large.pbm)" -eq $((4096 + 501 * 2100)) ]
    cmp <(pamtopnm large.pbm | tail -n +3) <(tail -c +4097 large.pbm)
}

@test "every numpy dtype, order and version comes back as numpy would save it" {
    with_numpy <<'PYTHON'
import io, subprocess
import numpy as np

board = np.random.default_rng(1).integers(0, 2, (37, 131))
kinds = [order + kind for order in "<>" for kind in "? i1 u1 i2 u2 i4 u4 i8 u8 f2 f4 f8 g".split()]
for index, (dtype, order) in enumerate((dtype, order) for dtype in kinds for order in "CF"):
    array = np.array(board, dtype, order=order)
    if array.dtype.kind == "f":
        array[0][array[0] == 0] = -0.0
    with open("in.npy", "wb") as file:
        np.lib.format.write_array(file, array, (index % 3 + 1, 0))
    text = subprocess.check_output("lifesimd -g 0 --to txt in.npy".split())
    assert text.decode().split() == ["".join(map(str, row)) for row in board], dtype
    ours = subprocess.check_output("cat in.npy | lifesimd -g 0 -", shell=True)
    back = np.load(io.BytesIO(ours))
    assert back.dtype == array.dtype and (back == board).all(), dtype
    theirs = io.BytesIO()
    np.save(theirs, board.astype(dtype))
    assert array.itemsize == 16 or ours == theirs.getvalue(), dtype
PYTHON
}

@test "0 and 255 load in every dtype, but not mixed with 1, and any true byte is live" {
    with_numpy <<'PYTHON'
import subprocess
import numpy as np

def load(array):
    np.save("in.npy", array)
    return subprocess.run("lifesimd -g 0 --memory 64K in.npy out.npy".split(), capture_output=True, text=True).stderr

board = np.random.default_rng(1).integers(0, 2, (300, 131))
board[:100] = 0
for dtype in "u1 >i2 u4 i8 f2 >f4 f8 g".split():
    assert load((255 * board).astype(dtype)) == "" and (np.load("out.npy") == board).all(), dtype
    for live, other in (1, 255), (255, 1), (255, 254):
        array = (live * board).astype(dtype)
        array[-1, 5] = other
        assert f"row 299, column 5 (counting from 0) is neither 0 nor {live};" in load(array), dtype
assert "neither 0 nor 1;" in load(-board.astype("i1"))
assert load((board * np.arange(2, 133)).astype("u1").view(bool)) == "" and (np.load("out.npy").view("u1") == board).all()
PYTHON
}

@test "numpy's three raw layouts are kept, from files and from pipes" {
    lifesimd -g 0 --random 0.4 --size 1003x301 soup.npy
    lifesimd -g 2 soup.npy next.npy
    with_numpy <<'PYTHON'
import numpy as np

for name in "soup", "next":
    board = np.load(name + ".npy")
    assert board.dtype == bool and board.any()
    np.packbits(board, axis=1).tofile(name + "-rows.bits")
    np.packbits(board).tofile(name + "-stream.bits")
    board.tofile(name + "-bytes.bits")
PYTHON
    for layout in rows stream bytes; do
        lifesimd -g 2 --size 1003x301 "soup-$layout.bits" out.bits
        cmp out.bits "next-$layout.bits"
        lifesimd -g 2 --size 1003x301 --memory 64K --from bits - < <(cat "soup-$layout.bits") | cmp - out.bits
    done
}

@test "a long pipe of padded rows needs no spool, and its length is still checked" {
    lifesimd -g 0 --random 0.5 --size 4096x1024 soup.bits
    lifesimd --size 4096x1024 soup.bits want.bits
    TMPDIR=missing lifesimd --size 4096x1024 --memory 1M --from bits - < <(cat soup.bits) | cmp - want.bits
    fails 1 "cut off" lifesimd --size 4096x1025 --from bits - out.bits < <(cat soup.bits)
    fails 1 "data follows" lifesimd --size 4096x1023 --from bits - out.bits < <(cat soup.bits)
    [ ! -e out.bits ]
}

# exchanges_with PROGRAM SUFFIX
exchanges_with() {
    need "$1"
    lifesimd -g 0 --random 0.1 --size 3001x999 soup.pbm
    lifesimd soup.pbm want.pbm
    { head -c 1000 soup.pbm | "$1"; tail -c +1001 soup.pbm | "$1"; } >joined
    lifesimd joined "out.pbm.$2"
    "$1" -dc "out.pbm.$2" | cmp - want.pbm
    head -c -1 joined >short
    fails 1 "short: the $1 data is cut off" lifesimd short out.pbm
}

@test "gzip and lifesimd read each other's files" {
    exchanges_with gzip gz
}

@test "zstd and lifesimd read each other's files" {
    exchanges_with zstd zst
}

@test "a damaged checksum is noticed behind a long second image" {
    lifesimd -g 0 --random 0.5 --size 50 first.pbm
    lifesimd -g 0 --random 0.5 --size 2000 second.pbm
    cat first.pbm second.pbm | gzip >both.gz
    lifesimd -g 0 both.gz - | cmp - first.pbm
    { head -c -8 both.gz && printf xxxx && tail -c 4 both.gz; } >bad.gz
    fails 1 "the gzip data is corrupt" lifesimd bad.gz out.pbm
}
