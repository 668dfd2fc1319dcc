/* The sweep, the only streaming loop: it pulls chunks of rows through a chain of stages. Each stage
 * carries its last two halos of input rows forward, so no row is read twice and output trails input.
 * Where the ends lend their rows, the first stage reads and the last one stores in place. */
#ifndef LS_SWEEP_H
#define LS_SWEEP_H

#include "engine/dense/plan.h"
#include "engine/dense/stage.h"
#include "engine/population_log.h"
#include "rows/store.h"
#include "world/world.h"

typedef struct {
    const ls_request *request;
    const ls_plan *plan;
    ls_workers workers;
    uint8_t *buffers; /* It has plan->buffer_bytes. */
    ls_source *source;
    ls_sink *sink;
    ls_store *replay; /* If set, a torus's rows are read once, from the top, and the first are kept here. */

    const ls_rule *rule;
    const ls_grid *grid;
    int64_t depth;
    const ls_population_log *log;
    uint64_t generation; /* That of the source. */
    _Atomic uint64_t
        *populations; /* One for each generation from 0 to depth. Those that are due are added to. */
} ls_sweep;

/* Sweeps the whole board, part by part. */
lifesimd_status ls_sweep_run(const ls_sweep *sweep);

#endif
