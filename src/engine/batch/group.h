/* A group: the boards that one thread holds as bit slices, in its workspace. */
#ifndef LS_GROUP_H
#define LS_GROUP_H

#include "engine/batch/chunk.h"
#include "engine/batch/slices.h"

typedef struct {
    const ls_slicer *slicer;
    ls_sliced_board board;
    uint32_t slots;
    size_t board_bytes; /* Packed. */
    uint8_t *packed;
    void *now, *spare;
    void *before, *kept; /* Only for the search for a repeat. */
} ls_group;

static inline uint32_t ls_group_slots(const ls_kernel *kernel)
{
    return 8 * (uint32_t)kernel->vector_bytes;
}

/* The size of a workspace. It is saturated. */
uint64_t ls_group_bytes(const ls_kernel *kernel, const ls_batch *batch);

ls_group ls_group_of(const ls_chunk *chunk, uint32_t worker);

#endif
