#include "rows/rows.h"

#include "base/memory.h"

#include <string.h>

/* Small enough to stay in the cache between the read and the write. */
#define COPY_BYTES (256 * LS_KIB)
#define LEAST_COPY_BYTES (16 * LS_KIB)

ls_rect ls_piece_at(ls_rect whole, int64_t x, int64_t y, size_t buffer_bytes)
{
    const size_t row_bytes = ls_row_bytes(whole.width);
    if (row_bytes <= buffer_bytes)
        return (ls_rect){x, y, whole.width,
                         ls_min(whole.y + whole.height - y, (int64_t)(buffer_bytes / row_bytes))};
    return (ls_rect){x, y, ls_min(whole.x + whole.width - x, 8 * (int64_t)buffer_bytes), 1};
}

/* Without a source, the buffer is written as it is. */
static lifesimd_status copy_rect(ls_source *source, ls_sink *sink, ls_rect rect, uint8_t *buffer,
                                 size_t buffer_bytes, double steps_per_cell)
{
    for (int64_t x = rect.x, y = rect.y; y < rect.y + rect.height;) {
        const ls_rect piece = ls_piece_at(rect, x, y, buffer_bytes);
        LS_TRY(ls_poll(sink->ctx));
        if (source)
            LS_TRY(source->read(source, piece, buffer, ls_row_bytes(piece.width)));
        LS_TRY(sink->write(sink, piece, buffer, ls_row_bytes(piece.width)));
        const double cells = (double)piece.width * (double)piece.height;
        if (steps_per_cell > 0)
            ls_progress_add(sink->ctx, steps_per_cell * cells, cells);
        x += piece.width;
        if (x == rect.x + rect.width) {
            x = rect.x;
            y += piece.height;
        }
    }
    return LIFESIMD_OK;
}

lifesimd_status ls_sink_zeros(ls_sink *sink, ls_rect rect)
{
    if (rect.width == 0 || rect.height == 0)
        return LIFESIMD_OK;
    if (sink->zeros)
        return sink->zeros(sink, rect);
    uint8_t zeros[LEAST_COPY_BYTES];
    memset(zeros, 0, ls_min_u(sizeof zeros, ls_packed_bytes(rect.width, rect.height)));
    return copy_rect(NULL, sink, rect, zeros, sizeof zeros, 0);
}

lifesimd_status ls_sink_finish(ls_sink *sink)
{
    return sink->finish ? sink->finish(sink) : LIFESIMD_OK;
}

void ls_sink_close(ls_sink *sink)
{
    if (sink && sink->close)
        sink->close(sink);
}

void ls_source_close(ls_source *source)
{
    if (source && source->close)
        source->close(source);
}

/* Everything in reading order from x, y up to end_x, end_y. */
static lifesimd_status zeros_between(ls_sink *sink, int64_t x, int64_t y, int64_t end_x, int64_t end_y)
{
    if (y < end_y && x > 0) {
        LS_TRY(ls_sink_zeros(sink, (ls_rect){x, y++, sink->width - x, 1}));
        x = 0;
    }
    LS_TRY(ls_sink_zeros(sink, (ls_rect){0, y, sink->width, end_y - y}));
    return ls_sink_zeros(sink, (ls_rect){x, end_y, end_x - x, 1});
}

static lifesimd_status copy_live_spans(ls_source *source, ls_sink *sink, uint8_t *buffer, size_t buffer_bytes,
                                       double steps)
{
    const double steps_per_cell = steps / (8 * (double)ls_max_u(source->live_bytes, 1));
    for (int64_t x = 0, y = 0; y < source->height;) {
        ls_rect span = {.x = x, .y = y};
        LS_TRY(source->next_live(source, &span));
        if (span.height == 0)
            return zeros_between(sink, x, y, 0, source->height);
        LS_TRY(zeros_between(sink, x, y, span.x, span.y));
        LS_TRY(copy_rect(source, sink, span, buffer, buffer_bytes, steps_per_cell));
        x = (span.x + span.width) % source->width;
        y = x ? span.y : span.y + span.height;
    }
    return LIFESIMD_OK;
}

lifesimd_status ls_source_copy(ls_source *source, ls_sink *sink, double steps)
{
    const ls_rect whole = {0, 0, source->width, source->height};
    if (whole.width == 0 || whole.height == 0)
        return LIFESIMD_OK;
    bool taken = false;
    LS_TRY(sink->take_whole ? sink->take_whole(sink, source, &taken) : LIFESIMD_OK);
    if (taken)
        return LIFESIMD_OK;
    ls_context *ctx = source->ctx;
    const size_t buffer_bytes =
        ls_min_u(ls_packed_bytes(whole.width, whole.height),
                 ls_max_u(LEAST_COPY_BYTES, ls_min_u(COPY_BYTES, ls_budget_left(ctx) / 2)));
    uint8_t *buffer = ls_alloc(ctx, buffer_bytes);
    if (!buffer)
        return LIFESIMD_ENOMEM;
    const lifesimd_status status = source->next_live
                                       ? copy_live_spans(source, sink, buffer, buffer_bytes, steps)
                                       : copy_rect(source, sink, whole, buffer, buffer_bytes,
                                                   steps / ((double)whole.width * (double)whole.height));
    ls_free(ctx, buffer);
    return status;
}

lifesimd_status ls_ignore_zeros(ls_sink *sink, ls_rect rect)
{
    (void)sink;
    (void)rect;
    return LIFESIMD_OK;
}
