/* What can be told of a tree from its distinct squares, however many cells they stand for. */
#ifndef LS_MEASURE_H
#define LS_MEASURE_H

#include "board/tree/memo.h"
#include "board/tree/square.h"

/* The live cells of a square. Calls may share a memo while the forest is not collected. */
ls_count ls_square_population(const ls_forest *forest, ls_square_id id, ls_memo *memo);

/* The same, for the part of a square that a window covers. */
ls_count ls_square_count(const ls_forest *forest, ls_square square, ls_rect window, ls_memo *memo);

lifesimd_status ls_tree_population(const ls_tree *tree, ls_count *population);

/* The smallest rectangle round the live cells. It is all zero if there are none. */
lifesimd_status ls_tree_box(const ls_tree *tree, ls_rect *box);

/* How many cells are live in both. */
lifesimd_status ls_trees_common(const ls_tree *first, const ls_tree *second, ls_count *common);

/* A hash of the cells in their places. Checkpoints store it, so it must never change. */
lifesimd_status ls_tree_hash(const ls_tree *tree, uint64_t *hash);

#endif
