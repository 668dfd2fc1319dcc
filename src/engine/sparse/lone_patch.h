/* Visits of a few tiles on AVX-512 without a convoy, for Life on the plane. A patch is two vectors, of its
 * even and its odd rows. That takes more gates than patch.h does, but no transposing, and no lane is idle. */
#ifndef LS_LONE_PATCH_H
#define LS_LONE_PATCH_H

#include "engine/sparse/visit.h"
#include "kernel/adder.h"

/* A generation's gates wait for each other, so it takes several patches to keep the CPU busy. */
enum { TOGETHER = 4 };

typedef struct {
    vec even, odd;
} patch;

/* What the visits of one call share. Most small patterns fit one slab, and their tiles are then quicker to
 * find and to wake. */
typedef struct {
    uint32_t phase;
    bool one_slab;
    ls_tile *const *slabs;
    ls_tile *first_slab;
    uint8_t *awake, *awake_slabs;
    uint64_t woken; /* In one slab: a bit for each tile. */
    ls_visit_result *result;
} visits;

VEC_INLINE ls_tile *tile_of(const visits *self, ls_tile_id id)
{
    return self->one_slab ? self->first_slab + id : ls_tile_in(self->slabs, id);
}

/* A tile's first 16 rows, and its last 8 with the 8 that it reads of its upright neighbour. */
VEC_INLINE vec_pair column_of(const ls_tile *tile, const ls_tile *upright, uint32_t phase)
{
    const simde__m256i last = simde_mm256_loadu_si256((const void *)(tile->cells[phase] + 16));
    const simde__m256i shared =
        simde_mm256_loadu_si256((const void *)(upright->cells[phase] + (phase ? 16 : 0)));
    return (vec_pair){vec_load(tile->cells[phase]),
                      simde_mm512_inserti64x4(simde_mm512_castsi256_si512(last), shared, 1)};
}

VEC_INLINE vec join_columns(vec own, vec beside, uint32_t phase)
{
    enum { NEAR = LS_TILE_HALO, FAR = LS_TILE_SIDE - LS_TILE_HALO };
    return phase ? vec_or(vec_shl_words(beside, FAR), vec_shr_words(own, NEAR))
                 : vec_or(vec_shl_words(own, NEAR), vec_shr_words(beside, FAR));
}

VEC_INLINE patch load_patch(const visits *self, const ls_tile *tile)
{
    const uint32_t phase = self->phase;
    const ls_tile_id *links = tile->links[phase];
    const vec_pair own = column_of(tile, tile_of(self, links[LS_UPRIGHT]), phase);
    const vec_pair beside =
        column_of(tile_of(self, links[LS_BESIDE]), tile_of(self, links[LS_DIAGONAL]), phase);
    patch made = {join_columns(own.first, beside.first, phase),
                  join_columns(own.second, beside.second, phase)};
    /* In phase 1 the neighbour's rows come first. */
    const vec_of_words evens = {0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30};
    vec_mix_words(&made.even, &made.odd, (evens + (phase ? LS_TILE_SIDE : 0)) % LS_PATCH_SIDE, 1);
    return made;
}

VEC_INLINE patch step_patch(patch now)
{
    const row_sum even = sum_in_lanes(now.even);
    const row_sum odd = sum_in_lanes(now.odd);
    const vec_pair next =
        life_pair((row_sum){vec_words_up(odd.low), vec_words_up(odd.high)}, even, odd,
                  (row_sum){vec_words_down(even.low), vec_words_down(even.high)}, now.even, now.odd);
    return (patch){next.first, next.second};
}

/* Stores the middle as the tile's other phase. Returns a bit for each 8 columns of a row that have changed,
 * from the right. The low half is for the rows that the upright neighbour reads, and the high half for
 * others. */
VEC_INLINE uint64_t store_patch(patch made, ls_tile *tile, uint32_t phase)
{
    vec_mix_words(&made.even, &made.odd,
                  (vec_of_words){2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23, 8, 24, 9, 25}, 8);
    uint32_t *rows = tile->cells[!phase];
    const vec inside = vec_splat_word((int32_t)LS_TILE_ROW_MASK);
    const vec first = vec_and(made.even, inside);
    const vec last = vec_and(made.odd, inside);
    const vec first_changes = vec_xor(first, vec_load(rows));
    const vec last_changes =
        vec_xor(last, simde_mm512_castsi256_si512(simde_mm256_loadu_si256((const void *)(rows + 16))));
    vec_store(rows, first);
    simde_mm256_storeu_si256((void *)(rows + 16), simde_mm512_castsi512_si256(last));
    const vec changes = vec_shr_words(
        phase ? simde_mm512_mask_or_epi64(first_changes, 0xf0, first_changes,
                                          simde_mm512_shuffle_i64x2(last_changes, last_changes, 0x44))
              : simde_mm512_mask_or_epi64(last_changes, 0xf0, first_changes,
                                          simde_mm512_shuffle_i64x2(first_changes, first_changes, 0x44)),
        LS_TILE_HALO);
    return simde_mm512_test_epi8_mask(changes, changes);
}

/* The compiler would otherwise choose by a branch, which could not be predicted. */
VEC_INLINE uint32_t is_any(uint64_t bits)
{
    uint32_t any = bits != 0;
    __asm__("" : "+r"(any));
    return any;
}

VEC_INLINE void wake_readers_of(visits *self, ls_tile *tile, ls_tile_id id, uint64_t changes)
{
    const uint64_t beside = changes & (self->phase ? 0x4444444444444444U : 0x1111111111111111U);
    const ls_tile_id *links = tile->links[self->phase];
    const ls_tile_id readers[] = {links[LS_BESIDE], links[LS_UPRIGHT], links[LS_DIAGONAL], id};
    const uint32_t reads[] = {is_any(beside), is_any((uint32_t)changes), is_any((uint32_t)beside),
                              is_any(changes)};
    bool unfinished = tile->on_edge;
    if (self->one_slab) {
        uint64_t woken = 0;
        VEC_UNROLL
        for (size_t i = 0; i < LS_COUNT(readers); i++)
            woken |= (uint64_t)reads[i] << readers[i];
        unfinished |= woken & 1;
        self->woken |= woken;
    } else {
        /* Tile 0 stands in for each one that sleeps on. */
        ls_tile_id woken[LS_COUNT(readers)];
        VEC_UNROLL
        for (size_t i = 0; i < LS_COUNT(readers); i++) {
            woken[i] = readers[i] & -reads[i];
            unfinished |= woken[i] < reads[i];
        }
        ls_wake(self->awake, self->awake_slabs, woken, LS_COUNT(woken));
    }
    if (__builtin_expect(unfinished, false) && changes) {
        tile->changes = (uint8_t)(LS_CHANGED_ANYWHERE | reads[LS_BESIDE] << LS_BESIDE |
                                  reads[LS_UPRIGHT] << LS_UPRIGHT | reads[LS_DIAGONAL] << LS_DIAGONAL);
        tile->next = self->result->unfinished;
        self->result->unfinished = id;
    }
}

/* The last tile fills the places that are left over. Its second visit changes nothing. */
VEC_INLINE void visit_together(visits *self, const ls_tile_id *ids, size_t count, int32_t depth,
                               size_t places)
{
    ls_tile_id own[TOGETHER];
    patch patches[TOGETHER];
    VEC_UNROLL
    for (size_t i = 0; i < places; i++) {
        own[i] = ids[ls_min_u(i, count - 1)];
        patches[i] = load_patch(self, tile_of(self, own[i]));
    }
    do {
        VEC_UNROLL
        for (size_t i = 0; i < places; i++)
            patches[i] = step_patch(patches[i]);
    } while (--depth);
    VEC_UNROLL
    for (size_t i = 0; i < places; i++) {
        ls_tile *tile = tile_of(self, own[i]);
        wake_readers_of(self, tile, own[i], store_patch(patches[i], tile, self->phase));
    }
}

VEC_INLINE void visit_lone_as(const ls_tilemap *map, const ls_tile_id *ids, size_t count, uint32_t phase,
                              bool one_slab, ls_visit_result *result)
{
    const ls_schedule *schedule = map->schedule;
    visits self = {phase,           one_slab,        map->slabs,
                   map->slabs[0],   schedule->awake, schedule->all_slabs_awake ? NULL : schedule->awake_slabs,
                   .result = result};
    const int32_t depth = schedule->step.depth;
    size_t done = 0;
    for (; done + 2 < count; done += TOGETHER)
        visit_together(&self, ids + done, count - done, depth, TOGETHER);
    if (done < count)
        visit_together(&self, ids + done, count - done, depth, 2);
    /* One slab has too few tiles for a second thread, and is always marked as awake. */
    if (one_slab)
        vec_store(self.awake, simde_mm512_maskz_mov_epi8(self.woken, vec_splat(VEC_LOW_BITS)));
}

/* Many tiles fill their convoys, which also wait less for memory: a large soup runs twice as fast in them. */
static bool suits_lone_patches(const ls_sparse_step *step, size_t count)
{
    return count < LS_SLAB_TILES && ls_rule_is_life(&step->rule) && ls_grid_is_plane(&step->grid) &&
           step->counted_from == step->depth;
}

VEC_INLINE void visit_lone(const ls_tilemap *map, const ls_tile_id *ids, size_t count,
                           ls_visit_result *result)
{
    const bool one_slab = map->first_unused <= LS_SLAB_TILES;
    if (one_slab && map->phase)
        visit_lone_as(map, ids, count, 1, true, result);
    else if (one_slab)
        visit_lone_as(map, ids, count, 0, true, result);
    else if (map->phase)
        visit_lone_as(map, ids, count, 1, false, result);
    else
        visit_lone_as(map, ids, count, 0, false, result);
}

#endif
