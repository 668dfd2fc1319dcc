/* Macrocell (.mc): the sink. The file's tree grows from rows in reading order, with one unfinished band of
 * squares for each level, so a board of any height needs little memory. */
#include "format/pattern/pattern.h"

#include "base/memory.h"
#include "format/pattern/macrocell_write.h"

enum { LEAF_LEVEL = LS_PICTURE_LEVEL, LEVELS = 63 };

typedef struct {
    int64_t column;
    ls_node_parts parts;
} square;

/* Squares that hold live cells, from the left. */
typedef struct {
    square *squares;
    size_t count, room;
} square_list;

typedef struct {
    ls_node_writer nodes;
    ls_rect area;
    int64_t left, top; /* Of the area, within the root. */
    int64_t y;         /* The row that is coming in, within the root. */
    square_list incoming, spare;
    square_list bands[LEVELS];
} tree_writer;

/* Adds the parts to the last square if it has that column. */
static void append(tree_writer *self, square_list *list, square added)
{
    if (list->count && list->squares[list->count - 1].column == added.column) {
        for (size_t i = 0; i < 4; i++)
            list->squares[list->count - 1].parts.numbers[i] |= added.parts.numbers[i];
        return;
    }
    if (list->count == list->room) {
        const size_t room = 16 + list->room + list->room / 2;
        square *squares = ls_resize(self->nodes.writer.sink.ctx, list->squares, room * sizeof *squares);
        if (!squares) {
            self->nodes.writer.status = LIFESIMD_ENOMEM;
            return;
        }
        list->squares = squares;
        list->room = room;
    }
    list->squares[list->count++] = added;
}

static void merge_incoming(tree_writer *self, square_list *band)
{
    const square_list *incoming = &self->incoming;
    square_list merged = self->spare;
    merged.count = 0;
    for (size_t i = 0, j = 0;
         (i < band->count || j < incoming->count) && self->nodes.writer.status == LIFESIMD_OK;) {
        const bool old = j == incoming->count ||
                         (i < band->count && band->squares[i].column <= incoming->squares[j].column);
        append(self, &merged, old ? band->squares[i++] : incoming->squares[j++]);
    }
    self->incoming.count = 0;
    /* Leaves take turns with the spare list. Doing so higher up would leave a long list at every level. */
    if (band == &self->bands[LEAF_LEVEL]) {
        self->spare = *band;
        *band = merged;
        return;
    }
    self->spare = merged;
    band->count = 0;
    for (size_t i = 0; i < merged.count && self->nodes.writer.status == LIFESIMD_OK; i++)
        append(self, band, merged.squares[i]);
}

/* Finishes the row, and every band that does not reach down to the next one. */
static void move_to_row(tree_writer *self, int64_t y)
{
    merge_incoming(self, &self->bands[LEAF_LEVEL]);
    for (int32_t level = LEAF_LEVEL; level <= self->nodes.root_level && self->y >> level != y >> level;
         level++) {
        square_list *band = &self->bands[level];
        for (size_t i = 0; i < band->count && self->nodes.writer.status == LIFESIMD_OK; i++) {
            const square child = band->squares[i];
            square parent = {.column = child.column / 2};
            parent.parts.numbers[(self->y >> level) % 2 * 2 + child.column % 2] =
                ls_put_node_once(&self->nodes, level, child.parts);
            append(self, &self->incoming, parent);
        }
        band->count = 0;
        merge_incoming(self, &self->bands[level + 1]);
    }
    self->y = y;
}

static void add_leaf_row(tree_writer *self, int64_t column, uint32_t cells)
{
    square leaf = {.column = column};
    leaf.parts.numbers[self->y % 8 / 4] = cells << (24 - self->y % 4 * 8);
    if (cells)
        append(self, &self->incoming, leaf);
}

static void put_piece(ls_writer *writer, ls_row_piece piece)
{
    tree_writer *self = (tree_writer *)writer;
    if (self->top + piece.y != self->y)
        move_to_row(self, self->top + piece.y);
    const int64_t x = self->left + piece.x;
    for (int64_t i = 0; (i = ls_piece_next_live(piece, 8 * i)) < piece.width && writer->status == LIFESIMD_OK;
         i++) {
        i /= 8;
        const uint32_t cells = (uint32_t)piece.cells[i] << (8 - x % 8);
        add_leaf_row(self, x / 8 + i, cells >> 8);
        add_leaf_row(self, x / 8 + i + 1, cells & 0xff);
    }
}

static void finish(ls_writer *writer)
{
    move_to_row((tree_writer *)writer, INT64_MAX);
}

static lifesimd_status take_plane(ls_sink *sink, ls_source *source, bool *taken)
{
    tree_writer *self = (tree_writer *)sink;
    return source->positional && self->nodes.root_level < LEVELS
               ? ls_put_tree(&self->nodes, source, self->area, taken)
               : LIFESIMD_OK;
}

static void release(ls_writer *writer)
{
    tree_writer *self = (tree_writer *)writer;
    ls_free(writer->sink.ctx, self->incoming.squares);
    ls_free(writer->sink.ctx, self->spare.squares);
    for (size_t level = 0; level < LEVELS; level++)
        ls_free(writer->sink.ctx, self->bands[level].squares);
}

/* The root's first cell is at -half, 1 - half. */
uint32_t ls_macrocell_root_level(ls_rect area)
{
    const int64_t reach =
        ls_max(ls_max(-area.x, area.x + area.width), ls_max(1 - area.y, area.y + area.height - 1));
    uint32_t level = LEAF_LEVEL + 1;
    while ((int64_t)1 << (level - 1) < reach)
        level++;
    return level;
}

static void choose_root(tree_writer *self, ls_rect area)
{
    self->nodes.root_level = (int32_t)ls_macrocell_root_level(area);
    const int64_t half = (int64_t)1 << (self->nodes.root_level - 1);
    self->area = area;
    self->left = area.x + half;
    self->top = area.y + half - 1;
}

lifesimd_status ls_macrocell_open_sink(ls_bytes *out, const ls_meta *meta, const ls_write_options *options,
                                       ls_sink **sink)
{
    static const ls_writer_ops ops = {sizeof(tree_writer), .skips_dead = true, .put = put_piece,
                                      .finish = finish, .release = release};
    tree_writer *self = ls_writer_new(out, meta, &ops, sink);
    if (!self)
        return LIFESIMD_ENOMEM;
    choose_root(self, ls_golly_area(meta));
    ls_writer *writer = &self->nodes.writer;
    writer->sink.take_whole = ls_grid_is_plane(&meta->world.grid) ? take_plane : NULL;
    ls_put_text(writer, "[M2] (lifesimd)\n#R ");
    ls_put_golly_rule(writer, meta);
    if (meta->generation) {
        ls_put_text(writer, "\n#G ");
        ls_put_unsigned(writer, meta->generation);
    }
    ls_put_cylinder(writer, meta, options, "\n#CXRLE ");
    ls_put_char(writer, '\n');
    ls_put_comments(writer, meta, (ls_comment_marks){"#N", "#O", "#C"});
    return LIFESIMD_OK;
}
