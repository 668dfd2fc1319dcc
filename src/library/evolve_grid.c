/* One generation of a square grid on disk, as a job with fixed options. */
#include "job/job.h"

#include "base/memory.h"

lifesimd_status lifesimd_evolve_grid(const char *input_path, const char *output_path, uint64_t n,
                                     size_t buffer_size)
{
    if (!input_path || !output_path || n < 1 || n > (uint64_t)LS_MAX_SIDE || buffer_size < 1)
        return LIFESIMD_EINVAL;
    lifesimd_job *job = lifesimd_job_new();
    if (!job)
        return LIFESIMD_ENOMEM;
    job->options.memory_bytes = ls_max_u(buffer_size, LS_BUDGET_FLOOR);
    job->options.unattended = true;
    job->options.read = (ls_read_options){
        .width = (int64_t)n,
        .height = (int64_t)n,
        .has_rule = true,
        .rule = ls_rule_of_counts(LIFESIMD_CONWAY),
        .has_grid = true,
        .grid = ls_grid_dead,
        .prefer_bits = true,
    };
    const lifesimd_status status = lifesimd_job_run(job, input_path, output_path);
    lifesimd_job_free(job);
    return status;
}
