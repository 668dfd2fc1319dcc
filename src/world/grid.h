/* A grid says what lies beyond a board's edges. However they are joined, the plane round the board is then
 * tiled with copies of it. */
#ifndef LS_GRID_H
#define LS_GRID_H

#include "base/context.h"
#include "kernel/arithmetic.h"

/* The cells of the plane lie within this of zero. */
#define LS_MAX_COORDINATE (LS_MAX_SIDE / 2)
#define LS_PLANE ((ls_rect){-LS_MAX_COORDINATE, -LS_MAX_COORDINATE, LS_MAX_SIDE + 1, LS_MAX_SIDE + 1})

/* What happens at the two ends of an axis. Checkpoints hash these numbers, so they must never change. */
typedef enum {
    LS_AXIS_DEAD,   /* The cells beyond both ends are always dead. */
    LS_AXIS_JOINED, /* Each end meets the other. */
    LS_AXIS_OPEN,   /* It has no ends. */

    /* The rest are askew. The other axis is then joined, or else of the same kind. */
    LS_AXIS_SHIFTED,  /* Leaving by the far end adds the shift to the other coordinate. */
    LS_AXIS_MIRRORED, /* Crossing reverses the other coordinate, and takes off the shift, 0 or 1. */
    LS_AXIS_TURNED,   /* Each end meets that of the other axis, on a square board. */
} ls_axis;

typedef struct {
    ls_axis x, y;
    int64_t shift;
} ls_grid;

extern const ls_grid ls_grid_dead, ls_grid_torus, ls_grid_plane, ls_grid_cylinder;

/* The names that --edges takes, and NULL after the last. */
const char *ls_grid_name_at(size_t index);

/* False if the name is none of them, nor another word for one. */
bool ls_grid_named(const char *name, ls_grid *grid);

/* NULL if it has none. */
const char *ls_grid_name(const ls_grid *grid);

static inline bool ls_grids_equal(const ls_grid *first, const ls_grid *second)
{
    return first->x == second->x && first->y == second->y && first->shift == second->shift;
}

static inline bool ls_grid_has(const ls_grid *grid, ls_axis axis)
{
    return grid->x == axis || grid->y == axis;
}

static inline bool ls_grid_is_plane(const ls_grid *grid)
{
    return grid->x == LS_AXIS_OPEN && grid->y == LS_AXIS_OPEN;
}

static inline bool ls_axis_is_askew(ls_axis axis)
{
    return axis >= LS_AXIS_SHIFTED;
}

static inline bool ls_grid_is_askew(const ls_grid *grid)
{
    return ls_axis_is_askew(grid->x) || ls_axis_is_askew(grid->y);
}

/* The rectangle that is `box` along each open axis, and `board` along the others. */
static inline ls_rect ls_grid_area(const ls_grid *grid, ls_rect board, ls_rect box)
{
    const ls_rect across = grid->x == LS_AXIS_OPEN ? box : board;
    const ls_rect down = grid->y == LS_AXIS_OPEN ? box : board;
    return (ls_rect){across.x, down.y, across.width, down.height};
}

/* The board's area, moved to start at 0 along each axis that has ends. */
static inline ls_rect ls_grid_at_origin(const ls_grid *grid, ls_rect area)
{
    return ls_grid_area(grid, (ls_rect){0, 0, area.width, area.height}, area);
}

/* The board's area, with a side of 0 along each open axis. */
static inline ls_rect ls_grid_sides(const ls_grid *grid, ls_rect area)
{
    return ls_grid_area(grid, area, (ls_rect){0});
}

/* The same grid with the least shift that does the same on this board. */
ls_grid ls_grid_reduced(ls_grid grid, ls_rect area);

/* Reduces a grid for its board, or refuses a board that it cannot have. `name` starts the message. */
lifesimd_status ls_grid_fit(ls_context *ctx, const char *name, ls_grid *grid, ls_rect area);

/* Whether a window may be cut from a board. It may cross a plain join, but shows no cell twice. */
bool ls_grid_holds(const ls_grid *grid, ls_rect board, ls_rect window);

/* The same cells as the window, with its corner on the board. */
ls_rect ls_grid_wrap(const ls_grid *grid, ls_rect board, ls_rect window);

/* Cells of a board, and how they show in one of its copies: transposed first, and then mirrored. */
typedef struct {
    ls_rect cells;
    bool transposed, mirrored_x, mirrored_y;
} ls_copy_of_cells;

/* What shows in the top left of a window, as far as it is in one piece. It lies beyond no dead or
 * open edge. */
ls_copy_of_cells ls_grid_shows(const ls_grid *grid, int64_t width, int64_t height, ls_rect window);

#endif
