/* Freeing the squares that are no longer of use. */
#ifndef LS_COLLECT_H
#define LS_COLLECT_H

#include "board/tree/forest.h"

typedef struct {
    ls_forest *forest;
    uint64_t kept[LS_KINDS], most[LS_KINDS];
    uint32_t rank; /* Of the results that are being kept. */
} ls_collection;

/* Starts by keeping the forest's trees. */
ls_collection ls_collection_begin(ls_forest *forest);

/* Keeps a square, but not its results. It accepts any id from LS_SQUARE_END on too. */
void ls_collection_keep(ls_collection *collection, ls_square_id id);

/* The share of the places that are kept so far, for the kind that has the larger one. */
double ls_collection_share(const ls_collection *collection);

/* Also keeps the results that are likeliest to be needed again, up to that share in all, and frees the rest.
 */
lifesimd_status ls_collection_end(ls_collection *collection, double share);

#endif
