/* Many generations in place on a caller's rows. */
#include "base/bits.h"
#include "base/machine.h"
#include "base/memory.h"
#include "base/pool.h"
#include "engine/dense/dense.h"
#include "rows/store.h"

/* Enough for a second copy of a small board, which is the fastest way to step one. */
#define LEAST_BUDGET (8 * LS_MIB)

lifesimd_status lifesimd_evolve_bits(uint8_t *cells, size_t width, size_t height, size_t stride_bytes,
                                     lifesimd_rule rule, lifesimd_edges edges, uint64_t generations,
                                     unsigned threads)
{
    if (!cells || !ls_valid_board(width, height, width / 8 + (width % 8 != 0), stride_bytes, rule, edges))
        return LIFESIMD_EINVAL;
    if (generations == 0) {
        ls_rows_clear_padding(cells, stride_bytes, (int64_t)width, (int64_t)height);
        return LIFESIMD_OK;
    }
    const bool threaded =
        threads != 1 && (double)width * (double)height * (double)generations >= LS_LARGE_WORK;
    const uint32_t cpus = threaded ? ls_usable_cpus() : 1;
    ls_context ctx;
    ls_context_init(&ctx, UINT64_MAX, threads && threads < cpus ? threads : cpus);
    ls_stepper stepper = {.ctx = &ctx, .kernel = ls_kernel_best()};
    ls_store store = ls_store_borrow(&ctx, cells, (int64_t)width, (int64_t)height, stride_bytes);

    const ls_rule counts = ls_rule_of_counts(rule);
    const ls_task task = {&counts, edges == LIFESIMD_TORUS ? ls_grid_torus : ls_grid_dead, 0, generations};
    ls_request request = ls_request_for(&stepper, task, &store.source, LS_ACCESS_CONCURRENT);
    request.in_place = true;
    request.budget_bytes = ls_max_u(LEAST_BUDGET, ls_packed_bytes(request.width, request.height) / 4);
    const ls_plan plan = ls_plan_for(&request);
    const lifesimd_status status =
        ls_dense_follow(&stepper, task, &request, &plan, &store.source, &store.sink);
    ls_pool_stop(&ctx);
    return status;
}
