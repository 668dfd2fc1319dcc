/* The table of engines, and the one place where one is chosen. */
#ifndef LS_CHOICE_H
#define LS_CHOICE_H

#include "engine/engine.h"

/* The rows of the table, then NULL. */
const ls_engine *ls_engine_at(size_t index);

/* Adds an engine to stepper->ran. */
void ls_note_engine(ls_stepper *stepper, const ls_engine *engine);

typedef struct {
    const ls_engine *engine;
    ls_activity activity;
} ls_choice;

/* Chooses the forced engine, or else the one that is expected to be fastest. Fails if none can step the
 * board. `outgrown` is an engine that has just run out of room, or NULL. */
lifesimd_status ls_choose(const ls_stepper *stepper, const ls_board *board, const ls_outlook *outlook,
                          const ls_engine *outgrown, ls_choice *choice);

/* The estimate of the engine that would start. */
lifesimd_status ls_estimate_run(const ls_stepper *stepper, const ls_board *board, const ls_outlook *outlook,
                                const ls_engine **engine, ls_estimate *estimate);

#endif
