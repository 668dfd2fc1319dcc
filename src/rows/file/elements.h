/* Cells as arrays of numbers, one number a cell. */
#ifndef LS_ELEMENTS_H
#define LS_ELEMENTS_H

#include "base/context.h"

typedef struct {
    uint32_t bytes; /* 1, 2, 4 or 8; or 16 for this machine's long double. */
    bool is_float, big_endian;
} ls_element;

/* Between packed rows and rows of numbers, which have no gap between them. Packing returns false if a number
 * is neither 0 nor 1. */
bool ls_elements_pack(ls_element element, uint8_t *rows, size_t stride, const uint8_t *numbers, size_t width,
                      size_t height);
void ls_elements_unpack(ls_element element, uint8_t *numbers, const uint8_t *rows, size_t stride,
                        size_t width, size_t height);

/* The index of the first number that is neither 0 nor 1, or else `count`. */
size_t ls_elements_first_bad(ls_element element, const uint8_t *numbers, size_t count);

/* What an array holds. Its numbers go by board, row and column, or the other way round if it is transposed.
 */
typedef struct {
    int64_t boards; /* 0 unless it is a batch. */
    int64_t width, height;
    bool transposed;
} ls_shape;

/* Records that the number at this index is neither 0 nor 1. */
lifesimd_status ls_refuse_element(ls_context *ctx, const char *name, ls_shape shape, uint64_t index);

#endif
