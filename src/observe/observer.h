/* What an observer must provide to be a row of the table in observe/driver.c. */
#ifndef LS_OBSERVER_H
#define LS_OBSERVER_H

#include "engine/batch/batch.h"
#include "observe/notes.h"
#include "run/run.h"

/* The functions are listed in the order in which they are called, and all after `wanted` may be NULL. */
typedef struct ls_observer {
    const char *option; /* What to call it in a message. */
    size_t path_offset; /* Where in ls_options the name of its file is, or 0 if it has none. */
    bool uses_every;    /* --every spaces what it does. */
    bool ends_run;      /* It may lower run->last. Without -g, the run then has no other end. */
    size_t state_bytes; /* The driver allocates so many, all zero, and passes them as `state`. */
    bool sees_replay;   /* Its `see` is called in a replay too. */

    /* It is first asked before the input is open, when only run->options is set. */
    bool (*wanted)(const ls_run *run);

    /* Adds to run->demands, and refuses what cannot work. A dry run calls it too, so it touches no file. */
    lifesimd_status (*plan)(void *state, ls_run *run);

    /* Opens files before the work starts, so that a bad path costs no time. It may set *output. */
    lifesimd_status (*open)(void *state, ls_run *run, ls_output **output);

    /* Called with the first board. A checkpoint may replace that afterwards. */
    lifesimd_status (*start)(void *state, ls_run *run);

    /* Called at the start, at the end, and wherever the driver stops for any observer. It asks for its next
     * stop with ls_run_stop_at. A run may stream, with neither `start` nor `see`, unless one demands `stops`.
     */
    lifesimd_status (*see)(void *state, ls_run *run);

    /* A batch calls neither `start` nor `see`, but this for each board, in order. */
    lifesimd_status (*record)(void *state, ls_run *run, uint64_t board, const ls_outcome *outcome);

    /* Saves to a checkpoint, or restores from one, what it needs to go on. */
    lifesimd_status (*exchange)(void *state, ls_run *run, ls_notes *notes);

    /* Completes its output, after OUT is complete. */
    lifesimd_status (*finish)(void *state, ls_run *run);

    /* Called after a failure too. If the context has none, the outputs have been published. */
    void (*close)(void *state, ls_run *run);
} ls_observer;

#endif
