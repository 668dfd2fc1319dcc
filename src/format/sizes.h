/* The sizes that a file states for its board, such as a line "5 7" above the rows. */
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

/* Fails unless a matrix of this size can be a board. */
lifesimd_status ls_check_sides(const ls_bytes *in, const char *name, uint64_t rows, uint64_t columns);

#endif
