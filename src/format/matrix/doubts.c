#include "format/matrix/doubts.h"

#include <inttypes.h>

void ls_note_empty_cells(const ls_matrix *matrix, ls_doubts *self)
{
    if (!self->empty_line && !matrix->any_dead)
        self->empty_line = ls_text_line_number(&matrix->text);
}

void ls_note_blanks(ls_matrix *matrix, ls_doubts *self, bool numbered)
{
    if (matrix->any_dead || self->empty_line)
        return;
    const ls_span line = ls_text_line(&matrix->text);
    const ls_span filled = ls_span_trim(line);
    ls_span rest = line;
    bool separators = false;
    for (; rest.at < rest.end && ls_is_one_of(*rest.at, " ,;|\t"); rest.at++)
        separators |= *rest.at != ' ';
    if (ls_span_empty(rest) && separators) {
        ls_note_empty_cells(matrix, self);
    } else if (ls_span_empty(rest) && (int64_t)ls_span_length(line) > self->most_spaces) {
        self->most_spaces = (int64_t)ls_span_length(line);
        self->spaces_line = ls_text_line_number(&matrix->text);
    } else if (!ls_span_empty(filled) && !ls_starts_comment(filled) && !numbered) {
        const size_t indent = (size_t)(filled.at - line.at);
        if (!matrix->height)
            self->indent = indent;
        const bool padded = indent && filled.end < line.end && ls_span_length(line) < LS_TEXT_LINE_BYTES;
        if (indent != self->indent || padded)
            ls_note_empty_cells(matrix, self);
    }
}

static lifesimd_status check_blanks(const ls_matrix *matrix, const ls_doubts *self)
{
    const bool row_of_spaces = self->most_spaces >= ls_max(matrix->width, 2);
    if (matrix->any_dead || !(self->empty_line || row_of_spaces))
        return LIFESIMD_OK;
    return ls_fail(matrix->text.ctx, LIFESIMD_EDATA,
                   "%s:%" PRIu64 ": there are empty cells but no zeros; write 0 for each dead cell",
                   matrix->text.in->name, self->empty_line ? self->empty_line : self->spaces_line);
}

/* Such as "#00#" between rows of four cells. */
static void warn_of_hash_row(ls_matrix *matrix)
{
    ls_span rest = ls_text_line(&matrix->text);
    int64_t cells = 0;
    for (; rest.at < rest.end && ls_is_one_of(*rest.at, "#01 ,;|\t"); rest.at++)
        cells += ls_is_one_of(*rest.at, "#01");
    if (ls_span_empty(rest) && cells > 1 && cells == matrix->width)
        ls_text_warn(&matrix->text,
                     "this line is skipped as a comment, but could be a row; write 1 for each live cell");
}

void ls_note_hashes(ls_matrix *matrix, ls_doubts *self)
{
    if (matrix->any_live && !matrix->x)
        warn_of_hash_row(matrix);
    if (matrix->any_live || self->hash_line)
        return;
    ls_span rest = ls_text_line(&matrix->text);
    bool among_cells = matrix->x > 0;
    for (; rest.at < rest.end && ls_is_one_of(*rest.at, "#0 ,;|\t"); rest.at++)
        among_cells |= *rest.at == '0';
    if (among_cells && ls_span_empty(rest))
        self->hash_line = ls_text_line_number(&matrix->text);
}

static lifesimd_status check_hashes(const ls_matrix *matrix, const ls_doubts *self)
{
    if (matrix->any_live || !self->hash_line)
        return LIFESIMD_OK;
    return ls_fail(matrix->text.ctx, LIFESIMD_EDATA,
                   "%s:%" PRIu64 ": '#' starts a comment, and there are no ones; write 1 for each live cell",
                   matrix->text.in->name, self->hash_line);
}

/* A title could be a row. */
static lifesimd_status check_title(const ls_matrix *matrix, const ls_doubts *self, const ls_title *skipped,
                                   char separator)
{
    const ls_text *text = &matrix->text;
    const ls_line_survey *line = &skipped->survey;
    /* Only the start of a long line was seen. */
    const bool holds_row = line->run == matrix->width || line->run > LS_TEXT_LINE_BYTES / 2;
    const bool is_last = skipped == self->titles + self->title_count - 1;
    const bool has_rows_shape =
        line->like_a_row && line->fields == matrix->width && line->separator == separator;
    if ((holds_row && line->damaged) || (is_last && has_rows_shape))
        return ls_fail(text->ctx, LIFESIMD_EDATA,
                       "%s:%" PRIu64
                       ": this line mixes cells and words; use 0 and 1, or start a title with #",
                       text->in->name, skipped->line);
    if (holds_row || has_rows_shape)
        ls_warn(text->ctx,
                "%s:%" PRIu64 ": this line is skipped as a title, but could hold a row; start a title with #",
                text->in->name, skipped->line);
    return LIFESIMD_OK;
}

/* A comment on each row, or just one among them, is no sign of another board. */
void ls_note_breaks(const ls_matrix *matrix, ls_doubts *self, bool comment)
{
    if (!matrix->x) {
        *(comment ? &self->after_comment : &self->after_blank) = true;
        return;
    }
    const bool headed_again = self->after_comment && self->opens_with_comment && self->rows_together > 1;
    if ((headed_again || self->after_blank) && !self->warned) {
        ls_warn(matrix->text.ctx, "%s:%" PRIu64 ": %s", matrix->text.in->name,
                ls_text_line_number(&matrix->text) - 1,
                headed_again ? "the rows above and below this are read as one board; give each board a file"
                             : "empty lines between rows are skipped; write a dead row as zeros, and give "
                               "each board a file");
        self->warned = true;
    }
    self->rows_together = self->after_comment ? 1 : self->rows_together + 1;
    self->after_blank = self->after_comment = false;
}

lifesimd_status ls_doubts_settle(const ls_matrix *matrix, const ls_doubts *self, char separator)
{
    for (size_t i = 0; i < self->title_count; i++)
        LS_TRY(check_title(matrix, self, &self->titles[i], separator));
    LS_TRY(check_hashes(matrix, self));
    return check_blanks(matrix, self);
}
