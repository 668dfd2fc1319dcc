/* Signs that the titles, comments and blanks which the reader skipped were meant as cells. */
#include "format/matrix/matrix.h"

#include <inttypes.h>

/* The cells that a field of a title could stand for, as in "0OO0", "..1.." and "01??". */
static int64_t signs_in(ls_span field, bool alone)
{
    const size_t length = ls_span_length(field);
    const bool smudged = ls_span_count(field, "01OoIl") == length ||
                         ls_span_count(field, "01._-*#+@~") == length ||
                         (alone && length >= 3 && 2 * ls_span_count(field, "01") >= length);
    return ls_value_of(field) <= LS_VALUE_1 ? 1 : smudged ? (int64_t)length : 0;
}

void ls_note_title(ls_matrix *matrix, ls_line survey)
{
    ls_title title = {ls_text_line_number(&matrix->text), survey, .bare = !survey.counts_up};
    ls_span line = ls_text_line(&matrix->text);
    for (ls_span rest = line; ls_span_take_until(&rest, "=:"), !ls_span_empty(rest);)
        line.at = ++rest.at;
    /* A line drawn under a title has none of these. */
    title.bare &= ls_span_count(line, "01.OoIl") > 0;
    int64_t together = 0;
    for (ls_span field; !survey.counts_up && ls_take_field(&line, &field);) {
        const int64_t signs = signs_in(field, survey.fields == 1);
        together = signs ? together + signs : 0;
        title.signs = ls_max(title.signs, together);
        title.bare &= signs > 0;
    }
    matrix->doubts.titles[matrix->doubts.title_count++] = title;
}

static lifesimd_status check_title(const ls_matrix *matrix, const ls_title *title, bool is_last)
{
    const ls_text *text = &matrix->text;
    const ls_line line = title->survey;
    /* Only the start of a long line was seen. */
    const bool holds_row = title->signs == matrix->width || title->signs > LS_TEXT_LINE_BYTES / 2;
    const bool has_rows_shape = line.cell_fields && !line.counts_up && line.fields == matrix->width &&
                                line.separator == matrix->separator;
    if ((holds_row && title->bare) || (has_rows_shape && is_last))
        return ls_fail(text->ctx, LIFESIMD_EDATA,
                       "%s:%" PRIu64
                       ": this line mixes cells and words; use 0 and 1, start a title with #, or "
                       "name the live characters of a picture with --live",
                       text->in->name, title->line);
    if (holds_row || has_rows_shape)
        ls_warn(text->ctx,
                "%s:%" PRIu64 ": this line is skipped as a title, but could hold a row; start a title with #",
                text->in->name, title->line);
    return LIFESIMD_OK;
}

void ls_note_spaces(ls_matrix *matrix)
{
    ls_doubts *self = &matrix->doubts;
    if (matrix->any_zero || matrix->empty_is_dead || self->indent_line)
        return;
    const ls_span line = ls_text_line(&matrix->text);
    const ls_span filled = ls_span_trim(line);
    const size_t indent = (size_t)(filled.at - line.at);
    if (ls_span_empty(filled) && (int64_t)ls_span_length(line) > self->spaces) {
        self->spaces = (int64_t)ls_span_length(line);
        self->spaces_line = ls_text_line_number(&matrix->text);
    } else if (!ls_span_empty(filled) && ls_is_digit(*filled.at)) {
        self->indent = matrix->height ? self->indent : indent;
        if (indent != self->indent ||
            (indent && filled.end < line.end && ls_span_length(line) < LS_TEXT_LINE_BYTES))
            self->indent_line = ls_text_line_number(&matrix->text);
    }
}

void ls_note_hashes(ls_matrix *matrix)
{
    const ls_span comment = ls_text_line(&matrix->text);
    if (!matrix->doubts.picture_line && ls_span_count(comment, "#") > 1 && ls_span_has(comment, '.') &&
        ls_span_empty(ls_span_skip_any(comment, "#.")))
        matrix->doubts.picture_line = ls_text_line_number(&matrix->text);
    if (!ls_span_empty(ls_span_skip_any(comment, "#01 ,;|\t")))
        return;
    if (!matrix->doubts.hash_line && !matrix->live && (matrix->x || ls_span_has(comment, '0')))
        matrix->doubts.hash_line = ls_text_line_number(&matrix->text);
    if (matrix->live && !matrix->x && matrix->width > 1 &&
        (int64_t)ls_span_count(comment, "#01") == matrix->width)
        ls_text_warn(&matrix->text,
                     "this line is skipped as a comment, but could be a row; write 1 for each live cell");
}

/* A comment on each row, or just one among them, is no sign of another board. */
void ls_warn_of_break(ls_matrix *matrix)
{
    ls_doubts *self = &matrix->doubts;
    const bool headed_again = self->after_comment && self->opens_with_comment && self->rows_together > 1;
    if ((headed_again || self->after_blank) && !self->warned_of_break) {
        ls_warn(matrix->text.ctx, "%s:%" PRIu64 ": %s", matrix->text.in->name,
                ls_text_line_number(&matrix->text) - 1,
                headed_again ? "the rows above and below this are read as one board; give each board a file"
                             : "empty lines between rows are skipped; write a dead row as zeros, and give "
                               "each board a file");
        self->warned_of_break = true;
    }
    self->rows_together = self->after_comment ? 1 : self->rows_together + 1;
    self->after_blank = self->after_comment = false;
}

static lifesimd_status refuse_at(const ls_matrix *matrix, uint64_t line, const char *cause)
{
    return ls_fail(matrix->text.ctx, LIFESIMD_EDATA, "%s:%" PRIu64 ": %s", matrix->text.in->name, line,
                   cause);
}

lifesimd_status ls_doubts_settle(const ls_matrix *matrix)
{
    const ls_doubts *self = &matrix->doubts;
    for (size_t i = 0; i < self->title_count; i++)
        LS_TRY(check_title(matrix, &self->titles[i], i + 1 == self->title_count));
    if (self->hash_line && !matrix->live)
        return refuse_at(
            matrix, self->hash_line,
            "'#' starts a comment, and there are no ones; if it is a live cell, give --live '#'");
    if (matrix->any_empty && matrix->any_zero)
        return refuse_at(matrix, 1, "there are both empty cells and zeros; write 0 for each dead cell");
    if (!matrix->any_zero && !matrix->empty_is_dead &&
        (self->indent_line || self->spaces >= ls_max(matrix->width, 2)))
        return refuse_at(matrix, self->indent_line ? self->indent_line : self->spaces_line,
                         "there are empty cells but no zeros; if spaces are dead cells, give --live 1");
    if (self->picture_line)
        ls_warn(matrix->text.ctx,
                "%s:%" PRIu64 ": this line is skipped as a comment; if it is a row of a picture, remove the "
                "numbers below the picture",
                matrix->text.in->name, self->picture_line);
    if (matrix->empty_is_dead && !matrix->any_full_row)
        ls_warn(matrix->text.ctx,
                "%s: each row ends with a separator, which is read as a last dead cell; write 0 for each "
                "dead cell",
                matrix->text.in->name);
    return LIFESIMD_OK;
}
