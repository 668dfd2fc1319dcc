/* The cells of one row, and the separators between them. */
#include "format/matrix/matrix.h"

#include <inttypes.h>
#include <string.h>

enum { LONGEST_VALUE = 128 };

#define LOW_BITS 0x0101010101010101U
#define LOW_BITS_OF_PAIRS 0x0001000100010001U
#define USE_LIVE "use 0 and 1, or name the live characters of a picture with --live"

static bool is_bit(char c)
{
    return (c | 1) == '1';
}

static bool is_bracket(int c)
{
    return c == '[' || c == ']' || c == '{' || c == '}' || c == '(' || c == ')';
}

static inline bool ends_value(char c, char separator)
{
    return c == separator || c == '\n' || ls_is_blank(c) || c == ';' || is_bracket(c) || c == '\xc2';
}

static uint64_t load_word(const char *at)
{
    uint64_t word = 0;
    memcpy(&word, at, sizeof word);
    return word;
}

/* So many cells were read from values, in which `live` stood for a live one. */
static inline lifesimd_status add_values(ls_matrix *matrix, size_t count, ls_value live)
{
    const uint8_t *flags = matrix->flags + matrix->filled;
    if (!matrix->any_zero)
        matrix->any_zero = memchr(flags, 0, count);
    if (live && matrix->live != live && memchr(flags, 1, count)) {
        if (matrix->live)
            return ls_text_fail(&matrix->text,
                                "there are both 1 and 255; use one of them for all live cells");
        matrix->live = live;
    }
    return ls_matrix_add(matrix, count);
}

lifesimd_status ls_matrix_add_empty_cells(ls_matrix *matrix, int64_t count)
{
    for (; count > 0; count--) {
        matrix->any_empty = true;
        matrix->flags[matrix->filled] = 0;
        LS_TRY(ls_matrix_add(matrix, 1));
    }
    return LIFESIMD_OK;
}

static uint64_t mix(uint64_t hash, int64_t column)
{
    return (hash ^ hash >> 29 ^ (uint64_t)column) * 0x9e3779b97f4a7c15U + 1;
}

lifesimd_status ls_matrix_read_digits(ls_matrix *matrix)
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
        LS_TRY(add_values(matrix, count, LS_VALUE_1));
    }
    matrix->last_group = matrix->x - start;
    matrix->groups = mix(mix(matrix->groups, start), matrix->x);
    const int next = ls_text_peek(text);
    if (next == LS_TEXT_END || ends_value((char)next, '#') || (matrix->in_list && ls_is_one_of(next, "\"'")))
        return LIFESIMD_OK;
    return ls_text_fail(text, "%s in column %" PRId64 " is not a cell; " USE_LIVE,
                        ls_text_character(text).text, matrix->x + 1);
}

/* Reads fields of a digit and a separator, four at a time. */
static size_t read_pairs(const char *at, uint8_t *flags, size_t room)
{
    const uint64_t model = ((uint64_t)(uint8_t)at[1] << 8 | '1') * LOW_BITS_OF_PAIRS;
    size_t count = 0;
    for (; count + 4 <= room && (load_word(at + 2 * count) | LOW_BITS_OF_PAIRS) == model; count += 4) {
        uint64_t cells = load_word(at + 2 * count) & LOW_BITS_OF_PAIRS;
        cells = (cells | cells >> 8) & 0x0000ffff0000ffffU;
        memcpy(flags + count, &(uint32_t){(uint32_t)(cells | cells >> 16)}, sizeof(uint32_t));
    }
    return count;
}

/* Counts the fields from `at` on that are spelled like the first but for their first digit. Nearly every
 * file is such a repetition, whether of "0," or of "1.000000000000000000e+00 ". */
static size_t read_alike(const char *at, size_t field_bytes, uint8_t *flags, size_t room)
{
    const char *const first = at;
    const uint64_t mask =
        (field_bytes < 8 ? ((uint64_t)1 << 8 * field_bytes) - 1 : UINT64_MAX) & ~(uint64_t)1;
    const uint64_t model = load_word(first);
    size_t count = field_bytes == 2 ? read_pairs(at, flags, room) : 0;
    for (at += 2 * count; count < room && !((load_word(at) ^ model) & mask); at += field_bytes) {
        if (field_bytes > 8 && memcmp(at + 8, first + 8, field_bytes - 8) != 0)
            break;
        flags[count++] = *at & 1;
    }
    return count;
}

/* The length of a value with its separator, or 0 unless its first digit alone decides it. */
static size_t repeatable_bytes(ls_span field, char separator)
{
    const size_t length = ls_span_length(field);
    if (!is_bit(*field.at) || length >= LS_TEXT_SLACK / 2 || *field.end != separator)
        return 0;
    for (const char *c = field.at + 1; c < field.end; c++)
        if (ls_is_digit(*c) && *c != '0')
            return 0;
    return length + 1 + (field.end[1] == ' ');
}

/* Returns the end of the value. *field is without its quotes. */
static const char *scan_value(ls_span ahead, char separator, ls_span *field)
{
    const char *const limit = ahead.at + ls_min_u(ls_span_length(ahead), LONGEST_VALUE);
    const char *at = ahead.at + 1;
    if (*ahead.at == '"' || *ahead.at == '\'') {
        while (at < limit && *at != *ahead.at && *at != '\n')
            at++;
        if (at < limit && *at == *ahead.at) {
            *field = ls_span_trim((ls_span){ahead.at + 1, at});
            return at + 1;
        }
    }
    while (at < limit && !ends_value(*at, separator))
        at++;
    *field = (ls_span){ahead.at, at};
    return at;
}

static lifesimd_status refuse_empty(ls_matrix *matrix)
{
    return ls_text_fail(&matrix->text, "the cell in column %" PRId64 " is empty; use 0 and 1", matrix->x + 1);
}

lifesimd_status ls_matrix_refuse_ellipsis(ls_text *text)
{
    return ls_text_fail(text, "'...' stands for cells that were left out when the array was printed; save it "
                              "with numpy.save or numpy.savetxt");
}

static lifesimd_status refuse_value(ls_matrix *matrix, ls_span field)
{
    if (ls_span_empty(field))
        return refuse_empty(matrix);
    if (matrix->in_list ? ls_span_starts(field, "...") : matrix->x && ls_span_equals(field, "..."))
        return ls_matrix_refuse_ellipsis(&matrix->text);
    /* --live makes a cell of each character, so it does not help values such as -1. */
    const bool could_be_picture = !matrix->in_list && !matrix->x && field.at == matrix->text.at &&
                                  (ls_span_length(field) == 1 || *field.end != matrix->separator);
    return ls_text_fail(&matrix->text, "the value '%s' in column %" PRId64 " is not a cell; %s",
                        ls_span_quote(field).text, matrix->x + 1,
                        could_be_picture ? USE_LIVE : "use 0 and 1");
}

/* Reads one value, or many that are spelled alike. */
static lifesimd_status read_values(ls_matrix *matrix)
{
    ls_text *text = &matrix->text;
    const char separator = matrix->separator;
    const ls_span ahead = ls_text_ahead(text, LONGEST_VALUE + 2);
    if (separator == ' ' && is_bit(ahead.at[0]) && is_bit(ahead.at[1]))
        return ls_matrix_read_digits(matrix);

    ls_span field;
    const char *const after = scan_value(ahead, separator, &field);
    const bool one_digit = ls_span_length(field) == 1 && is_bit(*field.at);
    const ls_value value = one_digit ? (ls_value)(*field.at & 1) : ls_value_of(field);
    if (value > LS_VALUE_255 || after - ahead.at == LONGEST_VALUE)
        return refuse_value(matrix, field);

    uint8_t *flags = matrix->flags + matrix->filled;
    const size_t field_bytes =
        field.at == ahead.at ? repeatable_bytes(field, (char)(*after == ' ' ? ' ' : separator)) : 0;
    if (field_bytes) {
        size_t count = read_alike(ahead.at, field_bytes, flags, LS_MATRIX_FLAGS - matrix->filled);
        text->at += count * field_bytes;
        /* A row's last cell has no separator. Taking it here halves the work of a short row. */
        const bool last = is_bit(text->at[0]) &&
                          (text->at[1] == '\n' || text->at[1] == ']' || text->at[1] == ';') &&
                          (*after == separator || matrix->in_list);
        flags[count] = text->at[0] & 1;
        count += last;
        text->at += last;
        matrix->separators = !last && *after == separator;
        matrix->any_comma |= *after == ',';
        return add_values(matrix, count, LS_VALUE_1);
    }
    *flags = value != LS_VALUE_0;
    text->at = after;
    return add_values(matrix, 1, value);
}

/* Judges the separators that have come before a value. */
static lifesimd_status take_separators(ls_matrix *matrix)
{
    const int64_t count = matrix->separators;
    matrix->separators = 0;
    if (!matrix->x && !matrix->height && !matrix->in_list && !matrix->empty_is_dead)
        matrix->margin = count;
    const int64_t empty_cells = count - (matrix->x ? 1 : matrix->margin);
    if (empty_cells > 0)
        return matrix->empty_is_dead ? ls_matrix_add_empty_cells(matrix, empty_cells) : refuse_empty(matrix);
    if (empty_cells < 0 && !matrix->x)
        return ls_text_fail(&matrix->text, "the rows above start with an empty cell, but this one does not; "
                                           "use 0 and 1");
    if (empty_cells < 0 && !matrix->in_list && !ls_is_blank(matrix->separator))
        return ls_text_fail(&matrix->text, "expected '%c' before %s; use one separator throughout",
                            matrix->separator, ls_text_character(&matrix->text).text);
    return LIFESIMD_OK;
}

lifesimd_status ls_matrix_read_cells(ls_matrix *matrix)
{
    ls_text *text = &matrix->text;
    for (int c = 0; (c = ls_text_peek(text)) != '\n' && c != LS_TEXT_END;) {
        if (c == matrix->separator && c != ' ') {
            matrix->separators++;
            matrix->any_comma |= c == ',';
            text->at++;
        } else if (c == ' ') {
            text->at++;
        } else if (c == ';' ||
                   (matrix->in_list && (is_bracket(c) || (c == '.' && ls_continues_line(text))))) {
            break;
        } else if (ls_is_name_character(c) || c == '"' || !ls_matrix_skip_filler(matrix)) {
            LS_TRY(take_separators(matrix));
            LS_TRY(read_values(matrix));
        }
    }
    return LIFESIMD_OK;
}
