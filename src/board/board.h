/* A board or a plane at one generation: its cells, and what files say about them. */
#ifndef LS_BOARD_H
#define LS_BOARD_H

#include "board/tiles/tilemap.h"
#include "world/world.h"

typedef struct {
    /* A board's x and y are 0. On the plane this is a rectangle round all live cells, perhaps empty. */
    ls_rect area;
    ls_world world;
    uint64_t generation;
    char variant[16]; /* The input's bits layout or npy dtype, which an output of that format keeps. */
    char *comments;   /* Whole RLE comment lines, or NULL. From ls_alloc, and owned by the board. */
} ls_meta;

/* Exactly one of source and tiles is set. A source covers meta.area; tiles use its coordinates. */
typedef struct {
    ls_context *ctx;
    ls_meta meta;
    ls_source *source;
    ls_tilemap *tiles;
} ls_board;

static inline bool ls_on_plane(const ls_board *board)
{
    return ls_grid_is_plane(board->meta.world.grid);
}

/* The exact bounding box of the live cells, all zero if there are none. It reads a source. */
lifesimd_status ls_board_extent(const ls_board *board, ls_rect *extent);

/* Accepts a zeroed board, and leaves one. */
void ls_board_close(ls_board *board);

#endif
