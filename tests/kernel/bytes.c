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

static void check_numbers(const ls_kernel *kernel, uint32_t bytes, uint64_t one, uint64_t *seed)
{
    enum { COUNT = 3 * LS_NUMBER_GROUP };
    const oracle_board cells = oracle_soup(COUNT, 1, 50, seed);
    const guarded numbers = guarded_new((size_t)COUNT * bytes, false);
    uint8_t again[COUNT];
    kernel->widen(numbers.bytes, cells.cells, COUNT, bytes, one);
    for (size_t i = 0; i < COUNT; i++)
        cr_assert_arr_eq(numbers.bytes + i * bytes, &(uint64_t){cells.cells[i] ? one : 0}, bytes);
    cr_assert(kernel->narrow(again, numbers.bytes, COUNT, bytes, one));
    cr_assert_arr_eq(again, cells.cells, COUNT);
    for (size_t i = 0; i < (size_t)COUNT * bytes; i++) {
        numbers.bytes[i] ^= 2;
        cr_assert(!kernel->narrow(again, numbers.bytes, COUNT, bytes, one));
        numbers.bytes[i] ^= 2;
    }
    guarded_free(numbers);
    oracle_free(cells);
}

Test(bytes, become_wider_numbers_and_come_back)
{
    uint64_t seed = 2;
    const uint64_t ones[][2] = {{2, 1},          {2, 0x3c00}, {4, 1 << 24},
                                {4, 0x3f800000}, {8, 1},      {8, 0x3ff0000000000000}};
    for (ls_isa isa = 0; isa < LS_ISA_COUNT; isa++)
        for (size_t i = 0; ls_kernel_for(isa) && i < sizeof ones / sizeof *ones; i++)
            check_numbers(ls_kernel_for(isa), (uint32_t)ones[i][0], ones[i][1], &seed);
}
