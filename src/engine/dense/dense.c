#include "engine/dense/dense.h"

#include "base/bits.h"
#include "base/memory.h"
#include "base/pool.h"
#include "engine/dense/sweep.h"
#include "rows/placement.h"

/* All that a plan needs. It is taken before the first cell changes. */
typedef struct {
    ls_sweep sweep;
    ls_store *stores[2];
    ls_store *replay;
    ls_store *callers; /* In place, this is stores[0], and is not ours to close. */
    ls_store *spare;   /* The same for stores[1], if the stepper has a spare. */
} resources;

ls_task ls_task_for(const ls_meta *meta, uint64_t generations)
{
    ls_grid grid = meta->world.grid;
    grid.x = grid.x == LS_AXIS_OPEN ? LS_AXIS_DEAD : grid.x;
    grid.y = grid.y == LS_AXIS_OPEN ? LS_AXIS_DEAD : grid.y;
    return (ls_task){&meta->world.rule, grid, meta->generation, generations};
}

ls_request ls_request_for(const ls_stepper *stepper, ls_task task, const ls_source *source, ls_access sink)
{
    return (ls_request){
        .width = source->width,
        .height = source->height,
        .wrap_columns = task.grid.x == LS_AXIS_JOINED,
        .wrap_rows = task.grid.y == LS_AXIS_JOINED,
        .askew_columns = ls_axis_is_askew(task.grid.x),
        .askew_rows = ls_axis_is_askew(task.grid.y),
        .brief_halo = !ls_halo_lasts(task.rule, &task.grid),
        .reach = task.rule->reach,
        .generations = task.generations,
        .budget_bytes = ls_budget_room(stepper->ctx),
        .threads = stepper->ctx->threads,
        .kernel = stepper->kernel,
        .source = ls_access_of(source->positional, source->concurrent),
        .sink = sink,
    };
}

static lifesimd_status acquire(resources *r)
{
    ls_sweep *sweep = &r->sweep;
    ls_context *ctx = sweep->workers.ctx;
    const ls_plan *plan = sweep->plan;
    const int64_t width = sweep->request->width;
    const int64_t height = sweep->request->height;
    LS_TRY(ls_pool_start(ctx, plan->threads));
    sweep->workers.workspaces = ls_alloc(ctx, plan->threads * plan->workspace_bytes);
    sweep->populations = ls_alloc(ctx, (uint64_t)(plan->sweep_depth + 1) * sizeof *sweep->populations);
    if (plan->hold != LS_HOLD_RESIDENT)
        sweep->buffers = ls_alloc(ctx, plan->buffer_bytes);
    LS_TRY(ctx->status);
    for (uint32_t i = (uint32_t)(r->callers != NULL) + (r->spare != NULL); i < (uint32_t)plan->hold; i++)
        LS_TRY(ls_store_in_memory(ctx, width, height, &r->stores[i]));
    for (uint32_t i = 0; i < plan->scratch_stores; i++)
        LS_TRY((plan->scratch_in_memory ? ls_store_in_memory : ls_store_on_disk)(ctx, width, height,
                                                                                 &r->stores[i]));
    if (!plan->replay)
        return LIFESIMD_OK;
    return (plan->replay_on_disk ? ls_store_on_disk : ls_store_in_memory)(
        ctx, width, ls_min(2 * plan->sweep_depth * plan->reach, height), &r->replay);
}

static void close_store(ls_store *store)
{
    if (store)
        ls_source_close(&store->source);
}

static void release(resources *r)
{
    ls_context *ctx = r->sweep.workers.ctx;
    close_store(r->replay);
    close_store(r->spare ? NULL : r->stores[1]);
    close_store(r->callers ? NULL : r->stores[0]);
    ls_free(ctx, r->sweep.buffers);
    ls_free(ctx, (void *)r->sweep.populations);
    ls_free(ctx, r->sweep.workers.workspaces);
}

static lifesimd_status run_resident(resources *r, ls_population_log *log, ls_source *source, ls_sink *sink)
{
    const ls_sweep *sweep = &r->sweep;
    const ls_request *request = sweep->request;
    const ls_rect board = {0, 0, request->width, request->height};
    ls_store *now = r->stores[0];
    ls_store *next = r->stores[1];
    if (!r->callers)
        LS_TRY(ls_workers_read(&sweep->workers, source, board, now->cells, now->stride));
    if (ls_log_due(log, sweep->generation))
        LS_TRY(ls_log_record(log, sweep->generation,
                             ls_bits_count(now->cells, now->stride * (size_t)board.height)));

    for (uint64_t done = 0; done < request->generations;) {
        ls_stage stage = {
            .step = ls_step_whole(next->cells, now->cells, now->stride, board.width, board.height,
                                  request->wrap_columns, request->wrap_rows),
            .rule = sweep->rule,
            .bottom = board.height,
            .board_cells = (double)board.width * (double)board.height,
        };
        const uint64_t depth = ls_min_u((uint64_t)sweep->plan->stage_depth, request->generations - done);
        stage.step.dst_stride = next->stride;
        stage.step.depth = (int32_t)depth;
        stage.step.count_when = ls_log_mask(log, sweep->generation + done, stage.step.depth);
        stage.step.counted = board;
        stage.step.populations = sweep->populations;
        LS_TRY(ls_stage_run(&sweep->workers, &stage));
        LS_TRY(ls_log_collect(log, sweep->generation + done + 1, sweep->populations, depth));
        done += depth;
        ls_store *previous = now;
        now = next;
        next = previous;
    }
    if (r->callers && (now == r->callers || ls_store_swap(r->callers, now)))
        return LIFESIMD_OK;
    return ls_workers_write(&sweep->workers, sink, board, now->cells, now->stride);
}

static lifesimd_status run_sweeps(resources *r, ls_population_log *log, ls_source *source, ls_sink *sink)
{
    ls_sweep sweep = r->sweep;
    const ls_plan *plan = sweep.plan;
    uint32_t turn = 0;
    if (plan->spool_input) {
        LS_TRY(ls_source_copy(source, &r->stores[0]->sink, 0));
        source = &r->stores[turn++]->source;
    }
    for (uint64_t left = sweep.request->generations; left; left -= (uint64_t)sweep.depth) {
        sweep.depth = (int64_t)ls_min_u((uint64_t)plan->sweep_depth, left);
        const bool last = left == (uint64_t)sweep.depth && !plan->spool_output;
        ls_store *between = r->stores[plan->hold == LS_HOLD_IN_PLACE ? 0 : turn++ % 2];
        sweep.source = source;
        sweep.sink = last ? sink : &between->sink;
        const ls_store *store = ls_store_behind(source);
        const bool read_once = !source->positional || (store && sweep.sink == &store->sink);
        sweep.replay = read_once ? r->replay : NULL;
        LS_TRY(ls_sweep_run(&sweep));
        LS_TRY(ls_log_collect(log, sweep.generation, sweep.populations, (uint64_t)sweep.depth + 1));
        sweep.generation += (uint64_t)sweep.depth;
        source = last ? NULL : &between->source;
    }
    return source ? ls_source_copy(source, sink, 0) : LIFESIMD_OK;
}

lifesimd_status ls_dense_follow(ls_stepper *stepper, ls_task task, const ls_request *request,
                                const ls_plan *plan, ls_source *source, ls_sink *sink)
{
    resources r = {
        .sweep =
            {
                .request = request,
                .plan = plan,
                .workers = {stepper->ctx, stepper->kernel, plan->threads, NULL, plan->workspace_bytes},
                .rule = task.rule,
                .grid = &task.grid,
                .log = stepper->log,
                .generation = task.generation,
            },
        .callers = request->in_place ? ls_store_behind(source) : NULL,
        .spare = request->in_place ? stepper->spare : NULL,
    };
    r.stores[0] = r.callers;
    r.stores[1] = r.spare;
    stepper->ctx->passes += request->in_place ? 0 : plan->passes - source->in_memory;
    lifesimd_status status = acquire(&r);
    if (status == LIFESIMD_OK)
        status = (plan->hold == LS_HOLD_RESIDENT ? run_resident : run_sweeps)(&r, stepper->log, source, sink);
    release(&r);
    return status;
}

lifesimd_status ls_dense_run(ls_stepper *stepper, ls_task task, ls_source *source, ls_sink *sink)
{
    const ls_request request =
        ls_request_for(stepper, task, source, ls_access_of(sink->positional, sink->concurrent));
    const ls_plan plan = ls_plan_for(&request);
    return ls_dense_follow(stepper, task, &request, &plan, source, sink);
}

/* Plans a run within one store in memory, and says whether that fits in so much more. An askew
 * board cannot be run so, but needs about as much. */
static bool plan_in_place(const ls_stepper *stepper, ls_task task, const ls_source *source,
                          uint64_t room_bytes, ls_request *request, ls_plan *plan)
{
    *request = ls_request_for(stepper, task, source, LS_ACCESS_CONCURRENT);
    request->generations = ls_max_u(task.generations, 1);
    request->budget_bytes = room_bytes;
    request->in_place = true;
    request->askew_columns = request->askew_rows = request->brief_halo = false;
    request->has_spare = stepper->spare;
    *plan = ls_plan_for(request);
    return plan->memory_bytes <= ls_max_u(room_bytes, LS_BUDGET_FLOOR);
}

bool ls_dense_fits(const ls_stepper *stepper, ls_task task, const ls_source *source, uint64_t room_bytes)
{
    ls_request request;
    ls_plan plan;
    const uint64_t bytes = ls_packed_bytes(source->width, source->height);
    return ls_store_fits(source->width, source->height, LS_STORE_BOARD, room_bytes) &&
           plan_in_place(stepper, task, source, room_bytes - ls_min_u(bytes, room_bytes), &request, &plan);
}

lifesimd_status ls_dense_advance(ls_stepper *stepper, ls_task task, ls_board *board)
{
    ls_source *source = ls_board_cells(board, &ls_form_rows);
    ls_store *store = ls_store_behind(source);
    const uint64_t room_bytes = ls_budget_room(stepper->ctx);
    ls_request request;
    ls_plan plan;
    if (store && !ls_grid_is_askew(&task.grid) &&
        plan_in_place(stepper, task, source, room_bytes, &request, &plan)) {
        /* One resident stage leaves the store as it is until the stage has succeeded. */
        const bool safe = plan.hold == LS_HOLD_RESIDENT && task.generations <= (uint64_t)plan.stage_depth;
        if (safe || !stepper->keeps_whole)
            return ls_dense_follow(stepper, task, &request, &plan, source, &store->sink);
    }
    const bool in_memory = ls_dense_fits(stepper, task, source, room_bytes);
    LS_TRY((in_memory ? ls_store_in_memory : ls_store_on_disk)(stepper->ctx, source->width, source->height,
                                                               &store));
    const lifesimd_status status = ls_dense_run(stepper, task, source, &store->sink);
    if (status == LIFESIMD_OK)
        ls_board_set_cells(board, &ls_form_rows, &store->source);
    else
        ls_source_close(&store->source);
    return status;
}
