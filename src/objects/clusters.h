/* Dividing a board into clusters that do not touch each other. */
#ifndef LS_CLUSTERS_H
#define LS_CLUSTERS_H

#include "objects/settler.h"

/* Live cells that are no further apart than this, along both axes, have a neighbour in common. */
enum { LS_NEAR = 2 };

/* No object that is common in soups has a longer period. */
enum { LS_USUAL_ENVELOPE = 32 };

typedef struct {
    ls_rect window; /* Only clusters that have a live cell in it are found. */

    /* The envelope is every cell that is live in so many generations, the present one included. A cluster is
     * the live cells in one piece of it. So no two clusters touch in those generations. */
    int64_t generations;

    int64_t longest_period;

    /* Optional: the envelope of some earlier generations, which joins a dying spark to the spaceship that has
     * left it. It may be the settler's trial. */
    const ls_tilemap *past;

    bool counts_unknown; /* The search goes on past a cluster that is not a cycle. */
} ls_cluster_search;

/* Sets the settler's clusters and unknown_clusters from its map, which stays as it is. It overwrites the
 * envelope, and for more than one generation the trial. */
lifesimd_status ls_clusters_find(ls_settler *settler, ls_cluster_search search);

/* The same, but all live cells are one cluster. */
lifesimd_status ls_clusters_find_one(ls_settler *settler, int64_t longest_period);

#endif
