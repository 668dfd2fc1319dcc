/* Counting the live cells of rows. */
#ifndef LS_COUNTER_H
#define LS_COUNTER_H

#include "rows/rows.h"

/* A sink that counts live cells, and otherwise stands for `inner`, unless that is NULL. */
typedef struct {
    ls_sink sink;
    ls_sink *inner;
    _Atomic uint64_t in_rows;
    ls_count in_sources; /* Those that were taken whole. */
} ls_counter;
ls_counter ls_counter_of(ls_context *ctx, int64_t width, int64_t height, ls_sink *inner);

static inline ls_count ls_counted(const ls_counter *counter)
{
    return counter->in_rows + counter->in_sources;
}

/* Counting is one step of progress. */
lifesimd_status ls_source_population(ls_source *source, uint64_t *population);

#endif
