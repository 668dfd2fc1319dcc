/* A raster: the cells of a grid at fixed places in some bytes, as in PBM, raw bits and npy. */
#ifndef LS_RASTER_H
#define LS_RASTER_H

#include "io/bytes.h"
#include "rows/file/elements.h"
#include "rows/rows.h"

typedef enum {
    LS_LAYOUT_ROWS,     /* Packed rows, each padded to a byte. */
    LS_LAYOUT_STREAM,   /* Packed rows run together. Its sink is never positional: rows share bytes. */
    LS_LAYOUT_ELEMENTS, /* A number for each cell. */
} ls_layout;

/* Judges what follows the cells, from its first few bytes. */
typedef lifesimd_status ls_rest_fn(const ls_bytes *in, const uint8_t *rest, size_t length);

typedef struct {
    ls_bytes *bytes;
    uint64_t offset; /* Of the first cell. */
    int64_t width, height;
    ls_layout layout;
    ls_element element;

    /* For a source. */
    bool owns_bytes;        /* Once it has been opened. */
    bool transposed;        /* Messages swap rows and columns. */
    int64_t boards;         /* If not 0, messages speak of a batch of so many. */
    ls_rest_fn *check_rest; /* If NULL, nothing may follow. */
} ls_raster;

/* The offset after the last cell, saturated. */
uint64_t ls_raster_end(const ls_raster *raster);

/* The disk that it takes with holes, given ls_write_options.live_bytes. */
uint64_t ls_raster_disk_bytes(const ls_raster *raster, uint64_t live_bytes);

/* Where the length of the bytes is known, a wrong one is refused at once. */
lifesimd_status ls_raster_source(const ls_raster *raster, ls_source **source);

/* Reserves the room, and writes the header, which is raster->offset bytes long. A positional sink may be
 * given only some of the rows. */
lifesimd_status ls_raster_sink(const ls_raster *raster, const void *header, uint64_t live_bytes,
                               ls_sink **sink);

#endif
