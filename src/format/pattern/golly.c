/* What pattern files say besides their cells: rules with their suffixes, states, generations and comments. */
#include "format/pattern/pattern.h"

#include "base/memory.h"

#include <inttypes.h>
#include <string.h>

enum { MOST_COMMENT_BYTES = 60000, LONGEST_COMMENT = 2000 };

bool ls_take_mark(ls_span *line, const char *mark)
{
    ls_span rest = *line;
    if (!ls_span_take(&rest, mark) || ls_span_empty(rest) || !ls_is_blank(*rest.at))
        return false;
    *line = rest;
    return true;
}

/* What --edges overrides need not be a grid, and of a tube it leaves nothing. */
static lifesimd_status set_suffix(ls_pattern *pattern, ls_span text)
{
    ls_suffix suffix;
    ls_fault fault;
    const bool overridden = pattern->options->has_grid;
    const lifesimd_status status = ls_span_read_suffix(text, &suffix, &fault);
    if (status == LIFESIMD_EDATA || (status != LIFESIMD_OK && !overridden))
        return ls_text_fail(&pattern->text, "the rule's suffix ':%s' %s", ls_span_quote(text).text,
                            fault.text);
    if (overridden && (!suffix.width || !suffix.height) &&
        !ls_grids_equal(&suffix.grid, &pattern->options->grid))
        return LIFESIMD_OK;
    pattern->grid_width = suffix.width;
    pattern->grid_height = suffix.height;
    pattern->meta->world.grid = suffix.grid;
    return LIFESIMD_OK;
}

lifesimd_status ls_pattern_set_rule(ls_pattern *pattern, ls_span text)
{
    const char *colon = memchr(text.at, ':', ls_span_length(text));
    const ls_span name = ls_span_trim((ls_span){text.at, colon ? colon : text.end});
    ls_fault fault;
    const ls_rule earlier = pattern->meta->world.rule;
    const lifesimd_status status = ls_span_read_rule(name, &pattern->meta->world.rule, &fault);
    if (status != LIFESIMD_OK && !pattern->options->has_rule)
        return ls_text_fail_as(&pattern->text, status == LIFESIMD_EINVAL ? LIFESIMD_EDATA : status,
                               "the rule '%s' %s", ls_span_quote(name).text, fault.text);
    if (pattern->has_rule && !ls_rules_equal(&pattern->meta->world.rule, &earlier) &&
        !pattern->options->has_rule)
        ls_text_warn(&pattern->text, "the rule '%s' takes the place of %s above it; give --rule to choose",
                     ls_span_quote(name).text, ls_rule_text(&earlier).text);
    pattern->has_rule = true;
    pattern->history = ls_span_length(name) > strlen("history") && ls_span_ends(name, "history");
    pattern->grid_width = pattern->grid_height = 0;
    pattern->meta->world.grid = ls_grid_plane;
    return colon ? set_suffix(pattern, ls_span_trim((ls_span){colon + 1, text.end})) : LIFESIMD_OK;
}

void ls_put_golly_rule(ls_writer *writer, const ls_meta *meta)
{
    ls_put_text(writer, ls_rule_text(&meta->world.rule).text);
    if (ls_grid_is_plane(&meta->world.grid))
        return;
    ls_put_char(writer, ':');
    ls_put_text(writer, ls_suffix_text(&meta->world.grid, meta->area).text);
}

void ls_put_cylinder(ls_writer *writer, const ls_meta *meta, const ls_write_options *options,
                     const char *before)
{
    if (!ls_grids_equal(&meta->world.grid, &ls_grid_cylinder))
        return;
    ls_put_text(writer, before);
    ls_put_text(writer, LS_CYLINDER_MARK);
    if (!options->exact)
        ls_warn(writer->out->ctx,
                "%s: Golly has no cylinder, so only lifesimd will join the sides of this board",
                writer->out->name);
}

lifesimd_status ls_pattern_set_generation(ls_pattern *pattern, ls_span *text)
{
    const ls_span whole = ls_span_trim(*text);
    if (ls_span_take_unsigned(text, &pattern->meta->generation) &&
        (ls_span_empty(*text) || ls_is_blank(*text->at)))
        return LIFESIMD_OK;
    return ls_text_fail(&pattern->text, "the generation '%s' is not a whole number from 0 to 2^64 - 1",
                        ls_span_quote(whole).text);
}

bool ls_take_position(ls_span *text, int64_t *x, int64_t *y)
{
    if (!ls_span_take_signed(text, x))
        return false;
    ls_span_take(text, ",");
    return ls_span_take_signed(text, y) && ls_max(*x, *y) <= LS_MAX_SIDE && ls_min(*x, *y) >= -LS_MAX_SIDE;
}

lifesimd_status ls_pattern_reduce_state(ls_pattern *pattern, uint64_t state, bool *live)
{
    enum { HISTORY_BOUNDARY = 6 };
    *live = state % 2;
    if (state <= 1 || (pattern->history && state < HISTORY_BOUNDARY))
        return LIFESIMD_OK;
    if (pattern->history && state == HISTORY_BOUNDARY)
        return ls_text_fail_as(
            &pattern->text, LIFESIMD_EUNSUPPORTED,
            "LifeHistory's boundary cells (state 6, 'F') kill their neighbours, so this pattern "
            "does not reduce to two states");
    return ls_text_fail_as(&pattern->text, LIFESIMD_EUNSUPPORTED,
                           "a cell has state %" PRIu64 "; only two states are supported, dead and live",
                           state);
}

static lifesimd_status add_line(ls_pattern *pattern, const char *mark, ls_span text)
{
    text.end = text.at + ls_min_u(ls_span_length(text), LONGEST_COMMENT - strlen(mark));
    while (text.at < text.end && ls_is_blank(text.end[-1]))
        text.end--;
    const size_t mark_bytes = strlen(mark) - (ls_span_empty(text) && *mark);
    const size_t length = mark_bytes + ls_span_length(text);
    if (pattern->comment_bytes + length + 1 >= MOST_COMMENT_BYTES) {
        pattern->comment_bytes = MOST_COMMENT_BYTES;
        return LIFESIMD_OK;
    }
    if (!pattern->meta->comments)
        pattern->meta->comments = ls_alloc(pattern->text.ctx, MOST_COMMENT_BYTES);
    if (!pattern->meta->comments)
        return LIFESIMD_ENOMEM;
    char *line = pattern->meta->comments + pattern->comment_bytes;
    for (size_t i = 0; i < length; i++) {
        const char c = (char)(i < mark_bytes ? mark[i] : text.at[i - mark_bytes]);
        line[i] = (char)(ls_is_blank(c) || !c ? ' ' : c);
    }
    ls_sanitize(line);
    line[length] = '\n';
    pattern->comment_bytes += length + 1;
    return LIFESIMD_OK;
}

lifesimd_status ls_pattern_add_comment(ls_pattern *pattern, char letter, ls_span text)
{
    text.at += ls_span_starts(text, " ");
    return add_line(pattern, (char[]){'#', letter, ' ', '\0'}, text);
}

lifesimd_status ls_pattern_keep_comment(ls_pattern *pattern, ls_span line)
{
    /* Other letters after "#" mean something to Golly. */
    if (ls_span_length(line) > 1 && !ls_is_one_of(line.at[1], "CcDNO "))
        return ls_pattern_add_comment(pattern, 'C', (ls_span){line.at + 1, line.end});
    return add_line(pattern, "", line);
}

void ls_put_comments(ls_writer *writer, const ls_meta *meta, ls_comment_marks marks)
{
    if (!meta->comments)
        return;
    ls_span rest = ls_span_of(meta->comments, strlen(meta->comments));
    for (ls_span line; ls_span_next_line(&rest, &line);) {
        const int letter = ls_span_length(line) > 1 ? line.at[1] : 0;
        ls_put_text(writer, letter == 'N' ? marks.name : letter == 'O' ? marks.author : marks.other);
        line.at += letter ? 2 : 1;
        if (!ls_span_empty(line) && *line.at != ' ')
            ls_put_char(writer, ' ');
        ls_put_bytes(writer, line.at, ls_span_length(line));
        ls_put_char(writer, '\n');
    }
}
