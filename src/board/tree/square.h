/* A square of a tree together with its place on the plane. */
#ifndef LS_TREE_SQUARE_H
#define LS_TREE_SQUARE_H

#include "board/tree/forest.h"

typedef struct {
    ls_square_id id;
    int32_t level;
    int64_t x, y; /* Of its first cell. */
} ls_square;

static inline ls_rect ls_square_rect(ls_square square)
{
    const int64_t side = (int64_t)1 << square.level;
    return (ls_rect){square.x, square.y, side, side};
}

/* Whether it has live cells, and overlaps the window. */
static inline bool ls_square_meets(ls_square square, ls_rect window)
{
    const ls_rect both = ls_rect_intersect(ls_square_rect(square), window);
    return square.id && both.width && both.height;
}

/* A quarter of a node's place, in reading order. Its id is 0. */
static inline ls_square ls_quarter_of(ls_square square, size_t index)
{
    const int64_t half = (int64_t)1 << (square.level - 1);
    return (ls_square){0, square.level - 1, square.x + (index % 2 ? half : 0),
                       square.y + (index / 2 ? half : 0)};
}

static inline ls_square ls_child_of(const ls_forest *forest, ls_square square, size_t index)
{
    ls_square child = ls_quarter_of(square, index);
    child.id = ls_node_at(forest, square.id)->children.ids[index];
    return child;
}

static inline ls_square ls_root_square(ls_square_id id, int32_t level)
{
    const int64_t half = (int64_t)1 << (level - 1);
    return (ls_square){id, level, -half, 1 - half};
}

static inline ls_square ls_tree_root(const ls_tree *tree)
{
    return ls_root_square(tree->root, tree->level);
}

/* The level of the least root that covers an area, and is no lower than `level`. */
static inline int32_t ls_level_round(ls_rect area, int32_t level)
{
    while (!ls_rect_holds(ls_square_rect(ls_root_square(0, level)), area))
        level++;
    return level;
}

/* The bits of a leaf's rows that a part of it covers. */
static inline uint32_t ls_leaf_columns(ls_square leaf, ls_rect part)
{
    return (uint32_t)(~(UINT64_MAX >> part.width) >> (LS_LEAF_SIDE + part.x - leaf.x));
}

/* A leaf's cells, without those outside a part of it. */
static inline ls_leaf ls_leaf_part(const ls_forest *forest, ls_square leaf, ls_rect part)
{
    const uint32_t *rows = ls_leaf_at(forest, leaf.id)->rows;
    ls_leaf kept = {{0}};
    for (int64_t y = part.y - leaf.y; y < part.y + part.height - leaf.y; y++)
        kept.rows[y] = rows[y] & ls_leaf_columns(leaf, part);
    return kept;
}

#endif
