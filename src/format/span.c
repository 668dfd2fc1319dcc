#include "format/span.h"

#include <string.h>

bool ls_is_one_of(int c, const char *set)
{
    return c && strchr(set, c);
}

bool ls_span_next_line(ls_span *rest, ls_span *line)
{
    if (ls_span_empty(*rest))
        return false;
    *line = (ls_span){rest->at, rest->at};
    while (line->end < rest->end && *line->end != '\n' && *line->end != '\r')
        line->end++;
    rest->at = line->end;
    if (rest->at < rest->end && *rest->at == '\r')
        rest->at++;
    if (rest->at < rest->end && *rest->at == '\n')
        rest->at++;
    return true;
}

static inline ls_span skip_blanks(ls_span span)
{
    while (span.at < span.end && ls_is_blank(*span.at))
        span.at++;
    return span;
}

ls_span ls_span_trim(ls_span span)
{
    while (span.at < span.end && ls_is_blank(span.end[-1]))
        span.end--;
    return skip_blanks(span);
}

ls_span ls_span_skip_space(ls_span span)
{
    while (span.at < span.end && (ls_is_blank(*span.at) || ls_is_one_of(*span.at, "\r\n")))
        span.at++;
    return span;
}

bool ls_span_starts(ls_span span, const char *word)
{
    for (; *word; word++)
        if (span.at == span.end || ls_lower(*span.at++) != ls_lower(*word))
            return false;
    return true;
}

bool ls_span_ends(ls_span span, const char *word)
{
    const size_t length = strlen(word);
    return ls_span_length(span) >= length && ls_span_starts((ls_span){span.end - length, span.end}, word);
}

bool ls_span_equals(ls_span span, const char *word)
{
    return ls_span_length(span) == strlen(word) && ls_span_starts(span, word);
}

bool ls_span_starts_one_of(ls_span span, const char *const *words)
{
    while (*words && !ls_span_starts(span, *words))
        words++;
    return *words;
}

bool ls_span_is_one_of(ls_span span, const char *const *words)
{
    while (*words && !ls_span_equals(span, *words))
        words++;
    return *words;
}

bool ls_span_has(ls_span span, char c)
{
    return !ls_span_empty(span) && memchr(span.at, c, ls_span_length(span));
}

size_t ls_span_count(ls_span span, const char *characters)
{
    size_t count = 0;
    for (; span.at < span.end; span.at++)
        count += ls_is_one_of(*span.at, characters);
    return count;
}

ls_span ls_span_skip_any(ls_span span, const char *characters)
{
    while (span.at < span.end && ls_is_one_of(*span.at, characters))
        span.at++;
    return span;
}

ls_span ls_span_take_any(ls_span *span, const char *characters)
{
    const char *start = span->at;
    *span = ls_span_skip_any(*span, characters);
    return (ls_span){start, span->at};
}

ls_span ls_span_take_until(ls_span *span, const char *characters)
{
    const char *start = span->at;
    while (span->at < span->end && !ls_is_one_of(*span->at, characters))
        span->at++;
    return (ls_span){start, span->at};
}

ls_span ls_span_take_last_name(ls_span *span)
{
    const char *end = span->end;
    while (span->at < span->end && ls_is_name_character(span->end[-1]))
        span->end--;
    return (ls_span){span->end, end};
}

bool ls_span_take(ls_span *span, const char *word)
{
    const ls_span rest = skip_blanks(*span);
    if (!ls_span_starts(rest, word))
        return false;
    span->at = rest.at + strlen(word);
    return true;
}

/* Inlined in ls_span_take_signed, which reads every coordinate of a list of cells. */
__attribute__((always_inline)) static inline bool take_unsigned(ls_span *span, uint64_t *value)
{
    const char *const start = skip_blanks(*span).at;
    const char *at = start;
    uint64_t sum = 0;
    for (; at < span->end && ls_is_digit(*at); at++)
        if (__builtin_mul_overflow(sum, 10, &sum) || __builtin_add_overflow(sum, *at - '0', &sum))
            return false;
    if (at == start)
        return false;
    span->at = at;
    *value = sum;
    return true;
}

bool ls_span_take_unsigned(ls_span *span, uint64_t *value)
{
    return take_unsigned(span, value);
}

bool ls_span_take_signed(ls_span *span, int64_t *value)
{
    ls_span rest = skip_blanks(*span);
    const bool negative = rest.at < rest.end && *rest.at == '-';
    rest.at += negative || (rest.at < rest.end && *rest.at == '+');
    uint64_t size = 0;
    if (!take_unsigned(&rest, &size) || size > INT64_MAX)
        return false;
    *span = rest;
    *value = negative ? -(int64_t)size : (int64_t)size;
    return true;
}

ls_quote ls_span_quote(ls_span span)
{
    ls_quote quote = {{0}};
    const size_t room = sizeof quote.text - sizeof "...";
    size_t length = 0;
    for (; length < room && span.at < span.end; span.at++)
        quote.text[length++] = (char)(*span.at == '\t' ? ' ' : *span.at ? *span.at : '?');
    if (span.at < span.end)
        memcpy(quote.text + length, "...", sizeof "...");
    return quote;
}
