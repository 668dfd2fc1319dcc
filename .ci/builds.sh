# Builds away from the checkout, from the tarball that users get.
# shellcheck shell=bash disable=SC2154 # .ci/stage sets the variables.

quietly() {
    "$@" >"$log" 2>&1 && return
    tail -n 100 "$log"
    echo "failed: $*"
    return 1
}

as_root() {
    if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

# Installs the tools, builds in the checkout, and unpacks the tarball as $work/source. Later stages change neither.
stage_prepare() {
    [[ -f Makefile ]] || ./quickstart
    as_root dpkg --add-architecture arm64
    quietly as_root apt-get update
    quietly as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends \
        black clang clang-format clang-tidy flake8 gcovr git libclang-rt-dev llvm mypy musl-tools shellcheck \
        python3-{pip,pytest,setuptools,venv,wheel} qemu-user \
        gcc-aarch64-linux-gnu libc6-dev-arm64-cross lib{uring,zstd,png,gif}-dev:arm64 zlib1g-dev:arm64
    quietly make -j"$jobs" all tests/oracle
    quietly make dist
    mkdir "$work/source"
    tar -C "$work/source" --strip-components=1 -xf lifesimd-*.tar.gz
    rm lifesimd-*.tar.gz
}

# configure_in NAME ARGUMENT...
# These builds are made once, and libtool starts far quicker in dash than in bash.
configure_in() {
    mkdir "$work/$1"
    quietly env -C "$work/$1" CONFIG_SHELL=/bin/dash dash ../source/configure --disable-dependency-tracking "${@:2}"
}

make_in() {
    quietly make -C "$work/$1" -j"$jobs" "${@:2}"
}

# check_in NAME TEST...
check_in() {
    BUILD_DIR=$work/$1 SOURCE_DIR=$source_dir bats --tap --print-output-on-failure "${@:2}"
}

# Prints a folder whose pkg-config knows no package.
hiding_packages() {
    mkdir "$work/hiding"
    printf '#!/bin/sh\nPKG_CONFIG_LIBDIR=/nonexistent PKG_CONFIG_PATH= exec %s "$@"\n' "$(command -v pkg-config)" |
        install /dev/stdin "$work/hiding/pkg-config"
    echo "$work/hiding"
}

# The kernels compile fastest with -Og.
stage_install() {
    configure_in distcheck
    # The sanitizers' stage builds and runs every test from the tarball.
    make_in distcheck distcheck DISTCHECK_CONFIGURE_FLAGS=CFLAGS=-Og TESTS=tests/library/installed.bats check_PROGRAMS=
    echo "The tarball builds, installs, runs and links."
    git clone -q "file://$source_dir" "$work/clone"
    quietly env -C "$work/clone" autoreconf --install
    # This configure finds neither Criterion nor MPI, as if they were installed only afterwards.
    quietly env -C "$work/clone" PATH="$(hiding_packages):$PATH" ./configure --prefix="$work/prefix" CFLAGS=-Og
    grep -q 'Criterion is missing' "$log"
    quietly "$work/clone/quickstart"
    make_in clone install
    make_in clone installcheck
    [[ -x $work/prefix/bin/lifesimd-mpi ]]
    grep -qx 'S\["HAVE_CRITERION_TRUE"\]=""' "$work/clone/config.status"
    echo "So does a clone, and quickstart finds what was installed after configure."
}

stage_sanitizers() {
    # Atomic counters would slow the tests twenty times; a lost count still shows its line as covered.
    configure_in asan \
        CFLAGS='-g1 -O1 -fsanitize=address,undefined -fno-sanitize-recover=all --coverage -fprofile-update=single'
    SANITIZE=address,undefined ASAN_OPTIONS=abort_on_error=1 UBSAN_OPTIONS=halt_on_error=1:print_stacktrace=1 \
        make_in asan check || {
        tests/support/tally "$work/asan"
        return 1
    }
    echo "Under ASan and UBSan: $(tests/support/tally "$work/asan")"
    gcovr -j "$jobs" --root "$work/source" --filter "$work/source/src/" --gcov-ignore-parse-errors "$work/asan" \
        2>"$log"
}

# Criterion's runner does not start under TSan, so this goes through the command line.
stage_threads() {
    configure_in tsan --without-mpi CFLAGS='-g1 -O1 -fsanitize=thread'
    make_in tsan lifesimd tests/oracle
    SANITIZE=thread TSAN_OPTIONS=halt_on_error=1 check_in tsan tests/cli/stepping.bats
}

# This keeps the fuzzer working. A search for faults takes far longer, and is run by hand.
stage_fuzzer() {
    configure_in fuzz --without-mpi CFLAGS=-Og
    make_in fuzz fuzz
    local corpus
    for corpus in tests/fuzz/corpus/*; do
        mkdir "$work/fuzz/${corpus##*/}"
        quietly env -C "$work/fuzz" fuzz/fuzzer "--${corpus##*/}" -seed=1 -runs=30000 -timeout=60 \
            "${corpus##*/}" "$source_dir/$corpus"
        echo "${corpus##*/}: $(grep '^Done' "$log")"
    done
}
