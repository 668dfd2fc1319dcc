#include "kernel/vec_portable.h"

#include "engine/batch/slicer.h"

const ls_slicer ls_slicer_portable = {slice, unslice, step, differ, copy};
