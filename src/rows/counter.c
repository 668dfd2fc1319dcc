#include "rows/counter.h"

#include "base/bits.h"

static ls_sink *inner_of(ls_sink *sink)
{
    return ((ls_counter *)sink)->inner;
}

static lifesimd_status count_rows(ls_sink *sink, ls_rect rect, const uint8_t *rows, size_t stride)
{
    const size_t row_bytes = ls_row_bytes(rect.width);
    const size_t at_once = stride == row_bytes ? (size_t)rect.height : 1;
    uint64_t population = 0;
    for (size_t y = 0; y < (size_t)rect.height; y += at_once)
        population += ls_bits_count(rows + y * stride, at_once * row_bytes);
    ((ls_counter *)sink)->in_rows += population;
    return inner_of(sink) ? inner_of(sink)->write(inner_of(sink), rect, rows, stride) : LIFESIMD_OK;
}

static void count_loan(ls_sink *sink, const ls_loan *loan)
{
    ((ls_counter *)sink)->in_rows += ls_bits_count(loan->data, loan->length);
}

static lifesimd_status pass_zeros(ls_sink *sink, ls_rect rect)
{
    return ls_sink_zeros(inner_of(sink), rect);
}

static lifesimd_status pass_finish(ls_sink *sink)
{
    return ls_sink_finish(inner_of(sink));
}

static void pass_close(ls_sink *sink)
{
    ls_sink_close(inner_of(sink));
}

static ls_loan pass_loan(ls_sink *sink, int64_t y, int64_t rows)
{
    return inner_of(sink)->lend(inner_of(sink), y, rows);
}

static lifesimd_status count_whole(ls_sink *sink, ls_source *source, bool *taken)
{
    ls_sink *inner = inner_of(sink);
    *taken = !inner && source->count_before;
    LS_TRY(inner && inner->take_whole ? inner->take_whole(inner, source, taken) : LIFESIMD_OK);
    uint64_t population = 0;
    LS_TRY(*taken && !source->count_before ? ls_source_population(source, &population) : LIFESIMD_OK);
    ((ls_counter *)sink)->in_sources += *taken ? source->population + population : 0;
    return LIFESIMD_OK;
}

ls_counter ls_counter_of(ls_context *ctx, int64_t width, int64_t height, ls_sink *inner)
{
    if (!inner)
        return (ls_counter){.sink = {ctx, width, height, true, true, count_rows, .zeros = ls_ignore_zeros,
                                     .take_whole = count_whole}};
    return (ls_counter){{ctx, width, height, inner->positional, inner->concurrent, count_rows, pass_zeros,
                         pass_finish, pass_close, inner->lend ? pass_loan : NULL, count_loan, count_whole},
                        .inner = inner};
}

lifesimd_status ls_source_population(ls_source *source, uint64_t *population)
{
    ls_counter count = ls_counter_of(source->ctx, source->width, source->height, NULL);
    LS_TRY(ls_source_copy(source, &count.sink, 1));
    *population = ls_count_saturated(ls_counted(&count));
    return LIFESIMD_OK;
}
