/* lifesimd_board: setting, reading and measuring its cells. */
#include "base/bits.h"
#include "base/memory.h"
#include "board/edit.h"
#include "board/tiles/tilemap.h"
#include "library/board.h"
#include "rows/array.h"

#include <inttypes.h>

#define SMALL_BOARD_BYTES (16 * LS_KIB)

static bool within(int64_t value, int64_t low, int64_t high)
{
    return value >= low && value <= high;
}

static lifesimd_status check_window(lifesimd_board *self, ls_rect window, const uint8_t *cells)
{
    const ls_meta *meta = &self->board.meta;
    const char *fault = NULL;
    LS_TRY(ls_call_require(self, cells, "the pointer to the cells"));
    LS_TRY(ls_call_require_shape(self));
    if (window.width < 1 || window.height < 1)
        fault = "needs a width and a height of at least 1";
    else if (ls_multiply_saturated((uint64_t)window.width, (uint64_t)window.height) > (uint64_t)LS_MAX_SIDE)
        fault = "has more cells than memory can hold";
    else if (!within(window.x, -LS_MAX_SIDE, LS_MAX_SIDE) || !within(window.y, -LS_MAX_SIDE, LS_MAX_SIDE) ||
             (ls_is_unbounded(&self->board) && !ls_rect_holds(LS_PLANE, window)))
        fault = "lies more than 2^59 cells from the origin";
    else if (!ls_grid_holds(&meta->world.grid, meta->area, window))
        fault = "does not fit on the board, whose top-left cell is 0,0";
    if (fault)
        return ls_fail(&self->ctx, LIFESIMD_EINVAL,
                       "the window %" PRId64 ",%" PRId64 ",%" PRId64 "x%" PRId64 " %s", window.x, window.y,
                       window.width, window.height, fault);
    ls_call_expect(self, window, 1);
    return LIFESIMD_OK;
}

static const ls_element byte_cells = {.bytes = 1};

static lifesimd_status choose_form(lifesimd_board *self, ls_rect window, uint64_t live_cells)
{
    ls_board *board = &self->board;
    /* A review could move a small board to tiles, only for the next edit to move it back. */
    self->stepper.skips_review =
        !ls_is_unbounded(board) &&
        ls_packed_bytes(board->meta.area.width, board->meta.area.height) <= SMALL_BOARD_BYTES;
    if (ls_is_unbounded(board) || ls_board_form(board) == &ls_form_rows)
        return LIFESIMD_OK;
    const uint64_t tile_bytes =
        ls_add_saturated(ls_board_live_bytes(board), ls_tile_bytes_for(window, live_cells));
    if (!ls_edits_suit_rows(self, board->meta.area, tile_bytes))
        return LIFESIMD_OK;
    return ls_board_convert(board, board->meta.area, &ls_form_rows, UINT64_MAX);
}

static lifesimd_status put_cells(lifesimd_board *self, ls_rect window, const uint8_t *cells, uint8_t **bits)
{
    LS_TRY(check_window(self, window, cells));
    const size_t width = (size_t)window.width;
    const size_t count = width * (size_t)window.height;
    *bits = ls_alloc(&self->ctx, count / 8 + 1);
    LS_TRY(self->ctx.status);
    if (!ls_elements_pack(byte_cells, *bits, 0, cells, count, 1)) {
        const size_t bad = ls_elements_first_bad(byte_cells, cells, count);
        return ls_fail(&self->ctx, LIFESIMD_EDATA,
                       "the cell in row %zu, column %zu of the window is %u, and not 0 or 1", bad / width,
                       bad % width, cells[bad]);
    }
    LS_TRY(choose_form(self, window, ls_bits_count(*bits, count / 8 + 1)));
    return ls_board_write(&self->board, window, *bits);
}

lifesimd_status lifesimd_board_put(lifesimd_board *board, lifesimd_window window, const uint8_t *cells)
{
    if (!board)
        return LIFESIMD_EINVAL;
    ls_call_begin(board);
    uint8_t *bits = NULL;
    put_cells(board, (ls_rect){window.x, window.y, window.width, window.height}, cells, &bits);
    ls_free(&board->ctx, bits);
    return ls_call_end(board);
}

lifesimd_status lifesimd_board_get(lifesimd_board *board, lifesimd_window window, uint8_t *cells)
{
    if (!board)
        return LIFESIMD_EINVAL;
    ls_call_begin(board);
    const ls_rect rect = {window.x, window.y, window.width, window.height};
    const ls_shape shape = {.width = rect.width, .height = rect.height};
    ls_array to = ls_array_of(&board->ctx, byte_cells, shape, NULL, cells);
    if (check_window(board, rect, cells) == LIFESIMD_OK)
        ls_board_read(&board->board, rect, &to.sink);
    return ls_call_end(board);
}

lifesimd_status lifesimd_board_population(lifesimd_board *board, lifesimd_count *population)
{
    if (!board)
        return LIFESIMD_EINVAL;
    ls_call_begin(board);
    ls_count count = 0;
    if (ls_call_require(board, population, "the pointer to the population") == LIFESIMD_OK &&
        ls_board_population(&board->board, &count) == LIFESIMD_OK)
        *population = (lifesimd_count){(uint64_t)count, (uint64_t)(count >> 64)};
    return ls_call_end(board);
}

lifesimd_status lifesimd_board_bounds(lifesimd_board *board, lifesimd_window *box)
{
    if (!board)
        return LIFESIMD_EINVAL;
    ls_call_begin(board);
    ls_rect found;
    if (ls_call_require(board, box, "the pointer to the box") == LIFESIMD_OK &&
        ls_board_box(&board->board, &found) == LIFESIMD_OK)
        *box = (lifesimd_window){found.x, found.y, found.width, found.height};
    return ls_call_end(board);
}
