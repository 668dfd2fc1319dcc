#include "objects/identity.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

static bool keep_pace(const ls_clusters *clusters)
{
    for (size_t i = 1; i < clusters->count; i++)
        if (!ls_cycles_keep_pace(clusters->items[0].cycle, clusters->items[i].cycle))
            return false;
    return true;
}

static bool can_be_spelled(const ls_clusters *clusters, uint64_t period)
{
    uint64_t cells = 0;
    ls_rect corners = {0};
    for (const ls_cluster *cluster = clusters->items; cluster < clusters->items + clusters->count;
         cluster++) {
        const uint64_t rounds = period / (uint64_t)cluster->cycle->period;
        cells = ls_add_saturated(cells, ls_multiply_saturated(cluster->cycle->total_cells, rounds));
        corners = ls_rect_round(corners, (ls_rect){cluster->x, cluster->y, 1, 1});
    }
    return cells <= LS_MOST_SPELLED_CELLS && ls_max(corners.width, corners.height) <= LS_WIDEST_CELLS;
}

/* All clusters as one cycle, or NULL if that would be too large. */
static lifesimd_status whole_cycle(ls_settler *settler, uint64_t period, ls_cycle **cycle)
{
    const ls_clusters *clusters = &settler->clusters;
    const ls_cluster *first = clusters->items;
    *cycle = clusters->count == 1 ? first->cycle : NULL;
    if (*cycle || !can_be_spelled(clusters, period))
        return LIFESIMD_OK;
    ls_cells *cells = &settler->cells;
    cells->count = 0;
    ls_tilemap_clear(settler->trial);
    for (size_t i = 0; i < clusters->count; i++)
        LS_TRY(ls_cluster_draw(&clusters->items[i], first->generation, settler->trial));
    LS_TRY(ls_cells_add_map(cells, settler->trial, first->x, first->y));
    ls_cells_normalise(cells->items, cells->count);
    return ls_cycle_of(&settler->cycles, cells->items, cells->count, (int64_t)period, cycle);
}

/* For clusters that all keep pace. */
static lifesimd_status describe_clusters(ls_settler *settler, const ls_symmetry *symmetry,
                                         uint64_t population, ls_identity *identity)
{
    const ls_cycle *first = settler->clusters.items->cycle;
    const int64_t rounds = (int64_t)(identity->period / (uint64_t)first->period);
    identity->dx = first->dx * rounds;
    identity->dy = first->dy * rounds;
    /* Where several lie would depend on where the torus is cut open. */
    if (settler->clusters.count > 1 && ls_grid_has(&settler->world.grid, LS_AXIS_JOINED))
        return LIFESIMD_OK;
    ls_cycle *cycle = NULL;
    LS_TRY(whole_cycle(settler, identity->period, &cycle));
    if (cycle)
        return ls_apgcode_of(settler->ctx, symmetry, cycle, &identity->code);
    identity->code = ls_apgcode_oversized(ls_cycle_moves(first), identity->period, population);
    return LIFESIMD_OK;
}

lifesimd_status ls_identity_of(ls_settler *settler, const ls_symmetry *symmetry, const ls_fate *fate,
                               ls_identity *identity)
{
    const ls_outcome *outcome = &fate->outcome;
    *identity = (ls_identity){.kind = !fate->settled        ? LS_UNSETTLED
                                      : outcome->population ? LS_SETTLES
                                      : outcome->generation ? LS_DIES
                                                            : LS_EMPTY};
    if (identity->kind != LS_SETTLES || outcome->generation)
        return LIFESIMD_OK;
    const uint64_t period = ls_clusters_period(&settler->clusters);
    if (!settler->unknown_clusters && keep_pace(&settler->clusters) && period && period <= INT64_MAX) {
        identity->period = period;
        LS_TRY(describe_clusters(settler, symmetry, outcome->population, identity));
    } else if (ls_grid_is_plane(&settler->world.grid)) {
        return LIFESIMD_OK;
    } else {
        identity->period = outcome->period;
    }
    identity->kind = identity->dx || identity->dy ? LS_SPACESHIP
                     : identity->period > 1       ? LS_OSCILLATOR
                                                  : LS_STILL_LIFE;
    return LIFESIMD_OK;
}

ls_speed_text ls_speed_of(const ls_identity *spaceship)
{
    const uint64_t far = (uint64_t)ls_max(llabs(spaceship->dx), llabs(spaceship->dy));
    const uint64_t near = (uint64_t)ls_min(llabs(spaceship->dx), llabs(spaceship->dy));
    const uint64_t divisor = (uint64_t)ls_common_divisor(ls_common_divisor(far, near), spaceship->period);
    const uint64_t period = spaceship->period / divisor;
    const ls_short_text cells = ls_count_text(far / divisor);
    const ls_short_text generations = ls_count_text(period);
    ls_speed_text speed;
    if (near && near != far)
        snprintf(speed.text, sizeof speed.text, "(%.20s,%" PRIu64 ")c/%.20s", cells.text, near / divisor,
                 generations.text);
    else
        snprintf(speed.text, sizeof speed.text, "%.20sc%s%.20s %s", far > divisor ? cells.text : "",
                 period > 1 ? "/" : "", period > 1 ? generations.text : "", near ? "diagonal" : "orthogonal");
    return speed;
}
