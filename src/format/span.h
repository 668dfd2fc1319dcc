/* Views of text that is already in memory, for headers and for recognising formats. */
#ifndef LS_SPAN_H
#define LS_SPAN_H

#include "kernel/arithmetic.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    const char *at, *end;
} ls_span;

static inline ls_span ls_span_of(const void *bytes, size_t length)
{
    return (ls_span){bytes, (const char *)bytes + length};
}

static inline size_t ls_span_length(ls_span span)
{
    return (size_t)(span.end - span.at);
}

static inline bool ls_span_empty(ls_span span)
{
    return span.at == span.end;
}

static inline bool ls_is_digit(int c)
{
    return c >= '0' && c <= '9';
}

static inline bool ls_is_letter(int c)
{
    return ls_lower(c) >= 'a' && ls_lower(c) <= 'z';
}

static inline bool ls_is_name_character(int c)
{
    return ls_is_letter(c) || ls_is_digit(c) || c == '_';
}

/* Control-Z is the end-of-file mark of DOS. */
static inline bool ls_is_blank(int c)
{
    return c == ' ' || c == '\t' || c == '\f' || c == '\x1a';
}

bool ls_is_one_of(int c, const char *set);

/* Splits off the first line, which may end in LF, CRLF or CR. False if no text is left. */
bool ls_span_next_line(ls_span *rest, ls_span *line);

ls_span ls_span_trim(ls_span span);

/* Skips blanks and line ends. */
ls_span ls_span_skip_space(ls_span span);

/* Letters match in either case. */
bool ls_span_starts(ls_span span, const char *word);
bool ls_span_ends(ls_span span, const char *word);
bool ls_span_equals(ls_span span, const char *word);

/* The same for a list of words that ends with NULL. */
bool ls_span_starts_one_of(ls_span span, const char *const *words);
bool ls_span_is_one_of(ls_span span, const char *const *words);

bool ls_span_has(ls_span span, char c);
size_t ls_span_count(ls_span span, const char *characters);
ls_span ls_span_skip_any(ls_span span, const char *characters);

/* These split off what they return: from the start, and the last one from the end. */
ls_span ls_span_take_any(ls_span *span, const char *characters);
ls_span ls_span_take_until(ls_span *span, const char *characters);
ls_span ls_span_take_last_name(ls_span *span);

/* These skip blanks first, and move the span only on success. */
bool ls_span_take(ls_span *span, const char *word);
bool ls_span_take_unsigned(ls_span *span, uint64_t *value);
bool ls_span_take_signed(ls_span *span, int64_t *value);

/* The start of a span as a string, to quote in a message. */
typedef struct {
    char text[48];
} ls_quote;
ls_quote ls_span_quote(ls_span span);

#endif
