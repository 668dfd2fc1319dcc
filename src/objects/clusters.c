#include "objects/clusters.h"

#include "board/tiles/tile.h"
#include "engine/sparse/edges.h"

enum { POLL_PIECES = 1 << 16 };

static lifesimd_status draw_envelope(ls_settler *settler, int64_t generations, const ls_tilemap *past)
{
    LS_TRY(ls_tilemap_copy(settler->envelope, settler->map));
    LS_TRY(past ? ls_tilemap_add_map(settler->envelope, past) : LIFESIMD_OK);
    LS_TRY(generations > 1 ? ls_tilemap_copy(settler->trial, settler->map) : LIFESIMD_OK);
    for (int64_t i = 1; i < generations; i++) {
        LS_TRY(ls_settler_advance(settler, settler->trial, 1));
        LS_TRY(ls_tilemap_add_map(settler->envelope, settler->trial));
    }
    return LIFESIMD_OK;
}

/* Takes from one tile the cells that `reach` covers in its own row and in those near it. Which of them have
 * any could not be predicted, so each is written as a piece, and kept only if it does. */
static void take_from_tile(ls_settler *settler, const ls_piece *reach, int64_t column, int64_t row)
{
    const ls_tilemap *envelope = settler->envelope;
    const ls_tile *own = ls_tile_at(envelope, reach->tile);
    const ls_tile_id id =
        own->column == column && own->row == row ? reach->tile : ls_tile_find(envelope, column, row);
    const ls_rect rect = ls_tile_rect(envelope, column, row, envelope->phase);
    ls_piece piece = {rect.x - LS_TILE_HALO, 0, reach->beyond_x, reach->beyond_y, .tile = id};
    const uint32_t covered = (uint32_t)((uint64_t)reach->cells << 32 >> (32 + reach->x - piece.x));
    uint32_t *rows = ls_tile_at(envelope, id)->cells[envelope->phase];
    ls_piece *next = settler->pieces.items + settler->pieces.count;
#pragma GCC unroll 5
    for (int64_t down = -LS_NEAR; down <= LS_NEAR; down++) {
        piece.y = reach->y + down;
        const uint64_t y = (uint64_t)(piece.y - rect.y);
        const uint32_t inside = -(uint32_t)(y < LS_TILE_SIDE);
        piece.cells = rows[y & inside] & covered & inside;
        rows[y & inside] ^= piece.cells;
        *next = piece;
        next += piece.cells != 0;
    }
    settler->pieces.count = (size_t)(next - settler->pieces.items);
}

static ls_rect box_round(ls_piece reach)
{
    const int32_t left = __builtin_clz(reach.cells);
    return (ls_rect){reach.x + left, reach.y - LS_NEAR, 32 - left - __builtin_ctz(reach.cells),
                     2 * LS_NEAR + 1};
}

static lifesimd_status take_from_tiles(ls_settler *settler, const ls_piece *reach)
{
    const ls_rect tiles = ls_tiles_meeting(settler->envelope, box_round(*reach), settler->envelope->phase);
    const size_t most = (size_t)(tiles.width * tiles.height) * (2 * LS_NEAR + 1);
    LS_TRY(ls_list_reserve(settler->ctx, &settler->pieces, settler->pieces.count + most));
    for (int64_t row = tiles.y; row < tiles.y + tiles.height; row++)
        for (int64_t column = tiles.x; column < tiles.x + tiles.width; column++)
            take_from_tile(settler, reach, column, row);
    return LIFESIMD_OK;
}

/* A piece comes from a tile's row, which has room at both ends for the cells near it. */
static lifesimd_status take_near(ls_settler *settler, ls_piece piece)
{
    for (int32_t i = 0; i < LS_NEAR; i++)
        piece.cells |= piece.cells << 1 | piece.cells >> 1;
    LS_TRY(take_from_tiles(settler, &piece));
    if (!ls_grid_has(&settler->world.grid, LS_AXIS_JOINED))
        return LIFESIMD_OK;
    for (ls_image image = ls_images_of(box_round(piece), settler->area, &settler->world.grid);
         ls_image_next(&image);)
        LS_TRY(take_from_tiles(settler,
                               &(ls_piece){piece.x - image.x, piece.y - image.y, piece.beyond_x + image.x,
                                           piece.beyond_y + image.y, piece.cells, piece.tile}));
    return LIFESIMD_OK;
}

/* The envelope began as a copy of the map, so a tile has the same id in both. */
static uint32_t live_cells_of(const ls_tilemap *map, const ls_piece *piece)
{
    if (piece->tile >= map->first_unused)
        return 0;
    const ls_tile *tile = ls_tile_at(map, piece->tile);
    return tile->used ? piece->cells &
                            tile->cells[map->phase][piece->y - ls_tile_rect(map, 0, tile->row, map->phase).y]
                      : 0;
}

/* The settler's cells count from x, y. */
static lifesimd_status add_cells_as_cluster(ls_settler *settler, int64_t x, int64_t y, int64_t longest_period)
{
    const ls_cells *cells = &settler->cells;
    const ls_rect box = ls_cells_normalise(cells->items, cells->count);
    ls_cycle *cycle = NULL;
    LS_TRY(ls_cycle_of(&settler->cycles, cells->items, cells->count, longest_period, &cycle));
    settler->unknown_clusters += !cycle;
    return !cycle ? LIFESIMD_OK
                  : ls_list_add(settler->ctx, &settler->clusters,
                                (ls_cluster){cycle, x + box.x, y + box.y, settler->generation});
}

/* Each piece leaves the envelope as it joins the cluster. */
static lifesimd_status add_cluster(ls_settler *settler, ls_piece seed, int64_t longest_period)
{
    ls_cells *cells = &settler->cells;
    cells->count = settler->pieces.count = 0;
    LS_TRY(ls_list_add(settler->ctx, &settler->pieces, seed));
    for (size_t i = 0; i < settler->pieces.count; i++) {
        const ls_piece piece = settler->pieces.items[i];
        LS_TRY(take_near(settler, piece));
        LS_TRY(ls_cells_add_row(settler->ctx, cells, piece.x + piece.beyond_x - seed.x,
                                piece.y + piece.beyond_y - seed.y,
                                (uint64_t)live_cells_of(settler->map, &piece) << 32));
        LS_TRY((i + 1) % POLL_PIECES ? LIFESIMD_OK : ls_poll(settler->ctx));
    }
    settler->work += settler->pieces.count;
    return add_cells_as_cluster(settler, seed.x, seed.y, longest_period);
}

lifesimd_status ls_clusters_find_one(ls_settler *settler, int64_t longest_period)
{
    const ls_rect box = ls_tilemap_bounds(settler->map);
    settler->clusters.count = settler->cells.count = 0;
    settler->unknown_clusters = ls_max(box.width, box.height) > LS_WIDEST_CELLS;
    if (settler->unknown_clusters || !box.width)
        return LIFESIMD_OK;
    LS_TRY(ls_cells_add_map(&settler->cells, settler->map, box.x, box.y));
    return add_cells_as_cluster(settler, box.x, box.y, longest_period);
}

lifesimd_status ls_clusters_find(ls_settler *settler, ls_cluster_search search)
{
    const ls_tilemap *map = settler->map;
    settler->clusters.count = settler->unknown_clusters = 0;
    settler->work += map->count;
    LS_TRY(draw_envelope(settler, search.generations, search.past));
    for (ls_tile_id id = 1; id < map->first_unused; id++) {
        const ls_tile *tile = ls_tile_at(map, id);
        LS_TRY(id % LS_SLAB_TILES ? LIFESIMD_OK : ls_poll(settler->ctx));
        uint32_t *left = ls_tile_at(settler->envelope, id)->cells[map->phase];
        const ls_rect rect = ls_tile_rect(map, tile->column, tile->row, map->phase);
        const ls_tile_part part = ls_tile_part_in(map, tile, search.window);
        const uint32_t inside = ~(UINT32_MAX >> (part.bottom - part.top)) >> part.top;
        for (uint32_t rows = ls_tile_rows(tile, map->phase) << LS_TILE_HALO & inside; rows;) {
            const int32_t y = __builtin_clz(rows);
            rows ^= 0x80000000U >> y;
            for (uint32_t seeds = tile->cells[map->phase][y] & part.columns; seeds &= left[y];) {
                /* The first run of live cells from the right. */
                const ls_piece seed = {rect.x - LS_TILE_HALO, rect.y + y,
                                       .cells = seeds & ~(seeds + (seeds & -seeds)), id};
                left[y] ^= seed.cells;
                LS_TRY(add_cluster(settler, seed, search.longest_period));
                if (settler->unknown_clusters && !search.counts_unknown)
                    return LIFESIMD_OK;
            }
        }
    }
    return LIFESIMD_OK;
}
