/* Mirek Wojtowicz's MCell: keywords such as #RULE and #BOARD, and runs on lines that start with #L. */
#include "format/pattern/pattern.h"

#include "base/memory.h"

#include <inttypes.h>
#include <string.h>

/* MCell's own boards are far smaller. Beyond this, a board must fit the budget. */
#define LARGE_BOARD_BYTES LS_GIB

typedef struct {
    ls_quote other_game; /* Empty unless its rules are written in a way of their own. */
    bool rule_is_final;
    bool has_colours; /* The rule has two states, so all others are the colours of live cells. */
    bool wraps;
    int64_t width, height;
} header;

static bool recognise(const uint8_t *head, size_t length)
{
    return ls_span_starts(ls_span_skip_space(ls_span_of(head, length)), "#MCell");
}

/* Golly's own line, which comes first, beats MCell's. */
static lifesimd_status read_rule(ls_pattern *pattern, header *self, ls_span text, bool from_golly)
{
    if (self->rule_is_final || (*self->other_game.text && !from_golly))
        return LIFESIMD_OK;
    ls_rule rule;
    ls_fault fault;
    self->rule_is_final = true;
    LS_TRY(ls_pattern_set_rule(pattern, text));
    self->has_colours = !pattern->history && ls_span_read_rule(text, &rule, &fault) == LIFESIMD_OK;
    return LIFESIMD_OK;
}

static lifesimd_status read_size(ls_pattern *pattern, header *self, ls_span text)
{
    if (!ls_span_take_signed(&text, &self->width) || !ls_span_take(&text, "x") ||
        !ls_span_take_signed(&text, &self->height) || !ls_span_empty(text) ||
        ls_min(self->width, self->height) < 1 || ls_max(self->width, self->height) > LS_MAX_SIDE)
        return ls_text_fail(&pattern->text, "the size is not like #BOARD 100x80, with sides from 1 to 2^60");
    const ls_read_options *options = pattern->options;
    const uint64_t bytes = ls_packed_bytes(self->width, self->height);
    if (bytes <= ls_max_u(LARGE_BOARD_BYTES, pattern->text.ctx->budget_bytes) || options->width ||
        (options->has_grid && ls_grid_is_plane(&options->grid)))
        return LIFESIMD_OK;
    return ls_text_fail_as(
        &pattern->text, LIFESIMD_ENOMEM,
        "the %" PRId64 "x%" PRId64
        " board is larger than the memory budget, at %s; give --size or --edges infinite, or raise --memory",
        self->width, self->height, ls_size_text(bytes).text);
}

static lifesimd_status read_keyword(ls_pattern *pattern, header *self, ls_span line)
{
    static const char *const games[] = {"Life", "Generations", "Larger than Life", NULL};
    ls_text *text = &pattern->text;
    const ls_span keyword = ls_span_take_until(&line, " \t");
    const ls_span value = ls_span_trim(line);
    if (ls_span_equals(keyword, "#GAME") && !ls_span_is_one_of(value, games)) {
        self->other_game = ls_span_quote(value);
    } else if (ls_span_equals(keyword, "#RULE") || ls_span_equals(keyword, "#GOLLY")) {
        return read_rule(pattern, self, value, ls_span_equals(keyword, "#GOLLY"));
    } else if (ls_span_equals(keyword, "#BOARD")) {
        return read_size(pattern, self, value);
    } else if (ls_span_equals(keyword, "#WRAP")) {
        self->wraps = ls_span_equals(value, "1");
        if (!self->wraps && !ls_span_equals(value, "0"))
            return ls_text_fail(text, "#WRAP is neither 0 nor 1");
    } else if (ls_span_equals(keyword, "#DIV") &&
               memmem(value.at, ls_span_length(value), "act=1", strlen("act=1"))) {
        ls_text_warn(text, "MCell's diversities, such as noise and holes, are ignored");
    } else if (ls_span_equals(keyword, "#D") || ls_span_equals(keyword, "#N")) {
        ls_text_note_remark(text, value);
        return ls_pattern_add_comment(pattern, 'C', line);
    } else if (!ls_span_empty(keyword) && *keyword.at != '#') {
        return ls_text_fail(text, "'%s' has no keyword; in an MCell file, each line of cells starts with #L",
                            ls_span_quote(keyword).text);
    }
    return LIFESIMD_OK;
}

/* A to X are the states from 1 on, and a letter from a to j before one adds a multiple of 24. */
static lifesimd_status read_state(ls_pattern *pattern, const header *self, bool *live)
{
    enum { LETTERS = 'X' - 'A' + 1 };
    ls_text *text = &pattern->text;
    const char *at = ls_text_ahead(text, 2).at;
    const bool prefixed = at[0] >= 'a' && at[0] <= 'j';
    const char letter = at[prefixed];
    if (at[0] != '.' && (letter < 'A' || letter > 'X'))
        return ls_text_fail(text,
                            "%s is not a cell; MCell's runs are made of counts, '.', capital letters and $",
                            ls_text_character(text).text);
    const int32_t state = at[0] == '.' ? 0 : (prefixed ? at[0] - 'a' + 1 : 0) * LETTERS + letter - 'A' + 1;
    text->at += 1 + prefixed;
    return ls_pattern_reduce_state(pattern, self->has_colours ? state > 0 : (uint64_t)state, live);
}

static lifesimd_status read_runs(ls_pattern *pattern, const header *self)
{
    ls_text *text = &pattern->text;
    if (*self->other_game.text && !pattern->has_rule && !pattern->options->has_rule)
        return ls_text_fail_as(
            text, LIFESIMD_EUNSUPPORTED,
            "the rules of MCell's game '%s' are not supported; if its cells have two states, give --rule",
            self->other_game.text);
    pattern->has_cells = true;
    for (int c = 0; (c = ls_text_peek(text)) != '\n' && c != LS_TEXT_END;) {
        int64_t count = 0;
        bool live = false;
        if (ls_is_blank(c)) {
            text->at++;
            continue;
        }
        LS_TRY(ls_pattern_read_count(pattern, &count));
        if (*text->at == '$') {
            text->at++;
            LS_TRY(ls_pattern_next_row(pattern, 0, count));
        } else {
            LS_TRY(read_state(pattern, self, &live));
            LS_TRY(ls_pattern_draw_run(pattern, live, count));
        }
    }
    return LIFESIMD_OK;
}

/* As in Golly and MCell, the live cells are centred, and an odd cell of the margin goes before them. */
static void place_on_board(ls_pattern *pattern, const header *self)
{
    const ls_rect live = ls_canvas_bounds(&pattern->canvas);
    pattern->meta->world.grid = self->wraps ? ls_grid_torus : ls_grid_dead;
    pattern->grid_width = self->width;
    pattern->grid_height = self->height;
    pattern->positioned = true;
    pattern->x = ls_max(self->width + 1 - live.width, 0) / 2 - self->width / 2;
    pattern->y = ls_max(self->height + 1 - live.height, 0) / 2 - self->height / 2;
}

static lifesimd_status parse(ls_pattern *pattern)
{
    ls_text *text = &pattern->text;
    header self = {.has_colours = true};
    for (; ls_text_peek(text) != LS_TEXT_END; ls_text_skip_line(text)) {
        const ls_span line = ls_span_trim(ls_text_line(text));
        ls_span runs = line;
        if (ls_take_mark(&runs, "#L") || ls_span_equals(line, "#L")) {
            text->at = line.at + strlen("#L");
            LS_TRY(read_runs(pattern, &self));
        } else {
            LS_TRY(read_keyword(pattern, &self, line));
            self.has_colours &= self.rule_is_final || !*self.other_game.text;
        }
    }
    if (!pattern->has_cells)
        return ls_text_fail(text, "there is no #L line with cells; the file may be cut off");
    LS_TRY(ls_pattern_next_row(pattern, 0, 0));
    if (self.width)
        place_on_board(pattern, &self);
    else if (self.wraps && !pattern->options->has_grid)
        ls_warn(text->ctx, "%s: #WRAP is ignored without #BOARD; give --edges torus and --size",
                text->in->name);
    return LIFESIMD_OK;
}

static lifesimd_status read_mcell(ls_bytes *in, const ls_read_options *options, ls_board *board)
{
    return ls_pattern_read(in, options, board, parse);
}

const ls_format ls_format_mcell = {
    .name = "mcell",
    .suffixes = ".mcl",
    .is_pattern = true,
    .recognise = recognise,
    .read = read_mcell,
};
