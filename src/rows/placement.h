/* Whether a new store goes to memory or to scratch. */
#ifndef LS_PLACEMENT_H
#define LS_PLACEMENT_H

#include "rows/store.h"

/* A larger board is never moved from another form to scratch. */
#define LS_LARGEST_SCRATCH_BYTES ((uint64_t)1 << 40)

/* What a store is for decides how much of the memory it may take. */
typedef enum {
    LS_STORE_EXTRA, /* A quarter, for cells that wait beside a board or on their way to one. */
    LS_STORE_BOARD, /* Half, for a board that is stepped. */
    LS_STORE_BAND,  /* Two thirds, for an MPI rank's band, whose files need no buffers. */
} ls_store_use;

bool ls_store_fits(int64_t width, int64_t height, ls_store_use use, uint64_t room_bytes);

/* In memory if it fits in ls_budget_room, and otherwise in scratch. */
lifesimd_status ls_store_open(ls_context *ctx, int64_t width, int64_t height, ls_store_use use,
                              ls_store **store);

#endif
