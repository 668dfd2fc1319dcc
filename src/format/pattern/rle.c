/* RLE: recognising it, and reading the lines round the runs. */
#include "format/pattern/pattern.h"

#include <string.h>

static ls_span take_key(ls_span *line)
{
    ls_span rest = ls_span_trim(*line);
    ls_span key = {rest.at, rest.at};
    while (key.end < rest.end && ls_is_letter(*key.end))
        key.end++;
    rest.at = key.end;
    if (ls_span_empty(key) || !ls_span_take(&rest, "="))
        return (ls_span){key.at, key.at};
    *line = rest;
    return key;
}

static bool is_rule_key(ls_span key)
{
    return ls_span_equals(key, "rule") || ls_span_equals(key, "rules") || ls_span_equals(key, "rulestring");
}

/* A matrix may be called x too. */
static bool is_header(ls_span line)
{
    const ls_span key = take_key(&line);
    return (ls_span_equals(key, "x") || ls_span_equals(key, "y") || is_rule_key(key)) &&
           !memchr(line.at, '[', ls_span_length(line));
}

/* Runs need a '$' or a '!' to tell them from a word, or from a picture. */
static bool starts_runs(ls_span text)
{
    bool cells = false;
    for (; text.at < text.end && *text.at != '$' && *text.at != '!'; text.at++) {
        cells |= ls_is_one_of(*text.at, "boxyA");
        if (!ls_is_one_of(*text.at, "0123456789boxyA. \t\r\n"))
            return false;
    }
    if (ls_span_empty(text))
        return false;
    return *text.at == '$' || (cells && text.at[-1] != '\n' && text.at[-1] != '\r');
}

/* Text that was pasted from a page may have a title above the header. */
static bool header_follows(ls_span text)
{
    ls_span line;
    for (int titles = 0; titles <= LS_MOST_TITLES && ls_span_next_line(&text, &line);) {
        line = ls_span_trim(line);
        if (is_header(line))
            return true;
        titles += !ls_span_empty(line) && *line.at != '#';
    }
    return false;
}

/* No run has these letters, and nearly every sentence does. */
static bool has_words(ls_span line)
{
    for (; line.at < line.end && !ls_is_one_of(*line.at, "$!#"); line.at++)
        if (*line.at == 'a' || (*line.at >= 'c' && *line.at <= 'n'))
            return true;
    return false;
}

static bool recognise(const uint8_t *head, size_t length)
{
    ls_span rest = ls_span_of(head, length);
    for (ls_span line; ls_span_next_line(&rest, &line);) {
        line = ls_span_trim(line);
        if (ls_span_starts(line, "#CXRLE"))
            return true;
        if (ls_span_empty(line) || *line.at == '#')
            continue;
        line.end = rest.end;
        return *line.at != '!' && (header_follows(line) || starts_runs(line));
    }
    /* Its comments can fill the whole head. */
    return length >= LS_PEEK_BYTES && head[0] == '#' && ls_is_one_of(head[1], "CcDNO");
}

static lifesimd_status read_extension(ls_pattern *pattern, ls_span line)
{
    while (!ls_span_empty(line = ls_span_trim(line))) {
        pattern->cylinder |= ls_span_starts(line, LS_CYLINDER_MARK);
        const ls_span key = take_key(&line);
        if (ls_span_equals(key, "gen")) {
            LS_TRY(ls_pattern_set_generation(pattern, &line));
        } else if (ls_span_equals(key, "pos")) {
            pattern->positioned = ls_take_position(&line, &pattern->x, &pattern->y);
            if (!pattern->positioned)
                return ls_text_fail(&pattern->text, "the position is not like Pos=-3,5, or is beyond 2^60");
        } else {
            while (line.at < line.end && !ls_is_blank(*line.at))
                line.at++;
        }
    }
    return LIFESIMD_OK;
}

static lifesimd_status read_comment(ls_pattern *pattern, ls_span line, bool *after_comment)
{
    ls_span rest = line;
    if (!*after_comment && ls_span_take(&rest, "#CXRLE"))
        return read_extension(pattern, rest);
    *after_comment = true;
    LS_TRY(ls_pattern_heed(pattern, line));
    /* In the output these could be wrong. */
    const ls_directive_kind kind = ls_directive_of(line).kind;
    const bool stale = kind == LS_DIRECTIVE_RULE || kind == LS_DIRECTIVE_EXTENSION ||
                       ls_span_starts(line, "#P ") || ls_span_starts(line, "#R ");
    return stale ? LIFESIMD_OK : ls_pattern_keep_comment(pattern, line);
}

/* A rule may hold spaces and commas. It ends at a comment, at the next key, or at the first word of runs. */
static ls_span take_rule(ls_span *line)
{
    /* A MAP of letters that ends in '=' would look like the next key. */
    const ls_span start = ls_span_trim(*line);
    ls_span rule = {line->at, ls_span_starts(start, "MAP") ? start.at : line->at};
    const char *word = NULL;
    for (; rule.end < line->end && *rule.end != '#'; rule.end++) {
        ls_span rest = {rule.end + 1, line->end};
        if (*rule.end == ',' || ls_is_blank(*rule.end)) {
            if (ls_span_empty(ls_span_trim(rest)) || !ls_span_empty(take_key(&rest)))
                break;
            word = rule.end;
        } else if (word && (*rule.end == '$' || *rule.end == '!')) {
            rule.end = word;
            break;
        }
    }
    line->at = rule.end;
    return rule;
}

/* Leaves the text at the first thing on the line that is not a key. */
static lifesimd_status read_header(ls_pattern *pattern, ls_span line)
{
    int64_t width = 0;
    int64_t height = 0;
    for (ls_span key; !ls_span_empty(key = take_key(&line)); ls_span_take(&line, ",")) {
        const bool is_width = ls_span_equals(key, "x");
        if (is_rule_key(key)) {
            LS_TRY(ls_pattern_set_rule(pattern, take_rule(&line)));
        } else if (is_width || ls_span_equals(key, "y")) {
            const bool number = ls_span_take_signed(&line, is_width ? &width : &height);
            if (!number || ls_max(width, height) > LS_MAX_SIDE ||
                !(ls_span_empty(line) || ls_is_one_of(*line.at, ", \txXyYrR")))
                return ls_text_fail(&pattern->text,
                                    "the header's %c is not a whole number of at most 2^60; "
                                    "write it like x = 3, y = 3, rule = B3/S23",
                                    *key.at);
        } else {
            ls_span value = line = ls_span_trim(line);
            while (line.at < line.end && *line.at != ',' && !ls_is_blank(*line.at))
                line.at++;
            value.end = line.at;
            if (ls_looks_like_rule(value))
                ls_text_doubt_rule(&pattern->text, value);
        }
    }
    if (width > 0 && height > 0)
        pattern->header = (ls_rect){0, 0, width, height};
    pattern->text.at = line.at;
    return LIFESIMD_OK;
}

static bool states_size(ls_span line)
{
    return ls_span_equals(take_key(&line), "x");
}

/* The runs, and then the text after the '!', where some programs put their comments. A second header
 * there starts a mere illustration, but Xlife adds a block that has a position to the pattern. */
static lifesimd_status read_rest(ls_pattern *pattern)
{
    ls_text *text = &pattern->text;
    pattern->part = LS_PART_RUNS;
    LS_TRY(ls_rle_read_runs(pattern));
    pattern->part = LS_PART_AFTER_END;
    if (ls_text_peek(text) == '!')
        text->at++;
    for (bool placed = false; ls_text_peek(text) != LS_TEXT_END; ls_text_skip_line(text)) {
        const ls_span line = ls_span_trim(ls_text_line(text));
        if (states_size(line))
            break;
        if (ls_directive_of(line).kind == LS_DIRECTIVE_POSITION) {
            placed = true;
        } else if (ls_span_starts(line, "#")) {
            LS_TRY(ls_pattern_heed(pattern, line));
        } else if (placed && !ls_span_empty(line) && !has_words(line)) {
            ls_text_warn(text, "another block of cells starts here; only the first is used");
            placed = false;
        } else {
            ls_text_note_remark(text, line);
        }
    }
    return LIFESIMD_OK;
}

static lifesimd_status parse(ls_pattern *pattern)
{
    ls_text *text = &pattern->text;
    bool after_comment = false;
    for (; ls_text_peek(text) != LS_TEXT_END; ls_text_skip_line(text)) {
        const ls_span line = ls_span_trim(ls_text_line(text));
        const ls_span ahead = {line.at, text->end};
        if (ls_span_starts(line, "#")) {
            LS_TRY(read_comment(pattern, line, &after_comment));
        } else if (is_header(line)) {
            LS_TRY(read_header(pattern, line));
            pattern->has_signature = true;
            LS_TRY(ls_pattern_begin_cells(pattern));
            return read_rest(pattern);
        } else if (!ls_span_empty(line) && (starts_runs(ahead) || !header_follows(ahead))) {
            if (has_words(line))
                return ls_text_fail(text,
                                    "'%s' is neither a header nor runs; give a title a line of its "
                                    "own that starts with #N",
                                    ls_span_quote(line).text);
            return read_rest(pattern);
        } else {
            ls_text_note_remark(text, line);
        }
    }
    return ls_text_fail(text, "there are only comments and no cells; the file may be cut off");
}

static lifesimd_status read_rle(ls_bytes *in, const ls_read_options *options, ls_board *board)
{
    return ls_pattern_read(in, options, board, parse);
}

const ls_format ls_format_rle = {
    .name = "rle",
    .suffixes = ".rle",
    .holds_empty = true,
    .is_pattern = true,
    .recognise = recognise,
    .read = read_rle,
    .open_sink = ls_rle_open_sink,
};
