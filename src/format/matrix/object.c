/* A JSON object, or a dictionary in Python or JavaScript, with the board among its members. */
#include "format/matrix/matrix.h"
#include "format/variables.h"

#include <inttypes.h>
#include <stdio.h>

enum { DEEPEST_NAME = 8 };

/* The last string or word, cut short if it is long. */
typedef struct {
    char text[LS_LONGEST_VARIABLE + 1];
    size_t length;
} word;

static ls_span span_of(const word *name)
{
    return ls_span_of(name->text, name->length);
}

static word read_word(ls_text *text)
{
    word found = {0};
    const int quote = ls_is_one_of(*text->at, "\"'") ? *text->at++ : 0;
    for (int c = 0; (c = ls_text_peek(text)) != LS_TEXT_END && (quote || ls_is_name_character(c));) {
        text->at++;
        if (c == quote)
            break;
        if (c == '\\' && ls_text_peek(text) != LS_TEXT_END)
            c = (uint8_t)*text->at++;
        if (found.length < LS_LONGEST_VARIABLE)
            found.text[found.length++] = (char)c;
    }
    return found;
}

/* Other lists, such as a size or the counts of a rule, are flat. So a flat list is a board only on its own.
 */
static bool is_board(ls_span list, bool is_first_member)
{
    ls_span inside = ls_span_skip_space((ls_span){list.at + 1, list.end});
    for (ls_span comment; ls_starts_comment(inside) && ls_span_next_line(&inside, &comment);)
        inside = ls_span_skip_space(inside);
    ls_span string = inside;
    if (ls_span_take(&string, "\"") || ls_span_take(&string, "'")) {
        const size_t cells = ls_span_length(ls_span_take_any(&string, "01.#" LS_LIVE_MARKS));
        if (cells > 1 && !ls_span_empty(string) && *string.at == *inside.at)
            return true;
    } else if (ls_starts_row(inside)) {
        return !ls_span_starts(inside, "{");
    }
    while (!ls_span_empty(inside) && !ls_span_take(&inside, "]"))
        inside.at++;
    return is_first_member && !ls_span_starts(ls_span_skip_space(inside), ",");
}

/* No member is obeyed but the board, so the user must hear of any that could change the run. */
static void doubt_member(ls_matrix *matrix, ls_span key)
{
    static const char *const of_rules[] = {"rule", "birth", "born", "surviv", NULL};
    static const char *const of_edges[] = {"edge", "wrap", "tor", "boundary", "periodic", "topology", NULL};
    ls_text *text = &matrix->text;
    ls_span value = ls_text_line(text);
    if (ls_span_starts(key, "rule") && ls_span_take(&value, "\""))
        ls_text_doubt_rule(text, ls_span_take_until(&value, "\""));
    else if (ls_span_starts_one_of(key, of_rules) && !matrix->options->has_rule)
        ls_text_warn(text, "the member '%s' is ignored, and the rule is B3/S23; give --rule to choose",
                     ls_span_quote(key).text);
    else if (ls_span_starts_one_of(key, of_edges) && !matrix->options->has_grid)
        ls_text_warn(text, "the member '%s' is ignored, and the edges are dead; give --edges to choose",
                     ls_span_quote(key).text);
}

/* Keeps the value of a member such as "width": 20. */
static void note_side(ls_span key, ls_span value, ls_rect *stated)
{
    static const char *const widths[] = {"width", "cols", "columns", NULL};
    static const char *const heights[] = {"height", "rows", NULL};
    if (ls_span_is_one_of(key, widths))
        ls_span_take_signed(&value, &stated->width);
    if (ls_span_is_one_of(key, heights))
        ls_span_take_signed(&value, &stated->height);
}

/* A member of an inner object is called "outer.member". */
static bool offer(ls_variables *boards, const word *outer, const word *key)
{
    char name[LS_LONGEST_VARIABLE + 1];
    const int length =
        snprintf(name, sizeof name, "%s%s%s", outer->text, outer->length ? "." : "", key->text);
    return ls_variables_offer(boards, ls_span_of(name, ls_min_u((size_t)length, sizeof name - 1)),
                              UINT64_MAX);
}

lifesimd_status ls_matrix_read_object(ls_matrix *matrix)
{
    ls_text *text = &matrix->text;
    ls_variables boards = {matrix->options->variable, .meta = matrix->meta};
    word last = {0};
    word keys[DEEPEST_NAME + 1] = {0}; /* The last at each depth. */
    ls_rect stated = {0};
    uint64_t members = 0;
    bool wants_value = true;
    text->at++;
    for (int64_t depth = 1; depth;) {
        const int c = ls_text_peek(text);
        word *key = &keys[ls_min(depth, DEEPEST_NAME)];
        if (c == LS_TEXT_END)
            return ls_text_fail(text, "the closing '}' is missing; the file may be cut off");
        if (ls_is_name_character(c) || c == '"' || c == '\'') {
            last = read_word(text);
            wants_value = false;
        } else if (c == ':') {
            text->at++;
            *key = last;
            members++;
            wants_value = true;
            doubt_member(matrix, span_of(key));
            note_side(span_of(key), ls_text_ahead(text, sizeof last.text), &stated);
        } else if (c == '[' && wants_value &&
                   is_board(ls_text_ahead(text, LS_TEXT_LINE_BYTES), members <= 1) &&
                   offer(&boards, key - 1, key)) {
            LS_TRY(ls_matrix_read_lists(matrix, true));
            wants_value = false;
        } else if (!ls_matrix_skip_filler(matrix)) {
            text->at++;
            wants_value &= c == '\n';
            depth += (c == '{') - (c == '}');
        }
    }
    matrix->meta->shares_file = members > 1;
    if (boards.matrices == 1 && ((stated.width && stated.width != matrix->width) ||
                                 (stated.height && stated.height != matrix->height)))
        ls_warn(text->ctx,
                "%s: the rows make a board of %" PRId64 "x%" PRId64
                ", and the members that give another size are ignored",
                text->in->name, matrix->width, matrix->height);
    return ls_variables_settle(&boards, text->in);
}
