/* Lines that start with '#' and are more than comments. Every reader of patterns passes its comments through
 * here, so that none of them skips a line that another format would obey. */
#include "format/pattern/pattern.h"

#include "kernel/rule.h"

#include <inttypes.h>
#include <string.h>

static ls_span skip_word(ls_span text)
{
    text = ls_span_trim(text);
    while (text.at < text.end && !ls_is_blank(*text.at))
        text.at++;
    return ls_span_trim(text);
}

/* "#I name x y ..." places a block, and "#B name" and "#E" stand round one. Sentences have other shapes. */
static bool is_xlife_block(char letter, ls_span rest)
{
    if (ls_span_empty(rest))
        return letter == 'E';
    if (!ls_is_blank(*rest.at) && *rest.at != ':')
        return false;
    ls_span after_name = skip_word(rest);
    int64_t x = 0;
    if (ls_span_empty(after_name))
        return letter == 'B' || letter == 'I';
    return letter == 'I' && ls_span_take_signed(&after_name, &x);
}

ls_directive ls_directive_of(ls_span line)
{
    ls_directive found = {.kind = LS_DIRECTIVE_NONE};
    if (ls_span_length(line) < 2 || *line.at != '#')
        return found;
    const char letter = line.at[1];
    found.value = (ls_span){line.at + 2, line.end};
    const bool spaced = !ls_span_empty(found.value) && ls_is_blank(*found.value.at);
    ls_span rest = found.value;
    if (ls_span_starts(line, "#CXRLE"))
        found.kind = LS_DIRECTIVE_EXTENSION;
    else if (is_xlife_block(letter, rest))
        found.kind = LS_DIRECTIVE_BLOCK;
    else if (ls_is_one_of(letter, "PpRrM") &&
             (ls_span_empty(rest) || (ls_take_position(&rest, &found.x, &found.y) &&
                                      (ls_span_empty(rest) || ls_is_blank(*rest.at)))))
        found.kind = LS_DIRECTIVE_POSITION;
    else if ((ls_is_one_of(letter, "Rr") && spaced) ||
             (letter == 'U' && spaced && ls_span_empty(skip_word(rest))) ||
             (ls_is_one_of(letter, spaced ? "UT" : "Rr") && ls_looks_like_rule(found.value)))
        found.kind = LS_DIRECTIVE_RULE;
    return found;
}

/* Once RLE's runs have begun, a suffix could no longer move them, and the header has had its say. */
static bool may_obey_rule(const ls_pattern *pattern, ls_span rule)
{
    if (pattern->part == LS_PART_AFTER_END)
        return false;
    return pattern->part != LS_PART_RUNS ||
           (!pattern->has_rule && !memchr(rule.at, ':', ls_span_length(rule)));
}

static lifesimd_status heed_rule(ls_pattern *pattern, ls_span text, bool *obeyed)
{
    ls_text *file = &pattern->text;
    if (!ls_looks_like_rule(text)) {
        ls_text_doubt_rule(file, text);
        return LIFESIMD_OK;
    }
    *obeyed = may_obey_rule(pattern, text);
    if (*obeyed)
        return ls_pattern_set_rule(pattern, text);
    lifesimd_rule rule = 0;
    const char *why = NULL;
    if (!pattern->options->has_rule &&
        (ls_span_read_rule(text, &rule, &why) != LIFESIMD_OK || rule != pattern->meta->rule))
        ls_warn(file->ctx,
                "%s:%" PRIu64 ": '%s' comes too late to count, and the rule is %s; give --rule to choose",
                file->in->name, ls_text_line_number(file), ls_span_quote(ls_span_trim(text)).text,
                ls_rule_text(pattern->meta->rule).text);
    return LIFESIMD_OK;
}

/* Some programs draw live cells as '#', and such a row looks like a comment. */
static bool is_row_of_hashes(ls_span line)
{
    for (; line.at < line.end; line.at++)
        if (!ls_is_one_of(*line.at, "#. "))
            return false;
    return true;
}

static void note_comment(ls_pattern *pattern, ls_span line)
{
    ls_text_note_remark(&pattern->text, line);
    ls_span rest = line;
    pattern->has_signature |=
        ls_span_take(&rest, "#") && ls_span_take(&rest, "Life") && ls_span_take(&rest, "1.0");
    const bool hashes = is_row_of_hashes(line);
    pattern->has_hashes |= hashes;
    const bool known = pattern->has_signature && !hashes &&
                       (ls_is_one_of(line.at[1], "CcDNO \t") || ls_span_starts(line, "#Life"));
    if (!known && !pattern->unknown_line)
        pattern->unknown_line = ls_text_line_number(&pattern->text);
}

lifesimd_status ls_pattern_heed(ls_pattern *pattern, ls_span line, bool *obeyed)
{
    ls_text *text = &pattern->text;
    const ls_directive directive = ls_directive_of(line);
    *obeyed = false;
    switch (directive.kind) {
    case LS_DIRECTIVE_RULE:
        return heed_rule(pattern, directive.value, obeyed);
    case LS_DIRECTIVE_BLOCK:
        return ls_text_fail_as(
            text, LIFESIMD_EUNSUPPORTED,
            "'%s' is Xlife's way to %s, which is not supported; open the file in Xlife, and "
            "save the whole pattern",
            ls_span_quote(line).text,
            line.at[1] == 'I' ? "include another block of cells" : "define a block of cells");
    case LS_DIRECTIVE_POSITION:
        /* Above all cells it would only move the whole pattern, and Golly ignores it. */
        if (!pattern->has_cells)
            return LIFESIMD_OK;
        return ls_text_fail(
            text,
            "'%s' starts another block of cells, which this format does not have; if the file "
            "is Life 1.05, give --from life105",
            ls_span_quote(line).text);
    case LS_DIRECTIVE_EXTENSION:
        ls_warn(text->ctx,
                "%s:%" PRIu64 ": #CXRLE is ignored here, as in Golly; it counts only at the top of RLE",
                text->in->name, ls_text_line_number(text));
        return LIFESIMD_OK;
    case LS_DIRECTIVE_NONE:
        note_comment(pattern, line);
    }
    return LIFESIMD_OK;
}

lifesimd_status ls_pattern_check_understood(const ls_pattern *pattern, bool is_picture)
{
    const ls_text *text = &pattern->text;
    if (is_picture && pattern->has_hashes && !ls_canvas_bounds(&pattern->canvas).width)
        return ls_fail(text->ctx, LIFESIMD_EDATA, "%s: '#' starts a comment; use 'O' or '*' for live cells",
                       text->in->name);
    if (pattern->has_cells || !pattern->unknown_line)
        return LIFESIMD_OK;
    return ls_fail(text->ctx, LIFESIMD_EDATA,
                   "%s:%" PRIu64
                   ": there are only comments and no cells; the file may be cut off, or in another format",
                   text->in->name, pattern->unknown_line);
}
