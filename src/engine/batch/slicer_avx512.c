#include "kernel/vec_avx512.h"

#include "engine/batch/slicer.h"

const ls_slicer ls_slicer_avx512 = {slice, unslice, step, differ, copy};
