/* Tells rows from titles, and one dialect from another. */
#include "format/matrix/matrix.h"

#include <string.h>

enum { SURVEYED_FIELDS = 32 };

static bool is_gap(char c)
{
    return ls_is_blank(c) || ls_is_one_of(c, ",;|\"'") || c == '\xc2' || c == '\xa0';
}

static size_t count_of(ls_span token, const char *set)
{
    size_t count = 0;
    for (; token.at < token.end; token.at++)
        count += ls_is_one_of(*token.at, set);
    return count;
}

bool ls_assigns_part(ls_span text)
{
    text = ls_span_trim(text);
    if (ls_span_ends(text, "..."))
        text = ls_span_trim((ls_span){text.at, text.end - strlen("...")});
    const char *sign = memrchr(text.at, '=', ls_span_length(text));
    if (!sign || (sign + 1 < text.end && text.end[-1] != '('))
        return false;
    const ls_span name = ls_span_trim((ls_span){text.at, sign});
    const char *opening = memrchr(name.at, '(', ls_span_length(name));
    if (opening && name.end[-1] == ')') {
        const ls_span index = {opening, name.end};
        return count_of(index, "(:, )") < ls_span_length(index);
    }
    return !ls_span_empty(name) && ls_is_one_of(name.end[-1], "+-*/|&^~!");
}

/* The separator that a gap between fields suggests. */
static char separator_in(ls_span gap)
{
    for (const char *c = ";,|\t"; *c; c++)
        if (memchr(gap.at, *c, ls_span_length(gap)))
            return *c;
    return ' ';
}

typedef struct {
    int64_t fields, cells, words;
    bool counts_up; /* Each field is the one before plus 1. */
    uint64_t first_number;
    bool unspaced;
    int64_t run, longest_run; /* Of cells side by side. */
    bool damaged;
    char gaps[8]; /* The separators that were suggested, each once. */
} tally;

/* Punctuation, perhaps among cells, as in "..1.." and "-----". */
static bool is_drawing(ls_span token)
{
    return count_of(token, "01._-*#+@~") == ls_span_length(token);
}

/* Follows what could be a row among the words of a title. Headings such as "c_01" do not stand alone. */
static void extend_run(tally *seen, ls_span token, bool alone)
{
    for (const char *c = token.at; c < token.end; c++) {
        if (*c == '=' || *c == ':') {
            token.at = c + 1;
            seen->run = 0;
            seen->damaged = true;
        }
    }
    const size_t length = ls_span_length(token);
    const size_t bits = count_of(token, "01");
    const bool smudged = count_of(token, "01OoIl") == length || (alone && length >= 3 && 2 * bits >= length);
    if (ls_value_of(token) <= 1) {
        seen->run++;
    } else if (smudged) {
        seen->run += (int64_t)length;
        seen->damaged |= bits < length;
    } else if (length && is_drawing(token)) {
        seen->run += (int64_t)length;
        seen->damaged |= count_of(token, "01.") > 0;
    } else {
        seen->run = 0;
    }
    seen->longest_run = ls_max(seen->longest_run, seen->run);
}

static void count_field(tally *seen, ls_span token)
{
    const size_t length = ls_span_length(token);
    const size_t bits = count_of(token, "01");
    const int value = ls_value_of(token);
    /* One wrong character must not turn an unspaced row into a title. */
    const bool damaged_row = !seen->fields && length >= 3 && bits == length - 1;
    seen->unspaced |= length > 1 && bits == length;
    if (value <= 1 || bits == length || damaged_row)
        seen->cells++;
    else if (value == LS_NO_NUMBER)
        seen->words++;

    uint64_t number = 0;
    const bool whole = ls_span_take_unsigned(&token, &number) && ls_span_empty(token);
    if (!seen->fields)
        seen->first_number = number;
    seen->counts_up &=
        whole && seen->first_number <= 1 && number == seen->first_number + (uint64_t)seen->fields;
    seen->fields++;
}

static ls_span take_while(ls_span *line, bool gap)
{
    const char *start = line->at;
    while (line->at < line->end && is_gap(*line->at) == gap)
        line->at++;
    return (ls_span){start, line->at};
}

/* Commas beside semicolons or tabs are decimal commas. */
static char likeliest_separator(const tally *seen, char at_edges)
{
    if (!seen->gaps[0])
        return at_edges;
    if (strchr(seen->gaps, ';'))
        return ';';
    if (strchr(seen->gaps, '\t') && !strchr(seen->gaps, ' ') && !seen->unspaced)
        return '\t';
    if (strchr(seen->gaps, ','))
        return ',';
    return strchr(seen->gaps, '|') ? '|' : ' ';
}

static bool is_name_character(char c)
{
    return ls_is_letter(c) || ls_is_digit(c) || c == '_' || c == '.';
}

/* What may stand before a matrix without changing its meaning: `A =`, `np.array(` or `{"cells":`. */
static bool introduces_matrix(ls_span before)
{
    static const char *const casts[] = {"array", "asarray", "matrix", "tensor", "logical",
                                        "uint8", "int8",    "double", "sparse"};
    before = ls_span_trim(before);
    if (!ls_span_empty(before) && before.end[-1] == '(') {
        ls_span name = {--before.end, before.end};
        while (name.at > before.at && is_name_character(name.at[-1]) && name.at[-1] != '.')
            name.at--;
        size_t i = 0;
        while (i < LS_COUNT(casts) && !ls_span_equals(name, casts[i]))
            i++;
        if (i == LS_COUNT(casts))
            return false;
        while (before.at < before.end && is_name_character(before.end[-1]))
            before.end--;
        before = ls_span_trim(before);
    }
    if (ls_span_empty(before) || before.end[-1] == '=')
        return true;
    return before.end[-1] == ':' && !memchr(before.at, ',', ls_span_length(before));
}

static bool opens_brackets(ls_span line, size_t *place)
{
    const char *bracket = memchr(line.at, '[', ls_span_length(line));
    if (!bracket || !introduces_matrix((ls_span){line.at, bracket}))
        return false;
    *place = (size_t)(bracket - line.at);
    const ls_span inside = ls_span_trim((ls_span){bracket + 1, line.end});
    return ls_span_empty(inside) || !ls_is_letter(*inside.at) || ls_span_starts(inside, "true") ||
           ls_span_starts(inside, "false");
}

ls_line_survey ls_survey_line(ls_span line)
{
    ls_line_survey survey = {.kind = LS_LINE_BLANK, .separator = ' '};
    if (ls_starts_comment(ls_span_trim(line)))
        return survey;
    if (opens_brackets(line, &survey.bracket)) {
        survey.kind = LS_LINE_BRACKETS;
        return survey;
    }
    tally seen = {.counts_up = true};
    const char leading = separator_in(take_while(&line, true));
    char at_edges = leading;
    while (!ls_span_empty(line) && !ls_starts_comment(line) && seen.fields < SURVEYED_FIELDS) {
        const ls_span token = take_while(&line, false);
        extend_run(&seen, token, !seen.fields && ls_span_empty(ls_span_trim(line)));
        count_field(&seen, token);
        const char separator = separator_in(take_while(&line, true));
        if (ls_span_empty(line) || ls_starts_comment(line))
            at_edges = (char)(at_edges == ' ' ? separator : at_edges);
        else if (!strchr(seen.gaps, separator))
            seen.gaps[strlen(seen.gaps)] = separator;
    }
    if (!seen.fields)
        return survey;
    const bool numbers_columns =
        seen.counts_up && seen.fields >= 2 && seen.first_number + (uint64_t)seen.fields > 2;
    const bool words = seen.words && seen.words >= seen.cells;
    seen.unspaced &= !numbers_columns && !words;
    survey.kind = numbers_columns || words ? LS_LINE_TITLE : LS_LINE_CELLS;
    survey.separator = likeliest_separator(&seen, (char)(seen.unspaced ? ' ' : at_edges));
    survey.starts_empty = leading == survey.separator && leading != ' ';
    survey.one_cell = seen.fields == 1 && !seen.unspaced && survey.separator == ' ';
    survey.numbers_two = survey.starts_empty && seen.counts_up && seen.fields == 2 && !numbers_columns;
    survey.numbers_columns = numbers_columns;
    survey.like_a_row = words && seen.cells;
    survey.damaged = seen.damaged;
    survey.run = words ? seen.longest_run : 0;
    survey.fields = seen.fields;
    return survey;
}
