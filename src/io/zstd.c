/* zstd through libzstd. */
#include "io/coder.h"

#include "base/memory.h"
#include "io/bytes.h"
#include "kernel/arithmetic.h"

#include <zstd.h>
#include <zstd_errors.h>

/* What the default level takes. With less to spare, the encoder shrinks to about 600 KiB. */
#define DEFAULT_ENCODER_BYTES (4 * LS_MIB)

enum { SMALL_WINDOW_LOG = 16, SMALL_TABLE_LOG = 13 };

/* libzstd allocates for itself, as its hooks are for static linking only. So the budget is charged with a
 * frame's window before the frame starts, and with all the rest after each step. */
typedef struct {
    ls_context *ctx;
    ZSTD_DCtx *decoder; /* One of the two is NULL. */
    ZSTD_CCtx *encoder;
    uint64_t charged_bytes;
    bool in_frame;
} zstd;

/* By the frame's header, as RFC 8878 lays it out. It is 0 if that is cut off, which libzstd will notice. */
static uint64_t window_bytes(const uint8_t *frame, size_t length)
{
    enum { FLAGS = 4, WINDOW = 5, SINGLE_SEGMENT = 0x20, LEAST_WINDOW_LOG = 10 };
    const uint64_t content_bytes = ZSTD_getFrameContentSize(frame, length);
    if (content_bytes == ZSTD_CONTENTSIZE_ERROR)
        return 0;
    if (frame[FLAGS] & SINGLE_SEGMENT)
        return content_bytes;
    const uint64_t power = (uint64_t)1 << (LEAST_WINDOW_LOG + frame[WINDOW] / 8);
    return ls_min_u(content_bytes, power + power / 8 * (frame[WINDOW] % 8));
}

/* Raises the charge to so many bytes in all. */
static void charge(zstd *self, uint64_t bytes)
{
    if (bytes <= self->charged_bytes)
        return;
    const uint64_t more = bytes - self->charged_bytes;
    const bool is_window = more >= LS_BUDGET_GRACE;
    if (is_window)
        ls_budget_foresee(self->ctx, more);
    if (ls_budget_take(self->ctx, more) == LIFESIMD_OK)
        self->charged_bytes = bytes;
    if (is_window)
        ls_budget_foresee(self->ctx, 0);
}

static const char *step(void *state, ls_flow *flow)
{
    zstd *self = state;
    if (self->decoder && !self->in_frame)
        charge(self, window_bytes(flow->in, flow->in_bytes));
    if (self->ctx->status != LIFESIMD_OK)
        return "stopped";
    ZSTD_inBuffer in = {flow->in, flow->in_bytes, 0};
    ZSTD_outBuffer out = {flow->out, flow->out_bytes, 0};
    const size_t result = self->decoder ? ZSTD_decompressStream(self->decoder, &out, &in)
                                        : ZSTD_compressStream2(self->encoder, &out, &in,
                                                               flow->last ? ZSTD_e_end : ZSTD_e_continue);
    ls_flow_advance(flow, in.pos, out.pos);
    flow->complete = result == 0;
    self->in_frame = !flow->complete;
    if (ZSTD_getErrorCode(result) == ZSTD_error_memory_allocation)
        ls_record_failure(self->ctx, LIFESIMD_ENOMEM, 0,
                          "%s: out of memory: the system refused a zstd window",
                          self->ctx->subject ? self->ctx->subject : "zstd");
    charge(self, self->decoder ? ZSTD_sizeof_DCtx(self->decoder) : ZSTD_sizeof_CCtx(self->encoder));
    return ZSTD_isError(result) ? ZSTD_getErrorName(result) : NULL;
}

static void close_zstd(ls_context *ctx, void *state)
{
    zstd *self = state;
    ZSTD_freeDCtx(self->decoder);
    ZSTD_freeCCtx(self->encoder);
    ls_budget_return(ctx, self->charged_bytes);
    ls_free(ctx, self);
}

static bool start_decoder(zstd *self)
{
    self->decoder = ZSTD_createDCtx();
    if (!self->decoder)
        return false;
    /* The budget is the limit, and its refusal says how much the window needs. */
    ZSTD_DCtx_setParameter(self->decoder, ZSTD_d_windowLogMax,
                           ZSTD_dParam_getBounds(ZSTD_d_windowLogMax).upperBound);
    return true;
}

static bool start_encoder(zstd *self)
{
    ZSTD_CCtx *encoder = self->encoder = ZSTD_createCCtx();
    if (!encoder)
        return false;
    ZSTD_CCtx_setParameter(encoder, ZSTD_c_checksumFlag, 1);
    if (ls_buffer_share(self->ctx) < DEFAULT_ENCODER_BYTES) {
        ZSTD_CCtx_setParameter(encoder, ZSTD_c_windowLog, SMALL_WINDOW_LOG);
        ZSTD_CCtx_setParameter(encoder, ZSTD_c_hashLog, SMALL_TABLE_LOG);
        ZSTD_CCtx_setParameter(encoder, ZSTD_c_chainLog, SMALL_TABLE_LOG);
    }
    /* An empty step makes it allocate now, before the rest of the budget is planned away. */
    uint8_t nothing = 0;
    return !step(self, &(ls_flow){.in = &nothing, .out = &nothing}) && self->ctx->status == LIFESIMD_OK;
}

static void *open_zstd(ls_context *ctx, bool (*start)(zstd *self))
{
    zstd *self = ls_alloc(ctx, sizeof *self);
    if (!self)
        return NULL;
    self->ctx = ctx;
    if (start(self))
        return self;
    close_zstd(ctx, self);
    return NULL;
}

static void *open_decoder(ls_context *ctx)
{
    return open_zstd(ctx, start_decoder);
}

static void *open_encoder(ls_context *ctx)
{
    return open_zstd(ctx, start_encoder);
}

/* A block takes at least four bytes. */
enum { BEST_RATIO = ZSTD_BLOCKSIZE_MAX / 4 };

const ls_coder ls_zstd_decoder = {"zstd", open_decoder, step, close_zstd, BEST_RATIO};
const ls_coder ls_zstd_encoder = {"zstd", open_encoder, step, close_zstd, BEST_RATIO};
