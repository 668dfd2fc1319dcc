/* PNG: writing, a row at a time. Plain cells take one bit a pixel, and anything else eight. */
#include "format/picture/png_link.h"

#include "base/memory.h"
#include "format/picture/painter.h"
#include "format/stamp.h"

#include <inttypes.h>
#include <stdio.h>
#include <zlib.h>

/* Beyond this, zlib's default level would take seconds, to save a few per cent. */
#define QUICK_FROM_PIXELS 1e8
#define ROW_COST_PIXELS 64.0 /* Starting a row takes as long as this many pixels. */

typedef struct {
    ls_painter painter;
    ls_png link;
    uint64_t reserved_bytes; /* For libpng, which allocates its row only when it gets the first. */
} png_writer;

static void end_reservation(png_writer *self)
{
    ls_budget_return(self->painter.sink.ctx, self->reserved_bytes);
    self->reserved_bytes = 0;
}

static lifesimd_status put_row(ls_painter *painter, int64_t y, uint8_t *pixels)
{
    if (y == 0)
        end_reservation((png_writer *)painter);
    const ls_png *link = &((png_writer *)painter)->link;
    if (!setjmp(png_jmpbuf(link->png)))
        png_write_row(link->png, pixels);
    return painter->sink.ctx->status;
}

static lifesimd_status finish(ls_sink *sink)
{
    const ls_png *link = &((png_writer *)sink)->link;
    if (!setjmp(png_jmpbuf(link->png)))
        png_write_end(link->png, NULL);
    return sink->ctx->status;
}

static void close_writer(ls_sink *sink)
{
    png_writer *self = (png_writer *)sink;
    end_reservation(self);
    ls_png_close(&self->link);
    ls_painter_end(&self->painter);
    ls_free(sink->ctx, self);
}

static void put_palette(const png_writer *self, ls_theme theme)
{
    png_color palette[UINT8_MAX + 1];
    const int count = self->painter.packed ? 2 : UINT8_MAX + 1;
    for (int i = 0; i < count; i++) {
        const ls_colour colour = ls_theme_colour(theme, (uint8_t)(i * UINT8_MAX / (count - 1)));
        palette[i] =
            (png_color){colour.channels[LS_RED], colour.channels[LS_GREEN], colour.channels[LS_BLUE]};
    }
    png_set_PLTE(self->link.png, self->link.info, palette, count);
}

/* With these words the picture reads back as its cells. */
static void put_stamp(const png_writer *self, const ls_meta *meta, ls_theme theme)
{
    const ls_picture_layout layout = self->painter.layout;
    char keyword[] = LS_PNG_KEYWORD;
    char words[sizeof(ls_stamp) + 160];
    size_t length =
        (size_t)snprintf(words, sizeof words, "%s size=%" PRId64 "x%" PRId64 " scale=%s%" PRId64,
                         ls_stamp_of(meta).text, meta->area.width, meta->area.height,
                         layout.scale.cells > 1 ? "1/" : "", layout.scale.pixels * layout.scale.cells);
    if (layout.border)
        length += (size_t)snprintf(words + length, sizeof words - length, " margin=%" PRId64, layout.border);
    if (!ls_theme_is_light(theme))
        snprintf(words + length, sizeof words - length, " theme=%s", ls_theme_text_of(theme).text);
    const png_text text = {.compression = PNG_TEXT_COMPRESSION_NONE, .key = keyword, .text = words};
    png_set_text(self->link.png, self->link.info, &text, 1);
}

static void put_header(const png_writer *self, const ls_meta *meta, ls_theme theme)
{
    const ls_painter *painter = &self->painter;
    const bool grey = ls_theme_is_light(theme);
    png_structp png = self->link.png;
    png_set_IHDR(png, self->link.info, (png_uint_32)painter->width, (png_uint_32)painter->height,
                 painter->packed ? 1 : 8, grey ? PNG_COLOR_TYPE_GRAY : PNG_COLOR_TYPE_PALETTE,
                 PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    png_set_filter(png, PNG_FILTER_TYPE_BASE, PNG_FILTER_NONE);
    if (((double)painter->width + ROW_COST_PIXELS) * (double)painter->height > QUICK_FROM_PIXELS)
        png_set_compression_level(png, Z_BEST_SPEED);
    if (!grey)
        put_palette(self, theme);
    put_stamp(self, meta, theme);
    png_write_info(png, self->link.info);
    if (grey)
        png_set_invert_mono(png);
}

static lifesimd_status start(png_writer *self, ls_bytes *out, const ls_meta *meta, ls_theme theme)
{
    /* The painter has a row or two, and in an overview a count for each pixel. libpng has a row too. */
    const ls_picture_layout layout = self->painter.layout;
    const uint64_t row_bytes = ls_painter_row_bytes(&self->painter, meta->area.width);
    const uint64_t rows = layout.lines || layout.border ? 3 : 2;
    ls_budget_foresee(out->ctx,
                      row_bytes * (rows + (layout.scale.cells > 1 ? sizeof *self->painter.counts : 0)));
    LS_TRY(ls_painter_start(&self->painter, out->ctx, meta->area));
    LS_TRY(ls_budget_take(out->ctx, row_bytes));
    self->reserved_bytes = row_bytes;
    ls_budget_foresee(out->ctx, 0);
    LS_TRY(ls_png_open(&self->link, out, true));
    if (!setjmp(png_jmpbuf(self->link.png)))
        put_header(self, meta, theme);
    return out->ctx->status;
}

const ls_picture_sizes ls_png_sizes = {
    .good_width = 1024,
    .good_height = 1024,
    .longest_exact = 2048,
    .longest_side = PNG_UINT_31_MAX,
    .most_pixels = 0x1p40,
};

lifesimd_status ls_png_open_sink(ls_bytes *out, const ls_meta *meta, const ls_write_options *options,
                                 ls_sink **sink)
{
    ls_picture_layout layout;
    LS_TRY(ls_picture_lay_out(out->ctx, out->name, &ls_png_sizes, meta->area, options, &layout));
    png_writer *self = ls_alloc(out->ctx, sizeof *self);
    if (!self)
        return LIFESIMD_ENOMEM;
    const bool packed = layout.scale.cells == 1 && !layout.lines && !layout.border;
    self->painter =
        (ls_painter){{.finish = finish, .close = close_writer}, layout, packed, .put_row = put_row};
    const lifesimd_status status = start(self, out, meta, options->style.theme);
    if (status == LIFESIMD_OK)
        *sink = &self->painter.sink;
    else
        close_writer(&self->painter.sink);
    return status;
}
