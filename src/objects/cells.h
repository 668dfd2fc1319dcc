/* The live cells of a small pattern, as a list. */
#ifndef LS_CELLS_H
#define LS_CELLS_H

#include "base/memory.h"
#include "board/tiles/tilemap.h"

/* y * 2^32 + x, where both lie within 2^31 of zero. So cells sort in reading order, and adding one moves
 * another. */
typedef int64_t ls_cell;

/* A pattern of this size leaves room to move, to be sheared, and to be spelled as an apgcode. */
#define LS_WIDEST_CELLS ((int64_t)1 << 26)

typedef LS_LIST(ls_cell) ls_cells;

static inline ls_cell ls_cell_at(int64_t x, int64_t y)
{
    return y * ((int64_t)1 << 32) + x;
}

static inline int64_t ls_cell_x(ls_cell cell)
{
    return (int32_t)cell;
}

static inline int64_t ls_cell_y(ls_cell cell)
{
    return (cell - ls_cell_x(cell)) >> 32;
}

void ls_cells_sort(ls_cell *cells, size_t count);

/* In sorted cells, the index of the first that does not come before this one. It may be the count. */
size_t ls_cells_seek(const ls_cell *cells, size_t count, ls_cell cell);

/* There is at least one. */
ls_rect ls_cells_box(const ls_cell *cells, size_t count);

/* Sorts them, and moves the corner of their box to 0, 0. Returns the box as it was. */
ls_rect ls_cells_normalise(ls_cell *cells, size_t count);

/* Adds the live ones of the 64 cells from x, y. The leftmost is the top bit. */
lifesimd_status ls_cells_add_row(ls_context *ctx, ls_cells *cells, int64_t x, int64_t y, uint64_t row);

/* Adds a map's cells in no order, counted from x, y. */
lifesimd_status ls_cells_add_map(ls_cells *cells, const ls_tilemap *map, int64_t x, int64_t y);

/* The way back. */
lifesimd_status ls_cells_draw(const ls_cell *cells, size_t count, int64_t x, int64_t y, ls_tilemap *map);

#endif
