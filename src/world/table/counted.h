/* Steps a column under a rule that counts a hexagonal or a von Neumann neighbourhood. Include a vec_*.h
 * first.
 *
 * The rule is a polynomial in the centre and the bits of the count. Each term is a vector of all zeros or all
 * ones, so one loop serves every rule without a branch. */
#ifndef LS_TABLE_COUNTED_H
#define LS_TABLE_COUNTED_H

#include "kernel/adder.h"
#include "kernel/kernel.h"
#include "world/table/table.h"

/* a ^ (b & c) */
VEC_INLINE vec add_product(vec a, vec b, vec c)
{
    return VEC_LOGIC(0x78, a, b, c);
}

/* The term without the centre, and with it. */
VEC_INLINE vec term(const vec terms[16], size_t index, vec cells)
{
    return add_product(terms[index], terms[8 + index], cells);
}

VEC_INLINE vec below_four(const vec terms[16], vec cells, vec ones, vec twos)
{
    return add_product(add_product(term(terms, 0, cells), term(terms, 1, cells), ones),
                       add_product(term(terms, 2, cells), term(terms, 3, cells), ones), twos);
}

/* Where the fours are set, the other bits are not, so their products are left out. */
VEC_INLINE vec next_von_neumann(const vec terms[16], vec cells, row_sum three, vec fourth)
{
    const vec twos = add_product(three.high, three.low, fourth);
    const vec fours = vec_andnot(twos, three.high);
    return add_product(below_four(terms, cells, vec_xor(three.low, fourth), twos), term(terms, 4, cells),
                       fours);
}

/* No count is 7, so that product is left out. */
VEC_INLINE vec next_hexagonal(const vec terms[16], vec cells, row_sum first, row_sum second)
{
    const vec ones = vec_xor(first.low, second.low);
    const row_sum high = sideways_sum(vec_and(first.low, second.low), first.high, second.high);
    const vec from_four = add_product(add_product(term(terms, 4, cells), term(terms, 5, cells), ones),
                                      term(terms, 6, cells), high.low);
    return add_product(below_four(terms, cells, ones, high.low), from_four, high.high);
}

VEC_INLINE void step_counted(const ls_table *table, const ls_cell_column *column, ls_neighbourhood neighbours)
{
    vec terms[16];
    _Pragma("GCC unroll 16") for (size_t i = 0; i < LS_COUNT(terms); i++) terms[i] =
        vec_splat(-(int64_t)(table->terms >> i & 1));
    const size_t down = column->stride;
    const size_t end = down * (size_t)column->rows;
    const vec *west = column->west;
    const vec *centre = column->centre;
    const vec *east = (const vec *)column->east + down;
    vec *to = column->to;
    vec north_west = west[0];
    vec north = centre[0];
    vec cells = centre[down];
    vec beside = east[0];
    west += down;
    centre += 2 * down;
    _Pragma("GCC unroll 2") for (size_t at = 0; at < end; at += down)
    {
        const vec left = west[at];
        const vec south = centre[at];
        const vec south_east = east[at + down];
        to[at] = neighbours == LS_HEXAGONAL
                     ? next_hexagonal(terms, cells, sideways_sum(north_west, left, north),
                                      sideways_sum(beside, south, south_east))
                     : next_von_neumann(terms, cells, sideways_sum(north, left, beside), south);
        north_west = left;
        north = cells;
        cells = south;
        beside = south_east;
    }
}

#endif
