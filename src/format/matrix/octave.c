/* The text that Octave's `save` writes: for each variable, lines such as "# name: A", and then its values.
 * The file is read twice, first to choose the variable. */
#include "format/matrix/formats.h"

#include "format/matrix/matrix.h"
#include "format/pattern/canvas.h"
#include "format/variables.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

typedef enum { NO_NUMBERS, BY_ROWS, BY_COLUMNS, SPARSE, OTHER_NUMBERS } layout;

typedef struct {
    char name[LS_LONGEST_VARIABLE + 1];
    ls_quote type;
    layout layout;
    uint64_t rows, columns, entries;
    uint64_t line; /* Of its name. */
} variable;

static layout layout_of(ls_span type)
{
    static const char *const others[] = {"diagonal", "float diagonal", "permutation",
                                         "complex",  "float complex",  "sparse complex",
                                         "range",    "double_range",   NULL};
    ls_span_take(&type, "global ");
    if (ls_span_starts_one_of(type, others))
        return OTHER_NUMBERS;
    if (ls_span_starts(type, "sparse"))
        return SPARSE;
    return ls_span_ends(type, "matrix") || ls_span_ends(type, "scalar") || ls_span_equals(type, "bool")
               ? BY_ROWS
               : NO_NUMBERS;
}

/* People write "# name:" and "# type:" above their boards too, so it takes one of Octave's types with its
 * size. */
bool ls_octave_recognise(ls_span head)
{
    static const char *const sizes[] = {"# rows: ", "# ndims: ", "# nnz: ", "# elements: ", NULL};
    bool typed = false;
    for (ls_span line; ls_span_next_line(&head, &line);) {
        if (typed && ls_span_starts_one_of(line, sizes))
            return true;
        line = ls_span_trim(line);
        typed = ls_span_take(&line, "# type: ") && (layout_of(line) || ls_span_ends(line, "string"));
    }
    return false;
}

static bool starts_variable(ls_text *text)
{
    const ls_span ahead = ls_text_ahead(text, strlen("# name: "));
    return ls_span_empty(ahead) ||
           (*ahead.at == '#' && (ls_span_starts(ahead, "# name: ") || ls_span_starts(ahead, "# type: ")));
}

/* Moves to the first value of the next variable. False if there is none. */
static bool read_header(ls_text *text, variable *found)
{
    while (ls_text_skip_to(text, '#') && !starts_variable(text))
        ls_text_skip_line(text);
    if (ls_text_peek(text) == LS_TEXT_END)
        return false;
    *found = (variable){.rows = 1, .columns = 1, .line = ls_text_line_number(text)};
    for (; ls_text_peek(text) == '#'; ls_text_skip_line(text)) {
        ls_span line = ls_span_trim(ls_text_line(text));
        if (starts_variable(text) && *found->type.text)
            break;
        if (ls_span_take(&line, "# name: ")) {
            snprintf(found->name, sizeof found->name, "%.*s", (int)ls_span_length(line), line.at);
        } else if (ls_span_take(&line, "# type: ")) {
            found->type = ls_span_quote(line);
            found->layout = layout_of(line);
            found->columns += ls_span_ends(line, "range");
        } else if (ls_span_take(&line, "# rows: ")) {
            ls_span_take_unsigned(&line, &found->rows);
        } else if (ls_span_take(&line, "# columns: ")) {
            ls_span_take_unsigned(&line, &found->columns);
        } else if (ls_span_take(&line, "# nnz: ")) {
            ls_span_take_unsigned(&line, &found->entries);
        } else if (ls_span_starts(line, "# ndims: ") && found->layout) {
            ls_text_skip_line(text);
            line = ls_span_trim(ls_text_line(text));
            const bool flat = ls_span_take_unsigned(&line, &found->rows) &&
                              ls_span_take_unsigned(&line, &found->columns) && ls_span_empty(line);
            found->layout = flat && found->layout == BY_ROWS ? BY_COLUMNS : OTHER_NUMBERS;
        }
    }
    return true;
}

static lifesimd_status choose(ls_bytes *in, const ls_read_options *options, ls_meta *meta, variable *choice)
{
    ls_variables variables = {options->variable, .meta = meta};
    ls_text text;
    LS_TRY(ls_text_open(in, &text));
    variable next;
    for (uint64_t count = 0; read_header(&text, &next); meta->shares_file = count++)
        if (next.layout && ls_variables_offer(&variables, ls_span_of(next.name, strlen(next.name)),
                                              ls_multiply_saturated(next.rows, next.columns)))
            *choice = next;
    LS_TRY(ls_text_close(&text, LIFESIMD_OK));
    LS_TRY(ls_variables_settle(&variables, in));
    if (choice->layout == OTHER_NUMBERS)
        return ls_fail(in->ctx, LIFESIMD_EDATA,
                       "%s:%" PRIu64 ": '%s' is not a plain matrix with two dimensions (its type is '%s'); "
                       "save full(double(%s(:,:,1)))",
                       in->name, choice->line, choice->name, choice->type.text, choice->name);
    return ls_check_sides(in, choice->name, choice->rows, choice->columns);
}

/* The comments above the first variable may name a rule. */
static void find(ls_text *text, uint64_t line, variable *found)
{
    for (; !starts_variable(text); ls_text_skip_line(text))
        ls_text_note_remark(text, ls_text_line(text));
    while (read_header(text, found) && found->line != line)
        continue;
}

static lifesimd_status refuse_length(ls_text *text, const variable *matrix)
{
    return ls_text_fail(
        text, "the values of '%s' are not as many as its header says; the file may be cut off", matrix->name);
}

/* A matrix that comes column by column is read as its transpose. */
static lifesimd_status parse_full(ls_matrix *matrix, const void *choice)
{
    ls_text *text = &matrix->text;
    variable found = {0};
    find(text, ((const variable *)choice)->line, &found);
    const bool by_columns = matrix->by_columns = found.layout == BY_COLUMNS;
    matrix->separator = ' ';
    for (; !starts_variable(text); ls_text_skip_line(text)) {
        LS_TRY(ls_matrix_read_cells(matrix));
        if (!by_columns || (uint64_t)matrix->x == found.rows)
            LS_TRY(ls_matrix_end_row(matrix));
    }
    if (matrix->x || (uint64_t)matrix->width != (by_columns ? found.rows : found.columns) ||
        (uint64_t)matrix->height != (by_columns ? found.columns : found.rows))
        return refuse_length(text, &found);
    return LIFESIMD_OK;
}

static lifesimd_status parse_sparse(ls_text *text, uint64_t start_line, ls_canvas *canvas)
{
    variable found = {0};
    find(text, start_line, &found);
    for (uint64_t i = 0; i < found.entries; i++, ls_text_skip_line(text)) {
        ls_span line = ls_span_trim(ls_text_line(text));
        uint64_t row = 0;
        uint64_t column = 0;
        if (!ls_span_take_unsigned(&line, &row) || !ls_span_take_unsigned(&line, &column))
            return refuse_length(text, &found);
        if (row - 1 >= found.rows || column - 1 >= found.columns ||
            ls_value_of(ls_span_trim(line)) != LS_VALUE_1)
            return ls_text_fail(text, "'%s' is not a row and a column of '%s' with the value 1; save %s ~= 0",
                                ls_span_quote(ls_text_line(text)).text, found.name, found.name);
        LS_TRY(ls_canvas_add(canvas, (int64_t)column - 1, (int64_t)row - 1, (uint64_t)1 << 63));
    }
    return LIFESIMD_OK;
}

static lifesimd_status read_sparse(ls_bytes *in, const variable *choice, ls_board *board)
{
    ls_canvas canvas;
    ls_text text;
    board->meta.area = (ls_rect){0, 0, (int64_t)choice->columns, (int64_t)choice->rows};
    lifesimd_status status = ls_canvas_open(in->ctx, &canvas);
    if (status == LIFESIMD_OK)
        status = ls_text_open(in, &text);
    if (status == LIFESIMD_OK)
        status = ls_text_close(&text, parse_sparse(&text, choice->line, &canvas));
    if (status == LIFESIMD_OK)
        status = ls_canvas_finish(&canvas, 0, 0, board);
    ls_canvas_close(&canvas);
    return status;
}

static lifesimd_status read_choice(ls_bytes *in, const ls_read_options *options, ls_board *board)
{
    variable choice = {0};
    LS_TRY(choose(in, options, &board->meta, &choice));
    return choice.layout == SPARSE ? read_sparse(in, &choice, board)
                                   : ls_matrix_read(in, options, board, parse_full, &choice);
}

lifesimd_status ls_octave_read(ls_bytes *in, const ls_read_options *options, ls_board *board)
{
    return ls_read_positional(in, options, board, read_choice);
}
