#include "kernel/vec_avx2.h"

#include "world/larger/sums.h"

void ls_larger_panel_avx2(const ls_larger *rule, const ls_step *step, ls_strip strip, int64_t top,
                          int64_t bottom, void *workspace)
{
    step_sums(rule, step, strip, top, bottom, workspace);
}
