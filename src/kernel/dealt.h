/* A strip's row as the kernel holds it. Include a vec_*.h first.
 *
 * The row's cells are dealt over n vectors like cards: vector i gets the columns x with x % n == i. A
 * cell's side neighbours are then the same bit of the vectors beside it, and only the first and the last
 * vector need a shifted copy. A vector's columns lie in one of two orders.
 *
 * In groups, no cell leaves its lane, so dealing is cheap and a shift takes four instructions. Take each lane
 * as a number whose top bit is leftmost, cut it into groups of n bits, and transpose the n groups at the same
 * place in the n vectors. Bit s of a group, from the top, then belongs to the sth part of the row. The next
 * column of a vector is the next group, and after the last group comes bit s + 1 of the first.
 *
 * Transposed, dealing costs more and a shift takes one instruction. The next column is the same bit of the
 * next 32-bit word, and after the last word comes the next lower bit of the first. */
#ifndef LS_DEALT_H
#define LS_DEALT_H

#include <string.h>

enum { MAX_VECTORS = 4 };

/* What happens at a strip's sides. Beyond an open side cells are dead, which is right at a dead edge and
 * elsewhere spoils only the halo. */
typedef enum { SIDES_OPEN, SIDES_MASKED, SIDES_RING } strip_sides;

typedef struct {
    int32_t vectors;
    strip_sides sides;
    bool transposed; /* Only with VEC_HAS_WORDS. */
} row_shape;

VEC_INLINE void deal_in_groups(vec *row, int32_t n, bool back)
{
    VEC_UNROLL
    for (int32_t i = 0; i < n && !back; i++)
        row[i] = vec_swap_bytes(row[i]);
    if (n == 4) {
        vec_exchange(&row[0], &row[2], 2);
        vec_exchange(&row[1], &row[3], 2);
        vec_exchange(&row[2], &row[3], 1);
    }
    vec_exchange(&row[0], &row[1], 1);
    VEC_UNROLL
    for (int32_t i = 0; i < n && back; i++)
        row[i] = vec_swap_bytes(row[i]);
}

#if VEC_HAS_WORDS

/* A round moves the top bit of the vector's number into a word, where it chooses between runs of `bits`. What
 * chose between them becomes the lowest bit of the vector's number. Once the number's own bits are used up,
 * a zip first trades its top bit for the top bit of the word's number. */
VEC_INLINE void transpose_round(vec *row, int32_t n, int32_t bits, bool back)
{
    const bool zips = bits * n <= 16;
    const int32_t flip =
        bits >= 8; /* Bits run from the top of a byte, but bytes from the bottom of a word. */
    vec next[MAX_VECTORS];
    VEC_UNROLL
    for (int32_t i = 0; i < n / 2; i++) {
        const int32_t apart[2] = {i, i + n / 2};
        const int32_t beside[2] = {2 * i + flip, 2 * i + 1 - flip};
        vec first = row[back ? beside[0] : apart[0]];
        vec second = row[back ? beside[1] : apart[1]];
        if (zips && !back)
            vec_zip_words(&first, &second);
        vec_exchange(&first, &second, bits);
        if (zips && back)
            vec_unzip_words(&first, &second);
        next[back ? apart[0] : beside[0]] = first;
        next[back ? apart[1] : beside[1]] = second;
    }
    VEC_UNROLL
    for (int32_t i = 0; i < n; i++)
        row[i] = next[i];
}

VEC_INLINE void deal_transposed(vec *row, int32_t n, bool back)
{
    transpose_round(row, n, back ? 1 : 16, back);
    transpose_round(row, n, back ? 2 : 8, back);
    transpose_round(row, n, 4, back);
    transpose_round(row, n, back ? 8 : 2, back);
    transpose_round(row, n, back ? 16 : 1, back);
}

/* A transposed vector's west or east neighbours. Loading it a word to one side moves all words but one, and
 * only that one is shifted. The load reaches into the vector beside it, which is in the same row. */
VEC_INLINE vec beside_transposed(const vec *cells, bool west, bool ring)
{
    enum { LAST = VEC_BYTES / 4 - 1 };
    const uint8_t *bytes = (const uint8_t *)cells;
    int32_t word = 0;
    memcpy(&word, bytes + (west ? 4 * LAST : 0), sizeof word);
    const vec end = vec_splat_word(word);
    return west ? vec_take_word(vec_load(bytes - 4), 0, ring ? vec_ror_words(end, 1) : vec_shr_words(end, 1))
                : vec_take_word(vec_load(bytes + 4), LAST,
                                ring ? vec_rol_words(end, 1) : vec_shl_words(end, 1));
}

#endif

/* Deals PBM bytes, or with `back` gathers them. The two may be the same row. */
VEC_INLINE void deal(uint8_t *to, const uint8_t *from, int32_t n, bool transposed, bool back)
{
    vec row[MAX_VECTORS];
    VEC_UNROLL
    for (int32_t i = 0; i < n; i++)
        row[i] = vec_load(from + i * VEC_BYTES);
#if VEC_HAS_WORDS
    if (transposed)
        deal_transposed(row, n, back);
#endif
    if (!VEC_HAS_WORDS || !transposed)
        deal_in_groups(row, n, back);
    VEC_UNROLL
    for (int32_t i = 0; i < n; i++)
        vec_store(to + i * VEC_BYTES, row[i]);
}

/* Exactly one load. Left alone, gcc repeats a load in every ternary instruction that reads the vector, and
 * those crowd out the gates. */
VEC_INLINE vec fetch(const vec *from)
{
#if VEC_HAS_TERNARY
    return *(const volatile vec *)from;
#else
    return *from;
#endif
}

VEC_INLINE vec west_of_first(const vec *row, row_shape shape)
{
    const bool ring = shape.sides == SIDES_RING;
#if VEC_HAS_WORDS
    if (shape.transposed)
        return beside_transposed(row + shape.vectors - 1, true, ring);
#endif
    const int32_t n = shape.vectors;
    const uint64_t group = ~(UINT64_MAX >> n);
    const vec last = fetch(row + n - 1);
    const vec before = vec_lanes_up(last);
    const vec west = vec_merge(vec_shr(last, n), vec_shl_first(before, 63 - n, 64 - n),
                               vec_with_first(group & group >> 1, group));
    return ring ? vec_merge(west, vec_shl(before, 63), vec_with_first((uint64_t)1 << 63, 0)) : west;
}

VEC_INLINE vec east_of_last(const vec *row, row_shape shape)
{
    const bool ring = shape.sides == SIDES_RING;
#if VEC_HAS_WORDS
    if (shape.transposed)
        return beside_transposed(row, false, ring);
#endif
    const int32_t n = shape.vectors;
    const uint64_t group = ~(UINT64_MAX << n);
    const vec first = fetch(row);
    const vec after = vec_lanes_down(first);
    const vec east =
        vec_merge(vec_shl(first, n), vec_shr_last(after, 63 - n, 64 - n), vec_with_last(group - 1, group));
    return ring ? vec_merge(east, vec_shr(after, 63), vec_with_last(1, 0)) : east;
}

#endif
