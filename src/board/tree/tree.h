/* Changing the cells of a tree. Its root is always the least one that holds its live cells. */
#ifndef LS_TREE_H
#define LS_TREE_H

#include "board/form.h"
#include "board/tree/square.h"

/* The middle of the square of this level that four others would make, or LS_NO_SQUARE. */
ls_square_id ls_make_middle(ls_forest *forest, ls_quarters quarters, int32_t level);

/* The tree's cells as a root of a higher level, or LS_NO_SQUARE. */
ls_square_id ls_root_at(const ls_tree *tree, int32_t level);

/* These return false if the run has failed or the forest has no room, and the tree is then as it was. Only
 * the first needs ls_forest_prepare, and it accepts LS_NO_SQUARE. */
bool ls_tree_set_root(ls_tree *tree, ls_square_id root, int32_t level);
bool ls_tree_write(ls_tree *tree, const ls_edit *edit);

/* Gives the tree the cells that a window of another has, in their places. The forests may differ. */
bool ls_tree_copy(ls_tree *tree, const ls_tree *from, ls_rect window);

#endif
