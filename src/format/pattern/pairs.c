/* Lines that each hold the coordinates of a live cell, and how to tell them from a matrix of two columns. */
#include "format/pattern/pattern.h"

/* As Python prints a tuple, or a spreadsheet saves two columns. */
static void skip_punctuation(ls_span *text)
{
    while (text->at < text->end && !ls_is_digit(*text->at) &&
           (*text->at == ' ' || ls_is_one_of(*text->at, "\t,;()\"")))
        text->at++;
}

bool ls_take_pair(ls_span *line, int64_t *first, int64_t *second)
{
    ls_span rest = *line;
    skip_punctuation(&rest);
    const bool has_first = ls_span_take_signed(&rest, first);
    skip_punctuation(&rest);
    if (!has_first || !ls_span_take_signed(&rest, second) || ls_max(*first, *second) > LS_MAX_SIDE ||
        ls_min(*first, *second) < -LS_MAX_SIDE)
        return false;
    skip_punctuation(&rest);
    *line = rest;
    return true;
}

ls_pair_order ls_pair_order_of(ls_span line)
{
    static const char *const across[] = {"x", "col", "column", NULL};
    static const char *const down[] = {"y", "row", NULL};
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

/* Digits side by side, as in 101, are cells too. */
static bool could_be_cells(int64_t number)
{
    if (number == 255)
        return true;
    while (number > 0 && number % 10 <= 1)
        number /= 10;
    return !number;
}

ls_pairs ls_judge_pairs(ls_span head)
{
    const bool goes_on = ls_span_length(head) >= LS_PEEK_BYTES;
    int64_t count = 0;
    int64_t others = 0;
    int64_t first_side = 0;
    bool headed = false;
    bool first_is_size = true;
    for (ls_span line; ls_span_next_line(&head, &line) && !(goes_on && ls_span_empty(head));) {
        int64_t x = 0;
        int64_t y = 0;
        line = ls_span_trim(line);
        if (ls_span_empty(line) || *line.at == '#') {
            headed |= ls_span_starts(line, "#Life") || ls_directive_of(line).kind == LS_DIRECTIVE_POSITION;
        } else if (!count && ls_pair_order_of(line)) {
            headed = true;
        } else if (ls_take_pair(&line, &x, &y) && (ls_span_empty(line) || ls_span_take(&line, "#"))) {
            first_side = count++ ? first_side : ls_max(x, y);
            first_is_size &= ls_min(x, y) >= (count == 1) && ls_max(x, y) <= first_side;
            others += !could_be_cells(x) + !could_be_cells(y);
        } else {
            return LS_NO_PAIRS;
        }
    }
    if (!others)
        return count ? LS_PAIRS_OR_CELLS : LS_NO_PAIRS;
    return headed || (others > 1 && !first_is_size) ? LS_SURE_PAIRS : LS_DOUBTFUL_PAIRS;
}
