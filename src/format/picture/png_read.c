/* PNG: reading, at any depth. The cells go to a store, because interlaced rows come in seven passes. */
#include "format/picture/png_link.h"

#include "base/bits.h"
#include "base/memory.h"
#include "base/numbers.h"
#include "format/stamp.h"
#include "rows/placement.h"

#include <inttypes.h>
#include <string.h>

#define SPACES " \t\r\n"

enum { BATCH_BYTES = 16384 };

/* Some rows of a store. One in scratch would cost a system call for each row that went on its own. */
typedef struct {
    ls_store *store;
    ls_rect held;
    bool changed;
    uint8_t *rows;
} batch;

typedef struct {
    ls_png link;
    ls_png_texts texts;
    bool stamped_early; /* Our text chunk was known before the pixels came. */
    ls_board *board;
    batch cells;
    int64_t columns, rows;
    int64_t side;   /* The pixels along a cell. The middle one decides. */
    int64_t margin; /* The cells on each side that are no part of the board. */
    ls_theme theme;
    bool interlaced;
    bool packed;   /* libpng's rows are rows of cells. Otherwise each pixel is a grey and an alpha. */
    bool deep;     /* These have 16 bits each, and not 8. */
    bool coloured; /* A pixel has red, green and blue in place of the grey, because there is a theme. */
    uint32_t lightest, darkest;
    uint32_t least_alpha, most_alpha;
    uint8_t *pixels;
} png_reader;

/* What our own text chunk says of the picture. */
typedef struct {
    uint64_t width, height, side, margin;
    bool overview;
    const char *theme;
} drawing;

static size_t batch_bytes(int64_t width)
{
    return ls_max_u(BATCH_BYTES, ls_row_bytes(width));
}

static lifesimd_status flush(batch *self)
{
    ls_sink *sink = &self->store->sink;
    const bool changed = self->changed;
    self->changed = false;
    return changed ? sink->write(sink, self->held, self->rows, ls_row_bytes(sink->width)) : LIFESIMD_OK;
}

/* Unless the store is read, a row must be one that has not been written yet. */
static lifesimd_status fetch_row(batch *self, int64_t y, bool reads, uint8_t **row)
{
    ls_source *source = &self->store->source;
    const size_t stride = ls_row_bytes(source->width);
    if (y < self->held.y || y >= self->held.y + self->held.height) {
        LS_TRY(flush(self));
        self->held =
            ls_piece_at((ls_rect){0, 0, source->width, source->height}, 0, y, batch_bytes(source->width));
        if (reads)
            LS_TRY(source->read(source, self->held, self->rows, stride));
        else
            memset(self->rows, 0, stride * (size_t)self->held.height);
    }
    *row = self->rows + (size_t)(y - self->held.y) * stride;
    return LIFESIMD_OK;
}

static void note_drawing(const char *word, drawing *drawn)
{
    const char *size = ls_stamp_value(word, "size");
    if (size && ls_scan_unsigned(&size, &drawn->width) && *size++ == 'x')
        ls_scan_unsigned(&size, &drawn->height);
    const char *scale = ls_stamp_value(word, "scale");
    if (scale && ls_scan_unsigned(&scale, &drawn->side))
        drawn->overview = *scale == '/';
    const char *margin = ls_stamp_value(word, "margin");
    if (margin)
        ls_scan_unsigned(&margin, &drawn->margin);
    if (ls_stamp_value(word, "theme"))
        drawn->theme = ls_stamp_value(word, "theme");
}

static bool fills(const drawing *drawn, uint64_t cells, int64_t pixels)
{
    const uint64_t with_margins = ls_add_saturated(cells, ls_multiply_saturated(drawn->margin, 2));
    return cells && ls_multiply_saturated(with_margins, drawn->side) == (uint64_t)pixels;
}

/* Applies our text chunk if it has come, and finds the size in cells. */
static lifesimd_status read_stamp(png_reader *self)
{
    const ls_bytes *in = self->link.bytes;
    char words[LS_PNG_TEXT_BYTES];
    memcpy(words, self->texts.stamp, sizeof words);
    drawing drawn = {0};
    char *rest = NULL;
    for (char *word = strtok_r(words, SPACES, &rest); word; word = strtok_r(NULL, SPACES, &rest)) {
        LS_TRY(ls_stamp_apply(in->ctx, in->name, word, &self->board->meta));
        note_drawing(word, &drawn);
    }
    if (drawn.overview)
        return ls_fail(
            in->ctx, LIFESIMD_EDATA,
            "%s: this picture is an overview, which does not hold the cells; write it with --scale 1",
            in->name);
    if (drawn.theme && !ls_theme_read(drawn.theme, &self->theme))
        return ls_fail(in->ctx, LIFESIMD_EDATA, "%s: the theme '%s' is not two colours in hex", in->name,
                       drawn.theme);
    self->side = 1;
    if (drawn.side && fills(&drawn, drawn.width, self->columns) && fills(&drawn, drawn.height, self->rows)) {
        self->side = (int64_t)drawn.side;
        self->margin = (int64_t)drawn.margin;
    } else if (drawn.side) {
        ls_warn(in->ctx, "%s: the picture has been resized, so each pixel is read as a cell", in->name);
    }
    ls_meta *meta = &self->board->meta;
    meta->area.width = self->columns / self->side - 2 * self->margin;
    meta->area.height = self->rows / self->side - 2 * self->margin;
    return ls_stamp_settle(in->ctx, in->name, meta);
}

static lifesimd_status read_header(png_reader *self)
{
    png_structp png = self->link.png;
    png_infop info = self->link.info;
    /* Other chunks change no cell. As they are skipped and not held, they may have any size. */
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    png_set_chunk_malloc_max(png, 0);
    png_set_crc_action(png, PNG_CRC_ERROR_QUIT, PNG_CRC_ERROR_QUIT);
    png_read_info(png, info);
    self->columns = png_get_image_width(png, info);
    self->rows = png_get_image_height(png, info);
    self->interlaced = png_get_interlace_type(png, info) != PNG_INTERLACE_NONE;
    return read_stamp(self);
}

static size_t pixel_bytes(const png_reader *self)
{
    return self->deep || self->coloured ? 4 : 2;
}

static lifesimd_status prepare_rows(png_reader *self)
{
    png_structp png = self->link.png;
    png_infop info = self->link.info;
    self->coloured = !ls_theme_is_light(self->theme);
    self->packed = self->side == 1 && !self->margin && !self->coloured && !self->interlaced &&
                   png_get_bit_depth(png, info) == 1 &&
                   png_get_color_type(png, info) == PNG_COLOR_TYPE_GRAY &&
                   !png_get_valid(png, info, PNG_INFO_tRNS);
    if (self->packed) {
        png_set_invert_mono(png);
    } else if (self->coloured) {
        png_set_expand(png);
        png_set_strip_16(png);
        png_set_gray_to_rgb(png);
        png_set_add_alpha(png, UINT16_MAX, PNG_FILLER_AFTER);
    } else {
        png_set_expand(png);
        self->deep = png_get_bit_depth(png, info) == 16;
        if (png_get_color_type(png, info) & PNG_COLOR_MASK_COLOR)
            png_set_rgb_to_gray_fixed(png, PNG_ERROR_ACTION_NONE, -1, -1);
        png_set_add_alpha(png, UINT16_MAX, PNG_FILLER_AFTER);
    }
    /* libpng has two rows, in which it may widen a pixel to four channels, and we have one of each kind. */
    ls_context *ctx = self->board->ctx;
    const uint64_t columns = (uint64_t)self->columns;
    const uint64_t widest_pixel_bytes = png_get_bit_depth(png, info) > 8 ? 8 : 4;
    const uint64_t column_bytes = 2 * widest_pixel_bytes + pixel_bytes(self);
    ls_budget_foresee(ctx, self->packed ? columns / 2 : column_bytes * columns + columns / 8);
    png_read_update_info(png, info);

    const ls_rect area = self->board->meta.area;
    self->pixels = ls_alloc(ctx, png_get_rowbytes(png, info));
    self->cells.rows = ls_alloc(ctx, batch_bytes(area.width));
    LS_TRY(ctx->status);
    ls_budget_foresee(ctx, 0);
    LS_TRY(ls_store_open(ctx, area.width, area.height, LS_STORE_EXTRA, &self->cells.store));
    ls_board_set_cells(self->board, &ls_form_rows, &self->cells.store->source);
    return LIFESIMD_OK;
}

#define MIDDLE_GREY ((uint32_t)UINT16_MAX * UINT16_MAX / 2)

/* A theme's live colour counts as black, and its dead one as white. */
static void make_grey(const png_reader *self, uint8_t *pixel)
{
    const ls_colour colour = {{pixel[LS_RED], pixel[LS_GREEN], pixel[LS_BLUE]}};
    pixel[0] = (uint8_t)(UINT8_MAX - ls_theme_shade(self->theme, colour));
    pixel[1] = pixel[LS_CHANNELS];
}

/* Whether the pixel is dark when it lies on white. It also widens the ranges that were seen. */
static bool is_live(png_reader *self, const uint8_t *pixel)
{
    const bool deep = self->deep;
    const uint32_t grey = (uint32_t)pixel[0] << 8 | pixel[deep];
    const uint32_t alpha = (uint32_t)pixel[deep ? 2 : 1] << 8 | pixel[deep ? 3 : 1];
    const uint32_t darkness = (UINT16_MAX - grey) * alpha;
    self->lightest = (uint32_t)ls_min_u(self->lightest, darkness);
    self->darkest = (uint32_t)ls_max_u(self->darkest, darkness);
    self->least_alpha = (uint32_t)ls_min_u(self->least_alpha, alpha);
    self->most_alpha = (uint32_t)ls_max_u(self->most_alpha, alpha);
    return darkness > MIDDLE_GREY;
}

/* An array of 0 and 1 that was saved as greys is all but black, and white on nothing is all white. */
static void check_contrast(const png_reader *self)
{
    const bool all_live = self->lightest > MIDDLE_GREY;
    const bool differ = self->lightest < self->darkest || self->least_alpha < self->most_alpha;
    if (differ && (all_live || self->darkest <= MIDDLE_GREY))
        ls_warn(self->board->ctx,
                "%s: the pixels differ, but all are %s than middle grey, so all cells are alike; save the "
                "picture in opaque black and white",
                self->link.bytes->name, all_live ? "darker" : "lighter");
}

/* The pixels that were just read stand in every `step`th column from `first`. y counts the margin too. */
static lifesimd_status store_row(png_reader *self, int64_t y, int64_t first, int64_t step)
{
    const int64_t side = self->side;
    const ls_rect area = self->board->meta.area;
    uint8_t *cells = NULL;
    if (y >= self->margin && y - self->margin < area.height) {
        LS_TRY(fetch_row(&self->cells, y - self->margin, self->interlaced, &cells));
        self->cells.changed = true;
    }
    if (cells && self->packed) {
        memcpy(cells, self->pixels, ls_row_bytes(self->columns));
        ls_rows_clear_padding(cells, 0, self->columns, 1);
        return LIFESIMD_OK;
    }
    uint8_t *pixel = self->pixels;
    for (int64_t x = first; x < self->columns; x += step, pixel += pixel_bytes(self)) {
        if (x % side != side / 2)
            continue;
        if (self->coloured)
            make_grey(self, pixel);
        if (!is_live(self, pixel))
            continue;
        const int64_t column = x / side - self->margin;
        if (!cells || column < 0 || column >= area.width)
            return ls_fail(self->board->ctx, LIFESIMD_EDATA,
                           "%s: the pixel at %" PRId64 ",%" PRId64
                           " is a live cell in the margin, which is no part of the board; erase it",
                           self->link.bytes->name, x, y * side + side / 2);
        cells[column / 8] |= (uint8_t)(0x80 >> column % 8);
    }
    return LIFESIMD_OK;
}

/* `grid` holds the first column and row of the pass, and the steps between them. */
static lifesimd_status read_pass(png_reader *self, ls_rect grid)
{
    for (int64_t y = grid.y; grid.x < self->columns && y < self->rows; y += grid.height) {
        LS_TRY(ls_poll(self->board->ctx));
        png_read_row(self->link.png, self->pixels, NULL);
        if (y % self->side == self->side / 2)
            LS_TRY(store_row(self, y / self->side, grid.x, grid.width));
    }
    return flush(&self->cells);
}

static lifesimd_status read_picture(png_reader *self)
{
    LS_TRY(read_header(self));
    self->stamped_early = self->texts.stamp[0];
    LS_TRY(prepare_rows(self));
    if (!self->interlaced)
        LS_TRY(read_pass(self, (ls_rect){0, 0, 1, 1}));
    for (int pass = 0; self->interlaced && pass < PNG_INTERLACE_ADAM7_PASSES; pass++)
        LS_TRY(read_pass(self, (ls_rect){PNG_PASS_START_COL(pass), PNG_PASS_START_ROW(pass),
                                         PNG_PASS_COL_OFFSET(pass), PNG_PASS_ROW_OFFSET(pass)}));
    png_read_end(self->link.png, self->link.info);
    if (self->stamped_early || !self->texts.stamp[0])
        check_contrast(self);
    return LIFESIMD_OK;
}

static lifesimd_status read_guarded(png_reader *self, ls_bytes *in)
{
    LS_TRY(ls_png_open(&self->link, in, false));
    self->link.texts = &self->texts;
    if (setjmp(png_jmpbuf(self->link.png)))
        return in->ctx->status;
    return read_picture(self);
}

/* `stamp` is given if it is known, and returned if it came only after the pixels. It is otherwise empty. */
static lifesimd_status read_once(ls_bytes *in, ls_board *board, char stamp[LS_PNG_TEXT_BYTES])
{
    png_reader reader = {.board = board, .lightest = UINT32_MAX, .least_alpha = UINT32_MAX};
    memcpy(reader.texts.stamp, stamp, LS_PNG_TEXT_BYTES);
    const lifesimd_status status = read_guarded(&reader, in);
    if (!reader.stamped_early)
        memcpy(stamp, reader.texts.stamp, LS_PNG_TEXT_BYTES);
    ls_free(in->ctx, reader.cells.rows);
    ls_free(in->ctx, reader.pixels);
    ls_png_close(&reader.link);
    return status;
}

/* The stamp says which pixels are cells, and in what colours. If an editor has moved it behind them, they are
 * read again. */
static lifesimd_status read_file(ls_bytes *in, const ls_read_options *options, ls_board *board)
{
    (void)options;
    char stamp[LS_PNG_TEXT_BYTES] = "";
    LS_TRY(read_once(in, board, stamp));
    if (!*stamp)
        return LIFESIMD_OK;
    ls_board_set_cells(board, &ls_form_rows, NULL);
    return read_once(in, board, stamp);
}

lifesimd_status ls_png_read(ls_bytes *in, const ls_read_options *options, ls_board *board)
{
    return ls_read_positional(in, options, board, read_file);
}
