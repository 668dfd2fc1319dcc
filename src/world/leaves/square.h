/* Steps the square that four leaves make, for all instruction sets. Include a vec_*.h first.
 *
 * A row of the square is one 64-bit lane, and each lane holds a band of rows. So the rows above and below
 * are other vectors, and only those at the ends of the bands change lanes. What comes in at the edges of the
 * square is wrong, and spoils one more cell of the halo in each generation. */
#ifndef LS_SQUARE_H
#define LS_SQUARE_H

#include "kernel/adder.h"
#include "world/leaves/leaves.h"

enum { SIDE = 2 * LS_LEAF_SIDE, HALO = LS_LEAF_SIDE / 2, BAND_ROWS = SIDE / VEC_LANES };

#if VEC_HAS_WORDS

typedef uint64_t vec_of_lanes __attribute__((vector_size(VEC_BYTES)));

/* Interleaves the lanes of two vectors. */
VEC_INLINE void zip_lanes(vec *first, vec *second)
{
    const vec_of_lanes low = {0, 8, 1, 9, 2, 10, 3, 11};
    const vec before = *first;
    *first = simde_mm512_permutex2var_epi64(before, (vec)low, *second);
    *second = simde_mm512_permutex2var_epi64(before, (vec)(low + 4), *second);
}

VEC_INLINE void transpose(vec rows[BAND_ROWS])
{
    VEC_UNROLL
    for (size_t apart = BAND_ROWS / 2; apart; apart /= 2) {
        VEC_UNROLL
        for (size_t i = 0; i < BAND_ROWS; i++)
            if (!(i & apart))
                zip_lanes(&rows[i], &rows[i + apart]);
    }
}

VEC_INLINE void load_square(const ls_leaf *const quarters[4], vec rows[BAND_ROWS])
{
    VEC_UNROLL
    for (size_t i = 0; i < BAND_ROWS; i += 2) {
        rows[i] = vec_load(quarters[i / 4 * 2 + 1]->rows + i % 4 * VEC_LANES);
        rows[i + 1] = vec_load(quarters[i / 4 * 2]->rows + i % 4 * VEC_LANES);
        vec_zip_words(&rows[i], &rows[i + 1]);
    }
    transpose(rows);
}

VEC_INLINE void store_middle(vec rows[BAND_ROWS], ls_leaf *middle)
{
    transpose(rows);
    VEC_UNROLL
    for (size_t i = 0; i < 4; i += 2) {
        vec low_words = vec_shr(rows[2 + i], HALO);
        vec high_words = vec_shr(rows[3 + i], HALO);
        vec_unzip_words(&low_words, &high_words);
        vec_store(middle->rows + i * VEC_LANES, low_words);
    }
}

#else

VEC_INLINE void load_square(const ls_leaf *const quarters[4], vec rows[BAND_ROWS])
{
    uint64_t lanes[BAND_ROWS][VEC_LANES];
    for (size_t y = 0; y < SIDE; y++) {
        const ls_leaf *const *pair = quarters + y / LS_LEAF_SIDE * 2;
        lanes[y % BAND_ROWS][y / BAND_ROWS] =
            (uint64_t)pair[0]->rows[y % LS_LEAF_SIDE] << LS_LEAF_SIDE | pair[1]->rows[y % LS_LEAF_SIDE];
    }
    __builtin_memcpy(rows, lanes, sizeof lanes);
}

VEC_INLINE void store_middle(vec rows[BAND_ROWS], ls_leaf *middle)
{
    uint64_t lanes[BAND_ROWS][VEC_LANES];
    __builtin_memcpy(lanes, rows, sizeof lanes);
    for (size_t y = HALO; y < SIDE - HALO; y++)
        middle->rows[y - HALO] = (uint32_t)(lanes[y % BAND_ROWS][y / BAND_ROWS] >> HALO);
}

#endif

/* The sums round the two rows that are stepped next. */
typedef struct {
    row_sum above, upper;
    row_sum beyond; /* Of the row below each band. */
} sums;

VEC_INLINE sums first_sums(const vec rows[BAND_ROWS])
{
    const row_sum first = sum_in_lanes(rows[0]);
    const row_sum last = sum_in_lanes(rows[BAND_ROWS - 1]);
    return (sums){{vec_lanes_up(last.low), vec_lanes_up(last.high)},
                  first,
                  {vec_lanes_down(first.low), vec_lanes_down(first.high)}};
}

/* Without tables it is Life. */
VEC_INLINE void step_pair(vec rows[BAND_ROWS], size_t y, sums *near, const rule_tables *tables)
{
    const row_sum lower = sum_in_lanes(rows[y + 1]);
    const row_sum below = y + 2 < BAND_ROWS ? sum_in_lanes(rows[y + 2]) : near->beyond;
    const vec_pair next =
        tables ? rule_pair(*tables, near->above, near->upper, lower, below, &rows[y], &rows[y + 1])
               : life_pair(near->above, near->upper, lower, below, rows[y], rows[y + 1]);
    rows[y] = next.first;
    rows[y + 1] = next.second;
    near->above = lower;
    near->upper = below;
}

/* The code for any rule is too long to unroll. */
static __attribute__((noinline)) void step_rule(rule_tables tables, const ls_leaf *const quarters[4],
                                                int32_t generations, ls_leaf *middle)
{
    vec rows[BAND_ROWS];
    load_square(quarters, rows);
    for (; generations > 0; generations--) {
        sums near = first_sums(rows);
        _Pragma("GCC unroll 1") for (size_t y = 0; y < BAND_ROWS; y += 2) step_pair(rows, y, &near, &tables);
    }
    store_middle(rows, middle);
}

static __attribute__((noinline)) void step_other(ls_column_rule rule, const ls_leaf *const quarters[4],
                                                 int32_t generations, ls_leaf *middle)
{
    vec west[BAND_ROWS + 2];
    vec east[BAND_ROWS + 2];
    vec rows[2][BAND_ROWS + 2];
    load_square(quarters, rows[generations % 2] + 1);
    for (; generations > 0; generations--) {
        vec *now = rows[generations % 2];
        now[0] = vec_lanes_up(now[BAND_ROWS]);
        now[BAND_ROWS + 1] = vec_lanes_down(now[1]);
        for (size_t y = 0; y < BAND_ROWS + 2; y++) {
            west[y] = vec_shr(now[y], 1);
            east[y] = vec_add(now[y], now[y]);
        }
        rule.step(rule.table,
                  &(ls_cell_column){rows[(generations - 1) % 2] + 1, west, now, east, 1, BAND_ROWS});
    }
    store_middle(rows[0] + 1, middle);
}

VEC_INLINE void step_square(lifesimd_rule rule, ls_column_rule other, const ls_leaf *const quarters[4],
                            int32_t generations, ls_leaf *middle)
{
    if (other.step) {
        step_other(other, quarters, generations, middle);
        return;
    }
    if (rule != LIFESIMD_CONWAY) {
        step_rule(rule_tables_of(rule), quarters, generations, middle);
        return;
    }
    vec rows[BAND_ROWS];
    load_square(quarters, rows);
    for (; generations > 0; generations--) {
        sums near = first_sums(rows);
        VEC_UNROLL
        for (size_t y = 0; y < BAND_ROWS; y += 2)
            step_pair(rows, y, &near, NULL);
    }
    store_middle(rows, middle);
}

#endif
