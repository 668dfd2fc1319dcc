/* Decides what a pattern lies on, and where, as Golly would. */
#include "format/pattern/pattern.h"

#include "base/memory.h"
#include "board/tree/measure.h"

#include <inttypes.h>

/* Packed rows beat tiles once a file has a byte for every 32 cells. */
enum { DENSE_PACKED_BYTES_PER_BYTE = 4 };

typedef struct {
    int64_t x, y;
} offset;

static bool is_empty(ls_rect rect)
{
    return !rect.width || !rect.height;
}

static ls_rect moved(ls_rect rect, offset by)
{
    return is_empty(rect) ? (ls_rect){0} : (ls_rect){rect.x + by.x, rect.y + by.y, rect.width, rect.height};
}

/* A side of 0 is open, and holds anything. */
static bool holds(ls_rect board, ls_rect cells)
{
    const ls_grid grid = {board.width ? LS_AXIS_DEAD : LS_AXIS_OPEN,
                          board.height ? LS_AXIS_DEAD : LS_AXIS_OPEN, 0};
    return is_empty(cells) || ls_grid_holds(&grid, board, cells);
}

ls_rect ls_golly_area(const ls_meta *meta)
{
    const ls_rect area = meta->area;
    return ls_grid_area(&meta->world.grid,
                        (ls_rect){-(area.width / 2), -(area.height / 2), area.width, area.height}, area);
}

static ls_grid final_grid(const ls_pattern *pattern)
{
    const ls_grid *own = &pattern->meta->world.grid;
    if (pattern->options->has_grid)
        return pattern->options->grid;
    if (pattern->cylinder && ls_grids_equal(own, &ls_grid_dead))
        return ls_grid_cylinder;
    return pattern->options->width && !pattern->options->prefers_plane && ls_grid_is_plane(own) ? ls_grid_dead
                                                                                                : *own;
}

/* A side is 0 if neither the user nor the rule gives it, and so is the open side of a tube or a strip. */
static ls_rect given_board(const ls_pattern *pattern)
{
    const ls_read_options *options = pattern->options;
    const ls_grid grid = final_grid(pattern);
    const ls_rect board = options->width   ? (ls_rect){0, 0, options->width, options->height}
                          : options->girth ? (ls_rect){0, 0, options->girth, options->girth}
                                           : (ls_rect){0, 0, pattern->grid_width, pattern->grid_height};
    return ls_grid_is_plane(&grid) ? board : ls_grid_sides(&grid, board);
}

static bool has_suffix(const ls_pattern *pattern)
{
    return pattern->grid_width || pattern->grid_height;
}

/* Golly rounds each half on its own, and puts what is too large in the corner. An open side has any room. */
static offset centring(ls_rect frame, ls_rect board)
{
    if (is_empty(frame) || !holds(board, (ls_rect){0, 0, frame.width, frame.height}))
        return (offset){-frame.x, -frame.y};
    return (offset){board.width / 2 - frame.width / 2 - frame.x,
                    board.height / 2 - frame.height / 2 - frame.y};
}

static offset stated_place(const ls_pattern *pattern, ls_rect frame, ls_rect board)
{
    if (pattern->positioned)
        return (offset){pattern->x + board.width / 2, pattern->y + board.height / 2};
    return centring(has_suffix(pattern) ? pattern->header : frame, board);
}

static offset place_on_board(const ls_pattern *pattern, ls_rect frame, ls_rect live, ls_rect board)
{
    const offset stated = stated_place(pattern, frame, board);
    if (!pattern->positioned || has_suffix(pattern) || holds(board, moved(live, stated)))
        return stated;
    /* A position on the plane was not chosen with this board in mind. */
    const offset centred = centring(live, board);
    if (holds(board, moved(live, centred)))
        ls_warn(pattern->text.ctx, "%s: the pattern's position is off the board, so it is centred",
                pattern->text.in->name);
    return centred;
}

static lifesimd_status refuse_outside(const ls_pattern *pattern, ls_rect live, ls_rect board)
{
    const bool too_large = !holds(board, (ls_rect){0, 0, live.width, live.height});
    const char *help = pattern->options->sized_by_rule ? "give a larger size in the suffix of --rule"
                       : too_large                     ? "give a larger --size"
                                   : "correct the file's position or size, or give a larger --size";
    return ls_fail(pattern->text.ctx, LIFESIMD_EDATA,
                   "%s: live cells lie outside the %s board: they reach from column %" PRId64 ", row %" PRId64
                   " to column %" PRId64 ", row %" PRId64 ", counted from 0; %s",
                   pattern->text.in->name, ls_sides_text(board).text, live.x, live.y, live.x + live.width - 1,
                   live.y + live.height - 1, help);
}

static lifesimd_status place(ls_pattern *pattern, ls_board *result)
{
    const ls_rect live = ls_canvas_bounds(&pattern->canvas);
    const ls_rect frame = is_empty(pattern->header) ? ls_rect_round(pattern->extent, live) : pattern->header;
    const ls_grid grid = final_grid(pattern);
    const bool plane = ls_grid_is_plane(&grid);
    ls_rect board = given_board(pattern);
    offset by = {pattern->x, pattern->y};
    if (board.width || board.height) {
        by = place_on_board(pattern, frame, live, board);
        if (plane) {
            by = (offset){by.x - board.width / 2, by.y - board.height / 2};
            board = moved(board, (offset){-(board.width / 2), -(board.height / 2)});
        }
    } else if (!plane) {
        by = (offset){-frame.x, -frame.y};
        board = moved(frame, by);
    } else if (pattern->options->invert) {
        board = moved(frame, by);
    }

    if (plane)
        board = ls_rect_round(board, moved(live, by));
    else if (!board.width && !board.height)
        return ls_fail(pattern->text.ctx, LIFESIMD_EDATA,
                       "%s: the pattern is empty and has no size; give --size", pattern->text.in->name);
    else if (!holds(board, moved(live, by)))
        return refuse_outside(pattern, moved(live, by), board);
    else
        board = ls_grid_area(&grid, board,
                             moved(pattern->options->invert ? ls_rect_round(frame, live) : live, by));
    if (board.width > LS_MAX_SIDE || board.height > LS_MAX_SIDE)
        return ls_fail(pattern->text.ctx, LIFESIMD_EDATA, "%s: the pattern is more than 2^60 cells across",
                       pattern->text.in->name);
    result->meta.area = board;
    result->meta.world.grid = grid;
    return ls_canvas_finish(&pattern->canvas, by.x, by.y, result);
}

bool ls_pattern_stays(const ls_pattern *pattern)
{
    const ls_grid grid = final_grid(pattern);
    return ls_grid_is_plane(&grid) && is_empty(given_board(pattern)) && !pattern->options->invert;
}

static lifesimd_status place_tree(ls_pattern *pattern, ls_board *result)
{
    LS_TRY(ls_tree_box(pattern->tree, &result->meta.area));
    ls_board_set_cells(result, &ls_form_tree, pattern->tree);
    pattern->tree = NULL;
    return ls_rect_holds(LS_PLANE, result->meta.area) ? LIFESIMD_OK : ls_refuse_far_cell(result->ctx);
}

lifesimd_status ls_pattern_begin_cells(ls_pattern *pattern)
{
    const ls_grid grid = final_grid(pattern);
    const uint64_t file_bytes = pattern->text.in->size;
    if (ls_grid_has(&grid, LS_AXIS_OPEN) || is_empty(pattern->header) || file_bytes == LS_SIZE_UNKNOWN)
        return LIFESIMD_OK;
    ls_rect board = given_board(pattern);
    if (is_empty(board)) {
        board = pattern->header;
    } else {
        const offset by = stated_place(pattern, pattern->header, board);
        if (by.x || by.y || (pattern->positioned && !pattern->grid_width))
            return LIFESIMD_OK;
    }
    if (ls_packed_bytes(board.width, board.height) / DENSE_PACKED_BYTES_PER_BYTE > file_bytes)
        return LIFESIMD_OK;
    return ls_canvas_use_rows(&pattern->canvas, board.width, board.height);
}

lifesimd_status ls_pattern_next_row(ls_pattern *pattern, int64_t x, int64_t rows)
{
    ls_pen *pen = &pattern->pen;
    if (rows > LS_MAX_SIDE - pen->y)
        return ls_text_fail(&pattern->text, "the pattern is more than 2^60 cells high");
    if (ls_pen_x(pen) > x)
        pattern->extent = ls_rect_round(pattern->extent, (ls_rect){x, pen->y, ls_pen_x(pen) - x, 1});
    return ls_pen_move(pen, x, pen->y + rows);
}

lifesimd_status ls_pattern_read(ls_bytes *in, const ls_read_options *options, ls_board *board,
                                lifesimd_status (*parse)(ls_pattern *pattern))
{
    ls_pattern pattern = {.options = options, .meta = &board->meta};
    pattern.pen.canvas = &pattern.canvas;
    board->meta.world.grid = ls_grid_plane;
    lifesimd_status status = ls_canvas_open(in->ctx, &pattern.canvas);
    if (status == LIFESIMD_OK)
        status = ls_text_open(in, &pattern.text);
    if (status == LIFESIMD_OK)
        status = ls_text_close(&pattern.text, parse(&pattern));
    if (status == LIFESIMD_OK)
        status = (pattern.tree ? place_tree : place)(&pattern, board);
    if (status == LIFESIMD_OK && !pattern.has_rule && !pattern.states_life && !options->has_rule)
        ls_remark_warn(&pattern.text.remark, in);
    ls_tree_free(pattern.tree);
    ls_canvas_close(&pattern.canvas);
    return status;
}
