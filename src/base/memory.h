/* Memory that counts against the budget. Everything that grows with the input comes from here. */
#ifndef LS_MEMORY_H
#define LS_MEMORY_H

#include "base/context.h"

#define LS_KIB ((uint64_t)1 << 10)
#define LS_MIB ((uint64_t)1 << 20)
#define LS_GIB ((uint64_t)1 << 30)

#define LS_HUGE_PAGE_BYTES (2 * LS_MIB)

/* A smaller budget is raised to this. */
#define LS_BUDGET_FLOOR (64 * LS_KIB)

/* Fixed buffers may overdraw the budget by this much. With the program itself and its stacks, that stays
 * inside the 8 MiB that the manual allows. */
#define LS_BUDGET_GRACE (3 * LS_MIB)

/* Zeroed and 64-byte aligned; from 2 MiB on, page aligned and on huge pages where the system has them.
 * On failure it records LIFESIMD_ENOMEM and returns NULL. Thread safe. */
void *ls_alloc(ls_context *ctx, uint64_t bytes) __attribute__((malloc));

/* Keeps the contents and zeroes what is new. On failure the old block stays valid. */
void *ls_resize(ls_context *ctx, void *block, uint64_t bytes);

/* Accepts NULL. */
void ls_free(ls_context *ctx, void *block);

/* An array that grows. It starts as all zero, and its items are freed with ls_free. */
#define LS_LIST(type)       \
    struct {                \
        type *items;        \
        size_t count, room; \
    }

/* Makes room for so many items in all. The items may move. */
#define ls_list_reserve(ctx, list, wanted) \
    ((wanted) <= (list)->room              \
         ? LIFESIMD_OK                     \
         : ls_list_grow(ctx, &(list)->items, &(list)->room, wanted, sizeof(__typeof__(*(list)->items))))

#define ls_list_add(ctx, list, ...)                               \
    (ls_list_reserve(ctx, list, (list)->count + 1) != LIFESIMD_OK \
         ? LIFESIMD_ENOMEM                                        \
         : ((list)->items[(list)->count++] = (__VA_ARGS__), LIFESIMD_OK))

lifesimd_status ls_list_grow(ls_context *ctx, void *items, size_t *room, size_t wanted, size_t item_bytes);

/* Blocks that a context's owner has freed, kept for its next allocations of the same sizes. New pages would
 * cost more than a generation of the board on them. They do not count against the budget: each is a small
 * share of it, and the owner releases them before it maps a block of another size. */
typedef struct ls_freed {
    void *blocks[6];
    uint32_t count;
} ls_freed;

void ls_freed_release(ls_freed *freed);

/* Accounts for memory that comes from elsewhere, such as a mapped window. */
lifesimd_status ls_budget_take(ls_context *ctx, uint64_t bytes);
void ls_budget_return(ls_context *ctx, uint64_t bytes);

/* Fails because the budget is too small, by an amount that is not known. An earlier failure stands. */
lifesimd_status ls_budget_refuse(ls_context *ctx);

/* Says how much more the work in hand will take in all, until it is called with 0. Only then can a refusal
 * name a budget that is enough. */
void ls_budget_foresee(ls_context *ctx, uint64_t bytes);

/* What is left, without the grace. Buffers whose size is a choice take a share of this. */
uint64_t ls_budget_left(const ls_context *ctx);

/* What is left with most of the grace, for work that is brief or can do without. */
uint64_t ls_budget_spare(const ls_context *ctx);

/* What a plan may use: what is left, but no more than ctx->plan_bytes. That limit is fixed before the output
 * is opened, so that a dry run finds the same plan as the real run. */
uint64_t ls_budget_room(const ls_context *ctx);

#endif
