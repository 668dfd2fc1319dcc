/* The one loop over generations: advance to the next that any observer asks for, tell them all, repeat. */
#ifndef LS_DRIVER_H
#define LS_DRIVER_H

#include "observe/observer.h"

/* Those of the table that the run wants, then NULL. */
const ls_observer *ls_observer_wanted(const ls_run *run, size_t index);

/* These call the function of the same name in each observer that the run wants. */
lifesimd_status ls_observers_plan(ls_run *run);
lifesimd_status ls_observers_open(ls_run *run);
lifesimd_status ls_observers_record(ls_run *run, uint64_t board, const ls_outcome *outcome);
lifesimd_status ls_observers_finish(ls_run *run);
void ls_observers_close(ls_run *run);

/* Takes ls_run_stepped to the last generation. A run that streams does without it. */
lifesimd_status ls_drive(ls_run *run);

#endif
