/* Rows with a byte for each cell, to and from packed rows. Include a vec_*.h first. */
#ifndef LS_KERNEL_BYTES_H
#define LS_KERNEL_BYTES_H

#include "kernel/arithmetic.h"

#include <string.h>

/* The last vector of a row is moved whole, and runs on into rows that are yet to come. This gives the rows
 * for which that is safe. */
static inline size_t rows_with_room(size_t stride, size_t width, size_t height)
{
    const size_t last = stride == ls_row_bytes((int64_t)width) ? (VEC_BYTES + width - 1) / width : height;
    return height - ls_min_u(last, height);
}

VEC_INLINE vec pack_vector(uint8_t *bits, size_t length, vec cells, uint64_t mask)
{
    const uint64_t packed = vec_pack_cells(cells) & mask;
    memcpy(bits, &packed, length);
    return cells;
}

VEC_INLINE vec unpack_vector(const uint8_t *bits, size_t length)
{
    uint64_t packed = 0;
    memcpy(&packed, bits, length);
    return vec_unpack_cells(packed);
}

static bool pack_bytes(uint8_t *rows, size_t stride, const uint8_t *cells, size_t width, size_t height)
{
    const size_t rest = width % VEC_BYTES;
    const size_t whole = width - rest;
    const size_t roomy = rows_with_room(stride, width, height);
    const uint64_t mask = __builtin_bswap64(~(UINT64_MAX >> rest));
    vec seen = vec_splat(0);
    for (size_t y = 0; y < height; y++, rows += stride, cells += width) {
        for (size_t x = 0; x < whole; x += VEC_BYTES)
            seen = vec_or(seen, pack_vector(rows + x / 8, VEC_LANES, vec_load(cells + x), UINT64_MAX));
        if (rest && y < roomy) {
            seen = vec_or(seen, pack_vector(rows + whole / 8, VEC_LANES, vec_load(cells + whole), mask));
        } else if (rest) {
            uint8_t tail[VEC_BYTES] = {0};
            memcpy(tail, cells + whole, rest);
            seen = vec_or(seen, pack_vector(rows + whole / 8, (rest + 7) / 8, vec_load(tail), mask));
        }
    }
    uint64_t lanes[VEC_LANES];
    vec_store(lanes, vec_andnot(vec_splat(VEC_LOW_BITS), seen));
    uint64_t stray = 0;
    for (int32_t i = 0; i < VEC_LANES; i++)
        stray |= lanes[i];
    return !stray;
}

static void unpack_bytes(uint8_t *cells, const uint8_t *rows, size_t stride, size_t width, size_t height)
{
    const size_t rest = width % VEC_BYTES;
    const size_t whole = width - rest;
    const size_t roomy = rows_with_room(stride, width, height);
    for (size_t y = 0; y < height; y++, rows += stride, cells += width) {
        for (size_t x = 0; x < whole; x += VEC_BYTES)
            vec_store(cells + x, unpack_vector(rows + x / 8, VEC_LANES));
        if (rest && y < roomy) {
            vec_store(cells + whole, unpack_vector(rows + whole / 8, VEC_LANES));
        } else if (rest) {
            uint8_t tail[VEC_BYTES];
            vec_store(tail, unpack_vector(rows + whole / 8, (rest + 7) / 8));
            memcpy(cells + whole, tail, rest);
        }
    }
}

#endif
