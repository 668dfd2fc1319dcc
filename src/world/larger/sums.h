/* Running sums over wide neighbourhoods, for all instruction sets. Include a vec_*.h first.
 *
 * A count takes an element of 1, 2 or 4 bytes, the least that holds a full neighbourhood. A packed row is cut
 * into elements too, and plane k has the kth cell of each. So a cell's side neighbours are whole vectors, in
 * the planes beside, or in the first plane one element on.
 *
 * The counts are carried down from row to row. The outline is cut into upright bands of one height, and in
 * each band a row of cells enters and another leaves. A square is one band, so its cost grows slowly with its
 * range. A diamond or a circle has a band for nearly every column. */
#ifndef LS_LARGER_SUMS_H
#define LS_LARGER_SUMS_H

#include "kernel/bitcopy.h"
#include "kernel/count.h"
#include "world/larger/panel.h"

enum {
    STRIP_VECTORS = 4,
    STRIP_BYTES = STRIP_VECTORS * VEC_BYTES,
    MOST_MARGIN_BYTES = 64,
    SPAN_BYTES = STRIP_BYTES + 2 * MOST_MARGIN_BYTES,
    MOST_PLANES = 32,
};
_Static_assert(8 * MOST_MARGIN_BYTES >= LS_LARGEST_RANGE, "a margin holds the cells that the rule reaches");

typedef struct {
    /* Of a band: the cell that enters less the one that leaves, plus 1. */
    uint8_t changes[MOST_PLANES][SPAN_BYTES];
    vec counts[MOST_PLANES][STRIP_VECTORS];
    uint8_t entering[SPAN_BYTES], leaving[SPAN_BYTES], dead[SPAN_BYTES];
    uint8_t cells[STRIP_BYTES], counted[STRIP_BYTES];
    struct {
        int16_t last, height; /* A band starts after the last column of the one before. */
    } bands[LS_LARGEST_RANGE + 1];

    /* Where the changes of the strip's first vector are, for each column from the leftmost that counts. */
    uint16_t places[2 * LS_LARGEST_RANGE + MOST_PLANES];
} sums_workspace;
_Static_assert(sizeof(sums_workspace) <= LS_LARGER_WORKSPACE_BYTES, "the planner gives no more");

typedef struct {
    const ls_larger *rule;
    const ls_step *step;
    sums_workspace *space;
    int64_t first_row; /* Those above it count as dead. */
    int64_t from;      /* The first byte of a row that is written. */
    int64_t first_x;   /* The first column that is read. */
    size_t bytes, margin, span;
    size_t bands;
} sums;

typedef uint8_t vec_of_1 __attribute__((vector_size(VEC_BYTES)));
typedef uint16_t vec_of_2 __attribute__((vector_size(VEC_BYTES)));
typedef uint32_t vec_of_4 __attribute__((vector_size(VEC_BYTES)));

/* An operator on each element of so many bytes. */
#define EACH(size, a, op, b)                             \
    ((size) == 1   ? (vec)((vec_of_1)(a)op(vec_of_1)(b)) \
     : (size) == 2 ? (vec)((vec_of_2)(a)op(vec_of_2)(b)) \
                   : (vec)((vec_of_4)(a)op(vec_of_4)(b)))

#define EACH_PLANE(plane, size) VEC_UNROLL for (int32_t plane = 0; (plane) < 8 * (size); (plane)++)

VEC_INLINE vec splat_element(uint64_t value, int32_t size)
{
    return vec_splat(UINT64_MAX / (((uint64_t)1 << 8 * size) - 1) * value);
}

/* Bits run from the top of a byte, but bytes from the bottom of an element. */
VEC_INLINE int32_t bit_of_plane(int32_t plane)
{
    return plane ^ 7;
}

/* Where a row is whole bytes, so are its pieces, and the short ones at the ends are quicker to copy in place.
 */
VEC_INLINE void copy_piece(uint8_t *to, const uint8_t *from, size_t bytes)
{
    size_t at = 0;
    for (; at + VEC_BYTES <= bytes; at += VEC_BYTES)
        vec_store(to + at, vec_load(from + at));
    if (bytes - at == 1)
        to[at] = from[at];
    else if (at < bytes)
        memcpy(to + at, from + at, bytes - at);
}

/* The strip's part of a row, with its margins. It is gathered in the buffer if it meets an edge. */
static const uint8_t *row_at(const sums *self, int64_t y, uint8_t *buffer)
{
    const ls_step *step = self->step;
    const int64_t width = step->width;
    if (y < self->first_row || y >= step->live_bottom)
        return self->space->dead;
    const uint8_t *row = ls_step_row(step, y);
    const int64_t left = 8 * (self->from - (int64_t)self->margin);
    if (left >= 0 && left + 8 * (int64_t)self->span <= width)
        return row + left / 8;
    const int64_t right = left + 8 * (int64_t)(self->bytes + 2 * self->margin);
    const int64_t end = step->wrap_columns ? right : ls_min(right, width);
    for (int64_t x = self->first_x, at = step->wrap_columns ? left : x; at < end; at += width - x, x = 0) {
        const int64_t cells = ls_min(end - at, width - x);
        if (width % 8)
            ls_bits_copy(buffer, at - left, row, x, cells);
        else
            copy_piece(buffer + (at - left) / 8, row + x / 8, (size_t)cells / 8);
    }
    return buffer;
}

/* A change takes two bits, so those of the even and of the odd bits are each found at once. */
VEC_INLINE void find_changes(sums_workspace *space, size_t span, const uint8_t *entering,
                             const uint8_t *leaving, int32_t size)
{
    const vec even = vec_splat(0x55 * VEC_LOW_BITS);
    const vec lowest = splat_element(3, size);
    for (size_t at = 0; at < span; at += VEC_BYTES) {
        const vec enters = vec_load(entering + at);
        const vec leaves = vec_load(leaving + at);
        const vec pairs[2] = {
            vec_add(vec_and(enters, even), vec_andnot(leaves, even)),
            vec_add(vec_and(vec_shr(enters, 1), even), vec_andnot(vec_shr(leaves, 1), even))};
        EACH_PLANE(plane, size)
        vec_store(space->changes[plane] + at,
                  vec_and(vec_shr(pairs[bit_of_plane(plane) % 2], bit_of_plane(plane) / 2 * 2), lowest));
    }
}

/* Adds to each count the changes from `first` to `last` columns away. The window slides from plane to plane.
 */
VEC_INLINE void add_window(const sums *self, int32_t first, int32_t last, int32_t size, size_t vectors)
{
    sums_workspace *space = self->space;
    const uint8_t *changes = (const uint8_t *)space->changes;
    const uint16_t *lost = space->places + self->rule->range + first;
    const uint16_t *gained = lost;
    /* Each change is one too many. */
    const vec start = EACH(size, vec_splat(0), -, splat_element((uint32_t)(last - first + 1), size));
    vec window[STRIP_VECTORS] = {start, start, start, start};
    for (; gained < lost + (last - first); gained++) {
        VEC_UNROLL
        for (size_t i = 0; i < vectors; i++)
            window[i] = EACH(size, window[i], +, vec_load(changes + *gained + i * VEC_BYTES));
    }
    VEC_UNROLL
    for (int32_t plane = 0; plane < 8 * size; plane++) {
        const uint8_t *ends[2] = {changes + lost[plane], changes + gained[plane]};
        VEC_UNROLL
        for (size_t i = 0; i < vectors; i++) {
            const vec sum = EACH(size, window[i], +, vec_load(ends[1] + i * VEC_BYTES));
            space->counts[plane][i] = EACH(size, space->counts[plane][i], +, sum);
            window[i] = EACH(size, sum, -, vec_load(ends[0] + i * VEC_BYTES));
        }
    }
}

VEC_INLINE void move_counts_to(const sums *self, int64_t y, int32_t size)
{
    sums_workspace *space = self->space;
    for (size_t band = 0; band < self->bands; band++) {
        const int32_t last = space->bands[band].last;
        const int32_t first = band ? space->bands[band - 1].last + 1 : -last;
        const uint8_t *entering = row_at(self, y + space->bands[band].height, space->entering);
        const uint8_t *leaving = row_at(self, y - space->bands[band].height - 1, space->leaving);
        if (entering == space->dead && leaving == space->dead)
            continue;
        find_changes(space, self->span, entering, leaving, size);
        for (int32_t side = band == 0; side < 2; side++) {
            if (self->bytes > VEC_BYTES)
                add_window(self, side ? first : -last, side ? last : -first, size, STRIP_VECTORS);
            else
                add_window(self, side ? first : -last, side ? last : -first, size, 1);
        }
    }
}

/* Sets a bit of each element of `found` where the number is at most `most`. The bit was clear. */
#ifndef add_where_at_most
#define add_where_at_most(size, found, number, most, bit) \
    vec_or(found, vec_and(EACH(size, number, <=, most), bit))
#endif

/* Finds the packed cells whose counts are in the set. */
VEC_INLINE void find_cells_in(const sums *self, const ls_ranges *ranges, vec found[STRIP_VECTORS],
                              int32_t size)
{
    for (size_t i = 0; i < STRIP_VECTORS; i++)
        found[i] = vec_splat(0);
    for (const ls_run_of_counts *run = ranges->runs; run < ranges->runs + ranges->length; run++) {
        const vec low = splat_element(run->low, size);
        const vec length = splat_element(run->high - run->low, size);
        for (size_t i = 0; i * VEC_BYTES < self->bytes; i++) {
            const vec *counts = &self->space->counts[0][i];
            vec cells = found[i];
            EACH_PLANE(plane, size)
            cells = add_where_at_most(size, cells, EACH(size, counts[plane * STRIP_VECTORS], -, low), length,
                                      splat_element(1U << bit_of_plane(plane), size));
            found[i] = cells;
        }
    }
}

/* Returns the row's population, if that is wanted. */
static uint64_t write_row(const sums *self, int64_t y, const vec *born, const vec *surviving)
{
    const ls_step *step = self->step;
    const size_t bytes = self->bytes;
    uint8_t *const spare = self->space->cells;
    const uint8_t *from = ls_step_row(step, y) + self->from;
    uint8_t *to = step->dst + (size_t)(y - step->dst_y) * step->dst_stride + self->from;
    const bool counts =
        step->count_when && y >= step->counted.y && y < step->counted.y + step->counted.height;
    uint64_t population = 0;
    for (size_t at = 0; at < bytes; at += VEC_BYTES) {
        const bool whole = at + VEC_BYTES <= bytes;
        if (!whole)
            memcpy(spare, from + at, bytes - at);
        const vec next =
            vec_select(vec_load(whole ? from + at : spare), surviving[at / VEC_BYTES], born[at / VEC_BYTES]);
        vec_store(whole ? to + at : spare, next);
        if (!whole)
            memcpy(to + at, spare, bytes - at);
        if (counts)
            population += count_vectors(self->space->counted + at, 0, 1, next);
    }
    if (8 * (self->from + (int64_t)bytes) > step->width)
        to[bytes - 1] &= ls_last_byte_mask(step->width);
    return population;
}

VEC_INLINE void step_rows(const sums *self, int64_t top, int64_t bottom, int32_t size)
{
    uint64_t population = 0;
    for (int64_t y = self->first_row - self->rule->range; y < bottom; y++) {
        move_counts_to(self, y, size);
        if (y < top)
            continue;
        vec born[STRIP_VECTORS];
        vec surviving[STRIP_VECTORS];
        find_cells_in(self, &self->rule->birth, born, size);
        find_cells_in(self, &self->rule->survival, surviving, size);
        population += write_row(self, y, born, surviving);
    }
    if (self->step->count_when)
        self->step->populations[0] += population;
}

static void lay_out(sums *self, size_t size)
{
    const ls_larger *rule = self->rule;
    sums_workspace *space = self->space;
    const size_t planes = 8 * size;
    const size_t range = (size_t)rule->range;
    self->margin = ls_divide_up_u(range, planes) * size;
    self->span = ls_divide_up_u(self->bytes + 2 * self->margin, VEC_BYTES) * VEC_BYTES;
    const int64_t left = 8 * (self->from - (int64_t)self->margin);
    self->first_x = self->step->wrap_columns ? ls_modulo(left, self->step->width) : ls_max(left, 0);
    for (size_t i = 0, column = 8 * self->margin - range; i < 2 * range + planes; i++, column++)
        space->places[i] = (uint16_t)((column & (planes - 1)) * SPAN_BYTES + (column & -planes) / 8);
    for (int32_t side = 0; side <= rule->range; side++) {
        const int32_t height = ls_larger_height(rule, side);
        space->bands[self->bands].last = (int16_t)side;
        space->bands[self->bands].height = (int16_t)height;
        self->bands += ls_larger_height(rule, side + 1) != height;
    }
    memset(space->counts, 0, planes * sizeof *space->counts);
}

static void step_sums(const ls_larger *rule, const ls_step *step, ls_strip strip, int64_t top, int64_t bottom,
                      sums_workspace *space)
{
    sums self = {rule,
                 step,
                 space,
                 ls_max(top - rule->range, step->live_top),
                 strip.write_from,
                 .bytes = (size_t)(strip.write_to - strip.write_from)};
    memset(space->entering, 0, offsetof(sums_workspace, bands) - offsetof(sums_workspace, entering));
    const ls_rect counted = ls_rect_intersect(
        step->counted, (ls_rect){8 * self.from, top, 8 * (int64_t)self.bytes, bottom - top});
    ls_bits_set(space->counted, counted.x - 8 * self.from, counted.width);
    const uint32_t cells = ls_larger_cells(rule);
    const size_t size = cells <= UINT8_MAX ? 1 : cells <= UINT16_MAX ? 2 : 4;
    lay_out(&self, size);
    if (size == 1)
        step_rows(&self, top, bottom, 1);
    else if (size == 2)
        step_rows(&self, top, bottom, 2);
    else
        step_rows(&self, top, bottom, 4);
}

#endif
