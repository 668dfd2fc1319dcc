/* Swaps the rows and columns of a grid, in any budget. */
#ifndef LS_TRANSPOSE_H
#define LS_TRANSPOSE_H

#include "rows/rows.h"

/* Reads all of `from` into a store, and gives that store's source. */
lifesimd_status ls_transpose(ls_source *from, ls_source **to);

/* A transposed batch has the first row of every board, then every second row, and so on. This wraps such a
 * positional source in one that has each board's rows together. Either way the caller closes *rows. */
lifesimd_status ls_gather_boards(int64_t boards, ls_source **rows);

#endif
