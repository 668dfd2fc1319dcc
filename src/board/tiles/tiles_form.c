/* The form in which a board is a tile map, so that empty space costs nothing. */
#include "board/form.h"

#include "board/tiles/tile.h"
#include "board/tiles/tilemap.h"
#include "rows/view.h"

static lifesimd_status fill(ls_board *board, ls_source *source, uint64_t most_bytes)
{
    ls_tilemap *map = NULL;
    LS_TRY(ls_tilemap_new(board->ctx, &map));
    ls_tilemap_limit(map, most_bytes);
    ls_tile_sink sink = ls_tilemap_sink(map, board->meta.area);
    const lifesimd_status status = ls_source_copy(source, &sink.sink, 0);
    if (ls_tilemap_lift_limit(map)) {
        ls_tilemap_free(map);
        return board->ctx->status;
    }
    board->cells = map;
    return status;
}

/* A window that leaves a board may show any part of it. */
static lifesimd_status open_window(const ls_board *board, ls_rect window, ls_source **source)
{
    const ls_rect area = board->meta.area;
    const ls_grid *grid = &board->meta.world.grid;
    if (!area.width || !area.height || ls_rect_holds(ls_grid_area(grid, area, window), window))
        return ls_tilemap_source(board->cells, window, source);
    ls_source *whole = NULL;
    LS_TRY(ls_tilemap_source(board->cells, area, &whole));
    return ls_view_open(whole, (ls_rect){window.x - area.x, window.y - area.y, window.width, window.height},
                        grid, true, source);
}

/* Either makes the tiles that will hold a live cell, or sets the cells of the tiles that there are. */
static lifesimd_status edit_tiles(ls_tilemap *map, const ls_edit *edit, bool making)
{
    const ls_rect tiles = ls_tiles_meeting(map, edit->window, map->phase);
    map->edited = true;
    for (int64_t i = 0; i < tiles.width * tiles.height; i++) {
        const int64_t column = tiles.x + i % tiles.width;
        const int64_t row = tiles.y + i / tiles.width;
        const ls_rect tile = ls_tile_rect(map, column, row, map->phase);
        const ls_rect part = ls_rect_intersect(tile, edit->window);
        const uint32_t mask = ~(UINT32_MAX >> part.width) >> (LS_TILE_HALO + part.x - tile.x);
        ls_tile_id id = ls_tile_find(map, column, row);
        for (int64_t y = part.y; y < part.y + part.height && making == !id; y++) {
            uint8_t bytes[8] = {0};
            ls_edit_copy(edit, part.x, y, part.width, bytes, LS_TILE_HALO + part.x - tile.x);
            const uint32_t cells = (uint32_t)(ls_load_cells(bytes) >> 32);
            if (id) {
                uint32_t *old = &ls_tile_at(map, id)->cells[map->phase][y - tile.y];
                *old = (*old & ~mask) | cells;
            } else if (cells) {
                LS_TRY(ls_tile_make(map, column, row, &id));
            }
        }
    }
    return LIFESIMD_OK;
}

static lifesimd_status reserve_window(ls_board *board, const ls_edit *edit)
{
    return edit_tiles(board->cells, edit, true);
}

static lifesimd_status write_window(ls_board *board, const ls_edit *edit)
{
    return edit_tiles(board->cells, edit, false);
}

static lifesimd_status count(const ls_board *board, ls_count *population)
{
    *population = ls_tilemap_population(board->cells);
    return LIFESIMD_OK;
}

static lifesimd_status find_box(const ls_board *board, ls_rect *box)
{
    *box = ls_tilemap_bounds(board->cells);
    return LIFESIMD_OK;
}

static uint64_t live_bytes(const ls_board *board)
{
    return ls_tilemap_bytes(board->cells);
}

static lifesimd_status each_live(const ls_board *board, ls_cells_fn *take, void *user)
{
    return ls_tilemap_each(board->cells, take, user);
}

static lifesimd_status add_cells(void *map, int64_t x, int64_t y, uint64_t cells)
{
    return ls_tilemap_add_cells(map, x, y, cells);
}

static lifesimd_status branch(const ls_board *board, void **cells)
{
    ls_tilemap *map = NULL;
    LS_TRY(ls_tilemap_new(board->ctx, &map));
    *cells = map;
    return each_live(board, add_cells, map);
}

static void close_tiles(void *cells)
{
    ls_tilemap_free(cells);
}

const ls_form ls_form_tiles = {
    .fill = fill,
    .open = open_window,
    .reserve = reserve_window,
    .write = write_window,
    .population = count,
    .box = find_box,
    .live_bytes = live_bytes,
    .branch = branch,
    .close = close_tiles,
    .each_live = each_live,
};
