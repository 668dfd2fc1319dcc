/* Life 1.05, which is pictures at coordinates, and Life 1.06, which is the coordinates of every live cell. */
#include "format/pattern/pattern.h"

#include "kernel/rule.h"

#include <inttypes.h>

/* Life 1.05 allows lines of 80 characters, so pictures are cut into strips. */
enum { STRIP_CELLS = 80, MOST_EMPTY_ROWS = 8 };

static bool names_version(ls_span line, const char *version)
{
    return ls_span_take(&line, "#") && ls_span_take(&line, "Life") && ls_span_take(&line, version);
}

static bool has_version(const uint8_t *head, size_t length, const char *version)
{
    ls_span rest = ls_span_of(head, length);
    for (ls_span line; ls_span_next_line(&rest, &line);) {
        line = ls_span_trim(line);
        if (!ls_span_empty(line) && *line.at != '#')
            break;
        if (names_version(line, version))
            return true;
    }
    return false;
}

/* Old files have no version line. They are pictures with #P lines above or among their rows, or Xlife's. */
static bool has_blocks(const uint8_t *head, size_t length)
{
    ls_span rest = ls_span_of(head, length);
    bool picture = false;
    bool placed = false;
    bool xlife = false;
    for (ls_span line; ls_span_next_line(&rest, &line);) {
        line = ls_span_trim(line);
        const ls_directive_kind kind = ls_directive_of(line).kind;
        xlife |= kind == LS_DIRECTIVE_INCLUDE || kind == LS_DIRECTIVE_END_BLOCK;
        placed |= kind == LS_DIRECTIVE_POSITION ? ls_span_starts(line, "#P")
                                                : !picture && ls_span_starts(line, "#P ");
        if (picture || ls_span_empty(line) || *line.at == '#')
            continue;
        if (!ls_is_one_of(*line.at, ".*"))
            return false;
        picture = true;
    }
    return picture ? placed : xlife;
}

static bool recognise_105(const uint8_t *head, size_t length)
{
    return has_version(head, length, "1.05") || has_blocks(head, length);
}

static bool recognise_106(const uint8_t *head, size_t length)
{
    return has_version(head, length, "1.06") || ls_judge_pairs(ls_span_of(head, length)) == LS_SURE_PAIRS;
}

static lifesimd_status read_comment(ls_pattern *pattern, ls_span line)
{
    ls_span rest = line;
    if (ls_take_mark(&rest, "#R"))
        return ls_pattern_set_rule(pattern, rest);
    pattern->has_signature |= names_version(line, "1.0");
    /* This states that the rule is Life, whatever the remarks say. */
    pattern->states_life |= ls_span_equals(line, "#N");
    LS_TRY(ls_pattern_heed(pattern, line));
    if (ls_span_starts(line, "#D") || ls_span_starts(line, "#C "))
        return ls_pattern_add_comment(pattern, 'C', (ls_span){line.at + 2, line.end});
    return LIFESIMD_OK;
}

/* Neighbours along a row go to the canvas together. */
typedef struct {
    int64_t x, y;
    uint64_t cells;
} cell_word;

static lifesimd_status add_cell(ls_canvas *canvas, cell_word *word, int64_t x, int64_t y)
{
    if (y != word->y || x < word->x || x - word->x >= 64) {
        LS_TRY(ls_canvas_add(canvas, word->x, word->y, word->cells));
        *word = (cell_word){x, y, 0};
    }
    word->cells |= (uint64_t)1 << (63 - (x - word->x));
    return LIFESIMD_OK;
}

typedef struct {
    bool is_105; /* Then a line with '#' is also checked for being a damaged position or row. */
    ls_directive origin;
    ls_pairs_heading heading;
} life_reader;

/* Both pictures and coordinates count from the last position. Life 1.05's is #P, and Xlife's are #R and #M.
 */
static lifesimd_status read_directive(ls_pattern *pattern, life_reader *self, ls_span line)
{
    const ls_directive directive = ls_directive_of(line);
    ls_span place = line;
    if (directive.kind != LS_DIRECTIVE_POSITION && self->is_105 && ls_span_take(&place, "#P") &&
        !ls_is_letter(*place.at))
        return ls_text_fail(&pattern->text, "the position is not like #P -3 5, or is beyond 2^60");
    if (directive.kind != LS_DIRECTIVE_POSITION)
        return read_comment(pattern, line);
    self->origin = directive;
    return ls_pen_move(&pattern->pen, directive.x, directive.y);
}

/* Any line but a pair of coordinates. */
static lifesimd_status read_other_line(ls_pattern *pattern, life_reader *self)
{
    ls_text *text = &pattern->text;
    const ls_span line = ls_span_trim(ls_text_line(text));
    if (ls_span_empty(line))
        return LIFESIMD_OK;
    if (*line.at == '#')
        return read_directive(pattern, self, line);
    if (!pattern->has_cells && !pattern->has_signature && !self->is_105 &&
        ls_take_pairs_heading(&self->heading, line)) {
        ls_text_note_remark(text, line);
        pattern->has_comments = true;
        return LIFESIMD_OK;
    }
    if (!pattern->marks.of_byte[(uint8_t)*line.at])
        return ls_text_fail(
            text,
            "'%s' is not a cell; each line is a row of '.' and '*', or an x and a y within 2^59 of zero",
            ls_span_quote(line).text);
    text->at = line.at;
    LS_TRY(ls_pattern_read_picture_row(pattern));
    return ls_pen_move(&pattern->pen, self->origin.x, pattern->pen.y + 1);
}

/* Either version may hold both pictures and coordinates, as in Golly. */
static lifesimd_status parse(ls_pattern *pattern, bool is_105)
{
    ls_text *text = &pattern->text;
    life_reader self = {.is_105 = is_105};
    cell_word word = {0};
    uint64_t pairs = 0;
    pattern->marks = ls_plain_marks();
    pattern->positioned = true;
    for (; ls_text_peek(text) != LS_TEXT_END; ls_text_skip_line(text)) {
        int64_t x = 0;
        int64_t y = 0;
        const bool y_first = self.heading.order == LS_Y_FIRST;
        ls_span rest = ls_text_line(text);
        if (!ls_take_pair(&rest, y_first ? &y : &x, y_first ? &x : &y)) {
            LS_TRY(read_other_line(pattern, &self));
            continue;
        }
        pattern->has_cells = true;
        pairs++;
        LS_TRY(add_cell(&pattern->canvas, &word, self.origin.x + x, self.origin.y + y));
        if (!ls_span_empty(rest))
            ls_text_note_remark(text, rest);
    }
    LS_TRY(ls_canvas_add(&pattern->canvas, word.x, word.y, word.cells));
    if (self.heading.numbers > 1 || (self.heading.numbers && self.heading.count != pairs))
        return ls_fail(text->ctx, LIFESIMD_EDATA,
                       "%s: there are %" PRIu64 " pairs, and no other number may stand above them; remove "
                       "it, and give the size of a board with --size",
                       text->in->name, pairs);
    LS_TRY(is_105 ? ls_pattern_check_picture(pattern) : LIFESIMD_OK);
    return ls_pattern_check_cells(pattern);
}

static lifesimd_status parse_105(ls_pattern *pattern)
{
    return parse(pattern, true);
}

static lifesimd_status parse_106(ls_pattern *pattern)
{
    return parse(pattern, false);
}

static lifesimd_status read_105(ls_bytes *in, const ls_read_options *options, ls_board *board)
{
    return ls_pattern_read(in, options, board, parse_105);
}

static lifesimd_status read_106(ls_bytes *in, const ls_read_options *options, ls_board *board)
{
    return ls_pattern_read(in, options, board, parse_106);
}

typedef struct {
    ls_writer writer;
    ls_rect area;
    bool in_block;
    int64_t strip_x, x, y; /* Where the block's rows start, and the next character. */
} life_writer;

static void move_to_cell(life_writer *self, int64_t x, int64_t y)
{
    ls_writer *writer = &self->writer;
    const int64_t strip_x = x / STRIP_CELLS * STRIP_CELLS;
    const bool same_block = self->in_block && strip_x == self->strip_x && y - self->y <= MOST_EMPTY_ROWS + 1;
    if (!same_block) {
        ls_put_text(writer, self->in_block ? "\n#P " : "#P ");
        ls_put_pair(writer, self->area.x + strip_x, ' ', self->area.y + y);
        self->in_block = true;
        self->strip_x = strip_x;
        self->y = y - 1;
    }
    for (; self->y < y; self->y++) {
        ls_put_text(writer, self->y + 1 < y ? "\n." : "\n");
        self->x = strip_x;
    }
    ls_put_repeated(writer, '.', x - self->x);
    self->x = x + 1;
}

static void put_105(ls_writer *writer, ls_row_piece piece)
{
    for (int64_t i = 0; (i = ls_piece_next_live(piece, i)) < piece.width; i++) {
        move_to_cell((life_writer *)writer, piece.x + i, piece.y);
        ls_put_char(writer, '*');
    }
}

static void finish_105(ls_writer *writer)
{
    if (((life_writer *)writer)->in_block)
        ls_put_char(writer, '\n');
}

static void put_106(ls_writer *writer, ls_row_piece piece)
{
    const ls_rect area = ((life_writer *)writer)->area;
    for (int64_t i = 0; (i = ls_piece_next_live(piece, i)) < piece.width; i++) {
        ls_put_pair(writer, area.x + piece.x + i, ' ', area.y + piece.y);
        ls_put_char(writer, '\n');
    }
}

static void put_counts(ls_writer *writer, uint32_t counts)
{
    for (uint32_t n = 0; n <= 8; n++)
        if (counts >> n & 1)
            ls_put_unsigned(writer, n);
}

/* These formats spell a B/S rule with survival first, and without letters. */
static void put_rule(ls_writer *writer, const ls_rule *rule)
{
    ls_put_text(writer, "#R ");
    if (rule->family == &ls_family_counts) {
        put_counts(writer, rule->counts >> LS_RULE_SURVIVAL_SHIFT);
        ls_put_char(writer, '/');
        put_counts(writer, rule->counts);
    } else {
        ls_put_text(writer, ls_rule_text(rule).text);
    }
    ls_put_char(writer, '\n');
}

static lifesimd_status open_version(ls_bytes *out, const ls_meta *meta, bool pictures, ls_sink **sink)
{
    static const ls_writer_ops ops_105 = {sizeof(life_writer), .skips_dead = true, .put = put_105,
                                          .finish = finish_105};
    static const ls_writer_ops ops_106 = {sizeof(life_writer), .skips_dead = true, .put = put_106};
    life_writer *self = ls_writer_new(out, meta, pictures ? &ops_105 : &ops_106, sink);
    if (!self)
        return LIFESIMD_ENOMEM;
    self->area = ls_golly_area(meta);
    ls_put_text(&self->writer, pictures ? "#Life 1.05\n" : "#Life 1.06\n");
    if (pictures)
        ls_put_comments(&self->writer, meta, (ls_comment_marks){"#D", "#D", "#D"});
    if (!ls_rule_is_life(&meta->world.rule))
        put_rule(&self->writer, &meta->world.rule);
    else if (pictures)
        ls_put_text(&self->writer, "#N\n");
    return LIFESIMD_OK;
}

static lifesimd_status open_105(ls_bytes *out, const ls_meta *meta, const ls_write_options *options,
                                ls_sink **sink)
{
    (void)options;
    return open_version(out, meta, true, sink);
}

static lifesimd_status open_106(ls_bytes *out, const ls_meta *meta, const ls_write_options *options,
                                ls_sink **sink)
{
    (void)options;
    return open_version(out, meta, false, sink);
}

const ls_format ls_format_life105 = {
    .name = "life105",
    .suffixes = "",
    .holds_empty = true,
    .is_pattern = true,
    .recognise = recognise_105,
    .read = read_105,
    .open_sink = open_105,
};

const ls_format ls_format_life106 = {
    .name = "life106",
    .suffixes = ".lif .life",
    .holds_empty = true,
    .is_pattern = true,
    .recognise = recognise_106,
    .read = read_106,
    .open_sink = open_106,
};
