/* --shard: one band of the output, from its light cone in the input. */
#ifndef LS_SHARD_H
#define LS_SHARD_H

#include "run/run.h"

/* All that lies between ls_run_begin and ls_run_end. */
lifesimd_status ls_shard_perform(ls_run *run);

#endif
