/* A window that moves over a text input. Every kind of line end arrives as one LF. */
#ifndef LS_TEXT_H
#define LS_TEXT_H

#include "format/remark.h"
#include "io/bytes.h"

enum {
    LS_TEXT_END = -1,
    LS_MOST_TITLES = 20,       /* Lines of words above the cells. */
    LS_TEXT_LINE_BYTES = 4096, /* The most that ls_text_line shows. */
    LS_TEXT_SLACK = 64,        /* This many zero bytes follow the window, so that loops may read ahead. */
};

/* A failure to read looks like the end of the text, and is reported by ls_text_close. */
typedef struct {
    const char *at, *end; /* Readers move `at` themselves. */
    ls_context *ctx;
    ls_bytes *in;
    char *buffer;
    uint64_t offset;       /* Of the next byte to read. */
    uint64_t lines_passed; /* Before the buffer. */
    bool ended, after_cr;
    lifesimd_status status;
    ls_remark remark;
} ls_text;

lifesimd_status ls_text_open(ls_bytes *in, ls_text *text);

/* Takes the reader's status and returns the final one. After a success it reads the input to its end,
 * where a damaged compressed file shows. */
lifesimd_status ls_text_close(ls_text *text, lifesimd_status status);

/* Moves the window, which invalidates spans. False if nothing more came. */
bool ls_text_refill(ls_text *text);

/* At least `wanted` bytes, up to LS_TEXT_LINE_BYTES, unless the text ends first. */
static inline ls_span ls_text_ahead(ls_text *text, size_t wanted)
{
    while ((size_t)(text->end - text->at) < wanted && ls_text_refill(text))
        continue;
    return (ls_span){text->at, text->end};
}

static inline int ls_text_peek(ls_text *text)
{
    return text->at < text->end || ls_text_refill(text) ? (uint8_t)*text->at : LS_TEXT_END;
}

/* The rest of the line, without its end and without using it up. */
ls_span ls_text_line(ls_text *text);

void ls_text_skip_line(ls_text *text);

/* Moves to the next such character. False if the text ends first. */
bool ls_text_skip_to(ls_text *text, char c);

/* Counted on demand, so that no reader has to. */
uint64_t ls_text_line_number(const ls_text *text);

/* For a rule on this line that is not obeyed. */
void ls_text_doubt_rule(ls_text *text, ls_span rule);

/* For every comment or title that a reader skips: doubts the rule that it names. */
static inline void ls_text_note_remark(ls_text *text, ls_span line)
{
    ls_text_doubt_rule(text, ls_rule_named_in(line));
}

void ls_text_record_failure(ls_text *text, lifesimd_status status, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

/* As ls_fail, with "FILE:LINE: " in front. */
#define ls_text_fail_as(text, status, ...) \
    (ls_text_record_failure(text, status, __VA_ARGS__), (lifesimd_status)(status))
#define ls_text_fail(text, ...) ls_text_fail_as(text, LIFESIMD_EDATA, __VA_ARGS__)

/* As ls_warn, with the same in front. */
void ls_text_warn(const ls_text *text, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* The character at the reader's place, for a message: 'z', or byte 0x07. */
ls_quote ls_text_character(const ls_text *text);

/* Eight cells, from bytes that are each 0 or 1. */
static inline uint8_t ls_pack_flags(const uint8_t *flags)
{
    uint64_t word = 0;
    __builtin_memcpy(&word, flags, sizeof word);
    return (uint8_t)(word * 0x8040201008040201U >> 56);
}

#endif
