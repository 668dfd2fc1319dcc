#include "objects/symmetry.h"

#include <string.h>

static uint32_t oriented(uint32_t block, ls_orientation way)
{
    uint32_t moved = 0;
    for (int64_t y = -1; y <= 1; y++)
        for (int64_t x = -1; x <= 1; x++)
            if (block & ls_block_bit(x, y))
                moved |= ls_block_bit(way.xx * x + way.xy * y, way.yx * x + way.yy * y);
    return moved;
}

static bool keeps_rule(const ls_symmetry *symmetry, ls_orientation way)
{
    const uint32_t seen = symmetry->neighbours | LS_CENTRE;
    bool keeps = oriented(seen, way) == seen;
    for (uint32_t block = 0; block < LS_BLOCKS && keeps; block++)
        keeps = ls_map_at(symmetry->map, block) == ls_map_at(symmetry->map, oriented(block & seen, way));
    return keeps;
}

ls_symmetry ls_symmetry_of(const ls_rule *rule)
{
    ls_symmetry made = {0};
    if (rule->family == &ls_family_counts)
        ls_map_of_counts(made.map, LS_MOORE, rule->counts);
    else
        memcpy(made.map, rule->table.map, sizeof made.map);
    made.neighbours = ls_map_sees_only(made.map, LS_VON_NEUMANN) ? LS_VON_NEUMANN
                      : ls_map_sees_only(made.map, LS_HEXAGONAL) ? LS_HEXAGONAL
                                                                 : LS_MOORE;
    /* Each of the four factors is -1, 0 or 1. */
    for (int32_t i = 0; i < 3 * 3 * 3 * 3; i++) {
        const ls_orientation way = {i % 3 - 1, i / 3 % 3 - 1, i / 9 % 3 - 1, i / 27 - 1};
        if (keeps_rule(&made, way))
            made.orientations[made.orientation_count++] = way;
    }
    return made;
}
