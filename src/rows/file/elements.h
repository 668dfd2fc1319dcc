/* Cells as arrays of numbers, one number a cell. */
#ifndef LS_ELEMENTS_H
#define LS_ELEMENTS_H

#include "base/context.h"

/* Which number is a live cell. A dead one is always 0, and 1 is always what is written. */
typedef enum {
    LS_LIVE_1,
    LS_LIVE_255,      /* As in an image. */
    LS_LIVE_1_OR_255, /* Not known yet: ls_elements_find_live settles it. */
    LS_LIVE_NONZERO,  /* A bool's byte. */
} ls_live_number;

typedef struct {
    uint32_t bytes; /* 1, 2, 4 or 8; or 16 for this machine's long double. */
    bool is_float, big_endian;
    ls_live_number live;
} ls_element;

/* Lets the first number that is not 0 choose between 1 and 255, if that is still open. */
void ls_elements_find_live(ls_element *element, const uint8_t *numbers, size_t count);

/* Between packed rows and rows of numbers, which have no gap between them. Packing returns false if a number
 * is not a cell. */
bool ls_elements_pack(ls_element element, uint8_t *rows, size_t stride, const uint8_t *numbers, size_t width,
                      size_t height);
void ls_elements_unpack(ls_element element, uint8_t *numbers, const uint8_t *rows, size_t stride,
                        size_t width, size_t height);

/* The index of the first number that is not a cell, or else `count`. */
size_t ls_elements_first_bad(ls_element element, const uint8_t *numbers, size_t count);

/* What an array holds. Its numbers go by board, row and column, or the other way round if it is transposed.
 */
typedef struct {
    int64_t boards; /* 0 unless it is a batch. */
    int64_t width, height;
    bool transposed;
} ls_shape;

/* Records that the number at this index is not a cell. */
lifesimd_status ls_refuse_element(ls_context *ctx, const char *name, ls_element element, ls_shape shape,
                                  uint64_t index);

#endif
