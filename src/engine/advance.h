/* Moving a board on by some generations, or past them if it is found to repeat. */
#ifndef LS_ADVANCE_H
#define LS_ADVANCE_H

#include "engine/engine.h"

/* Leaves the board as ls_board_hold does, unless there are no generations and so nothing is done. Each
 * generation is a step of progress. After a failure the board can only be closed, unless
 * stepper->keeps_whole. */
lifesimd_status ls_advance(ls_stepper *stepper, ls_board *board, uint64_t generations);

/* Writes a window of the board as it will be, and streams if the engine can. The window is one that
 * ls_grid_holds allows. The sink is not finished, and the board can then only be closed. */
lifesimd_status ls_advance_into(ls_stepper *stepper, ls_board *board, uint64_t generations, ls_rect window,
                                ls_sink *sink);

#endif
