/* Plaintext (.cells): a picture of '.' and 'O' under comments that start with '!'. Its reader also takes any
 * other picture made of characters. */
#include "format/pattern/pattern.h"

#include "format/sizes.h"
#include "kernel/rule.h"

#include <inttypes.h>

/* In a wider picture only the first row is filled up with dots, which is enough to keep the size. */
enum { WIDEST_FULL_ROWS = 1024 };

static bool recognise(const uint8_t *head, size_t length)
{
    ls_span rest = ls_span_of(head, length);
    ls_span line = rest;
    while (ls_span_next_line(&rest, &line) && (ls_span_empty(line = ls_span_trim(line)) || *line.at == '#'))
        continue;
    return ls_span_starts(line, "!") || ls_survey_marks(ls_span_of(head, length), "").is_picture;
}

lifesimd_status ls_pattern_read_remark(ls_pattern *pattern, ls_span line)
{
    pattern->has_comments = true;
    line = ls_span_trim(line);
    if (ls_directive_of(line).kind == LS_DIRECTIVE_RULE)
        return ls_pattern_heed(pattern, line);
    if (*line.at == '#')
        LS_TRY(ls_pattern_heed(pattern, line));
    else
        ls_text_note_remark(&pattern->text, line);
    line.at++;
    ls_span rest = line;
    if (ls_span_take(&rest, "Name:"))
        return ls_pattern_add_comment(pattern, 'N', rest);
    if (ls_span_take(&rest, "Author:"))
        return ls_pattern_add_comment(pattern, 'O', rest);
    if (ls_span_take(&rest, "Rule:") && ls_span_starts(line, "Rule:") && ls_looks_like_rule(rest))
        return ls_pattern_set_rule(pattern, rest);
    return ls_pattern_add_comment(pattern, 'C', line);
}

typedef enum { OTHER_LINE, HASH_COMMENT, HASH_ROW } line_kind;

typedef struct {
    ls_sizes sizes;
    int64_t indent;      /* Of the first row, or -1. Other blanks could be meant as dead cells. */
    uint64_t mixed_line; /* Where a second mark for live cells came. */
    line_kind last;
} picture;

static void read_title(ls_pattern *pattern, picture *self, ls_span line)
{
    ls_text *text = &pattern->text;
    if (ls_sizes_take(&self->sizes, line)) {
        self->sizes.line = self->sizes.line ? self->sizes.line : ls_text_line_number(text);
    } else if (!ls_span_empty(line)) {
        ls_text_note_remark(text, line);
        if (*pattern->marks.live)
            ls_text_warn(text, "this line is skipped as a title or a comment; start those with !");
    }
}

/* Where '#' is a live cell, a line of it beside a comment could be a row or a part of the comment. */
static lifesimd_status check_hashes(ls_pattern *pattern, picture *self, ls_span line, bool is_comment)
{
    const line_kind last = self->last;
    self->last = OTHER_LINE;
    if (ls_span_starts(line, "#") && (is_comment || ls_span_empty(ls_span_skip_any(line, "# "))))
        self->last = is_comment ? HASH_COMMENT : HASH_ROW;
    if (last == OTHER_LINE || self->last == OTHER_LINE || last == self->last || *pattern->marks.live)
        return LIFESIMD_OK;
    return ls_text_fail(&pattern->text,
                        "a line of only '#' beside a comment may or may not be a row; remove it, or "
                        "give --live '#' to make it one");
}

static lifesimd_status read_line(ls_pattern *pattern, picture *self, bool is_above)
{
    ls_text *text = &pattern->text;
    const ls_marks *marks = &pattern->marks;
    int64_t blanks = 0;
    int c = 0;
    for (; ls_is_blank(c = ls_text_peek(text)) &&
           (marks->separator ? c != marks->separator || c == ' ' : !marks->of_byte[c]);
         text->at++)
        blanks++;
    const ls_span line = is_above || c == '!' || c == '#' || c == '`' ? ls_span_trim(ls_text_line(text))
                                                                      : ls_span_of(text->at, 0);
    const bool is_comment = !ls_span_empty(line) && ls_is_picture_comment(marks, line);
    LS_TRY(check_hashes(pattern, self, line, is_comment));
    if (is_comment || is_above) {
        pattern->pen.y = self->indent < 0 ? 0 : pattern->pen.y;
        if (!is_comment || (*marks->live && c == '#'))
            read_title(pattern, self, line);
        return is_comment && *line.at != '`' ? ls_pattern_read_remark(pattern, line) : LIFESIMD_OK;
    }
    if (c != '\n' && c != LS_TEXT_END) {
        if (self->indent >= 0 && blanks != self->indent && (!marks->separator || marks->separator == ' '))
            return ls_text_fail(text, "this row is not indented like the first; if blanks are dead cells, "
                                      "name the live characters with --live");
        self->indent = blanks;
        LS_TRY(ls_pattern_read_picture_row(pattern));
        if (!self->mixed_line &&
            __builtin_popcount(pattern->marks_seen & ~(unsigned)(LS_MARK_LIVE | LS_MARK_DEAD)) > 1)
            self->mixed_line = ls_text_line_number(text);
    }
    return ls_pattern_next_row(pattern, 0, 1);
}

static lifesimd_status parse(ls_pattern *pattern)
{
    ls_text *text = &pattern->text;
    picture self = {.indent = -1};
    const ls_span head = ls_text_ahead(text, LS_TEXT_LINE_BYTES);
    pattern->marks = ls_survey_marks(ls_span_of(head.at, ls_min_u(ls_span_length(head), LS_PEEK_BYTES)),
                                     pattern->options->live);
    for (uint64_t line = 0; ls_text_peek(text) != LS_TEXT_END; ls_text_skip_line(text))
        LS_TRY(read_line(pattern, &self, line++ < pattern->marks.lines_above));
    LS_TRY(*pattern->marks.live ? LIFESIMD_OK : ls_pattern_check_picture(pattern));
    if (self.mixed_line && (!(pattern->marks_seen & LS_MARK_DEAD) || pattern->marks_seen & LS_MARK_HASH))
        return ls_fail(text->ctx, LIFESIMD_EDATA,
                       "%s:%" PRIu64 ": there are two marks for live cells, and one may be meant as dead; "
                       "name the live ones with --live",
                       text->in->name, self.mixed_line);
    if (self.indent < 0)
        return ls_text_fail(text, "there are only comments and no cells; the file may be cut off");
    if (*pattern->marks.live && !(pattern->marks_seen & LS_MARK_LIVE))
        ls_warn(text->ctx, "%s: the picture has none of the characters of --live, so all its cells are dead",
                text->in->name);
    if (*pattern->marks.live && pattern->marks.has_long_fields && !pattern->marks.separator &&
        pattern->extent.height > 1)
        ls_warn(text->ctx,
                "%s: the rows seem to have fields of several characters, but with --live each character is a "
                "cell",
                text->in->name);
    pattern->extent = ls_rect_round(pattern->extent, (ls_rect){0, 0, 1, 1});
    return ls_sizes_check(&self.sizes, text, pattern->extent.width, pattern->extent.height);
}

static lifesimd_status read_cells(ls_bytes *in, const ls_read_options *options, ls_board *board)
{
    return ls_pattern_read(in, options, board, parse);
}

typedef struct {
    ls_writer writer;
    int64_t x, y; /* Of the next character. */
} cells_writer;

static void move_to_row(cells_writer *self, int64_t y)
{
    const int64_t width = self->writer.sink.width;
    for (; self->y < y && self->writer.status == LIFESIMD_OK; self->y++, self->x = 0) {
        ls_put_repeated(&self->writer, '.',
                        (self->y == 0 || width <= WIDEST_FULL_ROWS ? width : 1) - self->x);
        ls_put_char(&self->writer, '\n');
    }
}

static void put_piece(ls_writer *writer, ls_row_piece piece)
{
    cells_writer *self = (cells_writer *)writer;
    int64_t end = 8 * (int64_t)ls_row_bytes(piece.width);
    while (!piece.cells[end / 8 - 1])
        end -= 8;
    end -= __builtin_ctz(piece.cells[end / 8 - 1]);
    move_to_row(self, piece.y);
    ls_put_repeated(writer, '.', piece.x - self->x);
    for (int64_t x = 0; x < end; x += 8) {
        const uint64_t flags = (piece.cells[x / 8] * 0x8040201008040201U >> 7) & 0x0101010101010101U;
        const uint64_t picture = '.' * 0x0101010101010101U + ('O' - '.') * flags;
        __builtin_memcpy(ls_writer_room(writer, sizeof picture), &picture, sizeof picture);
        writer->at += ls_min(8, end - x);
    }
    self->x = piece.x + end;
}

static void finish(ls_writer *writer)
{
    move_to_row((cells_writer *)writer, writer->sink.height);
}

/* For a sparse picture, the least that it can take. */
static uint64_t disk_bytes(const ls_meta *meta, const ls_write_options *options)
{
    const uint64_t width = (uint64_t)meta->area.width;
    const uint64_t height = (uint64_t)meta->area.height;
    const bool full = width <= WIDEST_FULL_ROWS || options->live_bytes == LS_SIZE_UNKNOWN;
    return full ? ls_multiply_saturated(width + 1, height) : width + 2 * height;
}

static lifesimd_status open_sink(ls_bytes *out, const ls_meta *meta, const ls_write_options *options,
                                 ls_sink **sink)
{
    static const ls_writer_ops ops = {sizeof(cells_writer), .skips_dead = true, .put = put_piece,
                                      .finish = finish};
    LS_TRY(ls_bytes_reserve(out, 0, disk_bytes(meta, options)));
    ls_writer *writer = ls_writer_new(out, meta, &ops, sink);
    if (!writer)
        return LIFESIMD_ENOMEM;
    ls_put_comments(writer, meta, (ls_comment_marks){"!Name:", "!Author:", "!"});
    if (!ls_rule_is_life(&meta->world.rule)) {
        ls_put_text(writer, "!Rule: ");
        ls_put_text(writer, ls_rule_text(&meta->world.rule).text);
        ls_put_char(writer, '\n');
    }
    return LIFESIMD_OK;
}

const ls_format ls_format_cells = {
    .name = "cells",
    .suffixes = ".cells",
    .is_pattern = true,
    .recognise = recognise,
    .read = read_cells,
    .open_sink = open_sink,
    .disk_bytes = disk_bytes,
};
