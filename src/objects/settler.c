#include "objects/settler.h"

#include "board/tiles/tile.h"
#include "engine/sparse/sparse.h"

lifesimd_status ls_settler_open(ls_settler *settler)
{
    ls_tilemap **const maps[] = {&settler->map, &settler->origin, &settler->trial, &settler->envelope};
    for (size_t i = 0; i < LS_COUNT(maps); i++)
        LS_TRY(ls_tilemap_new(settler->ctx, maps[i]));
    return ls_cycles_open(&settler->cycles, settler->ctx, settler->kernel, &settler->world.rule);
}

void ls_settler_close(ls_settler *settler)
{
    ls_tilemap *const maps[] = {settler->map, settler->origin, settler->trial, settler->envelope};
    for (size_t i = 0; i < LS_COUNT(maps); i++)
        ls_tilemap_free(maps[i]);
    void *const lists[] = {settler->clusters.items, settler->cells.items, settler->pieces.items,
                           settler->escaped.items};
    for (size_t i = 0; i < LS_COUNT(lists); i++)
        ls_free(settler->ctx, lists[i]);
    ls_cycles_close(&settler->cycles);
}

lifesimd_status ls_settler_advance(ls_settler *settler, ls_tilemap *map, int64_t generations)
{
    ls_sparse_run run = {settler->kernel, &settler->world, settler->area.width, settler->area.height,
                         .is_one_of_many = settler->is_one_of_many};
    const lifesimd_status status = ls_sparse_advance(map, &run, (uint64_t)generations);
    settler->work += run.visits;
    return status;
}

double ls_settler_cell_updates(const ls_settler *settler)
{
    return (double)settler->work * LS_SPARSE_DEPTH * LS_TILE_SIDE * LS_TILE_SIDE;
}

uint64_t ls_clusters_population(const ls_clusters *clusters, int64_t generation)
{
    uint64_t population = 0;
    for (size_t i = 0; i < clusters->count; i++)
        population += ls_cluster_at(&clusters->items[i], generation).phase->count;
    return population;
}

uint64_t ls_clusters_period(const ls_clusters *clusters)
{
    ls_count period = 1;
    for (size_t i = 0; i < clusters->count && period <= UINT64_MAX; i++) {
        const uint64_t own = (uint64_t)clusters->items[i].cycle->period;
        if ((uint64_t)period % own)
            period *= own / ls_common_divisor(period, own);
    }
    return period <= UINT64_MAX ? (uint64_t)period : 0;
}

lifesimd_status ls_cluster_draw(const ls_cluster *cluster, int64_t generation, ls_tilemap *map)
{
    const ls_placed placed = ls_cluster_at(cluster, generation);
    return ls_cells_draw(placed.phase->cells, placed.phase->count, placed.x, placed.y, map);
}

/* Clears a cell, and says whether it was live. */
static bool take_cell(ls_tilemap *map, int64_t x, int64_t y)
{
    const ls_rect place = ls_tiles_meeting(map, (ls_rect){x, y, 1, 1}, map->phase);
    const ls_rect rect = ls_tile_rect(map, place.x, place.y, map->phase);
    uint32_t *row = &ls_tile_at(map, ls_tile_find(map, place.x, place.y))->cells[map->phase][y - rect.y];
    const uint32_t bit = *row & 0x80000000U >> (LS_TILE_HALO + x - rect.x);
    *row ^= bit;
    return bit;
}

bool ls_cluster_take(const ls_settler *settler, const ls_cluster *cluster, int64_t generation,
                     ls_tilemap *map)
{
    const ls_grid *grid = &settler->world.grid;
    const ls_placed placed = ls_cluster_at(cluster, generation);
    map->edited = true;
    for (size_t i = 0; i < placed.phase->count; i++) {
        const int64_t x = placed.x + ls_cell_x(placed.phase->cells[i]);
        const int64_t y = placed.y + ls_cell_y(placed.phase->cells[i]);
        if (!take_cell(map, grid->x == LS_AXIS_JOINED ? ls_modulo(x, settler->area.width) : x,
                       grid->y == LS_AXIS_JOINED ? ls_modulo(y, settler->area.height) : y))
            return false;
    }
    return true;
}

/* Each cell is cleared once it has been seen, so clusters that overlap do not match. */
lifesimd_status ls_settler_matches(ls_settler *settler, const ls_tilemap *map, int64_t generation,
                                   bool *matches)
{
    *matches = ls_tilemap_population(map) == ls_clusters_population(&settler->clusters, generation);
    if (!*matches)
        return LIFESIMD_OK;
    LS_TRY(ls_tilemap_copy(settler->envelope, map));
    for (size_t i = 0; i < settler->clusters.count && *matches; i++)
        *matches = ls_cluster_take(settler, &settler->clusters.items[i], generation, settler->envelope);
    return LIFESIMD_OK;
}
