/* Sources and sinks of packed rows.
 *
 * A rectangle lies inside the source or sink, is not empty, and starts and ends on a multiple of 8 cells or
 * at the right edge. Its rows are PBM's, `stride` bytes apart, and padding bits are zero in both directions.
 *
 * An end that is not positional takes every cell exactly once, in reading order: each rectangle is some
 * whole rows, or a piece of one row. Such a source checks the rest of its input with the last cell. */
#ifndef LS_ROWS_H
#define LS_ROWS_H

#include "base/context.h"
#include "base/numbers.h"
#include "io/loan.h"

/* In a file, rows this short are quicker to move whole and many at once, than with a call for a piece of
 * each. */
enum { LS_SHORT_ROW_BYTES = 256 };

/* What a source or a sink allows. Each includes the one before. */
typedef enum { LS_ACCESS_FORWARD, LS_ACCESS_POSITIONAL, LS_ACCESS_CONCURRENT } ls_access;

static inline ls_access ls_access_of(bool positional, bool concurrent)
{
    return !positional ? LS_ACCESS_FORWARD : concurrent ? LS_ACCESS_CONCURRENT : LS_ACCESS_POSITIONAL;
}

/* Takes the 64 cells from x, y. The leftmost is the top bit. */
typedef lifesimd_status ls_cells_fn(void *user, int64_t x, int64_t y, uint64_t cells);

typedef struct ls_source ls_source;
struct ls_source {
    ls_context *ctx;
    int64_t width, height;
    bool positional; /* Any rectangle, in any order. */
    bool concurrent; /* And from many threads at once. */
    lifesimd_status (*read)(ls_source *source, ls_rect rect, uint8_t *rows, size_t stride);

    /* Optional, for a positional source that knows where it is empty. Moves *span from its x and y to the
     * next whole rows, or piece of a row, that may hold live cells. Its height is 0 if none is left. */
    lifesimd_status (*next_live)(ls_source *source, ls_rect *span);
    uint64_t live_bytes; /* With next_live: about how many packed bytes its spans add up to. */

    /* Optional. It gives each live cell once, in any order, which for thin patterns is quicker than rows. */
    lifesimd_status (*each_live)(ls_source *source, ls_cells_fn *take, void *user);

    /* Optional, for a source that counts cells without reading them: those left of x and above y. It may
     * include cells beyond the source, which cancel out between the four corners of a rectangle. */
    lifesimd_status (*count_before)(ls_source *source, int64_t x, int64_t y, ls_count *count);
    ls_count population; /* With count_before, and otherwise 0. */

    /* Optional, for a source that goes only forward: its first rows, which are positional. */
    ls_source *head;

    /* Optional, instead of read: whole rows with no gap between them. Their padding bits may be anything. */
    ls_loan (*lend)(ls_source *source, int64_t y, int64_t rows);

    void (*close)(ls_source *source); /* Optional. */
    bool in_memory;
    bool is_store; /* It is the first member of an ls_store. */
};

/* Whether a source knows that it is at least 15/16 empty. */
static inline bool ls_source_is_sparse(const ls_source *source)
{
    return source->next_live && source->live_bytes <= ls_packed_bytes(source->width, source->height) / 16;
}

/* For the report: all of the source is about to be read. */
static inline void ls_count_pass(const ls_source *source)
{
    source->ctx->passes += !source->in_memory;
}

/* Each cell is given once, by write, by zeros or in a loan. */
typedef struct ls_sink ls_sink;
struct ls_sink {
    ls_context *ctx;
    int64_t width, height; /* Both are 0 for an empty plane, where the format can hold one. */
    bool positional;
    bool concurrent;
    lifesimd_status (*write)(ls_sink *sink, ls_rect rect, const uint8_t *rows, size_t stride);
    lifesimd_status (*zeros)(ls_sink *sink, ls_rect rect); /* Optional. */
    lifesimd_status (*finish)(ls_sink *sink);              /* Optional. */
    void (*close)(ls_sink *sink);                          /* Optional. */

    /* Optional, instead of write: room for whole rows with no gap between them. */
    ls_loan (*lend)(ls_sink *sink, int64_t y, int64_t rows);
    void (*see_filled)(ls_sink *sink,
                       const ls_loan *loan); /* Optional. It is called before a loan's return. */

    /* Optional, instead of all those: ls_source_copy offers the whole source, in case the sink has a quicker
     * way than rows. */
    lifesimd_status (*take_whole)(ls_sink *sink, ls_source *source, bool *taken);
};

/* These stand in for the optional members. The closers accept NULL. */
lifesimd_status ls_sink_zeros(ls_sink *sink, ls_rect rect);
lifesimd_status ls_sink_finish(ls_sink *sink);
void ls_sink_close(ls_sink *sink);
void ls_source_close(ls_source *source);

/* The `zeros` of a sink that only cares for live cells. */
lifesimd_status ls_ignore_zeros(ls_sink *sink, ls_rect rect);

/* As much of `whole`, from x, y on in reading order, as fits in a buffer. */
ls_rect ls_piece_at(ls_rect whole, int64_t x, int64_t y, size_t buffer_bytes);

/* Copies a whole source in reading order, in any budget, skipping what the source knows to be empty.
 * It adds `steps` to the run's progress, and does not finish the sink. */
lifesimd_status ls_source_copy(ls_source *source, ls_sink *sink, double steps);

#endif
