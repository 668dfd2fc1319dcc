/* The five matrix formats, and the way from their text to a source of rows. */
#include "format/matrix/matrix.h"

#include "base/memory.h"
#include "io/scratch.h"

#include <string.h>

/* No dialect gives its size up front, so the whole text is read before the first row is lent. */
static lifesimd_status spool_rows(ls_bytes *in, ls_matrix *matrix, ls_board *board)
{
    LS_TRY(ls_spool_open(in->ctx, &matrix->spool));
    LS_TRY(ls_text_open(in, &matrix->text));
    LS_TRY(ls_text_close(&matrix->text, ls_matrix_read_text(matrix)));
    LS_TRY(ls_matrix_flush(matrix));
    board->meta.area = (ls_rect){0, 0, matrix->width, matrix->height};
    const ls_raster raster = {
        .bytes = matrix->spool, .width = matrix->width, .height = matrix->height, .owns_bytes = true};
    return ls_read_raster(&raster, board);
}

static lifesimd_status read_matrix(ls_bytes *in, const ls_read_options *options, ls_board *board)
{
    ls_matrix *matrix = ls_alloc(in->ctx, sizeof *matrix);
    if (!matrix)
        return LIFESIMD_ENOMEM;
    const lifesimd_status status = spool_rows(in, matrix, board);
    if (status != LIFESIMD_OK)
        ls_bytes_close(matrix->spool);
    else if (!options->has_rule)
        ls_remark_warn(&matrix->text.remark, in);
    ls_free(in->ctx, matrix);
    return status;
}

static const ls_format *dialect_of_separator(char separator)
{
    return separator == ' ' ? &ls_format_txt : separator == '\t' ? &ls_format_tsv : &ls_format_csv;
}

static const ls_format *dialect_of_brackets(ls_span before, ls_span inside)
{
    inside = ls_span_skip_space(inside);
    if (ls_span_starts(inside, "["))
        return &ls_format_json;
    const bool only_commas =
        !memchr(inside.at, ';', ls_span_length(inside)) && memchr(inside.at, ',', ls_span_length(inside));
    return only_commas && ls_span_empty(ls_span_trim(before)) ? &ls_format_json : &ls_format_matlab;
}

const ls_format *ls_matrix_dialect(ls_span head, const ls_format *single_column)
{
    const bool goes_on = ls_span_length(head) >= LS_PEEK_BYTES;
    ls_line_survey survey = {.kind = LS_LINE_BLANK};
    int64_t comments = 0;
    for (ls_span line; ls_span_next_line(&head, &line);) {
        comments = ls_max(comments + ls_block_comment_step(line), 0);
        if (comments)
            continue;
        if (ls_span_starts(ls_span_trim(line), "{"))
            return &ls_format_json;
        survey = ls_survey_line(line);
        if (survey.kind == LS_LINE_BRACKETS)
            return dialect_of_brackets(ls_span_of(line.at, survey.bracket),
                                       (ls_span){line.at + survey.bracket + 1, head.end});
        if (survey.kind == LS_LINE_CELLS)
            return survey.one_cell ? single_column : dialect_of_separator(survey.separator);
    }
    if (comments && goes_on)
        return &ls_format_matlab;
    /* The header of a wide table can fill the whole head. */
    const bool wide_header = goes_on && survey.kind == LS_LINE_TITLE && survey.separator != ' ';
    return wide_header ? dialect_of_separator(survey.separator) : NULL;
}

/* A format's functions are not told which format they serve, so each dialect needs its own. */
#define DIALECT(dialect, its_suffixes, ...)                                                         \
    static const ls_matrix_style dialect##_style = {__VA_ARGS__};                                   \
    static bool recognise_##dialect(const uint8_t *head, size_t length)                             \
    {                                                                                               \
        return ls_matrix_dialect(ls_span_of(head, length), &ls_format_txt) == &ls_format_##dialect; \
    }                                                                                               \
    static lifesimd_status open_##dialect(ls_bytes *out, const ls_meta *meta,                       \
                                          const ls_write_options *options, ls_sink **sink)          \
    {                                                                                               \
        (void)options;                                                                              \
        return ls_matrix_open_sink(out, meta, &dialect##_style, sink);                              \
    }                                                                                               \
    static uint64_t bytes_of_##dialect(const ls_meta *meta, const ls_write_options *options)        \
    {                                                                                               \
        (void)options;                                                                              \
        return ls_matrix_disk_bytes(meta, &dialect##_style);                                        \
    }                                                                                               \
    const ls_format ls_format_##dialect = {                                                         \
        .name = #dialect,                                                                           \
        .suffixes = (its_suffixes),                                                                 \
        .only_cells = true,                                                                         \
        .recognise = recognise_##dialect,                                                           \
        .read = read_matrix,                                                                        \
        .open_sink = open_##dialect,                                                                \
        .disk_bytes = bytes_of_##dialect,                                                           \
    }

DIALECT(txt, ".txt", "", "\n", "\n", 0);
DIALECT(csv, ".csv", "", "\n", "\n", ',');
DIALECT(tsv, ".tsv", "", "\n", "\n", '\t');
DIALECT(json, ".json", "[[", "],\n [", "]]\n", ',');
DIALECT(matlab, ".m", "A = [\n", ";\n", "\n];\n", ' ');
