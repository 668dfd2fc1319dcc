/* What is built on an instruction set's vector operations. Each vec_*.h ends by including this.
 *
 * A `vec` is VEC_BYTES bytes in 64-bit lanes, lane 0 first in memory. Each set provides:
 *   vec_load, vec_store           at any alignment
 *   vec_splat, vec_and, vec_or, vec_xor, vec_add; vec_andnot(a, b) is ~a & b
 *   vec_shl, vec_shr              by a constant
 *   vec_shl_first, vec_shr_last   the same, with another constant for the first or the last lane
 *   vec_lanes_up, vec_lanes_down  rotate, so that each lane gets the one before it, or after it
 *   vec_swap_bytes, vec_sum_bytes within each lane
 * and, where they are one instruction, VEC_LOGIC, vec_select, and vec_shl_by and vec_shr_by for a variable.
 * A set may also have its own vec_pack_cells and vec_unpack_cells.
 *
 * A set with VEC_HAS_WORDS also has these on 32-bit words, at one instruction for each vector:
 *   vec_splat_word, vec_shl_words, vec_shr_words, vec_rol_words, vec_ror_words
 *   vec_take_word                   replaces one word with another vector's; free after a shift
 *   vec_words_up, vec_words_down    rotate, as for lanes
 *   vec_zip_words, vec_unzip_words  interleave two vectors in place, and undo that
 */
#ifndef LS_VEC_H
#define LS_VEC_H

#include <stdbool.h>
#include <stdint.h>

#define VEC_LANES (VEC_BYTES / 8)

/* Constant arguments must reach the instructions, and small arrays must become registers. */
#define VEC_INLINE static inline __attribute__((always_inline))
#define VEC_UNROLL _Pragma("GCC unroll 8")

/* VEC_LOGIC(table, a, b, c) is bit 4a + 2b + c of a constant table. The instruction overwrites a. */
#ifdef VEC_LOGIC
#define VEC_HAS_TERNARY 1
#define vec_select(mask, a, b) VEC_LOGIC(0xe2, a, mask, b)
#else
#define VEC_HAS_TERNARY 0
/* At most four gates and a negation. The compiler folds the constants before it inlines anything. */
#define VEC_LOGIC(table, a, b, c) (VEC_LOGIC2(table, b, c) ^ ((a)&VEC_LOGIC2((table) ^ (table) >> 4, b, c)))
#define VEC_LOGIC2(table, b, c) (VEC_GATE((table) ^ -((table)&1), b, c) ^ ((vec){0} - ((table)&1)))
#define VEC_GATE(table, b, c)                                                                           \
    VEC_PICK((table)&8,                                                                                 \
             VEC_PICK((table)&4, VEC_PICK((table)&2, (b) | (c), b), VEC_PICK((table)&2, c, (b) & (c))), \
             VEC_PICK((table)&4, VEC_PICK((table)&2, (b) ^ (c), (b) & ~(c)),                            \
                      VEC_PICK((table)&2, ~(b) & (c), (vec){0})))
#define VEC_PICK(condition, a, b) (__builtin_choose_expr(condition, a, b))
#endif

#ifndef VEC_HAS_WORDS
#define VEC_HAS_WORDS 0
#endif

#ifndef vec_shl_by
#define vec_shl_by vec_shl
#define vec_shr_by vec_shr
#endif

#ifndef vec_select
VEC_INLINE vec vec_select(vec mask, vec a, vec b)
{
    return vec_xor(b, vec_and(mask, vec_xor(a, b)));
}
#endif

/* Cuts both into runs of `bits`, and swaps each lower run of the first with the upper one of the second. */
VEC_INLINE void vec_exchange(vec *first, vec *second, int32_t bits)
{
    const vec upper = vec_splat(UINT64_MAX / (((uint64_t)1 << bits) + 1) << bits);
#ifdef vec_select
    const vec before = *first;
    *first = vec_select(upper, before, vec_shr(*second, bits));
    *second = vec_select(upper, vec_shl(before, bits), *second);
#else
    const vec change = vec_and(vec_xor(vec_shl(*first, bits), *second), upper);
    *first = vec_xor(*first, vec_shr(change, bits));
    *second = vec_xor(*second, change);
#endif
}

#define VEC_LOW_BITS 0x0101010101010101

/* Between a vector with a cell in each byte, and those cells packed in the low bytes of a word. */
#ifndef vec_pack_cells
/* Multiplying by this spreads or gathers the bits of a byte, top bit first, with no carries. */
#define VEC_DIAGONAL 0x8040201008040201U

VEC_INLINE uint64_t vec_pack_cells(vec cells)
{
    uint64_t lanes[VEC_LANES];
    vec_store(lanes, cells);
    uint64_t packed = 0;
    VEC_UNROLL
    for (int32_t i = 0; i < VEC_LANES; i++)
        packed |= lanes[i] * VEC_DIAGONAL >> 56 << 8 * i;
    return packed;
}

VEC_INLINE vec vec_unpack_cells(uint64_t packed)
{
    uint64_t lanes[VEC_LANES];
    VEC_UNROLL
    for (int32_t i = 0; i < VEC_LANES; i++)
        lanes[i] = (packed >> 8 * i & 0xff) * VEC_DIAGONAL;
    return vec_and(vec_shr(vec_load(lanes), 7), vec_splat(VEC_LOW_BITS));
}
#endif

/* a | (b & mask), where a has no bits inside the mask. */
VEC_INLINE vec vec_merge(vec a, vec b, vec mask)
{
#if VEC_HAS_TERNARY
    return VEC_LOGIC(0xf8, a, b, mask);
#else
    return vec_or(a, vec_and(b, mask));
#endif
}

/* `rest` in every lane but one. */
VEC_INLINE vec vec_with_lane(int32_t lane, int64_t word, int64_t rest)
{
    vec v = vec_splat(rest);
    __builtin_memcpy((uint8_t *)&v + sizeof word * (uint32_t)lane, &word, sizeof word);
    return v;
}

#define vec_with_first(word, rest) vec_with_lane(0, (int64_t)(word), (int64_t)(rest))
#define vec_with_last(word, rest) vec_with_lane(VEC_LANES - 1, (int64_t)(word), (int64_t)(rest))

#endif
