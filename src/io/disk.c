/* Room on disk, and temporary files. */
#include "io/disk.h"

#include "base/numbers.h"
#include "io/descriptor.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <sys/random.h>
#include <unistd.h>

lifesimd_status ls_disk_check(ls_context *ctx, const char *name, const struct statvfs *disk, uint64_t bytes)
{
    const uint64_t room = ls_multiply_saturated(disk->f_bavail, disk->f_frsize);
    /* Some file systems do not know their size. */
    if (bytes <= room || (disk->f_blocks == 0 && bytes <= INT64_MAX))
        return LIFESIMD_OK;
    return ls_fail(ctx, LIFESIMD_EIO,
                   "%s%sthis needs %s%s of disk space at '%s', and %s is free; make room or write elsewhere",
                   ctx->subject ? ctx->subject : "", ctx->subject ? ": " : "",
                   bytes == UINT64_MAX ? "more than " : "", ls_size_text(bytes).text, name,
                   ls_size_text(room).text);
}

lifesimd_status ls_require_disk(ls_context *ctx, const char *name, const char *folder, uint64_t bytes)
{
    struct statvfs disk;
    if (bytes == 0 || statvfs(folder, &disk) != 0)
        return LIFESIMD_OK; /* Creating the file will say what is wrong with the folder. */
    return ls_disk_check(ctx, name, &disk, bytes);
}

bool ls_unused_name(const char *folder, const char *start, const char *end, char path[PATH_MAX])
{
    uint64_t digits = 0;
    if (getrandom(&digits, sizeof digits, GRND_NONBLOCK) != sizeof digits)
        digits = (uint64_t)(ls_seconds() * 1e9) ^ (uint64_t)getpid() << 40;
    if (snprintf(path, PATH_MAX, "%s/%s%016" PRIx64 "%s", folder, start, digits, end) < PATH_MAX)
        return true;
    path[0] = '\0';
    errno = ENAMETOOLONG;
    return false;
}

/* How the name of each of this run's temporary files starts. */
static ls_short_text temporary_prefix(const ls_context *ctx)
{
    ls_short_text prefix;
    snprintf(prefix.text, sizeof prefix.text, ".lifesimd-%08" PRIx32 "-", ctx->temporary_tag);
    return prefix;
}

bool ls_temporary_name(const ls_context *ctx, const char *folder, char path[PATH_MAX])
{
    return ls_unused_name(folder, temporary_prefix(ctx).text, "", path);
}

int ls_temporary_open(const ls_context *ctx, const char *folder, mode_t mode, bool linkable,
                      char path[PATH_MAX])
{
    path[0] = '\0';
    int fd = open(folder, O_TMPFILE | O_RDWR | O_CLOEXEC, mode);
    if (fd >= 0 && (!linkable || access(ls_path_of_descriptor(fd).text, F_OK) == 0))
        return fd;
    if (fd >= 0)
        close(fd);
    if (!ls_temporary_name(ctx, folder, path))
        return -1;
    fd = open(path, O_CREAT | O_EXCL | O_RDWR | O_CLOEXEC, mode);
    if (fd < 0 || (!linkable && unlink(path) == 0))
        path[0] = '\0';
    return fd;
}

/* It is renamed first, so that its maker cannot put it to use half emptied. */
static void remove_folder(const ls_context *ctx, const char *parent, int parent_fd, const char *name)
{
    char path[PATH_MAX];
    if (!ls_temporary_name(ctx, parent, path) || renameat(parent_fd, name, AT_FDCWD, path) != 0)
        return;
    DIR *listing = ls_folder_list(AT_FDCWD, path);
    if (!listing)
        return;
    for (const struct dirent *entry = NULL; (entry = readdir(listing));)
        unlinkat(dirfd(listing), entry->d_name, 0);
    closedir(listing);
    rmdir(path);
}

void ls_temporaries_remove(const ls_context *ctx, const char *folder)
{
    const ls_short_text prefix = temporary_prefix(ctx);
    DIR *listing = opendir(folder);
    if (!listing)
        return;
    for (const struct dirent *entry = NULL; (entry = readdir(listing));)
        if (strncmp(entry->d_name, prefix.text, strlen(prefix.text)) == 0 &&
            unlinkat(dirfd(listing), entry->d_name, 0) != 0 && errno == EISDIR)
            remove_folder(ctx, folder, dirfd(listing), entry->d_name);
    closedir(listing);
}

DIR *ls_folder_list(int parent_fd, const char *path)
{
    const int fd = openat(parent_fd, path, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    DIR *listing = fd < 0 ? NULL : fdopendir(fd);
    if (!listing && fd >= 0)
        close(fd);
    return listing;
}
