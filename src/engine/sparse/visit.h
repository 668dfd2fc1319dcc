/* Visiting tiles: one function for each instruction set, all made from patch.h. */
#ifndef LS_VISIT_H
#define LS_VISIT_H

#include "engine/sparse/schedule.h"

/* What one thread's visits leave to do when all have ended. */
typedef struct {
    /* A list of the tiles whose changes must still spread: a neighbour is missing, or an edge is near. */
    ls_tile_id unfinished;
    uint64_t births[LS_TILE_HALO]; /* What the counted populations gained, modulo 2^64. */
} ls_visit_result;

/* Writes the other phase of each tile, and wakes those that read what changed. Threads may visit
 * different tiles at once. `other` is the step's rule, unless that is B/S. */
typedef void ls_visit_fn(const ls_tilemap *map, ls_column_rule other, const ls_tile_id *ids, size_t count,
                         ls_visit_result *result);

ls_visit_fn ls_visit_avx512, ls_visit_avx2, ls_visit_neon, ls_visit_portable;

#endif
