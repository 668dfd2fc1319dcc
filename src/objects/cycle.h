/* Cycles: patterns that come back when they are run alone on the plane. Ash has few distinct ones, so each is
 * run once and then remembered. */
#ifndef LS_CYCLE_H
#define LS_CYCLE_H

#include "objects/cells.h"
#include "world/world.h"

/* Its cells are sorted, and count from the corner of the first phase. */
typedef struct {
    const ls_cell *cells;
    size_t count;
    ls_rect box;
} ls_phase;

typedef struct ls_cycle {
    struct ls_cycle *next; /* In its bucket. */
    uint64_t hash;
    int64_t period, dx, dy;
    ls_rect reach;      /* The box round all phases. */
    size_t total_cells; /* Of all phases. They follow each other in memory. */

    /* How often it has been found since the census last took its count, and the first board that had it. */
    uint64_t found, first_board;

    ls_phase phases[];
} ls_cycle;

static inline bool ls_cycle_moves(const ls_cycle *cycle)
{
    return cycle->dx || cycle->dy;
}

static inline bool ls_cycles_keep_pace(const ls_cycle *a, const ls_cycle *b)
{
    return a->dx * b->period == b->dx * a->period && a->dy * b->period == b->dy * a->period;
}

typedef struct {
    ls_context *ctx;
    const ls_kernel *kernel;
    ls_world plane;
    ls_tilemap *map;
    ls_cells cells;
    ls_cycle **buckets;
    LS_LIST(ls_cycle *) all;
    uint64_t bytes;
} ls_cycles;

/* It is all zero before, and must be closed after a failure too. */
lifesimd_status ls_cycles_open(ls_cycles *cycles, ls_context *ctx, const ls_kernel *kernel,
                               const ls_rule *rule);
void ls_cycles_close(ls_cycles *cycles);
void ls_cycles_forget(ls_cycles *cycles);

/* The cycle that starts with these cells, which are normalised. It is NULL unless they come back within so
 * many generations, and their phases have at most 2^25 cells in all. */
lifesimd_status ls_cycle_of(ls_cycles *cycles, const ls_cell *cells, size_t count, int64_t longest_period,
                            ls_cycle **cycle);

#endif
