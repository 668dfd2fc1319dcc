/* What the formats with counts share: RLE, dblife and MCell. */
#include "format/pattern/pattern.h"

#include "base/memory.h"
#include "base/numbers.h"

/* How many live cells long runs may describe, so that a few bytes cannot fill the disk. */
#define RUN_ALLOWANCE_CELLS ((uint64_t)1 << 31)
#define RUN_CELLS_PER_BYTE ((uint64_t)1 << 22)

enum { LONGEST_COUNT = 32 };

lifesimd_status ls_pattern_read_count(ls_pattern *pattern, int64_t *count)
{
    ls_text *text = &pattern->text;
    ls_span ahead = ls_text_ahead(text, LONGEST_COUNT);
    *count = 1;
    if (!ls_is_digit(*ahead.at))
        return LIFESIMD_OK;
    if (*ahead.at == '0')
        return ls_text_fail(
            text, "a count starts with 0; remove it, or name the live characters of a picture with --live");
    if (!ls_span_take_signed(&ahead, count) || *count > LS_MAX_SIDE)
        return ls_text_fail(text, "a run is longer than 2^60 cells");
    text->at = ahead.at;
    if (ls_span_empty(ahead) || *ahead.at == '\n')
        return ls_text_fail(text, "the line ends after a count; the file may be cut off");
    return LIFESIMD_OK;
}

lifesimd_status ls_pattern_draw_long_run(ls_pattern *pattern, bool live, int64_t length)
{
    ls_pen *pen = &pattern->pen;
    const int64_t x = ls_pen_x(pen);
    if (length > LS_MAX_SIDE - x)
        return ls_text_fail(&pattern->text, "the pattern is more than 2^60 cells wide");
    LS_TRY(ls_pen_move(pen, x + length, pen->y));
    if (!live)
        return LIFESIMD_OK;
    const uint64_t cells = pattern->long_run_cells =
        ls_add_saturated(pattern->long_run_cells, (uint64_t)length);
    const uint64_t excess = cells - ls_min_u(cells, RUN_ALLOWANCE_CELLS);
    if (excess / RUN_CELLS_PER_BYTE > pattern->text.offset && cells / 2 > ls_budget_left(pattern->text.ctx))
        return ls_text_fail_as(
            &pattern->text, LIFESIMD_ENOMEM,
            "the runs so far are so long that they need a memory budget of at least %s; raise --memory",
            ls_size_text(cells / 2).text);
    return ls_canvas_add_run(&pattern->canvas, x, pen->y, length);
}
