/* One turn of the hash engine: steps that grow and shrink with the room, and what they cost. */
#ifndef LS_HASH_TURN_H
#define LS_HASH_TURN_H

#include "engine/engine.h"

/* Takes steps until the turn's generations are done, or have cost `most_cost`. It sets *cost to what they
 * have cost, and the turn is outgrown if even one generation does not fit. */
lifesimd_status ls_hash_take_steps(ls_stepper *stepper, ls_board *board, ls_turn *turn, double most_cost,
                                   double *cost);

#endif
