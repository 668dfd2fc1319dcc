/* The vector operations on AVX-512 F and BW. vec.h describes them. */
#ifndef LS_VEC_AVX512_H
#define LS_VEC_AVX512_H

#include <simde/x86/avx512.h>

/* VEC_EMULATED is for testing on a CPU without AVX-512. */
#if !defined(SIMDE_X86_AVX512BW_NATIVE) && !defined(VEC_EMULATED)
#error "compile this with -mavx512f -mavx512bw, or SIMDe would emulate it"
#endif

typedef simde__m512i vec;

#define VEC_BYTES 64
#define VEC_LOGIC(table, a, b, c) simde_mm512_ternarylogic_epi64(a, b, c, table)

#define vec_load(from) simde_mm512_loadu_si512(from)
#define vec_store(to, v) simde_mm512_storeu_si512(to, v)
#define vec_splat(word) simde_mm512_set1_epi64((int64_t)(word))
#define vec_and(a, b) simde_mm512_and_si512(a, b)
#define vec_or(a, b) simde_mm512_or_si512(a, b)
#define vec_xor(a, b) simde_mm512_xor_si512(a, b)
#define vec_andnot(a, b) simde_mm512_andnot_si512(a, b)
#define vec_add(a, b) simde_mm512_add_epi64(a, b)
#define vec_shl(v, bits) simde_mm512_slli_epi64(v, (uint32_t)(bits))
#define vec_shr(v, bits) simde_mm512_srli_epi64(v, (uint32_t)(bits))
#define vec_shl_by(v, bits) simde_mm512_sllv_epi64(v, vec_splat(bits))
#define vec_shr_by(v, bits) simde_mm512_srlv_epi64(v, vec_splat(bits))
#define vec_shl_first(v, first, rest) simde_mm512_sllv_epi64(v, vec_with_first(first, rest))
#define vec_shr_last(v, last, rest) simde_mm512_srlv_epi64(v, vec_with_last(last, rest))
#define vec_sum_bytes(v) simde_mm512_sad_epu8(v, vec_splat(0))
#define vec_swap_bytes(v)     \
    simde_mm512_shuffle_epi8( \
        v, simde_mm512_broadcast_i32x4(simde_mm_set_epi64x(0x08090a0b0c0d0e0f, 0x0001020304050607)))
#define vec_pack_cells(cells) simde_mm512_movepi8_mask(vec_shl(vec_swap_bytes(cells), 7))
#define vec_unpack_cells(packed) vec_swap_bytes(simde_mm512_maskz_mov_epi8(packed, vec_splat(VEC_LOW_BITS)))

#define VEC_HAS_WORDS 1
#define vec_splat_word(word) simde_mm512_set1_epi32(word)
#define vec_shl_words(v, bits) ((vec)((vec_of_words)(v) << (bits)))
#define vec_shr_words(v, bits) ((vec)((vec_of_words)(v) >> (bits)))
#define vec_rol_words(v, bits) simde_mm512_rol_epi32(v, bits)
#define vec_ror_words(v, bits) simde_mm512_ror_epi32(v, bits)
#define vec_take_word(v, index, from) simde_mm512_mask_mov_epi32(v, 1 << (index), from)

/* This makes constants, where gcc would fill a vector from simde_mm512_setr_epi32 word by word. */
typedef uint32_t vec_of_words __attribute__((vector_size(VEC_BYTES)));

/* The first becomes the words of both that `order` names, and the second those `step` further on. */
static inline void vec_mix_words(vec *first, vec *second, vec_of_words order, uint32_t step)
{
    const vec before = *first;
    *first = simde_mm512_permutex2var_epi32(before, (vec)order, *second);
    *second = simde_mm512_permutex2var_epi32(before, (vec)(order + step), *second);
}

#define vec_zip_words(first, second) \
    vec_mix_words(first, second, (vec_of_words){0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23}, 8)
#define vec_unzip_words(first, second) \
    vec_mix_words(first, second, (vec_of_words){0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30}, 1)

/* SIMDe has no 512-bit alignr. */
#ifdef VEC_EMULATED
#define vec_lanes_up(v) simde_mm512_permutexvar_epi64(simde_mm512_set_epi64(6, 5, 4, 3, 2, 1, 0, 7), v)
#define vec_lanes_down(v) simde_mm512_permutexvar_epi64(simde_mm512_set_epi64(0, 7, 6, 5, 4, 3, 2, 1), v)
#define vec_words_up(v)                                                                                      \
    simde_mm512_permutexvar_epi32((vec)(vec_of_words){15, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14}, \
                                  v)
#define vec_words_down(v)                                                                                    \
    simde_mm512_permutexvar_epi32((vec)(vec_of_words){1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 0}, \
                                  v)
#else
#define vec_words_up(v) _mm512_alignr_epi32(v, v, 15)
#define vec_words_down(v) _mm512_alignr_epi32(v, v, 1)
#define vec_lanes_up(v) _mm512_alignr_epi64(v, v, 7)
#define vec_lanes_down(v) _mm512_alignr_epi64(v, v, 1)
#endif

#include "kernel/vec.h"

#endif
