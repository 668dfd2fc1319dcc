/* Raw bits: no header, a size from the user, and a layout that the length tells. */
#include "format/packed/bits.h"

#include "format/format.h"
#include "io/scratch.h"
#include "rows/file/raster.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

/* In the order in which they are tried. */
static const char *const variants[] = {
    [LS_LAYOUT_ROWS] = "rows", [LS_LAYOUT_STREAM] = "stream", [LS_LAYOUT_ELEMENTS] = "bytes"};

static ls_raster raster_of(ls_layout layout, int64_t width, int64_t height)
{
    return (ls_raster){.width = width, .height = height, .layout = layout, .element = {.bytes = 1}};
}

static uint64_t length_of(ls_layout layout, int64_t width, int64_t height)
{
    const ls_raster raster = raster_of(layout, width, height);
    return ls_raster_end(&raster);
}

static bool find_layout(uint64_t length, int64_t width, int64_t height, ls_layout *layout)
{
    for (size_t i = 0; i < LS_COUNT(variants) && length != LS_SIZE_UNKNOWN; i++) {
        if (length == length_of((ls_layout)i, width, height)) {
            *layout = (ls_layout)i;
            return true;
        }
    }
    return false;
}

bool ls_bits_length_fits(uint64_t length, int64_t width, int64_t height)
{
    ls_layout layout = LS_LAYOUT_ROWS;
    return find_layout(length, width, height, &layout);
}

static lifesimd_status refuse_length(const ls_bytes *in, bool at_least, int64_t width, int64_t height)
{
    if (length_of(LS_LAYOUT_ELEMENTS, width, height) == UINT64_MAX)
        return ls_fail(in->ctx, LIFESIMD_EDATA,
                       "%s: the file is far too short for %" PRId64 "x%" PRId64 " cells; check --size",
                       in->name, width, height);
    return ls_fail(in->ctx, LIFESIMD_EDATA,
                   "%s: has %s%" PRIu64 " bytes, but a %" PRId64 "x%" PRId64 " board takes %" PRIu64
                   " as rows padded to bytes, %" PRIu64 " as one bit stream, or %" PRIu64
                   " as a byte per cell; check --size",
                   in->name, at_least ? "at least " : "", in->size, width, height,
                   length_of(LS_LAYOUT_ROWS, width, height), length_of(LS_LAYOUT_STREAM, width, height),
                   length_of(LS_LAYOUT_ELEMENTS, width, height));
}

/* Whether a pipe can only be padded rows, or wrong, whatever its length turns out to be. */
static lifesimd_status must_be_rows(ls_bytes *in, int64_t width, int64_t height, bool *certain)
{
    const uint8_t *head = NULL;
    size_t length = 0;
    LS_TRY(ls_bytes_peek(in, &head, &length));
    uint8_t seen = 0;
    for (size_t i = 0; i < length; i++)
        seen |= head[i];
    *certain = length == LS_PEEK_BYTES && seen > 1 &&
               length_of(LS_LAYOUT_ROWS, width, height) == length_of(LS_LAYOUT_STREAM, width, height);
    return LIFESIMD_OK;
}

static lifesimd_status open_as(ls_layout layout, ls_bytes *in, bool owned, ls_board *board)
{
    ls_raster raster = raster_of(layout, board->meta.area.width, board->meta.area.height);
    raster.bytes = in;
    raster.owns_bytes = owned;
    snprintf(board->meta.variant, sizeof board->meta.variant, "%s", variants[layout]);
    return ls_read_raster(&raster, board);
}

static lifesimd_status read_bits(ls_bytes *in, const ls_read_options *options, ls_board *board)
{
    const int64_t width = options->width;
    const int64_t height = options->height;
    if (width == 0 || height == 0)
        return ls_fail(in->ctx, LIFESIMD_EINVAL,
                       "%s: raw bits do not hold their size; give it with --size WxH", in->name);
    board->meta.area = (ls_rect){0, 0, width, height};
    ls_layout layout = LS_LAYOUT_ROWS;
    if (in->size != LS_SIZE_UNKNOWN)
        return find_layout(in->size, width, height, &layout) ? open_as(layout, in, false, board)
                                                             : refuse_length(in, false, width, height);
    bool certain = false;
    LS_TRY(must_be_rows(in, width, height, &certain));
    if (certain)
        return open_as(LS_LAYOUT_ROWS, in, false, board);

    const uint64_t too_long = ls_add_saturated(length_of(LS_LAYOUT_ELEMENTS, width, height), 1);
    ls_bytes *spool = NULL;
    lifesimd_status status = ls_spool_input(in, too_long, &spool);
    if (status == LIFESIMD_OK)
        status = find_layout(spool->size, width, height, &layout)
                     ? open_as(layout, spool, true, board)
                     : refuse_length(spool, spool->size == too_long, width, height);
    if (status != LIFESIMD_OK)
        ls_bytes_close(spool);
    return status;
}

/* Where two layouts have one length, as can happen after cropping, it takes the one that would be read. */
static ls_raster lay_out(ls_bytes *out, const ls_meta *meta)
{
    const ls_rect area = meta->area;
    ls_layout layout = LS_LAYOUT_ROWS;
    for (size_t i = 0; i < LS_COUNT(variants); i++)
        if (strcmp(meta->variant, variants[i]) == 0)
            find_layout(length_of((ls_layout)i, area.width, area.height), area.width, area.height, &layout);
    ls_raster raster = raster_of(layout, area.width, area.height);
    raster.bytes = out;
    return raster;
}

static lifesimd_status open_sink(ls_bytes *out, const ls_meta *meta, const ls_write_options *options,
                                 ls_sink **sink)
{
    const ls_raster raster = lay_out(out, meta);
    return ls_raster_sink(&raster, NULL, options->live_bytes, sink);
}

static uint64_t disk_bytes(const ls_meta *meta, const ls_write_options *options)
{
    const ls_raster raster = lay_out(NULL, meta);
    return ls_raster_disk_bytes(&raster, options->live_bytes);
}

const ls_format ls_format_bits = {
    .name = "bits",
    .suffixes = ".bits .bin .raw",
    .binary = true,
    .fixed_stride = true,
    .only_cells = true,
    .read = read_bits,
    .open_sink = open_sink,
    .disk_bytes = disk_bytes,
};
