/* What a run will need, from the estimate of the engine that would start it. */
#ifndef LS_FORECAST_H
#define LS_FORECAST_H

#include "run/run.h"

/* The disk that a window will take as OUT after so many more generations, or 0 if only writing can tell. */
uint64_t ls_output_disk_bytes(const ls_run *run, ls_rect window, uint64_t generations);

/* Sets run->forecast for a window of the last generation. Fails if no engine can step the board. */
lifesimd_status ls_forecast_make(ls_run *run, ls_rect window);

/* Fails unless the output, the scratch and the checkpoints fit on their disks. */
lifesimd_status ls_forecast_check_disk(const ls_run *run);

/* What --dry-run says. */
void ls_forecast_summarise(const ls_run *run);

#endif
