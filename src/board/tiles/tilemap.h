/* Live cells on a plane, as a map of small tiles. Empty space costs nothing.
 * Coordinates lie within LS_MAX_COORDINATE of zero; setting a cell beyond that is an error. */
#ifndef LS_TILEMAP_H
#define LS_TILEMAP_H

#include "board/form.h"

typedef struct ls_tilemap ls_tilemap;

lifesimd_status ls_tilemap_new(ls_context *ctx, ls_tilemap **map);
void ls_tilemap_free(ls_tilemap *map); /* Accepts NULL. */

/* These keep the map's memory, so they are quick enough to call for each of many small patterns. A copy has
 * each tile under the same id. After a failure the map can only be freed. */
void ls_tilemap_clear(ls_tilemap *map);
lifesimd_status ls_tilemap_copy(ls_tilemap *to, const ls_tilemap *from);

/* Adds the live ones of the 64 cells from x, y; the leftmost is the top bit. Fast in reading order. */
lifesimd_status ls_tilemap_add_cells(ls_tilemap *map, int64_t x, int64_t y, uint64_t cells);

/* Adds the cells of a map that began as a copy of this one, and may have been stepped since. */
lifesimd_status ls_tilemap_add_map(ls_tilemap *to, const ls_tilemap *from);

/* Adds `length` live cells. A run that cannot fit the budget is refused at once. */
lifesimd_status ls_tilemap_add_run(ls_tilemap *map, int64_t x, int64_t y, int64_t length);

/* Moves every cell. */
lifesimd_status ls_tilemap_translate(ls_tilemap *map, int64_t dx, int64_t dy);

/* The exact bounding box of the live cells; all zero if there are none. */
ls_rect ls_tilemap_bounds(const ls_tilemap *map);
uint64_t ls_tilemap_population(const ls_tilemap *map);
uint64_t ls_tilemap_bytes(const ls_tilemap *map);

/* About the most that so many live cells in a window can add to that. */
uint64_t ls_tile_bytes_for(ls_rect window, uint64_t live_cells);

/* Whether so many new tiles would leave room to step them. */
bool ls_tiles_fit(const ls_context *ctx, double tiles);

/* Gives each live cell once, in no order, in words as ls_tilemap_add_cells takes them. */
lifesimd_status ls_tilemap_each(const ls_tilemap *map, ls_cells_fn *take, void *user);

/* A call that would grow the map past this many bytes then stops with LIFESIMD_ENOMEM, but records no
 * failure. Lifting the limit tells whether that happened, and so whether to go on in another form. */
void ls_tilemap_limit(ls_tilemap *map, uint64_t bytes);
bool ls_tilemap_lift_limit(ls_tilemap *map);

/* A window as a positional source that knows where it is empty. The map must not change meanwhile. */
lifesimd_status ls_tilemap_source(const ls_tilemap *map, ls_rect window, ls_source **source);

/* A positional sink that adds its live cells to a window of the map. */
typedef struct {
    ls_sink sink;
    ls_tilemap *map;
    int64_t x, y;
} ls_tile_sink;
ls_tile_sink ls_tilemap_sink(ls_tilemap *map, ls_rect window);

#endif
