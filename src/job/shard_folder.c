#include "job/shard_folder.h"

#include "base/numbers.h"
#include "io/access.h"
#include "io/disk.h"
#include "io/open.h"
#include "io/output.h"
#include "io/target.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <sys/xattr.h>
#include <unistd.h>

#define JOB "job"
#define PARTIAL "partial"
#define DONE ".done"
#define SEAL "user.lifesimd.job"

/* A try fails only if a job with this OUT finishes meanwhile, or if the folder's name is taken. */
enum { MOST_TRIES = 4 };

static ls_short_text marker_of(uint64_t shard)
{
    ls_short_text name;
    snprintf(name.text, sizeof name.text, "%" PRIu64 DONE, shard);
    return name;
}

bool ls_shard_is_done(const ls_shard_folder *folder, uint64_t shard)
{
    return folder->finished ||
           (folder->fd >= 0 && faccessat(folder->fd, marker_of(shard).text, F_OK, 0) == 0);
}

/* Counts the markers, and may remove them. False, with errno set, if the folder cannot be read. */
static bool list_markers(const ls_shard_folder *folder, int fd, bool remove, uint64_t *count)
{
    *count = 0;
    DIR *listing = ls_folder_list(fd, ".");
    if (!listing)
        return false;
    for (const struct dirent *entry = NULL; errno = 0, (entry = readdir(listing));) {
        const char *digits = entry->d_name;
        uint64_t shard = 0;
        if (!ls_scan_unsigned(&digits, &shard) || strcmp(entry->d_name, marker_of(shard).text) != 0)
            continue;
        *count += shard >= 1 && shard <= folder->shards;
        if (remove)
            unlinkat(fd, entry->d_name, 0);
    }
    const int error = errno;
    closedir(listing);
    errno = error;
    return error == 0;
}

/* Another shard has removed the folder or the file. */
static bool is_gone(int error)
{
    return error == ENOENT || error == ESTALE;
}

/* For a folder without a partial file. Files that are not ours stay, and so then does the folder. */
static void clear_away(const ls_shard_folder *folder, int fd, const char *path)
{
    uint64_t count = 0;
    unlinkat(fd, JOB, 0);
    list_markers(folder, fd, true, &count);
    rmdir(path);
}

void ls_shard_folder_close(ls_shard_folder *folder)
{
    if (folder->partial >= 0)
        close(folder->partial);
    if (folder->fd >= 0)
        close(folder->fd);
    folder->fd = folder->partial = -1;
}

static bool read_job(int folder_fd, ls_fingerprint *found)
{
    *found = (ls_fingerprint){{0}};
    const int fd = openat(folder_fd, JOB, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (fd < 0)
        return false;
    ssize_t length = 0;
    while ((length = read(fd, found->text, sizeof found->text - 1)) < 0 && errno == EINTR)
        continue;
    const int error = errno;
    close(fd);
    errno = error;
    return length >= 0;
}

static lifesimd_status refuse_other_job(const ls_shard_folder *folder, const char *theirs)
{
    const char *ours = folder->fingerprint.text;
    size_t line = 0;
    for (size_t i = 0; ours[i] && ours[i] == theirs[i]; i++)
        if (ours[i] == '\n')
            line = i + 1;
    return ls_fail(folder->ctx, LIFESIMD_EDATA,
                   "%s: these shards are of another job, with '%.*s' and not '%.*s'; run that job's command, "
                   "or remove the folder to start again",
                   folder->path, (int)strcspn(theirs + line, "\n"), theirs + line,
                   (int)strcspn(ours + line, "\n"), ours + line);
}

/* Before any write, which could make a file that was cut short long again. */
static lifesimd_status check_length(const ls_shard_folder *folder, struct stat *status)
{
    if (fstat(folder->partial, status) != 0)
        return ls_fail_errno(folder->ctx, errno, "%s/" PARTIAL ": cannot open", folder->path);
    if ((uint64_t)status->st_size == folder->file_bytes)
        return LIFESIMD_OK;
    return ls_fail(folder->ctx, LIFESIMD_EDATA,
                   "%s/" PARTIAL ": has %jd bytes and not %" PRIu64
                   ", so something else has changed it; remove the folder and run all shards again",
                   folder->path, (intmax_t)status->st_size, folder->file_bytes);
}

typedef struct {
    char text[sizeof(ls_fingerprint) + 96];
} seal;

/* The length and the time void it once OUT is written to. */
static seal seal_of(const ls_shard_folder *folder, const struct stat *out)
{
    seal made;
    snprintf(made.text, sizeof made.text, "%sresult: %jd bytes, modified %jd.%09ld\n",
             folder->fingerprint.text, (intmax_t)out->st_size, (intmax_t)out->st_mtim.tv_sec,
             out->st_mtim.tv_nsec);
    return made;
}

static bool is_sealed(const ls_shard_folder *folder)
{
    seal found = {{0}};
    struct stat out;
    return getxattr(folder->target.path, SEAL, found.text, sizeof found.text - 1) > 0 &&
           stat(folder->target.path, &out) == 0 && strcmp(found.text, seal_of(folder, &out).text) == 0;
}

/* What a finished job left counts as no folder, unless it shows that this very job has finished. */
static lifesimd_status open_folder(ls_shard_folder *folder)
{
    folder->fd = open(folder->path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (folder->fd < 0)
        return is_gone(errno) ? LIFESIMD_OK
                              : ls_fail_errno(folder->ctx, errno, "%s: cannot open", folder->path);
    ls_fingerprint found;
    if (!read_job(folder->fd, &found) && !is_gone(errno))
        return ls_fail_errno(folder->ctx, errno, "%s/" JOB ": cannot read", folder->path);
    const bool same_job = strcmp(found.text, folder->fingerprint.text) == 0;
    /* If it could read the file, an NFS client would write whole pages, with stale rows of other bands. */
    folder->partial = openat(folder->fd, PARTIAL, O_WRONLY | O_NONBLOCK | O_CLOEXEC);
    struct stat status;
    if (folder->partial >= 0)
        return same_job ? check_length(folder, &status) : refuse_other_job(folder, found.text);
    if (!is_gone(errno))
        return ls_fail_errno(folder->ctx, errno, "%s/" PARTIAL ": cannot open", folder->path);
    uint64_t done = 0;
    if (same_job && folder->target.exists && list_markers(folder, folder->fd, false, &done) &&
        done == folder->shards)
        return LIFESIMD_OK;
    if (!folder->dry_run && (!found.text[0] || strncmp(found.text, "input: ", strlen("input: ")) == 0))
        clear_away(folder, folder->fd, folder->path);
    ls_shard_folder_close(folder);
    return LIFESIMD_OK;
}

static lifesimd_status look(ls_shard_folder *folder)
{
    LS_TRY(open_folder(folder));
    folder->finished = folder->fd < 0 && is_sealed(folder);
    return LIFESIMD_OK;
}

lifesimd_status ls_shard_folder_find(ls_shard_folder *folder, const char *output_path)
{
    folder->fd = folder->partial = -1;
    LS_TRY(ls_target_find(folder->ctx, output_path, &folder->target));
    if (snprintf(folder->path, sizeof folder->path, "%s.shards", folder->target.path) >= PATH_MAX)
        return ls_fail_errno(folder->ctx, ENAMETOOLONG, "%s: cannot write", output_path);
    return look(folder);
}

static bool same_inode(int fd, const char *path)
{
    struct stat opened;
    struct stat named;
    return fstat(fd, &opened) == 0 && stat(path, &named) == 0 && opened.st_dev == named.st_dev &&
           opened.st_ino == named.st_ino;
}

lifesimd_status ls_shard_folder_keep_out(const ls_shard_folder *folder, const char *option, const char *path)
{
    ls_destination destination;
    LS_TRY(ls_output_inspect(folder->ctx, path, &destination));
    if (!same_inode(folder->fd, destination.folder) && !ls_same_file(folder->path, false, path))
        return LIFESIMD_OK;
    return ls_fail(folder->ctx, LIFESIMD_EINVAL,
                   "%s: the shards need %s for themselves; give %s another place", path, folder->path,
                   option);
}

/* The shard that finishes the job removes the folders that others are still making, which is no failure. */
static lifesimd_status fail_unless_gone(const ls_shard_folder *folder, const char *action)
{
    return is_gone(errno) ? LIFESIMD_OK
                          : ls_fail_errno(folder->ctx, errno, "%s: cannot %s", folder->path, action);
}

/* A file that starts with `text` and is at least `length` bytes long. */
static lifesimd_status add_file(const ls_shard_folder *folder, int folder_fd, const char *name,
                                const char *text, uint64_t length)
{
    const bool is_output = strcmp(name, PARTIAL) == 0;
    const int fd = openat(folder_fd, name, O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC,
                          is_output && folder->target.exists ? 0600 : 0666);
    if (fd < 0)
        return fail_unless_gone(folder, "create");
    const ls_descriptor descriptor = {fd, folder->target.name, LS_IO_STREAM, .writing = true, .owned = true};
    ls_bytes *bytes = NULL;
    LS_TRY(ls_descriptor_open(folder->ctx, &descriptor, &bytes));
    if ((!is_output || ls_access_copy(folder->ctx, &folder->target, fd) == LIFESIMD_OK) &&
        ls_bytes_reserve(bytes, length, 0) == LIFESIMD_OK &&
        ls_bytes_write(bytes, 0, text, strlen(text)) == LIFESIMD_OK && folder->sync &&
        !ls_descriptor_sync(fd))
        ls_record_failure(folder->ctx, LIFESIMD_EIO, errno, "%s: cannot sync", folder->path);
    ls_bytes_close(bytes);
    return folder->ctx->status;
}

/* Fills the new folder and renames it, unless another shard was first. */
static lifesimd_status offer(const ls_shard_folder *folder, int fd, const char *path, bool *taken)
{
    LS_TRY(add_file(folder, fd, JOB, folder->fingerprint.text, 0));
    LS_TRY(add_file(folder, fd, PARTIAL, "", folder->file_bytes));
    if (folder->sync && !ls_descriptor_sync(fd))
        return fail_unless_gone(folder, "sync");
    *taken = rename(path, folder->path) == 0;
    return *taken || errno == ENOTEMPTY || errno == EEXIST ? LIFESIMD_OK : fail_unless_gone(folder, "create");
}

static lifesimd_status try_to_make(const ls_shard_folder *folder)
{
    char path[PATH_MAX];
    if (!ls_temporary_name(folder->ctx, folder->target.folder, path) || mkdir(path, 0777) != 0)
        return ls_fail_errno(folder->ctx, errno, "%s: cannot create", folder->path);
    const int fd = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    bool taken = false;
    const lifesimd_status status =
        fd < 0 ? fail_unless_gone(folder, "create") : offer(folder, fd, path, &taken);
    if (taken && folder->sync) {
        const int parent = open(folder->target.folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
        /* If this fails, a power cut may lose the whole folder, which makes every shard missing again. */
        if (parent >= 0) {
            ls_descriptor_sync(parent);
            close(parent);
        }
    }
    if (!taken) {
        unlinkat(fd, PARTIAL, 0);
        clear_away(folder, fd, path);
    }
    if (fd >= 0)
        close(fd);
    return status;
}

lifesimd_status ls_shard_folder_make(ls_shard_folder *folder)
{
    for (uint32_t tries = 0; tries < MOST_TRIES; tries++) {
        LS_TRY(try_to_make(folder));
        LS_TRY(look(folder));
        if (folder->fd >= 0 || folder->finished)
            return LIFESIMD_OK;
    }
    return ls_fail(folder->ctx, LIFESIMD_EIO,
                   "%s: holds other files, and the shards need this name; move it away", folder->path);
}

static bool is_published(const ls_shard_folder *folder)
{
    return same_inode(folder->partial, folder->target.path);
}

/* Unless the partial file is OUT by now, somebody has removed it. */
static lifesimd_status check_gone(const ls_shard_folder *folder)
{
    if (is_published(folder))
        return LIFESIMD_OK;
    return ls_fail(folder->ctx, LIFESIMD_EIO, "%s: was removed while this shard ran; run all shards again",
                   folder->path);
}

lifesimd_status ls_shard_sync(const ls_shard_folder *folder)
{
    if (!ls_descriptor_flush(folder->partial) || (folder->sync && !ls_descriptor_sync(folder->partial)))
        return ls_fail_errno(folder->ctx, errno, "%s: cannot write", folder->target.name);
    return ls_poll(folder->ctx);
}

lifesimd_status ls_shard_mark_done(const ls_shard_folder *folder, uint64_t shard)
{
    const int marker = openat(folder->fd, marker_of(shard).text, O_CREAT | O_WRONLY | O_CLOEXEC, 0666);
    if (marker < 0 || close(marker) != 0)
        return is_gone(errno) ? check_gone(folder)
                              : ls_fail_errno(folder->ctx, errno, "%s: cannot write", folder->path);
    if (folder->sync && !ls_descriptor_sync(folder->fd) && !is_gone(errno))
        return ls_fail_errno(folder->ctx, errno, "%s: cannot sync", folder->path);
    return LIFESIMD_OK;
}

/* OUT may have been made or changed since the job began. */
static lifesimd_status prepare_to_replace(const ls_shard_folder *folder)
{
    struct stat status;
    ls_target now;
    LS_TRY(check_length(folder, &status));
    LS_TRY(ls_target_find(folder->ctx, folder->target.path, &now));
    if (now.direct)
        return ls_fail(folder->ctx, LIFESIMD_EIO, "%s: is no longer a plain file; move it away",
                       folder->target.name);
    /* Where this fails, a late shard starts a new job. */
    const seal made = seal_of(folder, &status);
    fsetxattr(folder->partial, SEAL, made.text, strlen(made.text), 0);
    return ls_access_copy(folder->ctx, &now, folder->partial);
}

static lifesimd_status replace(const ls_shard_folder *folder)
{
    LS_TRY(prepare_to_replace(folder));
    /* No shard needs them while the folder is there, and a kill after this would leave nobody to do it. */
    ls_temporaries_remove(folder->ctx, folder->target.folder);
    if (renameat(folder->fd, PARTIAL, AT_FDCWD, folder->target.path) == 0)
        return LIFESIMD_OK;
    return is_gone(errno) ? check_gone(folder)
                          : ls_fail_errno(folder->ctx, errno, "%s: cannot put the finished file in place",
                                          folder->target.name);
}

lifesimd_status ls_shard_folder_publish(const ls_shard_folder *folder)
{
    if (folder->finished)
        return LIFESIMD_OK;
    if (folder->partial >= 0 && !is_published(folder)) {
        uint64_t done = 0;
        if (!list_markers(folder, folder->fd, false, &done))
            return is_gone(errno) ? check_gone(folder)
                                  : ls_fail_errno(folder->ctx, errno, "%s: cannot read", folder->path);
        if (done < folder->shards)
            return LIFESIMD_OK;
        const lifesimd_status status = replace(folder);
        if (status == LIFESIMD_EIO && faccessat(folder->fd, PARTIAL, F_OK, 0) == 0)
            ls_extend_message(folder->ctx,
                              "; the result is kept as '%s/" PARTIAL "', and any shard can publish it",
                              folder->path);
        LS_TRY(status);
    }
    if (folder->sync)
        LS_TRY(ls_target_sync_folder(folder->ctx, &folder->target));
    clear_away(folder, folder->fd, folder->path);
    return LIFESIMD_OK;
}
