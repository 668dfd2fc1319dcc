#include "job/summary.h"

#include "board/copy.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void ls_summarise(const ls_run *run, const char *key, const char *format, ...)
{
    char value[256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(value, sizeof value, format, arguments);
    va_end(arguments);
    char *summary = run->job->summary;
    const size_t length = strlen(summary);
    snprintf(summary + length, sizeof run->job->summary - length, "%s: %s\n", key, value);
}

void ls_summarise_board(const ls_run *run, ls_rect area)
{
    ls_summarise(run, "width", "%" PRId64, area.width);
    ls_summarise(run, "height", "%" PRId64, area.height);
    ls_summarise(run, "rule", "%s", ls_rule_text(&run->board.meta.world.rule).text);
    ls_summarise(run, "edges", "%s", run->board.meta.world.grid->name);
}

lifesimd_status ls_summarise_info(ls_run *run)
{
    ls_board *board = &run->board;
    const bool plane = ls_grid_is_plane(board->meta.world.grid);
    if (plane)
        LS_TRY(ls_board_hold(board));
    const ls_rect area = board->meta.area;
    ls_count population = 0;
    LS_TRY(ls_board_population(board, &population));
    ls_summarise(run, "format", "%s", run->input_format ? run->input_format->name : "random");
    ls_summarise_board(run, area);
    ls_summarise(run, "generation", "%" PRIu64, board->meta.generation);
    ls_summarise(run, "population", "%s", ls_count_text(population).text);
    if (plane)
        ls_summarise(run, "position", "%" PRId64 ",%" PRId64, area.x, area.y);
    return LIFESIMD_OK;
}

void ls_summarise_period(const ls_run *run)
{
    if (!run->options->until_stable)
        return;
    ls_summarise(run, "generation", "%" PRIu64, run->last);
    if (run->period) {
        ls_summarise(run, "period", "%" PRIu64, run->period);
        return;
    }
    ls_summarise(run, "period", "none");
    if (run->endless)
        ls_warn(run->ctx, "the board has not repeated by generation 2^64 - 1, which is the last");
}
