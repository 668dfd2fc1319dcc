#include "base/bits.h"

#include "kernel/kernel.h"

#include <string.h>

uint64_t ls_bits_count(const uint8_t *bytes, size_t length)
{
    return ls_kernel_best()->count(bytes, length);
}

bool ls_bits_all_zero(const uint8_t *bytes, size_t length)
{
    return length == 0 || (bytes[0] == 0 && memcmp(bytes, bytes + 1, length - 1) == 0);
}

void ls_rows_copy(uint8_t *to, size_t to_stride, const uint8_t *from, size_t from_stride, size_t row_bytes,
                  int64_t rows)
{
    if (to_stride == row_bytes && from_stride == row_bytes) {
        memcpy(to, from, row_bytes * (size_t)rows);
        return;
    }
    for (size_t y = 0; y < (size_t)rows; y++)
        memcpy(to + y * to_stride, from + y * from_stride, row_bytes);
}

void ls_rows_clear(uint8_t *to, size_t stride, size_t row_bytes, int64_t rows)
{
    for (size_t y = 0; y < (size_t)rows; y++)
        memset(to + y * stride, 0, row_bytes);
}

void ls_rows_clear_padding(uint8_t *to, size_t stride, int64_t width_cells, int64_t rows)
{
    if (width_cells % 8 == 0)
        return;
    for (size_t y = 0; y < (size_t)rows; y++)
        to[y * stride + (size_t)width_cells / 8] &= ls_last_byte_mask(width_cells);
}

/* An 8 by 8 square, with its first row in the top byte. Swaps ever larger corners across the diagonal. */
static uint64_t transpose_square(uint64_t square)
{
    static const uint64_t corners[] = {0x00aa00aa00aa00aa, 0x0000cccc0000cccc, 0x00000000f0f0f0f0};
#pragma GCC unroll 3
    for (uint32_t i = 0; i < LS_COUNT(corners); i++) {
        const uint32_t distance = 7U << i;
        const uint64_t change = (square ^ square >> distance) & corners[i];
        square ^= change ^ change << distance;
    }
    return square;
}

void ls_rows_transpose(uint8_t *to, size_t to_stride, const uint8_t *from, size_t from_stride)
{
    enum { BAND = 64 }; /* Whole cache lines of `to` are filled at a time. */
    for (size_t band = 0; band < to_stride; band += BAND) {
        for (size_t x = 0; x < from_stride; x++) {
            for (size_t y = band; y < ls_min_u(band + BAND, to_stride); y++) {
                uint64_t square = 0;
                for (size_t i = 0; i < 8; i++)
                    square = square << 8 | from[(8 * y + i) * from_stride + x];
                square = transpose_square(square);
                for (size_t i = 0; i < 8; i++)
                    to[(8 * x + i) * to_stride + y] = (uint8_t)(square >> (56 - 8 * i));
            }
        }
    }
}

void ls_row_mirror(uint8_t *row, size_t words)
{
    for (size_t i = 0; 2 * i < words; i++) {
        uint8_t *const ends[2] = {row + 8 * i, row + 8 * (words - 1 - i)};
        const uint64_t left = ls_load_cells(ends[0]);
        ls_store_cells(ends[0], __builtin_bswap64(ls_mirror_each_byte(ls_load_cells(ends[1]))));
        ls_store_cells(ends[1], __builtin_bswap64(ls_mirror_each_byte(left)));
    }
}
