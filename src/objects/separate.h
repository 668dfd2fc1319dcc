/* Telling the objects of a cluster apart, as apgsearch does. */
#ifndef LS_SEPARATE_H
#define LS_SEPARATE_H

#include "objects/cycle.h"
#include "objects/symmetry.h"

/* Takes the cells of one part, and may overwrite them. */
typedef lifesimd_status ls_part_fn(void *user, ls_cell *cells, size_t count);

/* Divides a cycle's first phase into parts that go on alone just as they do together, if there is a way. A
 * part may be divisible in turn. */
lifesimd_status ls_separate(ls_context *ctx, const ls_symmetry *symmetry, const ls_cycle *cycle,
                            ls_part_fn *take, void *user, bool *divided);

#endif
