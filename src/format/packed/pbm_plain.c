/* The raster of a plain (P1) PBM: the digits 0 and 1, with any white space and comments between. */
#include "format/packed/pbm.h"

#include "base/bits.h"
#include "base/memory.h"
#include "rows/file/elements.h"

#include <inttypes.h>

enum { TEXT_BYTES = 8192 };

typedef struct {
    ls_source source;
    ls_bytes *in;
    uint64_t offset, line;
    bool in_comment, ended;
    bool has_rule;
    ls_pbm_comment comment;
    uint64_t cells_left; /* Still to be found in the text. */
    int64_t cells, used; /* In `bits`. */
    uint8_t text[TEXT_BYTES];
    uint8_t bits[TEXT_BYTES / 8];
} plain_reader;

/* The run has begun by now, so a comment can no longer change it. */
static void end_comment(plain_reader *self)
{
    const ls_span text = ls_span_of(self->comment.text, self->comment.length);
    self->comment.length = 0;
    ls_span rest = text;
    ls_remark remark = {0};
    if (ls_span_take(&rest, "#") && ls_span_take(&rest, "lifesimd ") &&
        memchr(rest.at, '=', ls_span_length(rest))) {
        ls_warn(self->source.ctx, "%s:%" PRIu64 ": this lifesimd comment is ignored; move it above the size",
                self->in->name, self->line);
    } else if (!self->has_rule && ls_remark_take(&remark, ls_rule_named_in(text))) {
        remark.line = self->line;
        ls_remark_warn(&remark, self->in);
    }
}

/* Whether a byte is white space or part of a comment. */
static bool skips(plain_reader *self, uint8_t byte)
{
    self->in_comment = byte == '#' || (self->in_comment && byte != '\n' && byte != '\r');
    if (self->in_comment)
        ls_pbm_comment_add(&self->comment, byte);
    else if (self->comment.length)
        end_comment(self);
    self->line += byte == '\n';
    return self->in_comment || ls_pbm_space(byte);
}

static lifesimd_status read_text(plain_reader *self, size_t start, size_t *length)
{
    LS_TRY(ls_poll(self->source.ctx));
    LS_TRY(ls_bytes_read(self->in, self->offset, self->text + start, TEXT_BYTES - start, length));
    self->offset += *length;
    self->ended = *length < TEXT_BYTES - start;
    *length += start;
    return LIFESIMD_OK;
}

/* The text from `at` on follows the last cell. */
static lifesimd_status check_rest(plain_reader *self, size_t at, size_t length)
{
    for (;; at = 0) {
        while (at < length && skips(self, self->text[at]))
            at++;
        if (at < length || self->ended)
            break;
        LS_TRY(read_text(self, 0, &length));
    }
    if (at == length) {
        end_comment(self);
        return LIFESIMD_OK;
    }
    memmove(self->text, self->text + at, length - at);
    LS_TRY(read_text(self, length - at, &length));
    if (!ls_pbm_another_image(self->in, self->text, length))
        return ls_fail(self->source.ctx, LIFESIMD_EDATA,
                       "%s:%" PRIu64 ": data follows the last cell; check the size in the header",
                       self->in->name, self->line);
    /* A decoder verifies its checksum only at the end. */
    while (!self->in->positional && !self->ended)
        LS_TRY(read_text(self, 0, &length));
    return LIFESIMD_OK;
}

/* Turns the next stretch of text into cells. */
static lifesimd_status refill(plain_reader *self)
{
    if (self->ended)
        return ls_fail(self->source.ctx, LIFESIMD_EDATA,
                       "%s:%" PRIu64 ": the file is cut off %" PRIu64
                       " cell%s before its end; get the whole file",
                       self->in->name, self->line, self->cells_left, self->cells_left == 1 ? "" : "s");
    size_t length = 0;
    LS_TRY(read_text(self, 0, &length));
    uint8_t digits[TEXT_BYTES];
    const size_t wanted = self->cells_left;
    size_t count = 0;
    size_t at = 0;
    for (; at < length && count < wanted; at++) {
        const uint8_t byte = self->text[at];
        if ((byte | 1) == '1' && !self->in_comment)
            digits[count++] = byte & 1;
        else if (!skips(self, byte))
            return ls_fail(self->source.ctx, LIFESIMD_EDATA,
                           "%s:%" PRIu64 ": '%c' is not a cell; a plain PBM has only 0 and 1", self->in->name,
                           self->line, byte ? byte : '?');
    }
    if (count)
        ls_elements_pack((ls_element){.bytes = 1}, self->bits, 0, digits, count, 1);
    self->cells = (int64_t)count;
    self->used = 0;
    self->cells_left -= count;
    return self->cells_left ? LIFESIMD_OK : check_rest(self, at, length);
}

static lifesimd_status read_rect(ls_source *source, ls_rect rect, uint8_t *rows, size_t stride)
{
    plain_reader *self = (plain_reader *)source;
    for (int64_t y = 0; y < rect.height; y++) {
        for (int64_t x = 0; x < rect.width;) {
            if (self->used == self->cells)
                LS_TRY(refill(self));
            const int64_t count = ls_min(rect.width - x, self->cells - self->used);
            ls_bits_copy(rows + (size_t)y * stride, x, self->bits, self->used, count);
            self->used += count;
            x += count;
        }
    }
    ls_rows_clear_padding(rows, stride, rect.width, rect.height);
    return LIFESIMD_OK;
}

static void close_reader(ls_source *source)
{
    ls_free(source->ctx, source);
}

lifesimd_status ls_pbm_plain_source(ls_bytes *in, const ls_pbm_header *header, ls_rect area,
                                    ls_source **source)
{
    const uint64_t cells = ls_multiply_saturated((uint64_t)area.width, (uint64_t)area.height);
    if (cells > ls_min_u(in->size - header->length, INT64_MAX))
        return ls_fail(in->ctx, LIFESIMD_EDATA,
                       "%s: the file is cut off: it is too short for %" PRId64 "x%" PRId64
                       " cells; get the whole file",
                       in->name, area.width, area.height);
    plain_reader *self = ls_alloc(in->ctx, sizeof *self);
    if (!self)
        return LIFESIMD_ENOMEM;
    self->source = (ls_source){in->ctx, area.width, area.height, .read = read_rect, .close = close_reader};
    self->in = in;
    self->offset = header->length;
    self->line = header->line;
    self->has_rule = header->has_rule;
    self->cells_left = cells;
    *source = &self->source;
    return LIFESIMD_OK;
}
