/* The start and the end of a run. */
#include "job/run.h"

#include "base/machine.h"
#include "base/memory.h"
#include "base/pool.h"
#include "board/copy.h"
#include "engine/repeat.h"
#include "format/pattern/pattern.h"
#include "format/picture/picture.h"
#include "io/open.h"
#include "io/target.h"

#include <inttypes.h>
#include <string.h>

static lifesimd_status choose_kernel(ls_run *run)
{
    const ls_options *o = run->options;
    run->stepper.kernel = o->has_isa ? ls_kernel_for(o->isa) : ls_kernel_best();
    if (!run->stepper.kernel)
        return ls_fail(run->ctx, LIFESIMD_EUNSUPPORTED,
                       "this CPU cannot run the %s kernel; leave out --kernel to get %s",
                       ls_isa_names[o->isa], ls_isa_names[ls_kernel_best()->isa]);
    return LIFESIMD_OK;
}

static lifesimd_status open_board(ls_run *run)
{
    const ls_read_options *read = &run->options->read;
    if (run->input_path) {
        LS_TRY((run->job->open_input ? run->job->open_input : ls_input_open)(run->ctx, run->input_path,
                                                                             run->options->io, &run->in));
        run->ctx->subject = run->in->name;
        return ls_format_load(&run->in, read, &run->board, &run->input_format);
    }
    run->soup = ls_soup_of(run->ctx, read->width, read->height, run->options->density, run->options->seed);
    const ls_meta meta = {
        .area = {0, 0, read->width, read->height},
        .world = {read->has_rule ? read->rule : ls_rule_of_counts(LIFESIMD_CONWAY),
                  read->grid ? read->grid : &ls_grid_dead},
    };
    run->board = (ls_board){.ctx = run->ctx, .meta = meta};
    ls_board_set_cells(&run->board, &ls_form_rows, &run->soup.source);
    return LIFESIMD_OK;
}

static lifesimd_status check_board(const ls_run *run)
{
    const ls_meta *meta = &run->board.meta;
    const char *name = run->in ? run->in->name : "--random";
    if (run->generations > UINT64_MAX - meta->generation)
        return ls_fail(run->ctx, LIFESIMD_EDATA, "%s: the generation would pass 2^64 - 1; run fewer", name);
    const ls_rect crop = run->options->crop;
    if (!ls_grid_holds(meta->world.grid, meta->area, crop))
        return ls_fail(run->ctx, LIFESIMD_EDATA,
                       "%s: the --crop window does not fit on the %" PRId64 "x%" PRId64
                       " board; X and Y count from its top-left cell",
                       name, meta->area.width, meta->area.height);
    return LIFESIMD_OK;
}

static void set_span(ls_run *run)
{
    run->first = run->board.meta.generation;
    if (run->endless)
        run->generations = UINT64_MAX - run->first;
    run->last = run->first + run->generations;
    if (*run->options->stats_path) {
        ls_stats_init(&run->stats, run->first, ls_run_every(run), run->last);
        run->stepper.log = &run->stats.log;
    }
}

/* Before the input is opened, because a reader's scratch goes beside the output too. */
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

/* IN may be the only copy of its rule and edges, and its name may promise another format than it holds. */
static lifesimd_status check_replacement(const ls_run *run)
{
    const ls_format *old = run->input_format;
    if (run->options->to || !old || old == run->format || old->only_cells || !ls_run_replaces_input(run))
        return LIFESIMD_OK;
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
    run->format = o->to               ? o->to
                  : by_suffix         ? by_suffix
                  : run->input_format ? run->input_format
                                      : &ls_format_pbm;
    if (!o->to && !by_suffix && !run->destination.direct && has_suffix(run->output_path, run->codec))
        ls_warn(run->ctx,
                "%s: lifesimd does not know this suffix, and writes %s; give --to to choose a format",
                run->output_path, run->format->name);
    if (o->to_codec != LS_CODEC_NONE)
        run->codec = o->to_codec;
    if (run->destination.terminal && !o->dry_run && (run->format->binary || run->codec != LS_CODEC_NONE))
        return ls_fail(run->ctx, LIFESIMD_EINVAL,
                       "%s output is binary, and this is a terminal; name an output file, or give --to txt",
                       run->codec != LS_CODEC_NONE ? "compressed" : run->format->name);
    return check_replacement(run);
}

static void add_demands(ls_run *run)
{
    const ls_options *o = run->options;
    const bool frames = ls_run_animates(run) || run->job->viewer;
    const bool saves = *o->checkpoint_path && run->generations > LS_SHORTEST_LEG;
    const uint64_t interval = o->until_stable ? ls_search_first_leg(run->generations)
                              : frames        ? ls_min_u(ls_run_every(run), run->generations)
                                              : run->generations;
    ls_codec codec = LS_CODEC_NONE;
    run->demands = (ls_demands){
        .outlook = {run->generations, interval,
                    .least_generations = o->until_stable    ? interval
                                         : run->job->viewer ? 0
                                                            : run->generations,
                    .least_interval = saves ? LS_SHORTEST_LEG : 0,
                    .copies = o->until_stable ? ls_search_copies(run->generations) : 0,
                    .reads = 1 + (uint64_t)(*o->checkpoint_path != 0), .reads_each = frames},
        .stops = frames || ls_run_has_legs(run),
        .whole_board = ls_run_has_legs(run) || *o->stats_path,
        .keeps_first = o->until_stable,
        .saves_rows_to = saves && ls_format_of_path(o->checkpoint_path, &codec) != &ls_format_rle
                             ? o->checkpoint_path
                             : NULL,
    };
}

ls_write_options ls_run_write_options(const ls_run *run, uint64_t generations)
{
    const bool holds_cells =
        run->options->unattended || run->input_format == run->format || ls_run_replaces_input(run);
    return (ls_write_options){generations ? LS_SIZE_UNKNOWN : ls_board_live_bytes(&run->board),
                              run->options->scale, .exact = run->format->picture && holds_cells};
}

lifesimd_status ls_run_begin(ls_run *run, lifesimd_job *job, const char *input_path, const char *output_path)
{
    const ls_options *o = &job->options;
    ls_context *ctx = &job->ctx;
    const uint32_t cpus = o->threads == 1 ? 1 : ls_usable_cpus();
    ls_context_init(ctx, o->memory_bytes ? o->memory_bytes : ls_usable_memory() / 2,
                    o->threads ? (uint32_t)ls_min_u(o->threads, cpus) : cpus);
    ctx->cancel = &job->cancel;
    ctx->progress = job->progress;
    ctx->progress_user = job->progress_user;
    job->summary[0] = '\0';
    *run = (ls_run){job, ctx, o, input_path, output_path, ls_seconds(), .stepper.ctx = ctx};
    run->endless = !o->has_generations && (o->until_stable || job->viewer);
    run->generations = o->info ? 0 : o->has_generations ? o->generations : 1;
    run->stepper.forced = o->engine;
    ctx->steps_total = run->endless ? 0 : (double)ls_max_u(run->generations, 1);

    LS_TRY(ls_usage_check(run));
    LS_TRY(ls_usage_check_paths(run));
    LS_TRY(ls_poll(ctx));
    LS_TRY(choose_kernel(run));
    LS_TRY(find_destination(run));
    LS_TRY(open_board(run));
    if (o->unattended && *ctx->warnings)
        return ls_fail(ctx, LIFESIMD_EDATA, "%s", ctx->warnings);
    const ls_source *rows = ls_board_cells(&run->board, &ls_form_rows);
    ctx->passes = !rows || rows->in_memory; /* It has been read already. */
    /* Leaving the output its whole share, needed or not, lets a dry run find the same plan. */
    ctx->plan_bytes = ls_budget_left(ctx) - ls_min_u(ls_buffer_share(ctx), ls_budget_left(ctx) / 2);
    if (o->info)
        return LIFESIMD_OK;
    LS_TRY(check_board(run));
    set_span(run);
    LS_TRY(choose_format(run));
    add_demands(run);
    return ls_usage_check_format(run);
}

bool ls_run_animates(const ls_run *run)
{
    return run->format == &ls_format_gif;
}

lifesimd_status ls_run_open_side_output(const ls_run *run, const char *path, ls_output **output)
{
    ls_output_options options = {.method = LS_IO_STREAM, .sync = ls_run_sync(run)};
    ls_format_of_path(path, &options.codec);
    return *path ? ls_output_open(run->ctx, path, &options, output) : LIFESIMD_OK;
}

/* An end that is a pipe can only stream, so the other one's method is the one to name. */
const char *ls_run_io_name(const ls_run *run)
{
    if (run->job->io_name)
        return run->job->io_name;
    const ls_io_method reading = run->in ? run->in->method : LS_IO_STREAM;
    if (reading != LS_IO_STREAM)
        return ls_io_names[reading];
    if (run->output)
        return ls_io_names[ls_output_bytes(run->output)->method];
    return ls_io_names[run->destination.direct || run->options->io == LS_IO_AUTO ? LS_IO_STREAM
                                                                                 : run->options->io];
}

bool ls_run_may_narrow(const ls_run *run)
{
    return run->options->crop.width && !run->demands.whole_board && ls_board_can_reread(&run->board);
}

lifesimd_status ls_run_narrow(ls_run *run, uint64_t generations)
{
    if (!generations || !ls_run_may_narrow(run))
        return LIFESIMD_OK;
    const ls_rect window = ls_run_window(run);
    const ls_rect cone = ls_board_cone(&run->board, window, generations);
    run->cone_window = (ls_rect){window.x - cone.x, window.y - cone.y, window.width, window.height};
    return cone.width ? ls_board_cut(&run->board, cone, &run->cone) : LIFESIMD_OK;
}

void ls_run_end_at(ls_run *run, uint64_t generation)
{
    run->last = generation;
    if (run->stepper.log)
        ls_stats_end_at(&run->stats, generation);
}

ls_rect ls_run_window(const ls_run *run)
{
    const ls_meta *meta = &run->board.meta;
    return ls_grid_wrap(meta->world.grid, meta->area,
                        run->options->crop.width ? run->options->crop : meta->area);
}

ls_meta ls_run_result(const ls_run *run, ls_rect window, uint64_t generation)
{
    ls_meta result = run->board.meta;
    result.generation = generation;
    if (window.width < result.area.width || window.height < result.area.height)
        if (result.world.grid == &ls_grid_torus)
            result.world.grid = &ls_grid_dead;
    result.area = ls_grid_is_plane(result.world.grid) ? window : (ls_rect){0, 0, window.width, window.height};
    return result;
}

lifesimd_status ls_run_end(ls_run *run)
{
    ls_sink_close(run->sink);
    ls_output_close(run->output);
    ls_output_close(run->report);
    ls_stats_close(&run->stats);
    ls_board_close(&run->board);
    ls_board_close(&run->cone);
    ls_board_close(&run->origin);
    ls_bytes_close(run->resumed);
    ls_bytes_close(run->in);
    ls_pool_stop(run->ctx);
    if (run->ctx->status != LIFESIMD_OK)
        run->job->summary[0] = '\0';
    run->job->cancel = false;
    return run->ctx->status;
}
