#include "objects/cycle.h"

#include "engine/sparse/sparse.h"

#include <string.h>

enum { BUCKET_BITS = 12, BUCKETS = 1 << BUCKET_BITS, MOST_CELLS = 1 << 25 };

lifesimd_status ls_cycles_open(ls_cycles *cycles, ls_context *ctx, const ls_kernel *kernel,
                               const ls_rule *rule)
{
    *cycles = (ls_cycles){ctx, kernel, .plane = {*rule, ls_grid_plane}};
    cycles->buckets = ls_alloc(ctx, BUCKETS * sizeof(ls_cycle *));
    return cycles->buckets ? ls_tilemap_new(ctx, &cycles->map) : LIFESIMD_ENOMEM;
}

static ls_cycle **bucket_of(const ls_cycles *cycles, uint64_t hash)
{
    return &cycles->buckets[hash >> (64 - BUCKET_BITS)];
}

void ls_cycles_forget(ls_cycles *cycles)
{
    for (size_t i = 0; i < cycles->all.count; i++) {
        *bucket_of(cycles, cycles->all.items[i]->hash) = NULL;
        ls_free(cycles->ctx, cycles->all.items[i]);
    }
    cycles->all.count = cycles->bytes = 0;
}

void ls_cycles_close(ls_cycles *cycles)
{
    ls_cycles_forget(cycles);
    ls_free(cycles->ctx, cycles->all.items);
    ls_free(cycles->ctx, cycles->buckets);
    ls_free(cycles->ctx, cycles->cells.items);
    ls_tilemap_free(cycles->map);
}

static uint64_t hash_of(const ls_cell *cells, size_t count)
{
    uint64_t hash = count;
    for (size_t i = 0; i < count; i++)
        hash = ((hash << 23 | hash >> 41) + (uint64_t)cells[i]) * 0x9e3779b97f4a7c15U;
    return hash;
}

static lifesimd_status start(ls_cycles *cycles, const ls_cell *cells, size_t count)
{
    ls_tilemap_clear(cycles->map);
    return ls_cells_draw(cells, count, 0, 0, cycles->map);
}

static lifesimd_status step(ls_cycles *cycles)
{
    ls_sparse_run run = {cycles->kernel, &cycles->plane, .is_one_of_many = true};
    return ls_sparse_advance(cycles->map, &run, 1);
}

/* Leaves the map's cells in cycles->cells, sorted and counted from x, y. */
static lifesimd_status list_cells(ls_cycles *cycles, int64_t x, int64_t y)
{
    cycles->cells.count = 0;
    LS_TRY(ls_cells_add_map(&cycles->cells, cycles->map, x, y));
    ls_cells_sort(cycles->cells.items, cycles->cells.count);
    return LIFESIMD_OK;
}

/* Sets the period, the displacement and the total of cells. The period stays 0 if there is none. */
static lifesimd_status measure(ls_cycles *cycles, const ls_cell *cells, size_t count, int64_t longest_period,
                               ls_cycle *cycle)
{
    const ls_rect first = ls_cells_box(cells, count);
    LS_TRY(start(cycles, cells, count));
    for (int64_t generation = 1; generation <= longest_period && !cycle->period; generation++) {
        LS_TRY(step(cycles));
        const uint64_t population = ls_tilemap_population(cycles->map);
        cycle->total_cells += population;
        if (!population || (cycle->total_cells > MOST_CELLS && generation > 1))
            break;
        const ls_rect box = population == count ? ls_tilemap_bounds(cycles->map) : (ls_rect){0};
        if (box.width != first.width || box.height != first.height)
            continue;
        LS_TRY(list_cells(cycles, box.x, box.y));
        cycle->period = memcmp(cycles->cells.items, cells, count * sizeof *cells) == 0 ? generation : 0;
        cycle->dx = box.x;
        cycle->dy = box.y;
    }
    return LIFESIMD_OK;
}

static lifesimd_status record_phases(ls_cycles *cycles, const ls_cell *cells, size_t count, ls_cycle *cycle)
{
    ls_cell *next = (ls_cell *)(cycle->phases + cycle->period);
    LS_TRY(start(cycles, cells, count));
    for (int64_t i = 0; i < cycle->period; i++) {
        LS_TRY(i ? step(cycles) : LIFESIMD_OK);
        LS_TRY(list_cells(cycles, 0, 0));
        const size_t population = cycles->cells.count;
        memcpy(next, cycles->cells.items, population * sizeof *next);
        cycle->phases[i] = (ls_phase){next, population, ls_cells_box(next, population)};
        cycle->reach = ls_rect_round(cycle->reach, cycle->phases[i].box);
        next += population;
    }
    return LIFESIMD_OK;
}

static lifesimd_status learn(ls_cycles *cycles, const ls_cell *cells, size_t count, int64_t longest_period,
                             uint64_t hash, ls_cycle **cycle)
{
    ls_cycle measured = {*bucket_of(cycles, hash), .hash = hash};
    LS_TRY(measure(cycles, cells, count, longest_period, &measured));
    if (!measured.period)
        return LIFESIMD_OK;
    const uint64_t bytes =
        sizeof measured + (uint64_t)measured.period * sizeof(ls_phase) + measured.total_cells * sizeof *cells;
    LS_TRY(ls_list_reserve(cycles->ctx, &cycles->all, cycles->all.count + 1));
    ls_cycle *made = ls_alloc(cycles->ctx, bytes);
    if (!made)
        return LIFESIMD_ENOMEM;
    *made = measured;
    cycles->all.items[cycles->all.count++] = made;
    cycles->bytes += bytes;
    LS_TRY(record_phases(cycles, cells, count, made));
    *cycle = *bucket_of(cycles, hash) = made;
    return LIFESIMD_OK;
}

/* The answer must not depend on what is remembered, since that differs from thread to thread. */
lifesimd_status ls_cycle_of(ls_cycles *cycles, const ls_cell *cells, size_t count, int64_t longest_period,
                            ls_cycle **cycle)
{
    const uint64_t hash = hash_of(cells, count);
    *cycle = NULL;
    for (ls_cycle *known = *bucket_of(cycles, hash); known; known = known->next) {
        const ls_phase *first = known->phases;
        if (known->hash == hash && first->count == count &&
            memcmp(first->cells, cells, count * sizeof *cells) == 0) {
            *cycle = known->period <= longest_period ? known : NULL;
            return LIFESIMD_OK;
        }
    }
    return learn(cycles, cells, count, longest_period, hash, cycle);
}
