#include "engine/hash/survey.h"

#include "board/tree/measure.h"

enum {
    SAMPLES = 48,
    PERIOD = 8,      /* What is the same after so many generations would sleep as tiles. */
    THIN_CELLS = 24, /* A leaf with fewer has a small object, which takes twice its area in tiles. */
    LEAF_CELLS = LS_LEAF_SIDE * LS_LEAF_SIDE,
};

/* The leaf that holds the live cell of this number, in the order of the tree. */
static ls_square leaf_with(const ls_tree *tree, ls_count number, ls_memo *memo)
{
    ls_square square = ls_tree_root(tree);
    while (square.level > LS_LEAF_LEVEL) {
        const ls_square parent = square;
        for (size_t i = 0; i < 4; i++) {
            square = ls_child_of(tree->forest, parent, i);
            const ls_count cells = ls_square_population(tree->forest, square.id, memo);
            if (number < cells)
                break;
            number -= cells;
        }
    }
    return square;
}

static const ls_leaf *leaf_at(const ls_tree *tree, int64_t x, int64_t y)
{
    ls_square square = ls_tree_root(tree);
    if (!ls_square_meets(square, (ls_rect){x, y, 1, 1}))
        square.id = 0;
    while (square.id && square.level > LS_LEAF_LEVEL) {
        const ls_square last = ls_quarter_of(square, 3);
        square = ls_child_of(tree->forest, square, 2 * (size_t)(y >= last.y) + (x >= last.x));
    }
    return ls_leaf_at(tree->forest, square.id);
}

/* Looks at a square that has a leaf's size, and lies across one of its corners. */
static bool changes(const ls_stepper *stepper, const ls_board *board, ls_square leaf, size_t corner,
                    bool *live)
{
    const ls_tree *tree = ls_board_cells(board, &ls_form_tree);
    const ls_rule *rule = &board->meta.world.rule;
    const ls_leaf *quarters[4];
    for (size_t i = 0; i < 4; i++)
        quarters[i] = leaf_at(tree, leaf.x + ((int64_t)(i % 2) - (int64_t)(corner % 2)) * LS_LEAF_SIDE,
                              leaf.y + ((int64_t)(i / 2) - (int64_t)(corner / 2)) * LS_LEAF_SIDE);
    ls_leaf middles[2];
    for (int32_t i = 0; i < 2; i++)
        ls_rule_step_leaves(rule, stepper->kernel, quarters, i * PERIOD, &middles[i]);
    *live = !ls_keys_equal(LS_LEAVES, middles, ls_leaf_at(tree->forest, 0));
    return !ls_keys_equal(LS_LEAVES, &middles[0], &middles[1]);
}

/* The samples are live cells, evenly spread, so a leaf is met in proportion to its population. */
ls_activity ls_sample_tree(const ls_stepper *stepper, const ls_board *board)
{
    const ls_tree *tree = ls_board_cells(board, &ls_form_tree);
    ls_memo memo LS_MEMO_CLOSED_AT_EXIT = {.ctx = board->ctx};
    const ls_count population = ls_square_population(tree->forest, tree->root, &memo);
    ls_activity activity = {0};
    for (uint32_t i = 0; i < SAMPLES && population; i++) {
        const ls_square leaf = leaf_with(tree, (ls_count)((double)population * (i + 0.5) / SAMPLES), &memo);
        const ls_count own = ls_square_population(tree->forest, leaf.id, &memo);
        const double cells =
            (own < THIN_CELLS ? 2 : 1) * LEAF_CELLS * (double)population / SAMPLES / (double)(own ? own : 1);
        bool live = false;
        bool changing = false;
        for (size_t corner = i; !live && corner < i + 4; corner++)
            changing = changes(stepper, board, leaf, corner % 4, &live);
        activity.occupied_cells += cells;
        activity.changing_cells += changing ? cells : 0;
    }
    /* Samples that find no change show only that there is little. */
    activity.changing_cells += activity.occupied_cells / SAMPLES / 2;
    return activity;
}
