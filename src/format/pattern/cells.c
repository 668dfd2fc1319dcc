/* Plaintext (.cells): a picture of '.' and 'O' under comments that start with '!'. */
#include "format/pattern/pattern.h"

#include "kernel/rule.h"

#include <inttypes.h>

/* In a wider picture only the first row is filled up with dots, which is enough to keep the size. */
enum { WIDEST_FULL_ROWS = 1024 };

/* The lowest bit is the cell, and each character has another of its own. */
enum { LIVE = 1, DOT = 2 };
static const uint8_t cell_of[256] = {
    ['.'] = DOT, ['O'] = 4 | LIVE, ['*'] = 8 | LIVE, ['o'] = 16 | LIVE, ['X'] = 32 | LIVE, ['x'] = 64 | LIVE};

static bool recognise(const uint8_t *head, size_t length)
{
    ls_span rest = ls_span_of(head, length);
    bool picture = false;
    for (ls_span line; ls_span_next_line(&rest, &line);) {
        line = ls_span_trim(line);
        if (ls_span_starts(line, "!"))
            return true;
        if (ls_span_empty(line) || *line.at == '#')
            continue;
        for (; line.at < line.end; line.at++)
            if (!cell_of[(uint8_t)*line.at] && *line.at != ' ')
                return picture && !ls_is_digit(*line.at);
        picture = true;
    }
    return picture;
}

lifesimd_status ls_pattern_read_picture_row(ls_pattern *pattern)
{
    ls_text *text = &pattern->text;
    ls_pen *pen = &pattern->pen;
    pattern->has_cells = true;
    for (int c = 0; (c = ls_text_peek(text)) != LS_TEXT_END && cell_of[c];) {
        LS_TRY(ls_pen_make_room(pen));
        const uint8_t *from = (const uint8_t *)text->at;
        uint8_t *to = pen->flags + pen->used;
        size_t count = 0;
        uint8_t marks = 0;
        for (uint8_t cell = 0; count < LS_PEN_SLACK / 2 && (cell = cell_of[from[count]]); count++) {
            marks |= cell;
            to[count] = cell & LIVE;
        }
        pattern->marks |= marks;
        pen->used += count;
        text->at += count;
    }
    const bool spaced = ls_is_blank(ls_text_peek(text));
    while (ls_is_blank(ls_text_peek(text)))
        text->at++;
    if (ls_text_peek(text) == '\n' || ls_text_peek(text) == LS_TEXT_END)
        return LIFESIMD_OK;
    return ls_text_fail(text, "%s is not a cell; use '.' for dead and 'O' or '*' for live",
                        spaced ? "a space" : ls_text_character(text).text);
}

static lifesimd_status read_comment(ls_pattern *pattern, ls_span line)
{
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

static lifesimd_status parse(ls_pattern *pattern)
{
    ls_text *text = &pattern->text;
    int64_t indent = -1;     /* Of the first row. Other spaces could be meant as dead cells. */
    uint64_t mixed_line = 0; /* Where a second mark for live cells came. */
    for (; ls_text_peek(text) != LS_TEXT_END; ls_text_skip_line(text)) {
        int64_t blanks = 0;
        for (; ls_is_blank(ls_text_peek(text)); text->at++)
            blanks++;
        const int first = ls_text_peek(text);
        if (first == '!' || first == '#') {
            LS_TRY(read_comment(pattern, ls_text_line(text)));
            if (indent < 0)
                pattern->pen.y = 0;
            continue;
        }
        if (first != '\n' && first != LS_TEXT_END) {
            if (indent >= 0 && blanks != indent)
                return ls_text_fail(text, "this row is not indented like the first; use '.' for dead cells");
            indent = blanks;
            LS_TRY(ls_pattern_read_picture_row(pattern));
            if (!mixed_line && __builtin_popcount(pattern->marks & ~(unsigned)(LIVE | DOT)) > 1)
                mixed_line = ls_text_line_number(text);
        }
        LS_TRY(ls_pattern_next_row(pattern, 0, 1));
    }
    LS_TRY(ls_pattern_check_picture(pattern));
    if (mixed_line && !(pattern->marks & DOT))
        return ls_fail(
            text->ctx, LIFESIMD_EDATA,
            "%s:%" PRIu64
            ": there are two marks for live cells and none for dead; use '.' for dead and 'O' for live",
            text->in->name, mixed_line);
    if (indent < 0)
        return ls_text_fail(text, "there are only comments and no cells; the file may be cut off");
    pattern->extent = ls_rect_round(pattern->extent, (ls_rect){0, 0, 1, 1});
    return LIFESIMD_OK;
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
