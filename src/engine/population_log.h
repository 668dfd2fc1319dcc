/* Which generations' populations are wanted, and where they go. Engines count them as they step. */
#ifndef LS_POPULATION_LOG_H
#define LS_POPULATION_LOG_H

#include "board/board.h"

/* The generations that are wanted are `first`, each `every` after it, and `last`. No board is before the
 * first. */
typedef struct {
    uint64_t first, every, last;
    /* If `begun`, those up to `latest` are recorded. The next one is not kept, as it could be 2^64. */
    bool begun;
    uint64_t latest;
    lifesimd_status (*record)(void *user, uint64_t generation, ls_count population);
    void *user;
} ls_population_log;

/* The log may be NULL in all of these, and nothing is then due. */
static inline bool ls_log_due(const ls_population_log *log, uint64_t generation)
{
    return log && !(log->begun && generation <= log->latest) &&
           ((generation - log->first) % log->every == 0 || generation == log->last);
}

/* The generations from this one to the next that is wanted, or UINT64_MAX. */
static inline uint64_t ls_log_distance(const ls_population_log *log, uint64_t generation)
{
    if (!log)
        return UINT64_MAX;
    return ls_min_u(log->every - (generation - log->first) % log->every,
                    generation < log->last ? log->last - generation : UINT64_MAX);
}

/* Bit g says whether generation + g + 1 is due, for g below depth. */
uint64_t ls_log_mask(const ls_population_log *log, uint64_t generation, int32_t depth);

/* These record only what is due. They are called in order of generation, by the context's own thread. */
lifesimd_status ls_log_record(ls_population_log *log, uint64_t generation, ls_count population);
lifesimd_status ls_log_board(ls_population_log *log, const ls_board *board);

/* Takes populations[g] for generation + g, and zeroes all `count` of them. */
lifesimd_status ls_log_collect(ls_population_log *log, uint64_t generation, _Atomic uint64_t *populations,
                               uint64_t count);

#endif
