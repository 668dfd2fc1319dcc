/* How rectangles move to and from each layout of a raster. */
#ifndef LS_LAYOUT_H
#define LS_LAYOUT_H

#include "rows/file/raster.h"

/* Short rows are gathered on the stack, to save system calls. */
enum { LS_GATHER_BYTES = 16384 };

/* The boards as the user knows them, for messages. */
ls_shape ls_raster_shape(const ls_raster *raster);

/* Records that the bytes end after `length`, before the last cell. */
lifesimd_status ls_raster_cut_off(const ls_raster *raster, uint64_t length);

/* Reads exactly `length` bytes, or fails because the raster is cut off. */
lifesimd_status ls_raster_fetch(const ls_raster *raster, uint64_t offset, uint8_t *buffer, size_t length);

/* Fetches pieces of the rows of one rectangle, from the top down. Where rows are short, it reads many whole
 * ones in one call, which costs less than a call for each piece. */
typedef struct {
    const ls_raster *raster;
    uint64_t limit;      /* Nothing beyond this is wanted. It is 0 if each piece is read on its own. */
    uint64_t start, end; /* Of what `bytes` holds. */
    uint8_t bytes[LS_GATHER_BYTES];
} ls_fetcher;
void ls_fetcher_start(ls_fetcher *fetcher, const ls_raster *raster, ls_rect rect);
lifesimd_status ls_fetch_piece(ls_fetcher *fetcher, uint64_t offset, uint8_t *buffer, size_t length);

/* Not for the stream layout: the bytes that a row's first `cells` take, and where a cell is. */
uint64_t ls_raster_bytes_of(const ls_raster *raster, int64_t cells);
uint64_t ls_raster_place(const ls_raster *raster, int64_t x, int64_t y);
lifesimd_status ls_raster_zeros(const ls_raster *raster, ls_rect rect);

/* Whether whole rows lie in the bytes as the engine wants them, and can be lent there. */
bool ls_raster_lends(const ls_raster *raster);
ls_loan ls_raster_lend(const ls_raster *raster, int64_t y, int64_t rows);

/* The rows layout. It has no state, so any number of threads may use it. */
lifesimd_status ls_padded_read(const ls_raster *raster, ls_rect rect, uint8_t *rows, size_t stride);
lifesimd_status ls_padded_write(const ls_raster *raster, ls_rect rect, const uint8_t *rows, size_t stride);

/* The other two, where the cells make one flat sequence. The buffers are one block, for ls_free. */
typedef struct ls_flat ls_flat;
ls_flat *ls_flat_new(const ls_raster *raster);
lifesimd_status ls_flat_read(ls_flat *flat, ls_rect rect, uint8_t *rows, size_t stride);
lifesimd_status ls_flat_write(ls_flat *flat, ls_rect rect, const uint8_t *rows, size_t stride);

#endif
