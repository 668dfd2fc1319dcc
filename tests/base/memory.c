/* The reuse of freed blocks. */
#include "base/memory.h"

#include <criterion/criterion.h>
#include <string.h>

Test(memory, a_freed_block_comes_back_zeroed_and_any_other_size_releases_it)
{
    static const uint8_t zeros[LS_MIB];
    ls_context ctx;
    ls_context_init(&ctx, 64 * LS_MIB, 1);
    ls_freed freed = {0};
    ctx.freed = &freed;
    ls_free(&ctx, memset(ls_alloc(&ctx, LS_MIB), 1, LS_MIB));
    cr_assert(freed.count == 1 && ctx.used_bytes == 0);
    uint8_t *again = ls_alloc(&ctx, LS_MIB);
    cr_assert(freed.count == 0 && ctx.used_bytes >= LS_MIB && memcmp(again, zeros, LS_MIB) == 0);
    ls_free(&ctx, again);
    uint8_t *large = ls_alloc(&ctx, 8 * LS_MIB);
    cr_assert_eq(freed.count, 0);
    ls_free(&ctx, large);
    cr_assert_eq(freed.count, 0);
}
