/* --report: what a run did, as JSON. */
#ifndef LS_REPORT_H
#define LS_REPORT_H

#include "run/run.h"

/* These do nothing without --report. */
lifesimd_status ls_report_open(ls_run *run);
lifesimd_status ls_report_write(ls_run *run);

#endif
