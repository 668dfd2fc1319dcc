#include "world/grid.h"

const ls_grid ls_grid_dead = {"dead", 0, "PW,H", LS_AXIS_DEAD, LS_AXIS_DEAD, NULL};
const ls_grid ls_grid_torus = {"torus", 1, "TW,H", LS_AXIS_JOINED, LS_AXIS_JOINED, NULL};
const ls_grid ls_grid_plane = {"infinite", 2, NULL, LS_AXIS_OPEN, LS_AXIS_OPEN, NULL};

static const ls_grid *const grids[] = {&ls_grid_dead, &ls_grid_torus, &ls_grid_plane};

const ls_grid *ls_grid_at(size_t index)
{
    return index < LS_COUNT(grids) ? grids[index] : NULL;
}

const char *ls_grid_name_at(size_t index)
{
    return index < LS_COUNT(grids) ? grids[index]->name : NULL;
}

static bool axis_holds(ls_axis axis, int64_t size, int64_t from, int64_t length)
{
    return axis == LS_AXIS_OPEN ||
           (axis == LS_AXIS_JOINED ? length <= size : from >= 0 && from + length <= size);
}

bool ls_grid_holds(const ls_grid *grid, ls_rect board, ls_rect window)
{
    return axis_holds(grid->x, board.width, window.x, window.width) &&
           axis_holds(grid->y, board.height, window.y, window.height);
}

ls_rect ls_grid_wrap(const ls_grid *grid, ls_rect board, ls_rect window)
{
    window.x = grid->x == LS_AXIS_JOINED ? ls_modulo(window.x, board.width) : window.x;
    window.y = grid->y == LS_AXIS_JOINED ? ls_modulo(window.y, board.height) : window.y;
    return window;
}
