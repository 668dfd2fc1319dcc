/* --shard: one band of the output, from its light cone in the input. */
#ifndef LS_SHARD_H
#define LS_SHARD_H

#include "run/run.h"

/* Computes the band, and publishes OUT if it was the last. It takes the place of a plain run. */
lifesimd_status ls_shard_perform(ls_run *run);

#endif
