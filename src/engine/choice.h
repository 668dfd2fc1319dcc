/* The table of engines, and the one place where one is chosen. */
#ifndef LS_CHOICE_H
#define LS_CHOICE_H

#include "engine/engine.h"

extern const ls_engine ls_engine_dense, ls_engine_sparse, ls_engine_hash;

/* The rows of the table, then NULL. */
const ls_engine *ls_engine_at(size_t index);

/* Adds an engine to stepper->ran. */
void ls_note_engine(ls_stepper *stepper, const ls_engine *engine);

/* Chooses the forced engine, or else the one that is expected to be fastest. Fails if none can step the
 * board. `outgrown` is an engine that has just run out of room, or NULL. */
lifesimd_status ls_choose(ls_outlook *outlook, const ls_engine *outgrown, const ls_engine **engine);

/* Fails if that engine cannot step the board, or with NULL if none can. */
lifesimd_status ls_check_engine(const ls_engine *engine, const ls_board *board);

#endif
