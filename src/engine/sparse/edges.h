/* Tiles near a board's edge or the limit of the plane. A board need not be a whole number of tiles: cells
 * beyond it are masked off, and on a torus the halo there is fetched by its coordinates. */
#ifndef LS_SPARSE_EDGES_H
#define LS_SPARSE_EDGES_H

#include "board/tiles/tile.h"
#include "world/grid.h"

/* A tile's cells in a phase, with their halo. */
static inline ls_rect ls_patch_rect(const ls_tilemap *map, const ls_tile *tile, uint32_t phase)
{
    const ls_rect cells = ls_tile_rect(map, tile->column, tile->row, phase);
    return (ls_rect){cells.x - LS_TILE_HALO, cells.y - LS_TILE_HALO, LS_PATCH_SIDE, LS_PATCH_SIDE};
}

/* Whether the tile's halo leaves the board in either phase. */
bool ls_edge_is_near(const ls_tilemap *map, ls_rect board, const ls_tile *tile);

/* Fails if the tile has a live cell beyond the coordinates that the plane allows. */
lifesimd_status ls_edge_check_reach(const ls_tilemap *map, const ls_tile *tile);

/* Both give the rows of a patch: the cells that are on the board, and the present cells
 * that show beyond its joins. */
void ls_edge_inside(ls_rect patch, ls_rect board, uint32_t rows[LS_PATCH_SIDE]);
void ls_edge_wrapped(const ls_tilemap *map, ls_rect patch, ls_rect board, const ls_grid *grid,
                     uint32_t rows[LS_PATCH_SIDE]);

/* Goes through the parts of a rectangle that lie beyond a join. A small board shows many times. */
typedef struct {
    ls_rect rect, board;
    int64_t first_x, last_x, last_y;
    int64_t x, y;  /* How far this image lies from the board. */
    ls_rect cells; /* Those of the board that the rectangle covers in it. */
} ls_image;

ls_image ls_images_of(ls_rect rect, ls_rect board, const ls_grid *grid);
bool ls_image_next(ls_image *image);

#endif
