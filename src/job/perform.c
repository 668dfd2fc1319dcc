#include "job/perform.h"

#include "engine/advance.h"
#include "format/picture/picture.h"
#include "job/batch.h"
#include "job/forecast.h"
#include "job/loop.h"
#include "job/report.h"
#include "job/shard.h"
#include "objects/catalogue.h"
#include "observe/driver.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>

/* If a side output fails after a run this long, OUT is kept under another name. A shorter run is easy to
 * repeat. */
#define LONG_RUN_SECONDS 10

static lifesimd_status describe_input(ls_run *run)
{
    ls_board *board = &run->board;
    ls_count population = 0;
    const bool has_position = ls_is_unbounded(board) && !board->meta.is_batch;
    if (has_position)
        LS_TRY(ls_board_hold(board));
    LS_TRY(ls_board_population(board, &population));
    ls_summarise(run, "format", "%s", run->input_format ? run->input_format->name : "random");
    ls_summarise_board(run);
    ls_summarise(run, "generation", "%" PRIu64, board->meta.generation);
    ls_summarise(run, "population", "%s", ls_count_text(population).text);
    if (has_position)
        ls_summarise(run, "position", "%" PRId64 ",%" PRId64, board->meta.area.x, board->meta.area.y);
    return LIFESIMD_OK;
}

/* The names go where the board would. */
static lifesimd_status list_patterns(ls_run *run)
{
    if (run->input_path || !run->output_path || strcmp(run->output_path, "-") != 0)
        return ls_fail(run->ctx, LIFESIMD_EINVAL, "--pattern list only prints the names; give it alone");
    LS_TRY(ls_run_open_side_output(run, run->output_path, &run->output));
    ls_printer list = {.out = ls_output_bytes(run->output)};
    for (size_t i = 0; ls_pattern_name_at(i); i++)
        LS_TRY(ls_print(&list, "%s\n", ls_pattern_name_at(i)));
    LS_TRY(ls_printer_flush(&list));
    return ls_run_publish(run);
}

static lifesimd_status open_sink(ls_run *run, ls_rect window)
{
    const ls_rect area = run->result.area;
    if (run->format == &ls_format_bits && !ls_run_knows_window(run))
        ls_warn(run->ctx, "raw bits do not hold their size; read these with --size %" PRId64 "x%" PRId64,
                area.width, area.height);
    const ls_write_options options = ls_run_write_options(run, run->last - run->board.meta.generation);
    return ls_format_open_sink(run->format, ls_output_bytes(run->output), ls_run_stepped(run), window,
                               &run->result, &options, &run->sink);
}

/* A run that streams computes its generations on the way. Statistics need them even if there is no output. */
static lifesimd_status write_board(ls_run *run)
{
    const ls_rect window = ls_run_on_stepped(run, ls_run_output_window(run));
    if (run->output)
        LS_TRY(open_sink(run, window));
    ls_run_count_sink(run);
    LS_TRY(run->forecast.needs.streams
               ? ls_advance_into(&run->stepper, &run->board, run->generations, window, run->sink)
               : ls_board_read(ls_run_stepped(run), window, run->sink));
    run->population = ls_counted(&run->counter);
    return ls_sink_finish(run->sink);
}

static lifesimd_status run_board(ls_run *run)
{
    const bool streams = run->forecast.needs.streams;
    if (!streams)
        LS_TRY(ls_drive(run));
    if (run->format->animated)
        return LIFESIMD_OK;
    run->result = ls_run_result(run, ls_run_output_window(run), run->last);
    if (run->output || streams)
        return write_board(run);
    if (!ls_run_wants_population(run))
        return LIFESIMD_OK;
    return run->options->crop.width
               ? ls_window_population(ls_run_stepped(run), ls_run_on_stepped(run, ls_run_window(run)),
                                      &run->population)
               : ls_board_population(&run->board, &run->population);
}

static lifesimd_status finish_side_outputs(ls_run *run)
{
    LS_TRY(ls_observers_finish(run));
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
    ls_output *outputs[LS_MOST_OBSERVERS + 2] = {[LS_MOST_OBSERVERS] = run->report, run->output};
    for (size_t i = 0; i < run->observer_count; i++)
        outputs[i] = run->observers[i].output;
    return ls_outputs_publish(outputs, LS_COUNT(outputs));
}

/* All files are opened first, so that a bad path does not cost the whole run. */
static lifesimd_status produce(ls_run *run)
{
    const ls_output_options options = {run->options->io, ls_run_sync(run), run->codec,
                                       run->forecast.output_bytes};
    LS_TRY(ls_format_offer_smaller(&run->board, ls_forecast_check_disk(run)));
    if (run->output_path)
        LS_TRY(ls_output_open(run->ctx, run->output_path, &options, &run->output));
    LS_TRY(ls_observers_open(run));
    LS_TRY(ls_report_open(run));
    LS_TRY(run->board.meta.is_batch ? ls_batch_produce(run) : run_board(run));
    LS_TRY(ls_poll(run->ctx));
    return ls_run_publish(run);
}

/* A reader of frames or video may leave when it has had enough. That is a failure only if something else is
 * lost. */
static lifesimd_status excuse_closed_pipe(ls_run *run, lifesimd_status status)
{
    const bool keeps_out = run->output_path && strcmp(run->output_path, "/dev/null") != 0;
    size_t results = (size_t)keeps_out + (*run->options->report_path != 0) + run->options->identify;
    for (size_t i = 0; i < run->observer_count; i++)
        results += run->observers[i].kind->path_offset > 0;
    const bool has_frames = run->frames_format || (keeps_out && run->format == &ls_format_y4m);
    if (run->ctx->error != EPIPE || !has_frames || results > 1)
        return status;
    ls_forget_failure(run->ctx);
    return LIFESIMD_OK;
}

lifesimd_status ls_run_perform(ls_run *run)
{
    if (ls_options_list_patterns(run->options))
        return list_patterns(run);
    if (run->options->info)
        return describe_input(run);
    if (run->options->shards && !run->board.meta.is_batch)
        return ls_shard_perform(run);
    if (ls_run_knows_window(run))
        LS_TRY(ls_run_check_picture(run));
    if (run->options->loop && !run->options->dry_run)
        LS_TRY(ls_loop_prepare(run));
    LS_TRY(ls_observers_plan(run));
    LS_TRY(run->board.meta.is_batch ? ls_batch_forecast(run) : ls_forecast_make(run, ls_run_window(run)));
    if (!run->options->dry_run)
        return excuse_closed_pipe(run, produce(run));
    ls_forecast_summarise(run);
    return LIFESIMD_OK;
}
