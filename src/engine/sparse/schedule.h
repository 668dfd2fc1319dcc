/* Which tiles are awake.
 *
 * A step writes each tile's other phase, over the cells of two steps ago. If nothing that a tile reads has
 * changed since then, it would write the same again: so it sleeps, and both its phases stay true unvisited.
 */
#ifndef LS_SCHEDULE_H
#define LS_SCHEDULE_H

#include "board/tiles/tile.h"
#include "world/world.h"

/* What a step does. Sleeping tiles stay true only for as long as this stays the same. */
typedef struct {
    ls_rule rule;
    ls_grid grid;
    ls_rect board;        /* Along an open axis, all that coordinates can reach. */
    int32_t depth;        /* Generations. */
    int32_t counted_from; /* The step's generations from this one on are counted; the first is 0. */
} ls_sparse_step;

/* Where a tile changed: bit n means that the neighbour along link n reads the place. */
enum { LS_CHANGED_ANYWHERE = 1 << LS_LINKS, LS_CHANGED_EVERYWHERE = 2 * LS_CHANGED_ANYWHERE - 1 };

/* The bits of a row that the neighbour beside a tile reads, from this phase. */
static inline uint32_t ls_shared_columns(uint32_t phase)
{
    return phase ? 0x00000ff0U : 0x0ff00000U;
}

typedef struct ls_schedule {
    ls_sparse_step step;
    uint64_t steps;       /* Since the last restart. */
    uint32_t usual_awake; /* See ls_sparse_awake. */
    uint32_t sweep_at;
    uint64_t populations[2][LS_TILE_HALO]; /* The sums of the tiles' own. */

    uint32_t room;        /* In tiles. */
    uint8_t *awake;       /* By tile: 1 if the next step must visit it. */
    uint8_t *awake_slabs; /* By slab: 1 if any of its tiles is. */
    bool all_slabs_awake; /* They are all marked already, which spares a busy step from marking them. */
    ls_tile_id due[];     /* The tiles of the step under way. */
} ls_schedule;

/* Threads may do this at once, to the same tiles too. awake_slabs may be NULL if all are awake. */
static inline void ls_wake(uint8_t *awake, uint8_t *awake_slabs, const ls_tile_id *ids, size_t count)
{
#pragma GCC unroll 4
    for (size_t i = 0; i < count; i++)
        __atomic_store_n(&awake[ids[i]], 1, __ATOMIC_RELAXED);
    if (!awake_slabs)
        return;
#pragma GCC unroll 4
    for (size_t i = 0; i < count; i++)
        __atomic_store_n(&awake_slabs[ids[i] / LS_SLAB_TILES], 1, __ATOMIC_RELAXED);
}

/* Forgets the other phase, and wakes every tile that reads a live cell. */
lifesimd_status ls_schedule_restart(ls_tilemap *map, const ls_sparse_step *step);

/* Moves the tiles that are awake to `due`, in the order of memory, and says how many they are. */
uint32_t ls_schedule_take(ls_tilemap *map);

/* Wakes the tiles that read a tile's changes in the present phase, and makes those that do not exist. */
lifesimd_status ls_schedule_spread(ls_tilemap *map, const ls_tile *tile);

/* The same for changes that no step has made. It wakes the tile too. */
lifesimd_status ls_schedule_note_cells(ls_tilemap *map, ls_tile_id id, uint8_t changes);

/* Ends a step, once all its changes have spread. */
void ls_schedule_end_step(ls_tilemap *map);

#endif
