/* The form in which a board is a source of packed rows: a file, a soup, or a store in memory or scratch. */
#include "board/form.h"

#include "base/bits.h"
#include "rows/counter.h"
#include "rows/placement.h"
#include "rows/view.h"

enum { PIECE_CELLS = 32768 };

static lifesimd_status fill(ls_board *board, ls_source *source, uint64_t most_bytes)
{
    (void)most_bytes; /* Rows that do not fit in memory go to scratch. */
    ls_store *store = NULL;
    LS_TRY(ls_store_open(board->ctx, source->width, source->height, LS_STORE_BOARD, &store));
    board->cells = &store->source;
    return ls_source_copy(source, &store->sink, 0);
}

static lifesimd_status open_view(const ls_board *board, ls_rect window, ls_source **source)
{
    window.x -= board->meta.area.x;
    window.y -= board->meta.area.y;
    return ls_view_open(board->cells, window, &board->meta.world.grid, false, source);
}

static lifesimd_status open_window(const ls_board *board, ls_rect window, ls_source **source)
{
    if (ls_rect_holds(window, board->meta.area))
        ls_count_pass(board->cells);
    return open_view(board, window, source);
}

/* A view hides a store, so no engine steps the shared rows in place. */
static lifesimd_status branch(const ls_board *board, void **cells)
{
    ls_source *view = NULL;
    LS_TRY(open_view(board, board->meta.area, &view));
    *cells = view;
    return LIFESIMD_OK;
}

/* Rows in scratch are read, changed and written back, in pieces of whole bytes. */
static lifesimd_status write_scratch_row(ls_store *store, ls_rect area, const ls_edit *edit, int64_t y)
{
    const ls_rect window = edit->window;
    for (int64_t x = window.x; x < window.x + window.width; x += PIECE_CELLS) {
        uint8_t bytes[PIECE_CELLS / 8 + 1];
        const int64_t cells = ls_min(window.x + window.width - x, PIECE_CELLS);
        const int64_t shift = (x - area.x) % 8;
        const int64_t left = x - area.x - shift;
        const ls_rect piece = {left, y - area.y,
                               ls_min(8 * (int64_t)ls_row_bytes(shift + cells), area.width - left), 1};
        LS_TRY(store->source.read(&store->source, piece, bytes, sizeof bytes));
        ls_edit_copy(edit, x, y, cells, bytes, shift);
        LS_TRY(store->sink.write(&store->sink, piece, bytes, sizeof bytes));
    }
    return LIFESIMD_OK;
}

static lifesimd_status write_window(ls_board *board, const ls_edit *edit)
{
    ls_store *store = board->cells;
    const ls_rect area = board->meta.area;
    const ls_rect window = edit->window;
    for (int64_t y = window.y; y < window.y + window.height; y++)
        if (store->cells)
            ls_edit_copy(edit, window.x, y, window.width, store->cells + (size_t)(y - area.y) * store->stride,
                         window.x - area.x);
        else
            LS_TRY(write_scratch_row(store, area, edit, y));
    return LIFESIMD_OK;
}

static lifesimd_status count(const ls_board *board, ls_count *population)
{
    uint64_t cells = 0;
    ls_count_pass(board->cells);
    const lifesimd_status status = ls_source_population(board->cells, &cells);
    *population = cells;
    return status;
}

typedef struct {
    ls_sink sink;
    int64_t left, top, right, bottom;
} box_finder;

static lifesimd_status widen_box(ls_sink *sink, ls_rect rect, const uint8_t *rows, size_t stride)
{
    box_finder *self = (box_finder *)sink;
    const int64_t row_bytes = (int64_t)ls_row_bytes(rect.width);
    for (int64_t y = rect.y; y < rect.y + rect.height; y++, rows += stride) {
        if (ls_bits_all_zero(rows, (size_t)row_bytes))
            continue;
        int64_t first = 0;
        int64_t last = row_bytes - 1;
        while (!rows[first] && rect.x + 8 * first < self->left)
            first++;
        while (!rows[last] && rect.x + 8 * last + 8 > self->right)
            last--;
        if (rows[first])
            self->left = ls_min(self->left, rect.x + 8 * first + __builtin_clz(rows[first]) - 24);
        if (rows[last])
            self->right = ls_max(self->right, rect.x + 8 * last + 8 - __builtin_ctz(rows[last]));
        self->top = ls_min(self->top, y);
        self->bottom = y + 1;
    }
    return LIFESIMD_OK;
}

static lifesimd_status find_box(const ls_board *board, ls_rect *box)
{
    const ls_rect area = board->meta.area;
    box_finder live = {{board->ctx, area.width, area.height, .write = widen_box, .zeros = ls_ignore_zeros},
                       .left = area.width,
                       .top = area.height};
    ls_count_pass(board->cells);
    LS_TRY(ls_source_copy(board->cells, &live.sink, 0));
    *box = live.bottom ? (ls_rect){area.x + live.left, area.y + live.top, live.right - live.left,
                                   live.bottom - live.top}
                       : (ls_rect){0};
    return LIFESIMD_OK;
}

static uint64_t live_bytes(const ls_board *board)
{
    const ls_source *rows = board->cells;
    return rows->next_live ? rows->live_bytes : UINT64_MAX;
}

static void close_rows(void *cells)
{
    ls_source_close(cells);
}

const ls_form ls_form_rows = {
    .fill = fill,
    .open = open_window,
    .write = write_window,
    .population = count,
    .box = find_box,
    .live_bytes = live_bytes,
    .branch = branch,
    .close = close_rows,
    .covers_area = true,
    .branch_shares = true,
};
