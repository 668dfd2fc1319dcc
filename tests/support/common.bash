# Loaded by every bats file. Each test starts in an empty folder, with the built programs on PATH.
bats_require_minimum_version 1.5.0
PATH=$BUILD_DIR:$BUILD_DIR/tests:$PATH

setup() {
    cd "$BATS_TEST_TMPDIR" || return
}

# need PROGRAM...: skips the test unless all are installed.
need() {
    local program
    for program; do
        command -v "$program" >/dev/null || skip "$program is not installed"
    done
}

# await COMMAND...: until it succeeds. The deadline only turns a hang into a failure.
await() {
    local deadline=$((SECONDS + 60))
    until "$@"; do
        ((SECONDS < deadline)) || return
        sleep 0.02
    done
}

# fails STATUS TEXT COMMAND...: the command exits with STATUS, and says TEXT.
# shellcheck disable=SC2154 # bats sets output
fails() {
    run "-$1" "${@:3}"
    [[ $output == *"$2"* ]]
}

# need_holes: skips the test unless this folder can hold a file of 126 GiB that takes no room.
need_holes() {
    if ! truncate -s 126G holes 2>/dev/null || (($(stat -c %b holes) >= 100)); then
        skip "this file system has no large files with holes"
    fi
    rm holes
}

# same_text FILE FILE: as cmp, for two outputs of the product, which would also be equal if both runs failed.
same_text() {
    cat "$1" >"$BATS_TEST_TMPDIR.text"
    [ -s "$BATS_TEST_TMPDIR.text" ]
    cmp "$BATS_TEST_TMPDIR.text" "$2"
}

need_tracing() {
    need strace
    strace -o /dev/null true 2>/dev/null || skip "tracing is not allowed"
    # The leak checker cannot run under a tracer.
    export ASAN_OPTIONS=${ASAN_OPTIONS-}:detect_leaks=0
}

# need_nobody: skips the test unless as_nobody works.
need_nobody() {
    need setpriv
    as_nobody true 2>/dev/null || skip "only root can act as another user"
}

# as_nobody COMMAND...: as a user who owns nothing here. It may still reach and read every file.
as_nobody() {
    setpriv --reuid 65534 --regid 65534 --clear-groups \
        --inh-caps +dac_read_search --ambient-caps +dac_read_search "$@"
}

need_plain_build() {
    [[ -z $SANITIZE ]] || skip "sanitizers bring symbols, libraries and memory of their own"
}

# need_python MODULE...: sets python to one that has them. Debian's belong to the system's Python, which need not
# be the first on PATH.
need_python() {
    for python in python3 /usr/bin/python3; do
        if "$python" -c "import $(IFS=, && echo "$*")" 2>/dev/null; then
            return
        fi
    done
    skip "no Python has $*"
}

# with_numpy ARGUMENT... < script
with_numpy() {
    need_python numpy
    "$python" - "$@"
}

has_matio() {
    grep -q 'define LS_MATIO_LIBRARY' "$BUILD_DIR/config.h"
}

need_matio() {
    has_matio || skip "this build has no libmatio"
}
