/* Room on disk, and temporary files. */
#ifndef LS_DISK_H
#define LS_DISK_H

#include "base/context.h"

#include <dirent.h>
#include <limits.h>
#include <sys/statvfs.h>
#include <sys/types.h>

/* Fails, giving both amounts, unless the file system has this much room. */
lifesimd_status ls_disk_check(ls_context *ctx, const char *name, const struct statvfs *disk, uint64_t bytes);

/* The same for the file system of a folder. */
lifesimd_status ls_require_disk(ls_context *ctx, const char *name, const char *folder, uint64_t bytes);

/* Sets `path` to a name in the folder that is almost surely unused: random digits between a start and an end.
 * False, with errno set, if the path is too long. */
bool ls_unused_name(const char *folder, const char *start, const char *end, char path[PATH_MAX]);

/* An unused name that is hidden, and has the run's temporary_tag in it. */
bool ls_temporary_name(const ls_context *ctx, const char *folder, char path[PATH_MAX]);

/* Creates a file for reading and writing, or returns -1 with errno set. `path` is left empty if the file has
 * no name, which takes O_TMPFILE. A linkable file can be given a name later. */
int ls_temporary_open(const ls_context *ctx, const char *folder, mode_t mode, bool linkable,
                      char path[PATH_MAX]);

/* Removes all that has such a name with this run's tag: files, and folders of files. A process that is still
 * filling such a folder finds its name gone. */
void ls_temporaries_remove(const ls_context *ctx, const char *folder);

/* As opendir, relative to an open folder, and never through a symlink at the end of the path. */
DIR *ls_folder_list(int parent_fd, const char *path);

#endif
