/* GIF: a looping animation. Every frame is whole, so that any one of them can be taken out. */
#include "format/picture/picture.h"

#include "base/memory.h"
#include "format/picture/painter.h"

#include <gif_lib.h>
#include <math.h>
#include <string.h>

/* A frame shows for hundredths of a second. Browsers slow anything below 2 down. */
enum { LEAST_DELAY = 2, SLOWEST_DELAY = 20, FASTEST_DELAY = 4, SHORTEST_LOOP = 400 };

/* Fewer shades would show as bands, and more only make the file larger. */
enum { SHADE_BITS = 6, BUFFER_BYTES = 16384 };

static const ls_picture_sizes sizes = {
    .good_width = 640,
    .good_height = 640,
    .longest_exact = 1024,
    .longest_side = UINT16_MAX,
    .most_pixels = 0x1p32,
};

typedef struct {
    ls_painter painter;
    ls_bytes *out;
    uint64_t offset;
    GifFileType *gif;
    int bits; /* Of a pixel. */
    int delay;
    uint8_t *indices;
    bool discarding;
    size_t buffered;
    uint8_t buffer[BUFFER_BYTES]; /* giflib writes at most 256 bytes at a time. */
} gif_writer;

static lifesimd_status flush(gif_writer *self)
{
    const size_t length = self->buffered;
    self->buffered = 0;
    self->offset += length;
    return ls_bytes_write(self->out, self->offset - length, self->buffer, length);
}

static int put_bytes(GifFileType *gif, const GifByteType *bytes, int length)
{
    gif_writer *self = gif->UserData;
    if (self->discarding || (self->buffered + (size_t)length > BUFFER_BYTES && flush(self) != LIFESIMD_OK))
        return 0;
    memcpy(self->buffer + self->buffered, bytes, (size_t)length);
    self->buffered += (size_t)length;
    return length;
}

static lifesimd_status check(const gif_writer *self, bool done)
{
    ls_context *ctx = self->out->ctx;
    if (done || ctx->status != LIFESIMD_OK)
        return ctx->status;
    const char *why = GifErrorString(self->gif ? self->gif->Error : E_GIF_ERR_NOT_ENOUGH_MEM);
    return ls_fail(ctx, LIFESIMD_EIO, "%s: cannot write GIF: %s", self->out->name,
                   why ? why : "giflib failed");
}

static lifesimd_status start_frame(gif_writer *self)
{
    const GraphicsControlBlock control = {DISPOSE_DO_NOT, false, self->delay, NO_TRANSPARENT_COLOR};
    GifByteType extension[4];
    const int length = (int)EGifGCBToExtension(&control, extension);
    return check(self, EGifPutExtension(self->gif, GRAPHICS_EXT_FUNC_CODE, length, extension) &&
                           EGifPutImageDesc(self->gif, 0, 0, (int)self->painter.width,
                                            (int)self->painter.height, false, NULL));
}

static lifesimd_status put_row(ls_painter *painter, int64_t y, uint8_t *pixels)
{
    gif_writer *self = (gif_writer *)painter;
    if (y == 0)
        LS_TRY(start_frame(self));
    for (int64_t x = 0; x < painter->width; x++)
        self->indices[x] = (uint8_t)(pixels[x] >> (8 - self->bits));
    LS_TRY(check(self, EGifPutLine(self->gif, self->indices, (int)painter->width)));
    return y == painter->height - 1 ? flush(self) : LIFESIMD_OK;
}

/* giflib writes the trailer when it frees its state. */
static void close_gif(gif_writer *self)
{
    if (self->gif)
        EGifCloseFile(self->gif, NULL);
    self->gif = NULL;
}

static lifesimd_status finish(ls_sink *sink)
{
    close_gif((gif_writer *)sink);
    LS_TRY(sink->ctx->status);
    return flush((gif_writer *)sink);
}

static void close_writer(ls_sink *sink)
{
    gif_writer *self = (gif_writer *)sink;
    self->discarding = true;
    close_gif(self);
    ls_free(sink->ctx, self->indices);
    ls_painter_end(&self->painter);
    ls_free(sink->ctx, self);
}

static bool put_header(const gif_writer *self, ls_theme theme)
{
    GifColorType shades[1 << SHADE_BITS];
    const ColorMapObject palette = {1 << self->bits, self->bits, false, shades};
    for (int i = 0; i < palette.ColorCount; i++) {
        const ls_colour colour = ls_theme_colour(theme, (uint8_t)(i * UINT8_MAX / (palette.ColorCount - 1)));
        shades[i] =
            (GifColorType){colour.channels[LS_RED], colour.channels[LS_GREEN], colour.channels[LS_BLUE]};
    }
    static const char application[] = "NETSCAPE2.0";
    static const uint8_t loop_for_ever[] = {1, 0, 0};
    GifFileType *gif = self->gif;
    EGifSetGifVersion(gif, true);
    return EGifPutScreenDesc(gif, (int)self->painter.width, (int)self->painter.height, 8, 0, &palette) &&
           EGifPutExtensionLeader(gif, APPLICATION_EXT_FUNC_CODE) &&
           EGifPutExtensionBlock(gif, sizeof application - 1, application) &&
           EGifPutExtensionBlock(gif, sizeof loop_for_ever, loop_for_ever) && EGifPutExtensionTrailer(gif);
}

static lifesimd_status start(gif_writer *self, ls_rect area, ls_theme theme)
{
    ls_context *ctx = self->out->ctx;
    LS_TRY(ls_painter_start(&self->painter, ctx, area));
    self->indices = ls_alloc(ctx, (uint64_t)self->painter.width);
    LS_TRY(ctx->status);
    self->gif = EGifOpen(self, put_bytes, NULL);
    return check(self, self->gif && put_header(self, theme));
}

static int delay_for(const ls_bytes *out, const ls_write_options *options)
{
    const double fps = options->style.fps;
    if (fps * LEAST_DELAY > 100)
        ls_warn(out->ctx, "%s: a GIF plays at most %d frames a second; give --every to make it faster",
                out->name, 100 / LEAST_DELAY);
    if (fps > 0)
        return (int)ls_max(lround(100 / fps), LEAST_DELAY);
    return (int)ls_clamp((int64_t)(SHORTEST_LOOP / ls_max_u(options->frames, 1)), FASTEST_DELAY,
                         SLOWEST_DELAY);
}

static lifesimd_status open_sink(ls_bytes *out, const ls_meta *meta, const ls_write_options *options,
                                 ls_sink **sink)
{
    ls_picture_layout layout;
    LS_TRY(ls_picture_lay_out(out->ctx, out->name, &sizes, meta->area, options, &layout));
    gif_writer *self = ls_alloc(out->ctx, sizeof *self);
    if (!self)
        return LIFESIMD_ENOMEM;
    self->painter = (ls_painter){{.finish = finish, .close = close_writer}, layout, .put_row = put_row};
    self->out = out;
    self->bits = layout.scale.cells == 1 && !layout.lines ? 1 : SHADE_BITS;
    self->delay = delay_for(out, options);
    const lifesimd_status status = start(self, meta->area, options->style.theme);
    /* An earlier sink has written the same header. */
    self->buffered = options->written_bytes ? 0 : self->buffered;
    self->offset = options->written_bytes;
    if (status == LIFESIMD_OK)
        *sink = &self->painter.sink;
    else
        close_writer(&self->painter.sink);
    return status;
}

const ls_format ls_format_gif = {
    .name = "gif",
    .suffixes = ".gif",
    .binary = true,
    .animated = true,
    .picture = &sizes,
    .most_later_frames = 10000, /* At 25 frames a second, these last nearly seven minutes. */
    .open_sink = open_sink,
};
