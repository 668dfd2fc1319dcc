#include "base/memory.h"

#include "base/machine.h"
#include "base/numbers.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

/* Without being told, AddressSanitizer would take a block's padding for a part of it. */
#if __has_include(<sanitizer/asan_interface.h>)
#include <sanitizer/asan_interface.h>
#else
#define ASAN_POISON_MEMORY_REGION(start, bytes)
#define ASAN_UNPOISON_MEMORY_REGION(start, bytes)
#endif

/* Large blocks are mapped, so that freeing one really lowers the resident size. */
#define MAPPED_FROM_BYTES (8 * ls_page_bytes())

enum { ALIGNMENT = 64, GUARD_BYTES = 32 };

/* Stands just before each block. */
typedef struct {
    void *base;
    size_t mapped_bytes; /* 0 if base is from malloc. */
    uint64_t bytes;
} header;

static uint64_t charge(uint64_t bytes)
{
    return ls_add_saturated(bytes, bytes < MAPPED_FROM_BYTES ? 2 * ALIGNMENT : ls_page_bytes());
}

static lifesimd_status refuse(ls_context *ctx, const char *what, uint64_t bytes, const char *cure)
{
    return ls_fail(ctx, LIFESIMD_ENOMEM, "%s%s%s %s%s", ctx->subject ? ctx->subject : "",
                   ctx->subject ? ": " : "", what, ls_size_text(bytes).text, cure);
}

lifesimd_status ls_budget_refuse(ls_context *ctx)
{
    refuse(ctx, "this needs more than the memory budget of", ctx->budget_bytes, "; raise --memory");
    return ctx->status;
}

static lifesimd_status refuse_overdraft(ls_context *ctx, uint64_t wanted)
{
    const uint64_t foreseen = ctx->foreseen_bytes;
    if (foreseen < wanted) {
        ls_budget_refuse(ctx);
        return LIFESIMD_ENOMEM;
    }
    /* The buffers of the input and the output are shares of the budget, and grow with it. */
    return refuse(ctx, "this needs a memory budget of", ls_add_saturated(foreseen, foreseen / 4),
                  "; raise --memory");
}

void ls_budget_foresee(ls_context *ctx, uint64_t bytes)
{
    ctx->foreseen_bytes = bytes ? ls_add_saturated(ctx->used_bytes, ls_add_saturated(bytes, LS_MIB)) : 0;
}

lifesimd_status ls_budget_take(ls_context *ctx, uint64_t bytes)
{
    uint64_t used = ctx->used_bytes;
    uint64_t wanted = 0;
    do {
        wanted = ls_add_saturated(used, bytes);
        if (wanted == UINT64_MAX || wanted > ls_add_saturated(ctx->budget_bytes, LS_BUDGET_GRACE))
            return refuse_overdraft(ctx, wanted);
    } while (!atomic_compare_exchange_weak(&ctx->used_bytes, &used, wanted));
    return LIFESIMD_OK;
}

void ls_budget_return(ls_context *ctx, uint64_t bytes)
{
    ctx->used_bytes -= bytes;
}

uint64_t ls_budget_left(const ls_context *ctx)
{
    const uint64_t used = ctx->used_bytes;
    return used < ctx->budget_bytes ? ctx->budget_bytes - used : 0;
}

uint64_t ls_budget_spare(const ls_context *ctx)
{
    const uint64_t most = ls_add_saturated(ctx->budget_bytes, LS_BUDGET_GRACE / 4 * 3);
    return most - ls_min_u(most, ctx->used_bytes);
}

uint64_t ls_budget_room(const ls_context *ctx)
{
    return ls_min_u(ls_budget_left(ctx), ctx->plan_bytes ? ctx->plan_bytes : UINT64_MAX);
}

static uint8_t *place(header *head, uint64_t bytes)
{
    const uint64_t alignment = bytes < LS_HUGE_PAGE_BYTES ? ALIGNMENT : LS_HUGE_PAGE_BYTES;
    const uint64_t total = ls_add_saturated(bytes, alignment + sizeof *head + GUARD_BYTES);
    if (bytes < MAPPED_FROM_BYTES) {
        head->base = calloc(1, total);
        if (!head->base)
            return NULL;
    } else {
        head->base = mmap(NULL, total, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        if (head->base == MAP_FAILED) {
            head->base = NULL;
            return NULL;
        }
        head->mapped_bytes = total;
    }
    uint8_t *block = (uint8_t *)head->base + sizeof *head;
    block += -(uintptr_t)block % alignment;
    ASAN_POISON_MEMORY_REGION(block + bytes, GUARD_BYTES);
    if (bytes >= LS_HUGE_PAGE_BYTES) {
        /* A huge page over the header or the tail would be resident without being counted. */
        madvise(head->base, total, MADV_NOHUGEPAGE);
        madvise(block, bytes / LS_HUGE_PAGE_BYTES * LS_HUGE_PAGE_BYTES, MADV_HUGEPAGE);
    }
    return block;
}

static header header_of(const void *block)
{
    header head;
    memcpy(&head, (const uint8_t *)block - sizeof head, sizeof head);
    return head;
}

static void give_to_system(void *block)
{
    const header head = header_of(block);
    ASAN_UNPOISON_MEMORY_REGION(block, head.bytes + GUARD_BYTES);
    if (head.mapped_bytes)
        munmap(head.base, head.mapped_bytes);
    else
        free(head.base);
}

void ls_freed_release(ls_freed *freed)
{
    while (freed->count)
        give_to_system(freed->blocks[--freed->count]);
}

/* malloc keeps smaller blocks itself. */
static ls_freed *freed_for(const ls_context *ctx, uint64_t bytes)
{
    return bytes >= MAPPED_FROM_BYTES && pthread_equal(pthread_self(), ctx->owner) ? ctx->freed : NULL;
}

static void *reuse(ls_freed *freed, uint64_t bytes)
{
    for (uint32_t i = 0; i < freed->count; i++) {
        void *block = freed->blocks[i];
        if (header_of(block).bytes == bytes) {
            freed->blocks[i] = freed->blocks[--freed->count];
            ASAN_UNPOISON_MEMORY_REGION(block, bytes);
            return memset(block, 0, bytes);
        }
    }
    ls_freed_release(freed);
    return NULL;
}

void *ls_alloc(ls_context *ctx, uint64_t bytes)
{
    if (ls_budget_take(ctx, charge(bytes)) != LIFESIMD_OK)
        return NULL;
    ls_freed *freed = freed_for(ctx, bytes);
    uint8_t *block = freed ? reuse(freed, bytes) : NULL;
    if (block)
        return block;
    header head = {.bytes = bytes};
    block = place(&head, bytes);
    if (!head.base) {
        ls_budget_return(ctx, charge(bytes));
        refuse(ctx, "out of memory: the system refused", bytes, "; lower --memory");
        return NULL;
    }
    memcpy(block - sizeof head, &head, sizeof head);
    return block;
}

void *ls_resize(ls_context *ctx, void *block, uint64_t bytes)
{
    void *resized = ls_alloc(ctx, bytes);
    if (resized && block) {
        memcpy(resized, block, ls_min_u(bytes, header_of(block).bytes));
        ls_free(ctx, block);
    }
    return resized;
}

lifesimd_status ls_list_grow(ls_context *ctx, void *items, size_t *room, size_t wanted, size_t item_bytes)
{
    enum { LEAST_ROOM = 16 };
    const size_t new_room = ls_max_u(wanted, ls_max_u(2 * *room, LEAST_ROOM));
    void *block = NULL;
    memcpy(&block, items, sizeof block);
    block = ls_resize(ctx, block, ls_multiply_saturated(new_room, item_bytes));
    if (!block)
        return LIFESIMD_ENOMEM;
    memcpy(items, &block, sizeof block);
    *room = new_room;
    return LIFESIMD_OK;
}

void ls_free(ls_context *ctx, void *block)
{
    if (!block)
        return;
    const uint64_t bytes = header_of(block).bytes;
    ls_freed *freed = freed_for(ctx, bytes);
    if (freed && freed->count < LS_COUNT(freed->blocks) &&
        bytes < ls_min_u(LS_HUGE_PAGE_BYTES, ctx->budget_bytes / 32)) {
        ASAN_POISON_MEMORY_REGION(block, bytes);
        freed->blocks[freed->count++] = block;
    } else {
        give_to_system(block);
    }
    ls_budget_return(ctx, charge(bytes));
}
