/* The clusters of a board with edges that is known to repeat. */
#include "objects/clusters.h"
#include "objects/fate.h"

enum { SHORT_ENVELOPE = 32, TRIES = 4, GENERATIONS_BETWEEN_TRIES = 20 };

#define LEAST_GENERATIONS ((uint64_t)1 << 17)
#define MOST_GENERATIONS ((uint64_t)1 << 22)
#define ALONE_CELL_UPDATES ((uint64_t)1 << 39)

uint64_t ls_bounded_generations(const ls_limits *limits, ls_rect area)
{
    if (limits->has_cap)
        return limits->cap;
    const uint64_t affordable =
        limits->is_in_batch ? 0 : ALONE_CELL_UPDATES / (uint64_t)area.width / (uint64_t)area.height;
    return ls_max_u(LEAST_GENERATIONS, ls_min_u(affordable, MOST_GENERATIONS));
}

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

/* A spaceship's envelope over the whole period would run round the torus. So shorter ones are tried first, at
 * several times, since it may be passing something just now. */
static lifesimd_status divide(ls_settler *settler, int64_t period)
{
    for (int32_t i = 0; i < (period > SHORT_ENVELOPE ? 2 * TRIES : 2); i++) {
        const int64_t envelope = i % 2 ? ls_min(period, SHORT_ENVELOPE) : 1;
        bool follows = false;
        LS_TRY(
            ls_clusters_find(settler, (ls_cluster_search){LS_PLANE, envelope,
                                                          .longest_period = ls_min(period, SHORT_ENVELOPE)}));
        LS_TRY(follows_clusters(settler, period, &follows));
        if (follows)
            return LIFESIMD_OK;
        LS_TRY(ls_settler_advance(settler, settler->map, GENERATIONS_BETWEEN_TRIES));
        settler->generation += GENERATIONS_BETWEEN_TRIES;
    }
    return divide_whole_period(settler, period);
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
