#include "objects/cells.h"

#include "board/tiles/tile.h"

#include <stdlib.h>

static int compare_cells(const void *first, const void *second)
{
    const ls_cell a = *(const ls_cell *)first;
    const ls_cell b = *(const ls_cell *)second;
    return (a > b) - (a < b);
}

/* Most objects have a handful of cells that are nearly in order, and qsort takes several times as long. */
void ls_cells_sort(ls_cell *cells, size_t count)
{
    enum { FEW = 48 };
    if (count > FEW) {
        qsort(cells, count, sizeof *cells, compare_cells);
        return;
    }
    for (size_t i = 1; i < count; i++) {
        const ls_cell cell = cells[i];
        size_t at = i;
        for (; at && cells[at - 1] > cell; at--)
            cells[at] = cells[at - 1];
        cells[at] = cell;
    }
}

size_t ls_cells_seek(const ls_cell *cells, size_t count, ls_cell cell)
{
    size_t low = 0;
    for (size_t high = count; low < high;) {
        const size_t middle = low + (high - low) / 2;
        if (cells[middle] < cell)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

ls_rect ls_cells_box(const ls_cell *cells, size_t count)
{
    int64_t left = INT64_MAX;
    int64_t right = INT64_MIN;
    ls_cell first = INT64_MAX;
    ls_cell last = INT64_MIN;
    for (size_t i = 0; i < count; i++) {
        left = ls_min(left, ls_cell_x(cells[i]));
        right = ls_max(right, ls_cell_x(cells[i]));
        first = ls_min(first, cells[i]);
        last = ls_max(last, cells[i]);
    }
    return (ls_rect){left, ls_cell_y(first), right - left + 1, ls_cell_y(last) - ls_cell_y(first) + 1};
}

ls_rect ls_cells_normalise(ls_cell *cells, size_t count)
{
    const ls_rect box = ls_cells_box(cells, count);
    for (size_t i = 0; i < count; i++)
        cells[i] -= ls_cell_at(box.x, box.y);
    ls_cells_sort(cells, count);
    return box;
}

lifesimd_status ls_cells_add_row(ls_context *ctx, ls_cells *cells, int64_t x, int64_t y, uint64_t row)
{
    LS_TRY(ls_list_reserve(ctx, cells, cells->count + 64));
    while (row) {
        const int32_t column = __builtin_clzll(row);
        cells->items[cells->count++] = ls_cell_at(x + column, y);
        row ^= (uint64_t)1 << (63 - column);
    }
    return LIFESIMD_OK;
}

typedef struct {
    ls_context *ctx;
    ls_cells *cells;
    int64_t x, y;
} collector;

static lifesimd_status collect(void *user, int64_t x, int64_t y, uint64_t row)
{
    const collector *self = user;
    return ls_cells_add_row(self->ctx, self->cells, x - self->x, y - self->y, row);
}

lifesimd_status ls_cells_add_map(ls_cells *cells, const ls_tilemap *map, int64_t x, int64_t y)
{
    return ls_tilemap_each(map, collect, &(collector){map->ctx, cells, x, y});
}

lifesimd_status ls_cells_draw(const ls_cell *cells, size_t count, int64_t x, int64_t y, ls_tilemap *map)
{
    for (size_t i = 0; i < count; i++)
        LS_TRY(
            ls_tilemap_add_cells(map, x + ls_cell_x(cells[i]), y + ls_cell_y(cells[i]), (uint64_t)1 << 63));
    return LIFESIMD_OK;
}
