/* Matrices with a row to a line, and the titles above any matrix. */
#include "format/matrix/doubts.h"

#include <inttypes.h>
#include <string.h>

typedef struct {
    char separator;
    int64_t margin;  /* Empty fields before each row. */
    bool numbered;   /* Each row starts with its number, as from pandas and R. */
    uint64_t number; /* Of the first row. */
    ls_doubts doubts;
} table;

static bool take_row_number(ls_span *line, uint64_t *number)
{
    ls_span rest = *line;
    const bool quoted = ls_span_take(&rest, "\"");
    if (!ls_span_take_unsigned(&rest, number) || (quoted && !ls_span_take(&rest, "\"")))
        return false;
    *line = rest;
    return true;
}

static lifesimd_status skip_row_number(ls_matrix *matrix, table *layout)
{
    ls_span line = ls_text_line(&matrix->text);
    uint64_t number = 0;
    const bool found = take_row_number(&line, &number);
    if (!matrix->height)
        layout->number = number;
    if (!found || number != layout->number + (uint64_t)matrix->height)
        return ls_text_fail(&matrix->text, "the first column has no heading, but does not number the rows; "
                                           "remove the header row, or that column");
    matrix->text.at = line.at;
    return LIFESIMD_OK;
}

/* `gaps` separators have come since the last value, or since the start of the line. */
static lifesimd_status check_gaps(ls_matrix *matrix, table *layout, int64_t gaps)
{
    if (!matrix->x && !matrix->height)
        layout->margin = gaps;
    if (!matrix->x && gaps > layout->numbered)
        ls_note_empty_cells(matrix, &layout->doubts);
    if (gaps > (matrix->x ? 1 : layout->margin))
        return ls_text_fail(&matrix->text, "the cell in column %" PRId64 " is empty; use 0 and 1",
                            matrix->x + 1);
    if (!matrix->x && gaps < layout->margin)
        return ls_text_fail(&matrix->text, "the rows above start with an empty cell, but this one does not; "
                                           "use 0 and 1");
    if (matrix->x && !gaps && !ls_is_blank(layout->separator))
        return ls_text_fail(&matrix->text, "expected '%c' before %s; use one separator throughout",
                            layout->separator, ls_text_character(&matrix->text).text);
    return LIFESIMD_OK;
}

/* Up to the line end. */
static lifesimd_status read_row(ls_matrix *matrix, table *layout)
{
    ls_text *text = &matrix->text;
    bool wants_number = layout->numbered;
    int64_t gaps = 0;
    for (int c = 0; (c = ls_text_peek(text)) != '\n' && c != LS_TEXT_END;) {
        if (c == '#')
            ls_note_hashes(matrix, &layout->doubts);
        if (c == layout->separator && c != ' ') {
            gaps++;
            text->at++;
        } else if (ls_matrix_skip_filler(text)) {
            continue;
        } else if (c == ';' && ls_span_equals(ls_span_trim(ls_text_line(text)), ";")) {
            text->at++;
        } else if (wants_number) {
            LS_TRY(skip_row_number(matrix, layout));
            wants_number = false;
        } else {
            bool separated = false;
            LS_TRY(check_gaps(matrix, layout, gaps));
            LS_TRY(ls_matrix_read_values(matrix, layout->separator, &separated));
            gaps = separated;
        }
    }
    if (gaps)
        ls_note_empty_cells(matrix, &layout->doubts);
    return LIFESIMD_OK;
}

static lifesimd_status read_rows(ls_matrix *matrix, table *layout)
{
    ls_text *text = &matrix->text;
    for (; ls_text_peek(text) != LS_TEXT_END; ls_text_skip_line(text)) {
        const bool comment = ls_starts_comment(ls_text_ahead(text, 8));
        LS_TRY(ls_matrix_skip_block(text));
        ls_note_blanks(matrix, &layout->doubts, layout->numbered);
        LS_TRY(read_row(matrix, layout));
        ls_note_breaks(matrix, &layout->doubts, comment);
        LS_TRY(ls_matrix_end_row(matrix));
    }
    return ls_doubts_settle(matrix, &layout->doubts, layout->separator);
}

/* ",0,1" is a row after an empty column, unless a row number stands below the gap. */
static bool row_numbers_follow(ls_text *text)
{
    ls_span ahead = ls_text_ahead(text, LS_TEXT_LINE_BYTES);
    ls_span line;
    uint64_t number = 0;
    ls_span_next_line(&ahead, &line);
    return ls_span_next_line(&ahead, &line) && !ls_survey_line(line).starts_empty &&
           take_row_number(&line, &number) && number == 0;
}

/* Their column has no heading: a saved table leaves that field empty, and a printed one leaves it out. */
static bool has_row_numbers(const ls_doubts *above, ls_line_survey row)
{
    if (!above->title_count)
        return false;
    const ls_line_survey header = above->titles[above->title_count - 1].survey;
    return header.separator == row.separator && !row.starts_empty &&
           (header.starts_empty || (header.numbers_columns && row.fields == header.fields + 1));
}

/* Octave saves some kinds of matrix as other things than their rows. */
static lifesimd_status check_octave_type(ls_text *text)
{
    static const char *const kinds[] = {"diagonal", "float diagonal", "permutation",
                                        "sparse",   "complex",        "float complex"};
    ls_span line = ls_span_trim(ls_text_line(text));
    bool other = ls_span_starts(line, "# ndims: ");
    if (ls_span_take(&line, "# type: ")) {
        other = ls_span_equals(line, "range") || ls_span_equals(line, "double_range");
        for (size_t i = 0; i < LS_COUNT(kinds); i++)
            other |= ls_span_starts(line, kinds[i]) && ls_span_ends(line, "matrix");
    }
    if (!other)
        return LIFESIMD_OK;
    return ls_text_fail(text,
                        "after '%s', Octave does not list the rows; save full(double(A)), or use csvwrite",
                        ls_span_quote(ls_text_line(text)).text);
}

lifesimd_status ls_matrix_read_text(ls_matrix *matrix)
{
    ls_text *text = &matrix->text;
    table layout = {0};
    ls_doubts *const doubts = &layout.doubts;
    bool in_object = false;
    bool assigns_part = false; /* The last title does. */
    const char *advice = "is this the right file?";
    for (; ls_text_peek(text) != LS_TEXT_END && doubts->title_count < LS_COUNT(doubts->titles);
         ls_text_skip_line(text)) {
        LS_TRY(ls_matrix_skip_block(text));
        const ls_line_survey line = ls_survey_line(ls_text_line(text));
        if (line.kind == LS_LINE_BRACKETS) {
            if (assigns_part || ls_assigns_part(ls_span_of(text->at, line.bracket)))
                return ls_text_fail(text, "this only changes a part of a matrix, and lifesimd runs no code; "
                                          "write out the whole board, as A = [0 1; 1 0]");
            text->at += line.bracket;
            return ls_matrix_read_brackets(matrix);
        }
        ls_text_note_remark(text, ls_text_line(text));
        if (line.kind == LS_LINE_BLANK) {
            LS_TRY(check_octave_type(text));
            ls_note_blanks(matrix, doubts, false);
            doubts->opens_with_comment |= ls_starts_comment(ls_span_trim(ls_text_line(text)));
            if (ls_text_peek(text) == '#')
                ls_note_hashes(matrix, doubts);
            continue;
        }
        /* Other members could hold a rule or edges, which would be ignored. */
        const ls_span words = ls_span_trim(ls_text_line(text));
        in_object |= ls_span_starts(words, "{");
        if (in_object && !ls_span_equals(words, "{"))
            return ls_text_fail(
                text,
                "these braces hold other things than a list of rows; save just that list, as [[0,1],[1,0]]");
        if (line.kind == LS_LINE_CELLS && !(line.numbers_two && row_numbers_follow(text))) {
            layout.separator = line.separator;
            layout.numbered = has_row_numbers(doubts, line);
            return read_rows(matrix, &layout);
        }
        doubts->titles[doubts->title_count++] = (ls_title){line, ls_text_line_number(text)};
        assigns_part = ls_assigns_part(words);
        if (memchr(words.at, '[', ls_span_length(words)))
            advice = "lifesimd runs no code, so write out the whole board, as A = [0 1; 1 0]";
        else if (line.run == (int64_t)ls_span_length(words) && line.damaged)
            advice = "write 0 and 1, or . and O, for dead and live cells";
    }
    return ls_fail(text->ctx, LIFESIMD_EDATA, "%s: found no row of 0 and 1; %s", text->in->name, advice);
}
