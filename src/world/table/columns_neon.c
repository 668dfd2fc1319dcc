#include "kernel/vec_neon.h"

typedef simde_uint8x16x4_t byte_table;

#define as_bytes(v) simde_vreinterpretq_u8_u64(v)
#define as_lanes(v) simde_vreinterpretq_u64_u8(v)
#define look_up_bytes(table, index) as_lanes(simde_vqtbl4q_u8(table, as_bytes(index)))
#define bit_at(places) as_lanes(simde_vshlq_u8(simde_vdupq_n_u8(1), simde_vreinterpretq_s8_u8(places)))
#define lower_row_bit(index) bit_at(as_bytes(index) & 7)
#define upper_row_bit(index) bit_at(as_bytes(index) >> 3)
#define add_where_set(sum, bits, bit, value)                                                        \
    as_lanes(simde_vbslq_u8(simde_vdupq_n_u8(value), simde_vtstq_u8(as_bytes(bits), as_bytes(bit)), \
                            as_bytes(sum)))

VEC_INLINE byte_table load_table(const uint8_t *bytes)
{
    return (byte_table){{simde_vld1q_u8(bytes), simde_vld1q_u8(bytes + 16), simde_vld1q_u8(bytes + 32),
                         simde_vld1q_u8(bytes + 48)}};
}

#include "world/table/counted.h"
#include "world/table/lookup.h"

void ls_columns_neon(const void *table, const ls_cell_column *column)
{
    (((const ls_table *)table)->counted == LS_MOORE ? step_looked_up : step_counted)(table, *column);
}
