#!/usr/bin/env bats
# Holds a new build to what an old one does. Each is a folder in which make has run:
#     OLD=FOLDER NEW=FOLDER bats .ci/release/compare.bats
bats_require_minimum_version 1.5.0

READABLE=(pbm bits npy txt csv tsv json matlab rle cells life105 life106 mc png pbm.gz pbm.zst rle.gz npy.zst)

old() {
    timeout 60 "$OLD/lifesimd" "$@"
}

new() {
    timeout 60 "$NEW/lifesimd" "$@"
}

# The old build writes the inputs, so that both builds read the same bytes.
# shellcheck disable=SC2016 # $ ends a row
setup_file() {
    OLD=$(realpath -e "${OLD:?name the old build folder}")
    NEW=$(realpath -e "${NEW:?name the new build folder}")
    export OLD NEW IN=$BATS_FILE_TMPDIR
    cd "$IN" || return
    echo 'bo$2bo$3o!' >glider.rle
    echo 'b2o$2o$bo!' >pentomino.rle
    echo '6bo$2o$bo3b3o!' >diehard.rle
    echo '24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!' >gun.rle
    old --random 0.4 --size 1500x1100 -g 0 large.pbm
    old --random 0.4 --size 40001x301 -g 0 wide.pbm
    for format in "${READABLE[@]}"; do
        old --random 0.4 --size 131x67 -g 3 --to "$format" "board.$format"
        old --random 0.4 --size 131x67 -g 7 -r B36/S23 -e torus --to "$format" "torus.$format"
        old gun.rle -g 201 -r B38/S23 --to "$format" "plane.$format"
    done
}

setup() {
    cd "$BATS_TEST_TMPDIR" || return
}

# perform BUILD FOLDER LINE: leaves in a new folder all that is compared.
perform() {
    local status=0
    mkdir "$2"
    PATH=$1:$PATH env -C "$2" timeout 60 bash -o pipefail -c "$3" </dev/null >"$2/stdout" 2>"$2.stderr" || status=$?
    echo "$status" >"$2/status"
    # The last six keys are newer than the release.
    [[ ! -e $2/report ]] ||
        sed -i -E '/"(seconds|bytes_read|bytes_written|population|rule|edges|seed|density|version)"/d' "$2/report"
    # The hash engine is newer too, and takes work from the sparse one.
    [[ ! -e $2/report ]] || sed -i -E '/"engine"/s/(sparse\+)?hash/sparse/' "$2/report"
}

# agree LINE
agree() {
    rm -rf old new
    perform "$OLD" old "${1#! }"
    perform "$NEW" new "${1#! }"
    # A mistyped line would otherwise pass, by failing in both builds.
    if [[ $1 == '! '* ]]; then
        grep -qx '[12]' old/status && rm old/stdout new/stdout
    else
        grep -qx 0 old/status
    fi || {
        echo "The old build ends with the status $(<old/status)."
        return 1
    }
    diff -r old new
}

@test "command lines give the same status, output and files" {
    local line count=0 failures=0
    while read -r line; do
        [[ $line && $line != '#'* ]] || continue
        ((++count))
        agree "$line" >differences && continue
        echo "FAILED: $line"
        head -n 12 differences old.stderr new.stderr
        ((++failures))
    done <"$BATS_TEST_DIRNAME/commands.txt"
    ((count > 0 && failures == 0))
}

@test "the old build's files load with the same cells, rule, edges and generation" {
    local name format size given build
    for name in board torus plane; do
        size=$(old --info "$IN/$name.pbm" | awk '/^(width|height):/ { print $2 }' | paste -sdx)
        for format in "${READABLE[@]}"; do
            echo "$name.$format"
            given=("$IN/$name.$format")
            [[ $format != bits ]] || given+=(--size "$size")
            for build in old new; do
                $build "${given[@]}" --info >$build.info
                $build "${given[@]}" -g 0 $build.rle
            done
            diff old.info new.info
            cmp old.rle new.rle
            # These formats have room for all that is known of a board.
            [[ ! $format =~ ^(pbm|rle|mc|png) ]] || cmp "$IN/$name.rle" new.rle
        done
    done
}

# finishes ARGUMENT...: the new build goes on from the checkpoint, and ends as the run in the folder whole did.
finishes() {
    env -C broken timeout 60 "$NEW/lifesimd" "$@" --checkpoint saved --report ../report out
    grep -E '"resumed_at": [1-9]' report
    diff -r whole broken
    diff <(grep -E '"(generation|period)"' whole.report) <(grep -E '"(generation|period)"' report)
    rm -r broken
}

# resumes ARGUMENT...: from an early checkpoint of the old build, and from its last one.
resumes() {
    [[ -w /dev/full ]] || skip "there is no /dev/full"
    mkdir whole broken
    env -C whole "$OLD/lifesimd" "$@" --report ../whole.report out
    # With this OUT, a run that outruns the signal still leaves its checkpoint.
    local doomed=(env -C broken "$OLD/lifesimd" "$@" --checkpoint saved --checkpoint-every 0 --no-sync /dev/full)
    "${doomed[@]}" 3>&- &
    while kill -0 $! && [[ ! -s broken/saved ]]; do :; done
    kill -KILL $! || :
    wait $! || :
    # A kill between two steps of a save leaves a temporary file.
    rm -f broken/.lifesimd-*
    finishes "$@"
    mkdir broken
    run -1 "${doomed[@]}"
    finishes "$@"
}

@test "a dense board's checkpoint resumes" {
    resumes "$IN/large.pbm" -e torus -g 2000
}

@test "a checkpoint on the plane resumes" {
    resumes "$IN/gun.rle" -g 5000
}

@test "a checkpoint with statistics resumes" {
    resumes --random 0.4 --size 700x500 -r B36/S23 -g 2000 --stats stats.csv --every 7
}

@test "a checkpoint of a search for a repeat resumes" {
    resumes "$IN/glider.rle" --size 20x21 -e torus --until-stable --stats stats.csv
}

@test "a checkpoint of a search that ends in death resumes" {
    resumes "$IN/diehard.rle" --until-stable --stats stats.csv --every 7
}

# shares OUT ARGUMENT...: the old build does two shards of four, and the new one the rest.
shares() {
    old "${@:2}" "whole-$1"
    old "${@:2}" --shard 1/4 "$1"
    old "${@:2}" --shard 3/4 "$1"
    new "${@:2}" --shard 1/4 --dry-run "$1" | grep -x 'missing: 2,4'
    new "${@:2}" --shard 4/4 "$1"
    [[ ! -e $1 ]]
    new "${@:2}" --shard 2/4 "$1"
    cmp "whole-$1" "$1"
    [[ ! -e $1.shards ]]
}

@test "the new build finishes the old one's shards" {
    shares file.pbm "$IN/large.pbm" -g 40
    shares soup.npy --random 0.3 --seed 5 --size 301x203 -e torus -r B36/S23 -g 70
    shares crop.bits "$IN/torus.pbm.gz" -g 5 --crop 101,37,100x40
    shares pattern.pbm "$IN/gun.rle" --size 500x300 -g 200
}

# setting BUILD NAME: a variable of the build's Makefile.
setting() {
    sed -n "s/^$2 = //p" "$1/Makefile"
}

# compile NAME BUILD ARGUMENT...: the program, with the build's headers.
compile() {
    cc -std=c11 -Wall -Wextra -Werror -I"$(setting "$2" abs_top_srcdir)/include" \
        "$BATS_TEST_DIRNAME/program.c" "${@:3}" -o "$1"
}

# behaves_alike OLD_COMMAND NEW_COMMAND
behaves_alike() {
    perform "$PWD" old "$1"
    perform "$PWD" new "$2"
    cat old.stderr new.stderr
    grep -qx 0 old/status
    diff -r old new
}

@test "the program uses every function of the old library" {
    compile program "$OLD" -L"$OLD/.libs" -llifesimd
    nm -D --defined-only "$OLD/.libs/liblifesimd.so" | grep -o 'lifesimd_[a-z_]*' >exported
    nm -D --undefined-only program | grep -o 'lifesimd_[a-z_]*' | diff exported -
}

@test "a program linked to the old shared library runs with the new one" {
    compile program "$OLD" -L"$OLD/.libs" -llifesimd
    LD_LIBRARY_PATH=$NEW/.libs ldd program | grep -F "$NEW/.libs/liblifesimd.so"
    behaves_alike "LD_LIBRARY_PATH='$OLD/.libs' program" "LD_LIBRARY_PATH='$NEW/.libs' program"
}

@test "its source builds with the new headers and static library" {
    local libraries
    read -ra libraries <<<"$(setting "$NEW" LIBS)"
    compile before "$OLD" -L"$OLD/.libs" -llifesimd
    compile after "$NEW" "$NEW/liblifesimd.a" "${libraries[@]}" -pthread
    behaves_alike "LD_LIBRARY_PATH='$OLD/.libs' before" after
}

@test "its kernel calls build with the new kernel object alone" {
    compile before "$OLD" -DKERNEL_ONLY "$OLD/lifesimd-kernel.o"
    compile after "$NEW" -DKERNEL_ONLY "$NEW/lifesimd-kernel.o"
    behaves_alike before after
}
