# The linters on all code, and the compilers' warnings on the product's.
# shellcheck shell=bash disable=SC2154 # .ci/stage sets the variables.

# with_flags SEPARATOR COMMAND...: runs COMMAND FILE SEPARATOR FLAGS for each C file on standard input.
with_flags() {
    local file target flags
    flags="$(pkg-config --cflags-only-I mpi-c | sed 's/-I/-isystem /g') -DSOURCE_DIR='\"\"'"
    while read -r file; do
        case $file in
        src/*vbmi_avx512.c) target='-mavx512f -mavx512bw -mavx512vbmi' ;;
        src/*avx512.c) target='-mavx512f -mavx512bw' ;;
        src/*avx2.c) target=-mavx2 ;;
        src/*neon.c) target=--target=aarch64-linux-gnu ;;
        *) target= ;;
        esac
        echo "$file $1 $target $flags -std=c11 -D_GNU_SOURCE -I. -Iinclude -Isrc -Itests"
    done | xargs -P "$jobs" -L 1 "${@:2}"
}

# forbid REASON GIT_GREP_ARGUMENT...
forbid() {
    local status=0
    git grep -nE "${@:2}" || status=$?
    ((status != 1)) || return 0
    echo "$1"
    return 1
}

# Ways in which a test cannot fail, and assumptions that other systems do not meet.
check_habits() {
    forbid "Criterion ignores a failure in .fini; use TEST_THEN." '\.fini =' -- tests ':!tests/io/fixture.h'
    # shellcheck disable=SC2046 # The names have no spaces.
    forbid "A plain Test skips its suite's check for leaks." '^ *Test\(' -- \
        $(git grep -lE '^(IO_SUITE|TEST_THEN)' tests)
    forbid "A crash would pass for a skip." '\b(lifesimd|life|ranks|inject) .*\|\|( skip|$)' -- '*.bats'
    forbid "A shared libzstd does not promise these calls." 'ZSTD_STATIC_LINKING_ONLY' -- src
    forbid "A board is opaque; ask board/board.h." 'board(\.|->)(form|cells)\b' -- src ':!src/board'
    forbid "Ask ls_page_bytes." '_SC_PAGE|getpagesize|\bPAGE_(BYTES|SIZE)' -- src ':!src/base/machine.c' ':!src/cli'
}

stage_lint() {
    check_habits
    git ls-files '*.[ch]' | xargs clang-format --dry-run --Werror
    { git ls-files '*.sh' '*.bash' && git grep -lE '^#!.*\b(ba)?sh$' -- ':!*.md' && echo src/cli/completion/lifesimd; } |
        xargs shellcheck
    git ls-files '*.bats' | xargs shellcheck --shell=bats
    git ls-files '*.py' | xargs black --quiet --check --diff --line-length 110
    git ls-files '*.py' | xargs flake8 --extend-ignore E203,E501 # black settles these.
    # With its own limit of 225,000 nodes for each function, the analyser would take half of CI's time.
    git ls-files '*.c' | with_flags '-- -Xclang -analyzer-config -Xclang max-nodes=15000' clang-tidy --quiet 2>&1 | { grep -v 'warnings\? generated' || true; }
}

stage_types() {
    local warnings=(-fsyntax-only -Wall -Wextra -Wconversion -Werror)
    # gcc meets the NEON files in the stage for aarch64.
    git ls-files 'src/*.c' 'perf/*.c' ':!*neon.c' | with_flags '' gcc "${warnings[@]}"
    git ls-files 'src/*.c' 'perf/*.c' | with_flags '' clang "${warnings[@]}"
    /usr/bin/mypy --strict --cache-dir="$work/mypy" src/python/lifesimd setup.py perf/main.py perf/arrays.py \
        .ci/structure.py
}

stage_structure() {
    .ci/structure.py .
}
