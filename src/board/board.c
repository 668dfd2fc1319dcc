#include "board/board.h"

#include "base/memory.h"
#include "rows/ahead.h"
#include "rows/counter.h"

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

lifesimd_status ls_board_read_ahead(ls_board *board)
{
    ls_source *rows = NULL;
    LS_TRY(ls_read_ahead(board->cells, ls_budget_room(board->ctx), &rows));
    board->cells = rows;
    return LIFESIMD_OK;
}

lifesimd_status ls_board_read(const ls_board *board, ls_rect window, ls_sink *sink)
{
    if (window.width == 0 || window.height == 0)
        return LIFESIMD_OK;
    ls_source *source = NULL;
    LS_TRY(ls_board_open(board, window, &source));
    const lifesimd_status status = ls_source_copy(source, sink, 0);
    ls_source_close(source);
    return status;
}

lifesimd_status ls_window_population(const ls_board *board, ls_rect window, ls_count *population)
{
    ls_counter count = ls_counter_of(board->ctx, window.width, window.height, NULL);
    const lifesimd_status status = ls_board_read(board, window, &count.sink);
    *population = ls_counted(&count);
    return status;
}
