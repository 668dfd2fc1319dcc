/* The vector operations on SIMDe's SSE2, which is native on any x86-64 and plain C elsewhere.
 * vec.h describes them. */
#ifndef LS_VEC_PORTABLE_H
#define LS_VEC_PORTABLE_H

#include <simde/x86/sse2.h>

typedef simde__m128i vec;
typedef uint64_t vec_words __attribute__((vector_size(16)));

#define VEC_BYTES 16

#define vec_load(from) simde_mm_loadu_si128((const void *)(from))
#define vec_store(to, v) simde_mm_storeu_si128((void *)(to), v)
#define vec_splat(word) simde_mm_set1_epi64x((int64_t)(word))
#define vec_and(a, b) simde_mm_and_si128(a, b)
#define vec_or(a, b) simde_mm_or_si128(a, b)
#define vec_xor(a, b) simde_mm_xor_si128(a, b)
#define vec_andnot(a, b) simde_mm_andnot_si128(a, b)
#define vec_add(a, b) simde_mm_add_epi64(a, b)
/* On Arm, SIMDe's shifts want a literal count. The operators take any constant. */
#define vec_shl(v, bits) ((vec)((vec_words)(v) << (bits)))
#define vec_shr(v, bits) ((vec)((vec_words)(v) >> (bits)))
#define vec_shl_first(v, first, rest) vec_join_lanes(vec_shl(v, first), vec_shl(v, rest))
#define vec_shr_last(v, last, rest) vec_join_lanes(vec_shr(v, rest), vec_shr(v, last))
#define vec_sum_bytes(v) simde_mm_sad_epu8(v, vec_splat(0))
#define vec_lanes_up(v) simde_mm_shuffle_epi32(v, 0x4e)
#define vec_lanes_down(v) vec_lanes_up(v)

static inline vec vec_join_lanes(vec first, vec last)
{
    return simde_mm_castpd_si128(simde_mm_move_sd(simde_mm_castsi128_pd(last), simde_mm_castsi128_pd(first)));
}

static inline vec vec_swap_bytes(vec v)
{
    v = simde_mm_shufflelo_epi16(v, 0x1b);
    v = simde_mm_shufflehi_epi16(v, 0x1b);
    return vec_or(simde_mm_slli_epi16(v, 8), simde_mm_srli_epi16(v, 8));
}

#include "kernel/vec.h"

#endif
