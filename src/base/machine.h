/* What this process may use of the machine. */
#ifndef LS_MACHINE_H
#define LS_MACHINE_H

#include <stdint.h>

uint64_t ls_page_bytes(void);

/* By affinity and cgroup quota; at least 1. */
uint32_t ls_usable_cpus(void);

/* The least of the RAM, the cgroup limits, and the limits on address space and data. */
uint64_t ls_usable_memory(void);

/* The cgroup part of both, read below `root` ("" on a real system). Unlimited is UINT64_MAX. */
typedef struct {
    uint64_t cpus, memory_bytes;
} ls_cgroup_limits;
ls_cgroup_limits ls_read_cgroup_limits(const char *root);

/* Asking for the CPUs and the memory takes far longer than a small board's step. So a call of the library
 * with fewer cell updates than this takes one thread, and this budget. */
#define LS_LARGE_WORK 1e7
#define LS_SMALL_WORK_BUDGET ((uint64_t)64 << 20)

#endif
