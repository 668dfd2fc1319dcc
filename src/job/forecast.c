#include "job/forecast.h"

#include "engine/choice.h"
#include "io/disk.h"

#include <inttypes.h>
#include <sys/stat.h>

uint64_t ls_output_disk_bytes(const ls_run *run, ls_rect window, uint64_t generations)
{
    if (!run->format->disk_bytes || run->codec != LS_CODEC_NONE)
        return 0;
    const ls_meta result = ls_run_result(run, window, run->board.meta.generation + generations);
    const ls_write_options options = ls_run_write_options(run, generations);
    return run->format->disk_bytes(&result, &options);
}

static lifesimd_status choose(ls_forecast *forecast, ls_outlook outlook)
{
    LS_TRY(ls_choose(&outlook, NULL, &forecast->engine));
    forecast->needs = forecast->engine->estimate(&outlook);
    return LIFESIMD_OK;
}

static lifesimd_status choose_for_cone(ls_run *run, ls_rect cone)
{
    ls_board part LS_CLOSED_AT_EXIT = {0};
    LS_TRY(ls_board_view_cone(&run->board, cone, &part));
    ls_outlook outlook = run->demands.outlook;
    outlook.board = &part;
    return choose(&run->forecast, outlook);
}

static lifesimd_status choose_for_board(ls_run *run, ls_rect window)
{
    ls_outlook outlook = run->demands.outlook;
    /* A forced engine is judged by the live cells, and not by the empty space round them. */
    if (run->stepper.forced && ls_is_unbounded(&run->board))
        LS_TRY(ls_board_hold(&run->board));
    if (!run->demands.stops) {
        const bool positional =
            run->destination.positional && run->format->fixed_stride && run->codec == LS_CODEC_NONE;
        outlook.window = window;
        outlook.sink = run->output_path ? ls_access_of(positional, run->options->io != LS_IO_URING)
                                        : LS_ACCESS_CONCURRENT;
    }
    LS_TRY(choose(&run->forecast, outlook));
    if (!run->forecast.needs.wants_read_ahead)
        return LIFESIMD_OK;
    /* What is read ahead comes out of the plan's memory, and not out of the output's. */
    ls_context *ctx = run->ctx;
    const uint64_t used_bytes = ctx->used_bytes;
    LS_TRY(ls_board_read_ahead(&run->board));
    ctx->plan_bytes -= ls_min_u(ctx->plan_bytes, ctx->used_bytes - ls_min_u(used_bytes, ctx->used_bytes));
    return choose(&run->forecast, outlook);
}

lifesimd_status ls_forecast_make(ls_run *run, ls_rect window)
{
    const ls_demands *demands = &run->demands;
    ls_forecast *forecast = &run->forecast;
    const ls_rect cone = ls_run_may_narrow(run)
                             ? ls_board_cone(&run->board, window, demands->outlook.least_generations)
                             : (ls_rect){0};
    /* Streaming comes first. Failing that, the driver steps the cone in place of the board, and so the choice
     * is made again. The plane never streams, and a choice for all of it would read all of it. */
    if (!cone.width || !ls_is_unbounded(&run->board))
        LS_TRY(choose_for_board(run, window));
    if (cone.width && !forecast->needs.streams)
        LS_TRY(choose_for_cone(run, cone));
    const ls_rect area = run->board.meta.area;
    const bool known = !forecast->needs.grows;
    forecast->output_bytes =
        known || !run->generations ? ls_output_disk_bytes(run, window, run->generations) : 0;
    forecast->saved_bytes = known && demands->saves_rows_to ? ls_packed_bytes(area.width, area.height) : 0;
    return LIFESIMD_OK;
}

/* The most disk that is taken at one time. The last save stays while the board is stepped, while the next is
 * made, and while the output is written. */
static uint64_t peak_bytes(const ls_run *run, uint64_t scratch_bytes, uint64_t saved_bytes)
{
    const ls_estimate *needs = &run->forecast.needs;
    const uint64_t output_bytes = run->destination.direct ? 0 : run->forecast.output_bytes;
    const uint64_t writing = ls_add_saturated(needs->streams ? scratch_bytes : needs->resting_bytes,
                                              ls_max_u(saved_bytes, output_bytes));
    return ls_add_saturated(saved_bytes, ls_max_u(scratch_bytes, writing));
}

static bool same_disk(const char *first, const char *second)
{
    struct stat a;
    struct stat b;
    return stat(first, &a) == 0 && stat(second, &b) == 0 && a.st_dev == b.st_dev;
}

/* A checkpoint that exists is already missing from the free space, so it is not counted twice. */
static uint64_t less_saved(const char *path, uint64_t bytes)
{
    struct stat saved;
    return stat(path, &saved) == 0 ? bytes - ls_min_u(bytes, (uint64_t)saved.st_blocks * 512) : bytes;
}

/* The scratch that the input was read into is left out for the same reason. */
lifesimd_status ls_forecast_check_disk(const ls_run *run)
{
    const ls_forecast *forecast = &run->forecast;
    const char *folder = run->ctx->scratch_folder;
    uint64_t bytes = peak_bytes(run, forecast->needs.scratch_bytes, 0);
    if (forecast->saved_bytes) {
        const char *path = run->demands.saves_rows_to;
        ls_destination saves;
        LS_TRY(ls_output_inspect(run->ctx, path, &saves));
        if (same_disk(saves.folder, folder))
            bytes = less_saved(path, peak_bytes(run, forecast->needs.scratch_bytes, forecast->saved_bytes));
        else
            LS_TRY(ls_require_disk(run->ctx, path, saves.folder,
                                   less_saved(path, ls_multiply_saturated(forecast->saved_bytes, 2))));
    }
    return ls_require_disk(run->ctx, run->destination.direct ? folder : run->output_path, folder, bytes);
}

/* With the scratch that the input was read into. That goes after the first interval, unless it is kept. */
static uint64_t all_scratch_bytes(const ls_run *run)
{
    const ls_estimate *needs = &run->forecast.needs;
    const bool stays = needs->streams || run->demands.keeps_first;
    const uint64_t beside_input =
        stays ? needs->scratch_bytes : ls_min_u(needs->scratch_bytes, needs->resting_bytes);
    return ls_max_u(needs->scratch_bytes, ls_add_saturated(run->ctx->scratch_bytes, beside_input));
}

void ls_forecast_summarise(const ls_run *run)
{
    const ls_forecast *forecast = &run->forecast;
    const ls_estimate *needs = &forecast->needs;
    const char *bound = needs->streams ? "" : "at least ";
    ls_summarise_board(run);
    ls_summarise(run, "generations", "%s",
                 run->options->loop            ? "one period"
                 : run->endless && run->census ? "until the board settles"
                 : run->endless                ? "until the board repeats"
                                               : ls_count_text(run->generations).text);
    ls_summarise(run, "output", "%s", run->output_path ? run->format->name : "none");
    if (run->frames_format)
        ls_summarise(run, "frames", "%s", run->frames_format->name);
    const char *engine =
        (needs->streams || run->stepper.forced) && forecast->engine ? forecast->engine->name : needs->summary;
    if (run->census && ls_is_unbounded(&run->board))
        engine = ls_engine_sparse.name;
    ls_summarise(run, "engine", "%s", run->generations ? engine : "none");
    ls_summarise(run, "kernel", "%s", ls_isa_names[run->stepper.kernel->isa]);
    ls_summarise(run, "io", "%s", ls_run_io_name(run));
    ls_summarise(run, "threads", "%" PRIu32, needs->threads);
    ls_summarise(run, "passes", "%s%" PRIu64, bound, needs->passes);
    if (needs->strips)
        ls_summarise(run, "strips", "%" PRId64, needs->strips);
    ls_summarise(run, "memory", "%s%s%s", bound,
                 ls_size_text(ls_add_saturated(run->ctx->used_bytes, needs->memory_bytes)).text,
                 needs->grows ? ", and more as the pattern grows" : "");
    ls_summarise(run, "budget", "%s", ls_size_text(run->ctx->budget_bytes).text);
    const uint64_t scratch_bytes = all_scratch_bytes(run);
    const uint64_t loading_bytes = run->ctx->most_scratch_bytes;
    const uint64_t disk_bytes =
        ls_add_saturated(peak_bytes(run, scratch_bytes, forecast->saved_bytes), run->demands.frames_bytes);
    ls_summarise(run, "disk", "%s%s%s", bound, ls_size_text(ls_max_u(loading_bytes, disk_bytes)).text,
                 !run->destination.direct && !forecast->output_bytes ? ", and the output" : "");
    ls_summarise(run, "scratch", "%s%s", bound, ls_size_text(ls_max_u(loading_bytes, scratch_bytes)).text);
}
