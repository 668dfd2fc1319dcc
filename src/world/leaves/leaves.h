/* Stepping four leaves under a rule of range 1: one function for each instruction set, all made from
 * square.h. */
#ifndef LS_LEAVES_H
#define LS_LEAVES_H

#include "world/leaf.h"

/* Does the work of ls_rule_step_leaves. `other` takes the place of `rule` if it is set. */
typedef void ls_leaves_fn(lifesimd_rule rule, ls_column_rule other, const ls_leaf *const quarters[4],
                          int32_t generations, ls_leaf *middle);

ls_leaves_fn ls_leaves_avx512, ls_leaves_zen_avx512, ls_leaves_avx2, ls_leaves_neon, ls_leaves_portable;

#endif
