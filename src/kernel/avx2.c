#include "kernel/vec_avx2.h"

#include "kernel/bytes.h"
#include "kernel/ints.h"
#include "kernel/numbers.h"
#include "kernel/panel.h"

const ls_kernel ls_kernel_avx2 = {LS_ISA_AVX2, VEC_BYTES,  32,           step_panel,     count_bytes,
                                  step_ints,   pack_bytes, unpack_bytes, narrow_numbers, widen_numbers};
