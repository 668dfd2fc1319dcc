/* Which engine is faster for a board. A wrong answer costs time, and never changes a cell. */
#ifndef LS_CHOICE_H
#define LS_CHOICE_H

#include "engine/engine.h"

/* What lies ahead of a board. */
typedef struct {
    uint64_t generations; /* Over which a change of engine must pay for itself. */
    uint64_t per_call;    /* How many the caller asks for at a time. */
} ls_outlook;

/* For a board with a source, of which it may read a few small samples. */
bool ls_tiles_pay(const ls_engine *engine, const ls_board *board, ls_outlook outlook);

/* The memory in which a plane with a source could run as rows, if that is more than is left and the plane is
 * mostly live, so that tiles would take as much. Otherwise 0. */
uint64_t ls_plane_bytes(const ls_engine *engine, const ls_board *board);

/* For a board with tiles that have taken a few steps. */
bool ls_rows_pay(const ls_board *board, ls_outlook outlook);

/* The most bytes that a board's tiles may take before it must turn to rows. */
uint64_t ls_tile_allowance(const ls_board *board);

/* The generations that the dense engine runs before the choice is reviewed, when it has run `so_far`. */
uint64_t ls_dense_leg(const ls_board *board, uint64_t so_far, uint64_t left);

/* The visits that the sparse engine makes before the choice is reviewed, after so many earlier legs. */
uint64_t ls_sparse_leg(const ls_board *board, uint64_t legs);

#endif
