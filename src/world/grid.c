#include "world/grid.h"

#include "base/names.h"

#include <inttypes.h>

const ls_grid ls_grid_dead = {LS_AXIS_DEAD, LS_AXIS_DEAD, 0};
const ls_grid ls_grid_torus = {LS_AXIS_JOINED, LS_AXIS_JOINED, 0};
const ls_grid ls_grid_plane = {LS_AXIS_OPEN, LS_AXIS_OPEN, 0};
const ls_grid ls_grid_cylinder = {LS_AXIS_JOINED, LS_AXIS_DEAD, 0};
static const ls_grid klein = {LS_AXIS_JOINED, LS_AXIS_MIRRORED, 0};
static const ls_grid cross = {LS_AXIS_MIRRORED, LS_AXIS_MIRRORED, 0};
static const ls_grid sphere = {LS_AXIS_TURNED, LS_AXIS_TURNED, 0};

/* The last rows are other words for a torus. Messages do not list them. */
enum { SYNONYMS = 2 };
static const struct {
    const char *name;
    const ls_grid *grid;
} named[] = {
    {"dead", &ls_grid_dead},
    {"torus", &ls_grid_torus},
    {"infinite", &ls_grid_plane},
    {"cylinder", &ls_grid_cylinder},
    {"klein", &klein},
    {"cross", &cross},
    {"sphere", &sphere},
    {"wrap", &ls_grid_torus},
    {"periodic", &ls_grid_torus},
};

static const char *word_at(size_t index)
{
    return index < LS_COUNT(named) ? named[index].name : NULL;
}

const char *ls_grid_name_at(size_t index)
{
    return index < LS_COUNT(named) - SYNONYMS ? named[index].name : NULL;
}

bool ls_grid_named(const char *name, ls_grid *grid)
{
    const int32_t index = ls_name_find(word_at, name);
    if (index >= 0)
        *grid = *named[index].grid;
    return index >= 0;
}

const char *ls_grid_name(const ls_grid *grid)
{
    for (size_t i = 0; i < LS_COUNT(named); i++)
        if (ls_grids_equal(named[i].grid, grid))
            return named[i].name;
    return NULL;
}

ls_grid ls_grid_reduced(ls_grid grid, ls_rect area)
{
    if (!grid.shift)
        return grid;
    const int64_t side = ls_axis_is_askew(grid.y) ? area.width : area.height;
    grid.shift %= side;
    if (ls_grid_has(&grid, LS_AXIS_MIRRORED))
        grid.shift = grid.shift && side % 2 == 0;
    return grid.shift || !ls_grid_has(&grid, LS_AXIS_SHIFTED) ? grid : ls_grid_torus;
}

lifesimd_status ls_grid_fit(ls_context *ctx, const char *name, ls_grid *grid, ls_rect area)
{
    if (grid->x == LS_AXIS_TURNED && area.width != area.height)
        return ls_fail(
            ctx, LIFESIMD_EINVAL,
            "%s: a sphere joins its top to its left, so it must be square, and this board is %" PRId64
            "x%" PRId64,
            name, area.width, area.height);
    *grid = ls_grid_reduced(*grid, area);
    return LIFESIMD_OK;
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

__extension__ typedef __int128 wide;

/* The cells along one axis of the board that a window starts with. `crossings` are those of the other axis.
 */
static void follow(const ls_grid *grid, ls_axis crossed, int64_t crossings, int64_t size, bool mirrored,
                   int64_t *from, int64_t *length)
{
    const wide shift = crossed == LS_AXIS_SHIFTED ? (wide)crossings * grid->shift
                       : mirrored                 ? grid->shift
                                                  : 0;
    const int64_t at = ls_modulo(*from + (shift ? (int64_t)(shift % size) : 0), size);
    *length = ls_min(*length, size - at);
    *from = mirrored ? size - at - *length : at;
}

ls_copy_of_cells ls_grid_shows(const ls_grid *grid, int64_t width, int64_t height, ls_rect window)
{
    const int64_t across = (window.x - ls_modulo(window.x, width)) / width;
    const int64_t down = (window.y - ls_modulo(window.y, height)) / height;
    const bool turned = grid->x == LS_AXIS_TURNED;
    const bool odd_across = across % 2;
    const bool odd_down = down % 2;
    const bool mirrored_x = turned ? odd_across : odd_down && grid->y == LS_AXIS_MIRRORED;
    const bool mirrored_y = turned ? odd_down : odd_across && grid->x == LS_AXIS_MIRRORED;
    follow(grid, grid->y, down, width, mirrored_x, &window.x, &window.width);
    follow(grid, grid->x, across, height, mirrored_y, &window.y, &window.height);
    const bool transposed = turned && odd_across != odd_down;
    return (ls_copy_of_cells){transposed ? (ls_rect){window.y, window.x, window.height, window.width}
                                         : window,
                              transposed, mirrored_x, mirrored_y};
}
