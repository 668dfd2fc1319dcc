/* The reference for every rule and grid. It reads its own subset of the notations, and looks at each
 * neighbour of each cell. */
#ifndef TESTS_WORLD_ORACLE_H
#define TESTS_WORLD_ORACLE_H

#include "oracle.h"

typedef struct {
    /* B3/S23 with or without H or V, a MAP, or Larger than Life in Golly's or HROT's notation. */
    char rule[400];

    /* As in Golly, such as "T8+3,5" or "K8,6*+1", or "cylinder". The sides are the board's, whatever it says.
     */
    char grid[64];
} oracle_world;

void oracle_world_step(oracle_board board, const oracle_world *world, uint64_t generations);

typedef enum {
    ORACLE_COUNTS,
    ORACLE_HEXAGONAL,
    ORACLE_VON_NEUMANN,
    ORACLE_MAP,
    ORACLE_ISOTROPIC, /* A MAP that is the same in every direction. */
    ORACLE_LARGER,
    ORACLE_FAMILIES,
} oracle_family;

void oracle_choose_rule(oracle_world *world, oracle_family family, bool allow_b0, uint64_t *seed);

/* Any grid that the size allows. */
void oracle_choose_grid(oracle_world *world, int64_t width, int64_t height, uint64_t *seed);

#endif
