# What make install gives, as its users meet it.
load ../support/common

kernel_symbols='lifesimd_rule_parse
lifesimd_step_bits
lifesimd_step_ints
lifesimd_strerror
lifesimd_version'

# Released names never leave this list.
library_symbols="lifesimd_board_advance
lifesimd_board_area
lifesimd_board_bounds
lifesimd_board_cancel
lifesimd_board_copy
lifesimd_board_free
lifesimd_board_generation
lifesimd_board_get
lifesimd_board_load
lifesimd_board_message
lifesimd_board_new
lifesimd_board_population
lifesimd_board_put
lifesimd_board_save
lifesimd_board_set
lifesimd_board_warnings
lifesimd_evolve_bits
lifesimd_evolve_grid
lifesimd_job_cancel
lifesimd_job_free
lifesimd_job_message
lifesimd_job_new
lifesimd_job_on_frame
lifesimd_job_on_progress
lifesimd_job_run
lifesimd_job_run_array
lifesimd_job_set
lifesimd_job_summary
lifesimd_job_warnings
lifesimd_option_at
$kernel_symbols"

setup_file() {
    export root=$BATS_FILE_TMPDIR/root
    MAKEFLAGS='' make -s -C "$BUILD_DIR" install DESTDIR="$root" >/dev/null 2>&1
    libdir=$(dirname "$(find "$root" -name liblifesimd.a)")
    includedir=$(dirname "$(find "$root" -name lifesimd.h)")
    export libdir includedir
    export PKG_CONFIG_PATH=$libdir/pkgconfig PKG_CONFIG_SYSROOT_DIR=$root LD_LIBRARY_PATH=$libdir
    export lifesimd_DIR=$libdir/cmake/lifesimd
    export PKG_CONFIG_ALLOW_SYSTEM_CFLAGS=1 PKG_CONFIG_ALLOW_SYSTEM_LIBS=1
}

names() {
    nm --format=just-symbols --without-symbol-versions "$@" | grep -v -e '^$' -e :$ -e ^LIFESIMD_ | LC_ALL=C sort
}

options() {
    lifesimd --help | grep -oE -- '--[a-z][a-z-]*' | sort -u
}

@test "each thing to link against shows exactly the public names" {
    need_plain_build
    diff <(names -D --defined-only "$libdir/liblifesimd.so") - <<<"$library_symbols"
    diff <(names -g --defined-only "$libdir/liblifesimd.a") - <<<"$library_symbols"
    diff <(names -g --defined-only "$libdir/lifesimd/lifesimd-kernel.o") - <<<"$kernel_symbols"
}

@test "the kernel object needs no allocation, threads or I/O, and links into a shared library" {
    need_plain_build
    names -u "$libdir/lifesimd/lifesimd-kernel.o" >needed
    grep -q memcpy needed
    run -1 grep -Ev '^(__)?mem(cpy|move|set)|^__stack_chk|^__aarch64_|^_GLOBAL_OFFSET_TABLE_' needed
    cc -shared -Wl,-z,text,-z,defs "$libdir/lifesimd/lifesimd-kernel.o" -o plugin.so
}

@test "the library cannot print, exit, catch a signal or start MPI, and has no variable but the CPU's features" {
    need_plain_build
    names -D -u "$libdir/liblifesimd.so" >needed
    grep -q pthread_create needed
    run -1 grep -Ex '(__)?v?f?printf(_chk)?|f?puts|perror|std(out|err)|_?exit|signal|sigaction|MPI_.*' needed
    run -1 grep -E ' \.t?(bss|data)(\.rel|\.rel\.local)?\s+0*[1-9a-f]' \
        <(objdump -t "$libdir/liblifesimd.a" | grep -v cpu_features)
}

@test "each header compiles alone as C99 and C++, and C++ links" {
    need c++
    for header in lifesimd.h lifesimd_kernel.h; do
        cc -std=c99 -pedantic -Wall -Wextra -Werror -fsyntax-only -x c "$includedir/$header"
        c++ -std=c++98 -pedantic -Wall -Wextra -Werror -fsyntax-only -x c++ "$includedir/$header"
    done
    need_plain_build
    printf '#include <lifesimd.h>\nint main() { lifesimd_job_free(lifesimd_job_new()); return !lifesimd_version(); }' >app.cc
    c++ -I"$includedir" app.cc -L"$libdir" -llifesimd -o app
    ./app
}

@test "the examples in the manual build, and print what it says" {
    need pkg-config cmake
    need_plain_build
    "$SOURCE_DIR/tests/library/follow-docs" "$SOURCE_DIR/docs/embedding.md"
}

# An example that needs every library, and the file that it must write.
write_app() {
    cat >app.c <<END
#include <lifesimd.h>
int main(void)
{
    lifesimd_job *job = lifesimd_job_new();
    return lifesimd_job_set(job, "random", "0.5") || lifesimd_job_set(job, "size", "64") ||
           lifesimd_job_run(job, 0, "app.png.zst");
}
END
    lifesimd --random 0.5 --size 64 want.png.zst
}

@test "a wholly static program links with pkg-config's flags" {
    need pkg-config
    need_plain_build
    for library in c m z zstd png gif uring; do
        [[ $(cc -print-file-name=lib$library.a) == /* ]] || skip "lib$library.a is not installed"
    done
    write_app
    # shellcheck disable=SC2046 # The flags are several words.
    cc -static app.c $(pkg-config --static --cflags --libs lifesimd) -o app
    ./app
    cmp app.png.zst want.png.zst
}

@test "CMake links the static library, and refuses a version that is too old" {
    need cmake
    need_plain_build
    write_app
    cat >CMakeLists.txt <<'END'
cmake_minimum_required(VERSION 3.13)
project(app C)
find_package(lifesimd ${wanted} REQUIRED)
find_package(lifesimd REQUIRED)
add_executable(app app.c)
target_link_libraries(app lifesimd::static)
END
    fails 1 'requested version "999"' cmake -B too-new -D wanted=999
    cmake -B build
    cmake --build build
    run -1 grep liblifesimd <(readelf -d build/app)
    build/app
    cmp app.png.zst want.png.zst
}

@test "the licence is installed" {
    grep -qx 'Copyright (c) .* the lifesimd authors' "$(find "$root" -name LICENSE)"
}

@test "the manual, the man pages and the completion know every option and function" {
    need man
    export MANWIDTH=200 MANPAGER=cat LC_ALL=C
    man --warnings -l "$(find "$root" -name lifesimd.1)" >page.1 2>warnings
    man --warnings -l "$(find "$root" -name lifesimd.3)" >page.3 2>>warnings
    diff /dev/null warnings
    # shellcheck disable=SC1090 # It is found at run time.
    source "$(find "$root" -path '*completions/lifesimd')"
    COMP_WORDS=(lifesimd --) COMP_CWORD=1
    _lifesimd lifesimd
    (($(options | wc -l) > 25))
    for option in $(options); do
        grep -Eq -e "^ +(-., )?(--[a-z]+, )?$option\\b" page.1
        grep -Eq -e "^\\| [^|]*$option\\b" "$SOURCE_DIR/docs/cli.md"
        [[ " ${COMPREPLY[*]} " == *" $option "* ]]
    done
    for pair in --theme:blueprint --to:y4m --from:pbm; do
        COMP_WORDS=(lifesimd "${pair%:*}" '') COMP_CWORD=2
        _lifesimd lifesimd
        [[ " ${COMPREPLY[*]} " == *" ${pair#*:} "* ]]
    done
    for name in $library_symbols; do
        grep -q "$name(" page.3
    done
}

@test "editing and stepping a small board starts no thread and touches no file" {
    need_plain_build
    need_tracing
    cat >edits.c <<'END'
#include <lifesimd.h>
#include <unistd.h>
int main(void)
{
    const uint8_t row[] = {1, 1, 1};
    int failed = write(1, "start", 5) != 5;
    for (int sized = 0; sized < 2; sized++) {
        lifesimd_board *board = lifesimd_board_new();
        failed |= sized && lifesimd_board_set(board, "size", "200x200");
        for (int i = 0; i < 2000; i++)
            failed |= lifesimd_board_put(board, (lifesimd_window){i * 7 % 197, i * 3 % 200, 3, 1}, row) ||
                      lifesimd_board_advance(board, 1);
        lifesimd_board_free(board);
    }
    return failed;
}
END
    # shellcheck disable=SC2046 # The flags are several words.
    $CC edits.c $(pkg-config --cflags --libs lifesimd) -o edits
    strace -f -o trace -e trace=%file,%process,write ./edits
    [[ $(sed -n '/"start"/,$p' trace | grep -cv exit) == 1 ]]
}
