/* As with the kernel, AMD's CPUs want the gates' operands in another order. */
#define GATES_FOR_ZEN

#include "kernel/vec_avx512.h"

#include "engine/batch/slicer.h"

const ls_slicer ls_slicer_zen_avx512 = {slice, unslice, step, differ, copy};
