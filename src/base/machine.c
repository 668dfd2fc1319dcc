#include "base/machine.h"

#include "base/numbers.h"

#include <dirent.h>
#include <fcntl.h>
#include <limits.h>
#include <sched.h>
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

/* Gives an empty text if the file cannot be read. */
static void read_text(const char *folder, const char *name, char *text, size_t capacity)
{
    char path[PATH_MAX];
    ssize_t length = 0;
    if (snprintf(path, sizeof path, "%s/%s", folder, name) < (int)sizeof path) {
        const int fd = open(path, O_RDONLY | O_CLOEXEC);
        if (fd >= 0) {
            length = read(fd, text, capacity - 1);
            close(fd);
        }
    }
    text[length > 0 ? length : 0] = '\0';
}

/* The file's nth number. "max", -1 and a missing file all mean no limit. */
static uint64_t read_limit(const char *folder, const char *name, uint32_t nth)
{
    char text[64];
    read_text(folder, name, text, sizeof text);
    const char *at = text;
    uint64_t value = 0;
    for (uint32_t i = 0; i <= nth; i++, at += *at == ' ')
        if (!ls_scan_unsigned(&at, &value))
            return UINT64_MAX;
    return value;
}

static uint64_t cpus_of_quota(uint64_t quota, uint64_t period)
{
    return quota == UINT64_MAX || period == 0 ? UINT64_MAX : quota / period + (quota % period != 0);
}

typedef uint64_t limit_reader(const char *group_folder);

static uint64_t memory_in_version_1(const char *folder)
{
    return read_limit(folder, "memory.limit_in_bytes", 0);
}

static uint64_t cpus_in_version_1(const char *folder)
{
    return cpus_of_quota(read_limit(folder, "cpu.cfs_quota_us", 0),
                         read_limit(folder, "cpu.cfs_period_us", 0));
}

static uint64_t memory_in_version_2(const char *folder)
{
    return ls_min_u(read_limit(folder, "memory.max", 0), read_limit(folder, "memory.high", 0));
}

static uint64_t cpus_in_version_2(const char *folder)
{
    return cpus_of_quota(read_limit(folder, "cpu.max", 0), read_limit(folder, "cpu.max", 1));
}

/* A limit on any ancestor holds too. In a container only the top of the path exists. */
static uint64_t least_limit(const char *groups, const char *mount, const char *path, limit_reader *read_one)
{
    char folder[PATH_MAX];
    const int length = snprintf(folder, sizeof folder, "%s/%s%s", groups, mount, path);
    if (length >= (int)sizeof folder)
        return UINT64_MAX;
    const char *top = folder + length - strlen(path);
    uint64_t least = UINT64_MAX;
    for (char *end = folder + length; end && end >= top; end = strrchr(folder, '/')) {
        *end = '\0';
        least = ls_min_u(least, read_one(folder));
    }
    return least;
}

/* Whether a list such as "cpuacct,cpu" has the controller. */
static bool has_controller(const char *list, const char *controller)
{
    const size_t length = strlen(controller);
    for (const char *at = list; (at = strstr(at, controller)); at += length)
        if ((at == list || at[-1] == ',') && (at[length] == ',' || !at[length]))
            return true;
    return false;
}

/* The kernel may list controllers in another order than their mount's name does, so the mount is looked for.
 */
static uint64_t limit_in_version_1(const char *groups, const char *controller, const char *path,
                                   limit_reader *read_one)
{
    DIR *mounts = opendir(groups);
    if (!mounts)
        return UINT64_MAX;
    const struct dirent *mount = NULL;
    while ((mount = readdir(mounts)) && !has_controller(mount->d_name, controller))
        continue;
    const uint64_t limit = mount ? least_limit(groups, mount->d_name, path, read_one) : UINT64_MAX;
    closedir(mounts);
    return limit;
}

ls_cgroup_limits ls_read_cgroup_limits(const char *root)
{
    ls_cgroup_limits limits = {UINT64_MAX, UINT64_MAX};
    char groups[PATH_MAX];
    snprintf(groups, sizeof groups, "%s/sys/fs/cgroup", root);
    char lines[4096];
    read_text(root, "proc/self/cgroup", lines, sizeof lines);
    /* Lines are "id:controllers:path", with no controllers in version 2. */
    for (char *rest = lines; rest;) {
        char *path = strsep(&rest, "\n");
        strsep(&path, ":");
        const char *controllers = strsep(&path, ":");
        if (!path)
            continue;
        ls_cgroup_limits found = {UINT64_MAX, UINT64_MAX};
        if (!*controllers)
            found = (ls_cgroup_limits){least_limit(groups, "", path, cpus_in_version_2),
                                       least_limit(groups, "", path, memory_in_version_2)};
        if (has_controller(controllers, "cpu"))
            found.cpus = limit_in_version_1(groups, "cpu", path, cpus_in_version_1);
        if (has_controller(controllers, "memory"))
            found.memory_bytes = limit_in_version_1(groups, "memory", path, memory_in_version_1);
        limits.cpus = ls_min_u(limits.cpus, found.cpus);
        limits.memory_bytes = ls_min_u(limits.memory_bytes, found.memory_bytes);
    }
    return limits;
}

uint64_t ls_page_bytes(void)
{
    return (uint64_t)getpagesize();
}

uint32_t ls_usable_cpus(void)
{
    cpu_set_t allowed[8];
    const int64_t cpus = sched_getaffinity(0, sizeof allowed, allowed) == 0
                             ? CPU_COUNT_S(sizeof allowed, allowed)
                             : sysconf(_SC_NPROCESSORS_ONLN);
    return (uint32_t)ls_max_u(1, ls_min_u((uint64_t)ls_max(cpus, 1), ls_read_cgroup_limits("").cpus));
}

uint64_t ls_usable_memory(void)
{
    uint64_t bytes = ls_multiply_saturated((uint64_t)sysconf(_SC_PHYS_PAGES), ls_page_bytes());
    struct rlimit limit;
    if (getrlimit(RLIMIT_AS, &limit) == 0)
        bytes = ls_min_u(bytes, limit.rlim_cur);
    if (getrlimit(RLIMIT_DATA, &limit) == 0)
        bytes = ls_min_u(bytes, limit.rlim_cur);
    return ls_min_u(bytes, ls_read_cgroup_limits("").memory_bytes);
}
