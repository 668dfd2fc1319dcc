#include "kernel/vec_avx2.h"

#include "engine/batch/slicer.h"

const ls_slicer ls_slicer_avx2 = {slice, unslice, step, differ, copy};
