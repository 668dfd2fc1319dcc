#include "kernel/vec_avx512.h"

#include "kernel/bytes.h"
#include "kernel/ints.h"
#include "kernel/numbers.h"
#include "kernel/panel.h"

const ls_kernel ls_kernel_avx512 = {LS_ISA_AVX512, VEC_BYTES,  LS_MAX_DEPTH, step_panel,     count_bytes,
                                    step_ints,     pack_bytes, unpack_bytes, narrow_numbers, widen_numbers};
