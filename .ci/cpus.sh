# Other CPUs than this one, and the instructions that each kernel is made of.
# shellcheck shell=bash disable=SC2154 # .ci/stage sets the variables.

# holds OBJDUMP PATTERN OBJECT
holds() {
    "$1" -d "$3" | grep -Ec "$2" >/dev/null
}

stage_objects() {
    local object found=0
    while read -r object; do
        case $object in
        *avx512.o) holds objdump 'vpternlog.*zmm' "$object" && ((++found)) ;;
        *avx2.o) holds objdump 'vpxor.*ymm' "$object" && ! holds objdump zmm "$object" && ((++found)) ;;
        *) ! holds objdump '\sv[a-z0-9]+\s.*%[xyz]mm' "$object" ;;
        esac || {
            echo "$object has the wrong instruction set"
            return 1
        }
    done < <(find src -name '*.o')
    ((found == 16))
    echo "Each kernel holds its instruction set, and nothing else needs more than SSE2."
}

stage_x86() {
    ln -s "$source_dir" "$work/native"
    RUNNER='qemu-x86_64 -cpu Nehalem' BEST_KERNEL=portable check_in native tests/cli/stepping.bats
    # Hygon, Zhaoxin, and a system that does not save the wide registers.
    local cpu
    for cpu in Dhyana:avx2 Haswell,vendor=CentaurHauls:avx2 Haswell,-xsave:portable; do
        RUNNER="qemu-x86_64 -cpu ${cpu%:*},check=off" BEST_KERNEL=${cpu#*:} \
            check_in native --filter 'known answers|best kernel' tests/cli/stepping.bats
    done
}

# qemu has no AVX-512, so where the CPU has none either, SIMDe stands in for it.
stage_avx512() {
    if grep -q avx512bw /proc/cpuinfo; then
        echo "The tests ran it on this CPU."
        return
    fi
    cp -a . "$work/emulated"
    find "$work/emulated/src" \( -name dispatch.lo -o -name '*avx512.lo' \) -delete
    make_in emulated src/kernel/dispatch.lo CPPFLAGS=-DVEC_EMULATED
    make_in emulated lifesimd tests/unit tests/oracle CFLAGS=-Og AVX512_CFLAGS='-DVEC_EMULATED -mavx2 -Wno-psabi'
    quietly "$work/emulated/tests/unit" --filter '@(batch|bytes|hash|panel|step|stepper|worlds)/*'
    BEST_KERNEL=avx512 check_in emulated --filter kernel tests/cli/stepping.bats
}

# step_on_aarch64 NAME COMPILER PAGE_BYTES
step_on_aarch64() {
    PKG_CONFIG_LIBDIR=/usr/lib/aarch64-linux-gnu/pkgconfig \
        configure_in "$1" --host=aarch64-linux-gnu --without-mpi CC="$2"
    make_in "$1" lifesimd CFLAGS='-O2 -Wconversion -Werror'
    mkdir -p "$work/$1/tests"
    cc -O2 tests/support/{oracle,oracle_main,world_oracle}.c -o "$work/$1/tests/oracle"
    RUNNER="qemu-aarch64 -cpu cortex-a53 -p $3" BEST_KERNEL=neon check_in "$1" tests/cli/stepping.bats
}

stage_aarch64() {
    step_on_aarch64 arm-clang 'clang --target=aarch64-linux-gnu' 65536
    step_on_aarch64 arm aarch64-linux-gnu-gcc 4096

    # The loop steps four rows of four vectors. It runs from the target of the backward branch.
    aarch64-linux-gnu-objdump --disassemble=life_4_open --no-show-raw-insn "$work/arm/lifesimd" | awk '
        { line[NR] = $0; at[$1] = NR }
        $2 ~ /^b(\.|$)/ && ($3 ":") in at && NR - at[$3 ":"] > last - first { first = at[$3 ":"]; last = NR }
        END {
            for (i = first; i <= last; i++) { spills += line[i] ~ /\[sp/; logic += line[i] ~ /eor.*\.16b/ }
            printf "NEON Life: %.3f instructions a cell, %d spills\n", (last - first + 1) / (16 * 128), spills
            exit spills > 0 || logic == 0
        }'
}
