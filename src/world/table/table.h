/* Any function of a cell and its eight neighbours.
 *
 * Those nine cells are a block: a number of nine bits, in reading order from the top bit. So each octal digit
 * is a row, and 0270 is a T upside down. A map has a bit for each block, which is the next state of its
 * centre. */
#ifndef LS_TABLE_H
#define LS_TABLE_H

#include "kernel/rule.h"

enum { LS_BLOCKS = 512, LS_MAP_BYTES = LS_BLOCKS / 8, LS_CENTRE = 0020 };

/* The cells of a block that are neighbours. A hexagonal grid is a square one that leans. */
typedef enum { LS_MOORE = 0757, LS_HEXAGONAL = 0653, LS_VON_NEUMANN = 0252 } ls_neighbourhood;

typedef struct {
    uint8_t map[LS_MAP_BYTES];     /* A byte for the upper two rows, and in it a bit for the last. */
    uint8_t upwards[LS_MAP_BYTES]; /* A byte for the lower two rows, and in it a bit for the first. */

    /* If the rule only counts some neighbours: which, and its truth tables over the three bits that counted.h
     * makes of them. The second is where survival differs from birth. */
    ls_neighbourhood counted;
    uint8_t birth, difference;
} ls_table;

static inline bool ls_map_at(const uint8_t map[LS_MAP_BYTES], uint32_t block)
{
    return map[block / 8] >> block % 8 & 1;
}

static inline void ls_map_add(uint8_t map[LS_MAP_BYTES], uint32_t block, bool live)
{
    map[block / 8] |= (uint8_t)(live << block % 8);
}

uint32_t ls_block_mirror_x(uint32_t block);
uint32_t ls_block_mirror_y(uint32_t block);
uint32_t ls_block_turn(uint32_t block);

/* Whether a map gives the same for each block when it has been moved. */
bool ls_map_keeps(const uint8_t map[LS_MAP_BYTES], uint32_t (*move)(uint32_t block));

/* Whether it depends on nothing but the centre and these neighbours. */
bool ls_map_sees_only(const uint8_t map[LS_MAP_BYTES], ls_neighbourhood neighbours);

/* Between a map and the counts of births and survival. False if it depends on more than the count. */
void ls_map_of_counts(uint8_t map[LS_MAP_BYTES], ls_neighbourhood neighbours, lifesimd_rule counts);
bool ls_map_counts(const uint8_t map[LS_MAP_BYTES], ls_neighbourhood neighbours, lifesimd_rule *counts);

ls_table ls_table_of(const uint8_t map[LS_MAP_BYTES]);

#endif
