/* A chunk: the boards of a batch that its threads share out between them at one time. */
#ifndef LS_CHUNK_H
#define LS_CHUNK_H

#include "engine/batch/batch.h"

typedef struct {
    ls_outcome outcome;
    bool unfinished; /* A second round must run the board again, from the same cells. */
} ls_chunk_entry;

/* Boards count from the chunk's first. */
typedef struct {
    ls_stepper *stepper;
    const ls_batch *batch;
    const ls_batch_plan *plan;
    uint64_t boards;

    /* The batch's own ends, or a store that stands in for one. Each has the row at which the chunk starts. */
    ls_source *source;
    ls_sink *sink;
    int64_t source_y, sink_y;

    ls_chunk_entry *entries; /* One for each board, or NULL where the boards are sliced and none is needed. */
    uint8_t *workspaces;     /* For sliced boards, plan->thread_bytes for each thread. */
    bool second_round;
    _Atomic uint64_t taken;
    _Atomic uint32_t engines; /* For stepper->ran. */
} ls_chunk;

/* Gives the calling thread the next boards that nobody has, and returns how many there are. */
uint64_t ls_chunk_take(ls_chunk *chunk, uint64_t most, uint64_t *first);

/* The same for one board, which in the second round is an unfinished one. */
bool ls_chunk_take_one(ls_chunk *chunk, uint64_t *board);

/* The rows of some boards, where board 0 starts at row `top`. */
ls_rect ls_chunk_rows(const ls_chunk *chunk, int64_t top, uint64_t first, uint64_t count);

/* A search for repeats needs them even if nobody records them. */
static inline bool ls_chunk_needs_outcomes(const ls_chunk *chunk)
{
    return chunk->batch->record || chunk->batch->until_stable;
}

/* These move packed boards that follow each other without a gap. Writing one notes its population, if that is
 * needed. */
lifesimd_status ls_chunk_read(const ls_chunk *chunk, uint64_t first, uint64_t count, uint8_t *packed);
lifesimd_status ls_chunk_write(const ls_chunk *chunk, uint64_t first, uint64_t count, const uint8_t *packed);

/* Each is an ls_work_fn that takes a chunk, and runs boards until none is left. */
void ls_chunk_step_sliced(void *chunk, uint32_t worker);
void ls_chunk_settle_sliced(void *chunk, uint32_t worker);
void ls_chunk_run_apart(void *chunk, uint32_t worker);

/* The same on the context's own thread, which gives each board all threads and all memory. */
lifesimd_status ls_chunk_run_in_turn(ls_chunk *chunk);

#endif
