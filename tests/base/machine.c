/* The limits of control groups, read from a tree like the kernel's. */
#include "base/machine.h"
#include "io/fixture.h"

#include <stdio.h>
#include <string.h>

IO_SUITE(cgroup);

static void put(const char *path, const char *text)
{
    char folder[128];
    for (const char *slash = strchr(path, '/'); slash; slash = strchr(slash + 1, '/')) {
        snprintf(folder, sizeof folder, "%.*s", (int)(slash - path), path);
        mkdir(folder, 0700);
    }
    io_put(path, text, strlen(text));
}

static void assert_limits(uint64_t cpus, uint64_t memory_bytes)
{
    const ls_cgroup_limits limits = ls_read_cgroup_limits(".");
    cr_assert_eq(limits.cpus, cpus);
    cr_assert_eq(limits.memory_bytes, memory_bytes);
}

IO_TEST(cgroup, version_2_takes_the_least_of_the_ancestors)
{
    assert_limits(UINT64_MAX, UINT64_MAX);
    put("proc/self/cgroup", "0::/jobs/one\n");
    put("sys/fs/cgroup/jobs/one/memory.max", "max\n");
    put("sys/fs/cgroup/jobs/one/cpu.max", "max 100000\n");
    assert_limits(UINT64_MAX, UINT64_MAX);
    put("sys/fs/cgroup/jobs/memory.max", "8589934592\n");
    put("sys/fs/cgroup/jobs/cpu.max", "250000 100000\n");
    assert_limits(3, 8589934592);
    put("sys/fs/cgroup/memory.high", "1000000\n");
    assert_limits(3, 1000000);
}

IO_TEST(cgroup, version_1_works_in_a_container_that_shows_only_its_own_group)
{
    put("proc/self/cgroup", "5:pids:/box/1\n4:cpu,cpuacct:/box/1\n3:memory:/box/1\n");
    put("sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us", "-1\n");
    put("sys/fs/cgroup/cpu,cpuacct/cpu.cfs_period_us", "100000\n");
    put("sys/fs/cgroup/memory/memory.limit_in_bytes", "67108864\n");
    assert_limits(UINT64_MAX, 67108864);
    put("sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us", "50000\n");
    assert_limits(1, 67108864);
}

IO_TEST(cgroup, version_1_may_list_its_controllers_in_another_order_than_their_mount)
{
    put("proc/self/cgroup", "5:cpuset:/other\n4:memory,cpuacct,cpu:/job\n");
    put("sys/fs/cgroup/cpuset/other/cpu.cfs_quota_us", "100000\n");
    put("sys/fs/cgroup/cpuset/other/cpu.cfs_period_us", "100000\n");
    put("sys/fs/cgroup/cpu,cpuacct,memory/job/cpu.cfs_quota_us", "400000\n");
    put("sys/fs/cgroup/cpu,cpuacct,memory/job/cpu.cfs_period_us", "100000\n");
    put("sys/fs/cgroup/cpu,cpuacct,memory/job/memory.limit_in_bytes", "67108864\n");
    assert_limits(4, 67108864);
}
