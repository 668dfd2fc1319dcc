/* Steps a column under any map, by looking each cell up. Include a vec_*.h first.
 *
 * Two rows of a block are six cells, which a transposition gathers into a byte. That byte picks one of the
 * table's 64, and the third row picks a bit of it. Rows are taken in pairs, so each byte serves two cells.
 *
 * The including file provides these, on the bytes of a vector:
 *   byte_table, load_table(bytes), look_up_bytes(table, index)   for 64 entries
 *   lower_row_bit(index), upper_row_bit(index)                   1 << index % 8, and 1 << index / 8
 *   add_where_set(sum, bits, bit, value)                         adds the value where `bits` has that bit
 * It defines INDEX_IGNORES_TOP_BITS if the top two bits of an index may be anything. */
#ifndef LS_TABLE_LOOKUP_H
#define LS_TABLE_LOOKUP_H

#include "world/table/columns.h"
#include "world/table/table.h"

/* Each byte of pairs[i] gets the six cells round bit 7 - i of that byte, in the row at `at` and the next. */
VEC_INLINE void gather_pairs(vec pairs[8], const ls_cell_column *column, size_t at)
{
    VEC_UNROLL
    for (size_t row = 0; row < 2; row++, at += column->stride) {
        pairs[2 + 3 * row] = ((const vec *)column->west)[at];
        pairs[3 + 3 * row] = ((const vec *)column->centre)[at];
        pairs[4 + 3 * row] = ((const vec *)column->east)[at];
    }
    VEC_UNROLL
    for (int32_t i = 2; i < 8; i += 2)
        vec_exchange(&pairs[i], &pairs[i + 1], 1);
    VEC_UNROLL
    for (int32_t i = 0; i < 2; i++) {
#ifdef INDEX_IGNORES_TOP_BITS
        pairs[i] = vec_shr(pairs[i + 2], 2);
#else
        pairs[i] = vec_and(vec_shr(pairs[i + 2], 2), vec_splat(0x33 * VEC_LOW_BITS));
        pairs[i + 2] = vec_and(pairs[i + 2], vec_splat(0x33 * VEC_LOW_BITS));
#endif
        vec_exchange(&pairs[i + 4], &pairs[i + 6], 2);
    }
    VEC_UNROLL
    for (int32_t i = 0; i < 4; i++)
        vec_exchange(&pairs[i], &pairs[i + 4], 4);
}

/* Steps the last row of the pair above and the first of the next, and keeps that pair as `below`. */
VEC_INLINE void step_pair(byte_table downwards, byte_table upwards, const ls_cell_column *column, size_t at,
                          const vec above[8], vec below[8])
{
    gather_pairs(below, column, at + 2 * column->stride);
    vec first = vec_splat(0);
    vec second = vec_splat(0);
    VEC_UNROLL
    for (int32_t i = 0; i < 8; i++) {
        const uint8_t value = (uint8_t)(0x80 >> i);
        first = add_where_set(first, look_up_bytes(downwards, above[i]), upper_row_bit(below[i]), value);
        second = add_where_set(second, look_up_bytes(upwards, below[i]), lower_row_bit(above[i]), value);
    }
    ((vec *)column->to)[at] = first;
    ((vec *)column->to)[at + column->stride] = second;
}

static void step_looked_up(const ls_table *table, ls_cell_column column)
{
    const byte_table downwards = load_table(table->map);
    const byte_table upwards = load_table(table->upwards);
    const size_t end = column.stride * (size_t)column.rows;
    /* Two pairs take turns, so that neither is copied. */
    vec even[8];
    vec odd[8];
    gather_pairs(even, &column, 0);
    for (size_t at = 0; at < end; at += 4 * column.stride) {
        step_pair(downwards, upwards, &column, at, even, odd);
        if (at + 2 * column.stride == end)
            break;
        step_pair(downwards, upwards, &column, at + 2 * column.stride, odd, even);
    }
}

#endif
