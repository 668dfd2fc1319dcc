/* Follows an output path to a file that can be replaced, or to something that must not be. */
#include "io/target.h"

#include "base/numbers.h"
#include "io/descriptor.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/fs.h>
#include <linux/magic.h>
#include <linux/openat2.h>
#include <stdio.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/syscall.h>
#include <sys/vfs.h>
#include <unistd.h>
#include <zlib.h>

enum { MOST_LINKS = 40 };

static bool same_inode(const struct stat *a, const struct stat *b)
{
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

static bool same_path(const char *first, const char *second)
{
    struct stat a;
    struct stat b;
    return stat(first, &a) == 0 && stat(second, &b) == 0 && same_inode(&a, &b);
}

const char *ls_output_name(const char *path)
{
    return strcmp(path, "-") == 0 ? "standard output" : path;
}

const char *ls_last_part(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

static void set_folder(ls_target *target)
{
    const int length = (int)(ls_last_part(target->path) - target->path);
    snprintf(target->folder, sizeof target->folder, "%.*s", length > 1 ? length - 1 : 1,
             length ? target->path : ".");
}

/* The links in /proc stand for open files, which may be appending, deleted or pipes. */
static bool stops_in_proc(ls_target *target)
{
    struct statfs system;
    if (statfs(target->folder, &system) != 0 || system.f_type != PROC_SUPER_MAGIC)
        return false;
    const char *digits = ls_last_part(target->path);
    uint64_t fd = 0;
    if (same_path(target->folder, "/proc/self/fd") && ls_scan_unsigned(&digits, &fd))
        target->fd = (int)fd;
    return true;
}

/* Returns 0 or an errno. */
static int follow_link(ls_target *target)
{
    char link[PATH_MAX];
    const ssize_t length = readlink(target->path, link, sizeof link);
    if (length <= 0)
        return length ? errno : ENOENT;
    const size_t kept = link[0] == '/' ? 0 : (size_t)(ls_last_part(target->path) - target->path);
    if (kept + (size_t)length >= sizeof target->path)
        return ENAMETOOLONG;
    memcpy(target->path + kept, link, (size_t)length);
    target->path[kept + (size_t)length] = '\0';
    return 0;
}

/* Returns 0 or an errno. */
static int resolve(const char *path, ls_target *target)
{
    *target = (ls_target){.name = path, .fd = -1};
    if (strcmp(path, "-") == 0) {
        *target =
            (ls_target){.name = ls_output_name(path), .fd = STDOUT_FILENO, .direct = true, .exists = true};
        return fstat(target->fd, &target->status) == 0 ? 0 : errno;
    }
    if (snprintf(target->path, sizeof target->path, "%s", path) >= PATH_MAX)
        return ENAMETOOLONG;
    /* The system may forbid following a link, as in a folder that everyone can write to. */
    target->exists = stat(path, &target->status) == 0;
    if (!target->exists && (errno != ENOENT || !*path))
        return errno;
    target->direct = target->exists && !S_ISREG(target->status.st_mode);
    for (uint32_t links = 0; links < MOST_LINKS; links++) {
        set_folder(target);
        struct stat status;
        if (lstat(target->path, &status) != 0 || !S_ISLNK(status.st_mode))
            return 0;
        if (stops_in_proc(target)) {
            target->direct = true;
            return 0;
        }
        const int error = follow_link(target);
        if (error)
            return error;
    }
    return ELOOP;
}

static bool is_mount_point(const ls_target *target)
{
    const int folder = open(target->folder, O_PATH | O_DIRECTORY | O_CLOEXEC);
    if (folder < 0)
        return false;
    const struct open_how how = {.flags = O_PATH | O_CLOEXEC, .resolve = RESOLVE_NO_XDEV};
    const int fd = (int)syscall(SYS_openat2, folder, ls_last_part(target->path), &how, sizeof how);
    const bool mounted = fd < 0 && errno == EXDEV;
    if (fd >= 0)
        close(fd);
    close(folder);
    return mounted;
}

static bool is_append_only(const char *path)
{
    const int fd = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (fd < 0)
        return false;
    int flags = 0;
    const bool found = ioctl(fd, FS_IOC_GETFLAGS, &flags) == 0;
    close(fd);
    return found && flags & FS_APPEND_FL;
}

/* In a sticky folder, a file is replaced only by the folder's owner, or by whoever may act as the file's. */
static bool is_kept_by_sticky_folder(const ls_target *target)
{
    struct stat folder;
    if (stat(target->folder, &folder) != 0 || !(folder.st_mode & S_ISVTX) || folder.st_uid == geteuid() ||
        target->status.st_uid == geteuid())
        return false;
    /* O_NOATIME takes the same right, so this asks the kernel about capabilities and namespaces. */
    const int fd = open(target->path, O_RDONLY | O_NOATIME | O_NONBLOCK | O_CLOEXEC);
    if (fd < 0)
        return errno == EPERM || errno == EACCES;
    close(fd);
    return false;
}

static lifesimd_status check_replaceable(ls_context *ctx, const ls_target *target)
{
    if (!(target->status.st_mode & 0222) || faccessat(AT_FDCWD, target->path, W_OK, AT_EACCESS) != 0)
        return ls_fail(ctx, LIFESIMD_EIO, "%s: is read-only; change its mode or write elsewhere",
                       target->name);
    if (is_mount_point(target))
        return ls_fail(ctx, LIFESIMD_EIO,
                       "%s: is a mount point, so it cannot be replaced; mount its folder instead, or write "
                       "elsewhere",
                       target->name);
    const char *cause = is_kept_by_sticky_folder(target) ? "it is another user's file in a sticky folder"
                        : is_append_only(target->path)   ? "it is append-only"
                        : is_append_only(target->folder) ? "its folder is append-only"
                                                         : NULL;
    return cause ? ls_fail(ctx, LIFESIMD_EIO, "%s: cannot be replaced, because %s; write elsewhere",
                           target->name, cause)
                 : LIFESIMD_OK;
}

lifesimd_status ls_target_find(ls_context *ctx, const char *path, ls_target *target)
{
    const int error = resolve(path, target);
    if (error)
        return ls_fail_errno(ctx, error, "%s: cannot write", target->name);
    if (target->exists && S_ISDIR(target->status.st_mode))
        return ls_fail(ctx, LIFESIMD_EIO, "%s: is a folder; name a file", target->name);
    if (target->direct)
        return LIFESIMD_OK;
    if (faccessat(AT_FDCWD, target->folder, W_OK | X_OK, AT_EACCESS) != 0)
        return ls_fail_errno(ctx, errno, "%s: cannot create a file in the folder '%s'", path, target->folder);
    return target->exists ? check_replaceable(ctx, target) : LIFESIMD_OK;
}

/* The message must keep the user from running the same generations again. */
lifesimd_status ls_target_sync_folder(ls_context *ctx, const ls_target *target)
{
    const int fd = open(target->folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    const bool synced = fd < 0 ? errno == EACCES : ls_descriptor_sync(fd);
    const int error = errno;
    if (fd >= 0)
        close(fd);
    return synced ? LIFESIMD_OK
                  : ls_fail_errno(ctx, error, "%s: the new file is in place, but its folder cannot be synced",
                                  target->name);
}

static bool is_terminal(const ls_target *target)
{
    if (target->fd >= 0)
        return isatty(target->fd);
    if (!target->exists || !S_ISCHR(target->status.st_mode))
        return false;
    const int fd = open(target->path, O_WRONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);
    if (fd < 0)
        return false;
    const bool terminal = isatty(fd);
    close(fd);
    return terminal;
}

lifesimd_status ls_output_inspect(ls_context *ctx, const char *path, ls_destination *destination)
{
    ls_target target;
    LS_TRY(ls_target_find(ctx, path, &target));
    *destination = (ls_destination){
        .direct = target.direct,
        .terminal = is_terminal(&target),
        .positional = target.fd >= 0 ? ls_descriptor_positional(target.fd, true)
                                     : !target.exists || S_ISREG(target.status.st_mode),
    };
    if (target.direct)
        return LIFESIMD_OK;
    snprintf(destination->folder, sizeof destination->folder, "%s", target.folder);
    const char *name = ls_last_part(target.path);
    destination->name_hash = (uint32_t)crc32_z(0, (const Bytef *)name, strlen(name));
    return LIFESIMD_OK;
}

bool ls_same_file(const char *first, bool first_is_input, const char *second)
{
    ls_target a = {.exists = true};
    ls_target b;
    const bool standard_input = first_is_input && strcmp(first, "-") == 0;
    if ((standard_input ? fstat(STDIN_FILENO, &a.status) : resolve(first, &a)) != 0 ||
        resolve(second, &b) != 0)
        return false;
    if (a.exists || b.exists)
        return a.exists && b.exists && (S_ISREG(a.status.st_mode) || S_ISFIFO(a.status.st_mode)) &&
               same_inode(&a.status, &b.status);
    return strcmp(ls_last_part(a.path), ls_last_part(b.path)) == 0 && same_path(a.folder, b.folder);
}
