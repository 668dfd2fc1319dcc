#include "kernel/vec_portable.h"

#include "kernel/bytes.h"
#include "kernel/ints.h"
#include "kernel/numbers.h"
#include "kernel/panel.h"

const ls_kernel ls_kernel_portable = {LS_ISA_PORTABLE, VEC_BYTES,    16,         step_panel,
                                      count_bytes,     step_ints,    pack_bytes, unpack_bytes,
                                      narrow_numbers,  widen_numbers};
