#include "kernel/vec_portable.h"

#include "world/leaves/square.h"

void ls_leaves_portable(lifesimd_rule rule, ls_column_rule other, const ls_leaf *const quarters[4],
                        int32_t generations, ls_leaf *middle)
{
    step_square(rule, other, quarters, generations, middle);
}
