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

static lifesimd_status take_step(ls_tilemap *map, ls_sparse_run *run, uint32_t due)
{
    step_work work; /* Not zeroed: that would take longer than a small pattern's step. */
    work.map = map;
    work.visit = visitors[run->kernel->isa];
    work.other = ls_rule_in_columns(&run->world->rule, run->kernel);
    work.due = due;
    const int64_t threads = run->is_one_of_many ? 1 : ls_min(map->ctx->threads, MOST_THREADS);
    work.workers = (uint32_t)ls_clamp(due / TILES_PER_THREAD, 1, threads);
    LS_TRY(ls_parallel(map->ctx, work.workers, visit_share, &work));
    map->phase ^= 1;
    run->visits += due;
    for (uint32_t i = 0; i < work.workers; i++)
        for (size_t generation = 0; generation < LS_TILE_HALO; generation++)
            map->schedule->populations[map->phase][generation] += work.results[i].births[generation];
    LS_TRY(move_on(map, run, (uint64_t)map->schedule->step.depth));
    for (uint32_t i = 0; i < work.workers; i++)
        for (ls_tile_id id = work.results[i].unfinished; id; id = ls_tile_at(map, id)->next)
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
    lifesimd_status status = LIFESIMD_OK;
    while (end - run->generation >= depth && !pauses(run) && status == LIFESIMD_OK) {
        const uint64_t start = run->generation;
        const uint64_t visits = run->visits;
        uint64_t work = 0;
        do {
            const uint32_t due = ls_schedule_take(map);
            const uint64_t steps_left = (end - run->generation) / depth;
            work += due + STEP_VISITS;
            if (due) {
                status = take_step(map, run, due);
            } else {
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
    int32_t divisor = LS_SPARSE_DEPTH;
    while (generations % (uint64_t)divisor)
        divisor--;
    /* So few full steps would all come straight after a restart. */
    if (generations < RESTART_STEPS * LS_SPARSE_DEPTH)
        return divisor;
    const double more_steps = (double)generations * (1.0 / divisor - 1.0 / LS_SPARSE_DEPTH);
    const double more_visits = more_steps * ((double)ls_sparse_awake(map) + 1);
    return more_visits < RESTART_STEPS * (double)map->count ? divisor : LS_SPARSE_DEPTH;
}

static ls_sparse_step step_for(const ls_tilemap *map, const ls_sparse_run *run, uint64_t end)
{
    const int32_t depth = depth_for(map, end - run->generation);
    const bool reports_at_ends = run->every % (uint64_t)depth == 0 && run->generation % (uint64_t)depth == 0;
    return (ls_sparse_step){
        .rule = run->world->rule,
        .grid = run->world->grid,
        .board = ls_grid_area(&run->world->grid, (ls_rect){0, 0, run->width, run->height}, LS_PLANE),
        .depth = depth,
        .counted_from = !run->every       ? depth
                        : reports_at_ends ? depth - 1
                                          : 0,
    };
}

static bool same_step(const ls_sparse_step *a, const ls_sparse_step *b)
{
    return ls_rules_equal(&a->rule, &b->rule) && ls_grids_equal(&a->grid, &b->grid) &&
           ls_rect_equal(a->board, b->board) && a->depth == b->depth && a->counted_from == b->counted_from;
}

lifesimd_status ls_sparse_advance(ls_tilemap *map, ls_sparse_run *run, uint64_t end)
{
    while (run->generation < end && !pauses(run)) {
        const ls_sparse_step step = step_for(map, run, end);
        lifesimd_status status = LIFESIMD_OK;
        if (map->edited || !same_step(&step, &map->schedule->step))
            status = ls_schedule_restart(map, &step);
        if (status == LIFESIMD_OK)
            status = take_steps(map, run, end);
        map->edited = status != LIFESIMD_OK;
        LS_TRY(status);
    }
    return LIFESIMD_OK;
}
