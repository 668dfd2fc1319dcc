/* Tile visits on AVX2. patch.h describes the operations. */
#include "kernel/vec_avx2.h"

#define GROUP 8
#define groups_load(tiles, at) vec_load((const char *)*(tiles) + (at))
#define groups_store(tiles, at, v) vec_store((char *)*(tiles) + (at), v)
#define halves_low(a, b) simde_mm256_inserti128_si256(a, simde_mm256_castsi256_si128(b), 1)
#define halves_high(a, b) simde_mm256_permute2x128_si256(a, b, 0x31)
#define zip_low(a, b) simde_mm256_unpacklo_epi32(a, b)
#define zip_high(a, b) simde_mm256_unpackhi_epi32(a, b)

#include "engine/sparse/patch.h"

void ls_visit_avx2(const ls_tilemap *map, ls_column_rule other, const ls_tile_id *ids, size_t count,
                   ls_visit_result *result)
{
    visit_tiles(map, other, ids, count, result);
}
