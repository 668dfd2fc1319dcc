#include "kernel/vec_avx2.h"

#define shuffle_bytes(table, index) simde_mm256_shuffle_epi8(table, index)
#define load_sixteen(bytes) simde_mm256_broadcastsi128_si256(simde_mm_loadu_si128((const void *)(bytes)))

/* The values come from the top bit down, so doubling the sum puts each in its place. */
VEC_INLINE vec add_where_set(vec sum, vec bits, vec bit, uint8_t value)
{
    (void)value;
    return simde_mm256_sub_epi8(simde_mm256_add_epi8(sum, sum),
                                simde_mm256_cmpeq_epi8(vec_and(bits, bit), bit));
}

#include "world/table/shuffles.h"

#include "world/table/counted.h"
#include "world/table/lookup.h"

void ls_columns_avx2(const void *table, const ls_cell_column *column)
{
    (((const ls_table *)table)->counted == LS_MOORE ? step_looked_up : step_counted)(table, *column);
}
