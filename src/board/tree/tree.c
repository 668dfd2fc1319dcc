#include "board/tree/tree.h"

#include "board/tree/memo.h"

ls_square_id ls_make_middle(ls_forest *forest, ls_quarters quarters, int32_t level)
{
    if (level > LS_LEAF_LEVEL + 1) {
        for (size_t i = 0; i < 4; i++)
            quarters.ids[i] = ls_node_at(forest, quarters.ids[i])->children.ids[3 - i];
        return ls_make_node(forest, quarters);
    }
    enum { HALF = LS_LEAF_SIDE / 2 };
    ls_leaf middle;
    for (size_t lower = 0; lower < 2; lower++) {
        const uint32_t *west = ls_leaf_at(forest, quarters.ids[2 * lower])->rows + (lower ? 0 : HALF);
        const uint32_t *east = ls_leaf_at(forest, quarters.ids[2 * lower + 1])->rows + (lower ? 0 : HALF);
        for (size_t y = 0; y < HALF; y++)
            middle.rows[lower * HALF + y] = west[y] << HALF | east[y] >> HALF;
    }
    return ls_make_leaf(forest, &middle);
}

ls_square_id ls_root_at(const ls_tree *tree, int32_t level)
{
    ls_quarters quarters = ls_node_at(tree->forest, tree->root)->children;
    for (size_t i = 0; i < 4; i++) {
        for (int32_t own = tree->level; own < level; own++) {
            ls_quarters outer = {{0}};
            outer.ids[3 - i] = quarters.ids[i];
            quarters.ids[i] = ls_make_node(tree->forest, outer);
        }
    }
    return ls_make_node(tree->forest, quarters);
}

static bool has_only_middle(const ls_forest *forest, ls_quarters quarters)
{
    for (size_t i = 0; i < 16; i++)
        if (i % 4 != 3 - i / 4 && ls_node_at(forest, quarters.ids[i / 4])->children.ids[i % 4])
            return false;
    return true;
}

bool ls_tree_set_root(ls_tree *tree, ls_square_id root, int32_t level)
{
    ls_forest *forest = tree->forest;
    while (root != LS_NO_SQUARE && level > LS_LEAF_LEVEL + 1 &&
           has_only_middle(forest, ls_node_at(forest, root)->children))
        root = ls_make_middle(forest, ls_node_at(forest, root)->children, level--);
    if (root == LS_NO_SQUARE || forest->ctx->status != LIFESIMD_OK)
        return false;
    tree->root = root;
    tree->level = level;
    return true;
}

static ls_square_id write_square(ls_forest *forest, ls_square square, const ls_edit *edit)
{
    const ls_rect part = ls_rect_intersect(ls_square_rect(square), edit->window);
    if (!part.width || !part.height)
        return square.id;
    if (square.level > LS_LEAF_LEVEL) {
        ls_quarters children;
        for (size_t i = 0; i < 4; i++)
            if ((children.ids[i] = write_square(forest, ls_child_of(forest, square, i), edit)) ==
                LS_NO_SQUARE)
                return LS_NO_SQUARE;
        return ls_make_node(forest, children);
    }
    ls_leaf leaf = *ls_leaf_at(forest, square.id);
    for (int64_t y = part.y; y < part.y + part.height; y++) {
        uint8_t bytes[8];
        ls_store_cells(bytes, leaf.rows[y - square.y]);
        ls_edit_copy(edit, part.x, y, part.width, bytes, LS_LEAF_SIDE + part.x - square.x);
        leaf.rows[y - square.y] = (uint32_t)ls_load_cells(bytes);
    }
    return ls_make_leaf(forest, &leaf);
}

bool ls_tree_write(ls_tree *tree, const ls_edit *edit)
{
    if (ls_forest_prepare(tree->forest) != LIFESIMD_OK)
        return false;
    const int32_t level = ls_level_round(edit->window, tree->level);
    const ls_square root = ls_root_square(ls_root_at(tree, level), level);
    return root.id != LS_NO_SQUARE && ls_tree_set_root(tree, write_square(tree->forest, root, edit), level);
}

typedef struct {
    ls_forest *to;
    const ls_forest *from;
    ls_rect window;
    ls_memo memo;
} copier;

/* Each edge of the window cuts all squares of a level alike. So a copy depends only on which edges cut it. */
static ls_square_id copy_square(copier *self, ls_square square)
{
    if (!ls_square_meets(square, self->window))
        return 0;
    const ls_rect whole = ls_square_rect(square);
    const ls_rect part = ls_rect_intersect(whole, self->window);
    const ls_memo_key key = {square.id, (uint64_t)((part.x > whole.x) | (part.y > whole.y) << 1 |
                                                   (part.x + part.width < whole.x + whole.width) << 2 |
                                                   (part.y + part.height < whole.y + whole.height) << 3)};
    if (!key.detail && self->to == self->from)
        return square.id;
    if (square.level == LS_LEAF_LEVEL) {
        const ls_leaf leaf = ls_leaf_part(self->from, square, part);
        return ls_make_leaf(self->to, &leaf);
    }
    ls_count known = 0;
    if (ls_memo_get(&self->memo, key, &known))
        return self->memo.ctx->status == LIFESIMD_OK ? (ls_square_id)known : LS_NO_SQUARE;
    ls_quarters children;
    for (size_t i = 0; i < 4; i++)
        if ((children.ids[i] = copy_square(self, ls_child_of(self->from, square, i))) == LS_NO_SQUARE)
            return LS_NO_SQUARE;
    return (ls_square_id)ls_memo_put(&self->memo, key, ls_make_node(self->to, children));
}

bool ls_tree_copy(ls_tree *tree, const ls_tree *from, ls_rect window)
{
    if (ls_forest_prepare(tree->forest) != LIFESIMD_OK)
        return false;
    copier self = {tree->forest, from->forest, window, {.ctx = tree->forest->ctx}};
    const ls_square_id root = copy_square(&self, ls_tree_root(from));
    ls_memo_close(&self.memo);
    return ls_tree_set_root(tree, root, from->level);
}
