/* The middle of a run: from an open board to published files. */
#ifndef LS_PERFORM_H
#define LS_PERFORM_H

#include "run/run.h"

/* Steps the board and publishes the outputs. Call it between ls_run_begin and ls_run_end. */
lifesimd_status ls_run_perform(ls_run *run);

/* Its last step. No file gets its name until all are whole, and OUT gets it last. */
lifesimd_status ls_run_publish(ls_run *run);

#endif
