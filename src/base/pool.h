/* The run's threads. They start when first needed, and last until ls_pool_stop. */
#ifndef LS_POOL_H
#define LS_POOL_H

#include "base/context.h"

/* A failure is recorded in the context. */
typedef void ls_work_fn(void *argument, uint32_t worker);

/* Runs work once for each worker below `workers`, which is at most ctx->threads, and waits for all.
 * The caller is worker 0. If the system refuses threads, workers take turns on those that there are, so no
 * worker may wait for another. Returns the context's status. Work may call this only with one worker. */
lifesimd_status ls_parallel(ls_context *ctx, uint32_t workers, ls_work_fn *work, void *argument);

/* Starts the threads now, for a caller that cannot allow a failure later. */
lifesimd_status ls_pool_start(ls_context *ctx, uint32_t workers);

/* How many threads there are, with the caller's. */
uint32_t ls_pool_threads(const ls_context *ctx);

/* The memory that each further thread takes from the budget. */
uint64_t ls_thread_bytes(void);

/* Whoever made the context calls this before leaving it, also if no thread was started. */
void ls_pool_stop(ls_context *ctx);

#endif
