/* OUT.shards, where the shards of a job meet. They take no locks, and never wait.
 *
 *   job       the fingerprint
 *   partial   the output, at its full length
 *   I.done    shard I is on the disk
 *
 * The folder is made under another name and renamed, so it never lacks the first two, and nobody makes them
 * again. Markers thus always speak of the file beside them. Whoever sees every marker renames `partial` to
 * OUT and removes the folder, starting with `job`. OUT keeps the fingerprint in an extended attribute, for
 * shards that come later still. */
#ifndef LS_SHARD_FOLDER_H
#define LS_SHARD_FOLDER_H

#include "io/target.h"
#include "job/band.h"

typedef struct {
    ls_context *ctx;
    uint64_t shards;
    bool sync, dry_run;
    uint64_t file_bytes;
    ls_fingerprint fingerprint;

    ls_target target;
    char path[PATH_MAX];
    int fd;        /* -1 if there is no folder. */
    int partial;   /* Open for writing; -1 also if it has become OUT. */
    bool finished; /* There is no folder, because OUT is this job's result. */
} ls_shard_folder;

/* Opens the folder if there is one, and refuses that of another job. Except in a dry run, it removes what a
 * finished job left of its folder.
 * The members up to `fingerprint` are set. The folder is closed after a failure too. */
lifesimd_status ls_shard_folder_find(ls_shard_folder *folder, const char *output_path);

/* For a job that had not begun. Another shard may be first, and the job may even finish meanwhile. */
lifesimd_status ls_shard_folder_make(ls_shard_folder *folder);

/* Refuses a path that leads to the folder or into it. */
lifesimd_status ls_shard_folder_keep_out(const ls_shard_folder *folder, const char *option, const char *path);

bool ls_shard_is_done(const ls_shard_folder *folder, uint64_t shard);

/* The first puts a shard's rows on the disk, and the second then leaves its marker. */
lifesimd_status ls_shard_sync(const ls_shard_folder *folder);
lifesimd_status ls_shard_mark_done(const ls_shard_folder *folder, uint64_t shard);

/* Does nothing while a shard is missing. It also removes the temporary files of shards that were killed. */
lifesimd_status ls_shard_folder_publish(const ls_shard_folder *folder);

void ls_shard_folder_close(ls_shard_folder *folder);

#endif
