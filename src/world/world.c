#include "world/world.h"

static void widen(ls_axis axis, int64_t size, int64_t halo, int64_t *from, int64_t *length)
{
    const int64_t end = axis == LS_AXIS_DEAD ? ls_min(*from + *length + halo, size) : *from + *length + halo;
    *from = axis == LS_AXIS_DEAD ? ls_max(*from - halo, 0) : *from - halo;
    *length = end - *from;
}

bool ls_halo_lasts(const ls_rule *rule, const ls_grid *grid)
{
    return (grid->y != LS_AXIS_MIRRORED || rule->mirrors_x) &&
           (grid->x != LS_AXIS_MIRRORED || rule->mirrors_y) && (grid->x != LS_AXIS_TURNED || rule->turns);
}

ls_rect ls_light_cone(const ls_rule *rule, const ls_grid *grid, ls_rect board, ls_rect window,
                      uint64_t generations)
{
    const int64_t halo =
        (int64_t)ls_min_u(ls_multiply_saturated(generations, (uint64_t)rule->reach), (uint64_t)LS_MAX_SIDE);
    widen(grid->x, board.width, 8 * ls_divide_up(halo, 8), &window.x, &window.width);
    widen(grid->y, board.height, halo, &window.y, &window.height);
    return generations <= 1 || ls_halo_lasts(rule, grid) || ls_rect_holds(board, window) ? window : board;
}
