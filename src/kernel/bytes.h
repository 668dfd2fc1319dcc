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

/* Rows that have neither padding nor gaps are as good as one long row. */
static inline void join_rows(size_t stride, size_t *width, size_t *height)
{
    if (8 * stride == *width) {
        *width *= *height;
        *height = 1;
    }
}

/* Bytes are many, and come from main memory. Narrow rows take so many instructions for each cache line that
 * the CPU would not look far enough ahead. This may point past their end, so it is only a number. */
VEC_INLINE void prefetch_after(const uint8_t *cells)
{
    __builtin_prefetch((const void *)((uintptr_t)cells + 4096)); /* NOLINT(performance-no-int-to-ptr) */
}

VEC_INLINE vec pack_vector(uint8_t *bits, size_t length, const uint8_t *cells, uint64_t mask)
{
    prefetch_after(cells);
    const vec loaded = vec_load(cells);
    const uint64_t packed = vec_pack_cells(loaded) & mask;
    memcpy(bits, &packed, length);
    return loaded;
}

VEC_INLINE void unpack_vector(uint8_t *cells, const uint8_t *bits, size_t length)
{
    prefetch_after(cells);
    uint64_t packed = 0;
    memcpy(&packed, bits, length);
    vec_store(cells, vec_unpack_cells(packed));
}

/* Rows that are narrower than a vector get a loop of their own, in which `whole` is known to be 0. */
VEC_INLINE vec pack_rows(uint8_t *rows, size_t stride, const uint8_t *cells, size_t whole, size_t rest,
                         size_t height)
{
    const size_t width = whole + rest;
    const size_t roomy = rest ? rows_with_room(stride, width, height) : 0;
    const uint64_t mask = __builtin_bswap64(~(UINT64_MAX >> rest));
    vec seen = vec_splat(0);
    for (size_t y = 0; y < height; y++, rows += stride, cells += width) {
        for (size_t x = 0; x < whole; x += VEC_BYTES)
            seen = vec_or(seen, pack_vector(rows + x / 8, VEC_LANES, cells + x, UINT64_MAX));
        if (__builtin_expect(y < roomy, 1)) {
            seen = vec_or(seen, pack_vector(rows + whole / 8, VEC_LANES, cells + whole, mask));
        } else if (rest) {
            uint8_t tail[VEC_BYTES] = {0};
            memcpy(tail, cells + whole, rest);
            seen = vec_or(seen, pack_vector(rows + whole / 8, (rest + 7) / 8, tail, mask));
        }
    }
    return seen;
}

static bool pack_bytes(uint8_t *rows, size_t stride, const uint8_t *cells, size_t width, size_t height)
{
    join_rows(stride, &width, &height);
    const size_t rest = width % VEC_BYTES;
    const vec seen = width == rest ? pack_rows(rows, stride, cells, 0, rest, height)
                                   : pack_rows(rows, stride, cells, width - rest, rest, height);
    uint64_t lanes[VEC_LANES];
    vec_store(lanes, vec_andnot(vec_splat(VEC_LOW_BITS), seen));
    uint64_t stray = 0;
    for (int32_t i = 0; i < VEC_LANES; i++)
        stray |= lanes[i];
    return !stray;
}

VEC_INLINE void unpack_rows(uint8_t *cells, const uint8_t *rows, size_t stride, size_t whole, size_t rest,
                            size_t height)
{
    const size_t width = whole + rest;
    const size_t roomy = rest ? rows_with_room(stride, width, height) : 0;
    for (size_t y = 0; y < height; y++, rows += stride, cells += width) {
        for (size_t x = 0; x < whole; x += VEC_BYTES)
            unpack_vector(cells + x, rows + x / 8, VEC_LANES);
        if (__builtin_expect(y < roomy, 1)) {
            unpack_vector(cells + whole, rows + whole / 8, VEC_LANES);
        } else if (rest) {
            uint8_t tail[VEC_BYTES];
            unpack_vector(tail, rows + whole / 8, (rest + 7) / 8);
            memcpy(cells + whole, tail, rest);
        }
    }
}

static void unpack_bytes(uint8_t *cells, const uint8_t *rows, size_t stride, size_t width, size_t height)
{
    join_rows(stride, &width, &height);
    const size_t rest = width % VEC_BYTES;
    if (width == rest)
        unpack_rows(cells, rows, stride, 0, rest, height);
    else
        unpack_rows(cells, rows, stride, width - rest, rest, height);
}

#endif
