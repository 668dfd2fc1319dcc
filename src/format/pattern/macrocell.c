/* Macrocell (.mc): reading its lines into nodes. */
#include "format/pattern/pattern.h"

#include "format/packed/pbm.h"

#include <inttypes.h>

enum {
    HIGHEST_LEVEL = 61,
    RECENT_NODES = 1 << 14, /* A cut leaves nodes without a parent among the last ones. */
};

/* A count of blocks sticks here. */
#define MOST_BLOCKS (((uint64_t)1 << 56) - 1)

/* Node 0 is empty. */
typedef struct {
    ls_pattern *pattern;
    ls_nodes nodes;
    ls_node root;           /* The last one. */
    uint64_t highest_below; /* The highest level before that. */
    uint64_t root_line;
    bool root_is_picture, ours;
    uint8_t orphans[RECENT_NODES / 8]; /* A ring of bits, for the recent nodes that nothing refers to. */
} tree;

static bool recognise(const uint8_t *head, size_t length)
{
    ls_span rest = ls_span_of(head, length);
    ls_span line = rest;
    while (ls_span_next_line(&rest, &line) && (ls_span_empty(ls_span_trim(line)) || *line.at == '#'))
        continue;
    return ls_span_take(&line, "[M2]");
}

static void set_orphan(tree *self, uint64_t number, bool orphan)
{
    uint8_t *byte = &self->orphans[number % RECENT_NODES / 8];
    *byte = (uint8_t)((*byte & ~(1U << number % 8)) | (unsigned)orphan << number % 8);
}

static lifesimd_status add_node(tree *self, ls_node added)
{
    if (self->nodes.count > INT32_MAX)
        return ls_text_fail(&self->pattern->text, "there are more than 2^31 nodes");
    self->highest_below = ls_max_u(self->highest_below, self->root.level);
    self->root = added;
    set_orphan(self, self->nodes.count, added.level);
    return ls_nodes_add(&self->nodes, added);
}

static ls_node leaf_of(uint64_t cells, uint64_t level)
{
    return (ls_node){.cells = cells, .blocks = cells != 0, .level = level & 0xff};
}

static lifesimd_status read_leaf(tree *self, ls_span line)
{
    uint64_t cells = 0;
    for (uint32_t x = 0, y = 0; line.at < line.end; line.at++) {
        if (*line.at == '$') {
            x = 0;
            y++;
        } else if ((*line.at == '.' || *line.at == '*') && x < 8 && y < 8) {
            cells |= (uint64_t)(*line.at == '*') << (63 - 8 * y - x++);
        } else {
            return ls_text_fail(&self->pattern->text,
                                "a leaf must be at most 8 rows of 8 cells, in '.', '*' and '$'");
        }
    }
    return add_node(self, leaf_of(cells, LS_PICTURE_LEVEL));
}

/* Files with more than two states have no leaves, but nodes of level 1 that hold four states. */
static lifesimd_status find_child(tree *self, uint64_t level, uint64_t number, ls_node *child)
{
    if (level == 1) {
        bool live = false;
        LS_TRY(ls_pattern_reduce_state(self->pattern, number, &live));
        *child = leaf_of((uint64_t)live << 63, 0);
        return LIFESIMD_OK;
    }
    if (number < self->nodes.count) {
        LS_TRY(ls_nodes_get(&self->nodes, (uint32_t)number, child));
        if (self->nodes.count - number <= RECENT_NODES)
            set_orphan(self, number, false);
        if (!number || child->level == level - 1)
            return LIFESIMD_OK;
    }
    return ls_text_fail(&self->pattern->text, "%" PRIu64 " is not an earlier node of level %" PRIu64, number,
                        level - 1);
}

static lifesimd_status join(tree *self, uint64_t level, const uint64_t parts[4])
{
    ls_node joined = {.level = level & 0xff};
    uint64_t blocks = 0;
    for (uint32_t i = 0; i < 4; i++) {
        ls_node child;
        LS_TRY(find_child(self, level, parts[i], &child));
        if (level <= LS_PICTURE_LEVEL)
            joined.cells |= child.cells >> ((i / 2 * 8 + i % 2) << (level - 1));
        else
            joined.children[i] = (uint32_t)parts[i];
        blocks += child.blocks;
    }
    joined.blocks = ls_min_u(blocks, level <= LS_LEAF_LEVEL ? 1 : MOST_BLOCKS) & MOST_BLOCKS;
    return add_node(self, joined);
}

static lifesimd_status read_node(tree *self, ls_span line)
{
    ls_text *text = &self->pattern->text;
    uint64_t level = 0;
    uint64_t parts[4] = {0};
    bool whole = ls_span_take_unsigned(&line, &level);
    for (size_t i = 0; i < 4; i++)
        whole &= ls_span_take_unsigned(&line, &parts[i]);
    if (!whole || !ls_span_empty(line) || !level)
        return ls_text_fail(text, "a node must be a level and four numbers; the file may be cut off");
    if (level > HIGHEST_LEVEL)
        return ls_text_fail(text, "a node of level %" PRIu64 " is too large; the limit is level %d", level,
                            HIGHEST_LEVEL);
    return join(self, level, parts);
}

static lifesimd_status read_comment(ls_pattern *pattern, ls_span line)
{
    ls_span rest = line;
    if (ls_take_mark(&rest, "#R"))
        return ls_pattern_set_rule(pattern, rest);
    if (ls_take_mark(&rest, "#G"))
        return ls_pattern_set_generation(pattern, &rest);
    if (ls_span_equals(line, "#CXRLE " LS_CYLINDER_MARK)) {
        pattern->cylinder = true;
        return LIFESIMD_OK;
    }
    if (ls_span_starts(line, "#FRAME"))
        return ls_text_fail_as(&pattern->text, LIFESIMD_EUNSUPPORTED,
                               "this is a timeline of several generations; save one of them from Golly");
    LS_TRY(ls_pattern_heed(pattern, line));
    const ls_directive_kind kind = ls_directive_of(line).kind;
    return kind == LS_DIRECTIVE_RULE || kind == LS_DIRECTIVE_EXTENSION
               ? LIFESIMD_OK
               : ls_pattern_keep_comment(pattern, line);
}

static lifesimd_status read_lines(tree *self)
{
    ls_text *text = &self->pattern->text;
    LS_TRY(add_node(self, (ls_node){0}));
    for (uint64_t number = 1; ls_text_peek(text) != LS_TEXT_END; ls_text_skip_line(text), number++) {
        /* The notes of a checkpoint follow its cells. */
        if (*text->at == *LS_PBM_NOTES &&
            ls_span_starts(ls_text_ahead(text, sizeof LS_PBM_NOTES), LS_PBM_NOTES))
            break;
        const ls_span line = ls_span_trim(ls_text_line(text));
        self->ours |= number == 1 && ls_span_equals(line, "[M2] (lifesimd)");
        self->pattern->has_signature |= ls_span_starts(line, "[M2]");
        if (ls_span_empty(line) || ls_span_starts(line, "[M2]"))
            continue;
        if (*line.at == '#') {
            LS_TRY(read_comment(self->pattern, line));
            continue;
        }
        self->pattern->has_cells = true;
        self->root_line = number;
        self->root_is_picture = !ls_is_digit(*line.at);
        LS_TRY(self->root_is_picture ? read_leaf(self, line) : read_node(self, line));
    }
    return LIFESIMD_OK;
}

/* Nothing marks the end of the file. But the root comes last, and so every other node has a parent. */
static lifesimd_status check_whole(const tree *self)
{
    const ls_text *text = &self->pattern->text;
    const ls_node *root = &self->root;
    int orphans = 0;
    for (size_t i = 0; i < sizeof self->orphans; i++)
        orphans += __builtin_popcount(self->orphans[i]);
    if (self->highest_below >= root->level || orphans > 1 || self->root_is_picture)
        return ls_fail(text->ctx, LIFESIMD_EDATA, "%s:%" PRIu64 ": the last node %s; the file may be cut off",
                       text->in->name, self->root_line,
                       self->root_is_picture ? "is only a leaf" : "does not hold all the others");
    /* Our root covers the grid. This is no error, as somebody may have enlarged the grid by hand. */
    const ls_meta board = {.area = {0, 0, self->pattern->grid_width, self->pattern->grid_height},
                           .world.grid = ls_grid_dead};
    if (self->ours && board.area.width && board.area.height &&
        root->level < ls_macrocell_root_level(ls_golly_area(&board)))
        ls_warn(text->ctx, "%s:%" PRIu64 ": the last node is smaller than the grid; the file may be cut off",
                text->in->name, self->root_line);
    return LIFESIMD_OK;
}

static lifesimd_status read_tree(tree *self)
{
    LS_TRY(read_lines(self));
    if (!self->root.level)
        return ls_pattern_check_cells(self->pattern);
    LS_TRY(check_whole(self));
    return ls_macrocell_expand(self->pattern, &self->nodes, self->root);
}

static lifesimd_status parse(ls_pattern *pattern)
{
    tree self = {.pattern = pattern, .nodes.ctx = pattern->text.ctx};
    pattern->positioned = true;
    const lifesimd_status status = read_tree(&self);
    ls_nodes_free(&self.nodes);
    return status;
}

static lifesimd_status read_macrocell(ls_bytes *in, const ls_read_options *options, ls_board *board)
{
    return ls_pattern_read(in, options, board, parse);
}

const ls_format ls_format_mc = {
    .name = "mc",
    .suffixes = ".mc",
    .holds_empty = true,
    .is_pattern = true,
    .holds_tree = true,
    .recognise = recognise,
    .read = read_macrocell,
    .open_sink = ls_macrocell_open_sink,
};
