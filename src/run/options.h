/* A job's options, and the one table that the library, the command line and its help share. */
#ifndef LS_OPTIONS_H
#define LS_OPTIONS_H

#include "engine/engine.h"
#include "format/format.h"
#include "io/output.h"
#include "kernel/kernel.h"
#include "world/suffix.h"

#include <limits.h>
#include <strings.h>

/* What --columns can add to the statistics. */
typedef enum {
    LS_COLUMN_BIRTHS,
    LS_COLUMN_DEATHS,
    LS_COLUMN_DENSITY,
    LS_COLUMN_BOX,
    LS_COLUMN_COUNT
} ls_column;

enum { LS_LONGEST_PATTERN = 8191 };

/* All zero is the default. An empty path is one that was not given. */
typedef struct {
    uint64_t generations; /* No flag may be the first member, since an offset of 0 means none. */
    bool has_generations, has_seed, has_suffix, has_checkpoint_seconds;
    bool random, info, dry_run, until_stable, identify;
    bool unattended; /* Nobody can read a warning, so doubtful input fails, and a picture holds the cells. */

    uint64_t given; /* Bit n is set once row n of the table has been set. */

    uint64_t threads;
    uint64_t memory_bytes;
    ls_read_options read; /* Without the suffix. */
    ls_suffix suffix;     /* Of --rule. */
    const ls_format *to;
    ls_codec to_codec;

    char pattern[LS_LONGEST_PATTERN + 1]; /* A name or an apgcode, in place of IN. */

    double density;
    uint64_t seed;
    uint64_t count; /* Of soups in a batch. */

    ls_io_method io;
    size_t kernel; /* 0 is automatic, and otherwise it is the ls_isa plus 1. */
    const ls_engine *engine;
    ls_sync sync;

    char report_path[PATH_MAX];
    char results_path[PATH_MAX];
    char census_path[PATH_MAX];

    ls_rect crop; /* It has no width if it was not given. */

    char stats_path[PATH_MAX];
    ls_column columns[LS_COLUMN_COUNT];
    size_t column_count;
    uint64_t every;

    char frames_path[PATH_MAX];
    ls_scale scale;
    ls_theme theme;
    uint64_t margin;
    double fps;
    bool has_theme, has_margin, lines, follow, loop;

    char checkpoint_path[PATH_MAX];
    double checkpoint_seconds;

    uint64_t shard, shards; /* Shards count from 1. */

    lifesimd_frame_fn *viewer;
    void *viewer_user;

    /* A program with an I/O method of its own sets both. The function takes the place of ls_input_open. */
    const char *io_name;
    lifesimd_status (*open_input)(ls_context *ctx, const char *path, ls_io_method method, ls_bytes **bytes);
} ls_options;

/* The name of an ls_io_method or an ls_column, or NULL after the last. */
const char *ls_io_name_at(size_t index);
const char *ls_column_name_at(size_t index);

/* A failure is recorded in ctx, and leaves the options as they were. */
lifesimd_status ls_options_set(ls_context *ctx, ls_options *options, const char *name, const char *value);

/* What a job runs. An option that has a meaning for one kind has it for those before, too. */
typedef enum { LS_FOR_BOARD, LS_FOR_BATCH, LS_FOR_ARRAY } ls_scope;

/* The name of an option that was given and has no meaning for this kind, or NULL. */
const char *ls_options_beyond(const ls_options *options, ls_scope scope);

static inline uint64_t ls_options_generations(const ls_options *options)
{
    return options->has_generations ? options->generations : 1;
}

static inline bool ls_options_list_patterns(const ls_options *options)
{
    return strcasecmp(options->pattern, "list") == 0;
}

static inline bool ls_options_seek_objects(const ls_options *options)
{
    return options->identify || *options->census_path;
}

/* For cells that come without a world of their own. */
ls_world ls_options_world(const ls_options *options);

/* With the grid and the size that the suffix of --rule gives. */
ls_read_options ls_options_read(const ls_options *options);

/* Refuses a suffix that disagrees with --edges, or with a size that is not 0. */
lifesimd_status ls_options_check_suffix(ls_context *ctx, const ls_options *options, int64_t width,
                                        int64_t height);

/* What the options come to on this machine. Finding the default threads or budget reads system files. */
uint32_t ls_options_threads(const ls_options *options);
uint64_t ls_options_budget(const ls_options *options);
lifesimd_status ls_options_kernel(ls_context *ctx, const ls_options *options, const ls_kernel **kernel);

#endif
