#include "kernel/vec_avx512.h"

/* With VBMI, one permute looks in all 64 bytes. */
typedef vec byte_table;
typedef uint64_t vec_of_lanes __attribute__((vector_size(VEC_BYTES)));

#define INDEX_IGNORES_TOP_BITS
#define load_table(bytes) vec_load(bytes)
#define look_up_bytes(table, index) simde_mm512_permutexvar_epi8(index, table)
#define lower_row_bit(index) look_up_bytes(vec_splat(0x8040201008040201), index)
#define upper_row_bit(index) \
    look_up_bytes((vec)((vec_of_lanes){1, 2, 4, 8, 16, 32, 64, 128} * VEC_LOW_BITS), index)
#define add_where_set(sum, bits, bit, value)                                   \
    simde_mm512_mask_add_epi8(sum, simde_mm512_test_epi8_mask(bits, bit), sum, \
                              vec_splat(VEC_LOW_BITS *(uint64_t)(value)))

#include "world/table/lookup.h"

void ls_columns_vbmi_avx512(const void *table, const ls_cell_column *column)
{
    step_looked_up(table, *column);
}
