#include "board/tree/memo.h"

#include "base/memory.h"

#include <string.h>

enum {
    FIRST_SLOTS = 64,
    GROWTH = 4,
    LEAST_FORGETTING_SLOTS = 4096, /* A smaller memo that forgot would let a walk take for ever. */
};

typedef struct ls_memo_slot {
    ls_memo_key key;
    ls_count value;
} slot;

static slot *slot_for(const ls_memo *memo, ls_memo_key key)
{
    const uint64_t hash = (key.square * 0xbb67ae8584caa73b + key.detail) * 0x9e3779b97f4a7c15;
    for (uint64_t at = hash >> (__builtin_clzll(memo->size) + 1);; at = (at + 1) & (memo->size - 1)) {
        slot *found = &memo->slots[at];
        if (!found->key.square || (found->key.square == key.square && found->key.detail == key.detail))
            return found;
    }
}

bool ls_memo_get(ls_memo *memo, ls_memo_key key, ls_count *value)
{
    *value = 0;
    if (ls_memo_stops(memo))
        return true;
    const slot *found = memo->count ? slot_for(memo, key) : NULL;
    if (found && found->key.square)
        *value = found->value;
    return found && found->key.square;
}

static void make_room(ls_memo *memo)
{
    const ls_memo old = *memo;
    uint64_t size = ls_max_u(FIRST_SLOTS, GROWTH * old.size);
    while (size > ls_max_u(old.size, LEAST_FORGETTING_SLOTS) &&
           size * sizeof(slot) > ls_budget_spare(memo->ctx))
        size /= 2;
    if (size == old.size) {
        memset(memo->slots, 0, size * sizeof(slot));
        memo->count = 0;
        memo->forgot = true;
        return;
    }
    slot *slots = ls_alloc(memo->ctx, size * sizeof *slots);
    if (!slots)
        return;
    memo->slots = slots;
    memo->size = size;
    for (uint64_t i = 0; i < old.size; i++)
        if (old.slots[i].key.square)
            *slot_for(memo, old.slots[i].key) = old.slots[i];
    ls_free(memo->ctx, old.slots);
}

ls_count ls_memo_put(ls_memo *memo, ls_memo_key key, ls_count value)
{
    if (memo->count >= memo->size / 4 * 3 && memo->ctx->status == LIFESIMD_OK)
        make_room(memo);
    if (memo->ctx->status == LIFESIMD_OK) {
        *slot_for(memo, key) = (slot){key, value};
        memo->count++;
    }
    return value;
}

void ls_memo_close(ls_memo *memo)
{
    ls_free(memo->ctx, memo->slots);
    *memo = (ls_memo){.ctx = memo->ctx};
}
