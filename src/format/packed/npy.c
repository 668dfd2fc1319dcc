/* NumPy's .npy format: an array of 0 and 1, which is a board in two dimensions and a batch in three. */
#include "format/packed/npy.h"

#include "format/format.h"
#include "rows/file/raster.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

/* numpy pads the header to a multiple of 64 bytes, and any board's fits in this many. */
enum { HEADER_BYTES = 128, PREFIX_BYTES = 10 };

static bool recognise(const uint8_t *head, size_t length)
{
    return length >= strlen(LS_NPY_MAGIC) && memcmp(head, LS_NPY_MAGIC, strlen(LS_NPY_MAGIC)) == 0;
}

static lifesimd_status read_npy(ls_bytes *in, const ls_read_options *options, ls_board *board)
{
    ls_npy_header header;
    LS_TRY(ls_npy_read_header(in, &header));
    if (header.is_batch && !options->takes_batch)
        return ls_fail(in->ctx, LIFESIMD_EDATA,
                       "%s: the array has 3 dimensions, so it is a batch; save one board, as (rows, columns)",
                       in->name);
    /* A signed byte cannot be 255. */
    if (header.element.live == LS_LIVE_1 && strcmp(header.dtype, "|i1") != 0)
        header.element.live = LS_LIVE_1_OR_255;
    board->meta.area = (ls_rect){0, 0, header.width, header.height};
    board->meta.is_batch = header.is_batch;
    board->meta.boards = (uint64_t)header.boards;
    snprintf(board->meta.variant, sizeof board->meta.variant, "%s", header.dtype);
    const int64_t all_rows = header.boards * header.height;
    const bool transposed = header.fortran_order && all_rows;
    const ls_raster raster = {
        .bytes = in,
        .offset = header.length,
        .width = transposed ? all_rows : header.width,
        .height = transposed ? header.width : all_rows,
        .layout = LS_LAYOUT_ELEMENTS,
        .element = header.element,
        .transposed = transposed,
        .boards = header.is_batch ? header.boards : 0,
    };
    return ls_read_raster(&raster, board);
}

static ls_raster lay_out(ls_bytes *out, const ls_meta *meta, char text[HEADER_BYTES + 1])
{
    ls_npy_header header = {.dtype = "|b1", .element = {.bytes = 1}};
    ls_npy_set_dtype(&header, meta->variant);
    char boards[32] = "";
    if (meta->is_batch)
        snprintf(boards, sizeof boards, "%" PRIu64 ", ", meta->boards);
    char dictionary[2 * HEADER_BYTES];
    snprintf(dictionary, sizeof dictionary,
             "{'descr': '%s', 'fortran_order': False, 'shape': (%s%" PRId64 ", %" PRId64 "), }", header.dtype,
             boards, meta->area.height, meta->area.width);
    const int room = HEADER_BYTES - PREFIX_BYTES - 1;
    snprintf(text, HEADER_BYTES + 1, LS_NPY_MAGIC "%c%c%c%c%-*.*s\n", 1, 0, HEADER_BYTES - PREFIX_BYTES, 0,
             room, room, dictionary);
    return (ls_raster){out,
                       HEADER_BYTES,
                       meta->area.width,
                       ls_all_rows(meta).height,
                       LS_LAYOUT_ELEMENTS,
                       .element = header.element};
}

static lifesimd_status open_sink(ls_bytes *out, const ls_meta *meta, const ls_write_options *options,
                                 ls_sink **sink)
{
    char header[HEADER_BYTES + 1];
    const ls_raster raster = lay_out(out, meta, header);
    return ls_raster_sink(&raster, header, options->live_bytes, sink);
}

static uint64_t disk_bytes(const ls_meta *meta, const ls_write_options *options)
{
    char header[HEADER_BYTES + 1];
    const ls_raster raster = lay_out(NULL, meta, header);
    return ls_raster_disk_bytes(&raster, options->live_bytes);
}

const ls_format ls_format_npy = {
    .name = "npy",
    .suffixes = ".npy",
    .binary = true,
    .fixed_stride = true,
    .holds_batch = true,
    .only_cells = true,
    .recognise = recognise,
    .read = read_npy,
    .open_sink = open_sink,
    .disk_bytes = disk_bytes,
};
