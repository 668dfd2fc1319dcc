#include "format/pattern/marks.h"

#include "format/line.h"

#include <string.h>

#define DEAD_MARKS ".-_"
#define SEPARATORS ",;\t| "

ls_marks ls_plain_marks(void)
{
    ls_marks marks = {.of_byte['.'] = LS_MARK_DEAD, .live = ""};
    for (size_t i = 0; LS_LIVE_MARKS[i]; i++)
        marks.of_byte[(uint8_t)LS_LIVE_MARKS[i]] = (uint8_t)(LS_MARK_LIVE | 4 << i);
    return marks;
}

static ls_marks given_marks(const char *live)
{
    ls_marks marks = {.live = live};
    for (int c = '\t'; c <= '~'; c = c == '\t' ? ' ' : c + 1)
        marks.of_byte[c] = ls_is_one_of(c, live) ? LS_MARK_LIVE : LS_MARK_DEAD;
    return marks;
}

/* '#' starts a comment, unless it is the only live mark. A picture has one dead mark. */
static ls_marks usual_marks(ls_span head)
{
    ls_marks marks = ls_plain_marks();
    bool used[256] = {false};
    bool other_live = false;
    for (ls_span line; ls_span_next_line(&head, &line);) {
        line = ls_span_trim(line);
        const ls_span whole = line;
        bool has_other = false;
        for (; line.at < line.end &&
               (marks.of_byte[(uint8_t)*line.at] || ls_is_one_of(*line.at, "#" DEAD_MARKS SEPARATORS));
             line.at++)
            has_other |= marks.of_byte[(uint8_t)*line.at] & LS_MARK_LIVE;
        if (!ls_span_empty(line) || (has_other && *whole.at == '#'))
            continue;
        other_live |= has_other;
        for (const char *c = whole.at; c < whole.end; c++)
            used[(uint8_t)*c] = true;
    }
    const uint8_t dead = used['.'] ? '.' : used['-'] ? '-' : '_';
    if (used[dead] && (other_live || used['#']))
        marks.of_byte[dead] = LS_MARK_DEAD;
    if (used[dead] && !other_live)
        marks.of_byte['#'] = LS_MARK_LIVE | LS_MARK_HASH;
    return marks;
}

uint8_t ls_take_cell_mark(const ls_marks *marks, ls_span *text)
{
    const char *start = text->at++;
    if ((uint8_t)*start < 0x80 || !*marks->live)
        return marks->of_byte[(uint8_t)*start];
    while ((uint8_t)*start >= 0xc0 && text->at < text->end && text->at - start < 4 &&
           (*text->at & 0xc0) == 0x80)
        text->at++;
    const bool live = memmem(marks->live, strlen(marks->live), start, (size_t)(text->at - start));
    /* Emoji are often followed by this selector, which takes no room. */
    text->at += ls_span_starts(*text, "\xef\xb8\x8f") ? 3 : 0;
    return live ? LS_MARK_LIVE : LS_MARK_DEAD;
}

static bool has_mark(const ls_marks *marks, ls_span line, uint8_t mark)
{
    while (!ls_span_empty(line))
        if (ls_take_cell_mark(marks, &line) & mark)
            return true;
    return false;
}

/* The first character that no row can have, or the line's end. */
static const char *first_stranger(const ls_marks *marks, ls_span line)
{
    while (line.at < line.end && marks->of_byte[(uint8_t)*line.at])
        line.at++;
    const char *at = line.at;
    while (!ls_span_empty(line) &&
           (ls_take_cell_mark(marks, &line) || ls_is_blank(*at) || ls_is_one_of(*at, SEPARATORS)))
        at = line.at;
    return at;
}

/* Where '#' is live, "#.#", "#S###" and "#.# row 3" are rows, while "# t=0", "#N" and "#-----" are comments.
 */
static bool is_hash_comment(const ls_marks *marks, ls_span line)
{
    if (*marks->live)
        return ls_has_words(line);
    ls_span rest = {line.at + 1, line.end};
    const ls_span start = ls_span_take_until(&rest, " ");
    if (has_mark(marks, start, LS_MARK_DEAD) && !ls_has_words(start))
        return false;
    return ls_has_words(line) ||
           (first_stranger(marks, line) < line.end && (!ls_span_empty(rest) || !ls_span_has(start, '#')));
}

bool ls_is_picture_comment(const ls_marks *marks, ls_span line)
{
    if (ls_span_starts(line, "!"))
        return !*marks->live || !has_mark(marks, line, LS_MARK_LIVE) || ls_has_words(line);
    if (ls_span_starts(line, "#"))
        return !marks->of_byte['#'] || is_hash_comment(marks, line);
    return ls_span_starts(line, "```") && !(marks->of_byte['`'] & LS_MARK_LIVE);
}

/* As in "glider = .O.". */
static bool has_piece_of_row(ls_span line)
{
    while (!ls_span_empty(line)) {
        ls_span_take_until(&line, "." LS_LIVE_MARKS);
        const ls_span run = ls_span_take_any(&line, "." LS_LIVE_MARKS);
        if (ls_span_length(run) + ls_span_has(run, '.') > 2)
            return true;
    }
    return false;
}

/* Digits can be marks too. Sizes take at most three lines, so the rows have begun by the third line below. */
static bool is_like_digits_below(ls_span line, ls_span below)
{
    ls_span next;
    for (int32_t i = 0; i < 3 && ls_span_next_line(&below, &next) && !(i && ls_span_empty(next)); i++)
        if (ls_span_length(next) != ls_span_length(line) ||
            ls_span_has(line, ' ') != ls_span_has(next, ' ') || !ls_span_count(next, "0123456789"))
            return false;
    return true;
}

/* Whether a line gives sizes or is a title. With --live any line could be a row, so it must differ from the
 * line below. Without, it must hold no cells, either of a picture or of a matrix. */
static bool stands_above(const ls_marks *marks, ls_span line, ls_span below, ls_sizes *sizes)
{
    if (!*marks->live)
        return ls_sizes_take(sizes, line) ||
               (ls_has_words(line) && !has_piece_of_row(line) && ls_survey_line(line).kind <= LS_LINE_TITLE);
    if (!is_like_digits_below(line, below) && ls_sizes_take(sizes, line))
        return true;
    ls_span next = {0};
    ls_span_next_line(&below, &next);
    return ls_span_length(next) != ls_span_length(line) && ls_has_words(line);
}

/* What all the rows have in common, for each character that could separate their marks. */
typedef struct {
    bool follows_mark, marks_touch, counts_differ, has_dead_mark;
    size_t count;
} spacing;

static void note_spacing(const ls_marks *marks, ls_span row, char separator, spacing *seen, bool is_first)
{
    size_t count = 0;
    bool filled = false;
    row = separator == ' ' ? ls_span_trim(row) : row;
    /* Once marks touch, only the warning about --live needs the rest. */
    while (!ls_span_empty(row) && (!seen->marks_touch || *marks->live)) {
        const char c = *row.at;
        const uint8_t mark = ls_take_cell_mark(marks, &row);
        count += c == separator;
        if (c == separator || ls_is_blank(c)) {
            seen->follows_mark |= filled && c == separator;
            filled &= c != separator;
            continue;
        }
        seen->marks_touch |= filled;
        seen->has_dead_mark |= mark == LS_MARK_DEAD;
        filled = true;
    }
    seen->counts_differ |= !is_first && count != seen->count;
    seen->count = ls_max_u(seen->count, count);
}

/* Blanks can only separate marks where they are not needed for dead cells. */
static void choose_separator(ls_marks *marks, const spacing *seen)
{
    for (size_t i = 0; SEPARATORS[i] && !marks->separator; i++) {
        const char c = SEPARATORS[i];
        const bool regular =
            seen[i].follows_mark && !seen[i].counts_differ && (c != ' ' || seen[i].has_dead_mark);
        if (ls_is_one_of(c, marks->live))
            continue;
        if (!seen[i].marks_touch && (regular || (seen[i].follows_mark && seen[i].has_dead_mark))) {
            marks->separator = c;
            marks->has_dead_mark = seen[i].has_dead_mark;
        }
        marks->has_long_fields |= regular && seen[i].marks_touch && c != '|';
    }
}

ls_marks ls_survey_marks(ls_span head, const char *live)
{
    ls_marks marks = *live ? given_marks(live) : usual_marks(head);
    spacing seen[sizeof SEPARATORS] = {{0}};
    ls_sizes sizes = {0};
    size_t titles = 0;
    size_t first_length = 0;
    bool ragged = false;
    bool has_dot = false;
    int32_t drawn_rows = 0;
    ls_span line;
    for (uint64_t number = 0; ls_span_next_line(&head, &line); number++) {
        const ls_span filled = ls_span_trim(line);
        if (ls_span_empty(filled) || ls_is_picture_comment(&marks, filled))
            continue;
        if (!first_length && titles <= LS_MOST_TITLES && stands_above(&marks, filled, head, &sizes)) {
            titles++;
            continue;
        }
        marks.lines_above = titles && !first_length ? number : marks.lines_above;
        const char *stranger = first_stranger(&marks, line);
        if (stranger < line.end) {
            /* A line of dots or dashes may be an ornament above a matrix. Otherwise the picture's reader
             * tells best what is wrong. */
            marks.is_picture = drawn_rows > !has_dot || (has_dot && !titles && !ls_is_digit(*stranger) &&
                                                         ls_survey_line(line).kind < LS_LINE_LISTS);
            return marks;
        }
        /* The end of the head may have cut the last line short. */
        const bool whole = line.end < head.end || !first_length;
        for (size_t i = 0; SEPARATORS[i] && whole; i++)
            note_spacing(&marks, line, SEPARATORS[i], &seen[i], !first_length);
        ragged |= whole && first_length && ls_span_length(filled) != first_length;
        first_length = first_length ? first_length : ls_span_length(filled);
        /* In a matrix, such a line would be a comment. */
        if (*filled.at != '#') {
            has_dot |= ls_span_has(line, '.');
            drawn_rows += has_mark(&marks, line, LS_MARK_LIVE) && has_mark(&marks, line, LS_MARK_DEAD);
        }
        marks.is_picture |= !ls_span_empty(ls_span_skip_any(line, SEPARATORS));
    }
    choose_separator(&marks, seen);
    /* Among rows of unequal length, a row of dashes may be a line under a title. */
    if (ragged && !*live)
        marks.of_byte['-'] = marks.of_byte['_'] = 0;
    return marks;
}
