/* Which generations' populations are wanted, and where they go. */
#ifndef LS_POPULATION_LOG_H
#define LS_POPULATION_LOG_H

#include "rows/rows.h"

/* Generations are absolute, as in ls_meta. Wanted are `first`, each `every` after it, and `last`. */
typedef struct {
    uint64_t first, every, last;
    /* If `begun`, those up to `latest` are recorded. The next one is not kept, as it could be 2^64. */
    bool begun;
    uint64_t latest;
    lifesimd_status (*record)(void *user, uint64_t generation, uint64_t population);
    void *user;
} ls_population_log;

static inline bool ls_log_has_passed(const ls_population_log *log, uint64_t generation)
{
    return log->begun && generation <= log->latest;
}

/* Counts all up to this generation as recorded. */
static inline void ls_log_pass(ls_population_log *log, uint64_t generation)
{
    log->begun = true;
    log->latest = generation;
}

/* log may be NULL. An engine asks for the generation it starts from too. */
bool ls_log_due(const ls_population_log *log, uint64_t generation);

/* Bit g says whether generation + g + 1 is due, for g below depth. */
uint64_t ls_log_mask(const ls_population_log *log, uint64_t generation, int32_t depth);

/* Takes populations[g] for generation + g where that is due, and zeroes all `count` of them. */
lifesimd_status ls_log_collect(ls_population_log *log, uint64_t generation, _Atomic uint64_t *populations,
                               uint64_t count);

/* Does nothing unless the generation is due. Calls come in order, from the thread that owns the context. */
lifesimd_status ls_log_record(ls_population_log *log, uint64_t generation, uint64_t population);

/* As ls_source_copy, and records the population on the way. */
lifesimd_status ls_log_copy(ls_population_log *log, uint64_t generation, ls_source *source, ls_sink *sink,
                            double steps);

#endif
