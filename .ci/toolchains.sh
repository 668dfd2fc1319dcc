# Other C libraries, linker modes and versions of SIMDe than Debian's.
# shellcheck shell=bash disable=SC2154 # .ci/stage sets the variables.

# Debian has no libraries that were built for musl. So their headers and archives are lent to it, with the
# few functions of glibc that those archives call.
stage_musl() {
    local lent=$work/lent multiarch
    multiarch=$(cc -print-multiarch)
    mkdir "$lent"
    ln -s /usr/include/{linux,asm-generic,"$multiarch"/asm,simde,liburing} "$lent"
    ln -s /usr/include/{liburing,zlib,zconf,zstd,zstd_errors,png,pngconf,pnglibconf,gif_lib}.h "$lent"
    ln -s /usr/lib/"$multiarch"/lib{uring,z,zstd,png,gif}.a "$lent"
    musl-gcc -O2 -c .ci/glibc_calls.c -o "$lent/calls.o"
    configure_in musl --without-mpi --disable-shared CC=musl-gcc CFLAGS=-O1 CPPFLAGS="-isystem $lent" \
        LDFLAGS="-L$lent -Wl,$lent/calls.o"
    make_in musl lifesimd tests/oracle tests/shrinking CFLAGS='-O1 -Werror'
    readelf -l "$work/musl/lifesimd" | grep ld-musl
    check_in musl tests/cli/{stepping,usage}.bats tests/io/{files,replacing}.bats tests/faults/system.bats
    check_in musl --filter 'without libmatio' tests/format/mat.bats
}

stage_lto() {
    configure_in lto-gcc --without-mpi CC=gcc CFLAGS='-O1 -flto=auto'
    configure_in lto-clang --without-mpi CC=clang CFLAGS='-O1 -flto=thin' AR=llvm-ar NM=llvm-nm RANLIB=llvm-ranlib
    local build
    for build in lto-gcc lto-clang; do
        make_in $build
        make_in $build tests/oracle
        check_in $build --filter 'link|examples|kernel' tests/library/installed.bats tests/cli/stepping.bats
    done
}

# A header stands in for SIMDe 0.7.2, which Debian no longer has.
stage_simde() {
    mkdir -p "$work/old/simde"
    printf '%s\n' '#include_next <simde/simde-common.h>' '#undef SIMDE_VERSION_MICRO' '#undef SIMDE_VERSION_MINOR' \
        '#define SIMDE_VERSION_MINOR 7' '#define SIMDE_VERSION_MICRO 2' >"$work/old/simde/simde-common.h"
    if configure_in simde CPPFLAGS="-I$work/old" >/dev/null; then
        echo "configure took SIMDe 0.7.2"
        return 1
    fi
    grep 'needs SIMDe 0.7.4 or later' "$log"
}
