/* Proving that a pattern on the plane has settled.
 *
 * A proof divides the cells into clusters, each of which comes back when it is run alone. Two that stand
 * still never touch, since the envelope has kept them apart for a whole period. For the others, meeting.c
 * tells. */
#ifndef LS_PROOF_H
#define LS_PROOF_H

#include "objects/clusters.h"

/* If it succeeds, the settler has all clusters, with the spaceships that have escaped. */
lifesimd_status ls_prove(ls_settler *settler, ls_cluster_search search, bool *proved);

/* The same, with all cells of the map as one cluster. */
lifesimd_status ls_prove_as_one(ls_settler *settler, int64_t longest_period, bool *proved);

#endif
