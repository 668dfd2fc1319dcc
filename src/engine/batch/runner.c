/* Takes a batch through its threads, a chunk at a time. */
#include "base/memory.h"
#include "base/pool.h"
#include "engine/batch/chunk.h"

/* What lasts from one chunk to the next. The store stands in for an end that threads cannot share. */
typedef struct {
    ls_chunk chunk;
    ls_store *store;
    bool reads_ahead, writes_behind;
} runner;

static lifesimd_status run_round(ls_chunk *chunk, bool second)
{
    const ls_batch_plan *plan = chunk->plan;
    chunk->second_round = second;
    chunk->taken = 0;
    if (plan->way == LS_BATCH_IN_TURN || (plan->way == LS_BATCH_APART && second))
        return ls_chunk_run_in_turn(chunk);
    ls_work_fn *sliced = chunk->batch->until_stable ? ls_chunk_settle_sliced : ls_chunk_step_sliced;
    return ls_parallel(chunk->stepper->ctx, plan->threads,
                       plan->way == LS_BATCH_SLICED ? sliced : ls_chunk_run_apart, chunk);
}

static bool any_unfinished(const ls_chunk *chunk)
{
    for (uint64_t i = 0; chunk->entries && i < chunk->boards; i++)
        if (chunk->entries[i].unfinished)
            return true;
    return false;
}

static lifesimd_status run_chunk(runner *self, uint64_t first)
{
    ls_chunk *chunk = &self->chunk;
    const ls_batch *batch = chunk->batch;
    chunk->boards = ls_min_u(chunk->plan->chunk_boards, batch->meta.boards - first);
    const ls_rect rows = ls_chunk_rows(chunk, 0, first, chunk->boards);
    chunk->source_y = self->reads_ahead ? 0 : rows.y;
    chunk->sink_y = self->writes_behind ? 0 : rows.y;
    if (self->reads_ahead)
        LS_TRY(batch->source->read(batch->source, rows, self->store->cells, self->store->stride));
    LS_TRY(run_round(chunk, false));
    if (any_unfinished(chunk))
        LS_TRY(run_round(chunk, true));
    if (self->writes_behind)
        LS_TRY(batch->sink->write(batch->sink, rows, self->store->cells, self->store->stride));
    for (uint64_t i = 0; batch->record && i < chunk->boards; i++)
        LS_TRY(batch->record(batch->user, first + i, &chunk->entries[i].outcome));
    return LIFESIMD_OK;
}

static lifesimd_status acquire(runner *self)
{
    ls_chunk *chunk = &self->chunk;
    ls_context *ctx = chunk->stepper->ctx;
    const ls_batch *batch = chunk->batch;
    const ls_batch_plan *plan = chunk->plan;
    const bool sliced = plan->way == LS_BATCH_SLICED;
    if (!sliced || ls_chunk_needs_outcomes(chunk))
        chunk->entries = ls_alloc(ctx, plan->chunk_boards * sizeof *chunk->entries);
    if (sliced)
        chunk->workspaces = ls_alloc(ctx, plan->threads * plan->thread_bytes);
    self->reads_ahead = plan->way != LS_BATCH_IN_TURN && !batch->source->concurrent;
    self->writes_behind = plan->way != LS_BATCH_IN_TURN && batch->sink && !batch->sink->concurrent;
    if (self->reads_ahead || self->writes_behind)
        LS_TRY(ls_store_in_memory(ctx, batch->meta.area.width,
                                  (int64_t)plan->chunk_boards * batch->meta.area.height, &self->store));
    chunk->source = self->reads_ahead ? &self->store->source : batch->source;
    chunk->sink = self->writes_behind ? &self->store->sink : batch->sink;
    return ctx->status;
}

lifesimd_status ls_batch_run(ls_stepper *stepper, const ls_batch *batch, const ls_batch_plan *plan)
{
    ls_context *ctx = stepper->ctx;
    runner self = {.chunk = {stepper, batch, .plan = plan}};
    lifesimd_status status = acquire(&self);
    for (uint64_t first = 0; first < batch->meta.boards && status == LIFESIMD_OK; first += plan->chunk_boards)
        status = run_chunk(&self, first);
    stepper->ran |= self.chunk.engines;
    stepper->ran_sliced = plan->way == LS_BATCH_SLICED && batch->generations;
    ls_source_close(self.store ? &self.store->source : NULL);
    ls_free(ctx, self.chunk.workspaces);
    ls_free(ctx, self.chunk.entries);
    return status;
}
