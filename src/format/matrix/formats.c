#include "format/matrix/formats.h"

#include "format/matrix/matrix.h"
#include "format/pattern/pattern.h"

#define IF_PAIRS "If each pair, the first too, is the x and y of a live cell, give --from life106"

static lifesimd_status read_matrix(ls_bytes *in, const ls_read_options *options, ls_board *board)
{
    const uint8_t *head = NULL;
    size_t length = 0;
    LS_TRY(ls_bytes_peek(in, &head, &length));
    if (ls_octave_recognise(ls_span_of(head, length)))
        return ls_octave_read(in, options, board);
    const ls_pairs pairs = ls_judge_pairs(ls_span_of(head, length));
    const lifesimd_status status = ls_matrix_read(in, options, board, ls_matrix_read_file, NULL);
    if (status == LIFESIMD_EDATA && pairs != LS_NO_PAIRS)
        ls_extend_message(in->ctx, ". " IF_PAIRS);
    if (status == LIFESIMD_OK && pairs == LS_HINTED_PAIRS && !options->format)
        ls_warn(in->ctx, "%s: each line is read as a row of cells. " IF_PAIRS, in->name);
    return status;
}

static const ls_format *dialect_of_separator(char separator)
{
    return separator == ' ' ? &ls_format_txt : separator == '\t' ? &ls_format_tsv : &ls_format_csv;
}

static const ls_format *dialect_of_brackets(ls_span before, ls_span inside)
{
    inside = ls_span_skip_space(inside);
    if (ls_starts_row(inside) || ls_span_starts(inside, "\""))
        return &ls_format_json;
    const bool only_commas = !ls_span_has(inside, ';') && ls_span_has(inside, ',');
    return only_commas && ls_span_empty(ls_span_trim(before)) ? &ls_format_json : &ls_format_matlab;
}

const ls_format *ls_matrix_dialect(ls_span head, const ls_format *single_column)
{
    const bool goes_on = ls_span_length(head) >= LS_PEEK_BYTES;
    ls_line survey = {0};
    ls_sizes sizes = {0};
    int64_t comments = 0;
    for (ls_span line; ls_span_next_line(&head, &line);) {
        comments = ls_max(comments + ls_block_comment_step(line), 0);
        if (comments)
            continue;
        survey = ls_survey_line(line);
        if (survey.kind == LS_LINE_OBJECT || (survey.kind == LS_LINE_LISTS && line.at[survey.bracket] == '{'))
            return &ls_format_json;
        if (survey.kind == LS_LINE_LISTS)
            return dialect_of_brackets(ls_span_of(line.at, survey.bracket),
                                       (ls_span){line.at + survey.bracket + 1, head.end});
        if (survey.kind == LS_LINE_ROW && !ls_is_sizes(&sizes, line, survey, head))
            return survey.fields == 1 && survey.width <= 1 && survey.separator == ' '
                       ? single_column
                       : dialect_of_separator(survey.separator);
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
DIALECT(spaced, "", "", "\n", "\n", ' ');
DIALECT(csv, ".csv", "", "\n", "\n", ',');
DIALECT(tsv, ".tsv", "", "\n", "\n", '\t');
DIALECT(json, ".json", "[[", "],\n [", "]]\n", ',');
DIALECT(matlab, ".m", "A = [\n", ";\n", "\n];\n", ' ');
