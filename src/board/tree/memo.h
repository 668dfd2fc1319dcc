/* What a walk over a tree has found for each square, so that it visits a repeated square only once. */
#ifndef LS_MEMO_H
#define LS_MEMO_H

#include "base/context.h"
#include "base/numbers.h"

/* The first word is never 0. */
typedef struct {
    uint64_t square, detail;
} ls_memo_key;

/* Starts zeroed, but for ctx. Once it is large, it forgets all when it has no room to grow. */
typedef struct {
    ls_context *ctx;
    struct ls_memo_slot *slots;
    uint64_t size, count, visits;
    bool forgot;
} ls_memo;

/* Counts a visit, and polls now and then. A walk ends as soon as this is true, and its result is void. */
static inline bool ls_memo_stops(ls_memo *memo)
{
    return (++memo->visits % 65536 ? memo->ctx->status : ls_poll(memo->ctx)) != LIFESIMD_OK;
}

/* It counts a visit too. Once the walk must stop, every key is found and has the value 0. */
bool ls_memo_get(ls_memo *memo, ls_memo_key key, ls_count *value);

/* The key is new. It returns the value. */
ls_count ls_memo_put(ls_memo *memo, ls_memo_key key, ls_count value);

/* The memo can then be used again. */
void ls_memo_close(ls_memo *memo);
#define LS_MEMO_CLOSED_AT_EXIT __attribute__((cleanup(ls_memo_close)))

#endif
