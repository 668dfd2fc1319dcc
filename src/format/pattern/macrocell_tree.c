/* Macrocell (.mc): writing a plane from its distinct squares alone. Each is written where the rows would have
 * met it first. Whether this way is taken depends on the cells and not on their form, so the file does not
 * depend on the engine. But if the budget has no room for the squares, rows give the same cells in a file
 * that may be larger. */
#include "format/pattern/macrocell_write.h"

#include "base/memory.h"
#include "board/tree/source.h"
#include "board/tree/tree.h"

#include <stdlib.h>

enum {
    LEAST_REPEATS = 4, /* If leaves occur no more often on average, rows are as quick. */
    PICTURE_SIDE = 1 << LS_PICTURE_LEVEL,
};

typedef struct {
    ls_square first; /* In reading order. */
    float repeats;
    uint32_t number; /* In the file. */
} entry;

/* The distinct squares, from the root down, and a hash table of their places in that list plus 1. */
typedef struct {
    const ls_forest *forest;
    entry *entries;
    uint32_t *table;
    uint32_t count, room;
} listing;

static uint32_t *slot_of(const listing *self, ls_square_id id)
{
    const uint64_t size = 2 * (uint64_t)self->room;
    uint64_t at = (id * 0x9e3779b97f4a7c15 >> 32) * size >> 32;
    while (self->table[at] && self->entries[self->table[at] - 1].first.id != id)
        at = at + 1 < size ? at + 1 : 0;
    return &self->table[at];
}

static void fill_table(listing *self)
{
    memset(self->table, 0, 2 * (size_t)self->room * sizeof *self->table);
    for (uint32_t i = 0; i < self->count; i++)
        *slot_of(self, self->entries[i].first.id) = i + 1;
}

static bool grow(listing *self)
{
    ls_context *ctx = self->forest->ctx;
    ls_free(ctx, self->table);
    self->table = NULL;
    /* qsort may allocate a copy. */
    const uint64_t fitting = ls_budget_spare(ctx) / (2 * sizeof(entry) + 2 * sizeof(uint32_t));
    const uint64_t room = ls_min_u(ls_min_u(4 * (uint64_t)self->room + 64, fitting), INT32_MAX);
    entry *entries = room > self->room ? ls_resize(ctx, self->entries, room * sizeof *entries) : NULL;
    if (!entries)
        return false;
    self->entries = entries;
    self->room = (uint32_t)room;
    self->table = ls_alloc(ctx, 2 * room * sizeof *self->table);
    if (self->table)
        fill_table(self);
    return self->table;
}

static bool add(listing *self, ls_square square, float repeats)
{
    if (self->count == self->room && !grow(self))
        return false;
    uint32_t *slot = slot_of(self, square.id);
    if (!*slot) {
        self->entries[self->count++] = (entry){square, .repeats = repeats};
        *slot = self->count;
        return true;
    }
    entry *known = &self->entries[*slot - 1];
    known->repeats += repeats;
    if (square.y < known->first.y || (square.y == known->first.y && square.x < known->first.x))
        known->first = square;
    return true;
}

/* A level is complete before the next is begun, so each entry is final when its turn comes. */
static bool list_repeating(listing *self, ls_square root)
{
    if (!root.id || !add(self, root, 1))
        return false;
    double spare_repeats = 0;
    for (uint32_t i = 0; i < self->count; i++) {
        const entry own = self->entries[i];
        if (i % 65536 == 0 && ls_poll(self->forest->ctx) != LIFESIMD_OK)
            return false;
        spare_repeats += own.first.level == LS_LEAF_LEVEL ? own.repeats - LEAST_REPEATS : 0;
        for (size_t k = 0; k < 4 && own.first.level > LS_LEAF_LEVEL; k++) {
            const ls_square child = ls_child_of(self->forest, own.first, k);
            if (child.id && !add(self, child, own.repeats))
                return false;
        }
    }
    return spare_repeats > 0;
}

static int file_order(const void *first, const void *second)
{
    const ls_square a = ((const entry *)first)->first;
    const ls_square b = ((const entry *)second)->first;
    const int64_t lower = a.y + ls_square_rect(a).height - (b.y + ls_square_rect(b).height);
    const int64_t later = lower ? lower : a.level != b.level ? a.level - b.level : a.x - b.x;
    return (later > 0) - (later < 0);
}

static uint32_t put_if_live(ls_node_writer *out, int32_t level, ls_node_parts parts)
{
    const bool live = parts.numbers[0] | parts.numbers[1] | parts.numbers[2] | parts.numbers[3];
    return live ? ls_put_node_once(out, level, parts) : 0;
}

/* The numbers of a leaf's smaller nodes, as far as they are written. */
typedef struct {
    ls_node_parts pictures[2], quarters;
} leaf_parts;

static void put_pictures(ls_node_writer *out, const ls_leaf *leaf, size_t row, leaf_parts *parts)
{
    for (size_t column = 0; column < 4; column++) {
        ls_node_parts picture = {{0}};
        for (size_t y = 0; y < PICTURE_SIDE; y++)
            picture.numbers[y / 4] = picture.numbers[y / 4] << 8 |
                                     (leaf->rows[row * PICTURE_SIDE + y] >> (24 - 8 * column) & 0xff);
        parts->pictures[column / 2].numbers[row % 2 * 2 + column % 2] =
            put_if_live(out, LS_PICTURE_LEVEL, picture);
    }
}

/* These leaves have the same rows, so their smaller nodes are written in turns. */
static lifesimd_status put_leaves(ls_node_writer *out, const ls_forest *forest, entry *leaves, size_t count)
{
    leaf_parts *parts = ls_alloc(forest->ctx, count * sizeof *parts);
    if (!parts)
        return LIFESIMD_ENOMEM;
    for (size_t row = 0; row < 4; row++) {
        for (size_t i = 0; i < count; i++)
            put_pictures(out, ls_leaf_at(forest, leaves[i].first.id), row, &parts[i]);
        for (size_t i = 0; i < 2 * count && row % 2; i++)
            parts[i / 2].quarters.numbers[row - 1 + i % 2] =
                put_if_live(out, LS_PICTURE_LEVEL + 1, parts[i / 2].pictures[i % 2]);
    }
    for (size_t i = 0; i < count; i++)
        leaves[i].number = ls_put_node(out, LS_LEAF_LEVEL, parts[i].quarters);
    ls_free(forest->ctx, parts);
    return LIFESIMD_OK;
}

static uint32_t put_parent(ls_node_writer *out, const listing *self, ls_square square)
{
    ls_node_parts parts = {{0}};
    for (size_t i = 0; i < 4; i++) {
        const ls_square_id child = ls_child_of(self->forest, square, i).id;
        parts.numbers[i] = child ? self->entries[*slot_of(self, child) - 1].number : 0;
    }
    return ls_put_node(out, square.level, parts);
}

static lifesimd_status put_listed(ls_node_writer *out, listing *self)
{
    qsort(self->entries, self->count, sizeof *self->entries, file_order);
    fill_table(self);
    const entry *const end = self->entries + self->count;
    for (entry *next = self->entries; next < end && out->writer.status == LIFESIMD_OK;) {
        size_t leaves = 0;
        while (next + leaves < end && next[leaves].first.level == LS_LEAF_LEVEL &&
               next[leaves].first.y == next->first.y)
            leaves++;
        if (leaves)
            LS_TRY(put_leaves(out, self->forest, next, leaves));
        else
            next->number = put_parent(out, self, next->first);
        next += leaves ? leaves : 1;
    }
    return out->writer.status;
}

lifesimd_status ls_put_tree(ls_node_writer *self, ls_source *source, ls_rect area, bool *written)
{
    ls_context *ctx = self->writer.sink.ctx;
    ls_tree *tree = NULL;
    LS_TRY(ls_tree_of_source(ctx, source, area, true, &tree));
    listing squares = {.forest = tree ? tree->forest : NULL};
    const ls_square_id root =
        tree && self->root_level >= tree->level ? ls_root_at(tree, self->root_level) : 0;
    *written = root != LS_NO_SQUARE && list_repeating(&squares, ls_root_square(root, self->root_level));
    if (*written)
        put_listed(self, &squares);
    ls_free(ctx, squares.entries);
    ls_free(ctx, squares.table);
    ls_tree_free(tree);
    /* Rows are the way out only while there are not too many of them. */
    return !*written && source->population > UINT32_MAX ? ls_budget_refuse(ctx) : ctx->status;
}
