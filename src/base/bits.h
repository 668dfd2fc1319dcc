/* Whole-row operations on packed cells. kernel/bitcopy.h has the copies at any bit offset. */
#ifndef LS_BITS_H
#define LS_BITS_H

#include "kernel/bitcopy.h"

#include <stdbool.h>

uint64_t ls_bits_count(const uint8_t *bytes, size_t length);
bool ls_bits_all_zero(const uint8_t *bytes, size_t length);

/* Up to 64 cells of a row from x, which is a multiple of 8. */
static inline uint64_t ls_row_word(const uint8_t *cells, int64_t x, int64_t width)
{
    if (width - x >= 64)
        return ls_load_cells(cells + x / 8);
    uint8_t bytes[8] = {0};
    memcpy(bytes, cells + x / 8, ls_row_bytes(width - x));
    return ls_load_cells(bytes);
}

/* Copies or clears row_bytes of each row, and leaves the bytes between rows alone. */
void ls_rows_copy(uint8_t *to, size_t to_stride, const uint8_t *from, size_t from_stride, size_t row_bytes,
                  int64_t rows);
void ls_rows_clear(uint8_t *to, size_t stride, size_t row_bytes, int64_t rows);

void ls_rows_clear_padding(uint8_t *to, size_t stride, int64_t width_cells, int64_t rows);

/* `from` has 8 * to_stride rows, and `to` has 8 * from_stride. */
void ls_rows_transpose(uint8_t *to, size_t to_stride, const uint8_t *from, size_t from_stride);

static inline uint64_t ls_mirror_each_byte(uint64_t word)
{
    word = (word & 0x0f0f0f0f0f0f0f0f) << 4 | (word >> 4 & 0x0f0f0f0f0f0f0f0f);
    word = (word & 0x3333333333333333) << 2 | (word >> 2 & 0x3333333333333333);
    return (word & 0x5555555555555555) << 1 | (word >> 1 & 0x5555555555555555);
}

/* Reverses so many words of 64 cells. */
void ls_row_mirror(uint8_t *row, size_t words);

#endif
