/* A group: the boards that one thread holds as bit slices, in its workspace. */
#ifndef LS_GROUP_H
#define LS_GROUP_H

#include "engine/batch/chunk.h"
#include "engine/batch/other_rule.h"

typedef struct {
    const ls_slicer *slicer;
    ls_sliced_board board;
    uint32_t slots;
    size_t board_bytes; /* Packed. */
    uint8_t *packed;
    void *now, *spare;
    void *before, *kept; /* Only for the search for a repeat. */

    /* The room is NULL under a B/S rule. */
    const ls_kernel *kernel;
    uint8_t *other_room;
    ls_rule other_rule;
} ls_group;

static inline void ls_group_step(const ls_group *group, void *next, const void *now)
{
    if (group->other_room)
        ls_other_rule_step(&group->board, group->kernel, &group->other_rule, group->other_room, next, now);
    else
        group->slicer->step(&group->board, next, now);
}

static inline uint32_t ls_group_slots(const ls_kernel *kernel)
{
    return 8 * (uint32_t)kernel->vector_bytes;
}

/* The size of a workspace. It is saturated. */
uint64_t ls_group_bytes(const ls_kernel *kernel, const ls_batch *batch);

ls_group ls_group_of(const ls_chunk *chunk, uint32_t worker);

#endif
