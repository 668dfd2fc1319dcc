#include "board/board.h"

#include "base/memory.h"

void ls_board_set_cells(ls_board *board, const ls_form *form, void *cells)
{
    if (board->cells)
        board->form->close(board->cells);
    board->form = form;
    board->cells = cells;
}

void ls_board_close(ls_board *board)
{
    ls_board_set_cells(board, NULL, NULL);
    ls_free(board->ctx, board->meta.comments);
    *board = (ls_board){0};
}

bool ls_board_can_reread(const ls_board *board)
{
    const ls_source *rows = ls_board_cells(board, &ls_form_rows);
    return !rows || rows->positional;
}

lifesimd_status ls_board_open(const ls_board *board, ls_rect window, ls_window_source *opened)
{
    ls_rect covered;
    LS_TRY(board->form->open(board, window, &covered, &opened->opened));
    const ls_rect part = {window.x - covered.x, window.y - covered.y, window.width, window.height};
    opened->view = ls_view_of(opened->opened, part, board->meta.world.grid);
    opened->source = ls_rect_equal(window, covered) ? opened->opened : &opened->view.source;
    return LIFESIMD_OK;
}

lifesimd_status ls_board_read(const ls_board *board, ls_rect window, ls_sink *sink)
{
    if (window.width == 0 || window.height == 0)
        return LIFESIMD_OK;
    ls_window_source cells;
    LS_TRY(ls_board_open(board, window, &cells));
    const lifesimd_status status = ls_source_copy(cells.source, sink, 0);
    ls_source_close(cells.opened);
    return status;
}

lifesimd_status ls_board_population(const ls_board *board, ls_count *population)
{
    return board->form->population(board, population);
}

lifesimd_status ls_window_population(const ls_board *board, ls_rect window, ls_count *population)
{
    ls_counter count = ls_counter_of(board->ctx, window.width, window.height, NULL);
    const lifesimd_status status = ls_board_read(board, window, &count.sink);
    *population = count.population;
    return status;
}

lifesimd_status ls_board_box(const ls_board *board, ls_rect *box)
{
    return board->form->box(board, box);
}

uint64_t ls_board_live_bytes(const ls_board *board)
{
    return board->form->live_bytes(board);
}
