/* A tree from a source. Its leaves are gathered first, a band at a time where that can be done, and the nodes
 * are made at the end. */
#include "board/tree/source.h"

#include "base/bits.h"
#include "base/memory.h"
#include "board/tree/memo.h"
#include "board/tree/tree.h"

typedef struct {
    ls_sink sink;
    ls_forest *forest;
    ls_rect area;

    /* The last `open` of the squares may yet get more cells, and have no id. */
    ls_square *squares;
    ls_leaf *leaves;
    size_t count, open, square_room, leaf_room;
    ls_memo open_at; /* From a place to its open leaf. */
} builder;

/* Makes room for one more item. Like the forest, it records no failure if only the budget is used up. */
static bool grow(ls_context *ctx, void *list, size_t count, size_t *room, size_t item_bytes)
{
    if (count < *room)
        return true;
    const size_t bytes = (2 * count + 16) * item_bytes;
    void *items = NULL;
    memcpy(&items, list, sizeof items);
    if (bytes > ls_budget_spare(ctx) || !(items = ls_resize(ctx, items, bytes)))
        return false;
    memcpy(list, &items, sizeof items);
    *room = bytes / item_bytes;
    return true;
}

static bool close_leaves(builder *self)
{
    for (size_t i = 0; i < self->open; i++)
        if ((self->squares[self->count - self->open + i].id = ls_make_leaf(self->forest, &self->leaves[i])) ==
            LS_NO_SQUARE)
            return false;
    self->open = 0;
    ls_memo_close(&self->open_at);
    return true;
}

static bool add_row(builder *self, int64_t x, int64_t y, uint32_t cells)
{
    if (!cells)
        return true;
    const int64_t top = y - ls_modulo(y - 1, LS_LEAF_SIDE);
    ls_context *ctx = self->sink.ctx;
    const ls_memo_key key = {(uint64_t)x | 1, (uint64_t)top};
    ls_count index = 0;
    if (!ls_memo_get(&self->open_at, key, &index)) {
        if (!grow(ctx, &self->squares, self->count, &self->square_room, sizeof *self->squares) ||
            !grow(ctx, &self->leaves, self->open, &self->leaf_room, sizeof *self->leaves))
            return false;
        self->squares[self->count++] = (ls_square){0, LS_LEAF_LEVEL, x, top};
        self->leaves[self->open] = (ls_leaf){{0}};
        index = ls_memo_put(&self->open_at, key, self->open++);
    }
    if (self->open_at.forgot || ctx->status != LIFESIMD_OK)
        return false;
    self->leaves[index].rows[y - top] |= cells;
    return true;
}

static lifesimd_status add_cells(void *user, int64_t x, int64_t y, uint64_t cells)
{
    builder *self = user;
    int64_t skip = ls_modulo(self->area.x + x, LS_LEAF_SIDE);
    for (x += self->area.x - skip; cells; x += LS_LEAF_SIDE, skip = 0) {
        if (!add_row(self, x, self->area.y + y, (uint32_t)(cells >> (LS_LEAF_SIDE + skip))))
            return LIFESIMD_ENOMEM;
        cells <<= LS_LEAF_SIDE - skip;
    }
    return LIFESIMD_OK;
}

static lifesimd_status add_rows(ls_sink *sink, ls_rect rect, const uint8_t *rows, size_t stride)
{
    builder *self = (builder *)sink;
    for (int64_t y = rect.y; y < rect.y + rect.height; y++, rows += stride) {
        if (self->open && self->area.y + y >= self->squares[self->count - 1].y + LS_LEAF_SIDE &&
            !close_leaves(self))
            return LIFESIMD_ENOMEM;
        for (int64_t x = 0; x < rect.width; x += 64)
            LS_TRY(add_cells(self, rect.x + x, y, ls_row_word(rows, x, rect.width)));
    }
    return LIFESIMD_OK;
}

/* Cells that come in any order keep all leaves open. If that takes too much room, rows start again. */
static lifesimd_status add_whole(ls_sink *sink, ls_source *source, bool *taken)
{
    builder *self = (builder *)sink;
    *taken = source->each_live && source->each_live(source, add_cells, self) == LIFESIMD_OK;
    if (!*taken) {
        ls_memo_close(&self->open_at);
        ls_free(sink->ctx, self->leaves);
        self->leaves = NULL;
        self->count = self->open = self->leaf_room = 0;
    }
    return sink->ctx->status;
}

/* Moves the leaves that lie before a line to the front, and counts them. */
static size_t partition(ls_square *leaves, size_t count, bool by_rows, int64_t line)
{
    size_t before = 0;
    for (size_t i = 0; i < count; i++) {
        const ls_square leaf = leaves[i];
        leaves[i] = leaves[before];
        leaves[before] = leaf;
        before += (by_rows ? leaf.y : leaf.x) < line;
    }
    return before;
}

static ls_square_id join(builder *self, ls_square place, ls_square *leaves, size_t count)
{
    if (!count || place.level == LS_LEAF_LEVEL)
        return count ? leaves->id : 0;
    if (ls_memo_stops(&self->open_at))
        return LS_NO_SQUARE;
    const ls_square last = ls_quarter_of(place, 3);
    const size_t upper = partition(leaves, count, true, last.y);
    const size_t starts[] = {0, partition(leaves, upper, false, last.x), upper,
                             upper + partition(leaves + upper, count - upper, false, last.x), count};
    ls_quarters children;
    for (size_t i = 0; i < 4; i++)
        if ((children.ids[i] = join(self, ls_quarter_of(place, i), leaves + starts[i],
                                    starts[i + 1] - starts[i])) == LS_NO_SQUARE)
            return LS_NO_SQUARE;
    return ls_make_node(self->forest, children);
}

static bool build(ls_tree *tree, ls_source *source, ls_rect area)
{
    ls_context *ctx = tree->forest->ctx;
    builder self = {
        {ctx, area.width, area.height, .write = add_rows, .zeros = ls_ignore_zeros, .take_whole = add_whole},
        tree->forest,
        area,
        .open_at.ctx = ctx};
    const int32_t level = ls_level_round(
        ls_rect_intersect(area, ls_square_rect(ls_root_square(0, LS_TREE_LEVELS - 2))), tree->level);
    const bool built =
        ls_forest_prepare(tree->forest) == LIFESIMD_OK &&
        ls_source_copy(source, &self.sink, 0) == LIFESIMD_OK && close_leaves(&self) &&
        ls_tree_set_root(tree, join(&self, ls_root_square(0, level), self.squares, self.count), level);
    ls_memo_close(&self.open_at);
    ls_free(ctx, self.squares);
    ls_free(ctx, self.leaves);
    return built;
}

lifesimd_status ls_tree_of_source(ls_context *ctx, ls_source *source, ls_rect area, bool may_share,
                                  ls_tree **tree)
{
    const ls_tree *behind = ls_tree_behind(source);
    LS_TRY(ls_tree_new(ctx, may_share ? behind : NULL, tree));
    if (!(behind ? ls_tree_copy(*tree, behind, area) : build(*tree, source, area))) {
        ls_tree_free(*tree);
        *tree = NULL;
    }
    return ctx->status != LIFESIMD_OK ? ctx->status : source->ctx->status;
}
