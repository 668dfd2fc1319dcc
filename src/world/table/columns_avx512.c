#include "kernel/vec_avx512.h"

#define shuffle_bytes(table, index) simde_mm512_shuffle_epi8(table, index)
#define load_sixteen(bytes) simde_mm512_broadcast_i32x4(simde_mm_loadu_si128((const void *)(bytes)))
#define add_where_set(sum, bits, bit, value)                                   \
    simde_mm512_mask_add_epi8(sum, simde_mm512_test_epi8_mask(bits, bit), sum, \
                              vec_splat(VEC_LOW_BITS *(uint64_t)(value)))

#include "world/table/shuffles.h"

#include "world/table/counted.h"
#include "world/table/lookup.h"

void ls_columns_avx512(const void *table, const ls_cell_column *column)
{
    (((const ls_table *)table)->counted == LS_MOORE ? step_looked_up : step_counted)(table, *column);
}
