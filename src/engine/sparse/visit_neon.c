/* Tile visits on NEON. patch.h describes the operations. */
#include "kernel/vec_neon.h"

#define as_rows(v) simde_vreinterpretq_u32_u64(v)
#define GROUP 4
#define groups_load(tiles, at) vec_load((const char *)*(tiles) + (at))
#define groups_store(tiles, at, v) vec_store((char *)*(tiles) + (at), v)
#define zip_low(a, b) simde_vreinterpretq_u64_u32(simde_vzip1q_u32(as_rows(a), as_rows(b)))
#define zip_high(a, b) simde_vreinterpretq_u64_u32(simde_vzip2q_u32(as_rows(a), as_rows(b)))

#include "engine/sparse/patch.h"

void ls_visit_neon(const ls_tilemap *map, ls_column_rule other, const ls_tile_id *ids, size_t count,
                   ls_visit_result *result)
{
    visit_tiles(map, other, ids, count, result);
}
