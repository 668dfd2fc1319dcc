/* The public job from the inside, and the start and the end of its runs. */
#ifndef LS_JOB_H
#define LS_JOB_H

#include "base/memory.h"
#include "run/run.h"

struct lifesimd_job {
    ls_options options;
    lifesimd_progress_fn *progress;
    void *progress_user;
    atomic_bool cancel;
    bool running; /* While it is set, a call can only come from one of the job's callbacks. */

    ls_context ctx; /* That of the last set or run. It keeps the message and the warnings. */
    char *summary;  /* From malloc, or NULL. */
    ls_freed freed; /* From the last run on an array, for the next. */
};

/* Every run starts with the first, and returns what the second gives. */
void ls_job_start(lifesimd_job *job, uint64_t budget_bytes, uint32_t threads);
lifesimd_status ls_job_stop(lifesimd_job *job);

/* Checks the options, opens the input and chooses the output's format. It writes nothing. */
lifesimd_status ls_run_begin(ls_run *run, lifesimd_job *job, const char *input_path, const char *output_path);

/* Follows every ls_run_begin. It discards what was not published, and returns the run's status. */
lifesimd_status ls_run_end(ls_run *run, lifesimd_job *job);

#endif
