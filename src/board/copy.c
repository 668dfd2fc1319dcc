#include "board/copy.h"

#include "base/memory.h"

enum { LARGEST_CONE_SHARE = 4 };

lifesimd_status ls_board_copy(const ls_board *board, ls_rect area, const ls_form *form, uint64_t most_bytes,
                              ls_board *copy)
{
    *copy = (ls_board){copy->ctx, board->meta, .form = form};
    copy->meta.comments = NULL;
    copy->meta.area = area;
    ls_source *source = NULL;
    LS_TRY(ls_board_open(board, area, &source));
    const lifesimd_status status = form->fill(copy, source, most_bytes);
    ls_source_close(source);
    return status;
}

lifesimd_status ls_board_convert(ls_board *board, ls_rect area, const ls_form *form, uint64_t most_bytes)
{
    ls_board copy LS_CLOSED_AT_EXIT = {.ctx = board->ctx};
    LS_TRY(ls_board_copy(board, area, form, most_bytes, &copy));
    if (ls_board_is_open(&copy))
        ls_board_take(board, &copy);
    return LIFESIMD_OK;
}

lifesimd_status ls_board_shrink(ls_board *board, uint64_t budget_bytes)
{
    if (!board->form->shares_squares || board->ctx->used_bytes <= budget_bytes / 2)
        return LIFESIMD_OK;
    return ls_board_convert(board, board->meta.area, board->form, ls_budget_left(board->ctx));
}

lifesimd_status ls_board_hold(ls_board *board)
{
    if (!ls_board_can_reread(board))
        LS_TRY(ls_board_convert(board, board->meta.area, &ls_form_rows, UINT64_MAX));
    if (!ls_is_unbounded(board))
        return LIFESIMD_OK;
    const ls_source *rows = ls_board_cells(board, &ls_form_rows);
    if (rows && ls_source_is_sparse(rows))
        LS_TRY(ls_board_convert(board, board->meta.area, &ls_form_tiles, UINT64_MAX));
    ls_rect box;
    LS_TRY(ls_board_box(board, &box));
    const ls_rect area = ls_grid_area(&board->meta.world.grid, board->meta.area, box);
    if (board->form->covers_area && !ls_rect_equal(area, board->meta.area))
        LS_TRY(ls_board_convert(board, area, box.width ? board->form : &ls_form_tiles, UINT64_MAX));
    board->meta.area = area;
    return LIFESIMD_OK;
}

lifesimd_status ls_board_branch(const ls_board *board, ls_board *branch)
{
    *branch = (ls_board){board->ctx, board->meta, .form = board->form};
    branch->meta.comments = NULL;
    return board->form->branch(board, &branch->cells);
}

static void swap_cells(ls_board *first, ls_board *second)
{
    const ls_board old = *first;
    first->form = second->form;
    first->cells = second->cells;
    second->form = old.form;
    second->cells = old.cells;
}

/* If the branch is a copy, the board keeps its own cells, because a copy of tiles forgets which ones sleep.
 */
lifesimd_status ls_board_keep(ls_board *board, ls_board *kept)
{
    LS_TRY(ls_board_branch(board, kept));
    if (board->form->branch_shares)
        swap_cells(board, kept);
    return LIFESIMD_OK;
}

void ls_board_take(ls_board *board, ls_board *other)
{
    swap_cells(board, other);
    board->meta.area = other->meta.area;
    board->meta.generation = other->meta.generation;
    ls_board_close(other);
}

/* The work of a tree goes by the memory that it takes, and not by the cells that it stands for. */
ls_rect ls_board_cone(const ls_board *board, ls_rect window, uint64_t generations)
{
    const ls_meta *meta = &board->meta;
    const ls_rect cone = ls_light_cone(&meta->world.rule, &meta->world.grid, meta->area, window, generations);
    const uint64_t live_bytes = board->form->shares_squares
                                    ? ls_min_u(ls_board_live_bytes(board), board->ctx->used_bytes)
                                    : ls_board_live_bytes(board);
    const uint64_t bytes =
        live_bytes < UINT64_MAX ? live_bytes : ls_packed_bytes(meta->area.width, meta->area.height);
    const bool small = ls_packed_bytes(cone.width, cone.height) <= bytes / LARGEST_CONE_SHARE;
    /* The cone's dead edges would hide that the plane cannot run a B0 rule. */
    const bool refused = ls_is_unbounded(board) && meta->world.rule.has_b0;
    const bool is_whole = generations && ls_rect_equal(cone, meta->area);
    return small && !refused && !is_whole ? cone : (ls_rect){0};
}

static ls_meta meta_of_cone(const ls_board *board, ls_rect cone)
{
    return (ls_meta){{0, 0, cone.width, cone.height},
                     {board->meta.world.rule, ls_grid_dead},
                     .generation = board->meta.generation};
}

lifesimd_status ls_board_view_cone(const ls_board *board, ls_rect cone, ls_board *part)
{
    ls_source *source = NULL;
    LS_TRY(ls_board_open(board, cone, &source));
    *part = (ls_board){board->ctx, meta_of_cone(board, cone), &ls_form_rows, source};
    return LIFESIMD_OK;
}

lifesimd_status ls_board_cut(const ls_board *board, ls_rect cone, ls_board *part)
{
    part->ctx = board->ctx;
    const lifesimd_status status = ls_board_copy(board, cone, &ls_form_rows, UINT64_MAX, part);
    part->meta = meta_of_cone(board, cone);
    return status;
}
