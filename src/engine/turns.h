/* Computing every generation of a board, in turns, each on the engine that suits it then. */
#ifndef LS_TURNS_H
#define LS_TURNS_H

#include "engine/engine.h"

/* As ls_advance, but it does not look for a repeat to skip. */
lifesimd_status ls_take_turns(ls_stepper *stepper, ls_board *board, uint64_t generations);

#endif
