#include "engine/batch/group.h"

/* A group polls, and reports progress, once it has stepped about so many slices. */
#define SLICES_BETWEEN_POLLS ((uint64_t)1 << 20)

enum { CACHE_LINE_BYTES = 64 };

static const ls_slicer *slicer_for(const ls_kernel *kernel)
{
    static const ls_slicer *const slicers[LS_ISA_COUNT] = LS_BY_ISA(&ls_slicer);
#if defined(__x86_64__)
    if (kernel == &ls_kernel_zen_avx512)
        return &ls_slicer_zen_avx512;
#endif
    return slicers[kernel->isa];
}

/* A workspace has the rows of the group's slices, a dead row, a spare row, room for another rule than B/S,
 * and the packed boards. A search needs four generations at once. Otherwise the next generation lies only one
 * row from the present. */
static uint64_t slice_rows(const ls_batch *batch)
{
    const uint64_t height = (uint64_t)batch->meta.area.height;
    return batch->until_stable ? 4 * height : height + 1;
}

static uint64_t other_vectors(const ls_meta *meta)
{
    return meta->world.rule.family == &ls_family_counts ? 0
                                                        : ls_other_rule_vectors((uint64_t)meta->area.width);
}

uint64_t ls_group_bytes(const ls_kernel *kernel, const ls_batch *batch)
{
    const ls_rect area = batch->meta.area;
    const uint64_t slices = ls_add_saturated(
        ls_multiply_saturated((uint64_t)area.width, slice_rows(batch) + 2), other_vectors(&batch->meta));
    const uint64_t bytes = ls_add_saturated(
        ls_multiply_saturated(slices, (uint64_t)kernel->vector_bytes),
        ls_multiply_saturated(ls_packed_bytes(area.width, area.height), ls_group_slots(kernel)));
    return ls_add_saturated(bytes, 2 * CACHE_LINE_BYTES) / CACHE_LINE_BYTES * CACHE_LINE_BYTES;
}

ls_group ls_group_of(const ls_chunk *chunk, uint32_t worker)
{
    const ls_kernel *kernel = chunk->stepper->kernel;
    const ls_meta *meta = &chunk->batch->meta;
    const size_t row_bytes = (size_t)meta->area.width * (size_t)kernel->vector_bytes;
    const size_t copy_bytes = row_bytes * (size_t)meta->area.height;
    uint8_t *first = chunk->workspaces + worker * chunk->plan->thread_bytes;
    uint8_t *dead_row = first + slice_rows(chunk->batch) * row_bytes;
    const bool searches = chunk->batch->until_stable;
    const size_t other_bytes = other_vectors(meta) * (size_t)kernel->vector_bytes;
    return (ls_group){
        slicer_for(kernel),
        {(size_t)meta->area.width, (size_t)meta->area.height, meta->world.grid.x == LS_AXIS_JOINED,
         meta->world.grid.y == LS_AXIS_JOINED, meta->world.rule.counts, dead_row, dead_row + row_bytes},
        ls_group_slots(kernel),
        ls_packed_bytes(meta->area.width, meta->area.height),
        .packed = dead_row + 2 * row_bytes + other_bytes,
        .now = first,
        .spare = first + (searches ? copy_bytes : row_bytes),
        .before = searches ? first + 2 * copy_bytes : NULL,
        .kept = searches ? first + 3 * copy_bytes : NULL,
        .kernel = kernel,
        .other_room = other_bytes ? dead_row + 2 * row_bytes : NULL,
        .other_rule = other_bytes ? ls_other_rule_transposed(&meta->world.rule) : meta->world.rule,
    };
}

static lifesimd_status advance(ls_context *ctx, ls_group *group, uint64_t boards, uint64_t generations)
{
    const uint64_t cells = group->board.width * group->board.height;
    for (uint64_t left = generations; left;) {
        const uint64_t steps = ls_min_u(left, SLICES_BETWEEN_POLLS / cells + 1);
        LS_TRY(ls_poll(ctx));
        for (uint64_t i = 0; i < steps; i++) {
            void *next = group->spare;
            ls_group_step(group, next, group->now);
            group->spare = group->now;
            group->now = next;
        }
        ls_progress_add(ctx, (double)(boards * steps) / (double)generations,
                        (double)(boards * steps * cells));
        left -= steps;
    }
    return LIFESIMD_OK;
}

static lifesimd_status step_boards(ls_chunk *chunk, ls_group *group, uint64_t first, uint64_t count)
{
    const uint64_t generations = chunk->batch->generations;
    LS_TRY(ls_poll(chunk->stepper->ctx));
    LS_TRY(ls_chunk_read(chunk, first, count, group->packed));
    group->slicer->slice(&group->board, group->now, group->packed);
    LS_TRY(advance(chunk->stepper->ctx, group, count, generations));
    group->slicer->unslice(&group->board, group->packed, group->now);
    for (uint64_t i = 0; chunk->entries && i < count; i++)
        chunk->entries[first + i].outcome.generation = generations;
    return ls_chunk_write(chunk, first, count, group->packed);
}

void ls_chunk_step_sliced(void *chunk, uint32_t worker)
{
    ls_group group = ls_group_of(chunk, worker);
    uint64_t first = 0;
    for (uint64_t count = 0; (count = ls_chunk_take(chunk, group.slots, &first));)
        if (step_boards(chunk, &group, first, count) != LIFESIMD_OK)
            return;
}
