/* The functions of an ls_slicer, for any instruction set. Include a vec_*.h first. */
#ifndef LS_SLICER_H
#define LS_SLICER_H

#include "engine/batch/slices.h"
#include "kernel/adder.h"

#include <string.h>

/* Each lane of 64 vectors is a square of bits. It is transposed by swapping ever smaller corners across the
 * diagonal, eight vectors at a time so that they stay in registers. */
enum { SQUARE = 64 };

/* Transposes squares of 8 by 8 units, where a unit is a bit or a byte. */
VEC_INLINE void transpose_eight(vec v[8], int32_t unit_bits)
{
    VEC_UNROLL
    for (int32_t i = 0; i < 4; i++)
        vec_exchange(&v[i + 4], &v[i], 4 * unit_bits);
    VEC_UNROLL
    for (int32_t i = 0; i < 4; i++)
        vec_exchange(&v[i + (i & 2) + 2], &v[i + (i & 2)], 2 * unit_bits);
    VEC_UNROLL
    for (int32_t i = 0; i < 8; i += 2)
        vec_exchange(&v[i + 1], &v[i], unit_bits);
}

VEC_INLINE void transpose_bytes(uint64_t square[SQUARE][VEC_LANES])
{
    for (size_t i = 0; i < 8; i++) {
        vec v[8];
        VEC_UNROLL
        for (size_t j = 0; j < 8; j++)
            v[j] = vec_load(square[i + 8 * j]);
        transpose_eight(v, 8);
        VEC_UNROLL
        for (size_t j = 0; j < 8; j++)
            vec_store(square[i + 8 * j], v[j]);
    }
}

/* Goes through the bytes of a packed board, and tells which cells each holds. */
typedef struct {
    size_t first, x, count;
} cell_walk;

static inline cell_walk walk_from(const ls_sliced_board *board, size_t byte)
{
    const size_t row_bytes = ls_row_bytes((int64_t)board->width);
    const size_t x = byte % row_bytes * 8;
    return (cell_walk){byte / row_bytes * board->width + x, x, ls_min_u(8, board->width - x)};
}

static inline cell_walk walk_on(const ls_sliced_board *board, cell_walk at)
{
    const size_t x = at.x + 8 < board->width ? at.x + 8 : 0;
    return (cell_walk){at.first + at.count, x, ls_min_u(8, board->width - x)};
}

static void slice(const ls_sliced_board *board, void *slices, const uint8_t *packed)
{
    const size_t board_bytes = ls_packed_bytes((int64_t)board->width, (int64_t)board->height);
    _Alignas(VEC_BYTES) uint64_t square[SQUARE][VEC_LANES];
    for (size_t byte = 0; byte < board_bytes; byte += 8) {
        const uint8_t *word = packed + byte;
        for (size_t lane = 0; lane < VEC_LANES; lane++) {
            VEC_UNROLL
            for (size_t i = 0; i < SQUARE; i++, word += board_bytes)
                memcpy(&square[i][lane], word, 8);
        }
        transpose_bytes(square);
        cell_walk at = walk_from(board, byte);
        for (size_t i = 0; i < ls_min_u(8, board_bytes - byte); i++, at = walk_on(board, at)) {
            vec v[8];
            VEC_UNROLL
            for (size_t j = 0; j < 8; j++)
                v[j] = vec_load(square[8 * i + j]);
            transpose_eight(v, 1);
            VEC_UNROLL
            for (size_t j = 0; j < 8; j++)
                if (j < at.count)
                    ((vec *)slices)[at.first + j] = v[7 - j];
        }
    }
}

/* A board's last word may run on into the next board, so the words are stored from the last to the first. */
static void unslice(const ls_sliced_board *board, uint8_t *packed, const void *slices)
{
    const size_t board_bytes = ls_packed_bytes((int64_t)board->width, (int64_t)board->height);
    _Alignas(VEC_BYTES) uint64_t square[SQUARE][VEC_LANES] = {{0}};
    for (size_t byte = (board_bytes + 7) / 8 * 8; byte;) {
        byte -= 8;
        cell_walk at = walk_from(board, byte);
        for (size_t i = 0; i < ls_min_u(8, board_bytes - byte); i++, at = walk_on(board, at)) {
            vec v[8];
            VEC_UNROLL
            for (size_t j = 0; j < 8; j++)
                v[7 - j] = j < at.count ? ((const vec *)slices)[at.first + j] : vec_splat(0);
            transpose_eight(v, 1);
            VEC_UNROLL
            for (size_t j = 0; j < 8; j++)
                vec_store(square[8 * i + j], v[j]);
        }
        transpose_bytes(square);
        uint8_t *word = packed + byte;
        for (size_t lane = 0; lane < VEC_LANES; lane++) {
            VEC_UNROLL
            for (size_t i = 0; i < SQUARE; i++, word += board_bytes)
                memcpy(word, &square[i][lane], 8);
        }
    }
}

/* A row with those above and below it. A B/S rule has no direction, so here the adder's rows are columns. */
typedef struct {
    const vec *above, *cells, *below;
} three_rows;

VEC_INLINE row_sum column_sum(three_rows rows, size_t x)
{
    return sideways_sum(rows.above[x], rows.cells[x], rows.below[x]);
}

VEC_INLINE vec_pair next_pair(bool life, rule_tables tables, const row_sum sums[4], const vec *left,
                              const vec *right)
{
    return life ? life_pair(sums[0], sums[1], sums[2], sums[3], *left, *right)
                : rule_pair(tables, sums[0], sums[1], sums[2], sums[3], left, right);
}

/* `next` may be the row above, since a column is summed before its cell is stored. */
VEC_INLINE void step_row(bool life, rule_tables tables, vec *next, three_rows rows, size_t width, bool wrap)
{
    const row_sum dead = {vec_splat(0), vec_splat(0)};
    row_sum sums[4] = {wrap ? column_sum(rows, width - 1) : dead, column_sum(rows, 0)};
    const row_sum beyond = wrap ? sums[1] : dead;
    size_t x = 0;
    for (; x + 2 < width; x += 2) {
        sums[2] = column_sum(rows, x + 1);
        sums[3] = column_sum(rows, x + 2);
        const vec_pair pair = next_pair(life, tables, sums, &rows.cells[x], &rows.cells[x + 1]);
        next[x] = pair.first;
        next[x + 1] = pair.second;
        sums[0] = sums[2];
        sums[1] = sums[3];
    }
    /* One or two cells are left. If it is one, its store comes second and replaces the other. */
    sums[3] = beyond;
    sums[2] = x + 1 < width ? column_sum(rows, x + 1) : beyond;
    const vec_pair pair = next_pair(life, tables, sums, &rows.cells[x], &rows.cells[width - 1]);
    next[width - 1] = pair.second;
    next[x] = pair.first;
}

/* If `next` lies after `now`, the board is taken upside down. So a row replaces only the one above it. */
VEC_INLINE void step_rows(bool life, const ls_sliced_board *board, vec *next, const vec *now)
{
    const rule_tables tables = rule_tables_of(board->rule);
    const size_t width = board->width;
    const bool wrap = board->wrap_columns;
    const size_t bottom = (board->height - 1) * width;
    const size_t first = next > now ? bottom : 0;
    const ptrdiff_t down = next > now ? -(ptrdiff_t)width : (ptrdiff_t)width;
    const vec *last = now + bottom - first;
    const vec *beyond = board->wrap_rows ? board->spare_row : board->dead_row;
    for (size_t x = 0; board->wrap_rows && x < width; x++)
        ((vec *)board->spare_row)[x] = now[first + x];
    three_rows rows = {board->wrap_rows ? last : beyond, now + first, NULL};
    for (next += first;; next += down) {
        rows.below = rows.cells == last ? beyond : rows.cells + down;
        step_row(life, tables, next, rows, width, wrap);
        if (rows.cells == last)
            return;
        rows.above = rows.cells;
        rows.cells = rows.below;
    }
}

static void step(const ls_sliced_board *board, void *next, const void *now)
{
    if (board->rule == LIFESIMD_CONWAY)
        step_rows(true, board, next, now);
    else
        step_rows(false, board, next, now);
}

static ls_slots differ(const ls_sliced_board *board, const void *first, const void *second)
{
    const size_t cells = board->width * board->height;
    vec found = vec_splat(0);
    VEC_UNROLL
    for (size_t i = 0; i < cells; i++)
        found = vec_or(found, vec_xor(((const vec *)first)[i], ((const vec *)second)[i]));
    ls_slots slots = {{0}};
    vec_store(slots.words, found);
    return slots;
}

static void copy(const ls_sliced_board *board, void *to, const void *from, const ls_slots *slots)
{
    const size_t cells = board->width * board->height;
    const vec mask = vec_load(slots->words);
    VEC_UNROLL
    for (size_t i = 0; i < cells; i++)
        ((vec *)to)[i] = vec_select(mask, ((const vec *)from)[i], ((const vec *)to)[i]);
}

#endif
