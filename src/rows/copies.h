/* Reading from the copies of a source that lie beyond its joins. */
#ifndef LS_COPIES_H
#define LS_COPIES_H

#include "rows/rows.h"
#include "world/grid.h"

/* Reads a rectangle at any bit offset, which lies beyond no dead or open edge, to the cells of `rows` from
 * to_x on. It may spoil the rest of the last byte. */
lifesimd_status ls_read_copies(ls_source *source, const ls_grid *grid, ls_rect rect, uint8_t *rows,
                               size_t stride, int64_t to_x);

#endif
