/* Macrocell (.mc): from a file's nodes to cells. They become a tree on the plane, and are otherwise drawn. */
#include "format/pattern/pattern.h"

#include "base/memory.h"
#include "board/tree/tree.h"

enum {
    WORD_LEVEL = 6,
    BLOCK_BYTES = 2 * LS_CANVAS_TILE_BYTES,
    /* Nodes that describe no more blocks than this may overflow the budget onto the disk. */
    FREE_BLOCKS = 1 << 18,
    BLOCKS_PER_NODE = 16,
};

static lifesimd_status draw_words(ls_nodes *nodes, ls_node square, uint64_t *rows, uint32_t x)
{
    if (square.level <= LS_PICTURE_LEVEL) {
        for (uint32_t y = 0; y < 8; y++)
            rows[y] |= (square.cells << 8 * y & (uint64_t)0xff << 56) >> x;
        return LIFESIMD_OK;
    }
    const uint32_t half = 1U << (square.level - 1);
    for (uint32_t i = 0; i < 4; i++) {
        ls_node child;
        LS_TRY(ls_nodes_get(nodes, square.children[i], &child));
        if (child.blocks)
            LS_TRY(draw_words(nodes, child, rows + (size_t)(i / 2) * half, x + i % 2 * half));
    }
    return LIFESIMD_OK;
}

static lifesimd_status draw(ls_canvas *canvas, ls_nodes *nodes, ls_node square, int64_t x, int64_t y)
{
    if (!square.blocks)
        return LIFESIMD_OK;
    if (square.level <= WORD_LEVEL) {
        uint64_t rows[64] = {0};
        LS_TRY(draw_words(nodes, square, rows, 0));
        for (int64_t i = 0; i < 64; i++)
            LS_TRY(ls_canvas_add(canvas, x, y + i, rows[i]));
        return ls_poll(nodes->ctx);
    }
    const int64_t half = (int64_t)1 << (square.level - 1);
    for (int64_t i = 0; i < 4; i++) {
        ls_node child;
        LS_TRY(ls_nodes_get(nodes, square.children[i], &child));
        LS_TRY(draw(canvas, nodes, child, x + i % 2 * half, y + i / 2 * half));
    }
    return LIFESIMD_OK;
}

/* `ids` has the square of each node that has been made already, and 0 for the others. */
static ls_square_id make_square(ls_forest *forest, ls_nodes *nodes, uint32_t number, ls_square_id *ids)
{
    ls_node node;
    if (!number || ids[number])
        return ids[number];
    if (ls_nodes_get(nodes, number, &node) != LIFESIMD_OK ||
        (number % 4096 == 0 && ls_poll(nodes->ctx) != LIFESIMD_OK))
        return LS_NO_SQUARE;
    if (!node.blocks)
        return 0;
    if (node.level > LS_LEAF_LEVEL) {
        ls_quarters children;
        for (size_t i = 0; i < 4; i++)
            if ((children.ids[i] = make_square(forest, nodes, node.children[i], ids)) == LS_NO_SQUARE)
                return LS_NO_SQUARE;
        return ids[number] = ls_make_node(forest, children);
    }
    uint64_t rows[LS_LEAF_SIDE] = {0};
    if (draw_words(nodes, node, rows, 0) != LIFESIMD_OK)
        return LS_NO_SQUARE;
    ls_leaf leaf;
    for (size_t y = 0; y < LS_LEAF_SIDE; y++)
        leaf.rows[y] = (uint32_t)(rows[y] >> LS_LEAF_SIDE);
    return ids[number] = ls_make_leaf(forest, &leaf);
}

/* Leaves pattern->tree NULL if it does not fit. */
static lifesimd_status make_tree(ls_pattern *pattern, ls_nodes *nodes, int32_t level)
{
    ls_context *ctx = nodes->ctx;
    const uint64_t id_bytes = nodes->count * sizeof(ls_square_id);
    if (id_bytes > ls_budget_spare(ctx) / 2)
        return LIFESIMD_OK;
    LS_TRY(ls_tree_new(ctx, NULL, &pattern->tree));
    ls_forest *forest = pattern->tree->forest;
    LS_TRY(ls_forest_prepare(forest));
    ls_square_id *ids = ls_alloc(ctx, id_bytes);
    if (!ids || !ls_tree_set_root(pattern->tree, make_square(forest, nodes, nodes->count - 1, ids), level)) {
        ls_tree_free(pattern->tree);
        pattern->tree = NULL;
    }
    ls_free(ctx, ids);
    return ctx->status;
}

lifesimd_status ls_macrocell_expand(ls_pattern *pattern, ls_nodes *nodes, ls_node root)
{
    ls_context *ctx = nodes->ctx;
    const bool stays = ls_pattern_stays(pattern);
    LS_TRY(stays && root.level > LS_LEAF_LEVEL ? make_tree(pattern, nodes, (int32_t)root.level)
                                               : LIFESIMD_OK);
    if (pattern->tree)
        return LIFESIMD_OK;
    const uint64_t bytes = ls_multiply_saturated(root.blocks, BLOCK_BYTES);
    if (bytes <= ls_budget_left(ctx) ||
        root.blocks <= FREE_BLOCKS + (uint64_t)BLOCKS_PER_NODE * nodes->count) {
        const ls_square place = ls_root_square(0, (int32_t)root.level);
        return draw(&pattern->canvas, nodes, root, place.x, place.y);
    }
    if (stays)
        return ls_budget_refuse(ctx);
    return ls_fail(
        ctx, LIFESIMD_ENOMEM,
        "%s: its cells need a memory budget of %s %s; raise --memory, or leave it on the plane as it is",
        pattern->text.in->name, bytes == UINT64_MAX ? "more than" : "about", ls_size_text(bytes).text);
}
