/* A strip's rows go through all the generations, in blocks that fit the first-level cache.
 * Include a vec_*.h first.
 *
 * The workspace holds a block of new rows behind two carried rows for each generation. A generation
 * overwrites its input two rows further up, so it takes in its own carried rows and leaves its last two
 * input rows standing. Those move to the front for the next block, and no row is computed twice. */
#ifndef LS_STRIP_H
#define LS_STRIP_H

#include "kernel/bitcopy.h"
#include "kernel/count.h"
#include "kernel/generation.h"
#include "kernel/kernel.h"
#include "kernel/prefetch.h"

/* From this depth on, quicker shifts repay the transposing. */
enum { TRANSPOSED_DEPTH = 16 };

typedef struct panel panel;
typedef void generation_fn(const panel *p, vec *rows, int64_t count);

struct panel {
    vec inside[MAX_VECTORS];  /* The cells left of a dead edge. */
    vec counted[MAX_VECTORS]; /* The cells that the populations take from this strip. */
    const ls_step *step;
    ls_strip strip;
    int64_t top, bottom;
    strip_sides sides;
    bool transposed;
    bool brief; /* It ends too soon to fetch its own rows ahead. */
    generation_fn *generation;
    rule_tables tables;
    uint64_t populations[LS_MAX_DEPTH];
};

VEC_INLINE row_shape shape_of(const panel *p, int32_t n)
{
    return (row_shape){n, p->sides, p->transposed};
}

/* Each inner loop is a function of its own, so that it has all the registers. */
#define GENERATION(name, shape, tables)                                                  \
    __attribute__((noinline)) static void name(const panel *p, vec *rows, int64_t count) \
    {                                                                                    \
        step_generation(rows, count, p->inside, shape, tables);                          \
    }
#define LIFE_GENERATIONS(name, n, transposed)                                   \
    GENERATION(name##_open, ((row_shape){n, SIDES_OPEN, transposed}), NULL)     \
    GENERATION(name##_masked, ((row_shape){n, SIDES_MASKED, transposed}), NULL) \
    GENERATION(name##_ring, ((row_shape){n, SIDES_RING, transposed}), NULL)     \
    static generation_fn *const name[] = {name##_open, name##_masked, name##_ring};
LIFE_GENERATIONS(life_2, 2, false)
LIFE_GENERATIONS(life_4, 4, false)
LIFE_GENERATIONS(transposed_life_2, 2, true)
LIFE_GENERATIONS(transposed_life_4, 4, true)
/* Stores could change the panel's tables, for all the compiler knows, but not a copy. */
GENERATION(rule_2, shape_of(p, 2), (rule_tables[]){p->tables})
GENERATION(rule_4, shape_of(p, 4), (rule_tables[]){p->tables})
/* A rule's loop is too long to repeat for every shape. This one serves most strips of most runs. */
GENERATION(rule_4_open, ((row_shape){4, SIDES_OPEN, VEC_HAS_WORDS}), (rule_tables[]){p->tables})

static void other_rule(const panel *p, vec *rows, int64_t count)
{
    if (p->strip.vectors == 4)
        step_in_columns(rows, count, p->inside, shape_of(p, 4), p->step->other);
    else
        step_in_columns(rows, count, p->inside, shape_of(p, 2), p->step->other);
}

static generation_fn *generation_for(const panel *p)
{
    if (p->step->other.step)
        return other_rule;
    const bool wide = p->strip.vectors == 4;
    const bool usual = p->sides == SIDES_OPEN && p->transposed == VEC_HAS_WORDS;
    if (p->step->rule != LIFESIMD_CONWAY)
        return !wide ? rule_2 : usual ? rule_4_open : rule_4;
    if (VEC_HAS_WORDS && p->transposed)
        return (wide ? transposed_life_4 : transposed_life_2)[p->sides];
    return (wide ? life_4 : life_2)[p->sides];
}

/* In a brief panel, each row fetches its part of a later strip. */
VEC_INLINE void prefetch_later_strip(bool brief, const uint8_t *cells, size_t stride, int32_t n)
{
    if (brief && stride >= LATER_STRIP_BYTES)
        prefetch_bytes((uintptr_t)cells + LATER_STRIP_BYTES, n * VEC_BYTES);
}

/* Calls a loop with its last two arguments as constants, so that its masks stay in registers. */
#define FOR_SHAPE(p, loop, ...)                                                                          \
    ((p)->strip.vectors == 4                                                                             \
         ? (VEC_HAS_WORDS && (p)->transposed ? loop(__VA_ARGS__, 4, true) : loop(__VA_ARGS__, 4, false)) \
         : (VEC_HAS_WORDS && (p)->transposed ? loop(__VA_ARGS__, 2, true) : loop(__VA_ARGS__, 2, false)))

VEC_INLINE void deal_each(uint8_t *to, const uint8_t *from, size_t stride, int64_t count, bool brief,
                          int32_t n, bool transposed)
{
    for (; count > 0; count--, to += n * VEC_BYTES, from += stride) {
        prefetch_later_strip(brief, from, stride, n);
        deal(to, from, n, transposed, false);
    }
}

/* The loop is apart from its callers, so that it has all the registers. */
__attribute__((noinline)) static void deal_rows(const panel *p, vec *rows, const void *from, size_t stride,
                                                int64_t count)
{
    FOR_SHAPE(p, deal_each, (uint8_t *)rows, from, stride, count, p->brief);
}

/* The board's columns from `left` to `right`, dealt. */
VEC_INLINE void column_mask(const panel *p, vec *mask, int64_t left, int64_t right, int32_t n)
{
    const int64_t from = ls_clamp(left - 8 * p->strip.read_from, 0, 8 * VEC_BYTES * n);
    const int64_t to = ls_clamp(right - 8 * p->strip.read_from, 0, 8 * VEC_BYTES * n);
    memset(mask, 0, (size_t)n * VEC_BYTES);
    ls_bits_set((uint8_t *)mask, from, to - from);
    deal_rows(p, mask, mask, 0, 1);
}

VEC_INLINE void clear_rows(vec *rows, int64_t from, int64_t to, int32_t n)
{
    if (from < to)
        memset(rows + from * n, 0, (size_t)((to - from) * n) * VEC_BYTES);
}

VEC_INLINE void copy_bytes(uint8_t *to, const uint8_t *from, size_t length)
{
    if (length < VEC_BYTES) {
        memcpy(to, from, length);
        return;
    }
    VEC_UNROLL
    for (size_t i = 0; i < MAX_VECTORS - 1; i++)
        if ((i + 1) * VEC_BYTES < length)
            vec_store(to + i * VEC_BYTES, vec_load(from + i * VEC_BYTES));
    vec_store(to + length - VEC_BYTES, vec_load(from + length - VEC_BYTES));
}

/* A narrow torus goes round many times. */
static void gather_round(uint8_t *to, const uint8_t *row, int64_t width, ls_strip strip, int32_t depth)
{
    const int64_t cells = ls_min(8 * strip.write_to, width) + depth - 8 * strip.read_from;
    for (int64_t done = 0, x = ls_modulo(8 * strip.read_from, width); done < cells; x = 0) {
        const int64_t count = ls_min(cells - done, width - x);
        ls_bits_copy(to, done, row, x, count);
        done += count;
    }
}

/* Fills `count` rows with the board's from y on. */
VEC_INLINE void load_rows(const panel *p, vec *rows, int64_t y, int64_t count, int32_t n)
{
    const ls_step step = *p->step;
    const int64_t read_from = p->strip.read_from;
    const int64_t from = ls_clamp(step.live_top - y, 0, count);
    const int64_t to = ls_clamp(step.live_bottom - y, from, count);
    clear_rows(rows, 0, from, n);
    clear_rows(rows, to, count, n);
    if (read_from >= 0 && 8 * (read_from + n * VEC_BYTES) <= step.width) {
        for (int64_t j = from, together = 0; j < to; j += together) {
            together = ls_min(to - j, ls_step_rows_together(&step, y + j));
            deal_rows(p, rows + j * n, ls_step_row(&step, y + j) + read_from, step.src_stride, together);
        }
        return;
    }
    for (int64_t j = from; j < to; j++) {
        uint8_t *row = (uint8_t *)(rows + j * n);
        if (step.wrap_columns)
            gather_round(row, ls_step_row(&step, y + j), step.width, p->strip, step.depth);
        else
            copy_bytes(row, ls_step_row(&step, y + j) + read_from,
                       ls_row_bytes(step.width) - (size_t)read_from);
    }
    deal_rows(p, rows + from * n, rows + from * n, (size_t)n * VEC_BYTES, to - from);
    for (vec *row = rows + from * n; p->sides == SIDES_MASKED && row < rows + to * n; row += n) {
        VEC_UNROLL
        for (int32_t i = 0; i < n; i++)
            row[i] = vec_and(row[i], p->inside[i]);
    }
}

VEC_INLINE void gather_each(const panel *p, uint8_t *rows, int64_t y, int64_t count, int32_t n,
                            bool transposed)
{
    const ls_step *step = p->step;
    const bool brief = p->brief;
    const size_t stride = step->dst_stride;
    const int64_t row_bytes = n * VEC_BYTES;
    const int64_t length = p->strip.write_to - p->strip.write_from;
    uint8_t *to = step->dst + (size_t)(y - step->dst_y) * stride + p->strip.write_from;
    if (length == row_bytes) {
        for (int64_t j = 0; j < count; j++, to += stride) {
            prefetch_later_strip(brief, to, stride, n);
            deal(to, rows + j * row_bytes, n, transposed, true);
        }
        return;
    }
    /* On a torus the padding bits hold wrapped cells. */
    const bool padded = step->wrap_columns && 8 * p->strip.write_to > step->width;
    const uint8_t last_mask = ls_last_byte_mask(step->width);
    const uint8_t *from = rows + (p->strip.write_from - p->strip.read_from);
    /* A row is gathered in place, and copied without its halo a few rows later, when its stores are done. */
    enum { LAG_ROWS = 3 };
    for (int64_t j = 0; j < count + LAG_ROWS; j++) {
        if (j < count)
            deal(rows + j * row_bytes, rows + j * row_bytes, n, transposed, true);
        if (j < LAG_ROWS)
            continue;
        prefetch_later_strip(brief, to, stride, n);
        copy_bytes(to, from, (size_t)length);
        if (padded)
            to[length - 1] = from[length - 1] & last_mask;
        to += stride;
        from += row_bytes;
    }
}

/* Writes `count` rows to the board's from y on. */
__attribute__((noinline)) static void store_rows(const panel *p, vec *rows, int64_t y, int64_t count)
{
    FOR_SHAPE(p, gather_each, p, (uint8_t *)rows, y, count);
}

/* `rows` are `count` rows of the board from y on. */
VEC_INLINE uint64_t count_rows(const panel *p, const vec *rows, int64_t y, int64_t count, int32_t n)
{
    const ls_rect counted = p->step->counted;
    const int64_t from = ls_max(ls_max(p->top, counted.y) - y, 0);
    const int64_t to = ls_min(ls_min(p->bottom, counted.y + counted.height) - y, count);
    uint64_t population = 0;
    for (int32_t i = 0; i < n && from < to; i++)
        population += count_vectors((const uint8_t *)(rows + from * n + i), (size_t)n * VEC_BYTES,
                                    (size_t)(to - from), p->counted[i]);
    return population;
}

/* One generation near the top or the bottom. Row j of `rows` becomes the board's row y + j, from `first` on.
 */
VEC_INLINE void step_live_rows(const panel *p, vec *rows, int64_t y, int64_t first, int64_t count, int32_t n)
{
    const int64_t live_from = ls_clamp(p->step->live_top - y, first, count);
    const int64_t live_to = ls_clamp(p->step->live_bottom - y, live_from, count);
    const int64_t from = live_from - live_from % 2;
    if (live_from < live_to)
        p->generation(p, rows + from * n, live_to + live_to % 2 - from);
    clear_rows(rows, first, live_from, n);
    clear_rows(rows, live_to, count, n);
}

/* Takes the `count` rows from y on through every generation, and writes those that come out. */
VEC_INLINE void step_block(panel *p, vec *workspace, int64_t y, int64_t count, int32_t n)
{
    const ls_step *step = p->step;
    const int64_t depth = step->depth;
    const int64_t even_count = count + count % 2;
    const bool in_middle = y - depth >= ls_max(p->top, step->live_top) && y + even_count <= step->live_bottom;
    load_rows(p, workspace + 2 * depth * n, y, count, n);
    /* The next block's input and this block's output are fetched a little in each generation. */
    const int64_t prefetches = ls_divide_up(count, depth);
    rows_ahead reads = {0};
    rows_ahead writes = {0};
    if (!p->brief) {
        reads = rows_to_read(step, p->strip, ls_max(y + count, p->top), ls_min(y + 2 * count, p->bottom));
        writes = rows_to_write(step, p->strip, ls_max(y - depth, p->top), y - depth + count);
        find_pages(reads);
        find_pages(writes);
    }
    int64_t first = 0;
    for (int64_t g = 1; g <= depth; g++) {
        vec *rows = workspace + 2 * (depth - g) * n;
        /* A row that is not aligned reaches into one more line. */
        reads = prefetch_rows(reads, prefetches, n * VEC_BYTES + 1);
        writes = prefetch_rows(writes, prefetches, n * VEC_BYTES + 1);
        if (in_middle) {
            p->generation(p, rows, even_count);
        } else {
            /* The rows before this one lack their input. */
            first = ls_max(0, 2 * g - (y - (p->top - depth)));
            if (first >= count)
                return;
            step_live_rows(p, rows, y - g, first, even_count, n);
        }
        if (step->count_when >> (g - 1) & 1)
            p->populations[g - 1] += count_rows(p, rows, y - g, count, n);
    }
    store_rows(p, workspace + first * n, y - depth + first, count - first);
}

VEC_INLINE void step_strip(panel *p, vec *workspace, size_t workspace_bytes, int32_t n)
{
    const ls_step *step = p->step;
    const ls_strip strip = p->strip;
    if (p->sides == SIDES_MASKED)
        column_mask(p, p->inside, 0, step->width, n);
    if (step->count_when) {
        column_mask(p, p->counted, ls_max(8 * strip.write_from, step->counted.x),
                    ls_min(8 * strip.write_to, step->counted.x + step->counted.width), n);
        memset(p->populations, 0, sizeof p->populations);
    }
    const int64_t carried = 2 * (int64_t)step->depth;
    const int64_t block =
        ls_min((int64_t)workspace_bytes / (n * VEC_BYTES) - carried, LS_BLOCK_ROWS * MAX_VECTORS / n) / 2 * 2;
    const int64_t end = p->bottom + step->depth;
    for (int64_t y = p->top - step->depth; y < end; y += block) {
        step_block(p, workspace, y, ls_min(block, end - y), n);
        if (y + block < end)
            memmove(workspace, workspace + block * n, (size_t)(carried * n) * VEC_BYTES);
    }
    for (int32_t g = 0; g < step->depth; g++)
        if (step->count_when >> g & 1)
            step->populations[g] += p->populations[g];
}

/* An ls_panel_fn. */
static void step_dealt(const ls_step *step, ls_strip strip, int64_t top, int64_t bottom, void *workspace,
                       size_t workspace_bytes)
{
    const bool past_edge = 8 * (strip.read_from + strip.vectors * VEC_BYTES) > step->width;
    /* Set member by member: clearing the arrays would cost a shallow panel more than a row does. */
    panel p;
    p.step = step;
    p.strip = strip;
    p.top = top;
    p.bottom = bottom;
    p.sides = strip.ring ? SIDES_RING : past_edge && !step->wrap_columns ? SIDES_MASKED : SIDES_OPEN;
    p.transposed = VEC_HAS_WORDS && step->depth >= TRANSPOSED_DEPTH;
    p.brief = step->depth == 1 || bottom - top <= LS_BLOCK_ROWS;
    p.generation = generation_for(&p);
    p.tables = rule_tables_of(step->rule);
    if (strip.vectors == 2)
        step_strip(&p, workspace, workspace_bytes, 2);
    else
        step_strip(&p, workspace, workspace_bytes, 4);
}

#endif
