#include "format/sizes.h"

#include <inttypes.h>

bool ls_sizes_take(ls_sizes *sizes, ls_span line)
{
    ls_sizes more = *sizes;
    line = ls_span_skip_any(line, " \t,;\"");
    for (; !ls_span_empty(line) && !ls_is_one_of(*line.at, "#%"); more.count++) {
        const bool may_be_zero = more.count == 2 && ls_span_length(ls_span_trim(line)) == 1;
        if (more.count == LS_COUNT(more.numbers) || (*line.at == '0' && !may_be_zero) ||
            !ls_span_take_unsigned(&line, &more.numbers[more.count]))
            return false;
        line = ls_span_skip_any(line, " \t,;\"xX");
    }
    const bool found = more.count > sizes->count;
    *sizes = more;
    return found;
}

lifesimd_status ls_sizes_check(const ls_sizes *sizes, const ls_text *text, int64_t width, int64_t height)
{
    const uint64_t *numbers = sizes->numbers;
    const uint64_t across = (uint64_t)width;
    const uint64_t down = (uint64_t)height;
    /* A lone 1 is more likely a row that is too short. */
    bool agree =
        !sizes->count || (sizes->count == 1 && *numbers > 1 && (*numbers == across || *numbers == down));
    for (size_t i = 1; i < sizes->count; i++)
        agree |= (numbers[i - 1] == across && numbers[i] == down) ||
                 (numbers[i - 1] == down && numbers[i] == across);
    if (agree)
        return LIFESIMD_OK;
    return ls_fail(text->ctx, LIFESIMD_EDATA,
                   "%s:%" PRIu64
                   ": these numbers are neither cells nor the size of the board, which has %" PRId64
                   " row%s of %" PRId64 "; correct them, or remove them",
                   text->in->name, sizes->line, height, height == 1 ? "" : "s", width);
}

lifesimd_status ls_check_sides(const ls_bytes *in, const char *name, uint64_t rows, uint64_t columns)
{
    if (rows && columns && ls_max_u(rows, columns) <= LS_MAX_SIDE)
        return LIFESIMD_OK;
    return ls_fail(in->ctx, LIFESIMD_EDATA,
                   "%s: '%s' has %" PRIu64 " rows and %" PRIu64 " columns; each side must be from 1 to 2^60",
                   in->name, name, rows, columns);
}
