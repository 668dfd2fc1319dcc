#include "job/forecast.h"

#include "board/copy.h"
#include "engine/choice.h"
#include "engine/dense/dense.h"
#include "engine/repeat.h"
#include "format/pattern/pattern.h"
#include "io/disk.h"

#include <sys/stat.h>

ls_write_options ls_forecast_write_options(const ls_run *run, uint64_t generations)
{
    const ls_board *board = &run->board;
    ls_write_options options = {.live_bytes = LS_SIZE_UNKNOWN, .scale = run->options->scale};
    options.exact = run->format->picture && (run->options->unattended || run->input_format == run->format ||
                                             ls_run_replaces_input(run));
    if (generations == 0 && ls_board_tiles(board))
        options.live_bytes = ls_tilemap_bytes(ls_board_tiles(board));
    else if (generations == 0 && ls_board_rows(board)->next_live)
        options.live_bytes = ls_board_rows(board)->live_bytes;
    return options;
}

static bool has_frames(const ls_run *run)
{
    return ls_run_animates(run) || run->job->viewer;
}

/* The generations between two looks at the board, which a checkpoint may cut shorter. */
static uint64_t leg_of(const ls_run *run, uint64_t generations)
{
    if (run->options->until_stable)
        return ls_search_first_leg(generations);
    return has_frames(run) ? ls_min_u(ls_run_every(run), generations) : generations;
}

static bool starts_dense(const ls_run *run, uint64_t generations)
{
    const ls_board *board = &run->board;
    return !ls_on_plane(board) && ls_board_rows(board) && !ls_source_is_sparse(ls_board_rows(board)) &&
           !(generations &&
             ls_tiles_pay(&run->engine, board, (ls_outlook){generations, leg_of(run, generations)}));
}

static ls_plan plan_leg(const ls_engine *engine, uint64_t room, ls_task task, const ls_source *rows,
                        uint64_t generations)
{
    task.generations = ls_max_u(generations, 1);
    ls_request request = ls_request_for(engine, task, rows, LS_ACCESS_CONCURRENT);
    request.budget_bytes = room;
    return ls_plan_for(&request);
}

/* Takes the room of a copy from *room, if the engine would keep it in memory. */
static bool place_in_memory(ls_engine *engine, uint64_t *room, ls_task task, const ls_source *rows)
{
    const uint64_t bytes = ls_packed_bytes(rows->width, rows->height);
    const bool fits = ls_dense_fits(engine, task, rows, *room);
    *room -= fits ? bytes : 0;
    return fits;
}

/* A board on disk is read for each leg, frame and output. A search may get by without a hash of it. */
static uint64_t passes_on_disk(const ls_run *run, uint64_t legs, uint64_t passes_a_leg)
{
    const uint64_t looks = (has_frames(run) ? ls_add_saturated(legs, 1) : 0) +
                           (uint64_t)(*run->options->checkpoint_path != 0) + (uint64_t)!has_frames(run);
    return ls_add_saturated(ls_multiply_saturated(legs, passes_a_leg), looks);
}

/* For dense rows that are held between legs. */
static void foresee_legs(const ls_run *run, uint64_t generations, ls_source rows, ls_forecast *forecast)
{
    const ls_options *o = run->options;
    const uint64_t bytes = ls_packed_bytes(rows.width, rows.height);
    const bool copied_first = !rows.positional;
    rows.concurrent |= copied_first;
    rows.positional = true;
    uint64_t leg = leg_of(run, generations);
    const ls_task task = ls_task_for(&run->board.meta, leg);
    ls_engine engine = run->engine;
    uint64_t room = run->ctx->plan_bytes;
    const bool in_memory = rows.in_memory || place_in_memory(&engine, &room, task, &rows);
    if (!in_memory) {
        forecast->sweep_depth = (uint64_t)plan_leg(&engine, room, task, &rows, generations).sweep_depth;
        if (*o->checkpoint_path)
            leg = ls_min_u(leg, ls_max_u(LS_SHORTEST_LEG, forecast->sweep_depth));
    }
    ls_plan *plan = &forecast->plan;
    *plan = plan_leg(&engine, room, task, &rows, ls_min_u(leg, in_memory ? LS_SHORTEST_LEG : leg));

    /* A search may end after any leg. Each leg on disk writes a new copy before the old one goes. */
    const uint64_t legs = leg ? ls_divide_up_u(o->until_stable ? leg : generations, leg) : 0;
    const bool may_save = *o->checkpoint_path && generations > LS_SHORTEST_LEG;
    const uint64_t copies = o->until_stable ? ls_search_copies(generations) + copied_first
                            : in_memory     ? 1
                                            : ls_min_u(2, ls_min_u(2, legs) + copied_first + may_save);
    for (uint64_t copy = in_memory; copy < copies; copy++)
        if (!place_in_memory(&engine, &room, task, &rows))
            plan->disk_bytes = ls_add_saturated(plan->disk_bytes, bytes);
    plan->memory_bytes = ls_min_u(run->ctx->plan_bytes, plan->memory_bytes + run->ctx->plan_bytes - room);
    plan->passes = in_memory ? 1 : ls_add_saturated(passes_on_disk(run, legs, plan->passes), copied_first);
    forecast->resting_bytes = in_memory || !copies ? 0 : bytes;

    ls_codec codec = LS_CODEC_NONE;
    if (may_save && ls_format_of_path(o->checkpoint_path, &codec) != &ls_format_rle)
        forecast->checkpoint_bytes = bytes;
}

static void foresee_held(const ls_run *run, uint64_t generations, ls_rect window, ls_forecast *forecast)
{
    ls_source rows = *ls_board_rows(&run->board);
    const bool narrows = !ls_run_has_legs(run) && ls_run_may_narrow(run);
    /* A run that is watched may be ended at its first frame. */
    const ls_rect cone = ls_board_cone(&run->board, window, run->job->viewer ? 0 : generations);
    if (narrows && cone.width) {
        rows.width = cone.width;
        rows.height = cone.height;
    }
    foresee_legs(run, generations, rows, forecast);
}

ls_forecast ls_forecast_of(const ls_run *run, uint64_t generations, ls_rect window)
{
    const ls_board *board = &run->board;
    const bool stops = ls_run_has_legs(run) || has_frames(run);
    ls_forecast forecast = {.streams = !stops && ls_streams(&run->engine, board, generations, window),
                            .plan = {.passes = 1, .threads = 1}};
    forecast.dense = forecast.streams || starts_dense(run, generations);
    if (generations && !forecast.dense)
        return forecast;

    if (run->format->disk_bytes && run->codec == LS_CODEC_NONE) {
        const ls_meta result = ls_run_result(run, window, board->meta.generation + generations);
        const ls_write_options options = ls_forecast_write_options(run, generations);
        forecast.output_bytes = run->format->disk_bytes(&result, &options);
    }
    if (generations && forecast.streams) {
        const bool positional =
            run->destination.positional && run->format->fixed_stride && run->codec == LS_CODEC_NONE;
        const ls_access sink = ls_access_of(positional, run->options->io != LS_IO_URING);
        forecast.plan =
            ls_dense_window_plan(&run->engine, ls_task_for(&board->meta, generations), ls_board_rows(board),
                                 window, run->output_path ? sink : LS_ACCESS_CONCURRENT);
    } else if (forecast.dense && !forecast.streams && (generations || !ls_board_rows(board)->positional)) {
        foresee_held(run, generations, window, &forecast);
    }
    return forecast;
}

/* The last checkpoint stays while a leg runs, while the next is saved, and while the output is written. */
static uint64_t peak_bytes(const ls_run *run, const ls_forecast *forecast, uint64_t checkpoint_bytes)
{
    const uint64_t output_bytes = run->destination.direct ? 0 : forecast->output_bytes;
    if (forecast->streams)
        return ls_add_saturated(forecast->plan.disk_bytes, output_bytes);
    const uint64_t writing =
        ls_add_saturated(forecast->resting_bytes, ls_max_u(checkpoint_bytes, output_bytes));
    return ls_add_saturated(checkpoint_bytes, ls_max_u(forecast->plan.disk_bytes, writing));
}

uint64_t ls_forecast_disk_bytes(const ls_run *run, const ls_forecast *forecast)
{
    return peak_bytes(run, forecast, forecast->checkpoint_bytes);
}

static bool same_disk(const char *first, const char *second)
{
    struct stat a;
    struct stat b;
    return stat(first, &a) == 0 && stat(second, &b) == 0 && a.st_dev == b.st_dev;
}

/* A checkpoint that is there already has its room. */
static uint64_t less_saved(const ls_run *run, uint64_t bytes)
{
    struct stat saved;
    if (stat(run->options->checkpoint_path, &saved) != 0)
        return bytes;
    return bytes - ls_min_u(bytes, (uint64_t)saved.st_blocks * 512);
}

lifesimd_status ls_forecast_check_disk(const ls_run *run, const ls_forecast *forecast)
{
    const char *folder = run->ctx->scratch_folder;
    uint64_t bytes = peak_bytes(run, forecast, 0);
    if (forecast->checkpoint_bytes) {
        const char *path = run->options->checkpoint_path;
        ls_destination saves;
        LS_TRY(ls_output_inspect(run->ctx, path, &saves));
        if (same_disk(saves.folder, folder))
            bytes = less_saved(run, ls_forecast_disk_bytes(run, forecast));
        else
            LS_TRY(ls_require_disk(run->ctx, path, saves.folder,
                                   less_saved(run, ls_multiply_saturated(forecast->checkpoint_bytes, 2))));
    }
    return ls_require_disk(run->ctx, run->destination.direct ? folder : run->output_path, folder, bytes);
}
