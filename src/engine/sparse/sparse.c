/* The sparse stepper's loop: the depth of steps, threads, populations, and the jump when all tiles sleep. */
#include "engine/sparse/sparse.h"

#include "base/pool.h"
#include "engine/sparse/edges.h"
#include "engine/sparse/visit.h"

_Static_assert((int)LS_SPARSE_DEPTH == (int)LS_TILE_HALO, "each generation uses up a cell of the halo");

enum {
    TILES_PER_THREAD = 512, /* Fewer take less time than the threads take to meet. */
    MOST_THREADS = 256,
    POLL_VISITS = 1 << 16,
    STEP_VISITS = 16,  /* What a step costs besides its visits, at most. */
    RESTART_STEPS = 3, /* A restart and the two steps after it go through every tile. */
};

static ls_visit_fn *const visitors[LS_ISA_COUNT] = LS_BY_ISA(ls_visit);

typedef struct {
    const ls_tilemap *map;
    ls_visit_fn *visit;
    ls_column_rule other;
    uint32_t due, workers;
    ls_visit_result results[MOST_THREADS];
} step_work;

/* Even shares in the order of memory keep most tiles in the same core's cache from step to step. */
static void visit_share(void *argument, uint32_t worker)
{
    step_work *self = argument;
    const size_t first = (size_t)self->due * worker / self->workers;
    const size_t end = (size_t)self->due * (worker + 1) / self->workers;
    ls_visit_result result = {0};
    for (size_t at = first; at < end && (at == first || ls_poll(self->map->ctx) == LIFESIMD_OK);
         at += POLL_VISITS)
        self->visit(self->map, self->other, self->map->schedule->due + at, ls_min_u(POLL_VISITS, end - at),
                    &result);
    self->results[worker] = result;
}

/* Reports from the `span` generations after run->generation, of which the last is in the present phase.
 * More than one step's worth repeat the last two steps. */
static lifesimd_status move_on(const ls_tilemap *map, ls_sparse_run *run, uint64_t span)
{
    const uint64_t start = run->generation;
    run->generation += span;
    if (!run->every)
        return LIFESIMD_OK;
    const uint64_t depth = (uint64_t)map->schedule->step.depth;
    uint64_t reports = 0;
    for (uint64_t at = run->every - start % run->every; at <= span; at += run->every) {
        const uint64_t phase = (map->phase + (span - at) / depth) % 2;
        LS_TRY(run->report(run->user, start + at, map->schedule->populations[phase][(at - 1) % depth]));
        if (++reports % POLL_VISITS == 0)
            LS_TRY(ls_poll(map->ctx));
        if (span - at < run->every)
            break;
    }
    return LIFESIMD_OK;
}

/* Returns how many threads have left a result. */
static uint32_t visit_due(step_work *work, const ls_sparse_run *run)
{
    const ls_tilemap *map = work->map;
    if (work->due < 2 * TILES_PER_THREAD) {
        work->results[0] = (ls_visit_result){0};
        work->visit(map, work->other, map->schedule->due, work->due, work->results);
        return 1;
    }
    const uint32_t threads = run->is_one_of_many ? 1 : (uint32_t)ls_min(map->ctx->threads, MOST_THREADS);
    work->workers = (uint32_t)ls_min(work->due / TILES_PER_THREAD, threads);
    return ls_parallel(map->ctx, work->workers, visit_share, work) == LIFESIMD_OK ? work->workers : 0;
}

static lifesimd_status take_step(ls_tilemap *map, ls_sparse_run *run, step_work *work)
{
    const uint32_t workers = visit_due(work, run);
    if (!workers)
        return map->ctx->status;
    map->phase ^= 1;
    run->visits += work->due;
    for (uint32_t i = 0; i < workers && run->every; i++)
        for (size_t generation = 0; generation < LS_TILE_HALO; generation++)
            map->schedule->populations[map->phase][generation] += work->results[i].births[generation];
    LS_TRY(move_on(map, run, (uint64_t)map->schedule->step.depth));
    for (uint32_t i = 0; i < workers; i++)
        for (ls_tile_id id = work->results[i].unfinished; id; id = ls_tile_at(map, id)->next)
            LS_TRY(ls_schedule_spread(map, ls_tile_at(map, id)));
    ls_schedule_end_step(map);
    return LIFESIMD_OK;
}

static bool pauses(const ls_sparse_run *run)
{
    return run->pause_at && run->visits >= run->pause_at;
}

/* Takes as many whole steps as fit before `end`. */
static lifesimd_status take_steps(ls_tilemap *map, ls_sparse_run *run, uint64_t end)
{
    const uint64_t depth = (uint64_t)map->schedule->step.depth;
    step_work steps; /* Not zeroed: that would take longer than a small pattern's step. */
    steps.map = map;
    steps.visit = visitors[run->kernel->isa];
    steps.other = ls_rule_in_columns(&run->world->rule, run->kernel);
    lifesimd_status status = LIFESIMD_OK;
    while (end - run->generation >= depth && !pauses(run) && status == LIFESIMD_OK) {
        const uint64_t start = run->generation;
        const uint64_t visits = run->visits;
        uint64_t work = 0;
        do {
            steps.due = ls_schedule_take(map);
            work += steps.due + STEP_VISITS;
            if (steps.due) {
                status = take_step(map, run, &steps);
            } else {
                const uint64_t steps_left = (end - run->generation) / depth;
                map->phase ^= (uint32_t)(steps_left % 2);
                status = move_on(map, run, steps_left * depth);
            }
        } while (work < POLL_VISITS && end - run->generation >= depth && !pauses(run) &&
                 status == LIFESIMD_OK);
        if (!run->is_one_of_many)
            ls_progress_add(map->ctx, (double)(run->generation - start),
                            (double)((run->visits - visits) * depth * LS_TILE_SIDE * LS_TILE_SIDE));
        if (status == LIFESIMD_OK)
            status = ls_poll(map->ctx);
    }
    return status;
}

lifesimd_status ls_sparse_erase(ls_tilemap *map, ls_rect window)
{
    for (ls_tile_id id = 1; id < map->first_unused; id++) {
        ls_tile *tile = ls_tile_at(map, id);
        const ls_tile_part part = ls_tile_part_in(map, tile, window);
        uint32_t erased = 0;
        for (size_t y = part.top; y < part.bottom; y++) {
            erased |= tile->cells[map->phase][y] & part.columns;
            tile->cells[map->phase][y] &= ~part.columns;
        }
        if (erased)
            LS_TRY(ls_schedule_note_cells(map, id, LS_CHANGED_EVERYWHERE));
    }
    return LIFESIMD_OK;
}

uint64_t ls_sparse_awake(const ls_tilemap *map)
{
    return map->edited ? map->count : map->schedule->usual_awake;
}

/* A count that is no multiple of the full depth ends with a shallow step, which wakes every tile, and so
 * does the next call's first. Where most tiles sleep, a smaller depth that divides the count costs less. */
static int32_t depth_for(const ls_tilemap *map, uint64_t generations)
{
    if (generations % LS_SPARSE_DEPTH == 0)
        return LS_SPARSE_DEPTH;
    int32_t divisor = LS_SPARSE_DEPTH - 1;
    while (generations % (uint64_t)divisor)
        divisor--;
    /* So few full steps would all come straight after a restart. */
    if (generations < RESTART_STEPS * LS_SPARSE_DEPTH)
        return divisor;
    const double more_steps = (double)generations * (1.0 / divisor - 1.0 / LS_SPARSE_DEPTH);
    const double more_visits = more_steps * ((double)ls_sparse_awake(map) + 1);
    return more_visits < RESTART_STEPS * (double)map->count ? divisor : LS_SPARSE_DEPTH;
}

/* Restarts the schedule, unless it is set for the same steps already. */
static lifesimd_status prepare(ls_tilemap *map, const ls_sparse_run *run, uint64_t end)
{
    const ls_world *world = run->world;
    const ls_rect board = ls_grid_area(&world->grid, (ls_rect){0, 0, run->width, run->height}, LS_PLANE);
    const int32_t depth = depth_for(map, end - run->generation);
    int32_t counted_from = depth;
    if (run->every)
        counted_from =
            run->every % (uint64_t)depth == 0 && run->generation % (uint64_t)depth == 0 ? depth - 1 : 0;
    const ls_sparse_step *old = map->edited ? NULL : &map->schedule->step;
    if (old && old->depth == depth && old->counted_from == counted_from && ls_rect_equal(old->board, board) &&
        ls_grids_equal(&old->grid, &world->grid) && ls_rules_equal(&old->rule, &world->rule))
        return LIFESIMD_OK;
    return ls_schedule_restart(map, &(ls_sparse_step){world->rule, world->grid, board, depth, counted_from});
}

lifesimd_status ls_sparse_advance(ls_tilemap *map, ls_sparse_run *run, uint64_t end)
{
    while (run->generation < end && !pauses(run)) {
        lifesimd_status status = prepare(map, run, end);
        if (status == LIFESIMD_OK)
            status = take_steps(map, run, end);
        map->edited = status != LIFESIMD_OK;
        LS_TRY(status);
    }
    return LIFESIMD_OK;
}
