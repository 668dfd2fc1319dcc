/* Turns the values of a matrix into packed rows. */
#include "format/matrix/matrix.h"

#include <inttypes.h>
#include <string.h>

enum { LONGEST_VALUE = 128 };

#define LOW_BITS 0x0101010101010101U

/* Exact, so that 1.0000001 is not taken for 1. */
static int decimal_value(ls_span token)
{
    const bool negative = ls_span_starts(token, "-");
    token.at += negative || ls_span_starts(token, "+");
    int64_t digits = 0;
    int64_t whole_digits = -1;
    int64_t digit_sum = 0;
    int64_t last_nonzero = 0;
    for (; token.at < token.end; token.at++) {
        if (ls_is_digit(*token.at)) {
            digits++;
            digit_sum += *token.at - '0';
            last_nonzero = *token.at == '0' ? last_nonzero : digits;
        } else if ((*token.at == '.' || *token.at == ',') && whole_digits < 0) {
            whole_digits = digits;
        } else {
            break;
        }
    }
    int64_t exponent = 0;
    if (!digits || (ls_span_take(&token, "e") && !ls_span_take_signed(&token, &exponent)) ||
        !ls_span_empty(token))
        return LS_NO_NUMBER;
    if (whole_digits < 0)
        whole_digits = digits;
    /* "01" may as well be two cells. */
    if (whole_digits > 1 && !exponent)
        return LS_OTHER_NUMBER;
    if (!digit_sum)
        return 0;
    return digit_sum == 1 && !negative && last_nonzero - whole_digits == exponent ? 1 : LS_OTHER_NUMBER;
}

int ls_value_of(ls_span token)
{
    static const char *const missing[] = {"nan",  "na",  "n/a",  "null",    "none", "inf",
                                          "-inf", "...", "<na>", "missing", "?"};
    if (ls_span_empty(token))
        return LS_NO_NUMBER;
    const int value = decimal_value(token);
    if (value != LS_NO_NUMBER)
        return value;
    if (ls_span_equals(token, "true") || ls_span_equals(token, "false"))
        return ls_span_equals(token, "true");
    /* A spreadsheet's errors. */
    if ((*token.at == '#' && !ls_starts_comment(token)) || ls_span_starts(token, "Err:"))
        return LS_OTHER_NUMBER;
    for (size_t i = 0; i < LS_COUNT(missing); i++)
        if (ls_span_equals(token, missing[i]))
            return LS_OTHER_NUMBER;
    return LS_NO_NUMBER;
}

lifesimd_status ls_matrix_flush(ls_matrix *matrix)
{
    uint8_t packed[LS_MATRIX_FLAGS / 8 + 1];
    const size_t bytes = matrix->filled / 8;
    for (size_t i = 0; i < bytes; i++)
        packed[i] = ls_pack_flags(matrix->flags + 8 * i);
    matrix->filled %= 8;
    memmove(matrix->flags, matrix->flags + 8 * bytes, matrix->filled);
    matrix->spooled_bytes += bytes;
    return bytes ? ls_bytes_write(matrix->spool, matrix->spooled_bytes - bytes, packed, bytes) : LIFESIMD_OK;
}

static lifesimd_status cells_added(ls_matrix *matrix, size_t count)
{
    if (!matrix->any_dead)
        matrix->any_dead = memchr(matrix->flags + matrix->filled, 0, count);
    if (!matrix->any_live)
        matrix->any_live = memchr(matrix->flags + matrix->filled, 1, count);
    matrix->filled += count;
    matrix->x += (int64_t)count;
    return matrix->filled >= LS_MATRIX_FLAGS ? ls_matrix_flush(matrix) : LIFESIMD_OK;
}

lifesimd_status ls_matrix_end_row(ls_matrix *matrix)
{
    if (!matrix->x)
        return LIFESIMD_OK;
    if (matrix->height && matrix->x != matrix->width)
        return ls_text_fail(&matrix->text,
                            "this row has %" PRId64 " cell%s, but the first has %" PRId64 "; %s", matrix->x,
                            matrix->x == 1 ? "" : "s", matrix->width,
                            matrix->x < matrix->width && ls_text_peek(&matrix->text) == LS_TEXT_END
                                ? "the file may be cut off"
                                : "all rows must be equally long");
    /* "0 10" above "10 0" is more likely tens than cells. A row with no space at all leaves no such doubt. */
    const uint64_t groups = matrix->last_group == matrix->x ? 0 : matrix->groups;
    if (matrix->height && groups != matrix->first_groups)
        return ls_text_fail(&matrix->text, "the digits are not grouped as in the first row, so they may be "
                                           "numbers such as 10; use 0 and 1, spaced alike in all rows");
    matrix->first_groups = groups;
    matrix->groups = 0;
    matrix->last_group = 0;
    matrix->width = matrix->x;
    matrix->height++;
    matrix->x = 0;
    memset(matrix->flags + matrix->filled, 0, 8);
    matrix->filled += -matrix->filled % 8;
    return cells_added(matrix, 0);
}

static bool is_bit(char c)
{
    return (c | 1) == '1';
}

static bool ends_value(char c, char separator)
{
    return c == separator || c == '\n' || ls_is_blank(c) || c == ';' || c == ']' || c == '[' || c == '\xc2';
}

static uint64_t load_word(const char *at)
{
    uint64_t word = 0;
    memcpy(&word, at, sizeof word);
    return word;
}

static uint64_t mix(uint64_t hash, int64_t column)
{
    return (hash ^ hash >> 29 ^ (uint64_t)column) * 0x9e3779b97f4a7c15U + 1;
}

/* Cells with nothing between them. */
static lifesimd_status read_unspaced(ls_matrix *matrix)
{
    ls_text *text = &matrix->text;
    const int64_t start = matrix->x;
    while (is_bit((char)ls_text_peek(text))) {
        const char *at = text->at;
        uint8_t *flags = matrix->flags + matrix->filled;
        const size_t room = LS_MATRIX_FLAGS - matrix->filled;
        size_t count = 0;
        for (; count < room && (load_word(at + count) | LOW_BITS) == '1' * LOW_BITS; count += 8) {
            const uint64_t cells = load_word(at + count) & LOW_BITS;
            memcpy(flags + count, &cells, sizeof cells);
        }
        for (; count < room && is_bit(at[count]); count++)
            flags[count] = at[count] & 1;
        text->at += count;
        LS_TRY(cells_added(matrix, count));
    }
    matrix->last_group = matrix->x - start;
    matrix->groups = mix(mix(matrix->groups, start), matrix->x);
    const int next = ls_text_peek(text);
    if (next == LS_TEXT_END || ends_value((char)next, '#'))
        return LIFESIMD_OK;
    return ls_text_fail(text, "%s in column %" PRId64 " is not a cell; use 0 and 1",
                        ls_text_character(text).text, matrix->x + 1);
}

/* Counts the fields from `at` on that are spelled like the first but for their first digit. Nearly every
 * file is such a repetition, whether of "0," or of "1.000000000000000000e+00 ". */
static size_t read_alike(const char *at, size_t field_bytes, uint8_t *flags, size_t room)
{
    const char *const first = at;
    const uint64_t mask =
        (field_bytes < 8 ? ((uint64_t)1 << 8 * field_bytes) - 1 : UINT64_MAX) & ~(uint64_t)1;
    const uint64_t model = load_word(first);
    size_t count = 0;
    for (; count < room && !((load_word(at) ^ model) & mask); at += field_bytes) {
        if (field_bytes > 8 && memcmp(at + 8, first + 8, field_bytes - 8) != 0)
            break;
        flags[count++] = *at & 1;
    }
    return count;
}

/* The length of a value with its separator, or 0 unless its first digit alone decides it. */
static size_t repeatable_bytes(ls_span token, char separator)
{
    const size_t length = ls_span_length(token);
    if (!is_bit(*token.at) || length >= LS_TEXT_SLACK / 2 || *token.end != separator)
        return 0;
    for (const char *c = token.at + 1; c < token.end; c++)
        if (ls_is_digit(*c) && *c != '0')
            return 0;
    return length + 1 + (token.end[1] == ' ');
}

/* Moves past the value. *token is without its quotes. */
static const char *scan_value(ls_span ahead, char separator, ls_span *token)
{
    const char *const limit = ahead.at + ls_min_u(ls_span_length(ahead), LONGEST_VALUE);
    const char *at = ahead.at + 1;
    if (*ahead.at == '"' || *ahead.at == '\'') {
        while (at < limit && *at != *ahead.at && *at != '\n')
            at++;
        if (at < limit && *at == *ahead.at) {
            *token = ls_span_trim((ls_span){ahead.at + 1, at});
            return at + 1;
        }
    }
    while (at < limit && !ends_value(*at, separator))
        at++;
    *token = (ls_span){ahead.at, at};
    return at;
}

static lifesimd_status refuse_value(ls_matrix *matrix, ls_span token)
{
    if (ls_span_starts(token, "..."))
        return ls_text_fail(&matrix->text, "'...' stands for cells that were left out when the array was "
                                           "printed; save it with numpy.save or numpy.savetxt");
    if (ls_span_empty(token))
        return ls_text_fail(&matrix->text, "the cell in column %" PRId64 " is empty; use 0 and 1",
                            matrix->x + 1);
    return ls_text_fail(&matrix->text, "the value '%s' in column %" PRId64 " is not a cell; use 0 and 1",
                        ls_span_quote(token).text, matrix->x + 1);
}

lifesimd_status ls_matrix_read_values(ls_matrix *matrix, char separator, bool *separated)
{
    ls_text *text = &matrix->text;
    const ls_span ahead = ls_text_ahead(text, LONGEST_VALUE + 2);
    *separated = false;
    if (separator == ' ' && is_bit(ahead.at[0]) && is_bit(ahead.at[1]))
        return read_unspaced(matrix);

    ls_span token;
    const char *const after = scan_value(ahead, separator, &token);
    const int value = ls_span_length(token) == 1 && is_bit(*token.at) ? *token.at & 1 : ls_value_of(token);
    if (value > 1 || after - ahead.at == LONGEST_VALUE)
        return refuse_value(matrix, token);

    uint8_t *flags = matrix->flags + matrix->filled;
    const size_t field_bytes =
        token.at == ahead.at ? repeatable_bytes(token, (char)(*after == ' ' ? ' ' : separator)) : 0;
    if (field_bytes) {
        const size_t count = read_alike(ahead.at, field_bytes, flags, LS_MATRIX_FLAGS - matrix->filled);
        text->at += count * field_bytes;
        *separated = *after == separator;
        return cells_added(matrix, count);
    }
    *flags = (uint8_t)value;
    text->at = after;
    return cells_added(matrix, 1);
}

bool ls_starts_comment(ls_span text)
{
    /* A spreadsheet's error values are no comments. */
    static const char *const errors[] = {"#N/A",  "#REF!",  "#VALUE!", "#DIV/0!", "#NAME?",
                                         "#NUM!", "#NULL!", "#SPILL!", "#CALC!",  "#ERROR!"};
    /* Text that was pasted from Markdown keeps its fences. */
    if (ls_span_empty(text) || *text.at != '#')
        return ls_span_starts(text, "%") || ls_span_starts(text, "//") || ls_span_starts(text, "```");
    for (size_t i = 0; i < LS_COUNT(errors); i++)
        if (ls_span_starts(text, errors[i]))
            return false;
    return true;
}

bool ls_matrix_skip_filler(ls_text *text)
{
    const ls_span ahead = ls_text_ahead(text, 8);
    if (ls_span_empty(ahead) || ls_is_digit(*ahead.at))
        return false;
    if (ls_is_blank(*ahead.at)) {
        text->at++;
    } else if (ls_span_starts(ahead, "\xc2\xa0")) { /* A no-break space, as pasted from web pages. */
        text->at += 2;
    } else if (ls_starts_comment(ahead)) {
        ls_text_note_remark(text, ls_text_line(text));
        while (ls_text_peek(text) != LS_TEXT_END && *text->at != '\n')
            text->at++;
    } else {
        return false;
    }
    return true;
}

int ls_block_comment_step(ls_span line)
{
    line = ls_span_trim(line);
    if (ls_span_length(line) != 2 || !ls_is_one_of(*line.at, "%#"))
        return 0;
    return (line.at[1] == '{') - (line.at[1] == '}');
}

lifesimd_status ls_matrix_skip_block(ls_text *text)
{
    if (ls_is_digit(ls_text_peek(text)) || ls_block_comment_step(ls_text_line(text)) <= 0)
        return LIFESIMD_OK;
    for (int64_t depth = 1; depth; depth += ls_block_comment_step(ls_text_line(text))) {
        ls_text_skip_line(text);
        if (ls_text_peek(text) == LS_TEXT_END)
            return ls_text_fail(text, "a block comment has no closing '%%}'; the file may be cut off");
        ls_text_note_remark(text, ls_text_line(text));
    }
    text->at = ls_text_line(text).end;
    return LIFESIMD_OK;
}
