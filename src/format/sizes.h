/* The sizes that people write above the rows of a board, as in "5 7". */
#ifndef LS_SIZES_H
#define LS_SIZES_H

#include "format/text.h"

/* A third number, such as a count of generations, may stand before or after the two sides. */
typedef struct {
    uint64_t numbers[3];
    size_t count;
    uint64_t line; /* The first that gave any. The caller sets it. */
} ls_sizes;

/* Adds the numbers of a line, if it holds nothing else and there is room for them. */
bool ls_sizes_take(ls_sizes *sizes, ls_span line);

/* Fails unless they are the board's sides, in either order. One number may be either side. */
lifesimd_status ls_sizes_check(const ls_sizes *sizes, const ls_text *text, int64_t width, int64_t height);

#endif
