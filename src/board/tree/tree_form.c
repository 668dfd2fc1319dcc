/* The form in which a plane is a tree, so that a square which repeats is held once. */
#include "base/memory.h"
#include "board/tree/collect.h"
#include "board/tree/measure.h"
#include "board/tree/source.h"
#include "board/tree/tree.h"

/* A forest keeps within the budget by itself, so any limit only allows it to give up. */
static lifesimd_status fill(ls_board *board, ls_source *source, uint64_t most_bytes)
{
    ls_tree *tree = NULL;
    LS_TRY(ls_tree_of_source(board->ctx, source, board->meta.area, false, &tree));
    board->cells = tree;
    if (!tree && most_bytes == UINT64_MAX)
        return ls_budget_refuse(board->ctx);
    ls_rect box = {0};
    LS_TRY(tree && !ls_rect_holds(LS_PLANE, board->meta.area) ? ls_tree_box(tree, &box) : LIFESIMD_OK);
    return ls_rect_holds(LS_PLANE, box) ? LIFESIMD_OK : ls_refuse_far_cell(board->ctx);
}

static lifesimd_status write_window(ls_board *board, const ls_edit *edit)
{
    ls_tree *tree = board->cells;
    if (ls_tree_write(tree, edit))
        return LIFESIMD_OK;
    ls_collection collection = ls_collection_begin(tree->forest);
    LS_TRY(ls_collection_end(&collection, 0));
    return ls_tree_write(tree, edit) ? LIFESIMD_OK : ls_budget_refuse(board->ctx);
}

static lifesimd_status open_window(const ls_board *board, ls_rect window, ls_source **source)
{
    return ls_tree_source(board->cells, window, source);
}

static lifesimd_status count(const ls_board *board, ls_count *population)
{
    return ls_tree_population(board->cells, population);
}

static lifesimd_status find_box(const ls_board *board, ls_rect *box)
{
    return ls_tree_box(board->cells, box);
}

/* No more bytes hold a live cell than there are live cells. */
static uint64_t live_bytes(const ls_board *board)
{
    ls_count population = 0;
    ls_tree_population(board->cells, &population);
    return ls_min_u(ls_count_saturated(population), UINT64_MAX - 1);
}

static lifesimd_status common(const ls_board *first, const ls_board *second, ls_count *count)
{
    return ls_trees_common(first->cells, second->cells, count);
}

static lifesimd_status branch(const ls_board *board, void **cells)
{
    const ls_tree *tree = board->cells;
    ls_tree *other = NULL;
    LS_TRY(ls_tree_new(board->ctx, tree, &other));
    other->root = tree->root;
    other->level = tree->level;
    *cells = other;
    return LIFESIMD_OK;
}

static void close_tree(void *cells)
{
    ls_tree_free(cells);
}

const ls_form ls_form_tree = {
    .fill = fill,
    .write = write_window,
    .open = open_window,
    .population = count,
    .box = find_box,
    .live_bytes = live_bytes,
    .branch = branch,
    .close = close_tree,
    .common = common,
    .shares_squares = true,
};
