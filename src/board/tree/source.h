/* Between trees and rows. */
#ifndef LS_TREE_SOURCE_H
#define LS_TREE_SOURCE_H

#include "board/tree/forest.h"
#include "rows/rows.h"

/* A window as a positional source that knows where it is empty, and can count. The tree must not change
 * meanwhile. */
lifesimd_status ls_tree_source(const ls_tree *tree, ls_rect window, ls_source **source);

/* The tree that such a source shows, or NULL for any other source. */
const ls_tree *ls_tree_behind(const ls_source *source);

/* Makes a tree from a source that shows this area of the plane. It has a new forest, unless it `may_share`
 * that of a tree behind the source. *tree is NULL if the budget has no room, which is no failure. */
lifesimd_status ls_tree_of_source(ls_context *ctx, ls_source *source, ls_rect area, bool may_share,
                                  ls_tree **tree);

#endif
