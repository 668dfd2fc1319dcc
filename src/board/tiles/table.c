/* Where tiles live: slabs of memory, a hash table by position, and links between neighbours. */
#include "board/tiles/tile.h"

#include "base/memory.h"
#include "board/tiles/tilemap.h"

#include <string.h>

#define SLAB_BYTES (LS_SLAB_TILES * sizeof(ls_tile))
#define HUGE_BLOCK_SLABS (2 * LS_MIB / SLAB_BYTES)
#define MOST_TILES (UINT32_MAX / 2)

enum { FIRST_SLOTS = 256, FIRST_SLAB_ROOM = 16 };

/* Every bit of both coordinates reaches every bit of the hash, so rows, columns and diagonals spread. */
static uint32_t hash_of(int64_t column, int64_t row)
{
    uint64_t mixed = (uint64_t)column * 0x9e3779b97f4a7c15U;
    mixed = (mixed ^ mixed >> 32) + (uint64_t)row * 0xd1b54a32d192ed03U;
    mixed = (mixed ^ mixed >> 29) * 0xbf58476d1ce4e5b9U;
    return (uint32_t)(mixed >> 32);
}

ls_tile_id ls_tile_find(const ls_tilemap *map, int64_t column, int64_t row)
{
    const uint32_t hash = hash_of(column, row);
    for (uint64_t i = hash;; i++) {
        const ls_tile_slot slot = map->slots[i & (map->slot_count - 1)];
        if (!slot.id)
            return 0;
        if (slot.hash != hash)
            continue;
        const ls_tile *tile = ls_tile_at(map, slot.id);
        if (tile->column == column && tile->row == row)
            return slot.id;
    }
}

static void enter(ls_tilemap *map, ls_tile_slot slot)
{
    uint64_t i = slot.hash;
    while (map->slots[i & (map->slot_count - 1)].id)
        i++;
    map->slots[i & (map->slot_count - 1)] = slot;
}

uint64_t ls_tilemap_bytes(const ls_tilemap *map)
{
    return map->capacity * sizeof(ls_tile) + map->slot_count * sizeof(ls_tile_slot);
}

uint64_t ls_tile_bytes_for(ls_rect window, uint64_t live_cells)
{
    const uint64_t tiles = ls_multiply_saturated((uint64_t)window.width / LS_TILE_SIDE + 2,
                                                 (uint64_t)window.height / LS_TILE_SIDE + 2);
    return ls_multiply_saturated(ls_min_u(tiles, live_cells), sizeof(ls_tile) + 2 * sizeof(ls_tile_slot));
}

void ls_tilemap_limit(ls_tilemap *map, uint64_t bytes)
{
    map->byte_limit = bytes;
}

bool ls_tilemap_lift_limit(ls_tilemap *map)
{
    const bool reached = map->reached_limit;
    map->byte_limit = UINT64_MAX;
    map->reached_limit = false;
    return reached;
}

static bool within_limit(ls_tilemap *map, uint64_t more_bytes)
{
    map->reached_limit = ls_add_saturated(ls_tilemap_bytes(map), more_bytes) > map->byte_limit;
    return !map->reached_limit;
}

lifesimd_status ls_tiles_afford(ls_tilemap *map, uint64_t tiles)
{
    const uint64_t bytes = ls_multiply_saturated(tiles, sizeof(ls_tile));
    if (!within_limit(map, bytes))
        return LIFESIMD_ENOMEM;
    LS_TRY(ls_budget_take(map->ctx, bytes));
    ls_budget_return(map->ctx, bytes);
    return LIFESIMD_OK;
}

static lifesimd_status grow_slots(ls_tilemap *map)
{
    const uint64_t old_count = map->slot_count;
    const uint64_t count = old_count ? 2 * old_count : FIRST_SLOTS;
    if (!within_limit(map, count * sizeof(ls_tile_slot)))
        return LIFESIMD_ENOMEM;
    ls_tile_slot *slots = ls_alloc(map->ctx, count * sizeof *slots);
    if (!slots)
        return LIFESIMD_ENOMEM;
    ls_tile_slot *old = map->slots;
    map->slots = slots;
    map->slot_count = count;
    for (uint64_t i = 0; i < old_count; i++)
        if (old[i].id)
            enter(map, old[i]);
    ls_free(map->ctx, old);
    return LIFESIMD_OK;
}

static lifesimd_status grow_slab_list(ls_tilemap *map, uint32_t room)
{
    ls_tile **slabs = ls_resize(map->ctx, map->slabs, room * sizeof(ls_tile *));
    if (!slabs)
        return LIFESIMD_ENOMEM;
    map->slabs = slabs;
    bool *starts_block = ls_resize(map->ctx, map->starts_block, room * sizeof *starts_block);
    if (!starts_block)
        return LIFESIMD_ENOMEM;
    map->starts_block = starts_block;
    map->slab_room = room;
    return LIFESIMD_OK;
}

/* Blocks double up to the size of a huge page, and shrink again as the budget runs out. */
static lifesimd_status grow_slabs(ls_tilemap *map)
{
    if (map->capacity > MOST_TILES)
        return ls_fail(map->ctx, LIFESIMD_ENOMEM, "the live cells need more than 2^31 tiles");
    if (!within_limit(map, SLAB_BYTES))
        return LIFESIMD_ENOMEM;
    const uint32_t old = map->capacity / LS_SLAB_TILES;
    const uint64_t room = ls_min_u(ls_budget_left(map->ctx), map->byte_limit - ls_tilemap_bytes(map));
    const uint64_t wanted = old < HUGE_BLOCK_SLABS / 4 ? old : HUGE_BLOCK_SLABS;
    const uint32_t more = (uint32_t)ls_max_u(1, ls_min_u(wanted, room / 4 / SLAB_BYTES));
    if (old + more > map->slab_room)
        LS_TRY(grow_slab_list(map, FIRST_SLAB_ROOM + 2 * (old + more)));
    ls_tile *block = ls_alloc(map->ctx, more * SLAB_BYTES);
    if (!block)
        return LIFESIMD_ENOMEM;
    map->starts_block[old] = true;
    for (uint32_t i = 0; i < more; i++)
        map->slabs[old + i] = block + (size_t)i * LS_SLAB_TILES;
    map->capacity += more * LS_SLAB_TILES;
    return LIFESIMD_OK;
}

lifesimd_status ls_tilemap_new(ls_context *ctx, ls_tilemap **map)
{
    *map = NULL;
    ls_tilemap *made = ls_alloc(ctx, sizeof *made);
    if (!made)
        return LIFESIMD_ENOMEM;
    *made = (ls_tilemap){.ctx = ctx, .first_unused = 1, .byte_limit = UINT64_MAX, .edited = true};
    if (grow_slots(made) != LIFESIMD_OK || grow_slabs(made) != LIFESIMD_OK) {
        ls_tilemap_free(made);
        return LIFESIMD_ENOMEM;
    }
    *map = made;
    return LIFESIMD_OK;
}

void ls_tilemap_free(ls_tilemap *map)
{
    if (!map)
        return;
    for (uint32_t i = 0; i < map->capacity / LS_SLAB_TILES; i++)
        if (map->starts_block[i])
            ls_free(map->ctx, map->slabs[i]);
    ls_free(map->ctx, map->slabs);
    ls_free(map->ctx, map->starts_block);
    ls_free(map->ctx, map->slots);
    ls_free(map->ctx, map->schedule);
    ls_free(map->ctx, map);
}

void ls_tilemap_clear(ls_tilemap *map)
{
    map->x = map->y = 0;
    map->phase = map->count = map->first_free = map->last_edited = 0;
    map->first_unused = 1;
    map->edited = true;
    map->slot_count = FIRST_SLOTS;
    memset(map->slots, 0, FIRST_SLOTS * sizeof *map->slots);
}

lifesimd_status ls_tilemap_copy(ls_tilemap *to, const ls_tilemap *from)
{
    while (to->slot_count < from->slot_count)
        LS_TRY(grow_slots(to));
    while (to->capacity < from->first_unused)
        LS_TRY(grow_slabs(to));
    to->x = from->x;
    to->y = from->y;
    to->phase = from->phase;
    to->count = from->count;
    to->first_unused = from->first_unused;
    to->first_free = from->first_free;
    to->last_edited = 0;
    to->edited = true;
    to->slot_count = from->slot_count;
    memcpy(to->slots, from->slots, from->slot_count * sizeof *to->slots);
    for (ls_tile_id id = 0; id < from->first_unused; id += LS_SLAB_TILES)
        memcpy(ls_tile_at(to, id), ls_tile_at(from, id),
               ls_min_u(from->first_unused - id, LS_SLAB_TILES) * sizeof(ls_tile));
    return LIFESIMD_OK;
}

/* Makes each of a tile's neighbours point to `id`. */
static void link_back(ls_tilemap *map, const ls_tile *tile, ls_tile_id id)
{
    for (uint32_t phase = 0; phase < 2; phase++)
        for (ls_link link = 0; link < LS_LINKS; link++)
            if (tile->links[phase][link])
                ls_tile_at(map, tile->links[phase][link])->links[!phase][link] = id;
}

lifesimd_status ls_tile_make(ls_tilemap *map, int64_t column, int64_t row, ls_tile_id *id)
{
    *id = ls_tile_find(map, column, row);
    if (*id)
        return LIFESIMD_OK;
    if (map->count >= map->slot_count / 2)
        LS_TRY(grow_slots(map));
    if (!map->first_free && map->first_unused == map->capacity)
        LS_TRY(grow_slabs(map));
    *id = map->first_free ? map->first_free : map->first_unused++;
    ls_tile *tile = ls_tile_at(map, *id);
    if (map->first_free)
        map->first_free = tile->next;
    *tile = (ls_tile){.column = column, .row = row, .used = true};
    for (uint32_t phase = 0; phase < 2; phase++)
        for (ls_link link = 0; link < LS_LINKS; link++)
            tile->links[phase][link] =
                ls_tile_find(map, column + ls_link_columns(phase, link), row + ls_link_rows(phase, link));
    link_back(map, tile, *id);
    enter(map, (ls_tile_slot){hash_of(column, row), *id});
    map->count++;
    return LIFESIMD_OK;
}

static bool holds_nothing(const ls_tile *tile)
{
    static const uint16_t none[2][LS_TILE_HALO];
    return !ls_tile_columns(tile, 0) && !ls_tile_columns(tile, 1) &&
           memcmp(tile->populations, none, sizeof none) == 0;
}

/* Going down leaves the free list in the order of memory. */
void ls_tiles_sweep(ls_tilemap *map, const uint8_t *keep)
{
    memset(map->slots, 0, map->slot_count * sizeof *map->slots);
    map->first_free = map->last_edited = 0;
    for (ls_tile_id id = map->first_unused - 1; id > 0; id--) {
        ls_tile *tile = ls_tile_at(map, id);
        if (tile->used && !keep[id] && holds_nothing(tile)) {
            link_back(map, tile, 0);
            tile->used = false;
            map->count--;
        }
        if (tile->used) {
            enter(map, (ls_tile_slot){hash_of(tile->column, tile->row), id});
        } else if (id + 1 == map->first_unused) {
            map->first_unused--;
        } else {
            tile->next = map->first_free;
            map->first_free = id;
        }
    }
}
