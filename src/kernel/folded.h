/* A narrow board, folded so that it fills the vectors. Include a vec_*.h first.
 *
 * The rows are cut into as many bands as a vector has lanes, and each lane steps one band. So a vector holds
 * the same 64 columns of one row of every band, and a cell's side neighbours are in its own lane. Before each
 * generation, every band gets the row above it and the row below it from the lanes beside. Nothing is
 * computed twice, and a torus of any size is joined without a halo. */
#ifndef LS_FOLDED_H
#define LS_FOLDED_H

#include "kernel/count.h"
#include "kernel/generation.h"

/* The workspace holds the board twice, and one column of dead cells. A column is a word wide, and has a
 * vector for each row of a band, between the two that come from the bands beside. */
typedef struct {
    const ls_step *step;
    int64_t y, rows; /* The board's rows that are held. */
    int64_t band_rows;
    int64_t columns, column_vectors;
    int32_t last_cells; /* Those of a row in the last column, from 1 to 64. */
    bool ring;          /* The last row is joined to the first. Otherwise dead cells lie beyond both. */
} fold;

/* Shifts move the nearest cell of the columns beside to its place in this one. */
typedef struct {
    const vec *west, *centre, *east;
    int32_t west_shift, east_shift;
    uint64_t inside;
} fold_column;

VEC_INLINE vec west_folded(const fold_column *column, int64_t row)
{
    return vec_or(vec_shr(column->centre[row], 1), vec_shl_by(column->west[row], column->west_shift));
}

VEC_INLINE vec east_folded(const fold_column *column, int64_t row)
{
    const vec cells = column->centre[row];
    return vec_or(vec_add(cells, cells), vec_shr_by(column->east[row], column->east_shift));
}

VEC_INLINE row_sum sum_folded(const fold_column *column, int64_t row)
{
    return sideways_sum(west_folded(column, row), column->centre[row], east_folded(column, row));
}

/* Without tables it is Life. */
VEC_INLINE void step_column(vec *to, fold_column column, int64_t band_rows, const rule_tables *tables)
{
    const vec inside = vec_splat(column.inside);
    row_sum above = sum_folded(&column, 0);
    row_sum upper = sum_folded(&column, 1);
    for (int64_t row = 1; row < band_rows; row += 2) {
        const row_sum lower = sum_folded(&column, row + 1);
        const row_sum below = sum_folded(&column, row + 2);
        const vec *cells = column.centre + row;
        const vec_pair next = tables ? rule_pair(*tables, above, upper, lower, below, cells, cells + 1)
                                     : life_pair(above, upper, lower, below, cells[0], cells[1]);
        to[row] = vec_and(next.first, inside);
        to[row + 1] = vec_and(next.second, inside);
        above = lower;
        upper = below;
    }
}

VEC_INLINE void step_other_column(vec *to, fold_column column, int64_t band_rows, ls_column_rule rule)
{
    vec west[COLUMN_ROWS + 2];
    vec east[COLUMN_ROWS + 2];
    for (int64_t first = 0; first < band_rows; first += COLUMN_ROWS) {
        const int64_t part = ls_min(band_rows - first, COLUMN_ROWS);
        for (int64_t row = 0; row < part + 2; row++) {
            west[row] = west_folded(&column, first + row);
            east[row] = east_folded(&column, first + row);
        }
        rule.step(rule.table, &(ls_cell_column){to + first + 1, west, column.centre + first, east, 1, part});
    }
    for (int64_t row = 1; row <= band_rows && column.inside != UINT64_MAX; row++)
        to[row] = vec_and(to[row], vec_splat(column.inside));
}

VEC_INLINE void step_columns(fold f, vec *to, const vec *from, const vec *dead, const rule_tables *tables,
                             bool other)
{
    const vec *last = from + (f.columns - 1) * f.column_vectors;
    const vec *beyond = f.step->wrap_columns ? from : dead;
    fold_column column = {f.step->wrap_columns ? last : dead, from, .west_shift = f.last_cells - 1};
    for (; column.centre <= last; to += f.column_vectors) {
        const int32_t cells = column.centre == last ? f.last_cells : 64;
        column.east = column.centre == last ? beyond : column.centre + f.column_vectors;
        column.east_shift = cells - 1;
        column.inside = UINT64_MAX << (64 - cells);
        if (other)
            step_other_column(to, column, f.band_rows, f.step->other);
        else
            step_column(to, column, f.band_rows, tables);
        column = (fold_column){column.centre, column.centre + f.column_vectors, .west_shift = 63};
    }
}

/* Each inner loop is a function of its own, so that it has all the registers. */
__attribute__((noinline)) static void life_folded(const fold *f, vec *to, const vec *from, const vec *dead)
{
    step_columns(*f, to, from, dead, NULL, false);
}

__attribute__((noinline)) static void rule_folded(const fold *f, vec *to, const vec *from, const vec *dead,
                                                  rule_tables tables)
{
    step_columns(*f, to, from, dead, &tables, false);
}

__attribute__((noinline)) static void other_folded(const fold *f, vec *to, const vec *from, const vec *dead)
{
    step_columns(*f, to, from, dead, NULL, true);
}

VEC_INLINE uint64_t word_in(const vec *v, int64_t lane)
{
    uint64_t word = 0;
    memcpy(&word, (const uint8_t *)v + 8 * lane, sizeof word);
    return word;
}

/* Where the last row is. The last band may be short, and the lanes after it may be unused. */
typedef struct {
    vec lane_mask;
    int64_t lane, row;
} fold_end;

/* Gives each band the rows round it. */
VEC_INLINE void join_bands(const fold *f, vec *cells, fold_end end)
{
    const uint64_t joined = f->ring ? UINT64_MAX : 0;
    const int64_t band_rows = f->band_rows;
    const int64_t column_vectors = f->column_vectors;
    for (const vec *stop = cells + f->columns * column_vectors; cells < stop; cells += column_vectors) {
        const vec before = vec_splat(word_in(cells + end.row, end.lane) & joined);
        const vec after = vec_splat(word_in(cells + 1, 0) & joined);
        cells[0] = vec_select(vec_with_first(-1, 0), before, vec_lanes_up(cells[band_rows]));
        cells[band_rows + 1] = vec_lanes_down(cells[1]);
        cells[end.row + 1] = vec_select(end.lane_mask, after, cells[end.row + 1]);
    }
}

/* Copies `count` words of `length` bytes, from 1 to 8. The first and the last `piece` bytes cover those. */
VEC_INLINE void copy_words(uint8_t *to, size_t to_stride, const uint8_t *from, size_t from_stride,
                           int64_t count, size_t length, size_t piece)
{
    _Pragma("GCC unroll 2") for (; count > 0; count--, to += to_stride, from += from_stride)
    {
        memcpy(to, from, piece);
        if (piece > 1 && piece < 8)
            memcpy(to + length - piece, from + length - piece, piece);
    }
}

/* Copies some rows of the board into one lane, or out of it. No byte beyond a row is touched. */
VEC_INLINE void copy_lane(fold f, uint8_t *to, const uint8_t *from, size_t stride, int64_t count, bool out)
{
    const size_t column_bytes = (size_t)f.column_vectors * VEC_BYTES;
    const size_t to_stride = out ? stride : VEC_BYTES;
    const size_t from_stride = out ? VEC_BYTES : stride;
    size_t length = ls_row_bytes(64 * (f.columns - 1) + f.last_cells);
    for (; length >= 8; length -= 8, to += out ? 8 : column_bytes, from += out ? column_bytes : 8)
        copy_words(to, to_stride, from, from_stride, count, 8, 8);
    if (length >= 4)
        copy_words(to, to_stride, from, from_stride, count, length, 4);
    else if (length >= 2)
        copy_words(to, to_stride, from, from_stride, count, length, 2);
    else if (length)
        copy_words(to, to_stride, from, from_stride, count, length, 1);
}

/* Turns PBM's bytes into words whose top bit is leftmost, or back. It clears what lies beyond the width. */
VEC_INLINE void swap_bytes(fold f, vec *cells, bool back)
{
    for (int64_t i = 1; i <= f.columns; i++, cells += f.column_vectors) {
        const vec inside = vec_splat(UINT64_MAX << (i == f.columns ? 64 - f.last_cells : 0));
        for (int64_t row = 1; row <= f.band_rows; row++)
            cells[row] = back ? vec_swap_bytes(cells[row]) : vec_and(vec_swap_bytes(cells[row]), inside);
    }
}

__attribute__((noinline)) static void load_fold(const fold *held, vec *cells)
{
    const fold f = *held;
    const ls_step *step = f.step;
    const int64_t end = f.y + f.rows;
    for (int64_t lane = 0, row = 0, y = f.y; y < end;) {
        const int64_t count = ls_min(ls_min(end - y, f.band_rows - row), ls_step_rows_together(step, y));
        copy_lane(f, (uint8_t *)(cells + 1 + row) + 8 * lane, ls_step_row(step, y), step->src_stride, count,
                  false);
        y += count;
        row += count;
        if (row == f.band_rows) {
            row = 0;
            lane++;
        }
    }
    swap_bytes(f, cells, false);
}

/* Writes the board's rows from top to bottom. */
__attribute__((noinline)) static void store_fold(const fold *held, vec *cells, int64_t top, int64_t bottom)
{
    const fold f = *held;
    const ls_step *step = f.step;
    swap_bytes(f, cells, true);
    for (int64_t lane = 0, y = f.y; y < bottom; lane++, y += f.band_rows) {
        const int64_t from = ls_max(y, top);
        const int64_t count = ls_min(y + f.band_rows, bottom) - from;
        if (count > 0)
            copy_lane(f, step->dst + (size_t)(from - step->dst_y) * step->dst_stride,
                      (const uint8_t *)(cells + 1 + (from - y)) + 8 * lane, step->dst_stride, count, true);
    }
}

/* The live cells in a rectangle of the held rows. Its first and last rows cut the bands into three ranges of
 * rows, and each range counts in the same lanes throughout. */
static uint64_t count_fold(const fold *f, const vec *cells, ls_rect rect)
{
    const int64_t from = rect.y - f->y;
    const int64_t to = from + rect.height;
    const int64_t cuts[] = {0, ls_min(from % f->band_rows, to % f->band_rows),
                            ls_max(from % f->band_rows, to % f->band_rows), f->band_rows};
    uint64_t population = 0;
    for (size_t range = 0; range + 1 < LS_COUNT(cuts); range++) {
        uint64_t lanes[VEC_LANES];
        for (int64_t lane = 0, row = cuts[range]; lane < VEC_LANES; lane++, row += f->band_rows)
            lanes[lane] = from <= row && row < to ? UINT64_MAX : 0;
        const size_t rows = (size_t)(cuts[range + 1] - cuts[range]);
        for (int64_t i = rect.x / 64; rows && 64 * i < rect.x + rect.width; i++) {
            const uint64_t inside = UINT64_MAX >> ls_max(rect.x - 64 * i, 0) &
                                    UINT64_MAX << ls_max(64 * i + 64 - rect.x - rect.width, 0);
            population += count_vectors((const uint8_t *)(cells + i * f->column_vectors + 1 + cuts[range]),
                                        VEC_BYTES, rows, vec_and(vec_load(lanes), vec_splat(inside)));
        }
    }
    return population;
}

/* Does the work of an ls_panel_fn for whole rows, in a workspace of at least ls_fold_bytes. The first
 * `halo_columns` are only read, and step->dst starts after them. */
static void step_folded(const ls_step *step, int64_t halo_columns, int64_t top, int64_t bottom,
                        vec *workspace)
{
    const ls_rect held = ls_fold_rows(step, top, bottom);
    const int64_t band_rows = ls_fold_band_rows(VEC_BYTES, held.height);
    const fold f = {
        .step = step,
        .y = held.y,
        .rows = held.height,
        .band_rows = band_rows,
        .columns = ls_divide_up(step->width, 64),
        .column_vectors = band_rows + 2,
        .last_cells = (int32_t)((step->width - 1) % 64 + 1),
        .ring = held.height == step->wrap_rows,
    };
    const int64_t last_lane = (f.rows - 1) / band_rows;
    const fold_end end = {vec_with_lane((int32_t)last_lane, -1, 0), last_lane, (f.rows - 1) % band_rows + 1};
    const ls_rect counted = ls_rect_intersect(
        step->counted, (ls_rect){64 * halo_columns, top, step->width - 64 * halo_columns, bottom - top});
    const rule_tables tables = rule_tables_of(step->rule);
    const vec *dead = workspace;
    vec *now = workspace + f.column_vectors;
    vec *next = now + f.columns * f.column_vectors;
    memset(workspace, 0, (size_t)f.column_vectors * VEC_BYTES);
    load_fold(&f, now);
    for (int32_t g = 0; g < step->depth; g++) {
        join_bands(&f, now, end);
        if (step->other.step)
            other_folded(&f, next, now, dead);
        else if (step->rule == LIFESIMD_CONWAY)
            life_folded(&f, next, now, dead);
        else
            rule_folded(&f, next, now, dead, tables);
        vec *const previous = now;
        now = next;
        next = previous;
        if (step->count_when >> g & 1 && counted.width && counted.height)
            step->populations[g] += count_fold(&f, now, counted);
    }
    fold written = f;
    written.columns -= halo_columns;
    store_fold(&written, now + halo_columns * f.column_vectors, top, bottom);
}

#endif
