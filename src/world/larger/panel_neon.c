#include "kernel/vec_neon.h"

#include "world/larger/sums.h"

void ls_larger_panel_neon(const ls_larger *rule, const ls_step *step, ls_strip strip, int64_t top,
                          int64_t bottom, void *workspace)
{
    step_sums(rule, step, strip, top, bottom, workspace);
}
