/* gzip through zlib. */
#include "io/coder.h"

#include "base/memory.h"

#define ZLIB_CONST
#include <zlib.h>

enum {
    GZIP_WINDOW = 16 + MAX_WBITS,
    MEMORY_LEVEL = 8,
    LEVEL = 3, /* The last of zlib's fast levels. The others crawl on text made of 0 and 1. */
};

static void *allocate(void *ctx, unsigned count, unsigned size)
{
    return ls_alloc(ctx, (uint64_t)count * size);
}

static void release(void *ctx, void *block)
{
    ls_free(ctx, block);
}

static z_stream *open_stream(ls_context *ctx, bool encoding)
{
    z_stream *stream = ls_alloc(ctx, sizeof *stream);
    if (!stream)
        return NULL;
    *stream = (z_stream){.zalloc = allocate, .zfree = release, .opaque = ctx};
    const int result =
        encoding ? deflateInit2(stream, LEVEL, Z_DEFLATED, GZIP_WINDOW, MEMORY_LEVEL, Z_DEFAULT_STRATEGY)
                 : inflateInit2(stream, GZIP_WINDOW);
    if (result == Z_OK)
        return stream;
    ls_free(ctx, stream);
    return NULL;
}

static const char *run(z_stream *stream, ls_flow *flow, int (*code)(z_stream *, int), int flush)
{
    stream->next_in = flow->in;
    stream->avail_in = (unsigned)flow->in_bytes;
    stream->next_out = flow->out;
    stream->avail_out = (unsigned)flow->out_bytes;
    const int result = code(stream, flush);
    ls_flow_advance(flow, flow->in_bytes - stream->avail_in, flow->out_bytes - stream->avail_out);
    flow->complete = result == Z_STREAM_END;
    if (result == Z_OK || result == Z_STREAM_END || result == Z_BUF_ERROR)
        return NULL;
    return stream->msg ? stream->msg : zError(result);
}

static void *open_decoder(ls_context *ctx)
{
    return open_stream(ctx, false);
}

static const char *decode(void *stream, ls_flow *flow)
{
    if (flow->complete)
        inflateReset(stream);
    return run(stream, flow, inflate, Z_NO_FLUSH);
}

static void close_decoder(ls_context *ctx, void *stream)
{
    inflateEnd(stream);
    ls_free(ctx, stream);
}

static void *open_encoder(ls_context *ctx)
{
    return open_stream(ctx, true);
}

static const char *encode(void *stream, ls_flow *flow)
{
    return run(stream, flow, deflate, flow->last ? Z_FINISH : Z_NO_FLUSH);
}

static void close_encoder(ls_context *ctx, void *stream)
{
    deflateEnd(stream);
    ls_free(ctx, stream);
}

/* Two bits can stand for 258 bytes. */
enum { BEST_RATIO = 1032 };

const ls_coder ls_gzip_decoder = {"gzip", open_decoder, decode, close_decoder, BEST_RATIO};
const ls_coder ls_gzip_encoder = {"gzip", open_encoder, encode, close_encoder, BEST_RATIO};
