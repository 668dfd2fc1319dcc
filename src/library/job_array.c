/* A job on a batch in the caller's memory. */
#include "base/machine.h"
#include "engine/batch/batch.h"
#include "format/packed/npy.h"
#include "job/job.h"
#include "rows/array.h"

/* Moving a cell in and out takes as long as so many generations. */
#define MOVING_GENERATIONS 32

static lifesimd_status check_options(ls_context *ctx, const ls_options *o, const ls_grid *grid)
{
    const char *option = ls_options_beyond(o, LS_FOR_ARRAY);
    if (option)
        return ls_fail(ctx, LIFESIMD_EINVAL,
                       "--%s has no meaning for an array in memory; use a job without it", option);
    if (ls_grid_has(grid, LS_AXIS_OPEN))
        return ls_fail(
            ctx, LIFESIMD_EINVAL,
            "with infinite edges the cells outgrow their array; give other edges, or put them on a board");
    return LIFESIMD_OK;
}

static lifesimd_status check_array(ls_context *ctx, const void *out, const void *cells, ls_element element,
                                   size_t boards, size_t width, size_t height)
{
    if (width < 1 || height < 1)
        return ls_fail(ctx, LIFESIMD_EINVAL, "a board needs a width and a height of at least 1");
    const uint64_t board_bytes = ls_multiply_saturated(ls_multiply_saturated(width, height), element.bytes);
    if (ls_multiply_saturated(board_bytes, ls_max_u(boards, 1)) > LS_MAX_SIDE)
        return ls_fail(ctx, LIFESIMD_EINVAL, "the array has more cells than memory can hold");
    if (boards && (!out || !cells))
        return ls_fail(ctx, LIFESIMD_EINVAL, "the pointer to an array is NULL");
    const uint64_t distance =
        ls_max_u((uintptr_t)out, (uintptr_t)cells) - ls_min_u((uintptr_t)out, (uintptr_t)cells);
    if (distance && distance < boards * board_bytes)
        return ls_fail(ctx, LIFESIMD_EINVAL, "the output overlaps the input, and is not the same array");
    return LIFESIMD_OK;
}

static lifesimd_status run_array(lifesimd_job *job, void *out, const void *cells, const char *dtype,
                                 size_t boards, size_t width, size_t height)
{
    const ls_options *o = &job->options;
    ls_context *ctx = &job->ctx;
    ls_npy_header type;
    ls_world world = ls_options_world(o);
    LS_TRY(check_options(ctx, o, &world.grid));
    if (!ls_npy_set_dtype(&type, dtype))
        return ls_fail(ctx, LIFESIMD_EINVAL, "the dtype '%.200s' is not bool, integer or float", dtype);
    LS_TRY(check_array(ctx, out, cells, type.element, boards, width, height));
    LS_TRY(ls_options_check_suffix(ctx, o, (int64_t)width, (int64_t)height));
    LS_TRY(ls_grid_fit(ctx, "the array", &world.grid, (ls_rect){0, 0, (int64_t)width, (int64_t)height}));
    ls_stepper stepper = {ctx, .forced = o->engine};
    LS_TRY(ls_options_kernel(ctx, o, &stepper.kernel));
    if (!boards)
        return LIFESIMD_OK;

    const ls_shape shape = {boards > 1 ? (int64_t)boards : 0, (int64_t)width, .height = (int64_t)height};
    ls_array array = ls_array_of(ctx, type.element, shape, cells, out);
    /* A bad value must not cost the caller the boards before it. */
    if (out == cells)
        LS_TRY(ls_array_check(&array));
    const ls_batch batch = {
        {{0, 0, shape.width, shape.height}, world, .is_batch = true, .boards = boards},
        ls_options_generations(o),
        .source = &array.source,
        .sink = &array.sink,
    };
    const ls_batch_plan plan = ls_batch_plan_for(&stepper, &batch);
    ctx->steps_total = (double)boards;
    return ls_batch_run(&stepper, &batch, &plan);
}

lifesimd_status lifesimd_job_run_array(lifesimd_job *job, void *out, const void *cells, const char *dtype,
                                       size_t boards, size_t width, size_t height)
{
    if (!job || job->running)
        return LIFESIMD_EINVAL;
    const ls_options *o = &job->options;
    /* Reading the system's limits would take longer than a small run. */
    const double board_cells = (double)width * (double)height;
    const double work =
        (double)boards * board_cells * (1 + (double)ls_options_generations(o) / MOVING_GENERATIONS);
    const uint32_t threads = work < LS_LARGE_WORK ? 1 : ls_options_threads(o);
    const bool small = threads == 1 && board_cells < LS_LARGE_WORK && !o->memory_bytes;
    ls_job_start(job, small ? LS_SMALL_WORK_BUDGET : ls_options_budget(o), threads);
    job->ctx.freed = &job->freed;
    run_array(job, out, cells, dtype ? dtype : "", boards, width, height);
    return ls_job_stop(job);
}
