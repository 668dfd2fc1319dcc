/* The lookups of lookup.h, for an instruction set whose shuffles take tables of 16 bytes. Include a vec_*.h
 * first, and provide shuffle_bytes(table, index) and load_sixteen(bytes), which repeats them. */
#ifndef LS_TABLE_SHUFFLES_H
#define LS_TABLE_SHUFFLES_H

#include <stddef.h>

typedef uint8_t vec_of_bytes __attribute__((vector_size(VEC_BYTES)));

/* A negative index gives 0. So each quarter is looked up by all indexes from its own on, and holds only how
 * it differs from the one before. */
typedef struct {
    vec quarters[4];
} byte_table;

VEC_INLINE byte_table load_table(const uint8_t *bytes)
{
    byte_table table = {{load_sixteen(bytes)}};
    VEC_UNROLL
    for (size_t i = 1; i < 4; i++)
        table.quarters[i] = vec_xor(load_sixteen(bytes + 16 * i), load_sixteen(bytes + 16 * (i - 1)));
    return table;
}

VEC_INLINE vec look_up_bytes(byte_table table, vec index)
{
    vec found = shuffle_bytes(table.quarters[0], index);
    VEC_UNROLL
    for (size_t i = 1; i < 4; i++)
        found =
            vec_xor(found, shuffle_bytes(table.quarters[i], (vec)((vec_of_bytes)index - (uint8_t)(16 * i))));
    return found;
}

#define lower_row_bit(index) shuffle_bytes(vec_splat(0x8040201008040201), index)
#define upper_row_bit(index) lower_row_bit(vec_and(vec_shr(index, 3), vec_splat(7 * VEC_LOW_BITS)))

#endif
