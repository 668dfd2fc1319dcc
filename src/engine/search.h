/* Finding the first generation that is empty or repeats an earlier one, without looking at each.
 *
 * Every `stride` generations, the search keeps a digest of the board: its hashes. At the last generation, a
 * branch of the board takes that many single steps. If the board has repeated by then, whatever its period,
 * one of those steps matches a digest. The cells then confirm it, and bisection finds where the cycle began.
 * On the way, branches take single steps whenever there is time, twice as many at each try, up to a stride.
 * So the stride and the times of the single steps change only the speed.
 *
 * A branch may run past generation 2^64 - 1, where its count wraps. So generations are compared by their
 * distance from the origin, or for equality. */
#ifndef LS_SEARCH_H
#define LS_SEARCH_H

#include "engine/turns.h"

enum { LS_MOST_DIGESTS = 256 };

typedef struct {
    uint64_t generation;
    uint64_t area, probe, cells; /* Hashes, from the cheapest to the dearest. */
} ls_digest;

/* All that a search has learnt, as 64-bit words. Checkpoints store them in this order. */
typedef struct {
    uint64_t period;  /* 0 until it is known. */
    uint64_t settled; /* With a period: the generation that is sought. It may lie ahead. */
    uint64_t stride, count;
    ls_digest digests[LS_MOST_DIGESTS];
} ls_history;

typedef struct {
    ls_stepper stepper; /* A copy of the run's, without its log. */
    const ls_board *origin;
    ls_board *board; /* The run's own. */
    uint64_t last;   /* The run's last generation. */
    ls_rect probe;   /* A small window, in which most boards that do not repeat show it. */
    ls_board kept;   /* A recent board for bisection to start from. The caller closes it at the end. */
    double started, stepping_seconds;
    bool only_period;
    uint64_t next_steps; /* The most single steps that the next try on the way takes. */
    ls_history history;
} ls_search;

/* Adds what a search needs to the outlook of a run. */
void ls_search_foresee(ls_outlook *outlook);

/* The search is all zero. The origin is the run's first board, and stays as it is while the search goes on.
 */
lifesimd_status ls_search_start(ls_search *search, const ls_stepper *stepper, const ls_board *origin,
                                ls_board *board, uint64_t last);

/* After the start: the search then ends with history.period, costs less on the way, and need not be shown
 * the last generation. It never changes the board, and keeps none. */
void ls_search_seek_only_period(ls_search *search);

/* Whether the sought generation is known, and no later than the run's last. */
bool ls_search_found(const ls_search *search);

/* The next generation after this one at which the search must see the board. */
uint64_t ls_search_next(const ls_search *search, uint64_t generation);

/* Takes a board at the first generation, and at each one that the search has asked for. If `certain`, no
 * repeat up to that generation stays unfound. A run's board that is past the sought one is set back to it. */
lifesimd_status ls_search_see(ls_search *search, ls_board *board, bool certain);

/* A board dies at the start of its cycle. Any other stops when it has gone round once. */
static inline uint64_t ls_stable_generation(uint64_t cycle_start, uint64_t period, bool starts_empty)
{
    return cycle_start + (starts_empty && period == 1 ? 0 : period);
}

/* A whole search, for a board that nothing else looks at. *period is 0 if it has not repeated in time. */
lifesimd_status ls_advance_until_stable(ls_stepper *stepper, ls_board *board, uint64_t generations,
                                        uint64_t *period);

#endif
