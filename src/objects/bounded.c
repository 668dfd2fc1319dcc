/* The clusters of a board with edges that is known to repeat. */
#include "objects/clusters.h"
#include "objects/fate.h"

enum { TRIES = 4, GENERATIONS_BETWEEN_TRIES = 20 };

/* Whether the board goes through its period just as its clusters would, each alone on the plane. */
static lifesimd_status follows_clusters(ls_settler *settler, int64_t period, bool *follows)
{
    *follows = !settler->unknown_clusters;
    for (size_t i = 0; i < settler->clusters.count; i++)
        *follows &= period % settler->clusters.items[i].cycle->period == 0;
    LS_TRY(ls_tilemap_copy(settler->trial, settler->map));
    for (int64_t i = 1; i <= period && *follows; i++) {
        LS_TRY(ls_settler_advance(settler, settler->trial, 1));
        LS_TRY(ls_settler_matches(settler, settler->trial, settler->generation + i, follows));
    }
    return LIFESIMD_OK;
}

/* Whether the edges of an axis cannot matter to cells that reach so far. */
static bool has_room(ls_axis axis, int64_t size, int64_t from, int64_t length, int64_t shift)
{
    return axis == LS_AXIS_JOINED ? length + LS_NEAR <= size : !shift && from >= 0 && from + length <= size;
}

/* With the envelope of a whole period, no two clusters ever touch. Those that need an edge are unknown. */
static lifesimd_status divide_whole_period(ls_settler *settler, int64_t period)
{
    ls_clusters *clusters = &settler->clusters;
    const ls_grid *grid = &settler->world.grid;
    LS_TRY(ls_clusters_find(settler, (ls_cluster_search){LS_PLANE, period, period, .counts_unknown = true}));
    for (size_t i = clusters->count; i-- > 0;) {
        const ls_cluster cluster = clusters->items[i];
        const ls_rect reach = cluster.cycle->reach;
        if (has_room(grid->x, settler->area.width, cluster.x + reach.x, reach.width, cluster.cycle->dx) &&
            has_room(grid->y, settler->area.height, cluster.y + reach.y, reach.height, cluster.cycle->dy))
            continue;
        clusters->items[i] = clusters->items[--clusters->count];
        settler->unknown_clusters++;
    }
    return LIFESIMD_OK;
}

/* A spaceship's envelope over the whole period would run round the torus. So shorter ones are tried, at
 * several times, since it may be passing something just now. */
static lifesimd_status divide_briefly(ls_settler *settler, int64_t period, bool *divided)
{
    const int64_t envelopes[] = {1, LS_USUAL_ENVELOPE, 4 * LS_USUAL_ENVELOPE};
    *divided = false;
    for (size_t i = 0; i < (period > LS_USUAL_ENVELOPE ? TRIES * LS_COUNT(envelopes) : 2) && !*divided; i++) {
        const int64_t envelope = envelopes[i % LS_COUNT(envelopes)];
        LS_TRY(i ? ls_settler_advance(settler, settler->map, GENERATIONS_BETWEEN_TRIES) : LIFESIMD_OK);
        settler->generation += i ? GENERATIONS_BETWEEN_TRIES : 0;
        const ls_cluster_search search = {LS_PLANE, ls_min(envelope, period),
                                          .longest_period =
                                              ls_min(ls_max(envelope, LS_USUAL_ENVELOPE), period)};
        LS_TRY(ls_clusters_find(settler, search));
        LS_TRY(follows_clusters(settler, period, divided));
    }
    return LIFESIMD_OK;
}

/* What the whole period shows to be apart is set aside, and the rest may then divide after all. */
static lifesimd_status divide(ls_settler *settler, int64_t period)
{
    bool divided = false;
    LS_TRY(divide_briefly(settler, period, &divided));
    if (divided)
        return LIFESIMD_OK;
    LS_TRY(divide_whole_period(settler, period));
    const uint64_t unknown = settler->unknown_clusters;
    if (!unknown || !settler->clusters.count)
        return LIFESIMD_OK;
    ls_clusters *aside = &settler->escaped;
    aside->count = 0;
    for (size_t i = 0; i < settler->clusters.count; i++) {
        ls_cluster_take(settler, &settler->clusters.items[i], settler->generation, settler->map);
        LS_TRY(ls_list_add(settler->ctx, aside, settler->clusters.items[i]));
    }
    LS_TRY(divide_briefly(settler, period, &divided));
    settler->unknown_clusters = divided ? 0 : unknown;
    settler->clusters.count = divided ? settler->clusters.count : 0;
    for (size_t i = 0; i < aside->count; i++)
        LS_TRY(ls_list_add(settler->ctx, &settler->clusters, aside->items[i]));
    return LIFESIMD_OK;
}

lifesimd_status ls_fate_on_board(ls_settler *settler, const ls_limits *limits, ls_outcome stable,
                                 ls_fate *fate)
{
    *fate = (ls_fate){stable.period, !stable.period && !limits->has_cap, stable};
    /* A board that lives on has gone once round its cycle. */
    fate->outcome.generation -= stable.population ? stable.period : 0;
    settler->generation = (int64_t)fate->outcome.generation;
    return fate->settled ? divide(settler, (int64_t)stable.period) : LIFESIMD_OK;
}
