/* What telling objects apart, and telling that two are the same, must know of a rule of range 1. */
#ifndef LS_SYMMETRY_H
#define LS_SYMMETRY_H

#include "world/rule.h"

/* It takes x, y to xx * x + xy * y, yx * x + yy * y. */
typedef struct {
    int32_t xx, xy, yx, yy;
} ls_orientation;

typedef struct {
    uint8_t map[LS_MAP_BYTES];
    ls_neighbourhood neighbours; /* The smallest that the rule needs. */

    /* Those in which a pattern acts alike: up to 8 on a square grid, and 12 on a hexagonal one. */
    ls_orientation orientations[12];
    size_t orientation_count;
} ls_symmetry;

ls_symmetry ls_symmetry_of(const ls_rule *rule);

/* The bit of a block for the cell that lies so far from its centre, or 0 beyond the block. */
static inline uint32_t ls_block_bit(int64_t x, int64_t y)
{
    return x < -1 || x > 1 || y < -1 || y > 1 ? 0 : 1U << (4 - 3 * y - x);
}

#endif
