/* The geometry of tiles near an edge. */
#include "engine/sparse/edges.h"

#include "board/form.h"

#include <string.h>

bool ls_edge_is_near(const ls_tilemap *map, ls_rect board, const ls_tile *tile)
{
    return !ls_rect_holds(board, ls_patch_rect(map, tile, 0)) ||
           !ls_rect_holds(board, ls_patch_rect(map, tile, 1));
}

lifesimd_status ls_edge_check_reach(const ls_tilemap *map, const ls_tile *tile)
{
    return ls_rect_holds(LS_PLANE, ls_tile_bounds(map, tile)) ? LIFESIMD_OK : ls_refuse_escape(map->ctx);
}

void ls_edge_inside(ls_rect patch, ls_rect board, uint32_t rows[LS_PATCH_SIDE])
{
    memset(rows, 0, LS_PATCH_SIDE * sizeof *rows);
    const ls_rect inside = ls_rect_intersect(patch, board);
    if (inside.width == 0)
        return;
    const uint32_t columns = UINT32_MAX << (LS_PATCH_SIDE - inside.width) >> (inside.x - patch.x);
    for (int64_t y = inside.y; y < inside.y + inside.height; y++)
        rows[y - patch.y] = columns;
}

static void draw_tile(const ls_tilemap *map, const ls_tile *tile, ls_rect patch, uint32_t *rows)
{
    const ls_rect cells = ls_tile_rect(map, tile->column, tile->row, map->phase);
    const ls_rect part = ls_rect_intersect(cells, patch);
    const int64_t shift = LS_PATCH_SIDE + cells.x - LS_TILE_HALO - patch.x;
    for (int64_t y = part.y; y < part.y + part.height; y++) {
        const uint64_t row = tile->cells[map->phase][y - cells.y];
        rows[y - patch.y] |= (uint32_t)(row << LS_PATCH_SIDE >> shift);
    }
}

void ls_edge_wrapped(const ls_tilemap *map, ls_rect patch, ls_rect board, const ls_grid *grid,
                     uint32_t rows[LS_PATCH_SIDE])
{
    memset(rows, 0, LS_PATCH_SIDE * sizeof *rows);
    for (ls_image image = ls_images_of(patch, board, grid); ls_image_next(&image);) {
        const ls_rect moved = {patch.x - image.x, patch.y - image.y, patch.width, patch.height};
        const ls_rect tiles = ls_tiles_meeting(map, image.cells, map->phase);
        for (int64_t row = tiles.y; row < tiles.y + tiles.height; row++)
            for (int64_t column = tiles.x; column < tiles.x + tiles.width; column++) {
                const ls_tile_id id = ls_tile_find(map, column, row);
                if (id)
                    draw_tile(map, ls_tile_at(map, id), moved, rows);
            }
    }
}

ls_image ls_images_of(ls_rect rect, ls_rect board, const ls_grid *grid)
{
    const bool across = grid->x == LS_AXIS_JOINED;
    const bool down = grid->y == LS_AXIS_JOINED;
    const int64_t x = across ? rect.x - ls_modulo(rect.x, board.width) : 0;
    return (ls_image){rect,
                      board,
                      x,
                      across ? rect.x + rect.width - 1 : 0,
                      down ? rect.y + rect.height - 1 : 0,
                      x - board.width,
                      down ? rect.y - ls_modulo(rect.y, board.height) : 0,
                      {0}};
}

bool ls_image_next(ls_image *image)
{
    const ls_rect rect = image->rect;
    do {
        image->x += image->board.width;
        if (image->x > image->last_x) {
            image->x = image->first_x;
            image->y += image->board.height;
        }
    } while (image->x == 0 && image->y == 0);
    const ls_rect moved = {rect.x - image->x, rect.y - image->y, rect.width, rect.height};
    image->cells = ls_rect_intersect(image->board, moved);
    return image->y <= image->last_y;
}
