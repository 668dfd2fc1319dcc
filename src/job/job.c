#include "job/job.h"

#include "base/memory.h"
#include "base/pool.h"
#include "format/pattern/pattern.h"
#include "format/picture/picture.h"
#include "io/open.h"
#include "job/band.h"
#include "job/usage.h"
#include "objects/pattern.h"
#include "observe/driver.h"
#include "run/numbering.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static lifesimd_status open_board(ls_run *run)
{
    const ls_options *o = run->options;
    ls_read_options read = ls_options_read(o);
    read.takes_batch = !o->unattended;
    if (*o->pattern) {
        read.format = &ls_format_rle;
        LS_TRY(ls_pattern_open(run->ctx, o->pattern, &run->in));
    } else if (run->input_path) {
        LS_TRY((o->open_input ? o->open_input : ls_input_open)(run->ctx, run->input_path, o->io, &run->in));
    }
    if (run->in) {
        run->ctx->subject = run->in->name;
        return ls_format_load(&run->in, &read, &run->board, &run->input_format);
    }
    ls_rect soups = {.height = (int64_t)ls_max_u(o->count, 1)};
    if (o->count && o->shards)
        soups = ls_band_of(soups, o->shard - 1, o->shards);
    run->first_board = (uint64_t)soups.y;
    run->soup =
        ls_soups_of(run->ctx, read.width, read.height, o->density, o->seed + run->first_board, soups.height);
    const ls_meta meta = {
        .area = {0, 0, read.width, read.height},
        .world = ls_options_world(o),
        .is_batch = o->count,
        .boards = o->count ? (uint64_t)soups.height : 0,
    };
    run->board = (ls_board){.ctx = run->ctx, .meta = meta};
    ls_board_set_cells(&run->board, &ls_form_rows, &run->soup.source);
    return ls_grid_fit(run->ctx, "--random", &run->board.meta.world.grid, meta.area);
}

static lifesimd_status check_board(const ls_run *run)
{
    const ls_meta *meta = &run->board.meta;
    const char *name = run->in ? run->in->name : "--random";
    if (run->generations > UINT64_MAX - meta->generation)
        return ls_fail(run->ctx, LIFESIMD_EDATA, "%s: the generation would pass 2^64 - 1; run fewer", name);
    const ls_rect crop = run->options->crop;
    const ls_grid *grid = &meta->world.grid;
    if (!ls_grid_holds(grid, meta->area, crop))
        return ls_fail(
            run->ctx, LIFESIMD_EDATA,
            "%s: the --crop window does not fit on the %s board%s; X and Y count from its top-left cell",
            name, ls_sides_text(ls_grid_sides(grid, meta->area)).text,
            ls_grid_is_askew(grid) ? ", and cannot cross a shifted or twisted join" : "");
    return LIFESIMD_OK;
}

/* This comes before the input is opened, because a reader's scratch goes beside the output too. */
static lifesimd_status find_destination(ls_run *run)
{
    run->destination.direct = true;
    if (run->output_path)
        LS_TRY(ls_output_inspect(run->ctx, run->output_path, &run->destination));
    if (!run->destination.direct)
        run->ctx->scratch_folder = run->destination.folder;
    if (run->options->shards)
        run->ctx->temporary_tag = run->destination.name_hash;
    return LIFESIMD_OK;
}

/* Whether the name ends in what looks like a format's suffix, and not in a number, as "gen.100" does. */
static bool has_suffix(const char *path, ls_codec codec)
{
    const char *name = ls_last_part(path);
    const char *end = codec == LS_CODEC_NONE ? name + strlen(name) : strrchr(name, '.');
    const char *dot = memrchr(name, '.', (size_t)(end - name));
    return dot && dot > name && dot + 1 + strspn(dot + 1, "0123456789") < end;
}

static bool names_video(const char *path)
{
    static const char *const suffixes[] = {".mp4", ".webm", ".mov", ".mkv", ".avi"};
    const char *dot = strrchr(path, '.');
    for (size_t i = 0; dot && i < LS_COUNT(suffixes); i++)
        if (strcasecmp(dot, suffixes[i]) == 0)
            return true;
    return false;
}

/* IN may be the only copy of its rule, edges and other variables, and its name may promise another format
 * than it holds. */
static lifesimd_status check_replacement(const ls_run *run)
{
    const ls_format *old = run->input_format;
    if (run->options->to || !old || !ls_run_replaces_input(run))
        return LIFESIMD_OK;
    if (run->board.meta.shares_file)
        return ls_fail(run->ctx, LIFESIMD_EINVAL,
                       "%s: holds other variables too, which would be lost; name another OUT, or give --to "
                       "%s to replace it all the same",
                       run->output_path, run->format->name);
    if (old == run->format || old->only_cells)
        return LIFESIMD_OK;
    if (!old->open_sink)
        return ls_fail(run->ctx, LIFESIMD_EINVAL,
                       "%s: holds %s, which is only read; name another OUT, or give --to %s",
                       run->output_path, old->name, ls_format_rle.name);
    if (run->format->only_cells)
        return ls_fail(run->ctx, LIFESIMD_EINVAL,
                       "%s: holds %s, and by its suffix would be replaced by %s, which keeps no rule or "
                       "edges; give --to %s, or --to %s",
                       run->output_path, old->name, run->format->name, old->name, run->format->name);
    ls_warn(run->ctx, "%s: holds %s, and by its suffix is replaced by %s; give --to %s to keep the format",
            run->output_path, old->name, run->format->name, old->name);
    return LIFESIMD_OK;
}

static lifesimd_status choose_format(ls_run *run)
{
    const ls_options *o = run->options;
    const ls_format *by_suffix = ls_format_of_path(run->output_path ? run->output_path : "", &run->codec);
    LS_TRY(o->to || !run->output_path
               ? LIFESIMD_OK
               : ls_format_for_output(run->ctx, run->output_path, &by_suffix, &run->codec));
    const ls_format *input = run->input_format;
    run->format = o->to       ? o->to
                  : by_suffix ? by_suffix
                  : input     ? (input->open_sink ? input : &ls_format_rle)
                  : o->count  ? &ls_format_npy
                              : &ls_format_pbm;
    if (!o->to && !by_suffix && !run->destination.direct && has_suffix(run->output_path, run->codec))
        ls_warn(run->ctx, "%s: lifesimd does not know this suffix, and writes %s; %s", run->output_path,
                run->format->name,
                names_video(run->output_path) ? "for video, give --frames - | ffmpeg -i - life.mp4"
                                              : "give --to to choose a format");
    if (o->to_codec != LS_CODEC_NONE)
        run->codec = o->to_codec;
    if (run->destination.terminal && !o->dry_run && (run->format->binary || run->codec != LS_CODEC_NONE))
        return ls_fail(run->ctx, LIFESIMD_EINVAL,
                       "%s output is binary, and this is a terminal; name an output file, or give --to txt",
                       run->codec != LS_CODEC_NONE ? "compressed" : run->format->name);
    return check_replacement(run);
}

static lifesimd_status choose_frames_format(ls_run *run)
{
    const char *path = run->options->frames_path;
    const bool numbered = ls_numbering_places(path);
    ls_destination destination = {0};
    if (!*path)
        return LIFESIMD_OK;
    LS_TRY(ls_format_for_output(run->ctx, path, &run->frames_format, &run->frames_codec));
    LS_TRY(numbered ? LIFESIMD_OK : ls_output_inspect(run->ctx, path, &destination));
    if (!run->frames_format && destination.direct)
        run->frames_format = &ls_format_y4m;
    const ls_format *format = run->frames_format;
    if (!format)
        return ls_fail(
            run->ctx, LIFESIMD_EINVAL,
            "%s: --frames takes .npy, .y4m, .gif, or numbered files such as frame%%04d.png; for other "
            "video, add --frames - | ffmpeg -i - life.mp4",
            path);
    if (!numbered && !format->animated && !format->holds_batch)
        return ls_fail(run->ctx, LIFESIMD_EINVAL,
                       "%s: a %s file holds one frame; put %%d or %%04d in the name, for the frame's number",
                       path, format->name);
    if (destination.terminal && !run->options->dry_run)
        return ls_fail(
            run->ctx, LIFESIMD_EINVAL,
            "the frames are binary, and this is a terminal; add | ffmpeg -i - life.mp4, or give --watch "
            "in place of --frames");
    return LIFESIMD_OK;
}

static void clear_summary(lifesimd_job *job)
{
    free(job->summary);
    job->summary = NULL;
}

void ls_job_start(lifesimd_job *job, uint64_t budget_bytes, uint32_t threads)
{
    ls_context_init(&job->ctx, budget_bytes, threads);
    job->ctx.cancel = &job->cancel;
    job->ctx.progress = job->progress;
    job->ctx.progress_user = job->progress_user;
    clear_summary(job);
    job->running = true;
}

lifesimd_status ls_job_stop(lifesimd_job *job)
{
    ls_pool_stop(&job->ctx);
    if (job->ctx.status != LIFESIMD_OK)
        clear_summary(job);
    job->cancel = false;
    job->running = false;
    return job->ctx.status;
}

lifesimd_status ls_run_begin(ls_run *run, lifesimd_job *job, const char *input_path, const char *output_path)
{
    const ls_options *o = &job->options;
    ls_context *ctx = &job->ctx;
    ls_freed_release(&job->freed);
    ls_job_start(job, ls_options_budget(o), ls_options_threads(o));
    *run = (ls_run){
        ctx, o, input_path, output_path, &job->summary, ls_seconds(), .stepper = {ctx, .forced = o->engine}};
    for (size_t i = 0; ls_observer_wanted(run, i); i++)
        run->may_end_early |= ls_observer_wanted(run, i)->ends_run;
    run->endless = !o->has_generations && run->may_end_early;
    run->generations = o->info ? 0 : ls_options_generations(o);
    ctx->steps_total = run->endless ? 0 : (double)ls_max_u(run->generations, 1);

    if (ls_options_list_patterns(o))
        return LIFESIMD_OK;
    LS_TRY(ls_usage_check(run));
    LS_TRY(ls_poll(ctx));
    LS_TRY(ls_options_kernel(ctx, o, &run->stepper.kernel));
    LS_TRY(find_destination(run));
    LS_TRY(open_board(run));
    if (o->unattended && *ctx->warnings)
        return ls_fail(ctx, LIFESIMD_EDATA, "%s", ctx->warnings);
    LS_TRY(ls_usage_check_batch(run));
    /* A board that is in memory by now has had its one pass over the input. */
    const ls_source *rows = ls_board_cells(&run->board, &ls_form_rows);
    ctx->passes = !rows || rows->in_memory;
    /* Leaving the output its whole share, needed or not, lets a dry run find the same plan. */
    ctx->plan_bytes = ls_budget_left(ctx) - ls_min_u(ls_buffer_share(ctx), ls_budget_left(ctx) / 2);
    if (o->info)
        return LIFESIMD_OK;
    LS_TRY(check_board(run));
    ls_run_set_span(run, run->endless ? UINT64_MAX - run->board.meta.generation : run->generations);
    LS_TRY(choose_format(run));
    LS_TRY(choose_frames_format(run));
    return ls_usage_check_format(run);
}

lifesimd_status ls_run_end(ls_run *run, lifesimd_job *job)
{
    ls_sink_close(run->sink);
    ls_board_close(&run->board);
    ls_board_close(&run->cone);
    ls_board_close(&run->origin);
    ls_observers_close(run);
    ls_output_close(run->output);
    ls_output_close(run->report);
    ls_bytes_close(run->in);
    return ls_job_stop(job);
}
