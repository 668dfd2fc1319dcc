#include "base/pool.h"

#include "base/machine.h"
#include "base/memory.h"
#include "kernel/arithmetic.h"

#include <assert.h>
#include <limits.h>
#include <linux/futex.h>
#include <sched.h>
#include <signal.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

#define STACK_BYTES (512 * LS_KIB)
/* Waking a sleeper costs about this long, and a small board's stage takes no longer. */
#define SPIN_SECONDS 200e-6

/* A counter that one thread waits on. Each has a cache line to itself. */
typedef struct {
    _Alignas(64) _Atomic uint32_t value;
    atomic_bool sleeping;
} event;

typedef struct {
    event rounds;
    struct ls_pool *pool;
    pthread_t thread;
    uint32_t index;
} helper;

struct ls_pool {
    event finished;
    uint32_t finishes_due;
    uint32_t started;
    bool refused;              /* The system has refused a thread, and is not asked again. */
    uint32_t workers, threads; /* Of the present work. */
    ls_work_fn *work;          /* NULL ends the helpers. */
    void *argument;
    helper helpers[];
};

static void advance(event *counter)
{
    counter->value++;
    if (counter->sleeping)
        syscall(SYS_futex, &counter->value, FUTEX_WAKE_PRIVATE, INT_MAX, NULL, NULL, 0);
}

/* With a context, it polls meanwhile, since only the owner reports progress. */
static void await(event *counter, uint32_t wanted, ls_context *ctx)
{
    static const struct timespec between_polls = {.tv_nsec = 50000000};
    const double sleep_from = ls_seconds() + SPIN_SECONDS;
    for (uint32_t seen = counter->value; seen != wanted; seen = counter->value) {
        if (ls_seconds() < sleep_from) {
            sched_yield();
            continue;
        }
        counter->sleeping = true;
        syscall(SYS_futex, &counter->value, FUTEX_WAIT_PRIVATE, seen, ctx ? &between_polls : NULL, NULL, 0);
        counter->sleeping = false;
        if (ctx)
            ls_poll(ctx);
    }
}

uint64_t ls_thread_bytes(void)
{
    return ls_max_u(24 * LS_KIB, 2 * ls_page_bytes());
}

static void do_share(const struct ls_pool *pool, uint32_t thread)
{
    for (uint32_t worker = thread; worker < pool->workers; worker += pool->threads)
        pool->work(pool->argument, worker);
}

static void *serve(void *argument)
{
    helper *self = argument;
    struct ls_pool *pool = self->pool;
    for (uint32_t round = 1;; round++) {
        await(&self->rounds, round, NULL);
        if (!pool->work)
            return NULL;
        do_share(pool, self->index);
        advance(&pool->finished);
    }
}

/* Helpers block the signals that come from outside, which leaves those to the program's own threads. */
static int start_helper(helper *self)
{
    pthread_attr_t attributes;
    int error = pthread_attr_init(&attributes);
    if (error)
        return error;
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    sigset_t blocked;
    sigset_t before;
    sigfillset(&blocked);
    sigdelset(&blocked, SIGBUS);
    sigdelset(&blocked, SIGSEGV);
    pthread_sigmask(SIG_BLOCK, &blocked, &before);
    error = pthread_create(&self->thread, &attributes, serve, self);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    pthread_attr_destroy(&attributes);
    return error;
}

lifesimd_status ls_pool_start(ls_context *ctx, uint32_t workers)
{
    assert(workers >= 1 && workers <= ctx->threads);
    if (workers == 1)
        return LIFESIMD_OK;
    if (!ctx->pool)
        ctx->pool = ls_alloc(ctx, sizeof *ctx->pool + (ctx->threads - 1) * sizeof(helper));
    struct ls_pool *pool = ctx->pool;
    if (!pool)
        return LIFESIMD_ENOMEM;
    while (pool->started < workers - 1 && !pool->refused) {
        helper *next = &pool->helpers[pool->started];
        next->pool = pool;
        next->index = pool->started + 1;
        LS_TRY(ls_budget_take(ctx, ls_thread_bytes()));
        pool->refused = start_helper(next) != 0;
        if (pool->refused)
            ls_budget_return(ctx, ls_thread_bytes());
        else
            pool->started++;
    }
    return LIFESIMD_OK;
}

uint32_t ls_pool_threads(const ls_context *ctx)
{
    return ctx->pool ? ctx->pool->started + 1 : 1;
}

lifesimd_status ls_parallel(ls_context *ctx, uint32_t workers, ls_work_fn *work, void *argument)
{
    if (workers == 1) {
        work(argument, 0);
        return ctx->status;
    }
    LS_TRY(ls_pool_start(ctx, workers));
    struct ls_pool *pool = ctx->pool;
    pool->work = work;
    pool->argument = argument;
    pool->workers = workers;
    pool->threads = (uint32_t)ls_min(workers, ls_pool_threads(ctx));
    pool->finishes_due += pool->threads - 1;
    for (uint32_t i = 0; i < pool->threads - 1; i++)
        advance(&pool->helpers[i].rounds);
    do_share(pool, 0);
    await(&pool->finished, pool->finishes_due, ctx);
    return ctx->status;
}

void ls_pool_stop(ls_context *ctx)
{
    struct ls_pool *pool = ctx->pool;
    if (!pool)
        return;
    pool->work = NULL;
    for (uint32_t i = 0; i < pool->started; i++)
        advance(&pool->helpers[i].rounds);
    for (uint32_t i = 0; i < pool->started; i++)
        pthread_join(pool->helpers[i].thread, NULL);
    ls_budget_return(ctx, pool->started * ls_thread_bytes());
    ls_free(ctx, pool);
    ctx->pool = NULL;
}
