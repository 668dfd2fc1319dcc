/* Every kernel's packing and unpacking of bytes, in buffers that end against a guard. */
#include "kernel/kernel.h"
#include "support/sample.h"

#include <criterion/criterion.h>
#include <string.h>

static void check_both_ways(const ls_kernel *kernel, sample s, uint64_t *seed)
{
    const size_t width = (size_t)s.board.width;
    const size_t height = (size_t)s.board.height;
    const guarded cells = guarded_new(width * height, oracle_between(seed, 0, 3) == 0);
    kernel->unpack(cells.bytes, s.in.bytes, s.stride, width, height);
    cr_assert(memcmp(cells.bytes, s.board.cells, width * height) == 0, SAMPLE_FORMAT, SAMPLE_FIELDS(s));
    cr_assert(kernel->pack(s.out.bytes, s.stride, cells.bytes, width, height));
    cr_assert(sample_matches(s, s.out), SAMPLE_FORMAT, SAMPLE_FIELDS(s));

    const int64_t last = (int64_t)(width * height) - 1;
    cells.bytes[oracle_between(seed, 0, 1) ? last : oracle_between(seed, 0, last)] |=
        (uint8_t)(1 << oracle_between(seed, 1, 7));
    cr_assert(!kernel->pack(s.out.bytes, s.stride, cells.bytes, width, height), SAMPLE_FORMAT,
              SAMPLE_FIELDS(s));
    guarded_free(cells);
}

Test(bytes, are_packed_and_unpacked_and_any_other_value_is_noticed)
{
    uint64_t seed = 1;
    for (ls_isa isa = 0; isa < LS_ISA_COUNT; isa++) {
        for (uint32_t round = 0; ls_kernel_for(isa) && round < 600; round++) {
            const int64_t width = round < 140 ? round + 1 : sample_width(&seed, 700);
            const sample s = sample_new(width, oracle_between(&seed, 1, round % 4 ? 9 : 150), &seed);
            check_both_ways(ls_kernel_for(isa), s, &seed);
            sample_free(s);
        }
    }
}
