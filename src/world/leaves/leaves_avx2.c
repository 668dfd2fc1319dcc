#include "kernel/vec_avx2.h"

#include "world/leaves/square.h"

void ls_leaves_avx2(lifesimd_rule rule, ls_column_rule other, const ls_leaf *const quarters[4],
                    int32_t generations, ls_leaf *middle)
{
    step_square(rule, other, quarters, generations, middle);
}
