#include "objects/escape.h"

#include "base/bits.h"
#include "board/tiles/tile.h"
#include "engine/sparse/sparse.h"
#include "objects/clusters.h"
#include "objects/meeting.h"

enum {
    SEARCH_GENERATIONS = 2 * LS_LOOK_GENERATIONS, /* A spaceship is noticed if its period divides this. */

    /* Nothing spreads faster than a cell in each generation. The rest is for a spaceship's other phases. */
    GAP = LS_LOOK_GENERATIONS + LS_NEAR + 3,
    DEPTH = 64,          /* The gap is sought within so many cells of the edge. */
    MOST_ESCAPED = 1024, /* Each is compared with all the others. */
    MOST_TILES = 2048,   /* In a larger pattern, finding spaceships costs more than stepping them. */
    SEARCH_WORK = 512,   /* What it costs to learn that some cells are not a spaceship. */
};

typedef enum { LEFT, TOP, RIGHT, BOTTOM } side;

/* The coordinate of a box's outermost cells on a side, with the sign that makes it grow outwards. */
static int64_t edge_of(ls_rect box, side towards)
{
    const int64_t edges[LS_SIDES] = {-box.x, -box.y, box.x + box.width - 1, box.y + box.height - 1};
    return edges[towards];
}

/* The outermost lines of a box on a side. */
static ls_rect rim_of(ls_rect box, side towards, int64_t lines)
{
    const ls_rect rims[LS_SIDES] = {{box.x, box.y, lines, box.height},
                                    {box.x, box.y, box.width, lines},
                                    {box.x + box.width - lines, box.y, lines, box.height},
                                    {box.x, box.y + box.height - lines, box.width, lines}};
    return rims[towards];
}

static bool heads_for(const ls_cycle *cycle, side towards)
{
    return edge_of((ls_rect){cycle->dx, cycle->dy, 1, 1}, towards) > 0;
}

/* Bit n says whether the nth line from the edge has a live cell. */
static uint64_t live_lines(const ls_tilemap *map, ls_rect box, side towards)
{
    const ls_rect rim = rim_of(box, towards, DEPTH);
    const bool across = towards == LEFT || towards == RIGHT;
    uint64_t lines = 0; /* From the left or the top, at the top bit. */
    for (ls_tile_id id = 1; id < map->first_unused; id++) {
        const ls_tile *tile = ls_tile_at(map, id);
        const ls_rect rect = ls_tile_rect(map, tile->column, tile->row, map->phase);
        const int64_t at = across ? rect.x - rim.x : rect.y - rim.y;
        if (at <= -LS_TILE_SIDE || at >= DEPTH)
            continue;
        const uint64_t own =
            (uint64_t)(across ? ls_tile_columns(tile, map->phase) : ls_tile_rows(tile, map->phase))
            << (32 + LS_TILE_HALO);
        lines |= at < 0 ? own << -at : own >> at;
    }
    return towards == RIGHT || towards == BOTTOM ? lines : __builtin_bswap64(ls_mirror_each_byte(lines));
}

/* How many lines lie outside the first gap, or 0 if there is none. */
static int64_t lines_beyond_gap(uint64_t lines)
{
    uint64_t gaps = ~lines; /* Bit n comes to say that a gap starts at line n. */
    for (int32_t length = 1; length < GAP; length += length)
        gaps &= gaps >> ls_min(length, GAP - length);
    return gaps ? __builtin_ctzll(gaps) : 0;
}

static bool meets_any(const ls_cluster *cluster, const ls_cluster *others, size_t count, int64_t from)
{
    for (size_t i = 0; i < count; i++)
        if (ls_meeting_of(cluster, &others[i], from) != LS_NEVER)
            return true;
    return false;
}

/* Takes the cells beyond a gap off the map, if they are all spaceships that leave by this side. */
static lifesimd_status let_escape(ls_settler *settler, ls_rect *box, side towards)
{
    const int64_t lines = lines_beyond_gap(live_lines(settler->map, *box, towards));
    if (!lines)
        return LIFESIMD_OK;
    const ls_rect rim = rim_of(*box, towards, lines);
    const ls_clusters *found = &settler->clusters;
    ls_clusters *escaped = &settler->escaped;
    LS_TRY(ls_clusters_find(settler, (ls_cluster_search){rim, 1, .longest_period = SEARCH_GENERATIONS}));
    bool escapes = !settler->unknown_clusters;
    for (const ls_cluster *cluster = found->items; escapes && cluster < found->items + found->count;
         cluster++)
        escapes = heads_for(cluster->cycle, towards) &&
                  !meets_any(cluster, found->items, (size_t)(cluster - found->items), settler->generation) &&
                  !meets_any(cluster, escaped->items, escaped->count, settler->generation);
    if (!escapes) {
        settler->work += SEARCH_WORK;
        return LIFESIMD_OK;
    }
    for (size_t i = 0; i < found->count; i++)
        LS_TRY(ls_list_add(settler->ctx, escaped, found->items[i]));
    LS_TRY(ls_sparse_erase(settler->map, rim));
    *box = ls_tilemap_bounds(settler->map);
    return LIFESIMD_OK;
}

static ls_rect reach_of(const ls_cluster *cluster, int64_t generation)
{
    const ls_placed placed = ls_cluster_at(cluster, generation);
    const ls_rect reach = cluster->cycle->reach;
    return (ls_rect){placed.x + reach.x, placed.y + reach.y, reach.width, reach.height};
}

/* For how many generations nothing in the box can come near the spaceship. */
static int64_t safe_generations(const ls_cluster *ship, int64_t generation, ls_rect box)
{
    const ls_rect reach = reach_of(ship, generation);
    int64_t distance = 0;
    for (side towards = LEFT; towards <= BOTTOM; towards++)
        if (heads_for(ship->cycle, towards))
            distance = ls_max(distance, -edge_of(reach, (towards + 2) % LS_SIDES) - edge_of(box, towards));
    return distance - LS_NEAR - 1;
}

/* One that comes back widens the box, so all are looked at again. */
static lifesimd_status bring_back(ls_settler *settler, ls_rect box, ls_spread *spread)
{
    ls_clusters *escaped = &settler->escaped;
    spread->safe_until = LS_NEVER;
    for (size_t i = 0; i < escaped->count && box.width;) {
        ls_cluster *ship = &escaped->items[i++];
        const int64_t generations = safe_generations(ship, settler->generation, box);
        if (generations >= LS_LOOK_GENERATIONS) {
            spread->safe_until = ls_min(spread->safe_until, settler->generation + generations);
            continue;
        }
        LS_TRY(ls_cluster_draw(ship, settler->generation, settler->map));
        box = ls_rect_round(box, reach_of(ship, settler->generation));
        *ship = escaped->items[--escaped->count];
        i = 0;
    }
    return LIFESIMD_OK;
}

/* Only a side that moves out at a steady pace is worth a closer look. */
static lifesimd_status search(ls_settler *settler, ls_rect *box, ls_spread *spread)
{
    for (side towards = LEFT; towards <= BOTTOM; towards++) {
        const int64_t move = edge_of(*box, towards) - spread->edges[towards];
        if (box->width && move > 0 && move == spread->moves[towards])
            LS_TRY(let_escape(settler, box, towards));
        spread->moves[towards] = move;
        spread->edges[towards] = edge_of(*box, towards);
    }
    return LIFESIMD_OK;
}

lifesimd_status ls_escape_look(ls_settler *settler, ls_spread *spread)
{
    const bool searches = settler->generation % SEARCH_GENERATIONS == 0 &&
                          settler->map->count <= MOST_TILES && settler->escaped.count < MOST_ESCAPED;
    if (!searches &&
        (!settler->escaped.count || settler->generation + LS_LOOK_GENERATIONS <= spread->safe_until))
        return LIFESIMD_OK;
    ls_rect box = ls_tilemap_bounds(settler->map);
    LS_TRY(searches ? search(settler, &box, spread) : LIFESIMD_OK);
    settler->work += (settler->map->count + settler->escaped.count) / 2;
    return bring_back(settler, box, spread);
}
