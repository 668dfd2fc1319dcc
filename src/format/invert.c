/* A board with live and dead swapped. */
#include "format/load.h"

#include "base/bits.h"
#include "base/memory.h"

typedef struct {
    ls_source source;
    ls_board original;
    ls_source *inner;
} inverted;

static lifesimd_status read_rows(ls_source *source, ls_rect rect, uint8_t *rows, size_t stride)
{
    ls_source *inner = ((inverted *)source)->inner;
    LS_TRY(inner->read(inner, rect, rows, stride));
    const size_t row_bytes = ls_row_bytes(rect.width);
    for (size_t y = 0; y < (size_t)rect.height; y++) {
        uint8_t *row = rows + y * stride;
        size_t i = 0;
        for (; i + 8 <= row_bytes; i += 8)
            ls_store_cells(row + i, ~ls_load_cells(row + i));
        for (; i < row_bytes; i++)
            row[i] = (uint8_t)~row[i];
    }
    ls_rows_clear_padding(rows, stride, rect.width, rect.height);
    return LIFESIMD_OK;
}

static void close_inverted(ls_source *source)
{
    inverted *self = (inverted *)source;
    ls_source_close(self->inner);
    ls_board_close(&self->original);
    ls_free(source->ctx, self);
}

lifesimd_status ls_board_invert(ls_board *board)
{
    const ls_rect area = ls_all_rows(&board->meta);
    if (!area.width || !area.height)
        return LIFESIMD_OK;
    inverted *self = ls_alloc(board->ctx, sizeof *self);
    if (!self)
        return LIFESIMD_ENOMEM;
    self->source =
        (ls_source){board->ctx, area.width, area.height, .read = read_rows, .close = close_inverted};
    self->original = *board;
    self->original.meta.comments = NULL;
    *board = (ls_board){.ctx = board->ctx, .meta = board->meta};
    ls_board_set_cells(board, &ls_form_rows, &self->source);
    LS_TRY(ls_board_open(&self->original, area, &self->inner));
    self->source.positional = self->inner->positional;
    self->source.concurrent = self->inner->concurrent;
    return LIFESIMD_OK;
}
