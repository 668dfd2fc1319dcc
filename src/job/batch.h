/* The part of a job that differs for a batch. */
#ifndef LS_JOB_BATCH_H
#define LS_JOB_BATCH_H

#include "run/run.h"

/* As ls_forecast_make. */
lifesimd_status ls_batch_forecast(ls_run *run);

/* Runs every board, to the outputs that are open. */
lifesimd_status ls_batch_produce(ls_run *run);

#endif
