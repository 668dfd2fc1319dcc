/* A matrix in brackets: lists of rows as in JSON, Python and C, and MATLAB's rows between semicolons. */
#include "format/matrix/matrix.h"

/* What stands between two rows that each have brackets. */
typedef struct {
    bool comma, semicolon;
    int64_t line_ends;
} joint;

static bool is_opening(int c)
{
    return c == '[' || c == '{' || c == '(';
}

static int closing_of(int opening)
{
    return opening == '[' ? ']' : opening == '{' ? '}' : opening == '(' ? ')' : opening;
}

static lifesimd_status next_line(ls_text *text)
{
    ls_text_skip_line(text);
    return ls_matrix_skip_block(text);
}

static lifesimd_status skip_joint(ls_matrix *matrix, joint *found)
{
    ls_text *text = &matrix->text;
    *found = (joint){0};
    for (int c = 0; c = ls_text_peek(text), true;) {
        if (c == '\n') {
            found->line_ends++;
            LS_TRY(next_line(text));
        } else if (c == ';' || (c == ',' && matrix->height && !found->comma)) {
            *(c == ';' ? &found->semicolon : &found->comma) = true;
            text->at++;
        } else if (c == '.' && !matrix->height && ls_continues_line(text)) {
            LS_TRY(next_line(text));
        } else if (is_opening(c) || !ls_matrix_skip_filler(matrix)) {
            return LIFESIMD_OK;
        }
    }
}

bool ls_starts_row(ls_span text)
{
    if (ls_span_empty(text) || is_opening(*text.at))
        return !ls_span_empty(text);
    return (*text.at == '"' || *text.at == '\'') && ls_span_length(text) > 2 &&
           ls_span_count(ls_span_of(text.at + 1, 2), "01") == 2;
}

static lifesimd_status take_closing(ls_matrix *matrix, int opening)
{
    ls_text *text = &matrix->text;
    const int c = ls_text_peek(text);
    if (c == LS_TEXT_END)
        return ls_text_fail(text, "the closing '%c' is missing; the file may be cut off",
                            closing_of(opening));
    if (c == closing_of(opening)) {
        text->at++;
        return LIFESIMD_OK;
    }
    if (ls_span_starts(ls_text_line(text), "..."))
        return ls_matrix_refuse_ellipsis(text);
    if (ls_is_one_of(c, ";,]})"))
        return ls_text_fail(text, "expected '%c', but found '%c'", closing_of(opening), c);
    return ls_text_fail(text, "some cells are in rows of brackets and some are not");
}

/* A row in brackets of its own may go on over many lines. */
static lifesimd_status read_row(ls_matrix *matrix)
{
    ls_text *text = &matrix->text;
    const int opening = (uint8_t)*text->at++;
    LS_TRY(is_opening(opening) ? ls_matrix_read_cells(matrix) : ls_matrix_read_digits(matrix));
    while (is_opening(opening) && ls_text_peek(text) == '\n') {
        LS_TRY(next_line(text));
        LS_TRY(ls_matrix_read_cells(matrix));
    }
    if (is_opening(ls_text_peek(text)))
        return ls_text_fail(text, "the brackets are nested three deep; a board is one list of rows");
    LS_TRY(take_closing(matrix, opening));
    if (!matrix->x)
        return ls_text_fail(text, "this row has no cells; a board is at least 1 by 1");
    return ls_matrix_end_row(matrix);
}

/* MATLAB joins brackets that stand side by side into one row, where other languages make a row of each. */
static lifesimd_status read_rows(ls_matrix *matrix, joint *before, bool enclosed)
{
    ls_text *text = &matrix->text;
    bool side_by_side = false;
    bool stacked = false;
    while (ls_starts_row(ls_text_ahead(text, 3))) {
        if (matrix->height) {
            side_by_side |= !before->line_ends && !before->semicolon && is_opening(*text->at);
            stacked |= before->semicolon || (before->line_ends && !before->comma);
        }
        if (side_by_side && stacked)
            return ls_text_fail(text, "the matrix is put together from blocks; write each row whole, "
                                      "as A = [0 1 1 1; 0 0 1 0]");
        matrix->doubts.after_blank = !enclosed && before->line_ends > 1;
        if (matrix->doubts.after_blank)
            ls_warn_of_break(matrix);
        LS_TRY(read_row(matrix));
        LS_TRY(skip_joint(matrix, before));
    }
    if (side_by_side && !matrix->any_comma && matrix->width > 1)
        ls_warn(
            text->ctx,
            "%s: each pair of brackets is read as a row, though MATLAB would join them; put ';' between rows",
            text->in->name);
    return LIFESIMD_OK;
}

static lifesimd_status read_flat(ls_matrix *matrix, bool *semicolons)
{
    ls_text *text = &matrix->text;
    while (true) {
        LS_TRY(ls_matrix_read_cells(matrix));
        const int c = ls_text_peek(text);
        if (c != '.')
            LS_TRY(ls_matrix_end_row(matrix));
        if (c == '.' || c == '\n')
            LS_TRY(next_line(text));
        else if (c == ';')
            text->at++;
        else
            return LIFESIMD_OK;
        *semicolons |= c == ';';
    }
}

lifesimd_status ls_matrix_read_lists(ls_matrix *matrix, bool is_member)
{
    ls_text *text = &matrix->text;
    const int opening = (uint8_t)*text->at++;
    joint between;
    matrix->separator = ',';
    matrix->in_list = true;
    LS_TRY(skip_joint(matrix, &between));
    if (ls_starts_row(ls_text_ahead(text, 3))) {
        LS_TRY(read_rows(matrix, &between, true));
        return take_closing(matrix, opening);
    }
    LS_TRY(read_flat(matrix, &between.semicolon));
    LS_TRY(take_closing(matrix, opening));
    if (!matrix->height)
        return ls_text_fail(text, "the matrix has no cells; a board is at least 1 by 1");
    const bool may_be_flattened = matrix->any_comma && !between.semicolon;
    if (matrix->height == 1 && !is_member) {
        LS_TRY(skip_joint(matrix, &between));
        LS_TRY(read_rows(matrix, &between, false));
        if (matrix->height > 1)
            return LIFESIMD_OK;
    }
    if (may_be_flattened && (matrix->height == 1) != (matrix->width == 1))
        ls_warn(text->ctx, "%s: a flat list does not say where its rows end, so it is read as one %s",
                text->in->name, matrix->height == 1 ? "row" : "column");
    return LIFESIMD_OK;
}
