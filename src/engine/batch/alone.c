/* The boards of a chunk one by one, as any other board is run. */
#include "base/memory.h"
#include "board/copy.h"
#include "engine/advance.h"
#include "engine/batch/chunk.h"
#include "engine/search.h"
#include "rows/placement.h"
#include "rows/view.h"

/* The board is copied first, since the sink may write where the source reads. */
static lifesimd_status load(const ls_chunk *chunk, uint64_t index, ls_board *board)
{
    const ls_rect area = board->meta.area;
    ls_store *store = NULL;
    LS_TRY(ls_store_open(board->ctx, area.width, area.height, LS_STORE_BOARD, &store));
    ls_board_set_cells(board, &ls_form_rows, &store->source);
    ls_view rows = ls_view_of(chunk->source, ls_chunk_rows(chunk, chunk->source_y, index, 1), &ls_grid_dead);
    LS_TRY(store->cells ? ls_chunk_read(chunk, index, 1, store->cells)
                        : ls_source_copy(&rows.source, &store->sink, 0));
    return ls_board_hold(board);
}

static lifesimd_status save(const ls_chunk *chunk, uint64_t index, const ls_board *board)
{
    const ls_rect area = chunk->batch->meta.area;
    ls_source *rows = ls_board_cells(board, &ls_form_rows);
    const ls_store *store = rows ? ls_store_behind(rows) : NULL;
    if (store && !ls_is_unbounded(board))
        return ls_chunk_write(chunk, index, 1, store->cells);
    ls_count population = 0;
    LS_TRY(ls_board_population(board, &population));
    chunk->entries[index].outcome.population = (uint64_t)population;
    if (!chunk->sink)
        return LIFESIMD_OK;
    ls_trim part =
        ls_trim_of(chunk->sink, 0, -ls_chunk_rows(chunk, chunk->sink_y, index, 1).y, area.width, area.height);
    return ls_board_read(board, area, &part.sink);
}

static lifesimd_status run_board(ls_chunk *chunk, ls_context *ctx, uint64_t index)
{
    const ls_batch *batch = chunk->batch;
    ls_stepper stepper = {ctx, chunk->stepper->kernel, .forced = chunk->stepper->forced};
    ls_board board LS_CLOSED_AT_EXIT = {ctx, .meta = {batch->meta.area, .world = batch->meta.world}};
    ls_outcome *outcome = &chunk->entries[index].outcome;
    LS_TRY(ls_poll(ctx));
    LS_TRY(load(chunk, index, &board));
    LS_TRY(batch->until_stable
               ? ls_advance_until_stable(&stepper, &board, batch->generations, &outcome->period)
               : ls_advance(&stepper, &board, batch->generations));
    outcome->generation = board.meta.generation;
    chunk->engines |= stepper.ran;
    return save(chunk, index, &board);
}

/* An engine counts each generation as a step of progress, and a batch each board. */
lifesimd_status ls_chunk_run_in_turn(ls_chunk *chunk)
{
    ls_context *ctx = chunk->stepper->ctx;
    const double steps_total = ctx->steps_total;
    const double steps_per_board = (double)ls_max_u(chunk->batch->generations, 1);
    for (uint64_t index = 0; ls_chunk_take_one(chunk, &index);) {
        const double steps_done = ctx->steps_done;
        ctx->steps_total *= steps_per_board;
        ctx->steps_done = steps_done * steps_per_board;
        LS_TRY(run_board(chunk, ctx, index));
        ctx->steps_total = steps_total;
        ctx->steps_done = steps_done + 1;
    }
    return LIFESIMD_OK;
}

/* What a thread has told the batch of its present board. */
typedef struct {
    ls_context *shared;
    lifesimd_progress told;
} reporter;

static int tell_batch(void *user, const lifesimd_progress *progress)
{
    reporter *self = user;
    ls_progress_add(self->shared, progress->share - self->told.share,
                    progress->cell_updates - self->told.cell_updates);
    self->told = *progress;
    return ls_poll(self->shared) != LIFESIMD_OK;
}

/* A thread has a context of its own, with its share of the memory. A board that outgrows that is left for the
 * second round, so that the number of threads decides nothing. */
void ls_chunk_run_apart(void *argument, uint32_t worker)
{
    (void)worker;
    ls_chunk *chunk = argument;
    ls_context *shared = chunk->stepper->ctx;
    ls_context own;
    ls_context_init(&own, chunk->plan->thread_bytes - LS_BUDGET_GRACE, 1);
    ls_freed freed = {0};
    own.freed = &freed;
    own.subject = shared->subject;
    own.scratch_folder = shared->scratch_folder;
    reporter progress = {.shared = shared};
    own.progress = tell_batch;
    own.progress_user = &progress;
    own.steps_total = (double)ls_max_u(chunk->batch->generations, 1);
    for (uint64_t index = 0; ls_poll(shared) == LIFESIMD_OK && ls_chunk_take_one(chunk, &index);) {
        own.status = LIFESIMD_OK;
        own.steps_done = own.cell_updates = 0;
        progress.told = (lifesimd_progress){0};
        const lifesimd_status status = run_board(chunk, &own, index);
        chunk->entries[index].unfinished = status == LIFESIMD_ENOMEM;
        if (status == LIFESIMD_OK)
            tell_batch(&progress, &(lifesimd_progress){1, own.cell_updates});
        else if (status != LIFESIMD_ENOMEM)
            ls_record_failure(shared, status, 0, "%s", own.message);
    }
    ls_freed_release(&freed);
    shared->bytes_read += own.bytes_read;
    shared->bytes_written += own.bytes_written;
}
