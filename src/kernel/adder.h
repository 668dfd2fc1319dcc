/* The adder network: every bit of a vector is one cell's own small sum. Include a vec_*.h first.
 *
 * Each row is summed sideways once, and three such sums make the 3 x 3 total, centre included. */
#ifndef LS_ADDER_H
#define LS_ADDER_H

#include "kernel/rule.h"

/* A ternary gate overwrites its first operand. Most CPUs do best if that is a value which is no longer
 * needed, since nothing must be copied. Zen 4 runs two gates a cycle only if it is the value that was made
 * last, and that is worth the copies. */
#ifdef GATES_FOR_ZEN
#define GATE(table, unneeded, newest, other) \
    VEC_LOGIC(((table)&0xc3) | ((table)&0x0c) << 2 | ((table)&0x30) >> 2, newest, unneeded, other)
#else
#define GATE(table, unneeded, newest, other) VEC_LOGIC(table, unneeded, newest, other)
#endif

/* low + 2 * high, from 0 to 3. */
typedef struct {
    vec low, high;
} row_sum;

/* Without ternary logic, two sums that pass the same `centre` and `east`, in either order, share two gates.
 */
VEC_INLINE row_sum sideways_sum(vec west, vec centre, vec east)
{
#if VEC_HAS_TERNARY
    const vec low = VEC_LOGIC(0x96, east, centre, west);
    return (row_sum){low, GATE(0xb2, west, low, centre)};
#else
    const vec differ = vec_xor(centre, east);
#ifdef vec_select
    return (row_sum){vec_xor(west, differ), vec_select(differ, west, centre)};
#else
    return (row_sum){vec_xor(west, differ), vec_or(vec_and(centre, east), vec_and(west, differ))};
#endif
#endif
}

/* For rows that each lie within a lane. The cells at their ends come out wrong. */
VEC_INLINE row_sum sum_in_lanes(vec row)
{
    return sideways_sum(vec_shr(row, 1), row, vec_add(row, row));
}

typedef struct {
    vec first, second;
} vec_pair;

/* B3/S23 for the two middle rows of four. The gates that read only those two rows serve both outputs.
 * perf/circuit_search.c found both circuits, so the wires between the gates have no meaning to name. */
#if VEC_HAS_TERNARY

/* 12 gates. */
VEC_INLINE vec_pair life_pair(row_sum above, row_sum upper, row_sum lower, row_sum below, vec upper_cells,
                              vec lower_cells)
{
    const vec s1 = VEC_LOGIC(0xe6, vec_and(upper.high, lower.high), upper.low, lower.low);
    const vec s2 = GATE(0x65, upper.low, s1, lower.high);
    const vec u1 = GATE(0x43, above.low, s1, upper_cells);
    const vec u2 = GATE(0xd3, u1, VEC_LOGIC(0x61, s2, upper.high, above.high), upper_cells);
    const vec l1 = VEC_LOGIC(0x43, s1, below.low, lower_cells);
    const vec l2 = GATE(0xd3, l1, VEC_LOGIC(0x61, s2, upper.high, below.high), lower_cells);
    const vec s3 = GATE(0x97, upper.high, lower.high, lower.low);
    return (vec_pair){VEC_LOGIC(0x0b, u2, above.high, s3), VEC_LOGIC(0x0b, l2, below.high, s3)};
}

#else

/* 27 gates: the compiler computes s1 to s7 once for both calls. */
VEC_INLINE vec life_beside(row_sum upper, row_sum lower, row_sum outer, vec cells)
{
    const vec s1 = vec_xor(lower.high, upper.high);
    const vec s2 = vec_andnot(s1, lower.high);
    const vec s3 = vec_xor(lower.low, upper.low);
    const vec s4 = vec_andnot(s3, upper.low);
    const vec s5 = vec_xor(s1, s4);
    const vec s6 = vec_andnot(s5, s1);
    const vec s7 = vec_or(s6, s2);
    const vec o1 = vec_or(vec_xor(s3, outer.low), vec_and(outer.high, s2));
    const vec o2 = vec_xor(outer.high, s5);
    return vec_xor(vec_and(vec_andnot(s7, o1), o2), vec_andnot(vec_xor(o2, s3), vec_andnot(o1, cells)));
}

VEC_INLINE vec_pair life_pair(row_sum above, row_sum upper, row_sum lower, row_sum below, vec upper_cells,
                              vec lower_cells)
{
    return (vec_pair){life_beside(upper, lower, above, upper_cells),
                      life_beside(upper, lower, below, lower_cells)};
}

#endif

/* Any rule, as two truth tables over the total modulo 8: births, and where survival differs. That confuses
 * only 8 with 0 round a dead cell, and 9 with 1 round a live one. Where the rule tells them apart, a table's
 * answer is flipped for totals of 8 and 9. */
typedef struct {
    uint8_t birth, difference;
    bool flip_birth, flip_difference;
} rule_tables;

/* Swaps bits 0 and 2 of a table's index. A lookup overwrites its first operand, and `fours` must last. */
static inline uint8_t with_ones_first(uint32_t table)
{
    return (uint8_t)((table & 0xa5) | (table & 0x0a) << 3 | (table & 0x50) >> 3);
}

static inline rule_tables rule_tables_of(lifesimd_rule rule)
{
    const uint32_t survival = rule >> LS_RULE_SURVIVAL_SHIFT;
    const bool flip_birth = (rule ^ rule >> 8) & 1;
    const bool flip_survival = (survival ^ survival >> 8) & 1;
    /* A live cell counts itself, so its entry 0 serves only a total of 8. */
    const uint32_t by_total = survival << 1 | ((survival >> 7 & 1) ^ flip_survival);
    return (rule_tables){with_ones_first(rule), with_ones_first(rule ^ by_total), flip_birth,
                         flip_birth != flip_survival};
}

#define LOOKUP_BOTH(table)                         \
    out0 = VEC_LOGIC(table, ones0, twos0, fours0); \
    out1 = VEC_LOGIC(table, ones1, twos1, fours1);
#define LOOKUP_CASE(table) \
    case table:            \
        LOOKUP_BOTH(table) break;
#define LOOKUP_4(from) \
    LOOKUP_CASE(from) LOOKUP_CASE((from) + 1) LOOKUP_CASE((from) + 2) LOOKUP_CASE((from) + 3)
#define LOOKUP_16(from) LOOKUP_4(from) LOOKUP_4((from) + 4) LOOKUP_4((from) + 8) LOOKUP_4((from) + 12)
#define LOOKUP_64(from) LOOKUP_16(from) LOOKUP_16((from) + 16) LOOKUP_16((from) + 32) LOOKUP_16((from) + 48)

/* A 3 x 3 total modulo 8. Only 8 and 9 are at least four without having the fours. */
typedef struct {
    vec ones, twos, fours, at_least_four;
} block_sum;

/* Two totals that have the same `upper` and `lower` share gates. */
VEC_INLINE block_sum total_of(row_sum outer, row_sum upper, row_sum lower)
{
    const row_sum lows = sideways_sum(outer.low, upper.low, lower.low);
    const row_sum highs = sideways_sum(outer.high, upper.high, lower.high);
    return (block_sum){lows.low, vec_xor(lows.high, highs.low),
                       VEC_LOGIC(0x6a, lows.high, highs.low, highs.high), highs.high};
}

/* A table is part of the instruction, so each has its own code. The jump goes the same way all run long. */
VEC_INLINE vec_pair look_up(uint8_t table, block_sum first, block_sum second)
{
    /* Sanitizers would check each use of a member in each case, and take minutes to compile that. */
    const vec ones0 = first.ones, twos0 = first.twos, fours0 = first.fours;
    const vec ones1 = second.ones, twos1 = second.twos, fours1 = second.fours;
    vec out0, out1;
#ifdef VEC_EMULATED
    LOOKUP_BOTH(table)
#else
    switch (table) {
        LOOKUP_64(0) LOOKUP_64(64) LOOKUP_64(128) LOOKUP_64(192)
    }
#endif
    return (vec_pair){out0, out1};
}

VEC_INLINE vec_pair flip_from_eight(vec_pair to_flip, block_sum first, block_sum second)
{
    return (vec_pair){VEC_LOGIC(0xd2, to_flip.first, first.fours, first.at_least_four),
                      VEC_LOGIC(0xd2, to_flip.second, second.fours, second.at_least_four)};
}

/* Any rule for the two middle rows of four. Their cells are read last, which spares two registers. Each call
 * is some 15 KiB of code. */
VEC_INLINE vec_pair rule_pair(rule_tables tables, row_sum above, row_sum upper, row_sum lower, row_sum below,
                              const vec *upper_cells, const vec *lower_cells)
{
    const block_sum first = total_of(above, upper, lower);
    const block_sum second = total_of(below, upper, lower);
    vec_pair differs = look_up(tables.difference, first, second);
    vec_pair born = look_up(tables.birth, first, second);
    if (tables.flip_difference)
        differs = flip_from_eight(differs, first, second);
    if (tables.flip_birth)
        born = flip_from_eight(born, first, second);
    return (vec_pair){VEC_LOGIC(0x78, born.first, differs.first, *upper_cells),
                      VEC_LOGIC(0x78, born.second, differs.second, *lower_cells)};
}

#endif
