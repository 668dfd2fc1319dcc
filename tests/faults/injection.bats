#!/usr/bin/env bats
# Every call of a job fails in turn. inject.c says what must hold afterwards.
load ../support/common
load ../io/methods

# spoils FUNCTIONS ARGUMENT...: all is well, and the job did reach each of the functions.
spoils() {
    local function
    run -0 inject "${@:2}"
    for function in $1; do
        grep -qx "$function" <<<"$output"
    done
}

calls_of() {
    case $1 in
    stream) echo pread pwrite ;;
    mmap) echo mmap madvise ;;
    uring) echo io_uring_submit ;;
    esac
}

@test "replacing a file, with each I/O method" {
    lifesimd -g 0 --random 0.5 --size 2001x120 in.pbm
    echo old >out.pbm
    for method in $(methods); do
        spoils "$(calls_of "$method") calloc open fsync linkat rename" --io "$method" --memory 128K in.pbm out.pbm
    done
}

@test "in place, through scratch files, with each I/O method" {
    lifesimd -g 0 --random 0.02 --size 2001x200 board.pbm.gz
    for method in $(methods); do
        spoils "$(calls_of "$method") ftruncate" --io "$method" --memory 64K --edges torus board.pbm.gz board.pbm.gz
    done
}

@test "a board with an empty stretch, whose reserved space goes back to the disk" {
    { printf 'P4 2048 200\n' && head -c 2560 /dev/zero | tr '\0' U && head -c 48640 /dev/zero; } >in.pbm
    spoils fallocate in.pbm out.pbm
}

@test "on a system without O_TMPFILE, fallocate or madvise" {
    lifesimd -g 0 --random 0.5 --size 2001x100 in.pbm
    echo old >out.pbm
    for method in $(methods); do
        OLD_SYSTEM=1 spoils rename --io "$method" --memory 256K in.pbm out.pbm
        [[ $output != *linkat* ]]
    done
}

@test "with threads" {
    (($(nproc) > 1)) || skip "there is only one CPU"
    spoils pthread_create --threads 2 -g 64 --random 0.5 --size 1024 out.pbm
}

@test "a batch, sliced and board by board, and more columns of statistics" {
    lifesimd -g 0 --random 0.5 --size 5 --count 600 in.npy.gz
    spoils calloc --until-stable --results results.csv in.npy.gz out.npy
    spoils calloc --pattern pi-heptomino --census results.csv out.rle
    spoils calloc --random 0.5 --size 9 --count 2 --edges torus --census results.csv out.npy
    spoils calloc --random 0.5 --size 40 --count 2 --until-stable -g 3 out.npy
    spoils calloc --random 0.5 --size 40 -g 2 --stats stats.csv --columns births,box out.pbm
}

@test "from a pipe, and to a device" {
    lifesimd -g 0 --random 0.5 --size 99x50 in.bits
    spoils read --from bits --size 99x50 - out.npy <in.bits
    spoils write --size 99x50 in.bits /dev/null
}

@test "reading and writing each format" {
    for format in npy csv.gz json.zst rle cells life105 life106 mc; do
        lifesimd -g 0 --random 0.4 --size 70x40 --to "$format" board
        spoils calloc -g 2 --to "$format" board board
    done
    lifesimd -g 0 --scale 2 board board.png
    spoils calloc --scale 2 board.png board.png
    spoils calloc -g 2 --scale 1 board out.gif
}

@test "frames, and a loop" {
    spoils calloc --pattern glider --loop --follow --every 2 --grid --theme amber --frames frames.y4m out.png
    spoils calloc --random 0.5 --size 9 --frames frames.npy out.pbm
}

@test "the rarer ways to read" {
    printf '#N A name\no70000b70000o!' | iconv -t UTF-16 >long.rle
    spoils calloc -g 0 --invert long.rle out.rle
    lifesimd -g 0 --random 0.5 --size 200x100 tree.mc
    spoils pwrite -g 0 --memory 64K tree.mc out.pbm
    printf 'P1 3 2 010 111' >plain.pbm
    spoils calloc plain.pbm out.pbm
    printf '\x93NUMPY\x01\x00\x76\x00%-117s\n\0\1\1\0' "{'descr': '|b1', 'fortran_order': True, 'shape': (2, 2)}" >columns.npy
    spoils calloc columns.npy out.pbm
}

@test "pictures, dblife, MCell and Octave's text" {
    for file in hash_live.txt dblife.l mcell_life.mcl json_with_title.json; do
        cp "$SOURCE_DIR/tests/format/cases/$file" in
        spoils calloc in out.rle
    done
    for file in octave-columns octave-sparse; do
        spoils "calloc read" - out.rle <"$SOURCE_DIR/tests/fuzz/corpus/matrix/$file"
    done
}

@test "MAT-files" {
    need_matio
    for file in full compressed sparse; do
        cp "$SOURCE_DIR/tests/fuzz/corpus/mat/$file" in.mat
        spoils "calloc pread pwrite" in.mat out.mat
    done
}

@test "on a tree" {
    lifesimd --random 0.5 --size 8 --edges infinite --rule Replicator -g 1023 in.mc
    spoils calloc -g 2 --stats stats.csv --columns births in.mc out.mc
    spoils calloc -g 0 --scale 1/99 in.mc out.png
    lifesimd -g 0 --crop 0,0,300 in.mc in.rle
    spoils calloc -g 40 --engine hash in.rle out.rle
}

@test "with statistics and checkpoints, from which the job then resumes" {
    lifesimd -g 0 --random 0.4 --size 30x20 in.pbm
    echo old | tee out.pbm >stats.csv
    spoils "rename resumed" -g 17 --until-stable --stats stats.csv --checkpoint saved --checkpoint-every 0 \
        in.pbm out.pbm
}
