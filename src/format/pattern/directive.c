/* Lines that start with '#' and are more than comments. Every reader of patterns passes its comments through
 * here, so that none of them skips a line that another format would obey. */
#include "format/pattern/pattern.h"

#include "format/line.h"
#include "kernel/rule.h"

#include <inttypes.h>
#include <string.h>

static ls_span take_word(ls_span *text)
{
    *text = ls_span_trim(*text);
    const char *start = text->at;
    while (text->at < text->end && !ls_is_blank(*text->at))
        text->at++;
    return (ls_span){start, text->at};
}

static bool is_one_word(ls_span text)
{
    return !ls_span_empty(take_word(&text)) && ls_span_empty(text);
}

/* Xlife's "#I name x y ..." may end after any field. A plain word alone could also start a sentence. */
static ls_directive_kind kind_of_inclusion(ls_span text)
{
    const ls_span name = take_word(&text);
    int64_t number = 0;
    if (ls_span_take_signed(&text, &number))
        return ls_span_empty(text) || ls_span_take_signed(&text, &number) ? LS_DIRECTIVE_INCLUDE
                                                                          : LS_DIRECTIVE_NONE;
    if (ls_span_empty(name) || !ls_span_empty(text))
        return LS_DIRECTIVE_NONE;
    const ls_span stem = {name.at, name.end - 1};
    return ls_span_has(stem, ':') || ls_span_has(stem, '.') || ls_span_has(stem, '/')
               ? LS_DIRECTIVE_INCLUDE
               : LS_DIRECTIVE_MAY_INCLUDE;
}

/* No numbers at all mean 0, 0. */
static bool read_position(ls_directive *line)
{
    ls_span rest = line->value;
    return ls_span_empty(rest) ||
           (ls_take_position(&rest, &line->x, &line->y) && (ls_span_empty(rest) || ls_is_blank(*rest.at)));
}

static ls_directive_kind kind_of(char letter, ls_directive *line)
{
    const ls_span value = line->value;
    const bool spaced = !ls_span_empty(value) && ls_is_blank(*value.at);
    switch (letter) {
    case 'P':
    case 'p':
    case 'M':
        return read_position(line) ? LS_DIRECTIVE_POSITION : LS_DIRECTIVE_NONE;
    case 'R':
    case 'r':
        /* "23,36" is more likely a mistyped rule. */
        if (!ls_span_has(value, ',') && read_position(line))
            return LS_DIRECTIVE_POSITION;
        return ls_looks_like_rule(value) ? LS_DIRECTIVE_RULE
               : spaced                  ? LS_DIRECTIVE_MAY_BE_RULE
                                         : LS_DIRECTIVE_NONE;
    case 'U':
        return spaced && is_one_word(value) ? LS_DIRECTIVE_MAY_BE_RULE : LS_DIRECTIVE_NONE;
    case 'T':
        return spaced && is_one_word(value) && ls_looks_like_rule(value) ? LS_DIRECTIVE_MAY_BE_RULE
                                                                         : LS_DIRECTIVE_NONE;
    case 'I':
        return spaced || ls_span_starts(value, ":") ? kind_of_inclusion(value) : LS_DIRECTIVE_NONE;
    case 'B':
        return spaced ? LS_DIRECTIVE_BEGIN_BLOCK : LS_DIRECTIVE_NONE;
    case 'E':
        return spaced || ls_span_empty(value) ? LS_DIRECTIVE_END_BLOCK : LS_DIRECTIVE_NONE;
    default:
        return LS_DIRECTIVE_NONE;
    }
}

ls_directive ls_directive_of(ls_span line)
{
    ls_directive found = {.kind = LS_DIRECTIVE_NONE};
    if (ls_span_length(line) < 2 || *line.at != '#')
        return found;
    found.value = (ls_span){line.at + 2, line.end};
    found.kind = ls_span_starts(line, "#CXRLE") ? LS_DIRECTIVE_EXTENSION : kind_of(line.at[1], &found);
    return found;
}

/* Once RLE's runs have begun, a suffix could no longer move them, and the header has had its say. */
static bool may_obey_rule(const ls_pattern *pattern, ls_span rule)
{
    if (pattern->part == LS_PART_AFTER_END)
        return false;
    return pattern->part != LS_PART_RUNS || (!pattern->has_rule && !ls_span_has(rule, ':'));
}

static lifesimd_status heed_rule(ls_pattern *pattern, ls_span text)
{
    if (may_obey_rule(pattern, text))
        return ls_pattern_set_rule(pattern, text);
    ls_rule rule;
    ls_fault fault;
    if (!pattern->options->has_rule && (ls_span_read_rule(text, &rule, &fault) != LIFESIMD_OK ||
                                        !ls_rules_equal(&rule, &pattern->meta->world.rule)))
        ls_text_warn(&pattern->text,
                     "'%s' comes too late to count, and the rule is %s; give --rule to choose",
                     ls_span_quote(ls_span_trim(text)).text, ls_rule_text(&pattern->meta->world.rule).text);
    return LIFESIMD_OK;
}

/* Above all cells a position would only move the whole pattern, and Golly ignores it. */
static lifesimd_status heed_position(ls_pattern *pattern, ls_span line)
{
    if (!pattern->has_cells)
        return LIFESIMD_OK;
    const bool like_105 = pattern->part == LS_PART_LINES && pattern->marks_seen && ls_span_starts(line, "#P");
    return ls_text_fail(
        &pattern->text, "'%s' starts another block of cells, which this format does not have; %s",
        ls_span_quote(line).text,
        like_105 ? "if the file is Life 1.05, give --from life105" : "save it from Golly or Xlife as RLE");
}

static lifesimd_status refuse_xlife(ls_pattern *pattern, ls_span line, const char *purpose)
{
    return ls_text_fail_as(
        &pattern->text, LIFESIMD_EUNSUPPORTED,
        "'%s' is Xlife's way to %s, which is not supported; open the file in Xlife, and save "
        "the whole pattern",
        ls_span_quote(line).text, purpose);
}

/* Some programs draw live cells as '#', and such a row looks like a comment. */
static void note_hashes(ls_pattern *pattern, ls_span line)
{
    if (ls_span_empty(ls_span_skip_any(line, "#. ")))
        pattern->most_hashes = ls_max_u(pattern->most_hashes, ls_span_length(line));
    const bool like_a_row =
        ls_span_has(line, '.') || ls_span_has(line, '*') || (pattern->has_cells && ls_span_length(line) > 2);
    if (!pattern->hash_line && like_a_row && ls_span_empty(ls_span_skip_any(line, "#." LS_LIVE_MARKS)))
        pattern->hash_line = ls_text_line_number(&pattern->text);
}

lifesimd_status ls_pattern_heed(ls_pattern *pattern, ls_span line)
{
    ls_text *text = &pattern->text;
    const ls_directive directive = ls_directive_of(line);
    pattern->has_comments = true;
    switch (directive.kind) {
    case LS_DIRECTIVE_RULE:
        return heed_rule(pattern, directive.value);
    case LS_DIRECTIVE_MAY_BE_RULE:
        ls_text_doubt_rule(text, directive.value);
        return LIFESIMD_OK;
    case LS_DIRECTIVE_POSITION:
        return heed_position(pattern, line);
    case LS_DIRECTIVE_INCLUDE:
        return refuse_xlife(pattern, line, "include another block of cells");
    case LS_DIRECTIVE_MAY_INCLUDE:
        ls_text_warn(text, "'%s' is taken as a comment, though Xlife would include a file of that name",
                     ls_span_quote(line).text);
        break;
    case LS_DIRECTIVE_BEGIN_BLOCK:
        pattern->in_xlife_block = true;
        break;
    case LS_DIRECTIVE_END_BLOCK:
        if (pattern->in_xlife_block)
            return refuse_xlife(pattern, line, "end a block that #B has defined");
        break;
    case LS_DIRECTIVE_EXTENSION:
        ls_text_warn(text, "#CXRLE is ignored here, as in Golly; it counts only at the top of RLE");
        break;
    case LS_DIRECTIVE_NONE:
        note_hashes(pattern, line);
    }
    ls_text_note_remark(text, line);
    return LIFESIMD_OK;
}

lifesimd_status ls_pattern_check_picture(const ls_pattern *pattern)
{
    const ls_text *text = &pattern->text;
    /* Where there is no row at all, a lone '#' is only an empty comment. */
    if (pattern->most_hashes > !pattern->has_cells && !ls_canvas_bounds(&pattern->canvas).width)
        return ls_fail(text->ctx, LIFESIMD_EDATA,
                       "%s: '#' starts a comment here; if it is a live cell, give --live '#'",
                       text->in->name);
    if (pattern->hash_line)
        ls_warn(text->ctx,
                "%s:%" PRIu64 ": this line is skipped as a comment, but could be a row; name all the live "
                "characters with --live",
                text->in->name, pattern->hash_line);
    return LIFESIMD_OK;
}

lifesimd_status ls_pattern_check_cells(ls_pattern *pattern)
{
    if (pattern->has_cells || pattern->has_signature || !pattern->has_comments)
        return LIFESIMD_OK;
    return ls_text_fail(&pattern->text, "there are only comments and no cells; the file may be cut off");
}
