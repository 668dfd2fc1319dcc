/* Gathers the live cells of a pattern, in any order and within the budget. Empty space costs nothing.
 *
 * Cells go to a tile map. When that has taken its share of the budget it is emptied into a spool, where very
 * long runs go directly. At the end, when the area is known, the spool is played back into a stored grid, or
 * into tiles again if the area is mostly empty. */
#ifndef LS_CANVAS_H
#define LS_CANVAS_H

#include "board/board.h"
#include "board/tiles/tilemap.h"
#include "io/bytes.h"
#include "rows/store.h"

typedef struct {
    ls_context *ctx;
    ls_tilemap *tiles;
    uint64_t tile_share_bytes;
    ls_store *rows; /* See ls_canvas_use_rows. */

    ls_bytes *spill;
    uint64_t spill_bytes;
    ls_rect spilled_bounds;
    uint64_t spilled_packed_bytes, spilled_tile_bytes; /* The room that its cells take in either form. */
} ls_canvas;

/* What a tile costs, and how many cells of a row it holds. */
enum { LS_CANVAS_TILE_BYTES = 288, LS_CANVAS_TILE_SIDE = 24 };

/* The canvas must be closed after a failure too. */
lifesimd_status ls_canvas_open(ls_context *ctx, ls_canvas *canvas);
void ls_canvas_close(ls_canvas *canvas);

/* For a dense board that is known to start at 0, 0: cells on it go straight to packed rows, and do not count
 * towards the bounds. Only before the first cell. */
lifesimd_status ls_canvas_use_rows(ls_canvas *canvas, int64_t width, int64_t height);

/* The live ones of the 64 cells from x, y. Coordinates are within LS_MAX_SIDE of zero. */
lifesimd_status ls_canvas_add(ls_canvas *canvas, int64_t x, int64_t y, uint64_t cells);
lifesimd_status ls_canvas_add_run(ls_canvas *canvas, int64_t x, int64_t y, int64_t length);

ls_rect ls_canvas_bounds(const ls_canvas *canvas);

/* Hands the cells to the board, moved by dx, dy. They must then lie in board->meta.area. */
lifesimd_status ls_canvas_finish(ls_canvas *canvas, int64_t dx, int64_t dy, ls_board *board);

enum { LS_PEN_CELLS = 4096, LS_PEN_SLACK = 1024 };

/* Draws along a row, a byte per cell. Bytes from `used` on are zero. */
typedef struct {
    ls_canvas *canvas;
    int64_t x, y; /* Of the first byte. */
    size_t used;
    uint8_t flags[LS_PEN_CELLS + LS_PEN_SLACK];
} ls_pen;

/* Passes the cells on to the canvas, and goes on from x, y. */
lifesimd_status ls_pen_move(ls_pen *pen, int64_t x, int64_t y);

static inline int64_t ls_pen_x(const ls_pen *pen)
{
    return pen->x + (int64_t)pen->used;
}

/* Afterwards, at least LS_PEN_SLACK bytes are free. */
static inline lifesimd_status ls_pen_make_room(ls_pen *pen)
{
    return pen->used < LS_PEN_CELLS ? LIFESIMD_OK : ls_pen_move(pen, ls_pen_x(pen), pen->y);
}

#endif
