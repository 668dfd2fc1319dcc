/* One generation of a panel under Larger than Life: one function for each instruction set, all made from
 * sums.h. */
#ifndef LS_LARGER_PANEL_H
#define LS_LARGER_PANEL_H

#include "kernel/kernel.h"
#include "world/larger/ranges.h"

enum { LS_LARGER_WORKSPACE_BYTES = 26 * 1024 };

/* Does the work of a rule family's step_panel. */
typedef void ls_larger_fn(const ls_larger *rule, const ls_step *step, ls_strip strip, int64_t top,
                          int64_t bottom, void *workspace);

ls_larger_fn ls_larger_panel_avx512, ls_larger_panel_avx2, ls_larger_panel_neon, ls_larger_panel_portable;

#endif
