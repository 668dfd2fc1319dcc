/* Which generations' populations are wanted, and where they go. */
#ifndef LS_CENSUS_H
#define LS_CENSUS_H

#include "grid/grid.h"

/* Generations are absolute, as in ls_meta. Wanted are `first`, each `every` after it, and `last`. */
typedef struct {
    uint64_t first, every, last;
    /* If `begun`, those up to `latest` are recorded. The next one is not kept, as it could be 2^64. */
    bool begun;
    uint64_t latest;
    lifesimd_status (*record)(void *user, uint64_t generation, uint64_t population);
    void *user;
} ls_census;

static inline bool ls_census_has_passed(const ls_census *census, uint64_t generation)
{
    return census->begun && generation <= census->latest;
}

/* Counts all up to this generation as recorded. */
static inline void ls_census_pass(ls_census *census, uint64_t generation)
{
    census->begun = true;
    census->latest = generation;
}

/* census may be NULL. An engine asks for the generation it starts from too. */
bool ls_census_due(const ls_census *census, uint64_t generation);

/* Bit g says whether generation + g + 1 is due, for g below depth. */
uint64_t ls_census_mask(const ls_census *census, uint64_t generation, int32_t depth);

/* Takes populations[g] for generation + g where that is due, and zeroes all `count` of them. */
lifesimd_status ls_census_collect(ls_census *census, uint64_t generation, _Atomic uint64_t *populations,
                                  uint64_t count);

/* Does nothing unless the generation is due. Calls come in order, from the thread that owns the context. */
lifesimd_status ls_census_record(ls_census *census, uint64_t generation, uint64_t population);

/* As ls_grid_copy, and records the population on the way. */
lifesimd_status ls_census_copy(ls_census *census, uint64_t generation, ls_source *source, ls_sink *sink,
                               double steps);

#endif
