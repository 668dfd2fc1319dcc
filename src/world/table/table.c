#include "world/table/table.h"

#include <string.h>

uint32_t ls_block_mirror_x(uint32_t block)
{
    return (block & 0444) >> 2 | (block & 0222) | (block & 0111) << 2;
}

uint32_t ls_block_mirror_y(uint32_t block)
{
    return (block & 0700) >> 6 | (block & 0070) | (block & 0007) << 6;
}

uint32_t ls_block_turn(uint32_t block)
{
    const uint32_t transposed = (block & 0421) | (block & 0210) >> 2 | (block & 0042) << 2 |
                                (block & 0100) >> 4 | (block & 0004) << 4;
    return ls_block_mirror_x(transposed);
}

bool ls_map_keeps(const uint8_t map[LS_MAP_BYTES], uint32_t (*move)(uint32_t block))
{
    for (uint32_t block = 0; block < LS_BLOCKS; block++)
        if (ls_map_at(map, block) != ls_map_at(map, move(block)))
            return false;
    return true;
}

bool ls_map_sees_only(const uint8_t map[LS_MAP_BYTES], ls_neighbourhood neighbours)
{
    for (uint32_t block = 0; block < LS_BLOCKS; block++)
        if (ls_map_at(map, block) != ls_map_at(map, block & (neighbours | LS_CENTRE)))
            return false;
    return true;
}

/* The bit of a lifesimd_rule that decides a block. */
static uint32_t count_bit(uint32_t block, ls_neighbourhood neighbours)
{
    return 1U << (__builtin_popcount(block & neighbours) + (block & LS_CENTRE ? LS_RULE_SURVIVAL_SHIFT : 0));
}

void ls_map_of_counts(uint8_t map[LS_MAP_BYTES], ls_neighbourhood neighbours, lifesimd_rule counts)
{
    memset(map, 0, LS_MAP_BYTES);
    for (uint32_t block = 0; block < LS_BLOCKS; block++)
        ls_map_add(map, block, counts & count_bit(block, neighbours));
}

bool ls_map_counts(const uint8_t map[LS_MAP_BYTES], ls_neighbourhood neighbours, lifesimd_rule *counts)
{
    uint32_t bits[2] = {0};
    for (uint32_t block = 0; block < LS_BLOCKS; block++)
        bits[ls_map_at(map, block)] |= count_bit(block, neighbours);
    *counts = bits[true];
    return !(bits[false] & bits[true]);
}

static uint8_t truth_table(uint32_t counts, ls_neighbourhood neighbours)
{
    uint32_t table = 0;
    for (uint32_t index = 0; index < 8; index++) {
        const uint32_t count =
            (index >> 2) + (index & 2) + (index & 1) * (neighbours == LS_HEXAGONAL ? 4 : 1);
        table |= (counts >> count & 1) << index;
    }
    return (uint8_t)table;
}

ls_table ls_table_of(const uint8_t map[LS_MAP_BYTES])
{
    ls_table table = {.counted = LS_MOORE};
    memcpy(table.map, map, LS_MAP_BYTES);
    for (uint32_t block = 0; block < LS_BLOCKS; block++)
        ls_map_add(table.upwards, block % 0100 * 8 + block / 0100, ls_map_at(map, block));
    lifesimd_rule counts = 0;
    if (ls_map_counts(map, LS_VON_NEUMANN, &counts))
        table.counted = LS_VON_NEUMANN;
    else if (ls_map_counts(map, LS_HEXAGONAL, &counts))
        table.counted = LS_HEXAGONAL;
    table.birth = truth_table(counts, table.counted);
    table.difference = truth_table(counts ^ counts >> LS_RULE_SURVIVAL_SHIFT, table.counted);
    return table;
}
