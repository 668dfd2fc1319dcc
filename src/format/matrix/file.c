/* A whole file: what stands above the matrix, and what follows its brackets. */
#include "format/matrix/matrix.h"
#include "format/variables.h"

#include <string.h>

/* Whether text ends by changing a matrix that exists, as "A(2:3,2:4) =" and "A +=" do. Otherwise it gives the
 * name that is assigned to, if any. */
static bool assigns_part(ls_span text, ls_span *name)
{
    const char *sign = memrchr(text.at, '=', ls_span_length(text));
    ls_span target = ls_span_trim((ls_span){text.at, sign ? sign : text.at});
    if (ls_span_ends(target, ")") || ls_span_ends(target, "]")) {
        while (ls_span_length(target) > 1 && ls_is_one_of(target.end[-2], ":, "))
            target.end--;
        return ls_span_length(target) < 2 || !ls_is_one_of(target.end[-2], "([");
    }
    *name = ls_span_take_last_name(&target);
    return ls_span_empty(*name) && !ls_span_empty(target) && ls_is_one_of(target.end[-1], "+-*/|&^~!");
}

/* Anything that could change the matrix, such as a transposing quote, is refused. */
static lifesimd_status read_ending(ls_matrix *matrix)
{
    ls_text *text = &matrix->text;
    for (int c = 0; (c = ls_text_peek(text)) != LS_TEXT_END;) {
        ls_span line = ls_text_line(text);
        if (ls_span_take(&line, "dtype")) {
            text->at = ls_span_take_until(&line, ")").end;
        } else if (ls_is_one_of(c, ",;)}\n")) {
            text->at++;
            LS_TRY(c == '\n' ? ls_matrix_skip_block(text) : LIFESIMD_OK);
        } else if (!ls_matrix_skip_filler(matrix)) {
            return ls_text_fail(text, "unexpected '%s' after the matrix; the file must hold one matrix only",
                                ls_span_quote(ls_text_line(text)).text);
        }
    }
    return LIFESIMD_OK;
}

/* A brace may stand alone on its line, and then only the next line tells an object from a list. */
static bool is_object(ls_line line, ls_span from_bracket)
{
    if (line.kind == LS_LINE_OBJECT || !ls_span_take(&from_bracket, "{"))
        return line.kind == LS_LINE_OBJECT;
    ls_span next = {0};
    return ls_survey_next_line(&from_bracket, &next).kind != LS_LINE_BLANK &&
           ls_span_count(ls_span_take_until(&next, "{#/"), ":[");
}

typedef struct {
    ls_sizes sizes;
    ls_rect empty; /* The rows of empty fields since the last title. */
    bool assigns_part, has_code;
} lines_above;

/* In C, the brackets of "int board[5][7] = {" give its size. */
static void take_declared_sizes(ls_text *text, ls_span label, ls_sizes *sizes)
{
    *sizes = (ls_sizes){.line = ls_text_line_number(text)};
    for (ls_span_take_until(&label, "["); ls_span_take(&label, "["); ls_span_take(&label, "]"))
        ls_sizes_take(sizes, ls_span_take_until(&label, "]"));
}

static lifesimd_status read_brackets(ls_matrix *matrix, ls_line line, lines_above *above)
{
    ls_text *text = &matrix->text;
    const ls_span label = ls_span_of(text->at, line.bracket);
    ls_span name = {text->at, text->at};
    if (*label.end == '{' && ls_span_has(label, '['))
        take_declared_sizes(text, label, &above->sizes);
    else if ((above->assigns_part || assigns_part(label, &name)) && *label.end != '{')
        return ls_text_fail(text, "this only changes a part of a matrix, and lifesimd runs no code; "
                                  "write out the whole board, as A = [0 1; 1 0]");
    ls_name_variable(matrix->meta, name);
    text->at += line.bracket;
    const bool object = is_object(line, ls_text_ahead(text, LS_TEXT_LINE_BYTES));
    LS_TRY(object ? ls_matrix_read_object(matrix) : ls_matrix_read_lists(matrix, false));
    return read_ending(matrix);
}

/* ",0,1" is a row after an empty column, unless the row number 0 stands below the gap. */
static bool heads_two_columns(ls_line line, ls_span below)
{
    ls_span next = {0};
    return line.starts_empty && line.counts_up && line.fields == 2 && ls_span_next_line(&below, &next) &&
           ls_span_starts(ls_span_skip_any(next, " \""), "0");
}

static void note_line(ls_matrix *matrix, lines_above *above, ls_line line)
{
    ls_span words = ls_span_trim(ls_text_line(&matrix->text));
    ls_span name;
    if (line.kind == LS_LINE_BLANK) {
        const int64_t separators = (int64_t)ls_span_count(ls_text_line(&matrix->text), ",;\t");
        if (separators && !ls_starts_comment(words))
            above->empty = (ls_rect){.width = separators + 1, .height = above->empty.height + 1};
        matrix->doubts.opens_with_comment |= ls_starts_comment(words);
        ls_note_spaces(matrix);
        while (ls_matrix_skip_filler(matrix))
            continue;
        return;
    }
    ls_text_note_remark(&matrix->text, words);
    above->empty.height = 0;
    above->has_code |= ls_span_has(words, '[');
    words.end -= ls_span_ends(words, "...") ? strlen("...") : 0;
    above->assigns_part = ls_span_ends(ls_span_trim(words), "=") && assigns_part(words, &name);
    ls_note_title(matrix, line);
}

lifesimd_status ls_matrix_read_file(ls_matrix *matrix, const void *user)
{
    (void)user;
    ls_text *text = &matrix->text;
    lines_above above = {0};
    for (; ls_text_peek(text) != LS_TEXT_END && matrix->doubts.title_count <= LS_MOST_TITLES;
         ls_text_skip_line(text)) {
        LS_TRY(ls_matrix_skip_block(text));
        const ls_span words = ls_text_line(text);
        const ls_span below = {words.end + (words.end < text->end), text->end};
        const ls_line line = ls_survey_line(words);
        if (line.kind == LS_LINE_ROW && ls_is_sizes(&above.sizes, words, line, below)) {
            above.sizes.line = above.sizes.line ? above.sizes.line : ls_text_line_number(text);
            above.empty.height = 0;
        } else if (line.kind <= LS_LINE_TITLE || heads_two_columns(line, below)) {
            note_line(matrix, &above, line);
        } else {
            LS_TRY(line.kind == LS_LINE_ROW ? ls_matrix_read_table(matrix, line, above.empty)
                                            : read_brackets(matrix, line, &above));
            return ls_sizes_check(&above.sizes, text, matrix->width, matrix->height);
        }
    }
    return ls_fail(text->ctx, LIFESIMD_EDATA, "%s: found no row of 0 and 1; %s", text->in->name,
                   above.has_code
                       ? "lifesimd runs no code, so write out the whole board, as A = [0 1; 1 0]"
                       : "if this is a picture made of characters, name the live ones with --live");
}
