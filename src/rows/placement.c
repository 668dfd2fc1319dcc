#include "rows/placement.h"

#include "base/memory.h"
#include "base/numbers.h"

bool ls_store_fits(int64_t width, int64_t height, ls_store_use use, uint64_t room_bytes)
{
    static const uint64_t twelfths[] = {[LS_STORE_EXTRA] = 3, [LS_STORE_BOARD] = 6, [LS_STORE_BAND] = 8};
    /* A tiny board is never worth a file, even if the buffers of a compressed input have taken all the room.
     */
    return ls_packed_bytes(width, height) <=
           (ls_count)ls_max_u(room_bytes, LS_BUDGET_FLOOR / 4) * twelfths[use] / 12;
}

lifesimd_status ls_store_open(ls_context *ctx, int64_t width, int64_t height, ls_store_use use,
                              ls_store **store)
{
    const bool fits = ls_store_fits(width, height, use, ls_budget_room(ctx));
    return (fits ? ls_store_in_memory : ls_store_on_disk)(ctx, width, height, store);
}
