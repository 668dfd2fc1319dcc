/* The census of a batch: a chunk of boards is read, the threads take from it, and its outcomes go out in
 * order.
 */
#include "base/pool.h"
#include "engine/choice.h"
#include "objects/census.h"

#include <inttypes.h>

enum {
    FIRST_SOUPS = 32,      /* They show whether the soups of a rule settle at all. */
    THREAD_BOARDS = 16384, /* In a chunk. So many make the wait for its last board a small share. */
    BOARD_GROWTH = 256, /* A board's ash, in the settler's maps, takes about so many times its packed rows. */
};

#define CHUNK_BYTES (4 * LS_MIB)
#define SETTLER_BYTES (8 * LS_MIB)
#define MOST_CYCLE_BYTES (4 * LS_MIB)

typedef struct {
    ls_census *census;
    ls_stepper *stepper;
    const ls_batch *batch;
    const ls_limits *limits;
    ls_batch_plan plan;
    ls_settler **settlers;

    /* The chunk. */
    uint64_t first, boards;
    ls_store *store;
    ls_fate *fates;
    _Atomic uint64_t taken;
} runner;

ls_batch_plan ls_census_plan_for(const ls_context *ctx, const ls_meta *meta)
{
    const uint64_t packed_bytes = ls_packed_bytes(meta->area.width, meta->area.height);
    const uint64_t held_bytes = ls_add_saturated(packed_bytes, sizeof(ls_fate));
    const uint64_t thread_bytes =
        ls_add_saturated(SETTLER_BYTES, ls_multiply_saturated(packed_bytes, BOARD_GROWTH));
    const uint64_t room = ls_budget_room(ctx);
    const uint64_t threads = ls_max_u(ls_min_u(ls_min_u(ctx->threads, meta->boards), room / thread_bytes), 1);
    const uint64_t each = ls_min_u(ls_min_u(CHUNK_BYTES, room / 8 / threads) / held_bytes, THREAD_BOARDS);
    const uint64_t boards = ls_max_u(ls_min_u(threads * ls_max_u(each, 1), meta->boards), 1);
    return (ls_batch_plan){LS_BATCH_APART, (uint32_t)threads, boards, room / threads,
                           ls_multiply_saturated(boards, held_bytes)};
}

static bool is_on_plane(const runner *self)
{
    return ls_grid_is_plane(&self->batch->meta.world.grid);
}

static lifesimd_status count_board(runner *self, ls_settler *settler, uint64_t index)
{
    const ls_rect area = self->batch->meta.area;
    const ls_store *store = self->store;
    ls_fate *fate = &self->fates[index];
    ls_tile_sink tiles = ls_tilemap_sink(settler->map, area);
    ls_tilemap_clear(settler->map);
    LS_TRY(tiles.sink.write(&tiles.sink, area, store->cells + index * (size_t)area.height * store->stride,
                            store->stride));
    LS_TRY(is_on_plane(self) ? ls_fate_on_plane(settler, self->limits, fate)
                             : ls_fate_on_board(settler, self->limits, fate->outcome, fate));
    LS_TRY(ls_census_count(self->census, settler, fate, self->first + index));
    if (settler->cycles.bytes > ls_min_u(MOST_CYCLE_BYTES, self->plan.thread_bytes / 4)) {
        LS_TRY(ls_census_flush(self->census, settler));
        ls_cycles_forget(&settler->cycles);
    }
    /* For boards with edges, the batch engine has told of them already. */
    if (is_on_plane(self))
        ls_progress_add(settler->ctx, 1, ls_settler_cell_updates(settler));
    return ls_poll(settler->ctx);
}

static void count_boards(void *argument, uint32_t worker)
{
    runner *self = argument;
    for (uint64_t index = 0; (index = self->taken++) < self->boards;)
        if (count_board(self, self->settlers[worker], index) != LIFESIMD_OK)
            return;
}

static void flush(void *argument, uint32_t worker)
{
    const runner *self = argument;
    ls_census_flush(self->census, self->settlers[worker]);
}

static lifesimd_status note_outcome(void *user, uint64_t board, const ls_outcome *outcome)
{
    ((runner *)user)->fates[board].outcome = *outcome;
    return LIFESIMD_OK;
}

static lifesimd_status run_until_stable(runner *self)
{
    ls_batch part = {self->batch->meta,
                     ls_bounded_generations(self->limits, self->batch->meta.area),
                     .until_stable = true,
                     .source = &self->store->source,
                     .sink = &self->store->sink,
                     .record = note_outcome,
                     .user = self};
    part.meta.boards = self->boards;
    const ls_batch_plan plan = ls_batch_plan_for(self->stepper, &part);
    return ls_batch_run(self->stepper, &part, &plan);
}

static lifesimd_status run_chunk(runner *self)
{
    const ls_batch *batch = self->batch;
    const ls_rect area = batch->meta.area;
    const ls_rect rows = {0, (int64_t)self->first * area.height, area.width,
                          (int64_t)self->boards * area.height};
    LS_TRY(batch->source->read(batch->source, rows, self->store->cells, self->store->stride));
    LS_TRY(is_on_plane(self) ? LIFESIMD_OK : run_until_stable(self));
    self->taken = 0;
    LS_TRY(ls_parallel(self->stepper->ctx, self->plan.threads, count_boards, self));
    if (batch->sink)
        LS_TRY(batch->sink->write(batch->sink, rows, self->store->cells, self->store->stride));
    for (uint64_t i = 0; batch->record && i < self->boards; i++)
        LS_TRY(batch->record(batch->user, self->first + i, &self->fates[i].outcome));
    return LIFESIMD_OK;
}

static lifesimd_status refuse_rule(const runner *self, uint64_t given_up)
{
    return ls_fail(
        self->stepper->ctx, LIFESIMD_EDATA,
        "the soups of %.100s %s: %" PRIu64 " of the first %d %s; to count those that settle early, "
        "give a cap such as -g 200",
        ls_rule_text(&self->batch->meta.world.rule).text, is_on_plane(self) ? "explode" : "do not settle",
        given_up, FIRST_SOUPS, is_on_plane(self) ? "kept growing" : "never repeated");
}

static lifesimd_status run_chunks(runner *self, bool are_soups)
{
    const uint64_t total = self->batch->meta.boards;
    uint64_t given_up = 0;
    for (; self->first < total; self->first += self->boards) {
        const bool on_trial = are_soups && total > FIRST_SOUPS && self->first < FIRST_SOUPS;
        self->boards = ls_min_u(self->plan.chunk_boards, (on_trial ? FIRST_SOUPS : total) - self->first);
        LS_TRY(run_chunk(self));
        for (uint64_t i = 0; on_trial && i < self->boards; i++)
            given_up += self->fates[i].given_up;
        if (given_up > FIRST_SOUPS / 2 && self->first + self->boards == FIRST_SOUPS)
            return refuse_rule(self, given_up);
    }
    return ls_parallel(self->stepper->ctx, self->plan.threads, flush, self);
}

/* Each settler is a block of its own, so that no two share a line of the cache. */
static lifesimd_status acquire(runner *self)
{
    ls_context *ctx = self->stepper->ctx;
    const ls_meta *meta = &self->batch->meta;
    self->fates = ls_alloc(ctx, self->plan.chunk_boards * sizeof *self->fates);
    self->settlers = ls_alloc(ctx, self->plan.threads * sizeof(ls_settler *));
    if (!self->fates || !self->settlers)
        return LIFESIMD_ENOMEM;
    for (uint32_t i = 0; i < self->plan.threads; i++) {
        ls_settler *settler = self->settlers[i] = ls_alloc(ctx, sizeof *settler);
        if (!settler)
            return LIFESIMD_ENOMEM;
        *settler = (ls_settler){ctx, self->stepper->kernel, meta->world, meta->area, .is_one_of_many = true};
        LS_TRY(ls_settler_open(settler));
    }
    return ls_store_in_memory(ctx, meta->area.width, (int64_t)self->plan.chunk_boards * meta->area.height,
                              &self->store);
}

lifesimd_status ls_census_of_batch(ls_census *census, ls_stepper *stepper, const ls_batch *batch,
                                   const ls_limits *limits, bool are_soups)
{
    ls_context *ctx = stepper->ctx;
    runner self = {census, stepper, batch, limits, .plan = ls_census_plan_for(ctx, &batch->meta)};
    if (is_on_plane(&self))
        ls_note_engine(stepper, &ls_engine_sparse);
    lifesimd_status status = acquire(&self);
    if (status == LIFESIMD_OK)
        status = run_chunks(&self, are_soups);
    for (uint32_t i = 0; self.settlers && i < self.plan.threads && self.settlers[i]; i++) {
        ls_settler_close(self.settlers[i]);
        ls_free(ctx, self.settlers[i]);
    }
    ls_source_close(self.store ? &self.store->source : NULL);
    ls_free(ctx, self.settlers);
    ls_free(ctx, self.fates);
    return status;
}
