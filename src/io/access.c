#include "io/access.h"

#include "base/memory.h"
#include "kernel/arithmetic.h"

#include <errno.h>
#include <linux/limits.h>
#include <linux/posix_acl.h>
#include <linux/posix_acl_xattr.h>
#include <sys/xattr.h>
#include <unistd.h>

#define ACCESS_LIST "system.posix_acl_access"

/* The access list as Linux gives it. The other attributes that are copied fit in the same room. */
typedef struct {
    struct posix_acl_xattr_header header;
    struct posix_acl_xattr_entry entries[XATTR_SIZE_MAX / sizeof(struct posix_acl_xattr_entry)];
} attribute;

/* When the group changes, people move between it and the others. So both get only what both had. */
static mode_t mode_for_another_group(mode_t mode)
{
    const mode_t both = mode >> 3 & mode & 07;
    return (mode & 0700) | both << 3 | both;
}

static void list_for_another_group(attribute *list, size_t bytes)
{
    const size_t count = (bytes - sizeof list->header) / sizeof *list->entries;
    uint16_t shared = 07;
    for (size_t i = 0; i < count; i++)
        if (list->entries[i].e_tag & (ACL_GROUP_OBJ | ACL_GROUP | ACL_MASK | ACL_OTHER))
            shared &= list->entries[i].e_perm;
    for (size_t i = 0; i < count; i++)
        if (list->entries[i].e_tag & (ACL_GROUP_OBJ | ACL_OTHER))
            list->entries[i].e_perm = shared;
}

/* With an access list, the mode's group bits are the list's mask, and setting the list sets the mode. */
static bool copy_permissions(const ls_target *target, int fd, bool same_group, attribute *list)
{
    const ssize_t bytes = getxattr(target->path, ACCESS_LIST, list, XATTR_SIZE_MAX);
    if (bytes >= (ssize_t)sizeof list->header) {
        if (!same_group)
            list_for_another_group(list, (size_t)bytes);
        return fsetxattr(fd, ACCESS_LIST, list, (size_t)bytes, 0) == 0;
    }
    if (bytes < 0 && errno != ENODATA && errno != EOPNOTSUPP && errno != ENOSYS)
        return false;
    /* The new file may have inherited a list from its folder. */
    fremovexattr(fd, ACCESS_LIST);
    const mode_t mode = target->status.st_mode & 0777;
    fchmod(fd, same_group ? mode : mode_for_another_group(mode));
    return true;
}

static void copy_attribute(const ls_target *target, int fd, const char *name, attribute *value)
{
    const ssize_t bytes = getxattr(target->path, name, value, XATTR_SIZE_MAX);
    if (bytes > 0)
        fsetxattr(fd, name, value, (size_t)bytes, 0);
}

lifesimd_status ls_access_copy(ls_context *ctx, const ls_target *target, int fd)
{
    if (!target->exists)
        return LIFESIMD_OK;
    attribute *value = ls_alloc(ctx, sizeof *value);
    if (!value)
        return LIFESIMD_ENOMEM;
    /* Only root can keep another's ownership. */
    const struct stat *old = &target->status;
    const bool same_group =
        fchown(fd, old->st_uid, old->st_gid) == 0 || fchown(fd, (uid_t)-1, old->st_gid) == 0;
    if (!copy_permissions(target, fd, same_group, value)) {
        fchmod(fd, old->st_mode & 0700);
        ls_warn(ctx, "%s: its access list cannot be kept, so only its owner may use the new file",
                target->name);
    }
    /* NFS 4 has lists of its own kind, which speak of the file's group too. */
    if (same_group)
        copy_attribute(target, fd, "system.nfs4_acl", value);
    copy_attribute(target, fd, "security.selinux", value);
    ls_free(ctx, value);
    return LIFESIMD_OK;
}
