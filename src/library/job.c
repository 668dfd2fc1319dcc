/* The job's public functions. */
#include "job/job.h"
#include "job/perform.h"

#include <stdlib.h>

lifesimd_job *lifesimd_job_new(void)
{
    return calloc(1, sizeof(lifesimd_job));
}

void lifesimd_job_free(lifesimd_job *job)
{
    if (!job)
        return;
    ls_freed_release(&job->freed);
    free(job->summary);
    free(job);
}

lifesimd_status lifesimd_job_set(lifesimd_job *job, const char *name, const char *value)
{
    if (!job || job->running)
        return LIFESIMD_EINVAL;
    ls_context_init(&job->ctx, 0, 1);
    return ls_options_set(&job->ctx, &job->options, name ? name : "", value);
}

void lifesimd_job_on_progress(lifesimd_job *job, lifesimd_progress_fn *progress, void *user)
{
    if (!job || job->running)
        return;
    job->progress = progress;
    job->progress_user = user;
}

void lifesimd_job_on_frame(lifesimd_job *job, lifesimd_frame_fn *show, void *user)
{
    if (!job || job->running)
        return;
    job->options.viewer = show;
    job->options.viewer_user = user;
}

lifesimd_status lifesimd_job_run(lifesimd_job *job, const char *input_path, const char *output_path)
{
    if (!job || job->running)
        return LIFESIMD_EINVAL;
    ls_run run;
    if (ls_run_begin(&run, job, input_path, output_path) == LIFESIMD_OK)
        ls_run_perform(&run);
    return ls_run_end(&run, job);
}

void lifesimd_job_cancel(lifesimd_job *job)
{
    if (job)
        job->cancel = true;
}

const char *lifesimd_job_message(const lifesimd_job *job)
{
    return job ? job->ctx.message : "";
}

const char *lifesimd_job_warnings(const lifesimd_job *job)
{
    return job ? job->ctx.warnings : "";
}

const char *lifesimd_job_summary(const lifesimd_job *job)
{
    return job && job->summary ? job->summary : "";
}
