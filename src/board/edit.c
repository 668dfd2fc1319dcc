#include "board/edit.h"

#include "board/copy.h"

/* A window that crosses the joins of a board falls into as many as four parts. */
static size_t split(const ls_board *board, ls_rect window, const uint8_t *bits, ls_edit parts[4])
{
    const ls_rect area = ls_grid_area(&board->meta.world.grid, board->meta.area, window);
    window = ls_grid_wrap(&board->meta.world.grid, area, window);
    size_t count = 0;
    for (int64_t i = 0; i < 4; i++) {
        const ls_rect moved = {window.x - i % 2 * area.width, window.y - i / 2 * area.height, window.width,
                               window.height};
        const ls_rect part = ls_rect_intersect(moved, area);
        if (part.width && part.height)
            parts[count++] =
                (ls_edit){part, bits, (part.y - moved.y) * window.width + part.x - moved.x, window.width};
    }
    return count;
}

lifesimd_status ls_board_write(ls_board *board, ls_rect window, const uint8_t *bits)
{
    if (ls_is_unbounded(board) && board->form->covers_area && !ls_rect_holds(board->meta.area, window))
        LS_TRY(ls_board_convert(board, board->meta.area, &ls_form_tiles, UINT64_MAX));
    ls_edit parts[4];
    const size_t count = split(board, window, bits, parts);
    for (size_t i = 0; i < count && board->form->reserve; i++)
        LS_TRY(board->form->reserve(board, &parts[i]));
    for (size_t i = 0; i < count; i++)
        LS_TRY(board->form->write(board, &parts[i]));
    board->meta.area =
        ls_grid_area(&board->meta.world.grid, board->meta.area, ls_rect_round(board->meta.area, window));
    return LIFESIMD_OK;
}
