/* A grid says what lies beyond a board's edges. */
#ifndef LS_GRID_H
#define LS_GRID_H

#include "kernel/arithmetic.h"

/* The cells of the plane lie within this of zero. */
#define LS_MAX_COORDINATE (LS_MAX_SIDE / 2)
#define LS_PLANE ((ls_rect){-LS_MAX_COORDINATE, -LS_MAX_COORDINATE, LS_MAX_SIDE + 1, LS_MAX_SIDE + 1})

typedef enum {
    LS_AXIS_DEAD,   /* The cells beyond both ends are always dead. */
    LS_AXIS_JOINED, /* Each end meets the other. */
    LS_AXIS_OPEN,   /* It has no ends. Either both axes are open, or neither is. */
} ls_axis;

typedef struct {
    const char *name;         /* For --edges, and in stamps. */
    uint32_t number;          /* Stands for the grid in checkpoints, so it must never change. */
    const char *golly_suffix; /* Such as "TW,H" or "KW*,H", where W and H stand for the size. NULL if none. */
    ls_axis x, y;

    /* Set if the edges meet with a twist or a shift, and both axes are then LS_AXIS_DEAD. It moves a cell
     * beyond an edge to the cell of the board that shows there, or returns false if none does. Such a join
     * need not hold further out, so the board is stepped whole, and one generation at a time. */
    bool (*locate)(int64_t width, int64_t height, int64_t *x, int64_t *y);
} ls_grid;

extern const ls_grid ls_grid_dead, ls_grid_torus, ls_grid_plane;

/* The rows of the table, and their names. Both give NULL after the last. */
const ls_grid *ls_grid_at(size_t index);
const char *ls_grid_name_at(size_t index);

static inline bool ls_grid_is_plane(const ls_grid *grid)
{
    return grid->x == LS_AXIS_OPEN;
}

/* Whether a window may be cut from a board. It may cross a join, but shows no cell twice. */
bool ls_grid_holds(const ls_grid *grid, ls_rect board, ls_rect window);

/* The same cells as the window, with its corner on the board. */
ls_rect ls_grid_wrap(const ls_grid *grid, ls_rect board, ls_rect window);

#endif
