/* An output file, which appears whole or not at all. Pipes, devices and "-" are written directly. */
#ifndef LS_OUTPUT_H
#define LS_OUTPUT_H

#include "io/codec.h"

#include <limits.h>

typedef enum { LS_SYNC_IF_REPLACING, LS_SYNC_ALWAYS, LS_SYNC_NEVER } ls_sync;

typedef struct {
    ls_io_method method;
    ls_sync sync;
    ls_codec codec;
    uint64_t expected_bytes; /* A guide for choosing the method; 0 if unknown. */
} ls_output_options;

typedef struct ls_output ls_output;

lifesimd_status ls_output_open(ls_context *ctx, const char *path, const ls_output_options *options,
                               ls_output **output);

/* Owned by the output. */
ls_bytes *ls_output_bytes(ls_output *output);

/* The length so far of an output that is neither direct nor compressed. */
uint64_t ls_output_length(const ls_output *output);

bool ls_output_is_direct(const ls_output *output);

/* Gives an output that is not direct a hidden name, by which other processes can write parts of it. */
lifesimd_status ls_output_share(ls_output *output, char path[PATH_MAX]);

/* All of publishing that a full or failing disk is likely to stop. The target is not yet touched. */
lifesimd_status ls_output_complete(ls_output *output);

/* After a failure, for a complete file that may have taken days: gives it another name than its own, and adds
 * that to the message. */
void ls_output_keep(ls_output *output);

/* Completes them all, and only then gives each its name, in order. Entries may be NULL. If naming fails, the
 * files that are left are kept. */
lifesimd_status ls_outputs_publish(ls_output *const *outputs, size_t count);

static inline lifesimd_status ls_output_publish(ls_output *output)
{
    return ls_outputs_publish(&output, 1);
}

/* Discards the file unless it was published or kept. Accepts NULL. */
void ls_output_close(ls_output *output);

#endif
