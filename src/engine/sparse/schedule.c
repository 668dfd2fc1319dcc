/* Waking tiles, making those that are missing, and listing them for a step. */
#include "engine/sparse/schedule.h"

#include "base/memory.h"
#include "engine/sparse/edges.h"

#include <string.h>

enum {
    LISTED_AT_ONCE = 4,
    SWEEP_SLACK = 32,    /* Fewer new tiles than this are not worth a sweep. */
    BUSY_SLAB_TILES = 4, /* With so many awake in the average slab, looking in every slab costs least. */
};

static lifesimd_status make_room(ls_tilemap *map)
{
    const ls_schedule *old = map->schedule;
    if (old && old->room >= map->capacity)
        return LIFESIMD_OK;
    const size_t slabs = (size_t)map->capacity / LS_SLAB_TILES * 5 / 4;
    const size_t room = slabs * LS_SLAB_TILES;
    ls_schedule *schedule = ls_alloc(map->ctx, sizeof *schedule + room * (sizeof(ls_tile_id) + 1) + slabs);
    if (!schedule)
        return LIFESIMD_ENOMEM;
    if (old)
        *schedule = *old;
    schedule->room = (uint32_t)room;
    schedule->awake = (uint8_t *)(schedule->due + room);
    schedule->awake_slabs = schedule->awake + room;
    if (old) {
        memcpy(schedule->awake, old->awake, old->room);
        memcpy(schedule->awake_slabs, old->awake_slabs, old->room / LS_SLAB_TILES);
    }
    ls_free(map->ctx, map->schedule);
    map->schedule = schedule;
    return LIFESIMD_OK;
}

static void wake(ls_tilemap *map, ls_tile_id id)
{
    ls_wake(map->schedule->awake, map->schedule->awake_slabs, &id, 1);
}

static lifesimd_status wake_at(ls_tilemap *map, int64_t column, int64_t row)
{
    ls_tile_id id = 0;
    LS_TRY(ls_tile_make(map, column, row, &id));
    LS_TRY(make_room(map));
    ls_tile *tile = ls_tile_at(map, id);
    tile->on_edge = ls_edge_is_near(map, map->schedule->step.board, tile);
    wake(map, id);
    return LIFESIMD_OK;
}

static lifesimd_status wake_across_seams(ls_tilemap *map, const ls_tile *tile)
{
    const ls_rect reach = ls_patch_rect(map, tile, map->phase);
    for (ls_image image = ls_images_of(reach, map->schedule->step.board, &map->schedule->step.grid);
         ls_image_next(&image);) {
        const ls_rect tiles = ls_tiles_meeting(map, image.cells, !map->phase);
        for (int64_t row = tiles.y; row < tiles.y + tiles.height; row++)
            for (int64_t column = tiles.x; column < tiles.x + tiles.width; column++)
                LS_TRY(wake_at(map, column, row));
    }
    return LIFESIMD_OK;
}

lifesimd_status ls_schedule_spread(ls_tilemap *map, const ls_tile *tile)
{
    /* Those that read a tile lie the opposite way to those that it reads in the same phase. */
    const uint32_t phase = !map->phase;
    for (ls_link link = 0; link < LS_LINKS; link++) {
        if (!(tile->changes >> link & 1))
            continue;
        if (tile->links[phase][link])
            wake(map, tile->links[phase][link]);
        else
            LS_TRY(wake_at(map, tile->column + ls_link_columns(phase, link),
                           tile->row + ls_link_rows(phase, link)));
    }
    if (tile->on_edge && ls_grid_has(&map->schedule->step.grid, LS_AXIS_JOINED))
        LS_TRY(wake_across_seams(map, tile));
    if (tile->on_edge && ls_grid_has(&map->schedule->step.grid, LS_AXIS_OPEN))
        return ls_edge_check_reach(map, tile);
    return LIFESIMD_OK;
}

lifesimd_status ls_schedule_note_cells(ls_tilemap *map, ls_tile_id id, uint8_t changes)
{
    ls_tile *tile = ls_tile_at(map, id);
    tile->changes = changes;
    wake(map, id);
    return ls_schedule_spread(map, tile);
}

/* The present cells, as changes to an empty tile. */
static uint8_t changes_from_nothing(const ls_tile *tile, uint32_t phase)
{
    const uint32_t columns = ls_tile_columns(tile, phase);
    const uint32_t *rows = tile->cells[phase] + (phase ? LS_TILE_SIDE - 2 * LS_TILE_HALO : 0);
    uint32_t shared_rows = 0;
    for (size_t i = 0; i < (size_t)2 * LS_TILE_HALO; i++)
        shared_rows |= rows[i];
    const uint32_t shared = ls_shared_columns(phase);
    return (uint8_t)((columns ? LS_CHANGED_ANYWHERE : 0) | !!(columns & shared) << LS_BESIDE |
                     !!shared_rows << LS_UPRIGHT | !!(shared_rows & shared) << LS_DIAGONAL);
}

lifesimd_status ls_schedule_restart(ls_tilemap *map, const ls_sparse_step *step)
{
    LS_TRY(make_room(map));
    ls_schedule *schedule = map->schedule;
    schedule->step = *step;
    schedule->steps = 0;
    if (map->edited) {
        memset(schedule->awake, 0, schedule->room);
        schedule->usual_awake = map->count;
        schedule->sweep_at = map->count + SWEEP_SLACK;
    }
    memset(schedule->populations, 0, sizeof schedule->populations);
    for (ls_tile_id id = 1; id < map->first_unused; id++) {
        ls_tile *tile = ls_tile_at(map, id);
        if (!tile->used)
            continue;
        memset(tile->cells[!map->phase], 0, sizeof tile->cells[0]);
        memset(tile->populations, 0, sizeof tile->populations);
        tile->on_edge = ls_edge_is_near(map, step->board, tile);
        const uint8_t changes = changes_from_nothing(tile, map->phase);
        if (changes)
            LS_TRY(ls_schedule_note_cells(map, id, changes));
    }
    return LIFESIMD_OK;
}

/* Lists the tiles of a slab that are awake, and returns the list's end. The end of a loop over them could not
 * be predicted, so they are listed several at a time, and a little more is overwritten. */
static ls_tile_id *list_awake(ls_tile_id *list, const uint8_t *awake, ls_tile_id first)
{
    uint64_t bits = 0; /* Bit n is the byte of tile n. */
    uint64_t sums = 0;
#pragma GCC unroll 8
    for (size_t i = 0; i < LS_SLAB_TILES; i += 8) {
        uint64_t word = 0;
        memcpy(&word, awake + first + i, sizeof word);
        bits |= word * 0x0102040810204080U >> 56 << i;
        sums += word;
    }
    for (ls_tile_id *next = list; bits; next += LISTED_AT_ONCE) {
#pragma GCC unroll 16
        for (size_t i = 0; i < LISTED_AT_ONCE; i++, bits &= bits - 1)
            next[i] = first + (ls_tile_id)__builtin_ctzll(bits | (uint64_t)1 << 63);
    }
    return list + (sums * 0x0101010101010101U >> 56);
}

uint32_t ls_schedule_take(ls_tilemap *map)
{
    ls_schedule *schedule = map->schedule;
    uint8_t *const slabs = schedule->awake_slabs;
    uint8_t *const end = slabs + (map->first_unused - 1) / LS_SLAB_TILES + 1;
    ls_tile_id *due = schedule->due;
    schedule->awake[0] = 0;
    for (uint8_t *slab = slabs; slab < end; slab++) {
        if (!*slab && !(slab = memchr(slab, 1, (size_t)(end - slab))))
            break;
        *slab = 0;
        const ls_tile_id first = (ls_tile_id)(slab - slabs) * LS_SLAB_TILES;
        due = list_awake(due, schedule->awake, first);
        memset(schedule->awake + first, 0, LS_SLAB_TILES);
    }
    const uint32_t count = (uint32_t)(due - schedule->due);
    if (schedule->steps >= 2)
        schedule->usual_awake = count;
    schedule->all_slabs_awake = count >= BUSY_SLAB_TILES * (size_t)(end - slabs - 1);
    if (schedule->all_slabs_awake)
        memset(slabs, 1, (size_t)(end - slabs));
    return count;
}

void ls_schedule_end_step(ls_tilemap *map)
{
    ls_schedule *schedule = map->schedule;
    /* The cells that a restart found did not come from a step, so the next cannot be known to repeat them. */
    if (schedule->steps++ == 0)
        for (ls_tile_id id = 1; id < map->first_unused; id++)
            if (ls_tile_at(map, id)->used)
                wake(map, id);
    if (map->count >= schedule->sweep_at) {
        ls_tiles_sweep(map, schedule->awake);
        schedule->sweep_at = map->count + map->first_unused / 8 + SWEEP_SLACK;
    }
}
