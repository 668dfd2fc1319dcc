#include "kernel/vec_neon.h"

#include "kernel/bytes.h"
#include "kernel/ints.h"
#include "kernel/numbers.h"
#include "kernel/panel.h"

const ls_kernel ls_kernel_neon = {LS_ISA_NEON, VEC_BYTES,  16,           step_panel,     count_bytes,
                                  step_ints,   pack_bytes, unpack_bytes, narrow_numbers, widen_numbers};
