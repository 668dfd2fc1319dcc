/* Streams bytes through a decoder or an encoder. */
#include "io/codec.h"

#include "base/memory.h"
#include "io/bytes.h"
#include "io/coder.h"
#include "kernel/arithmetic.h"

#include <inttypes.h>
#include <string.h>

#define LEAST_BUFFER_BYTES (4 * LS_KIB)
#define MOST_BUFFER_BYTES (128 * LS_KIB)
#define STEP_BYTES LS_MIB /* Of plain data between two polls. */

enum { SIGNATURE_BYTES = 4 };

typedef struct {
    ls_bytes bytes;
    ls_bytes *inner;
    uint64_t inner_offset;
    bool inner_ended;
    const ls_coder *coder;
    void *state;
    ls_flow flow;
    uint8_t signature[SIGNATURE_BYTES]; /* Of the stream that is being read. */
    size_t buffer_bytes;
    uint8_t buffer[]; /* Compressed data. */
} wrapper;

static const ls_coder *decoder_for(const uint8_t *head, size_t length)
{
    uint32_t magic = 0;
    memcpy(&magic, head, ls_min_u(length, sizeof magic));
    /* gzip's signature, deflate, and no reserved flag; or a file that ends within them. */
    if ((magic & 0xe0ffffff) == 0x00088b1f || (magic == 0x8b1f && length == 2))
        return &ls_gzip_decoder;
    /* A frame, or the skippable frame that pzstd puts first. */
    return magic == 0xfd2fb528 || (magic & 0xfffffff0) == 0x184d2a50 ? &ls_zstd_decoder : NULL;
}

static lifesimd_status refill(wrapper *self)
{
    ls_flow *flow = &self->flow;
    if (flow->in_bytes >= LS_LEAST_STEP_BYTES || self->inner_ended)
        return LIFESIMD_OK;
    LS_TRY(ls_poll(self->bytes.ctx));
    memmove(self->buffer, flow->in, flow->in_bytes);
    flow->in = self->buffer;
    const size_t room = self->buffer_bytes - flow->in_bytes;
    size_t got = 0;
    LS_TRY(ls_bytes_read(self->inner, self->inner_offset, self->buffer + flow->in_bytes, room, &got));
    flow->in_bytes += got;
    self->inner_offset += got;
    self->inner_ended = got < room;
    return LIFESIMD_OK;
}

/* A stream may be followed by zeros, as left by tapes and dd, and by another stream. Anything else is
 * refused, since it may be a stream whose start is damaged. */
static lifesimd_status skip_to_next_stream(wrapper *self)
{
    ls_flow *flow = &self->flow;
    const uint64_t end = self->inner_offset - flow->in_bytes;
    while (flow->in_bytes && *flow->in == 0) {
        ls_flow_advance(flow, 1, 0);
        LS_TRY(refill(self));
    }
    /* A file may be cut off inside a signature, so what is missing is taken from the one before. */
    memcpy(self->signature, flow->in, ls_min_u(flow->in_bytes, SIGNATURE_BYTES));
    if (decoder_for(self->signature, SIGNATURE_BYTES) == self->coder)
        return LIFESIMD_OK;
    return ls_fail(self->bytes.ctx, LIFESIMD_EDATA,
                   "%s: other data follows the %s stream, which is whole and ends after %" PRIu64
                   " bytes; cut the file there, or get it again",
                   self->bytes.name, self->coder->name, end);
}

static lifesimd_status decode(ls_bytes *bytes, uint64_t offset, uint8_t *buffer, size_t length, size_t *got)
{
    (void)offset;
    wrapper *self = (wrapper *)bytes;
    ls_flow *flow = &self->flow;
    for (*got = 0; *got < length;) {
        LS_TRY(ls_poll(bytes->ctx));
        LS_TRY(refill(self));
        if (flow->complete)
            LS_TRY(skip_to_next_stream(self));
        const bool starved = flow->in_bytes == 0;
        if (starved && flow->complete)
            return LIFESIMD_OK;
        flow->out = buffer + *got;
        flow->out_bytes = ls_min_u(length - *got, STEP_BYTES);
        const char *fault = self->coder->step(self->state, flow);
        LS_TRY(bytes->ctx->status); /* A refused allocation has the better message. */
        if (fault)
            return ls_fail(bytes->ctx, LIFESIMD_EDATA, "%s: the %s data is corrupt (%s); get the file again",
                           bytes->name, self->coder->name, fault);
        const size_t produced = (size_t)(flow->out - buffer) - *got;
        *got += produced;
        if (starved && !produced)
            return ls_fail(bytes->ctx, LIFESIMD_EDATA, "%s: the %s data is cut off; get the whole file",
                           bytes->name, self->coder->name);
    }
    return LIFESIMD_OK;
}

static lifesimd_status drain(wrapper *self)
{
    const size_t length = self->buffer_bytes - self->flow.out_bytes;
    LS_TRY(ls_bytes_write(self->inner, self->inner_offset, self->buffer, length));
    self->inner_offset += length;
    self->flow.out = self->buffer;
    self->flow.out_bytes = self->buffer_bytes;
    return LIFESIMD_OK;
}

static lifesimd_status encode_step(wrapper *self)
{
    ls_context *ctx = self->bytes.ctx;
    LS_TRY(ls_poll(ctx));
    if (self->flow.out_bytes == 0)
        LS_TRY(drain(self));
    const char *fault = self->coder->step(self->state, &self->flow);
    return fault ? ls_fail(ctx, LIFESIMD_EIO, "%s: cannot compress: %s", self->bytes.name, fault)
                 : LIFESIMD_OK;
}

static lifesimd_status encode(ls_bytes *bytes, uint64_t offset, const uint8_t *buffer, size_t length)
{
    (void)offset;
    wrapper *self = (wrapper *)bytes;
    for (self->flow.in = buffer; self->flow.in < buffer + length;) {
        self->flow.in_bytes = ls_min_u((size_t)(buffer + length - self->flow.in), STEP_BYTES);
        LS_TRY(encode_step(self));
    }
    return LIFESIMD_OK;
}

/* Without this, a vast empty board would be compressed for days before it filled the disk. */
static lifesimd_status reserve_encoded(ls_bytes *bytes, uint64_t length, uint64_t disk_bytes)
{
    const wrapper *self = (wrapper *)bytes;
    return ls_bytes_reserve(self->inner, 0, ls_max_u(length, disk_bytes) / self->coder->best_ratio);
}

static lifesimd_status finish_encoding(ls_bytes *bytes)
{
    wrapper *self = (wrapper *)bytes;
    self->flow.in = self->buffer;
    while (!(self->flow.last && self->flow.complete)) {
        self->flow.last = true;
        LS_TRY(encode_step(self));
    }
    LS_TRY(drain(self));
    return ls_bytes_finish(self->inner);
}

static void close_wrapper(ls_bytes *bytes)
{
    wrapper *self = (wrapper *)bytes;
    if (self->state)
        self->coder->close(bytes->ctx, self->state);
    ls_bytes_close(self->inner);
}

static lifesimd_status wrap(const ls_coder *coder, const struct ls_bytes_ops *ops, ls_bytes **bytes)
{
    ls_bytes *inner = *bytes;
    ls_context *ctx = inner->ctx;
    const size_t buffer_bytes =
        ls_max_u(LEAST_BUFFER_BYTES, ls_min_u(MOST_BUFFER_BYTES, ls_buffer_share(ctx) / 8));
    wrapper *self = ls_alloc(ctx, sizeof *self + buffer_bytes);
    if (!self)
        return LIFESIMD_ENOMEM;
    self->bytes = (ls_bytes){
        .ops = ops, .ctx = ctx, .name = inner->name, .size = LS_SIZE_UNKNOWN, .method = inner->method};
    self->inner = inner;
    self->coder = coder;
    self->buffer_bytes = buffer_bytes;
    self->flow = (ls_flow){.in = self->buffer, .out = self->buffer, .out_bytes = buffer_bytes};
    *bytes = &self->bytes;
    self->state = coder->open(ctx);
    return self->state ? LIFESIMD_OK
                       : ls_fail(ctx, LIFESIMD_ENOMEM, "%s: cannot start %s", inner->name, coder->name);
}

lifesimd_status ls_codec_unwrap(ls_bytes **bytes)
{
    static const struct ls_bytes_ops ops = {.read = decode, .close = close_wrapper};
    const uint8_t *head = NULL;
    size_t length = 0;
    LS_TRY(ls_bytes_peek(*bytes, &head, &length));
    const ls_coder *decoder = decoder_for(head, length);
    if (!decoder)
        return LIFESIMD_OK;
    LS_TRY(wrap(decoder, &ops, bytes));
    memcpy(((wrapper *)*bytes)->signature, head, ls_min_u(length, SIGNATURE_BYTES));
    return LIFESIMD_OK;
}

lifesimd_status ls_codec_wrap(ls_codec codec, ls_bytes **bytes)
{
    static const struct ls_bytes_ops ops = {
        .write = encode, .reserve = reserve_encoded, .finish = finish_encoding, .close = close_wrapper};
    if (codec == LS_CODEC_NONE)
        return LIFESIMD_OK;
    return wrap(codec == LS_CODEC_GZIP ? &ls_gzip_encoder : &ls_zstd_encoder, &ops, bytes);
}
