#include "board/tree/measure.h"

#include "base/bits.h"
#include "board/compare.h"

typedef enum { LEFT, TOP, RIGHT, BOTTOM } side;

/* The quarters along each side. The other two lie along the opposite one. */
static const size_t along[4][2] = {[LEFT] = {0, 2}, [TOP] = {0, 1}, [RIGHT] = {1, 3}, [BOTTOM] = {2, 3}};

static ls_square_id child(const ls_forest *forest, ls_square_id id, size_t index)
{
    return ls_node_at(forest, id)->children.ids[index];
}

static uint64_t count_leaf(const ls_leaf *leaf)
{
    return ls_bits_count((const uint8_t *)leaf, sizeof *leaf);
}

ls_count ls_square_population(const ls_forest *forest, ls_square_id id, ls_memo *memo)
{
    if (ls_kind_of(id) == LS_LEAVES)
        return count_leaf(ls_leaf_at(forest, id));
    ls_tree_node *node = ls_node_at(forest, id);
    ls_count sum = node->population;
    if (!id || sum || ls_memo_get(memo, (ls_memo_key){id, 0}, &sum))
        return sum;
    for (size_t i = 0; i < 4; i++)
        sum += ls_square_population(forest, node->children.ids[i], memo);
    if (sum > UINT32_MAX || memo->ctx->status != LIFESIMD_OK)
        return ls_memo_put(memo, (ls_memo_key){id, 0}, sum);
    return node->population = (uint32_t)sum;
}

static uint64_t count_part(const ls_forest *forest, ls_square leaf, ls_rect part)
{
    const ls_leaf kept = ls_leaf_part(forest, leaf, part);
    return count_leaf(&kept);
}

/* The live cells within `depth` of the left side or the top. A straight cut meets all squares of a level at
 * the same depth, so it has few distinct counts, however long it is. */
static ls_count count_margin(const ls_forest *forest, ls_square_id id, int32_t level, side from,
                             int64_t depth, ls_memo *memo)
{
    if (!id || depth <= 0)
        return 0;
    if (depth >> level)
        return ls_square_population(forest, id, memo);
    if (level == LS_LEAF_LEVEL)
        return count_part(forest, (ls_square){id, .level = level},
                          from == LEFT ? (ls_rect){0, 0, depth, LS_LEAF_SIDE}
                                       : (ls_rect){0, 0, LS_LEAF_SIDE, depth});
    const ls_memo_key key = {id | (uint64_t)from << 32, (uint64_t)depth};
    ls_count sum = 0;
    if (ls_memo_get(memo, key, &sum))
        return sum;
    const int64_t half = (int64_t)1 << (level - 1);
    for (size_t i = 0; i < 2; i++)
        sum +=
            count_margin(forest, child(forest, id, along[from][i]), level - 1, from, depth, memo) +
            count_margin(forest, child(forest, id, along[from + 2][i]), level - 1, from, depth - half, memo);
    return ls_memo_put(memo, key, sum);
}

/* Only the squares at the window's corners are cut both ways. */
ls_count ls_square_count(const ls_forest *forest, ls_square square, ls_rect window, ls_memo *memo)
{
    const ls_rect whole = ls_square_rect(square);
    const ls_rect part = ls_rect_intersect(whole, window);
    if (!square.id || !part.width || !part.height)
        return 0;
    if (part.width == whole.width || part.height == whole.height) {
        const side from = part.width == whole.width ? TOP : LEFT;
        const int64_t start = from == TOP ? part.y - whole.y : part.x - whole.x;
        const int64_t end = start + (from == TOP ? part.height : part.width);
        return count_margin(forest, square.id, square.level, from, end, memo) -
               count_margin(forest, square.id, square.level, from, start, memo);
    }
    if (square.level == LS_LEAF_LEVEL)
        return count_part(forest, square, part);
    ls_count sum = 0;
    for (size_t i = 0; i < 4; i++)
        sum += ls_square_count(forest, ls_child_of(forest, square, i), window, memo);
    return sum;
}

lifesimd_status ls_tree_population(const ls_tree *tree, ls_count *population)
{
    ls_memo memo LS_MEMO_CLOSED_AT_EXIT = {.ctx = tree->forest->ctx};
    *population = ls_square_population(tree->forest, tree->root, &memo);
    return memo.ctx->status;
}

static int64_t gap_in_leaf(const ls_leaf *leaf, side from)
{
    uint32_t columns = 0;
    uint32_t rows = 0;
    for (size_t y = 0; y < LS_LEAF_SIDE; y++) {
        columns |= leaf->rows[y];
        rows = rows << 1 | (leaf->rows[y] != 0);
    }
    const uint32_t lines = from == LEFT || from == RIGHT ? columns : rows;
    return from == LEFT || from == TOP ? __builtin_clz(lines) : __builtin_ctz(lines);
}

/* How far the nearest live cell is from one side. */
static int64_t gap(const ls_forest *forest, ls_square_id id, int32_t level, side from, ls_memo *memo)
{
    if (!id)
        return (int64_t)1 << level;
    if (level == LS_LEAF_LEVEL)
        return gap_in_leaf(ls_leaf_at(forest, id), from);
    ls_count known = 0;
    if (ls_memo_get(memo, (ls_memo_key){id, from}, &known))
        return (int64_t)known;
    const bool near = child(forest, id, along[from][0]) || child(forest, id, along[from][1]);
    const size_t *pair = along[near ? from : (from + 2) % 4];
    const int64_t least = ls_min(gap(forest, child(forest, id, pair[0]), level - 1, from, memo),
                                 gap(forest, child(forest, id, pair[1]), level - 1, from, memo));
    return (int64_t)ls_memo_put(memo, (ls_memo_key){id, from},
                                (uint64_t)(near ? least : least + ((int64_t)1 << (level - 1))));
}

lifesimd_status ls_tree_box(const ls_tree *tree, ls_rect *box)
{
    ls_memo memo LS_MEMO_CLOSED_AT_EXIT = {.ctx = tree->forest->ctx};
    int64_t gaps[4];
    for (side from = LEFT; from <= BOTTOM; from++)
        gaps[from] = gap(tree->forest, tree->root, tree->level, from, &memo);
    const ls_rect root = ls_square_rect(ls_tree_root(tree));
    *box = tree->root
               ? (ls_rect){root.x + gaps[LEFT], root.y + gaps[TOP], root.width - gaps[LEFT] - gaps[RIGHT],
                           root.height - gaps[TOP] - gaps[BOTTOM]}
               : (ls_rect){0};
    return memo.ctx->status;
}

static ls_count common_to(const ls_forest *const forests[2], ls_square_id first, ls_square_id second,
                          ls_memo *memo)
{
    if (!first || !second)
        return 0;
    if (first == second && forests[0] == forests[1])
        return ls_square_population(forests[0], first, memo);
    if (ls_kind_of(first) == LS_LEAVES) {
        ls_leaf both = *ls_leaf_at(forests[0], first);
        for (size_t y = 0; y < LS_LEAF_SIDE; y++)
            both.rows[y] &= ls_leaf_at(forests[1], second)->rows[y];
        return count_leaf(&both);
    }
    ls_count sum = 0;
    if (ls_memo_get(memo, (ls_memo_key){first, second}, &sum))
        return sum;
    for (size_t i = 0; i < 4; i++)
        sum += common_to(forests, child(forests[0], first, i), child(forests[1], second, i), memo);
    return ls_memo_put(memo, (ls_memo_key){first, second}, sum);
}

/* Roots of different levels have only their quarters in line, each of which has a corner at the middle. */
static ls_square_id inner_square(const ls_tree *tree, size_t quarter, int32_t level)
{
    ls_square_id id = child(tree->forest, tree->root, quarter);
    for (int32_t own = tree->level - 1; own > level; own--)
        id = child(tree->forest, id, 3 - quarter);
    return id;
}

lifesimd_status ls_trees_common(const ls_tree *first, const ls_tree *second, ls_count *common)
{
    ls_memo memo LS_MEMO_CLOSED_AT_EXIT = {.ctx = first->forest->ctx};
    const ls_forest *const forests[] = {first->forest, second->forest};
    const int32_t level = (int32_t)ls_min(first->level, second->level) - 1;
    *common = 0;
    for (size_t i = 0; i < 4; i++)
        *common += common_to(forests, inner_square(first, i, level), inner_square(second, i, level), &memo);
    return memo.ctx->status;
}

static uint64_t hash_square(const ls_forest *forest, ls_square_id id, ls_memo *memo)
{
    ls_count known = 0;
    if (!id || ls_memo_get(memo, (ls_memo_key){id, 0}, &known))
        return (uint64_t)known;
    const bool is_leaf = ls_kind_of(id) == LS_LEAVES;
    uint64_t hash = 0;
    for (size_t i = 0; i < (is_leaf ? LS_LEAF_SIDE : 4); i++)
        hash = ls_hash_word(hash, is_leaf ? ls_leaf_at(forest, id)->rows[i]
                                          : hash_square(forest, child(forest, id, i), memo));
    return (uint64_t)ls_memo_put(memo, (ls_memo_key){id, 0}, hash);
}

lifesimd_status ls_tree_hash(const ls_tree *tree, uint64_t *hash)
{
    ls_memo memo LS_MEMO_CLOSED_AT_EXIT = {.ctx = tree->forest->ctx};
    *hash = hash_square(tree->forest, tree->root, &memo);
    return memo.ctx->status;
}
