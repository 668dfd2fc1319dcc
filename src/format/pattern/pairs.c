/* Lines that each hold the coordinates of a live cell, and how to tell them from a matrix of two columns. */
#include "format/pattern/pattern.h"

#include "format/line.h"

/* As Python prints a tuple, or a spreadsheet saves two columns. */
static inline void skip_punctuation(ls_span *text)
{
    static const bool is_punctuation[256] = {
        [' '] = true, ['\t'] = true, ['\f'] = true, ['\x1a'] = true, [','] = true,
        [';'] = true, ['('] = true,  [')'] = true,  ['"'] = true};
    while (text->at < text->end && is_punctuation[(uint8_t)*text->at])
        text->at++;
}

bool ls_take_pair(ls_span *line, int64_t *first, int64_t *second)
{
    skip_punctuation(line);
    if (!ls_span_take_signed(line, first))
        return false;
    skip_punctuation(line);
    if (!ls_span_take_signed(line, second))
        return false;
    skip_punctuation(line);
    return ls_max(*first, *second) <= LS_MAX_SIDE && ls_min(*first, *second) >= -LS_MAX_SIDE &&
           (ls_span_empty(*line) || ls_span_take(line, "#"));
}

static ls_pair_order order_of(ls_span line)
{
    static const char *const across[] = {"x", "col", "column", "j", NULL};
    static const char *const down[] = {"y", "row", "i", NULL};
    static const char gaps[] = " \t,;\"";
    line = ls_span_skip_any(line, gaps);
    const ls_span first = ls_span_take_until(&line, gaps);
    line = ls_span_skip_any(line, gaps);
    const ls_span second = ls_span_take_until(&line, gaps);
    if (!ls_span_empty(ls_span_skip_any(line, gaps)))
        return LS_NO_ORDER;
    return ls_span_is_one_of(first, across) && ls_span_is_one_of(second, down)   ? LS_X_FIRST
           : ls_span_is_one_of(first, down) && ls_span_is_one_of(second, across) ? LS_Y_FIRST
                                                                                 : LS_NO_ORDER;
}

bool ls_take_pairs_heading(ls_pairs_heading *heading, ls_span line)
{
    ls_span rest = line;
    const ls_pair_order order = order_of(line);
    if (order != LS_NO_ORDER)
        heading->order = order;
    else if (ls_span_empty(ls_span_skip_any(rest, "0123456789")) &&
             ls_span_take_unsigned(&rest, &heading->count))
        heading->numbers++;
    else
        return ls_starts_comment(line) || (ls_has_words(line) && ls_survey_line(line).kind == LS_LINE_TITLE);
    return true;
}

/* Digits side by side, as in 101, are cells too. */
static bool could_be_cells(int64_t number)
{
    if (number == 255)
        return true;
    while (number > 0 && number % 10 <= 1)
        number /= 10;
    return !number;
}

static bool has_leading_zero(ls_span line)
{
    for (ls_span field; ls_take_field(&line, &field);)
        if (*field.at == '0' && ls_span_length(field) > 1 && ls_is_digit(field.at[1]))
            return true;
    return false;
}

typedef struct {
    int64_t pairs, first_side;
    int64_t others;    /* Numbers that cannot be cells. */
    bool past_first;   /* A pair lies outside the board that the first would be the size of. */
    bool tens, padded; /* There are numbers such as 10, and such as 01. These only count without others. */
    bool announced;    /* By a heading, or by a line such as "#P 0 0". */
    bool titled, tuples;
} evidence;

static void note_pair(evidence *seen, ls_span line, int64_t least, int64_t most)
{
    seen->first_side = seen->pairs++ ? seen->first_side : most;
    seen->past_first |= least < (seen->pairs == 1) || most > seen->first_side;
    seen->others += !could_be_cells(least) + !could_be_cells(most);
    seen->tens |= most > 1 && most != 255;
    seen->padded |= !seen->others && has_leading_zero(line);
    seen->tuples |= *line.at == '(';
}

static ls_pairs verdict(evidence seen)
{
    const bool tens = seen.tens && !seen.padded;
    if (seen.announced ? seen.others || tens : seen.others > 1 && seen.past_first && !seen.titled)
        return LS_SURE_PAIRS;
    if (seen.others || !seen.pairs)
        return seen.others ? LS_DOUBTFUL_PAIRS : LS_NO_PAIRS;
    return tens || seen.announced || seen.tuples ? LS_HINTED_PAIRS : LS_PAIRS_OR_CELLS;
}

ls_pairs ls_judge_pairs(ls_span head)
{
    const bool goes_on = ls_span_length(head) >= LS_PEEK_BYTES;
    ls_pairs_heading heading = {0};
    evidence seen = {0};
    for (ls_span line; ls_span_next_line(&head, &line) && !(goes_on && ls_span_empty(head));) {
        int64_t x = 0;
        int64_t y = 0;
        ls_span rest = line = ls_span_trim(line);
        if (ls_span_empty(line) || *line.at == '#')
            seen.announced |=
                ls_span_starts(line, "#Life") || ls_directive_of(line).kind == LS_DIRECTIVE_POSITION;
        else if (ls_take_pair(&rest, &x, &y))
            note_pair(&seen, line, ls_min(x, y), ls_max(x, y));
        else if (!seen.pairs && ls_take_pairs_heading(&heading, line))
            seen.titled |= !ls_starts_comment(line);
        else
            return LS_NO_PAIRS;
    }
    seen.announced |= heading.order != LS_NO_ORDER;
    return verdict(seen);
}
