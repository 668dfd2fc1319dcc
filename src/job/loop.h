/* --loop: turns the run into one period of the cycle that its board ends in. */
#ifndef LS_LOOP_H
#define LS_LOOP_H

#include "run/run.h"

/* Comes before the observers plan. It takes the board to the start of the cycle, and sets the run's span. */
lifesimd_status ls_loop_prepare(ls_run *run);

#endif
