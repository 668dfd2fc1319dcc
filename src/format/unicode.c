/* Text as Windows saves it: with a byte-order mark, or in UTF-16. */
#include "format/load.h"

#include "base/memory.h"
#include "io/bytes.h"

#include <errno.h>
#include <iconv.h>
#include <string.h>

/* A character takes at most half as many bytes again in UTF-8. */
enum { RAW_BYTES = 16384, DECODED_BYTES = 2 * RAW_BYTES };

typedef struct {
    const char *mark;
    size_t mark_bytes;
    const char *name; /* As iconv knows it. NULL for UTF-8, which only loses its mark. */
} encoding;

typedef struct {
    ls_bytes bytes;
    ls_bytes *inner;
    encoding from;
    iconv_t converter;
    uint64_t inner_offset;
    bool ended;
    size_t raw_bytes;  /* The start of a character that the last read cut in two. */
    size_t start, end; /* Of what is decoded and not yet read. */
    char raw[RAW_BYTES], decoded[DECODED_BYTES];
} decoder;

static bool is_plain(uint8_t c)
{
    return c == '\t' || c == '\n' || c == '\r' || (c >= ' ' && c <= '~');
}

/* Its mark is NULL for input that is to stay as it is. */
static encoding encoding_of(const uint8_t *head, size_t length)
{
    static const encoding marked[] = {
        {"\xef\xbb\xbf", 3, NULL},   {"\xff\xfe\0\0", 4, "UTF-32LE"}, {"\0\0\xfe\xff", 4, "UTF-32BE"},
        {"\xff\xfe", 2, "UTF-16LE"}, {"\xfe\xff", 2, "UTF-16BE"},
    };
    for (size_t i = 0; i < LS_COUNT(marked); i++)
        if (length >= marked[i].mark_bytes && memcmp(head, marked[i].mark, marked[i].mark_bytes) == 0)
            return marked[i];
    /* Without a mark, UTF-16 shows in the zeros between its first characters. */
    for (size_t zero = 0; zero < 2 && length >= 4; zero++)
        if (!head[zero] && !head[zero + 2] && is_plain(head[1 - zero]) && is_plain(head[3 - zero]))
            return (encoding){"", 0, zero ? "UTF-16LE" : "UTF-16BE"};
    return (encoding){0};
}

static lifesimd_status decode_more(decoder *self)
{
    const size_t wanted = RAW_BYTES - self->raw_bytes;
    size_t got = 0;
    LS_TRY(ls_bytes_read(self->inner, self->inner_offset,
                         self->from.name ? self->raw + self->raw_bytes : self->decoded, wanted, &got));
    const size_t mark_bytes = self->inner_offset ? 0 : ls_min_u(self->from.mark_bytes, got);
    self->inner_offset += got;
    self->ended = got < wanted;
    self->start = mark_bytes;
    self->end = got;
    if (!self->from.name)
        return LIFESIMD_OK;

    char *from = self->raw + mark_bytes;
    char *to = self->decoded;
    size_t room = DECODED_BYTES;
    self->raw_bytes += got - mark_bytes;
    if (iconv(self->converter, &from, &self->raw_bytes, &to, &room) == (size_t)-1 &&
        (errno != EINVAL || self->ended))
        return ls_fail(self->bytes.ctx, LIFESIMD_EDATA, "%s: the text %s %s%s", self->bytes.name,
                       errno == EINVAL ? "ends within a character of" : "is not valid", self->from.name,
                       errno == EINVAL ? "; the file may be cut off" : "; save it as UTF-8");
    memmove(self->raw, from, self->raw_bytes);
    self->start = 0;
    self->end = DECODED_BYTES - room;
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
    decoder *self = (decoder *)bytes;
    if (self->converter)
        iconv_close(self->converter);
    ls_bytes_close(self->inner);
}

lifesimd_status ls_unicode_unwrap(ls_bytes **bytes)
{
    static const struct ls_bytes_ops ops = {.read = read_decoded, .close = close_decoder};
    ls_bytes *inner = *bytes;
    const uint8_t *head = NULL;
    size_t length = 0;
    LS_TRY(ls_bytes_peek(inner, &head, &length));
    const encoding from = encoding_of(head, length);
    if (!from.mark)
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
    iconv_t converter = from.name ? iconv_open("UTF-8", from.name) : NULL;
    if ((intptr_t)converter == -1)
        return ls_fail_errno(inner->ctx, errno, "%s: cannot decode %s", inner->name, from.name);
    self->converter = converter;
    return LIFESIMD_OK;
}
