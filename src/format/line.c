#include "format/line.h"

#include <string.h>

enum { LONGEST_LABEL = 256 };

/* It is exact, so that 1.0000001 is not taken for 1, and it takes a decimal comma in any locale. */
static ls_value decimal_value(ls_span field)
{
    const bool negative = *field.at == '-';
    field.at += negative || *field.at == '+';
    int64_t digits = 0;
    int64_t whole_digits = -1;
    int64_t last_nonzero = 0;
    int64_t significant = 0; /* The digits up to that one, as long as they are few. */
    for (int64_t so_far = 0; field.at < field.end; field.at++) {
        if (ls_is_digit(*field.at)) {
            digits++;
            so_far = ls_min(10 * so_far + (*field.at - '0'), 1000);
            significant = *field.at == '0' ? significant : so_far;
            last_nonzero = *field.at == '0' ? last_nonzero : digits;
        } else if ((*field.at == '.' || *field.at == ',') && whole_digits < 0) {
            whole_digits = digits;
        } else {
            break;
        }
    }
    int64_t exponent = 0;
    if (!digits ||
        (!ls_span_empty(field) &&
         !(ls_span_take(&field, "e") && ls_span_take_signed(&field, &exponent) && ls_span_empty(field))))
        return LS_WORD;
    whole_digits = whole_digits < 0 ? digits : whole_digits;
    if (significant == 255 && !negative && last_nonzero - whole_digits == exponent)
        return LS_VALUE_255;
    /* "01" may as well be two cells. */
    if (whole_digits > 1 && !exponent)
        return LS_OTHER_NUMBER;
    if (!significant)
        return LS_VALUE_0;
    return significant == 1 && !negative && last_nonzero - whole_digits == exponent ? LS_VALUE_1
                                                                                    : LS_OTHER_NUMBER;
}

static bool is_sheet_error(ls_span text)
{
    static const char *const errors[] = {"#N/A",   "#REF!",   "#VALUE!", "#DIV/0!", "#NAME?", "#NUM!",
                                         "#NULL!", "#SPILL!", "#CALC!",  "#ERROR!", "Err:",   NULL};
    return ls_span_starts_one_of(text, errors);
}

ls_value ls_value_of(ls_span field)
{
    /* These stand where a number should, so that a row of them is no title. */
    static const char *const missing[] = {"nan",  "na",  "n/a",  "null",    "none", "inf",
                                          "-inf", "...", "<na>", "missing", "?",    NULL};
    if (ls_span_empty(field))
        return LS_WORD;
    if (ls_lower(*field.at) == 't' ? ls_span_equals(field, "true")
                                   : ls_lower(*field.at) == 'f' && ls_span_equals(field, "false"))
        return ls_lower(*field.at) == 't' ? LS_VALUE_1 : LS_VALUE_0;
    const ls_value value = decimal_value(field);
    if (value != LS_WORD)
        return value;
    return is_sheet_error(field) || ls_span_is_one_of(field, missing) ? LS_OTHER_NUMBER : LS_WORD;
}

bool ls_starts_comment(ls_span text)
{
    if (ls_span_empty(text) || *text.at == '#')
        return !ls_span_empty(text) && !is_sheet_error(text);
    /* Text that was pasted from Markdown keeps its fences. */
    return *text.at == '%' || (*text.at == '/' && ls_span_starts(text, "//")) ||
           (*text.at == '`' && ls_span_starts(text, "```"));
}

bool ls_has_words(ls_span line)
{
    for (uint32_t letters = 0; line.at < line.end; line.at++) {
        if (*line.at != ' ')
            letters = ls_is_letter(*line.at) ? letters | 1U << (ls_lower(*line.at) - 'a') : 0;
        if (__builtin_popcount(letters) == 3)
            return true;
    }
    return false;
}

int32_t ls_block_comment_step(ls_span line)
{
    line = ls_span_trim(line);
    if (ls_span_length(line) != 2 || !ls_is_one_of(*line.at, "%#"))
        return 0;
    return (line.at[1] == '{') - (line.at[1] == '}');
}

/* The last two bytes are a no-break space. */
#define GAPS " \t\f\x1a,;|\"'\xc2\xa0"

bool ls_take_field(ls_span *line, ls_span *field)
{
    *line = ls_span_skip_any(*line, GAPS);
    *field = (ls_span){line->at, line->at};
    while (field->end < line->end && !ls_is_one_of(*field->end, GAPS))
        field->end++;
    if (ls_span_empty(*field) || ls_starts_comment(*line))
        return false;
    line->at = field->end;
    return true;
}

/* What may stand before a matrix without changing its meaning: `A =`, `cells:`, `np.array(`, `new int[][]`.
 */
static bool is_label(ls_span text, char bracket)
{
    static const char *const casts[] = {"array", "asarray", "matrix", "tensor", "logical",
                                        "uint8", "int8",    "double", "sparse", NULL};
    text = ls_span_trim(text);
    if (ls_span_ends(text, "(")) {
        text.end--;
        if (!ls_span_is_one_of(ls_span_take_last_name(&text), casts))
            return false;
        for (; ls_span_ends(text, "."); ls_span_take_last_name(&text))
            text.end--;
        text = ls_span_trim(text);
    }
    return ls_span_empty(text) || ls_span_ends(text, "=") || (bracket == '{' && ls_span_has(text, ']')) ||
           ls_span_equals(text, "export default") || (ls_span_ends(text, ":") && !ls_span_has(text, ','));
}

/* Titles have braces and parentheses too, so those count only before a bracket, or before cells and commas.
 */
static ls_line_kind kind_in_brackets(ls_span label, char bracket, ls_span inside)
{
    const bool at_start = ls_span_empty(ls_span_trim(label));
    ls_span rest = inside;
    ls_span field;
    if (!ls_take_field(&rest, &field))
        return bracket == '(' && !at_start ? LS_LINE_TITLE : LS_LINE_LISTS;
    if (bracket == '[')
        return !ls_is_letter(*inside.at) || ls_span_starts(inside, "true") || ls_span_starts(inside, "false")
                   ? LS_LINE_LISTS
                   : LS_LINE_TITLE;
    const bool nested = *inside.at == bracket;
    if (nested ||
        (ls_value_of(field) <= LS_VALUE_255 && ls_span_starts(rest, ",") && (at_start || bracket == '{')))
        return LS_LINE_LISTS;
    return bracket == '{' && (at_start || ls_span_has(inside, '[')) ? LS_LINE_OBJECT : LS_LINE_TITLE;
}

static bool find_bracket(ls_span line, ls_line *survey)
{
    for (size_t i = 0; i < ls_min_u(ls_span_length(line), LONGEST_LABEL); i++) {
        if (!ls_is_one_of(line.at[i], "[{("))
            continue;
        const ls_span label = ls_span_of(line.at, i);
        const ls_span rest = {label.end, line.end};
        const bool is_type = ls_span_starts(rest, "[]") && ls_span_has(rest, '{');
        if (is_type || !is_label(label, line.at[i]))
            continue;
        const ls_line_kind kind =
            kind_in_brackets(label, line.at[i], ls_span_trim((ls_span){line.at + i + 1, line.end}));
        if (kind != LS_LINE_TITLE)
            *survey = (ls_line){kind, .bracket = i};
        return kind != LS_LINE_TITLE;
    }
    return false;
}

/* A bit for each separator, in the order in which they win. Commas beside semicolons or tabs are decimal. */
static const char separators[] = ";\t,| ";
enum { TAB = 2, SPACE = 16 };

static uint32_t separator_in(ls_span gap)
{
    for (const char *c = ";,|\t"; *c; c++)
        if (ls_span_has(gap, *c))
            return 1U << (strchr(separators, *c) - separators);
    return SPACE;
}

static char likeliest(uint32_t found)
{
    return separators[__builtin_ctz(found & SPACE ? found & ~(uint32_t)TAB : found)];
}

/* Counts a field, and says whether it is a word. */
static bool count_field(ls_line *survey, ls_span field, uint64_t *first_number)
{
    const size_t length = ls_span_length(field);
    const size_t digits = ls_span_count(field, "01");
    const ls_value value = ls_value_of(field);
    /* One wrong character must not turn a row of digits into a title. */
    const bool cells =
        value <= LS_VALUE_255 || digits == length || (!survey->fields && length >= 3 && digits == length - 1);
    survey->cell_fields += cells;
    survey->width += value <= LS_VALUE_255 ? 1 : digits == length ? (int64_t)length : 0;

    uint64_t number = 0;
    const bool whole = ls_span_take_unsigned(&field, &number) && ls_span_empty(field);
    *first_number = survey->fields ? *first_number : number;
    survey->counts_up &= whole && *first_number <= 1 && number == *first_number + (uint64_t)survey->fields;
    survey->fields++;
    return !cells && value == LS_WORD;
}

ls_line ls_survey_line(ls_span line)
{
    ls_line survey = {LS_LINE_BLANK, .counts_up = true};
    if (!ls_starts_comment(ls_span_trim(line)) && find_bracket(line, &survey))
        return survey;
    const uint32_t before = separator_in(ls_span_take_any(&line, GAPS));
    uint32_t between = 0;
    uint32_t after = SPACE;
    uint64_t first_number = 0;
    int64_t words = 0;
    for (ls_span field; survey.fields < LS_SURVEYED_FIELDS && ls_take_field(&line, &field);) {
        between |= survey.fields ? after : 0;
        words += count_field(&survey, field, &first_number);
        after = separator_in(ls_span_take_any(&line, GAPS));
    }
    const bool numbers_columns =
        survey.counts_up && survey.fields >= 2 && first_number + (uint64_t)survey.fields > 2;
    if (survey.fields)
        survey.kind = numbers_columns || (words && words >= survey.cell_fields) ? LS_LINE_TITLE : LS_LINE_ROW;
    /* Only blanks separate digits that stand side by side. */
    const bool side_by_side = survey.kind == LS_LINE_ROW && survey.width > survey.cell_fields;
    const uint32_t at_edges = side_by_side ? SPACE : before == SPACE ? after : before;
    survey.separator = likeliest((between ? between : at_edges) | (side_by_side ? SPACE : 0));
    survey.starts_empty = before != SPACE && likeliest(before) == survey.separator;
    return survey;
}

ls_line ls_survey_next_line(ls_span *text, ls_span *line)
{
    ls_line survey = {0};
    while (survey.kind == LS_LINE_BLANK && ls_span_next_line(text, line))
        survey = ls_survey_line(*line);
    return survey;
}

/* Sizes take at most three lines, so the rows have begun by the third line below. */
static bool is_like_rows_below(ls_line survey, ls_span below)
{
    for (int32_t i = 0; i < 3; i++) {
        ls_span line;
        const ls_line next = ls_survey_next_line(&below, &line);
        if (next.kind != LS_LINE_ROW)
            return i > 0;
        if (!next.cell_fields || (next.width >= next.fields && next.width != survey.width))
            return false;
    }
    return true;
}

bool ls_is_sizes(ls_sizes *sizes, ls_span line, ls_line survey, ls_span below)
{
    ls_sizes more = *sizes;
    if (!ls_sizes_take(&more, line))
        return false;
    /* A line such as "1,,1" is a row of a sheet, though it has fewer values than the next. */
    const bool is_third = sizes->count == 2 && ls_span_length(ls_span_trim(line)) == 1;
    bool above_one = is_third;
    for (size_t i = sizes->count; i < more.count; i++)
        above_one |= more.numbers[i] > 1;
    const bool could_be_row = survey.cell_fields == survey.fields && survey.width >= survey.fields;
    if (!above_one || (could_be_row && is_like_rows_below(survey, below)) ||
        ls_survey_next_line(&below, &line).kind == LS_LINE_BLANK)
        return false;
    *sizes = more;
    return true;
}
