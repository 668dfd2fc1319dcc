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
    uint64_t generations; /* No flag may be the first member, since an offset of 0 means none. */
    bool has_generations, has_seed, has_checkpoint_seconds;
    bool random, info, dry_run, until_stable;
    bool unattended; /* Nobody can read a warning, so doubtful input fails, and a picture holds the cells. */

    uint64_t threads;
    uint64_t memory_bytes;
    ls_read_options read;
    const ls_format *to;
    ls_codec to_codec;

    double density;
    uint64_t seed;

    ls_io_method io;
    size_t kernel; /* 0 is automatic, and otherwise it is the ls_isa plus 1. */
    const ls_engine *engine;
    ls_sync sync;

    char report_path[PATH_MAX];

    ls_rect crop; /* It has no width if it was not given. */

    char stats_path[PATH_MAX];
    uint64_t every;
    ls_scale scale;

    char checkpoint_path[PATH_MAX];
    double checkpoint_seconds;

    uint64_t shard, shards; /* Shards count from 1. */

    lifesimd_frame_fn *viewer;
    void *viewer_user;

    /* A program with an I/O method of its own sets both. The function takes the place of ls_input_open. */
    const char *io_name;
    lifesimd_status (*open_input)(ls_context *ctx, const char *path, ls_io_method method, ls_bytes **bytes);
} ls_options;

/* The name of an ls_io_method, or NULL after the last. */
const char *ls_io_name_at(size_t index);

/* A failure is recorded in ctx, and leaves the options as they were. */
lifesimd_status ls_options_set(ls_context *ctx, ls_options *options, const char *name, const char *value);

/* What the options come to on this machine. Finding the default threads or budget reads system files. */
uint32_t ls_options_threads(const ls_options *options);
uint64_t ls_options_budget(const ls_options *options);
lifesimd_status ls_options_kernel(ls_context *ctx, const ls_options *options, const ls_kernel **kernel);

#endif
