/* Steps a column under a rule that counts a hexagonal or a von Neumann neighbourhood. Include a vec_*.h
 * first.
 *
 * The adder brings the neighbours down to three bits, and the rule is two truth tables over those. */
#ifndef LS_TABLE_COUNTED_H
#define LS_TABLE_COUNTED_H

#include "kernel/adder.h"
#include "kernel/kernel.h"
#include "world/table/table.h"

/* The cells round one, without those to the north-east and the south-west, which neither kind counts. */
typedef struct {
    vec north_west, north, west, east, south, south_east;
} neighbours;

/* The third bit is worth 4 in a hexagonal count, and only 1 in von Neumann's. */
VEC_INLINE block_sum three_bits(neighbours near, bool hexagonal)
{
    const row_sum first = sideways_sum(near.north, near.west, near.east);
    if (!hexagonal)
        return (block_sum){first.low, first.high, .fours = near.south};
    const row_sum second = sideways_sum(near.north_west, near.south, near.south_east);
    const row_sum high = sideways_sum(vec_and(first.low, second.low), first.high, second.high);
    return (block_sum){vec_xor(first.low, second.low), high.low, .fours = high.high};
}

static void step_counted(const ls_table *table, ls_cell_column column)
{
    const bool hexagonal = table->counted == LS_HEXAGONAL;
    const uint8_t birth = table->birth;
    const uint8_t difference = table->difference;
    const size_t down = column.stride;
    const vec *west = column.west;
    const vec *centre = column.centre;
    const vec *east = (const vec *)column.east + down;
    vec *to = column.to;
    for (int64_t left = column.rows; left > 0;
         left -= 2, west += 2 * down, centre += 2 * down, east += 2 * down, to += 2 * down) {
        const vec upper_cells = centre[down];
        const vec lower_cells = centre[2 * down];
        const neighbours upper = {west[0], centre[0], west[down], east[0], lower_cells, east[down]};
        const neighbours lower = {upper.west,       upper_cells,      west[2 * down],
                                  upper.south_east, centre[3 * down], east[2 * down]};
        const block_sum first = hexagonal ? three_bits(upper, true) : three_bits(upper, false);
        const block_sum second = hexagonal ? three_bits(lower, true) : three_bits(lower, false);
        const vec_pair differs = look_up(difference, first, second);
        const vec_pair born = look_up(birth, first, second);
        to[0] = VEC_LOGIC(0x78, born.first, differs.first, upper_cells);
        to[down] = VEC_LOGIC(0x78, born.second, differs.second, lower_cells);
    }
}

#endif
