/* The vector operations on AVX2. vec.h describes them. */
#ifndef LS_VEC_AVX2_H
#define LS_VEC_AVX2_H

#include <simde/x86/avx2.h>

#if !defined(SIMDE_X86_AVX2_NATIVE)
#error "compile this with -mavx2, or SIMDe would emulate it"
#endif

typedef simde__m256i vec;

#define VEC_BYTES 32

#define vec_load(from) simde_mm256_loadu_si256((const void *)(from))
#define vec_store(to, v) simde_mm256_storeu_si256((void *)(to), v)
#define vec_splat(word) simde_mm256_set1_epi64x((int64_t)(word))
#define vec_and(a, b) simde_mm256_and_si256(a, b)
#define vec_or(a, b) simde_mm256_or_si256(a, b)
#define vec_xor(a, b) simde_mm256_xor_si256(a, b)
#define vec_andnot(a, b) simde_mm256_andnot_si256(a, b)
#define vec_add(a, b) simde_mm256_add_epi64(a, b)
#define vec_shl(v, bits) simde_mm256_slli_epi64(v, bits)
#define vec_shr(v, bits) simde_mm256_srli_epi64(v, bits)
#define vec_shl_by(v, bits) simde_mm256_sllv_epi64(v, vec_splat(bits))
#define vec_shr_by(v, bits) simde_mm256_srlv_epi64(v, vec_splat(bits))
#define vec_shl_first(v, first, rest) simde_mm256_sllv_epi64(v, vec_with_first(first, rest))
#define vec_shr_last(v, last, rest) simde_mm256_srlv_epi64(v, vec_with_last(last, rest))
#define vec_sum_bytes(v) simde_mm256_sad_epu8(v, vec_splat(0))
#define vec_swap_bytes(v)                                                                      \
    simde_mm256_shuffle_epi8(v, simde_mm256_set_epi64x(0x08090a0b0c0d0e0f, 0x0001020304050607, \
                                                       0x08090a0b0c0d0e0f, 0x0001020304050607))
#define vec_lanes_up(v) simde_mm256_permute4x64_epi64(v, 0x93)
#define vec_lanes_down(v) simde_mm256_permute4x64_epi64(v, 0x39)
#define vec_pack_cells(cells) \
    ((uint64_t)(uint32_t)simde_mm256_movemask_epi8(vec_shl(vec_swap_bytes(cells), 7)))
#define vec_unpack_cells(packed)                                                                \
    simde_mm256_min_epu8(vec_and(vec_byte_in_each_lane(packed), vec_splat(0x0102040810204080)), \
                         vec_splat(VEC_LOW_BITS))
#define vec_byte_in_each_lane(packed)                                   \
    simde_mm256_shuffle_epi8(simde_mm256_set1_epi32((int32_t)(packed)), \
                             simde_mm256_set_epi64x(3 * VEC_LOW_BITS, 2 * VEC_LOW_BITS, VEC_LOW_BITS, 0))

#include "kernel/vec.h"

#endif
