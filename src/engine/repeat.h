/* Finding the first generation that is empty or repeats an earlier one, without looking at each.
 *
 * The run leaves a landmark, a hash of the board, every `stride` generations. Now and then, and at the last
 * generation, a branch takes that many single steps. If the board has repeated by then, whatever its period,
 * one of those steps meets a landmark. The cells then confirm it, and bisection finds where the cycle began.
 * So the stride and the times of the steps change only the speed.
 *
 * A branch may run past generation 2^64 - 1, where its count wraps. So generations are compared by their
 * distance from the origin, or for equality. */
#ifndef LS_REPEAT_H
#define LS_REPEAT_H

#include "engine/advance.h"

enum { LS_MOST_LANDMARKS = 256 };

typedef struct {
    uint64_t generation;
    uint64_t area, probe, cells; /* Hashes, from the cheapest to the dearest. */
} ls_landmark;

/* All that a search has learnt, as plain words that can be saved. */
typedef struct {
    uint64_t period;  /* 0 until it is known. */
    uint64_t settled; /* With a period: the generation that is sought. It may lie ahead. */
    uint64_t stride, count;
    ls_landmark landmarks[LS_MOST_LANDMARKS];
} ls_trail;

/* For one that was read from a file. */
static inline bool ls_trail_valid(const ls_trail *trail)
{
    return trail->stride > 0 && trail->count <= LS_MOST_LANDMARKS;
}

typedef struct {
    ls_stepper stepper; /* For branches, which no log counts. */
    const ls_board *origin;
    uint64_t last; /* The run's last generation. */
    ls_rect probe; /* A small window, in which most boards that do not repeat show it. */
    ls_board kept; /* A recent board for bisection to start from, or closed. */
    double started, stepping_seconds;
    ls_trail trail;
} ls_search;

/* For forecasts of a search over so many generations. The copies are those of a dense board that it takes,
 * beside the origin, to confirm a repeat. */
uint64_t ls_search_first_leg(uint64_t generations);
uint64_t ls_search_copies(uint64_t generations);

/* The origin is the run's first board, and stays as it is until the search is freed. */
lifesimd_status ls_search_new(const ls_stepper *stepper, const ls_board *origin, uint64_t last,
                              ls_search **search);

/* Accepts NULL. The run's board may share its rows until it has moved on, or been closed. */
void ls_search_free(ls_search *search);

/* Whether the sought generation is known, and no later than the run's last. */
bool ls_search_found(const ls_search *search);

/* The next generation after this one at which the search must see the board. */
uint64_t ls_search_next(const ls_search *search, uint64_t generation);

/* Takes the board at the first generation, and at each one that the search has asked for. If the sought
 * generation turns out to be past, the board is set back to it. */
lifesimd_status ls_search_see(ls_search *search, ls_board *board);

#endif
