/* lifesimd_evolve_grid, from file to file. */
#include "io/fixture.h"

#include <stdio.h>
#include <string.h>

IO_SUITE(evolve_grid);

typedef enum { PADDED_ROWS, BIT_STREAM, BYTE_PER_CELL, PBM, LAYOUTS } layout;

/* The caller frees it. */
static uint8_t *file_of(oracle_board board, layout kind, size_t *length)
{
    const size_t n = (size_t)board.width;
    const size_t cells = n * n;
    uint8_t *bytes = calloc(cells + 100, 1);
    const size_t header = kind == PBM ? (size_t)sprintf((char *)bytes, "P4\n%zu %zu\n", n, n) : 0;
    if (kind == BYTE_PER_CELL)
        memcpy(bytes, board.cells, cells);
    else if (kind == BIT_STREAM)
        oracle_pack((oracle_board){(int64_t)cells, 1, board.cells}, bytes, cells);
    else
        oracle_pack(board, bytes + header, (n + 7) / 8);
    *length = kind == BYTE_PER_CELL ? cells : kind == BIT_STREAM ? (cells + 7) / 8 : header + (n + 7) / 8 * n;
    return bytes;
}

static void check_grid(int64_t n, layout kind, size_t buffer_size, const char *out, uint64_t *seed)
{
    const oracle_board board = oracle_soup(n, n, 40, seed);
    size_t length = 0;
    uint8_t *bytes = file_of(board, kind, &length);
    io_put("in.dat", bytes, length);
    free(bytes);
    cr_assert_eq(lifesimd_evolve_grid("in.dat", out, (uint64_t)n, buffer_size), LIFESIMD_OK);

    oracle_step(board, ORACLE_LIFE, false, 1);
    bytes = file_of(board, kind == PBM ? PADDED_ROWS : kind, &length);
    size_t written = 0;
    uint8_t *result = io_get(out, &written);
    cr_assert(kind == PBM ? written > length : written == length);
    cr_assert_arr_eq(result + written - length, bytes, length, "n %ld, layout %d, buffer %zu", (long)n, kind,
                     buffer_size);
    cr_assert_eq(remove(out), 0);
    free(result);
    free(bytes);
    oracle_free(board);
}

IO_TEST(evolve_grid, equals_the_oracle_for_any_size_buffer_and_layout)
{
    uint64_t seed = 3;
    const size_t buffer_sizes[] = {1, 7, 1000, 65537, 1 << 20, SIZE_MAX};
    for (int32_t i = 0; i < 48; i++)
        check_grid(oracle_between(&seed, 9, i < 24 ? 80 : 1100), (layout)(i % LAYOUTS),
                   buffer_sizes[i / LAYOUTS % 6], i % 5 ? "out.dat" : "in.dat", &seed);
    for (int64_t n = 1; n < 9; n++)
        check_grid(n, PADDED_ROWS, (size_t)n, "out.dat", &seed);
}

IO_TEST(evolve_grid, a_failure_changes_neither_file)
{
    io_put("in.bits", "12345", 5);
    io_put("out.bits", "old", 3);
    cr_assert_eq(lifesimd_evolve_grid("in.bits", "out.bits", 16, 1), LIFESIMD_EDATA);
    cr_assert_eq(lifesimd_evolve_grid("missing", "out.bits", 5, 1), LIFESIMD_EIO);
    cr_assert_eq(lifesimd_evolve_grid("in.bits", "out.bits", 0, 1), LIFESIMD_EINVAL);
    cr_assert_eq(lifesimd_evolve_grid("in.bits", "out.bits", 5, 0), LIFESIMD_EINVAL);
    cr_assert_eq(lifesimd_evolve_grid(NULL, "out.bits", 5, 1), LIFESIMD_EINVAL);
    cr_assert(io_holds("in.bits", "12345", 5) && io_holds("out.bits", "old", 3));
    cr_assert_eq(io_files_here(), 2);
}

IO_TEST(evolve_grid, input_that_would_get_a_warning_fails)
{
    io_put("in.rle", "x = 3, y = 3\nbo$2bo$3o!", 23);
    cr_assert_eq(lifesimd_evolve_grid("in.rle", "out.pbm", 3, 1), LIFESIMD_OK);
    io_put("in.rle", "x = 3, y = 3\nbo$2bo$", 20);
    cr_assert_eq(lifesimd_evolve_grid("in.rle", "out.pbm", 3, 1), LIFESIMD_EDATA);
}

IO_TEST(evolve_grid, a_large_picture_holds_the_cells)
{
    io_put("in.rle", "2o$2o!", 6);
    cr_assert_eq(lifesimd_evolve_grid("in.rle", "out.png", 2049, 1 << 20), LIFESIMD_OK);
    cr_assert_eq(lifesimd_evolve_grid("out.png", "back.pbm", 2049, 1 << 20), LIFESIMD_OK);
    cr_assert_eq(lifesimd_evolve_grid("in.rle", "out.pbm", 2049, 1 << 20), LIFESIMD_OK);
    size_t length = 0;
    uint8_t *bytes = io_get("out.pbm", &length);
    *(uint8_t *)memchr(bytes, '1', length) = '2'; /* The generation. */
    cr_assert(io_holds("back.pbm", bytes, length));
    free(bytes);
}
