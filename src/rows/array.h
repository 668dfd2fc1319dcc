/* A caller's arrays of numbers, one for each cell, as a source and a sink. They need no closing. */
#ifndef LS_ARRAY_H
#define LS_ARRAY_H

#include "rows/file/elements.h"
#include "rows/rows.h"

typedef struct {
    ls_source source;
    ls_sink sink;
    ls_element element;
    ls_shape shape;
    const uint8_t *from;
    uint8_t *to;
} ls_array;

/* The boards of a batch lie one below the other. `from` or `to` is NULL if that end is not used. */
ls_array ls_array_of(ls_context *ctx, ls_element element, ls_shape shape, const void *from, void *to);

/* Fails as reading all of the source would. */
lifesimd_status ls_array_check(const ls_array *array);

#endif
