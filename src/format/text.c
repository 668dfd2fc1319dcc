#include "format/text.h"

#include "base/memory.h"

#include <inttypes.h>
#include <simde/x86/sse2.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#define WINDOW_BYTES (64 * LS_KIB)

lifesimd_status ls_text_open(ls_bytes *in, ls_text *text)
{
    char *buffer = ls_alloc(in->ctx, WINDOW_BYTES + LS_TEXT_SLACK);
    *text = (ls_text){.at = buffer, .end = buffer, .ctx = in->ctx, .in = in, .buffer = buffer};
    return buffer ? LIFESIMD_OK : LIFESIMD_ENOMEM;
}

lifesimd_status ls_text_close(ls_text *text, lifesimd_status status)
{
    while (status == LIFESIMD_OK && ls_text_peek(text) != LS_TEXT_END)
        text->at = text->end;
    ls_free(text->ctx, text->buffer);
    return text->status != LIFESIMD_OK ? text->status : status;
}

static uint64_t count_line_ends(const char *at, const char *end)
{
    enum { LANES = 16, BATCH_BYTES = 128 * LANES }; /* No lane can overflow within a batch. */
    uint64_t count = 0;
    for (; end - at >= BATCH_BYTES; at += BATCH_BYTES) {
        simde__m128i lanes = simde_mm_setzero_si128();
        for (size_t i = 0; i < BATCH_BYTES; i += LANES)
            lanes = simde_mm_sub_epi8(
                lanes, simde_mm_cmpeq_epi8(simde_mm_loadu_si128(at + i), simde_mm_set1_epi8('\n')));
        uint64_t halves[2];
        simde_mm_storeu_si128(halves, simde_mm_sad_epu8(lanes, simde_mm_setzero_si128()));
        count += halves[0] + halves[1];
    }
    for (; at < end; at++)
        count += *at == '\n';
    return count;
}

/* Returns the new end. */
static char *unify_line_ends(ls_text *text, char *from, const char *end)
{
    char *to = from;
    while (from < end) {
        from += text->after_cr && *from == '\n';
        const char *cr = memchr(from, '\r', (size_t)(end - from));
        const size_t length = (size_t)((cr ? cr : end) - from);
        if (to != from)
            memmove(to, from, length);
        to += length;
        from += length;
        text->after_cr = cr;
        if (cr) {
            *to++ = '\n';
            from++;
        }
    }
    return to;
}

bool ls_text_refill(ls_text *text)
{
    if (text->ended)
        return false;
    const size_t kept = (size_t)(text->end - text->at);
    text->lines_passed += count_line_ends(text->buffer, text->at);
    memmove(text->buffer, text->at, kept);

    char *const fresh = text->buffer + kept;
    size_t got = 0;
    text->status = ls_poll(text->ctx);
    if (text->status == LIFESIMD_OK)
        text->status = ls_bytes_read(text->in, text->offset, fresh, WINDOW_BYTES - kept, &got);
    if (text->status != LIFESIMD_OK)
        got = 0;
    text->offset += got;
    text->ended = got < WINDOW_BYTES - kept;

    char *const end = unify_line_ends(text, fresh, fresh + got);
    memset(end, 0, LS_TEXT_SLACK);
    text->at = text->buffer;
    text->end = end;
    return end > fresh;
}

ls_span ls_text_line(ls_text *text)
{
    const ls_span ahead = ls_text_ahead(text, LS_TEXT_LINE_BYTES);
    const size_t length =
        ls_span_length(ahead) < LS_TEXT_LINE_BYTES ? ls_span_length(ahead) : LS_TEXT_LINE_BYTES;
    const char *end = memchr(ahead.at, '\n', length);
    return (ls_span){ahead.at, end ? end : ahead.at + length};
}

bool ls_text_skip_to(ls_text *text, char c)
{
    while (ls_text_peek(text) != LS_TEXT_END) {
        const char *found = memchr(text->at, c, (size_t)(text->end - text->at));
        text->at = found ? found : text->end;
        if (found)
            return true;
    }
    return false;
}

void ls_text_skip_line(ls_text *text)
{
    if (ls_text_skip_to(text, '\n'))
        text->at++;
}

uint64_t ls_text_line_number(const ls_text *text)
{
    return 1 + text->lines_passed + count_line_ends(text->buffer, text->at);
}

void ls_text_doubt_rule(ls_text *text, ls_span rule)
{
    if (ls_remark_take(&text->remark, rule))
        text->remark.line = ls_text_line_number(text);
}

void ls_text_record_failure(ls_text *text, lifesimd_status status, const char *format, ...)
{
    char cause[LS_MESSAGE_BYTES / 2];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    ls_record_failure(text->ctx, status, 0, "%s:%" PRIu64 ": %s", text->in->name, ls_text_line_number(text),
                      cause);
}

void ls_text_warn(const ls_text *text, const char *format, ...)
{
    char cause[LS_MESSAGE_BYTES / 2];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    ls_warn(text->ctx, "%s:%" PRIu64 ": %s", text->in->name, ls_text_line_number(text), cause);
}

ls_quote ls_text_character(const ls_text *text)
{
    const uint8_t c = (uint8_t)*text->at;
    ls_quote quote;
    if (c >= ' ' && c <= '~')
        snprintf(quote.text, sizeof quote.text, "'%c'", c);
    else
        snprintf(quote.text, sizeof quote.text, "byte 0x%02x", c);
    return quote;
}
