/* Text as Windows saves it: with a byte-order mark, or in UTF-16. */
#include "format/load.h"

#include "base/memory.h"
#include "io/bytes.h"

#include <string.h>

enum { RAW_BYTES = 16384, REPLACEMENT = 0xfffd };

typedef struct {
    size_t unit_bytes, mark_bytes;
    bool big_endian;
} encoding;

typedef struct {
    ls_bytes bytes;
    ls_bytes *inner;
    encoding from;
    uint64_t inner_offset;
    bool ended;
    uint32_t high_surrogate;
    size_t start, end; /* Of what is decoded and not yet read. */
    uint8_t raw[RAW_BYTES], decoded[2 * RAW_BYTES];
} decoder;

static bool is_plain(uint8_t c)
{
    return c == '\t' || c == '\n' || c == '\r' || (c >= ' ' && c <= '~');
}

static encoding encoding_of(const uint8_t *head, size_t length)
{
    static const struct {
        uint8_t mark[4];
        encoding is;
    } marks[] = {
        {{0xef, 0xbb, 0xbf}, {1, 3, false}}, {{0xff, 0xfe, 0, 0}, {4, 4, false}},
        {{0, 0, 0xfe, 0xff}, {4, 4, true}},  {{0xff, 0xfe}, {2, 2, false}},
        {{0xfe, 0xff}, {2, 2, true}},
    };
    for (size_t i = 0; i < LS_COUNT(marks); i++)
        if (length >= marks[i].is.mark_bytes && memcmp(head, marks[i].mark, marks[i].is.mark_bytes) == 0)
            return marks[i].is;
    /* Without a mark, UTF-16 shows in the zeros between its first characters. */
    for (size_t zero = 0; zero < 2 && length >= 4; zero++)
        if (!head[zero] && !head[zero + 2] && is_plain(head[1 - zero]) && is_plain(head[3 - zero]))
            return (encoding){2, 0, zero == 0};
    return (encoding){0};
}

static void put_character(decoder *self, uint32_t code)
{
    static const uint8_t leads[] = {0, 0xc0, 0xe0, 0xf0};
    if (code > 0x10ffff)
        code = REPLACEMENT;
    uint32_t more = (uint32_t)(code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    self->decoded[self->end++] = (uint8_t)(leads[more] | code >> 6 * more);
    while (more--)
        self->decoded[self->end++] = (uint8_t)(0x80 | (code >> 6 * more & 0x3f));
}

static void put_unit(decoder *self, uint32_t unit)
{
    const uint32_t high = self->high_surrogate;
    self->high_surrogate = unit >> 10 == 0xd800 >> 10 ? unit : 0;
    if (high && unit >> 10 == 0xdc00 >> 10) {
        put_character(self, 0x10000 + ((high & 0x3ff) << 10 | (unit & 0x3ff)));
        return;
    }
    if (high)
        put_character(self, REPLACEMENT);
    if (!self->high_surrogate)
        put_character(self, unit);
}

static lifesimd_status decode_more(decoder *self)
{
    const size_t unit_bytes = self->from.unit_bytes;
    size_t got = 0;
    LS_TRY(ls_bytes_read(self->inner, self->inner_offset, self->raw, RAW_BYTES, &got));
    if (got % unit_bytes)
        return ls_fail(self->bytes.ctx, LIFESIMD_EDATA,
                       "%s: the text ends within a UTF-%zu character; the file may be cut off",
                       self->bytes.name, 8 * unit_bytes);
    size_t at = self->inner_offset ? 0 : self->from.mark_bytes;
    self->inner_offset += got;
    self->ended = got < RAW_BYTES;
    self->start = self->end = 0;
    if (unit_bytes == 1) {
        self->end = got - at;
        memcpy(self->decoded, self->raw + at, self->end);
        return LIFESIMD_OK;
    }
    for (; at < got; at += unit_bytes) {
        uint32_t unit = 0;
        for (size_t i = 0; i < unit_bytes; i++)
            unit = unit << 8 | self->raw[at + (self->from.big_endian ? i : unit_bytes - 1 - i)];
        put_unit(self, unit);
    }
    return LIFESIMD_OK;
}

static lifesimd_status read_decoded(ls_bytes *bytes, uint64_t offset, uint8_t *buffer, size_t length,
                                    size_t *got)
{
    (void)offset;
    decoder *self = (decoder *)bytes;
    for (*got = 0; *got < length && (self->start < self->end || !self->ended);) {
        if (self->start == self->end)
            LS_TRY(decode_more(self));
        const size_t part = ls_min_u(length - *got, self->end - self->start);
        memcpy(buffer + *got, self->decoded + self->start, part);
        self->start += part;
        *got += part;
    }
    return LIFESIMD_OK;
}

static void close_decoder(ls_bytes *bytes)
{
    ls_bytes_close(((decoder *)bytes)->inner);
}

lifesimd_status ls_unicode_unwrap(ls_bytes **bytes)
{
    static const struct ls_bytes_ops ops = {.read = read_decoded, .close = close_decoder};
    ls_bytes *inner = *bytes;
    const uint8_t *head = NULL;
    size_t length = 0;
    LS_TRY(ls_bytes_peek(inner, &head, &length));
    const encoding from = encoding_of(head, length);
    if (!from.unit_bytes)
        return LIFESIMD_OK;
    decoder *self = ls_alloc(inner->ctx, sizeof *self);
    if (!self)
        return LIFESIMD_ENOMEM;
    self->bytes = (ls_bytes){.ops = &ops,
                             .ctx = inner->ctx,
                             .name = inner->name,
                             .size = LS_SIZE_UNKNOWN,
                             .method = inner->method};
    self->inner = inner;
    self->from = from;
    *bytes = &self->bytes;
    return LIFESIMD_OK;
}
