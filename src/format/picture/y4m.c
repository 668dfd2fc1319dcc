/* YUV4MPEG2: uncompressed video, as ffmpeg reads it from a pipe.
 *
 * A frame is three planes: the brightness of each pixel, and then two colour differences for each square of
 * 2 x 2 pixels. That is 4:2:0, the one layout that every player takes once it is encoded. It needs even
 * sides, so an odd one gets one more pixel of the dead colour. */
#include "format/picture/picture.h"

#include "base/memory.h"
#include "format/picture/painter.h"
#include "io/scratch.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#define FRAME_MARK "FRAME\n"

enum { DEFAULT_FPS = 30, BUFFER_BYTES = 256 * 1024, HEADER_BYTES = 128 };

/* Compilers turn a loop into vector code at -O2 only if it has a fixed length. */
enum { BLOCK = 32 };

enum { BRIGHTNESS, BLUE_DIFFERENCE, RED_DIFFERENCE, PLANES };

static const ls_picture_sizes sizes = {
    .good_width = 1920,
    .good_height = 1080,
    .longest_exact = 4096,
    .longest_side = 16384, /* Encoders take no more. */
    .most_pixels = INFINITY,
    .even_cells = true,
};

typedef struct {
    uint8_t dead, live;
} levels;

typedef struct {
    ls_painter painter;
    ls_bytes *out;
    uint64_t offset;
    size_t width, height;
    levels planes[PLANES];

    /* The colour planes come last, so the mean shade of each square waits here. NULL if they are flat. */
    ls_bytes *squares;
    uint8_t *rows[2]; /* Two rows of shades, each with room for a whole block at its end. */

    size_t buffered;
    uint8_t buffer[BUFFER_BYTES + BLOCK];
} video_writer;

/* By ITU-R BT.601 in the limited range, which ffmpeg assumes for this format. */
static uint8_t level_of(ls_colour colour, size_t plane)
{
    static const double weights[PLANES][LS_CHANNELS] = {
        {65.481, 128.553, 24.966}, {-37.797, -74.203, 112}, {112, -93.786, -18.214}};
    double level = plane == BRIGHTNESS ? 16 : 128;
    for (size_t i = 0; i < LS_CHANNELS; i++)
        level += weights[plane][i] * colour.channels[i] / UINT8_MAX;
    return (uint8_t)lround(level);
}

static void blend_row(uint8_t *restrict to, const uint8_t *restrict shades, size_t count, levels plane)
{
    for (size_t x = 0; x < count; x += BLOCK)
        for (size_t i = 0; i < BLOCK; i++)
            to[x + i] = ls_blend(plane.dead, plane.live, shades[x + i]);
}

static void average_squares(uint8_t *restrict to, const uint8_t *restrict upper,
                            const uint8_t *restrict lower, size_t count)
{
    for (size_t x = 0; x < count; x += BLOCK, upper += 2 * BLOCK, lower += 2 * BLOCK)
        for (size_t i = 0; i < BLOCK; i++)
            to[x + i] =
                (uint8_t)((upper[2 * i] + upper[2 * i + 1] + lower[2 * i] + lower[2 * i + 1] + 2) / 4);
}

static lifesimd_status flush(video_writer *self)
{
    const size_t length = self->buffered;
    self->buffered = 0;
    self->offset += length;
    return ls_bytes_write(self->out, self->offset - length, self->buffer, length);
}

/* Every row fits, since a side is far shorter than the buffer. */
static lifesimd_status make_room(video_writer *self, size_t length)
{
    return self->buffered + length > BUFFER_BYTES ? flush(self) : LIFESIMD_OK;
}

static lifesimd_status put_colour_plane(video_writer *self, levels plane)
{
    const size_t width = self->width / 2;
    for (size_t y = 0, got = 0; y < self->height / 2; y++, self->buffered += width) {
        LS_TRY(make_room(self, width));
        if (self->squares) {
            LS_TRY(ls_bytes_read(self->squares, y * width, self->rows[0], width, &got));
            blend_row(self->buffer + self->buffered, self->rows[0], width, plane);
        } else {
            memset(self->buffer + self->buffered, plane.dead, width);
        }
    }
    return LIFESIMD_OK;
}

/* The shades are in the row that y's parity names. */
static lifesimd_status put_brightness(video_writer *self, size_t y)
{
    LS_TRY(make_room(self, self->width));
    uint8_t *to = self->buffer + self->buffered;
    if (self->squares && y % 2) {
        average_squares(to, self->rows[0], self->rows[1], self->width / 2);
        LS_TRY(ls_bytes_write(self->squares, y / 2 * (self->width / 2), to, self->width / 2));
    }
    blend_row(to, self->rows[y % 2], self->width, self->planes[BRIGHTNESS]);
    self->buffered += self->width;
    return LIFESIMD_OK;
}

static lifesimd_status put_row(ls_painter *painter, int64_t y, uint8_t *pixels)
{
    video_writer *self = (video_writer *)painter;
    if (y == 0) {
        memcpy(self->buffer + self->buffered, FRAME_MARK, strlen(FRAME_MARK));
        self->buffered += strlen(FRAME_MARK);
    }
    uint8_t *row = self->rows[y % 2];
    row[self->width - 1] = 0;
    memcpy(row, pixels, (size_t)painter->width);
    LS_TRY(put_brightness(self, (size_t)y));
    if (y < painter->height - 1)
        return LIFESIMD_OK;
    if (painter->height % 2) {
        memset(self->rows[1], 0, self->width);
        LS_TRY(put_brightness(self, self->height - 1));
    }
    LS_TRY(put_colour_plane(self, self->planes[BLUE_DIFFERENCE]));
    LS_TRY(put_colour_plane(self, self->planes[RED_DIFFERENCE]));
    return flush(self);
}

static void close_writer(ls_sink *sink)
{
    video_writer *self = (video_writer *)sink;
    ls_bytes_close(self->squares);
    ls_free(sink->ctx, self->rows[0]);
    ls_free(sink->ctx, self->rows[1]);
    ls_painter_end(&self->painter);
    ls_free(sink->ctx, self);
}

static void put_header(video_writer *self, double fps)
{
    const uint64_t thousandths = (uint64_t)llround(1000 * (fps > 0 ? fps : DEFAULT_FPS));
    const uint64_t divisor = (uint64_t)ls_common_divisor(thousandths, 1000);
    self->buffered = (size_t)snprintf((char *)self->buffer, HEADER_BYTES,
                                      "YUV4MPEG2 W%zu H%zu F%" PRIu64 ":%" PRIu64
                                      " Ip A1:1 C420jpeg XCOLORRANGE=LIMITED\n",
                                      self->width, self->height, thousandths / divisor, 1000 / divisor);
}

static lifesimd_status start(video_writer *self, ls_rect area, const ls_style *style)
{
    ls_context *ctx = self->out->ctx;
    LS_TRY(ls_painter_start(&self->painter, ctx, area));
    self->width = (size_t)(self->painter.width + self->painter.width % 2);
    self->height = (size_t)(self->painter.height + self->painter.height % 2);
    bool has_colour = false;
    for (size_t i = 0; i < PLANES; i++) {
        self->planes[i] = (levels){level_of(ls_theme_colour(style->theme, 0), i),
                                   level_of(ls_theme_colour(style->theme, UINT8_MAX), i)};
        has_colour |= i != BRIGHTNESS && self->planes[i].dead != self->planes[i].live;
    }
    put_header(self, style->fps);
    self->rows[0] = ls_alloc(ctx, self->width + 2 * BLOCK);
    self->rows[1] = ls_alloc(ctx, self->width + 2 * BLOCK);
    LS_TRY(ctx->status);
    return has_colour ? ls_spool_open(ctx, &self->squares) : LIFESIMD_OK;
}

static lifesimd_status open_sink(ls_bytes *out, const ls_meta *meta, const ls_write_options *options,
                                 ls_sink **sink)
{
    ls_picture_layout layout;
    LS_TRY(ls_picture_lay_out(out->ctx, out->name, &sizes, meta->area, options, &layout));
    video_writer *self = ls_alloc(out->ctx, sizeof *self);
    if (!self)
        return LIFESIMD_ENOMEM;
    self->painter = (ls_painter){{.close = close_writer}, layout, .put_row = put_row};
    self->out = out;
    const lifesimd_status status = start(self, meta->area, &options->style);
    if (status == LIFESIMD_OK)
        *sink = &self->painter.sink;
    else
        close_writer(&self->painter.sink);
    return status;
}

static uint64_t disk_bytes(const ls_meta *meta, const ls_write_options *options)
{
    const ls_picture_layout layout = ls_picture_layout_for(&sizes, meta->area, options);
    const uint64_t squares =
        ls_multiply_saturated((uint64_t)ls_divide_up(ls_picture_side(layout, meta->area.width), 2),
                              (uint64_t)ls_divide_up(ls_picture_side(layout, meta->area.height), 2));
    return ls_multiply_saturated(ls_add_saturated(ls_multiply_saturated(squares, 6), strlen(FRAME_MARK)),
                                 options->frames);
}

const ls_format ls_format_y4m = {
    .name = "y4m",
    .suffixes = ".y4m",
    .binary = true,
    .animated = true,
    .picture = &sizes,
    .open_sink = open_sink,
    .disk_bytes = disk_bytes,
};
