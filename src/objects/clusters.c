#include "objects/clusters.h"

#include "board/tiles/tile.h"
#include "engine/sparse/edges.h"

enum { POLL_PIECES = 1 << 16 };

/* A cluster while it is gathered. Its cells count from x, y, and each leaves the envelope as it joins. */
typedef struct {
    ls_settler *settler;
    int64_t x, y;
} gathering;

static lifesimd_status add_cells(void *map, int64_t x, int64_t y, uint64_t cells)
{
    return ls_tilemap_add_cells(map, x, y, cells);
}

static lifesimd_status draw_envelope(ls_settler *settler, int64_t generations)
{
    LS_TRY(ls_tilemap_copy(settler->envelope, settler->map));
    LS_TRY(generations > 1 ? ls_tilemap_copy(settler->trial, settler->map) : LIFESIMD_OK);
    for (int64_t i = 1; i < generations; i++) {
        LS_TRY(ls_settler_advance(settler, settler->trial, 1));
        LS_TRY(ls_tilemap_each(settler->trial, add_cells, settler->envelope));
    }
    return LIFESIMD_OK;
}

/* The envelope began as a copy of the map, so a tile has the same id in both. */
static const uint32_t *live_rows(const ls_tilemap *map, ls_tile_id id)
{
    return ls_tile_at(map, id < map->first_unused ? id : 0)->cells[map->phase];
}

/* Takes from one tile the cells that `reach` covers in its own row and in those near it. */
static lifesimd_status take_from_tile(const gathering *self, ls_piece reach, int64_t column, int64_t row)
{
    ls_settler *settler = self->settler;
    const ls_tilemap *envelope = settler->envelope;
    const ls_tile_id id = ls_tile_find(envelope, column, row);
    const ls_rect rect = ls_tile_rect(envelope, column, row, envelope->phase);
    const int64_t x = rect.x - LS_TILE_HALO;
    const uint32_t covered = (uint32_t)((uint64_t)reach.cells << 32 >> (32 + reach.x - x));
    uint32_t *rows = ls_tile_at(envelope, id)->cells[envelope->phase];
    const int64_t end = ls_min(reach.y + LS_NEAR + 1 - rect.y, LS_TILE_SIDE);
    LS_TRY(ls_list_reserve(settler->ctx, &settler->pieces, settler->pieces.count + 2 * LS_NEAR + 1));
    for (int64_t y = ls_max(reach.y - LS_NEAR - rect.y, 0); y < end; y++) {
        const uint32_t taken = rows[y] & covered;
        if (!taken)
            continue;
        rows[y] ^= taken;
        settler->pieces.items[settler->pieces.count++] =
            (ls_piece){x, rect.y + y, reach.beyond_x, reach.beyond_y, taken};
        LS_TRY(ls_cells_add_row(settler->ctx, &settler->cells, x + reach.beyond_x - self->x,
                                rect.y + y + reach.beyond_y - self->y,
                                (uint64_t)(taken & live_rows(settler->map, id)[y]) << 32));
    }
    return LIFESIMD_OK;
}

static ls_rect box_round(ls_piece reach)
{
    const int32_t left = __builtin_clz(reach.cells);
    return (ls_rect){reach.x + left, reach.y - LS_NEAR, 32 - left - __builtin_ctz(reach.cells),
                     2 * LS_NEAR + 1};
}

static lifesimd_status take_from_tiles(const gathering *self, ls_piece reach)
{
    const ls_tilemap *envelope = self->settler->envelope;
    const ls_rect tiles = ls_tiles_meeting(envelope, box_round(reach), envelope->phase);
    for (int64_t row = tiles.y; row < tiles.y + tiles.height; row++)
        for (int64_t column = tiles.x; column < tiles.x + tiles.width; column++)
            LS_TRY(take_from_tile(self, reach, column, row));
    return LIFESIMD_OK;
}

/* A piece comes from a tile's row, which has room at both ends for the cells near it. */
static lifesimd_status take_near(const gathering *self, ls_piece piece)
{
    const ls_settler *settler = self->settler;
    for (int32_t i = 0; i < LS_NEAR; i++)
        piece.cells |= piece.cells << 1 | piece.cells >> 1;
    LS_TRY(take_from_tiles(self, piece));
    if (!ls_grid_has(&settler->world.grid, LS_AXIS_JOINED))
        return LIFESIMD_OK;
    for (ls_image image = ls_images_of(box_round(piece), settler->area, &settler->world.grid);
         ls_image_next(&image);)
        LS_TRY(
            take_from_tiles(self, (ls_piece){piece.x - image.x, piece.y - image.y, piece.beyond_x + image.x,
                                             piece.beyond_y + image.y, piece.cells}));
    return LIFESIMD_OK;
}

static lifesimd_status add_cluster(ls_settler *settler, ls_piece seed, int64_t longest_period)
{
    const gathering self = {settler, seed.x, seed.y};
    ls_cells *cells = &settler->cells;
    cells->count = settler->pieces.count = 0;
    LS_TRY(take_near(&self, seed));
    for (size_t i = 0; i < settler->pieces.count; i++) {
        LS_TRY(take_near(&self, settler->pieces.items[i]));
        LS_TRY((i + 1) % POLL_PIECES ? LIFESIMD_OK : ls_poll(settler->ctx));
    }
    const ls_rect box = ls_cells_normalise(cells->items, cells->count);
    ls_cycle *cycle = NULL;
    LS_TRY(ls_cycle_of(&settler->cycles, cells->items, cells->count, longest_period, &cycle));
    settler->unknown_clusters += !cycle;
    return !cycle ? LIFESIMD_OK
                  : ls_list_add(settler->ctx, &settler->clusters,
                                (ls_cluster){cycle, seed.x + box.x, seed.y + box.y, settler->generation});
}

lifesimd_status ls_clusters_find(ls_settler *settler, ls_cluster_search search)
{
    const ls_tilemap *map = settler->map;
    settler->clusters.count = settler->unknown_clusters = 0;
    LS_TRY(draw_envelope(settler, search.generations));
    for (ls_tile_id id = 1; id < map->first_unused; id++) {
        const ls_tile *tile = ls_tile_at(map, id);
        LS_TRY(id % LS_SLAB_TILES ? LIFESIMD_OK : ls_poll(settler->ctx));
        if (!ls_tile_columns(tile, map->phase))
            continue;
        const uint32_t *left = ls_tile_at(settler->envelope, id)->cells[map->phase];
        const ls_rect rect = ls_tile_rect(map, tile->column, tile->row, map->phase);
        const ls_tile_part part = ls_tile_part_in(map, tile, search.window);
        for (size_t y = part.top; y < part.bottom; y++) {
            for (uint32_t seeds = tile->cells[map->phase][y] & part.columns; seeds &= left[y];) {
                const ls_piece seed = {rect.x - LS_TILE_HALO, rect.y + (int64_t)y, .cells = seeds & -seeds};
                LS_TRY(add_cluster(settler, seed, search.longest_period));
                if (settler->unknown_clusters && !search.counts_unknown)
                    return LIFESIMD_OK;
            }
        }
    }
    return LIFESIMD_OK;
}
