#include "kernel/vec_portable.h"

#include <stddef.h>

typedef const uint8_t *byte_table;
typedef uint8_t vec_of_bytes __attribute__((vector_size(VEC_BYTES)));

#define load_table(bytes) (bytes)
#define lower_row_bit(index) bit_at((vec_of_bytes)(index), 1)
#define upper_row_bit(index) bit_at((vec_of_bytes)(index), 8)
#define add_where_set(sum, bits, bit, value) \
    vec_or(sum, (vec)((vec_of_bytes)((vec_of_bytes)vec_and(bits, bit) == (vec_of_bytes)(bit)) & (value)))

/* SSE2 has no shuffle of bytes. */
static vec look_up_bytes(byte_table table, vec index)
{
    uint64_t lanes[VEC_LANES];
    vec_store(lanes, index);
    VEC_UNROLL
    for (size_t lane = 0; lane < VEC_LANES; lane++) {
        uint64_t found = 0;
        VEC_UNROLL
        for (size_t bit = 0; bit < 64; bit += 8)
            found |= (uint64_t)table[lanes[lane] >> bit & 0xff] << bit;
        lanes[lane] = found;
    }
    return vec_load(lanes);
}

/* Three bits of the index, from `lowest` up, each rule out half of the places. */
VEC_INLINE vec bit_at(vec_of_bytes index, uint8_t lowest)
{
    return (vec)(((vec_of_bytes)((index & lowest) == 0) ^ 0xaa) &
                 ((vec_of_bytes)((index & (uint8_t)(2 * lowest)) == 0) ^ 0xcc) &
                 ((vec_of_bytes)((index & (uint8_t)(4 * lowest)) == 0) ^ 0xf0));
}

#include "world/table/counted.h"
#include "world/table/lookup.h"

void ls_columns_portable(const void *table, const ls_cell_column *column)
{
    (((const ls_table *)table)->counted == LS_MOORE ? step_looked_up : step_counted)(table, *column);
}
