/* Swaps the rows and columns of a grid, in any budget. */
#ifndef LS_TRANSPOSE_H
#define LS_TRANSPOSE_H

#include "rows/rows.h"

/* Reads all of `from` into a store, and gives that store's source. */
lifesimd_status ls_transpose(ls_source *from, ls_source **to);

#endif
