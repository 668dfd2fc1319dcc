/* A batch: boards of one size and one world, each run alone. Sources and sinks hold them one below the other.
 */
#ifndef LS_BATCH_H
#define LS_BATCH_H

#include "engine/engine.h"

/* What a report calls the engine, where boards have been sliced. */
#define LS_BATCH_ENGINE "batch"

/* How one board's run has ended. */
typedef struct {
    uint64_t generation;
    uint64_t period; /* 0 unless it has stopped at a repeat. */
    uint64_t population;
} ls_outcome;

typedef struct {
    ls_meta meta; /* That of each board, with their number. */
    uint64_t generations;
    bool until_stable;

    ls_source *source;
    ls_sink *sink; /* NULL if the cells are not wanted. It may write where the source reads. */

    /* Optional. The context's own thread calls it for each board, in order. */
    lifesimd_status (*record)(void *user, uint64_t board, const ls_outcome *outcome);
    void *user;
} ls_batch;

typedef enum {
    LS_BATCH_SLICED,  /* Each thread steps groups of boards, as bit slices. */
    LS_BATCH_APART,   /* Each thread steps boards of its own, on the engine that suits them. */
    LS_BATCH_IN_TURN, /* All threads step one board, and then the next. */
} ls_batch_way;

typedef struct {
    ls_batch_way way;
    uint32_t threads;
    uint64_t chunk_boards; /* So many are read, stepped and written before the next. */
    uint64_t thread_bytes; /* What each thread may take. */
    uint64_t memory_bytes; /* Unless the boards are sliced, their engine takes more. */
} ls_batch_plan;

/* It does not depend on the source and the sink, so a dry run finds the same. */
ls_batch_plan ls_batch_plan_for(const ls_stepper *stepper, const ls_batch *batch);

/* Each board is a step of progress. The sink is not finished. */
lifesimd_status ls_batch_run(ls_stepper *stepper, const ls_batch *batch, const ls_batch_plan *plan);

#endif
