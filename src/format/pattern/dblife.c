/* David Bell's dblife: comments that start with '!', a command that moves to the first cell, and then a
 * picture of '.' and 'O' in which a count may stand before a mark. */
#include "format/pattern/pattern.h"

/* Such as "2k3h@!", which moves up by 2 and left by 3. */
static bool is_move(ls_span line)
{
    line = ls_span_skip_any(line, "0123456789hjkl");
    return ls_span_take(&line, "@") && ls_span_empty(ls_span_skip_any(line, "!"));
}

/* Without a move or a count, it is plaintext. */
static bool recognise(const uint8_t *head, size_t length)
{
    ls_span rest = ls_span_skip_space(ls_span_of(head, length));
    if (!ls_span_starts(rest, "!"))
        return false;
    bool counts = false;
    bool live = false;
    for (ls_span line; ls_span_next_line(&rest, &line);) {
        line = ls_span_trim(line);
        if (is_move(line))
            return true;
        if (ls_span_starts(line, "!"))
            continue;
        if (!ls_span_empty(ls_span_skip_any(line, "0123456789.O")))
            return false;
        counts |= ls_span_count(line, "123456789") && ls_span_count(line, ".O");
        live |= ls_span_has(line, 'O');
    }
    return counts && live;
}

static lifesimd_status read_row(ls_pattern *pattern)
{
    ls_text *text = &pattern->text;
    for (int c = 0; (c = ls_text_peek(text)) != '\n' && c != LS_TEXT_END;) {
        if (ls_is_blank(c)) {
            text->at++;
            continue;
        }
        int64_t count = 0;
        LS_TRY(ls_pattern_read_count(pattern, &count));
        /* dblife writes no such count, so it is more likely meant as a cell. */
        if (count == 1 && ls_is_digit(c))
            return ls_text_fail(text,
                                "'1' is not a cell; use '.' for dead and 'O' for live, or give --live 1O");
        if (!ls_is_one_of(*text->at, ".O"))
            return ls_text_fail(text, "%s is not a cell; dblife's rows are made of counts, '.' and 'O'",
                                ls_text_character(text).text);
        pattern->has_cells = true;
        LS_TRY(ls_pattern_draw_run(pattern, *text->at++ == 'O', count));
    }
    return ls_pattern_next_row(pattern, 0, 1);
}

/* A move above all cells would only move the whole pattern, and Golly ignores it. */
static lifesimd_status parse(ls_pattern *pattern)
{
    ls_text *text = &pattern->text;
    for (; ls_text_peek(text) != LS_TEXT_END; ls_text_skip_line(text)) {
        const ls_span line = ls_span_trim(ls_text_line(text));
        if (is_move(line) && pattern->has_cells)
            return ls_text_fail(text,
                                "'%s' starts another block of cells, which is not supported; save the whole "
                                "pattern from dblife",
                                ls_span_quote(line).text);
        if (ls_span_starts(line, "!"))
            LS_TRY(ls_pattern_read_remark(pattern, line));
        else if (!is_move(line))
            LS_TRY(read_row(pattern));
    }
    return ls_pattern_check_cells(pattern);
}

static lifesimd_status read_dblife(ls_bytes *in, const ls_read_options *options, ls_board *board)
{
    return ls_pattern_read(in, options, board, parse);
}

const ls_format ls_format_dblife = {
    .name = "dblife",
    .suffixes = "",
    .is_pattern = true,
    .recognise = recognise,
    .read = read_dblife,
};
