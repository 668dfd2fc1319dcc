#include "kernel/vec_neon.h"

#include "engine/batch/slicer.h"

const ls_slicer ls_slicer_neon = {slice, unslice, step, differ, copy};
