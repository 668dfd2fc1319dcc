/* The cycle that a board ends in. Unlike engine/search.h, it also finds a pattern that comes back elsewhere.
 */
#ifndef LS_ENGINE_CYCLE_H
#define LS_ENGINE_CYCLE_H

#include "engine/engine.h"

typedef struct {
    uint64_t period;   /* 0 if none was found. */
    uint64_t start;    /* The generations from the board to the first one of the cycle. */
    int64_t dx, dy;    /* How far the pattern moves in one period. */
    uint64_t searched; /* With no period: it does not repeat within so many generations. */
} ls_board_cycle;

/* The board is as ls_board_hold leaves it, and does not change. The first period must end within `cap`
 * generations. On an infinite grid, a search that `may_give_up` ends sooner once it has had much work. */
lifesimd_status ls_find_cycle(const ls_stepper *stepper, const ls_board *board, uint64_t cap,
                              bool may_give_up, ls_board_cycle *cycle);

#endif
