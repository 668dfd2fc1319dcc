#include "kernel/vec_avx512.h"

#include "world/counts/square.h"

void ls_leaves_avx512(lifesimd_rule rule, const ls_leaf *const quarters[4], int32_t generations,
                      ls_leaf *middle)
{
    step_square(rule, quarters, generations, middle);
}
