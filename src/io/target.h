/* Where an output path leads. */
#ifndef LS_TARGET_H
#define LS_TARGET_H

#include "base/context.h"

#include <limits.h>
#include <sys/stat.h>

typedef struct {
    const char *name; /* For messages. */
    int fd;           /* Of this process, for "-", /dev/stdout and the like; else -1. */
    bool direct;      /* To be written as it is, never replaced. */
    bool exists;
    struct stat status;                    /* If it exists. */
    char path[PATH_MAX], folder[PATH_MAX]; /* After symlinks. */
} ls_target;

/* Refuses a folder, a file in a folder that is missing or read-only, and a file that cannot be replaced. */
lifesimd_status ls_target_find(ls_context *ctx, const char *path, ls_target *target);

/* What a message calls an output. */
const char *ls_output_name(const char *path);

/* What follows the last slash. */
const char *ls_last_part(const char *path);

/* Once the new file is in place. */
lifesimd_status ls_target_sync_folder(ls_context *ctx, const ls_target *target);

/* What writing to a path would do, found without creating anything. */
typedef struct {
    bool direct; /* A pipe, a device or standard output. */
    bool terminal;
    bool positional;       /* As the bytes would be, without a codec. */
    char folder[PATH_MAX]; /* Where the file will be, after symlinks; empty if direct. */
    uint32_t name_hash;    /* Of its name there. */
} ls_destination;
lifesimd_status ls_output_inspect(ls_context *ctx, const char *path, ls_destination *destination);

/* Whether two paths are, or would become, the same regular file or pipe. "-" is standard input for `first` if
 * first_is_input, and otherwise standard output. */
bool ls_same_file(const char *first, bool first_is_input, const char *second);

#endif
