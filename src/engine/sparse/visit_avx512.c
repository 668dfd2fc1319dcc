/* Tile visits on AVX-512. patch.h describes the operations. */
#include "board/tiles/tile.h"
#include "kernel/vec_avx512.h"

#define GROUP 4
#define zip_low(a, b) simde_mm512_unpacklo_epi32(a, b)
#define zip_high(a, b) simde_mm512_unpackhi_epi32(a, b)

VEC_INLINE vec groups_load(ls_tile *const *tiles, size_t at)
{
    vec v = simde_mm512_castsi128_si512(simde_mm_loadu_si128((const void *)((char *)tiles[0] + at)));
    v = simde_mm512_inserti32x4(v, simde_mm_loadu_si128((const void *)((char *)tiles[4] + at)), 1);
    v = simde_mm512_inserti32x4(v, simde_mm_loadu_si128((const void *)((char *)tiles[8] + at)), 2);
    v = simde_mm512_inserti32x4(v, simde_mm_loadu_si128((const void *)((char *)tiles[12] + at)), 3);
    return v;
}

VEC_INLINE void groups_store(ls_tile *const *tiles, size_t at, vec v)
{
    simde_mm_storeu_si128((void *)((char *)tiles[0] + at), simde_mm512_castsi512_si128(v));
    simde_mm_storeu_si128((void *)((char *)tiles[4] + at), simde_mm512_extracti32x4_epi32(v, 1));
    simde_mm_storeu_si128((void *)((char *)tiles[8] + at), simde_mm512_extracti32x4_epi32(v, 2));
    simde_mm_storeu_si128((void *)((char *)tiles[12] + at), simde_mm512_extracti32x4_epi32(v, 3));
}

#include "engine/sparse/lone_patch.h"
#include "engine/sparse/patch.h"

/* Its large frame stays out of the way of the lone patches. */
static __attribute__((noinline)) void visit_convoys(const ls_tilemap *map, ls_column_rule other,
                                                    const ls_tile_id *ids, size_t count,
                                                    ls_visit_result *result)
{
    visit_tiles(map, other, ids, count, result);
}

void ls_visit_avx512(const ls_tilemap *map, ls_column_rule other, const ls_tile_id *ids, size_t count,
                     ls_visit_result *result)
{
    if (suits_lone_patches(&map->schedule->step, count))
        visit_lone(map, ids, count, result);
    else
        visit_convoys(map, other, ids, count, result);
}
