/* Tile visits on any CPU. patch.h describes the operations. */
#include "kernel/vec_portable.h"

#define GROUP 4
#define groups_load(tiles, at) vec_load((const char *)*(tiles) + (at))
#define groups_store(tiles, at, v) vec_store((char *)*(tiles) + (at), v)
#define zip_low(a, b) simde_mm_unpacklo_epi32(a, b)
#define zip_high(a, b) simde_mm_unpackhi_epi32(a, b)

#include "engine/sparse/patch.h"

void ls_visit_portable(const ls_tilemap *map, ls_column_rule other, const ls_tile_id *ids, size_t count,
                       ls_visit_result *result)
{
    visit_tiles(map, other, ids, count, result);
}
