/* Stepping a column under an ls_table: one function for each instruction set, made from lookup.h and
 * counted.h. */
#ifndef LS_TABLE_COLUMNS_H
#define LS_TABLE_COLUMNS_H

#include "kernel/kernel.h"

/* The `step` of an ls_column_rule. */
typedef void ls_columns_fn(const void *table, const ls_cell_column *column);

ls_columns_fn ls_columns_avx512, ls_columns_vbmi_avx512, ls_columns_avx2, ls_columns_neon,
    ls_columns_portable;

#endif
