/* A window of a tree as rows. */
#include "board/tree/source.h"

#include "base/bits.h"
#include "base/memory.h"
#include "board/tree/measure.h"

enum {
    GAP_CELLS = 1024,     /* Reading this much empty space costs less than starting another span. */
    LISTED_LEAVES = 4096, /* A band with more is listed in parts, for each of its rows. */
    SMALL_BYTES = 4096,   /* A window of no more is quicker to read whole than to search. */
    BYTES_PER_CELL = 4,   /* About what a live cell adds to the spans of a thin pattern. */
};

/* A band is the leaves that have the same rows. */
typedef struct {
    ls_rect covered; /* All live leaves that meet this are listed, from the left. */
    size_t count;
    struct {
        int64_t x;
        const uint32_t *rows;
    } leaves[LISTED_LEAVES];
} band;

typedef struct {
    ls_source source;
    const ls_forest *forest;
    const ls_tree *tree;
    ls_rect window;
    ls_memo memo;
    band *band; /* NULL until spans are asked for. */
} tree_source;

static void draw_leaf(const ls_forest *forest, ls_square leaf, ls_rect rect, uint8_t *rows, size_t stride)
{
    const ls_rect part = ls_rect_intersect(ls_square_rect(leaf), rect);
    const uint32_t *from = ls_leaf_at(forest, leaf.id)->rows + (part.y - leaf.y);
    const uint32_t columns = ls_leaf_columns(leaf, part);
    const int64_t x = part.x - rect.x;
    const bool has_room = (size_t)x / 8 + 8 <= ls_row_bytes(rect.width);
    rows += (size_t)(part.y - rect.y) * stride + (size_t)x / 8;
    for (int64_t y = 0; y < part.height; y++, rows += stride) {
        uint64_t cells = (uint64_t)(from[y] & columns) << (LS_LEAF_SIDE + part.x - leaf.x) >> x % 8;
        if (has_room)
            ls_store_cells(rows, ls_load_cells(rows) | cells);
        else
            for (uint8_t *to = rows; cells; cells <<= 8)
                *to++ |= (uint8_t)(cells >> 56);
    }
}

static void draw(const ls_forest *forest, ls_square square, ls_rect rect, uint8_t *rows, size_t stride)
{
    if (square.level == LS_LEAF_LEVEL) {
        draw_leaf(forest, square, rect, rows, stride);
        return;
    }
    for (size_t i = 0; i < 4; i++) {
        const ls_square child = ls_child_of(forest, square, i);
        if (ls_square_meets(child, rect))
            draw(forest, child, rect, rows, stride);
    }
}

static lifesimd_status read_rows(ls_source *source, ls_rect rect, uint8_t *rows, size_t stride)
{
    const tree_source *self = (tree_source *)source;
    ls_rows_clear(rows, stride, ls_row_bytes(rect.width), rect.height);
    rect.x += self->window.x;
    rect.y += self->window.y;
    draw(self->forest, ls_tree_root(self->tree), rect, rows, stride);
    return LIFESIMD_OK;
}

/* Shortens a rectangle until it ends with the first band in which a live leaf meets it. */
static void find_band(tree_source *self, ls_square square, ls_rect *rect, int64_t *top)
{
    if (!ls_square_meets(square, *rect) || ls_memo_stops(&self->memo))
        return;
    if (square.level == LS_LEAF_LEVEL) {
        *top = square.y;
        rect->height = ls_max(0, square.y - rect->y);
        return;
    }
    for (size_t i = 0; i < 4; i++)
        find_band(self, ls_child_of(self->forest, square, i), rect, top);
}

static void list_leaves(tree_source *self, ls_square square)
{
    band *list = self->band;
    if (!ls_square_meets(square, list->covered) || ls_memo_stops(&self->memo))
        return;
    if (square.level > LS_LEAF_LEVEL) {
        for (size_t i = 0; i < 4; i++)
            list_leaves(self, ls_child_of(self->forest, square, i));
    } else if (list->count == LISTED_LEAVES) {
        list->covered.width = square.x - list->covered.x;
    } else {
        list->leaves[list->count].x = square.x;
        list->leaves[list->count++].rows = ls_leaf_at(self->forest, square.id)->rows;
    }
}

static void list_band(tree_source *self, int64_t x, int64_t top)
{
    self->band->covered = (ls_rect){x, top, self->window.x + self->window.width - x, LS_LEAF_SIDE};
    self->band->count = 0;
    list_leaves(self, ls_tree_root(self->tree));
}

/* The first listed leaf that reaches column x. */
static size_t leaf_from(const band *list, int64_t x)
{
    size_t low = 0;
    for (size_t high = list->count; low < high;) {
        const size_t middle = low + (high - low) / 2;
        if (list->leaves[middle].x + LS_LEAF_SIDE <= x)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* The next live cells of a row from x on, among the listed leaves. The width is 0 if there are none. */
static ls_rect next_piece(const band *list, int64_t x, int64_t y)
{
    ls_rect piece = {0};
    for (size_t i = leaf_from(list, x); i < list->count; i++) {
        const int64_t left = list->leaves[i].x;
        if (piece.width && left >= piece.x + piece.width + GAP_CELLS)
            break;
        if (!list->leaves[i].rows[y - list->covered.y])
            continue;
        piece.x = piece.width ? piece.x : ls_max(left, x);
        piece.width = left + LS_LEAF_SIDE - piece.x;
    }
    return piece;
}

/* The search goes on in the plane's coordinates. */
static lifesimd_status next_live(ls_source *source, ls_rect *span)
{
    tree_source *self = (tree_source *)source;
    const ls_rect window = self->window;
    if (!self->band && !(self->band = ls_alloc(source->ctx, sizeof *self->band)))
        return LIFESIMD_ENOMEM;
    const ls_rect *covered = &self->band->covered;
    for (int64_t x = window.x + span->x, y = window.y + span->y; y < window.y + window.height;) {
        LS_TRY(source->ctx->status);
        int64_t top = covered->y;
        if (y < top || y >= top + covered->height) {
            ls_rect below = {window.x, y, window.width, window.y + window.height - y};
            top = INT64_MAX;
            find_band(self, ls_tree_root(self->tree), &below, &top);
            if (top == INT64_MAX)
                break;
            x = top > y ? window.x : x;
            y = ls_max(y, top);
        }
        if (!ls_rect_holds(*covered, (ls_rect){x, y, 1, 1}))
            list_band(self, x, top);
        if (x == window.x && covered->width == window.width &&
            window.width <= GAP_CELLS / 4 * (int64_t)self->band->count) {
            *span = (ls_rect){0, y - window.y, window.width,
                              ls_min(top + LS_LEAF_SIDE, window.y + window.height) - y};
            return LIFESIMD_OK;
        }
        const ls_rect piece = next_piece(self->band, x, y);
        if (piece.width) {
            const int64_t left = (piece.x - window.x) / 8 * 8;
            const int64_t right = ls_min(window.width, 8 * ls_divide_up(piece.x + piece.width - window.x, 8));
            *span = (ls_rect){left, y - window.y, right - left, 1};
            return LIFESIMD_OK;
        }
        x = covered->x + covered->width;
        if (x == window.x + window.width) {
            x = window.x;
            y++;
        }
    }
    *span = (ls_rect){0};
    return source->ctx->status;
}

static lifesimd_status each_in(tree_source *self, ls_square square, ls_cells_fn *take, void *user)
{
    if (!ls_square_meets(square, self->window) || ls_memo_stops(&self->memo))
        return self->source.ctx->status;
    if (square.level > LS_LEAF_LEVEL) {
        for (size_t i = 0; i < 4; i++)
            LS_TRY(each_in(self, ls_child_of(self->forest, square, i), take, user));
        return LIFESIMD_OK;
    }
    const ls_rect part = ls_rect_intersect(ls_square_rect(square), self->window);
    const uint32_t *rows = ls_leaf_at(self->forest, square.id)->rows;
    for (int64_t y = part.y; y < part.y + part.height; y++) {
        const uint64_t cells = (uint64_t)(rows[y - square.y] & ls_leaf_columns(square, part))
                               << (LS_LEAF_SIDE + part.x - square.x);
        LS_TRY(cells ? take(user, part.x - self->window.x, y - self->window.y, cells) : LIFESIMD_OK);
    }
    return LIFESIMD_OK;
}

static lifesimd_status each_live(ls_source *source, ls_cells_fn *take, void *user)
{
    tree_source *self = (tree_source *)source;
    return each_in(self, ls_tree_root(self->tree), take, user);
}

static lifesimd_status count_before(ls_source *source, int64_t x, int64_t y, ls_count *count)
{
    tree_source *self = (tree_source *)source;
    const ls_square root = ls_tree_root(self->tree);
    const ls_rect before = {root.x, root.y, self->window.x + x - root.x, self->window.y + y - root.y};
    *count = ls_square_count(self->forest, root, before, &self->memo);
    return source->ctx->status;
}

static void close_source(ls_source *source)
{
    tree_source *self = (tree_source *)source;
    ls_memo_close(&self->memo);
    ls_free(source->ctx, self->band);
    ls_free(source->ctx, self);
}

lifesimd_status ls_tree_source(const ls_tree *tree, ls_rect window, ls_source **source)
{
    ls_context *ctx = tree->forest->ctx;
    tree_source *self = ls_alloc(ctx, sizeof *self);
    if (!self)
        return LIFESIMD_ENOMEM;
    *self = (tree_source){
        {ctx, window.width, window.height, .positional = true, .concurrent = true, .read = read_rows,
         .next_live = ls_packed_bytes(window.width, window.height) > SMALL_BYTES ? next_live : NULL,
         .each_live = each_live, .count_before = count_before, .close = close_source},
        tree->forest,
        tree,
        window,
        .memo.ctx = ctx};
    self->source.population = ls_square_count(tree->forest, ls_tree_root(tree), window, &self->memo);
    self->source.live_bytes = ls_min_u(ls_count_saturated(BYTES_PER_CELL * self->source.population),
                                       ls_packed_bytes(window.width, window.height));
    if (ctx->status != LIFESIMD_OK) {
        close_source(&self->source);
        return ctx->status;
    }
    *source = &self->source;
    return LIFESIMD_OK;
}

const ls_tree *ls_tree_behind(const ls_source *source)
{
    return source->read == read_rows ? ((const tree_source *)source)->tree : NULL;
}
