/* The inside of a tile map, for this folder and the sparse stepper.
 *
 * A tile holds its cells twice, in two phases, of which the map's is the present. In phase 1 all tiles lie
 * LS_TILE_HALO cells further right and down. So a tile with its halo is covered by only four tiles of the
 * other phase: itself, and three that lie right and down in phase 0, or left and up in phase 1. */
#ifndef LS_TILE_H
#define LS_TILE_H

#include "rows/rows.h"

typedef struct ls_tilemap ls_tilemap;

enum {
    LS_TILE_SIDE = 24,
    LS_TILE_HALO = 4,
    LS_PATCH_SIDE = LS_TILE_SIDE + 2 * LS_TILE_HALO, /* A tile with its halo: each row is one word. */
    LS_SLAB_TILES = 64,
};

/* A row's cells lie in the middle of its word, the leftmost highest. The other bits are zero. */
#define LS_TILE_ROW_MASK 0x0ffffff0U

/* Tile 0 is always empty, and stands for every tile that does not exist. */
typedef uint32_t ls_tile_id;

typedef enum { LS_BESIDE, LS_UPRIGHT, LS_DIAGONAL, LS_LINKS } ls_link;

typedef struct {
    _Alignas(64) int64_t column;
    int64_t row;
    ls_tile_id links[2][LS_LINKS];         /* By phase: the three others that cover the next phase's halo. */
    uint16_t populations[2][LS_TILE_HALO]; /* The stepper's, as are the next two. */
    bool on_edge;
    uint8_t changes;
    bool used;
    ls_tile_id next;                 /* In the free list; in a used tile, the stepper's. */
    uint32_t cells[2][LS_TILE_SIDE]; /* By phase and row. */
} ls_tile;

typedef struct {
    uint32_t hash;
    ls_tile_id id;
} ls_tile_slot;

struct ls_tilemap {
    ls_context *ctx;
    int64_t x, y; /* The first cell of column 0 and row 0, in phase 0. */
    uint32_t phase;

    ls_tile **slabs;
    bool *starts_block; /* By slab: it is the start of an allocation. */
    uint32_t slab_room;
    uint32_t capacity, count; /* Tile 0 is in the first, but not in the second. */
    ls_tile_id first_unused;  /* All from here on have never been used. */
    ls_tile_id first_free;
    ls_tile_slot *slots;
    uint64_t slot_count; /* A power of two. */
    uint64_t byte_limit;
    bool reached_limit;

    ls_tile_id last_edited;
    bool edited;                  /* Since the stepper last saw the map. */
    struct ls_schedule *schedule; /* The stepper's: one block, freed with the map. */
};

static inline ls_tile *ls_tile_in(ls_tile *const *slabs, ls_tile_id id)
{
    return slabs[id / LS_SLAB_TILES] + id % LS_SLAB_TILES;
}

static inline ls_tile *ls_tile_at(const ls_tilemap *map, ls_tile_id id)
{
    return ls_tile_in(map->slabs, id);
}

/* The column or row of tiles that is this many cells from the first cell of tile 0, 0. */
static inline int64_t ls_tile_of(int64_t cells)
{
    return cells / LS_TILE_SIDE - (cells % LS_TILE_SIDE < 0);
}

static inline ls_rect ls_tile_rect(const ls_tilemap *map, int64_t column, int64_t row, uint32_t phase)
{
    const int64_t offset = (int64_t)phase * LS_TILE_HALO;
    return (ls_rect){map->x + offset + column * LS_TILE_SIDE, map->y + offset + row * LS_TILE_SIDE,
                     LS_TILE_SIDE, LS_TILE_SIDE};
}

/* The columns and rows of the tiles that meet a rectangle of cells, which is not empty. */
static inline ls_rect ls_tiles_meeting(const ls_tilemap *map, ls_rect cells, uint32_t phase)
{
    const ls_rect first = ls_tile_rect(map, 0, 0, phase);
    const int64_t column = ls_tile_of(cells.x - first.x);
    const int64_t row = ls_tile_of(cells.y - first.y);
    return (ls_rect){column, row, ls_tile_of(cells.x + cells.width - 1 - first.x) - column + 1,
                     ls_tile_of(cells.y + cells.height - 1 - first.y) - row + 1};
}

/* The rows and the bits of a tile's present cells that lie in a window. There may be no rows. */
typedef struct {
    size_t top, bottom;
    uint32_t columns;
} ls_tile_part;

static inline ls_tile_part ls_tile_part_in(const ls_tilemap *map, const ls_tile *tile, ls_rect window)
{
    const ls_rect cells = ls_tile_rect(map, tile->column, tile->row, map->phase);
    const ls_rect part = ls_rect_intersect(cells, window);
    if (!part.width || !part.height)
        return (ls_tile_part){0};
    return (ls_tile_part){(size_t)(part.y - cells.y), (size_t)(part.y + part.height - cells.y),
                          ~(UINT32_MAX >> part.width) >> (LS_TILE_HALO + part.x - cells.x)};
}

typedef uint32_t ls_four_rows __attribute__((vector_size(16), aligned(4), may_alias));

static inline uint32_t ls_union_of(ls_four_rows rows)
{
    rows |= (ls_four_rows){rows[2], rows[3], rows[0], rows[1]};
    return (rows | (ls_four_rows){rows[1], rows[0], rows[3], rows[2]})[0];
}

/* The union of a tile's rows. */
static inline uint32_t ls_tile_columns(const ls_tile *tile, uint32_t phase)
{
    ls_four_rows columns = {0};
#pragma GCC unroll 6
    for (size_t y = 0; y < LS_TILE_SIDE; y += 4)
        columns |= *(const ls_four_rows *)&tile->cells[phase][y];
    return ls_union_of(columns);
}

/* A bit for each of its rows that has a live cell, in the places of a row's cells. */
static inline uint32_t ls_tile_rows(const ls_tile *tile, uint32_t phase)
{
    ls_four_rows rows = {0};
#pragma GCC unroll 6
    for (size_t y = 0; y < LS_TILE_SIDE; y += 4)
        rows |= (ls_four_rows)(*(const ls_four_rows *)&tile->cells[phase][y] != 0) &
                (ls_four_rows){8, 4, 2, 1} << (LS_TILE_SIDE - y);
    return ls_union_of(rows);
}

/* The bounding box of a tile's present cells; all zero if there are none. */
ls_rect ls_tile_bounds(const ls_tilemap *map, const ls_tile *tile);

/* The step in columns and rows along a link. */
static inline int64_t ls_link_columns(uint32_t phase, ls_link link)
{
    return link == LS_UPRIGHT ? 0 : phase ? -1 : 1;
}

static inline int64_t ls_link_rows(uint32_t phase, ls_link link)
{
    return link == LS_BESIDE ? 0 : phase ? -1 : 1;
}

ls_tile_id ls_tile_find(const ls_tilemap *map, int64_t column, int64_t row);

/* Finds a tile, or adds an empty one. Tiles never move. */
lifesimd_status ls_tile_make(ls_tilemap *map, int64_t column, int64_t row, ls_tile_id *id);

/* Fails unless the budget and the map's limit leave room for this many more tiles. */
lifesimd_status ls_tiles_afford(ls_tilemap *map, uint64_t tiles);

/* Removes the tiles that are empty in both phases, except those whose byte in `keep` is set. */
void ls_tiles_sweep(ls_tilemap *map, const uint8_t *keep);

#endif
