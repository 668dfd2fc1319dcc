/* The middle of a run: from an open board to published files. */
#include "job/run.h"

#include "job/animation.h"
#include "job/checkpoint.h"
#include "job/course.h"
#include "job/forecast.h"
#include "job/report.h"
#include "job/shard.h"
#include "job/summary.h"
#include "job/viewer.h"

#include <inttypes.h>

/* If a side output cannot be written, a shorter run is better made again than left lying about. */
#define LONG_RUN_SECONDS 10

/* On the plane, a result without --crop is as large as its live cells. */
static lifesimd_status final_window(const ls_run *run, ls_rect *window)
{
    *window = ls_run_window(run);
    if (ls_run_knows_window(run))
        return LIFESIMD_OK;
    if (window->width == 0 && !run->format->holds_empty)
        *window = (ls_rect){0, 0, 1, 1};
    return LIFESIMD_OK;
}

static lifesimd_status discard(ls_sink *sink, ls_rect rect, const uint8_t *rows, size_t stride)
{
    (void)rows;
    (void)stride;
    return ls_ignore_zeros(sink, rect);
}

/* Statistics and the report need the run, even if nobody wants its board. */
static lifesimd_status run_unwritten(ls_run *run, ls_rect window)
{
    ls_sink nowhere = {run->ctx,           window.width,     window.height,           .positional = true,
                       .concurrent = true, .write = discard, .zeros = ls_ignore_zeros};
    return ls_advance_into(&run->stepper, &run->board, ls_run_left(run), window, &nowhere);
}

/* The generations still to go are computed on the way. */
static lifesimd_status write_board(ls_run *run, bool streams)
{
    const uint64_t generations = run->last - ls_run_stepped(run)->meta.generation;
    ls_rect window;
    LS_TRY(final_window(run, &window));
    run->result = ls_run_result(run, window, run->last);
    if (!run->output)
        return streams ? run_unwritten(run, window) : LIFESIMD_OK;
    if (run->format == &ls_format_bits && !ls_run_knows_window(run))
        ls_warn(run->ctx, "raw bits do not hold their size; read these with --size %" PRId64 "x%" PRId64,
                window.width, window.height);
    const ls_write_options options = ls_run_write_options(run, generations);
    LS_TRY(run->format->open_sink(ls_output_bytes(run->output), &run->result, &options, &run->sink));
    if (streams)
        LS_TRY(ls_advance_into(&run->stepper, &run->board, generations, window, run->sink));
    else
        LS_TRY(ls_board_read(ls_run_stepped(run), run->cone.ctx ? run->cone_window : window, run->sink));
    return ls_sink_finish(run->sink);
}

static lifesimd_status advance_unless_narrowed(ls_run *run)
{
    LS_TRY(ls_run_narrow(run, run->generations));
    LS_TRY(run->generations ? ls_advance(&run->stepper, ls_run_stepped(run), run->generations)
                            : ls_board_hold(&run->board));
    return ls_log_board(run->stepper.log, &run->board);
}

/* All are opened first, so that a bad path does not cost the whole run. */
static lifesimd_status open_outputs(ls_run *run)
{
    const ls_options *o = run->options;
    const ls_output_options options = {o->io, ls_run_sync(run), run->codec, run->forecast.output_bytes};
    if (run->output_path)
        LS_TRY(ls_output_open(run->ctx, run->output_path, &options, &run->output));
    ls_output *stats = NULL;
    LS_TRY(ls_run_open_side_output(run, o->stats_path, &stats));
    if (stats)
        LS_TRY(ls_stats_open(&run->stats, run->ctx, stats, ls_run_has_legs(run)));
    return ls_report_open(run);
}

static lifesimd_status finish_side_outputs(ls_run *run)
{
    if (run->stats.output) {
        LS_TRY(ls_stats_finish(&run->stats));
        LS_TRY(ls_output_complete(run->stats.output));
    }
    LS_TRY(ls_report_write(run));
    return run->report ? ls_output_complete(run->report) : LIFESIMD_OK;
}

lifesimd_status ls_run_publish(ls_run *run)
{
    if (run->output)
        LS_TRY(ls_output_complete(run->output));
    const lifesimd_status status = finish_side_outputs(run);
    if (status == LIFESIMD_EIO && run->output && ls_seconds() - run->started >= LONG_RUN_SECONDS)
        ls_output_keep(run->output);
    LS_TRY(status);
    ls_output *const outputs[] = {run->stats.output, run->report, run->output};
    LS_TRY(ls_outputs_publish(outputs, LS_COUNT(outputs)));
    if (*run->options->checkpoint_path)
        ls_checkpoint_remove(run);
    return LIFESIMD_OK;
}

static lifesimd_status produce(ls_run *run)
{
    if (*run->options->checkpoint_path)
        LS_TRY(ls_checkpoint_try(run));
    LS_TRY(ls_forecast_check_disk(run));
    LS_TRY(open_outputs(run));
    if (ls_run_has_legs(run))
        LS_TRY(ls_course_run(run, run->forecast.needs.pass_generations));
    else if (run->job->viewer)
        LS_TRY(ls_viewer_run(run));
    else if (!run->forecast.needs.streams && !ls_run_animates(run))
        LS_TRY(advance_unless_narrowed(run));
    LS_TRY(ls_run_animates(run) ? ls_animation_write(run) : write_board(run, run->forecast.needs.streams));
    LS_TRY(ls_poll(run->ctx));
    ls_summarise_period(run);
    return ls_run_publish(run);
}

lifesimd_status ls_run_perform(ls_run *run)
{
    if (run->options->info)
        return ls_summarise_info(run);
    if (run->options->shards)
        return ls_shard_perform(run);
    LS_TRY(ls_animation_check(run));
    LS_TRY(ls_forecast_make(run, ls_run_window(run)));
    if (run->options->dry_run) {
        ls_forecast_summarise(run);
        return LIFESIMD_OK;
    }
    return produce(run);
}
