/* Nameless temporary bytes: positional, readable, writable, and zero where never written. */
#ifndef LS_SCRATCH_H
#define LS_SCRATCH_H

#include "io/bytes.h"
#include "io/descriptor.h"

/* A file in ctx->scratch_folder. It is concurrent. */
lifesimd_status ls_scratch_open(ls_context *ctx, ls_bytes **bytes);

/* For a library that only takes paths. Once that has written the file, measuring it sets its size. */
ls_descriptor_path ls_scratch_path(const ls_bytes *scratch);
lifesimd_status ls_scratch_measure(ls_bytes *scratch);

/* Memory while it fits in a share of the budget, then such a file. `size` follows the highest write. */
lifesimd_status ls_spool_open(ls_context *ctx, ls_bytes **bytes);

/* Copies from the start, up to the end or to `limit` bytes. */
lifesimd_status ls_bytes_copy(ls_bytes *in, ls_bytes *out, uint64_t limit);

/* Copies an unread input, or its first `limit` bytes, to a new spool of the same name.
 * The caller closes *copied, after a failure too. */
lifesimd_status ls_spool_input(ls_bytes *in, uint64_t limit, ls_bytes **copied);

#endif
