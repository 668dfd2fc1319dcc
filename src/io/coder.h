/* One direction of one compression library, as codec.c drives it. */
#ifndef LS_CODER_H
#define LS_CODER_H

#include "base/context.h"

/* A decoder's step gets at least this much input, unless the file ends sooner: a zstd frame's whole header.
 */
enum { LS_LEAST_STEP_BYTES = 18 };

/* A step moves both pointers on. Neither length is above 2^30. */
typedef struct {
    const uint8_t *in;
    size_t in_bytes;
    uint8_t *out;
    size_t out_bytes;
    bool last;     /* To an encoder: no input follows. */
    bool complete; /* From the coder: a whole stream ends here. */
} ls_flow;

typedef struct {
    const char *name;
    void *(*open)(ls_context *ctx);                  /* NULL on failure. */
    const char *(*step)(void *state, ls_flow *flow); /* NULL, or what is wrong. */
    void (*close)(ls_context *ctx, void *state);
    uint64_t best_ratio; /* The format cannot shrink anything by more. */
} ls_coder;

static inline void ls_flow_advance(ls_flow *flow, size_t consumed, size_t produced)
{
    flow->in += consumed;
    flow->in_bytes -= consumed;
    flow->out += produced;
    flow->out_bytes -= produced;
}

extern const ls_coder ls_gzip_decoder, ls_gzip_encoder, ls_zstd_decoder, ls_zstd_encoder;

#endif
