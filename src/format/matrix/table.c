/* A matrix with a row on each line. */
#include "format/matrix/matrix.h"

static bool take_row_number(ls_span *line, uint64_t *number)
{
    ls_span rest = *line;
    const bool quoted = ls_span_take(&rest, "\"");
    if (!ls_span_take_unsigned(&rest, number) || (quoted && !ls_span_take(&rest, "\"")))
        return false;
    *line = rest;
    return true;
}

/* Whether the first rows count up to 2, which no cell can be. */
static bool counts_to_two(ls_span rows)
{
    uint64_t number = 0;
    ls_span line;
    for (int64_t i = 0; i < 3 && number != 2 && ls_span_next_line(&rows, &line); i++)
        take_row_number(&line, &number);
    return number == 2;
}

/* The column of row numbers has no heading. A saved table leaves that field empty, and pandas's print and R's
 * write.table leave it out. A title can have one field less than a row by chance, so then the numbers must
 * also be quoted, or count up. */
static bool has_row_numbers(const ls_matrix *matrix, ls_line row, ls_span rows)
{
    const ls_doubts *above = &matrix->doubts;
    if (!above->title_count)
        return false;
    const ls_line headings = above->titles[above->title_count - 1].survey;
    if (row.starts_empty || headings.separator != row.separator)
        return false;
    const bool field_short = row.fields == ls_min(headings.fields + 1, LS_SURVEYED_FIELDS);
    ls_span rest = rows;
    const bool quoted_alone =
        ls_span_take(&rest, "\"1\"") && !ls_span_starts(ls_span_skip_any(rest, " \t,;|"), "\"");
    return headings.starts_empty ||
           (field_short && (quoted_alone || counts_to_two(rows) ||
                            (headings.counts_up && headings.fields < LS_SURVEYED_FIELDS)));
}

static bool has_zero(ls_span rows, bool numbered)
{
    for (ls_span line; ls_span_next_line(&rows, &line);) {
        uint64_t number = 0;
        if (numbered)
            take_row_number(&line, &number);
        for (ls_span field; ls_take_field(&line, &field);)
            if (ls_value_of(field) == LS_VALUE_0)
                return true;
    }
    return false;
}

static lifesimd_status skip_row_number(ls_matrix *matrix, uint64_t *next)
{
    while (ls_text_peek(&matrix->text) != matrix->separator || matrix->separator == ' ')
        if (!ls_matrix_skip_filler(matrix))
            break;
    ls_span line = ls_text_line(&matrix->text);
    uint64_t number = 0;
    if (ls_span_empty(ls_span_skip_any(line, " \t,;|")))
        return LIFESIMD_OK;
    if (!take_row_number(&line, &number) || (matrix->height && number != *next))
        return ls_text_fail(&matrix->text, "the first column has no heading, but does not number the rows; "
                                           "remove the header row, or that column");
    *next = number + 1;
    matrix->text.at = line.at;
    return LIFESIMD_OK;
}

/* Up to the line end. */
static lifesimd_status read_row(ls_matrix *matrix)
{
    ls_text *text = &matrix->text;
    LS_TRY(ls_matrix_read_cells(matrix));
    if (ls_text_peek(text) == ';') {
        for (text->at++; ls_matrix_skip_filler(matrix);)
            continue;
        if (ls_text_peek(text) != '\n' && ls_text_peek(text) != LS_TEXT_END)
            return ls_text_fail(text, "cells follow a ';' that ends the row; use one separator throughout");
    }
    matrix->any_full_row |= matrix->x && !matrix->separators;
    if (matrix->empty_is_dead && matrix->separators)
        LS_TRY(ls_matrix_add_empty_cells(matrix, matrix->separators + (matrix->x ? 0 : 1 - matrix->margin)));
    matrix->separators = 0;
    return LIFESIMD_OK;
}

lifesimd_status ls_matrix_read_table(ls_matrix *matrix, ls_line first_row, ls_rect empty_above)
{
    ls_text *text = &matrix->text;
    const ls_span rows = ls_text_ahead(text, LS_TEXT_LINE_BYTES);
    const bool numbered = has_row_numbers(matrix, first_row, rows);
    matrix->separator = first_row.separator;
    matrix->empty_is_dead = ls_is_one_of(matrix->separator, ",;\t") && !has_zero(rows, numbered);
    matrix->margin = numbered;
    for (int64_t y = 0; y < empty_above.height && matrix->empty_is_dead; y++) {
        LS_TRY(ls_matrix_add_empty_cells(matrix, empty_above.width));
        LS_TRY(ls_matrix_end_row(matrix));
    }
    for (uint64_t number = 0; ls_text_peek(text) != LS_TEXT_END; ls_text_skip_line(text)) {
        const bool comment = ls_starts_comment(ls_text_ahead(text, 8));
        LS_TRY(ls_matrix_skip_block(text));
        if (numbered)
            LS_TRY(skip_row_number(matrix, &number));
        else
            ls_note_spaces(matrix);
        LS_TRY(read_row(matrix));
        if (matrix->x)
            ls_warn_of_break(matrix);
        else
            *(comment ? &matrix->doubts.after_comment : &matrix->doubts.after_blank) = true;
        LS_TRY(ls_matrix_end_row(matrix));
    }
    return ls_doubts_settle(matrix);
}
