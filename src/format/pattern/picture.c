/* One row of a picture made of characters. */
#include "format/pattern/pattern.h"

enum { LONGEST_MARK = 8 };

static lifesimd_status refuse_mark(ls_pattern *pattern, const char *what)
{
    return ls_text_fail(&pattern->text, "%s is not a cell; use '.' for dead and 'O' or '*' for live%s", what,
                        pattern->positioned ? "" : ", or name the live characters with --live");
}

static lifesimd_status put_cell(ls_pattern *pattern, uint8_t mark)
{
    LS_TRY(ls_pen_make_room(&pattern->pen));
    pattern->pen.flags[pattern->pen.used++] = mark & LS_MARK_LIVE;
    pattern->marks_seen |= mark;
    return LIFESIMD_OK;
}

static lifesimd_status read_mark(ls_pattern *pattern)
{
    ls_text *text = &pattern->text;
    ls_span ahead = ls_text_ahead(text, LONGEST_MARK);
    const uint8_t mark = ls_take_cell_mark(&pattern->marks, &ahead);
    if (!mark)
        return refuse_mark(pattern, ls_text_character(text).text);
    text->at = ahead.at;
    return put_cell(pattern, mark);
}

static lifesimd_status read_ascii_marks(ls_pattern *pattern)
{
    ls_pen *pen = &pattern->pen;
    LS_TRY(ls_pen_make_room(pen));
    const uint8_t *restrict of_byte = pattern->marks.of_byte;
    const uint8_t *from = (const uint8_t *)pattern->text.at;
    uint8_t *to = pen->flags + pen->used;
    size_t count = 0;
    uint8_t seen = 0;
    for (uint8_t mark = 0; count < LS_PEN_SLACK / 2 && (mark = of_byte[from[count]]); count++) {
        seen |= mark;
        to[count] = mark & LS_MARK_LIVE;
    }
    pattern->marks_seen |= seen;
    pen->used += count;
    pattern->text.at += count;
    return LIFESIMD_OK;
}

static lifesimd_status read_side_by_side(ls_pattern *pattern)
{
    ls_text *text = &pattern->text;
    bool spaced = false;
    for (int c = 0; (c = ls_text_peek(text)) != '\n' && c != LS_TEXT_END;) {
        if (ls_is_blank(c) && !pattern->marks.of_byte[c]) {
            spaced = true;
            text->at++;
        } else if (spaced) {
            return refuse_mark(pattern, "a space");
        } else {
            LS_TRY(pattern->marks.of_byte[c] ? read_ascii_marks(pattern) : read_mark(pattern));
        }
    }
    return LIFESIMD_OK;
}

/* An empty field is a dead cell. Where dead cells have a mark, a last separator only ends the row. */
static lifesimd_status read_separated(ls_pattern *pattern)
{
    ls_text *text = &pattern->text;
    const char separator = pattern->marks.separator;
    bool filled = false;
    int64_t empty_fields = 0;
    for (int c = 0; (c = ls_text_peek(text)) != '\n' && c != LS_TEXT_END;) {
        if (c == separator || ls_is_blank(c)) {
            empty_fields += c == separator && !filled;
            filled &= c != separator;
            text->at++;
            continue;
        }
        if (filled || (empty_fields && separator == ' '))
            return ls_text_fail(text, "the rows above have one mark between each two separators, and this "
                                      "one does not; space all rows alike");
        for (; empty_fields; empty_fields--)
            LS_TRY(put_cell(pattern, LS_MARK_DEAD));
        LS_TRY(read_mark(pattern));
        filled = true;
    }
    for (empty_fields += !filled && !pattern->marks.has_dead_mark; empty_fields && separator != ' ';
         empty_fields--)
        LS_TRY(put_cell(pattern, LS_MARK_DEAD));
    return LIFESIMD_OK;
}

lifesimd_status ls_pattern_read_picture_row(ls_pattern *pattern)
{
    pattern->has_cells = true;
    return pattern->marks.separator ? read_separated(pattern) : read_side_by_side(pattern);
}
