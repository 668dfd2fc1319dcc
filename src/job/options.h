/* A job's options, and the one table that the library, the command line and its help share. */
#ifndef LS_OPTIONS_H
#define LS_OPTIONS_H

#include "engine/engine.h"
#include "format/format.h"
#include "io/output.h"
#include "kernel/kernel.h"

#include <limits.h>

/* All zero is the default. An empty path is one that was not given. */
typedef struct {
    bool has_generations, has_seed, has_isa, has_checkpoint_seconds;
    bool random, info, dry_run, until_stable;
    bool unattended; /* Nobody can read a warning, so doubtful input fails, and a picture holds the cells. */

    uint64_t generations;
    uint64_t threads;
    uint64_t memory_bytes;
    ls_read_options read;
    const ls_format *to;
    ls_codec to_codec;

    double density;
    uint64_t seed;

    ls_io_method io;
    ls_isa isa;
    const ls_engine *engine;
    ls_sync sync;

    char report_path[PATH_MAX];

    ls_rect crop; /* No width if not given. */

    char stats_path[PATH_MAX];
    uint64_t every;
    ls_scale scale;

    char checkpoint_path[PATH_MAX];
    double checkpoint_seconds;

    uint64_t shard, shards; /* From 1. */
} ls_options;

extern const char *const ls_io_names[4];

/* A failure is recorded in ctx, and leaves the options as they were. */
lifesimd_status ls_options_set(ls_context *ctx, ls_options *options, const char *name, const char *value);

#endif
