/* One generation of dealt rows. Include a vec_*.h first. */
#ifndef LS_GENERATION_H
#define LS_GENERATION_H

#include "kernel/adder.h"
#include "kernel/dealt.h"
#include "kernel/kernel.h"

/* A row that is summed from west to east, and so needs few registers. */
typedef struct {
    const vec *row;
    vec west, centre;
} row_walk;

VEC_INLINE row_walk start_walk(const vec *row, row_shape shape)
{
    return (row_walk){row, west_of_first(row, shape), fetch(row)};
}

/* Sums vector i, and moves on. The sum overwrites `east`, so that is fetched again. */
VEC_INLINE row_sum walk(row_walk *at, int32_t i, row_shape shape)
{
    const int32_t n = shape.vectors;
    const vec east = i == n - 1 ? east_of_last(at->row, shape) : fetch(at->row + i + 1);
    const row_sum sum = !VEC_HAS_TERNARY && i % 2 ? sideways_sum(east, at->west, at->centre)
                                                  : sideways_sum(at->west, at->centre, east);
    at->west = at->centre;
    if (i < n - 1)
        at->centre = fetch(at->row + i + 1);
    return sum;
}

/* Rows are stepped two at a time, from four. The sums of the last two are the next pair's first two. */
typedef struct {
    row_sum above[MAX_VECTORS], upper[MAX_VECTORS];
} carried_sums;

VEC_INLINE void sum_first_rows(carried_sums *sums, const vec *rows, row_shape shape)
{
    const int32_t n = shape.vectors;
    row_walk first = start_walk(rows, shape);
    row_walk second = start_walk(rows + n, shape);
    VEC_UNROLL
    for (int32_t i = 0; i < n; i++) {
        sums->above[i] = walk(&first, i, shape);
        sums->upper[i] = walk(&second, i, shape);
    }
}

/* Makes the compiler read a row again instead of holding it in registers, which are scarcer than loads. */
#define RELOAD(pointer) __asm__("" : "+r"(pointer))

/* Cells beyond a dead edge can have live neighbours, so they are cleared in every generation. */
VEC_INLINE vec clip(vec cells, const vec *inside, int32_t i, row_shape shape)
{
    return shape.sides == SIDES_MASKED ? vec_and(cells, inside[i]) : cells;
}

/* Overwrites two rows with the next state of the row after each, and returns the next two. Without tables it
 * is Life. */
VEC_INLINE vec *step_two_rows(vec *rows, carried_sums *sums, const vec *inside, row_shape shape,
                              const rule_tables *tables)
{
    const int32_t n = shape.vectors;
    row_walk third = start_walk(rows + 2 * n, shape);
    row_walk fourth = start_walk(rows + 3 * n, shape);
    VEC_UNROLL
    for (int32_t i = 0; i < n; i++) {
        const vec lower_cells = third.centre;
        const row_sum above = sums->above[i];
        const row_sum upper = sums->upper[i];
        const row_sum lower = walk(&third, i, shape);
        const row_sum below = walk(&fourth, i, shape);
        RELOAD(rows);
        const vec_pair next =
            tables ? rule_pair(*tables, above, upper, lower, below, rows + n + i, rows + 2 * n + i)
                   : life_pair(above, upper, lower, below, fetch(rows + n + i), lower_cells);
        rows[i] = clip(next.first, inside, i, shape);
        rows[n + i] = clip(next.second, inside, i, shape);
        sums->above[i] = lower;
        sums->upper[i] = below;
    }
    rows += 2 * n;
    RELOAD(rows);
    return rows;
}

/* A generation reads count + 2 rows and overwrites the first `count`, which is even. */
VEC_INLINE void step_generation(vec *rows, int64_t count, const vec *inside, row_shape shape,
                                const rule_tables *tables)
{
    const vec *end = rows + count * shape.vectors;
    carried_sums sums;
    sum_first_rows(&sums, rows, shape);
    if (tables) {
        do
            rows = step_two_rows(rows, &sums, inside, shape, tables);
        while (rows != end);
        return;
    }
    /* With two pairs in the loop, the sums take turns in their registers and need no copying. */
    do {
        rows = step_two_rows(rows, &sums, inside, shape, NULL);
        if (rows == end)
            break;
        rows = step_two_rows(rows, &sums, inside, shape, NULL);
    } while (rows != end);
}

enum { COLUMN_ROWS = 32 };

/* The same under a rule that is stepped in columns. The odd ones wait aside until the even ones have read
 * them. */
VEC_INLINE void step_in_columns(vec *rows, int64_t count, const vec *inside, row_shape shape,
                                ls_column_rule rule)
{
    const int32_t n = shape.vectors;
    vec ends[(COLUMN_ROWS + 2) * MAX_VECTORS];
    vec *const aside = ends + (n == MAX_VECTORS ? 2 : (COLUMN_ROWS + 2) * n);
    for (; count > 0; count -= COLUMN_ROWS, rows += COLUMN_ROWS * n) {
        const int64_t part = ls_min(count, COLUMN_ROWS);
        for (int64_t at = 0; at < (part + 2) * n; at += n) {
            ends[at] = west_of_first(rows + at, shape);
            ends[at + 1] = east_of_last(rows + at, shape);
        }
        for (int32_t i = 1; i < n; i += 2)
            rule.step(rule.table, &(ls_cell_column){aside + i / 2, rows + i - 1, rows + i,
                                                    i < n - 1 ? rows + i + 1 : ends + 1, (size_t)n, part});
        for (int32_t i = 0; i < n; i += 2)
            rule.step(rule.table, &(ls_cell_column){rows + i, i ? rows + i - 1 : ends, rows + i, rows + i + 1,
                                                    (size_t)n, part});
        for (int64_t at = 0; at < part * n; at += n) {
            VEC_UNROLL
            for (int32_t i = 1; i < n; i += 2)
                rows[at + i] = aside[at + i / 2];
        }
        for (int64_t at = 0; at < part * n && shape.sides == SIDES_MASKED; at++)
            rows[at] = vec_and(rows[at], inside[at % n]);
    }
}

#endif
