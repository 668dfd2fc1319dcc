#include "objects/escape.h"

#include "base/bits.h"
#include "board/tiles/tile.h"
#include "engine/sparse/sparse.h"
#include "objects/clusters.h"
#include "objects/meeting.h"

enum {
    /* Nothing spreads faster than a cell in each generation. */
    SAFE_DISTANCE = LS_LOOK_GENERATIONS + LS_NEAR + 1,
    GAP = SAFE_DISTANCE + 2, /* A spaceship's reach is a little larger than its present cells. */
    DEPTH = 64,              /* The gap is sought within so many cells of the edge. */
    MOST_ESCAPED = 1024,     /* Each is compared with all the others. */
    MOST_TILES = 2048,       /* In a larger pattern, finding spaceships costs more than stepping them. */
    SEARCH_WORK = 512,       /* What it costs to learn that some cells are not a spaceship. */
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
        const uint64_t own = (uint64_t)(across ? ls_tile_columns(tile, map->phase) << LS_TILE_HALO
                                               : ls_tile_rows(tile, map->phase))
                             << 32;
        lines |= at < 0 ? own << -at : own >> at;
    }
    return towards == RIGHT || towards == BOTTOM ? lines : __builtin_bswap64(ls_mirror_each_byte(lines));
}

/* How many lines lie outside the first gap, or 0 if there is none. */
static int64_t lines_beyond_gap(uint64_t lines)
{
    for (int64_t depth = 1; depth + GAP <= DEPTH; depth++)
        if (!(lines >> depth << (DEPTH - GAP)))
            return depth;
    return 0;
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
    LS_TRY(ls_clusters_find(settler, (ls_cluster_search){rim, 1, .longest_period = LS_LOOK_GENERATIONS}));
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

static bool is_safe(const ls_cluster *ship, int64_t generation, ls_rect box)
{
    const ls_rect reach = reach_of(ship, generation);
    for (side towards = LEFT; towards <= BOTTOM; towards++)
        if (heads_for(ship->cycle, towards) &&
            -edge_of(reach, (towards + 2) % LS_SIDES) - edge_of(box, towards) >= SAFE_DISTANCE)
            return true;
    return !box.width;
}

/* One that comes back widens the box, so all are looked at again. */
static lifesimd_status bring_back(ls_settler *settler, ls_rect box)
{
    ls_clusters *escaped = &settler->escaped;
    for (size_t i = 0; i < escaped->count;) {
        ls_cluster *ship = &escaped->items[i++];
        if (is_safe(ship, settler->generation, box))
            continue;
        LS_TRY(ls_cluster_draw(ship, settler->generation, settler->map));
        box = ls_rect_round(box, reach_of(ship, settler->generation));
        *ship = escaped->items[--escaped->count];
        i = 0;
    }
    return LIFESIMD_OK;
}

/* Only a side that moves out at a steady pace is worth a closer look. */
lifesimd_status ls_escape_look(ls_settler *settler, ls_spread *spread)
{
    ls_rect box = ls_tilemap_bounds(settler->map);
    for (side towards = LEFT; towards <= BOTTOM; towards++) {
        const int64_t move = edge_of(box, towards) - spread->edges[towards];
        if (box.width && move > 0 && move == spread->moves[towards] && settler->map->count <= MOST_TILES &&
            settler->escaped.count < MOST_ESCAPED)
            LS_TRY(let_escape(settler, &box, towards));
        spread->moves[towards] = move;
        spread->edges[towards] = edge_of(box, towards);
    }
    settler->work += (settler->map->count + settler->escaped.count) / 4;
    return bring_back(settler, box);
}
