/* Refuses options that contradict each other, or that would have no effect. */
#ifndef LS_USAGE_H
#define LS_USAGE_H

#include "run/run.h"

/* The first needs only the options and the paths. The second needs the input too, and the third the
 * output's format. */
lifesimd_status ls_usage_check(const ls_run *run);
lifesimd_status ls_usage_check_batch(const ls_run *run);
lifesimd_status ls_usage_check_format(const ls_run *run);

#endif
