/* What one thread needs to run boards until they have settled, and to find their objects. */
#ifndef LS_SETTLER_H
#define LS_SETTLER_H

#include "board/tiles/tilemap.h"
#include "objects/cycle.h"

/* A cycle whose first phase has its corner at x, y in this generation. It is one object, or several that lie
 * close together. */
typedef struct {
    ls_cycle *cycle;
    int64_t x, y, generation;
} ls_cluster;

typedef LS_LIST(ls_cluster) ls_clusters;

/* A row of 32 cells, from the top bit, on its way into a cluster. Beyond a join, it shows so far from the
 * cells that it stands for. */
typedef struct {
    int64_t x, y, beyond_x, beyond_y;
    uint32_t cells;
    uint32_t tile; /* Its id in the envelope. */
} ls_piece;

typedef struct {
    ls_context *ctx;
    const ls_kernel *kernel;
    ls_world world;
    ls_rect area;        /* Of a board with edges. */
    bool is_one_of_many; /* Other threads have settlers of their own. */

    ls_tilemap *map;    /* The board. */
    int64_t generation; /* The map's, counted from the start. */
    uint64_t work; /* In visits of tiles. It depends on nothing but the board, and so may decide things. */

    ls_clusters clusters;
    uint64_t unknown_clusters; /* Of a board with edges: those that would not repeat on the plane. */

    ls_cycles cycles;

    /* Room to work in. */
    ls_tilemap *origin, *trial, *envelope;
    ls_cells cells;
    LS_LIST(ls_piece) pieces;
    ls_clusters escaped; /* Clusters that have been taken off the map. */
} ls_settler;

/* The caller sets the members before `map`, and zeroes the rest. It must be closed after a failure too. */
lifesimd_status ls_settler_open(ls_settler *settler);
void ls_settler_close(ls_settler *settler);

/* Steps one of the settler's maps, and adds to its work. */
lifesimd_status ls_settler_advance(ls_settler *settler, ls_tilemap *map, int64_t generations);

/* Its work, as progress counts it. */
double ls_settler_cell_updates(const ls_settler *settler);

/* Where a cluster's cells are in a generation, which may lie before its own. */
typedef struct {
    const ls_phase *phase;
    int64_t x, y; /* What to add to the phase's cells. */
} ls_placed;

static inline ls_placed ls_cluster_at(const ls_cluster *cluster, int64_t generation)
{
    const ls_cycle *cycle = cluster->cycle;
    const int64_t phase = ls_modulo(generation - cluster->generation, cycle->period);
    const int64_t periods = (generation - cluster->generation - phase) / cycle->period;
    return (ls_placed){&cycle->phases[phase], cluster->x + periods * cycle->dx,
                       cluster->y + periods * cycle->dy};
}

uint64_t ls_clusters_population(const ls_clusters *clusters, int64_t generation);

/* The least common multiple of their periods, or 0 if that passes 2^64 - 1. */
uint64_t ls_clusters_period(const ls_clusters *clusters);

/* Adds a cluster's cells to a map of the plane. */
lifesimd_status ls_cluster_draw(const ls_cluster *cluster, int64_t generation, ls_tilemap *map);

/* Takes them off a map of the settler's grid, as long as they are there, and says whether all were. */
bool ls_cluster_take(const ls_settler *settler, const ls_cluster *cluster, int64_t generation,
                     ls_tilemap *map);

/* Whether a map holds the settler's clusters as they are in this generation, and nothing else. It overwrites
 * the envelope. */
lifesimd_status ls_settler_matches(ls_settler *settler, const ls_tilemap *map, int64_t generation,
                                   bool *matches);

#endif
