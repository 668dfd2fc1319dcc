/* Visits, written once for all instruction sets: gather tiles with their halos, step them, and store the
 * middles.
 *
 * A convoy of tiles is stepped at once. Each vector holds the same row of all of them, a tile to a 32-bit
 * lane, so the rows above and below need no moving, and each generation leaves out two more rows of halo.
 * Cells that shift in from another lane spoil only the halo, by one cell a generation.
 *
 * Rows move between tiles and vectors GROUP at a time. The including file provides, beside `vec`:
 *   GROUP                       4, or 8 if that is all the lanes
 *   groups_load(tiles, at)      the nth group of lanes is the words at byte `at` of tiles[n * GROUP]
 *   groups_store(tiles, at, v)
 *   zip_low(a, b), zip_high(a, b)         within each four lanes: a0 b0 a1 b1, and a2 b2 a3 b3
 *   halves_low(a, b), halves_high(a, b)   if GROUP is 8: that half of a, and then that half of b */
#ifndef LS_PATCH_H
#define LS_PATCH_H

#include "engine/sparse/edges.h"
#include "engine/sparse/visit.h"
#include "kernel/adder.h"

#include <stddef.h>
#include <string.h>

enum {
    LANES = VEC_BYTES / 4,
    SHARED_ROWS = 2 * LS_TILE_HALO,    /* Those of a tile that its upright neighbour reads. */
    FAR = LS_TILE_SIDE - LS_TILE_HALO, /* The shift that brings in a neighbour's columns. */
};

typedef uint32_t lanes __attribute__((vector_size(VEC_BYTES)));

typedef struct {
    vec rows[LS_PATCH_SIDE];
    lanes ids;
    ls_tile *tiles[LANES];
    size_t count;
    bool on_edge;  /* Any of them. */
    ls_tile spare; /* For the lanes that a short convoy leaves over. It stays empty. */
} convoy;

/* Turns words by tile into tiles by word, and back. */
VEC_INLINE void transpose(vec v[GROUP])
{
    VEC_UNROLL
    for (vec *four = v; four < v + GROUP; four += 4) {
        const vec even_low = zip_low(four[0], four[2]);
        const vec even_high = zip_high(four[0], four[2]);
        const vec odd_low = zip_low(four[1], four[3]);
        const vec odd_high = zip_high(four[1], four[3]);
        four[0] = zip_low(even_low, odd_low);
        four[1] = zip_high(even_low, odd_low);
        four[2] = zip_low(even_high, odd_high);
        four[3] = zip_high(even_high, odd_high);
    }
#if GROUP == 8
    VEC_UNROLL
    for (size_t i = 0; i < 4; i++) {
        const vec low = halves_low(v[i], v[i + 4]);
        v[i + 4] = halves_high(v[i], v[i + 4]);
        v[i] = low;
    }
#endif
}

VEC_INLINE size_t place_of_row(uint32_t phase, size_t y)
{
    return offsetof(ls_tile, cells) + ((size_t)phase * LS_TILE_SIDE + y) * sizeof(uint32_t);
}

/* Patch rows from the rows of the tiles on the left and on the right, starting at `first`. */
VEC_INLINE void gather_rows(ls_tile *const *left, ls_tile *const *right, size_t first, size_t count,
                            uint32_t phase, vec *rows)
{
    VEC_UNROLL
    for (size_t y = 0; y < count; y += GROUP) {
        const size_t at = place_of_row(phase, first + y);
        vec group[GROUP];
        VEC_UNROLL
        for (size_t i = 0; i < GROUP; i++)
            group[i] = (vec)((lanes)groups_load(left + i, at) << (phase ? FAR : LS_TILE_HALO) |
                             (lanes)groups_load(right + i, at) >> (phase ? LS_TILE_HALO : FAR));
        transpose(group);
        VEC_UNROLL
        for (size_t i = 0; i < GROUP; i++)
            rows[y + i] = group[i];
    }
}

VEC_INLINE void gather(convoy *self, ls_tile *const *slabs, const ls_tile_id *ids, uint32_t phase)
{
    ls_tile *near[LS_LINKS][LANES];
    ls_tile **own = self->tiles;
    bool on_edge = false;
    if (self->count == LANES)
        self->ids = (lanes)vec_load(ids);
    else
        memcpy(&self->ids, ids, self->count * sizeof *ids);
    for (size_t i = 0; i < LANES; i++) {
        ls_tile *tile = i < self->count ? ls_tile_in(slabs, ids[i]) : &self->spare;
        own[i] = tile;
        on_edge |= tile->on_edge;
        VEC_UNROLL
        for (ls_link link = 0; link < LS_LINKS; link++)
            near[link][i] = ls_tile_in(slabs, tile->links[phase][link]);
    }
    self->on_edge = on_edge;
    if (phase == 0) {
        gather_rows(own, near[LS_BESIDE], 0, LS_TILE_SIDE, 0, self->rows);
        gather_rows(near[LS_UPRIGHT], near[LS_DIAGONAL], 0, SHARED_ROWS, 0, self->rows + LS_TILE_SIDE);
    } else {
        gather_rows(near[LS_DIAGONAL], near[LS_UPRIGHT], LS_TILE_SIDE - SHARED_ROWS, SHARED_ROWS, 1,
                    self->rows);
        gather_rows(near[LS_BESIDE], own, 0, LS_TILE_SIDE, 1, self->rows + SHARED_ROWS);
    }
}

/* Takes a generation that has `spoilt` rows at each end, and spoils one more. Without tables it is Life. */
VEC_INLINE void step_rows(vec *rows, size_t spoilt, const rule_tables *tables)
{
    vec upper_cells = rows[spoilt + 1];
    row_sum above = sum_in_lanes(rows[spoilt]);
    row_sum upper = sum_in_lanes(upper_cells);
    for (size_t y = spoilt + 1; y < LS_PATCH_SIDE - 1 - spoilt; y += 2) {
        const vec lower_cells = rows[y + 1];
        const row_sum lower = sum_in_lanes(lower_cells);
        const row_sum below = sum_in_lanes(rows[y + 2]);
        const vec_pair next = tables
                                  ? rule_pair(*tables, above, upper, lower, below, &upper_cells, &lower_cells)
                                  : life_pair(above, upper, lower, below, upper_cells, lower_cells);
        rows[y] = next.first;
        rows[y + 1] = next.second;
        upper_cells = rows[y + 2];
        above = lower;
        upper = below;
    }
}

static void step_rule(vec *rows, size_t spoilt, rule_tables tables)
{
    step_rows(rows, spoilt, &tables);
}

static void step_other(vec *rows, size_t spoilt, ls_column_rule rule)
{
    vec west[LS_PATCH_SIDE];
    vec centre[LS_PATCH_SIDE];
    vec east[LS_PATCH_SIDE];
    const size_t count = LS_PATCH_SIDE - 2 * spoilt;
    for (size_t y = 0; y < count; y++) {
        centre[y] = rows[spoilt + y];
        west[y] = vec_shr(centre[y], 1);
        east[y] = vec_add(centre[y], centre[y]);
    }
    rule.step(rule.table, &(ls_cell_column){rows + spoilt + 1, west, centre, east, 1, (int64_t)count - 2});
}

static void set_lane(lanes *patches, size_t lane, const uint32_t rows[LS_PATCH_SIDE])
{
    for (size_t y = 0; y < LS_PATCH_SIDE; y++)
        patches[y][lane] = rows[y];
}

/* Finds which cells are on the board, and adds those that show beyond a join. On a cylinder it also finds
 * those that are not beyond a dead edge. */
static void meet_edges(const ls_tilemap *map, convoy *self, lanes inside[LS_PATCH_SIDE], lanes *alive)
{
    const ls_sparse_step *step = &map->schedule->step;
    lanes wrapped[LS_PATCH_SIDE] = {{0}};
    memset(inside, 0xff, LS_PATCH_SIDE * sizeof *inside);
    if (alive)
        memset(alive, 0xff, LS_PATCH_SIDE * sizeof *alive);
    for (size_t i = 0; i < self->count; i++) {
        if (!self->tiles[i]->on_edge)
            continue;
        const ls_rect patch = ls_patch_rect(map, self->tiles[i], !map->phase);
        uint32_t rows[LS_PATCH_SIDE];
        ls_edge_inside(patch, ls_grid_area(&step->grid, step->board, patch), rows);
        set_lane(inside, i, rows);
        if (!ls_grid_has(&step->grid, LS_AXIS_JOINED))
            continue;
        ls_edge_wrapped(map, patch, step->board, &step->grid, rows);
        set_lane(wrapped, i, rows);
        if (!alive)
            continue;
        ls_edge_inside(patch, (ls_rect){patch.x, 0, patch.width, step->board.height}, rows);
        set_lane(alive, i, rows);
    }
    for (size_t y = 0; y < LS_PATCH_SIDE; y++)
        self->rows[y] = vec_or(self->rows[y], (vec)wrapped[y]);
}

VEC_INLINE void keep_inside(vec *rows, const lanes *inside)
{
    for (size_t y = 0; y < LS_PATCH_SIDE; y++)
        rows[y] = vec_and(rows[y], (vec)inside[y]);
}

/* Counts the live cells without the halo. `inside` may be NULL. */
static void count_cells(const convoy *self, const lanes *inside, uint32_t phase, int32_t generation,
                        ls_visit_result *result)
{
    lanes bytes = {0}; /* Each holds at most 8 * LS_TILE_SIDE. */
    for (size_t y = LS_TILE_HALO; y < LS_TILE_HALO + LS_TILE_SIDE; y++) {
        lanes sums = (lanes)self->rows[y] & LS_TILE_ROW_MASK;
        if (inside)
            sums &= inside[y];
        sums -= sums >> 1 & 0x55555555U;
        sums = (sums & 0x33333333U) + (sums >> 2 & 0x33333333U);
        bytes += (sums + (sums >> 4)) & 0x0f0f0f0fU;
    }
    const lanes halves = (bytes & 0x00ff00ffU) + (bytes >> 8 & 0x00ff00ffU);
    const lanes populations = (halves & 0xffffU) + (halves >> 16);
    for (size_t i = 0; i < self->count; i++) {
        uint16_t *population = &self->tiles[i]->populations[!phase][generation];
        result->births[generation] += (uint64_t)populations[i] - *population;
        *population = (uint16_t)populations[i];
    }
}

static void step_convoy(const ls_tilemap *map, ls_column_rule other, convoy *self, ls_visit_result *result)
{
    const ls_sparse_step *step = &map->schedule->step;
    const int32_t depth = step->depth;
    const lifesimd_rule counts = step->rule.counts;
    const bool bounded = self->on_edge && !ls_grid_is_plane(&step->grid);
    const bool cylinder = bounded && ls_grids_equal(&step->grid, &ls_grid_cylinder);
    lanes inside[LS_PATCH_SIDE];
    lanes alive[LS_PATCH_SIDE];
    if (bounded)
        meet_edges(map, self, inside, cylinder ? alive : NULL);
    for (int32_t generation = 0; generation < depth; generation++) {
        if (other.step)
            step_other(self->rows, (size_t)generation, other);
        else if (counts == LIFESIMD_CONWAY)
            step_rows(self->rows, (size_t)generation, NULL);
        else
            step_rule(self->rows, (size_t)generation, rule_tables_of(counts));
        if (bounded && (ls_grid_has(&step->grid, LS_AXIS_DEAD) || generation == depth - 1))
            keep_inside(self->rows, cylinder && generation < depth - 1 ? alive : inside);
        if (generation >= step->counted_from)
            count_cells(self, bounded ? inside : NULL, map->phase, generation, result);
    }
}

/* From groups of a tile's rows, the union of each tile's rows in its own lane. */
VEC_INLINE lanes union_by_tile(const vec group[GROUP])
{
    vec fours[GROUP / 4];
    VEC_UNROLL
    for (size_t i = 0; i < GROUP / 4; i++) {
        const vec *four = group + 4 * i;
        const vec even = vec_or(zip_low(four[0], four[2]), zip_high(four[0], four[2]));
        const vec odd = vec_or(zip_low(four[1], four[3]), zip_high(four[1], four[3]));
        fours[i] = vec_or(zip_low(even, odd), zip_high(even, odd));
    }
#if GROUP == 8
    fours[0] = vec_or(halves_low(fours[0], fours[1]), halves_high(fours[0], fours[1]));
#endif
    return (lanes)fours[0];
}

/* Stores the patches without their halos as the tiles' other phase. Returns each tile's `changes`. */
VEC_INLINE lanes store(const convoy *self, uint32_t phase)
{
    vec changed[2][GROUP] = {0}; /* In the other rows, and in the shared ones. */
    VEC_UNROLL
    for (size_t y = 0; y < LS_TILE_SIDE; y += GROUP) {
        const size_t at = place_of_row(!phase, y);
        const bool shared = phase ? y < SHARED_ROWS : y >= LS_TILE_SIDE - SHARED_ROWS;
        vec group[GROUP];
        VEC_UNROLL
        for (size_t i = 0; i < GROUP; i++)
            group[i] = (vec)((lanes)self->rows[LS_TILE_HALO + y + i] & LS_TILE_ROW_MASK);
        transpose(group);
        VEC_UNROLL
        for (size_t i = 0; i < GROUP; i++) {
            changed[shared][i] =
                vec_or(changed[shared][i], vec_xor(group[i], groups_load(self->tiles + i, at)));
            groups_store(self->tiles + i, at, group[i]);
        }
    }
    const lanes upright = union_by_tile(changed[true]);
    const lanes anywhere = union_by_tile(changed[false]) | upright;
    const uint32_t columns = ls_shared_columns(!phase);
    return ((lanes)(anywhere != 0) & LS_CHANGED_ANYWHERE) |
           ((lanes)((anywhere & columns) != 0) & 1U << LS_BESIDE) |
           ((lanes)(upright != 0) & 1U << LS_UPRIGHT) |
           ((lanes)((upright & columns) != 0) & 1U << LS_DIAGONAL);
}

VEC_INLINE void wake_readers(const ls_tilemap *map, const convoy *self, lanes changes, uint32_t phase,
                             ls_visit_result *result)
{
    vec links[GROUP];
    VEC_UNROLL
    for (size_t i = 0; i < GROUP; i++)
        links[i] =
            groups_load(self->tiles + i, offsetof(ls_tile, links) + sizeof(ls_tile_id) * LS_LINKS * phase);
    transpose(links);
    /* Branches could not be predicted, so a tile stands in for each neighbour that sleeps on. */
    lanes readers[LS_LINKS];
    lanes missing = {0};
    VEC_UNROLL
    for (ls_link link = 0; link < LS_LINKS; link++) {
        readers[link] = (lanes)vec_select((vec)((changes & 1U << link) == 0), (vec)self->ids, links[link]);
        missing |= (lanes)(readers[link] == 0);
    }
    uint8_t *const awake = map->schedule->awake;
    uint8_t *const awake_slabs = map->schedule->all_slabs_awake ? NULL : map->schedule->awake_slabs;
    const bool on_edge = self->on_edge;
    for (size_t i = 0; i < LANES; i++) {
        if (!changes[i])
            continue;
        const ls_tile_id woken[] = {self->ids[i], readers[LS_BESIDE][i], readers[LS_UPRIGHT][i],
                                    readers[LS_DIAGONAL][i]};
        ls_wake(awake, awake_slabs, woken, LS_COUNT(woken));
        if (missing[i] || (on_edge && self->tiles[i]->on_edge)) {
            self->tiles[i]->changes = (uint8_t)changes[i];
            self->tiles[i]->next = result->unfinished;
            result->unfinished = self->ids[i];
        }
    }
}

VEC_INLINE void prefetch(const ls_tile *tile)
{
    VEC_UNROLL
    for (size_t at = 0; at < sizeof *tile; at += 64)
        __builtin_prefetch((const char *)tile + at);
}

VEC_INLINE void visit_in_phase(const ls_tilemap *map, ls_column_rule other, const ls_tile_id *ids,
                               size_t count, uint32_t phase, ls_visit_result *result)
{
    convoy self;
    self.ids = (lanes){0};
    self.spare = (ls_tile){0};
    for (size_t done = 0; done < count; done += LANES) {
        self.count = ls_min_u(LANES, count - done);
        gather(&self, map->slabs, ids + done, phase);
        for (size_t i = done + LANES; i < ls_min_u(done + 2 * (size_t)LANES, count); i++)
            prefetch(ls_tile_at(map, ids[i]));
        step_convoy(map, other, &self, result);
        wake_readers(map, &self, store(&self, phase), phase, result);
    }
}

VEC_INLINE void visit_tiles(const ls_tilemap *map, ls_column_rule other, const ls_tile_id *ids, size_t count,
                            ls_visit_result *result)
{
    if (map->phase == 0)
        visit_in_phase(map, other, ids, count, 0, result);
    else
        visit_in_phase(map, other, ids, count, 1, result);
}

#endif
