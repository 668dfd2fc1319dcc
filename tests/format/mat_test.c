/* MAT-files of every kind come back whole, and one that is cut off or damaged never gives other cells. */
#include "config.h"
#include "format/convert.h"

#include <criterion/criterion.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void need_matio(void)
{
#ifndef LS_MATIO_LIBRARY
    cr_skip_test("this build has no libmatio");
#endif
}

static file_bytes save_as(const char *variant, oracle_board cells, uint64_t seed)
{
    ls_meta meta = {.area = {0, 0, cells.width, cells.height}, .variable = "board"};
    snprintf(meta.variant, sizeof meta.variant, "%s", variant);
    return save_cells(&ls_format_mat, &meta, cells, seed);
}

Test(mat, each_kind_comes_back)
{
    static const char *const variants[] = {"logical", "logical~", "double",  "single~",  "int8",
                                           "uint16",  "int64~",   "double*", "logical*~"};
    need_matio();
    for (uint64_t round = 0; round < 180; round++) {
        uint64_t seed = round;
        const char *variant = variants[round % LS_COUNT(variants)];
        const int64_t most = round % 2 ? 3 : 90;
        const oracle_board cells = oracle_soup(oracle_between(&seed, 1, most), oracle_between(&seed, 1, most),
                                               round % 5 ? 40 : 0, &seed);
        const file_bytes file = save_as(variant, cells, seed);
        const loaded got = load_bytes("in", file.bytes, file.length, (ls_read_options){0}, 0);
        cr_assert(got.status == LIFESIMD_OK && same_cells(got.cells, cells), "round %d: %s", (int)round,
                  got.message);
        cr_assert_str_eq(got.meta.variant, variant);
        cr_assert_str_eq(got.meta.variable, "board");
        free(file.bytes);
        oracle_free(got.cells);
        oracle_free(cells);
    }
}

Test(mat, damage_never_gives_other_cells)
{
    static const char *const variants[] = {"double~", "double*~", "logical", "double*"};
    uint64_t seed = 1;
    need_matio();
    const oracle_board cells = oracle_soup(8, 5, 40, &seed);
    for (size_t i = 0; i < LS_COUNT(variants); i++) {
        const file_bytes file = save_as(variants[i], cells, seed);
        const bool has_checksum = i < 2;
        for (size_t at = 120; at < file.length; at++) {
            cr_assert_eq(load_bytes("in.mat", file.bytes, at, (ls_read_options){0}, 0).status, LIFESIMD_EDATA,
                         "%s, cut at %zu", variants[i], at);
            if (!has_checksum)
                continue;
            file.bytes[at] ^= 1;
            const loaded got = load_bytes("in.mat", file.bytes, file.length, (ls_read_options){0}, 0);
            cr_assert(got.status != LIFESIMD_OK || same_cells(got.cells, cells), "%s, byte %zu", variants[i],
                      at);
            file.bytes[at] ^= 1;
            oracle_free(got.cells);
        }
        free(file.bytes);
    }
    oracle_free(cells);
}

Test(mat, level_4_is_read_in_both_byte_orders_and_no_length_is_believed)
{
    need_matio();
    for (int big = 0; big < 2; big++) {
        /* The kind, rows, columns, a flag for complex numbers, and the name's length. Then A = [1 0 0; 1 1
         * 0]. */
        struct {
            uint32_t words[5];
            uint8_t rest[8];
        } file = {{big ? 1050 : 50, 2, 3, 0, 2}, {'A', 0, 1, 1, 0, 1, 0, 0}};
        for (size_t i = 0; big && i < 5; i++)
            file.words[i] = __builtin_bswap32(file.words[i]);
        const loaded got = load_bytes("in.mat", &file, sizeof file, (ls_read_options){0}, 0);
        cr_assert_eq(got.status, LIFESIMD_OK, "%s", got.message);
        cr_assert(got.cells.width == 3 && got.cells.height == 2);
        cr_assert_arr_eq(got.cells.cells, ((uint8_t[]){1, 0, 0, 1, 1, 0}), 6);
        oracle_free(got.cells);
        for (size_t length = 1; length < sizeof file; length++)
            cr_assert_eq(load_bytes("in.mat", &file, length, (ls_read_options){0}, 0).status, LIFESIMD_EDATA,
                         "cut at %zu", length);
        for (size_t i = 0; i < 5; i++) {
            file.words[i] ^= 0x7f00007f;
            const loaded bad = load_bytes("in.mat", &file, sizeof file, (ls_read_options){0}, 0);
            cr_assert(strstr(bad.message, "cut off or damaged"), "word %zu: %s", i, bad.message);
            file.words[i] ^= 0x7f00007f;
        }
    }
}
