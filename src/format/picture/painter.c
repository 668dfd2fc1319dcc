#include "format/picture/painter.h"

#include "base/bits.h"
#include "base/memory.h"

#include <math.h>

enum {
    LEAST_SPECK_SIDE = 8,   /* From here on, a whole small pattern is one pixel, which must not be faint. */
    SPECK_ROOM_PIXELS = 16, /* The gaps in thin ash are shorter, by one measure or the other. */
    SPECK_ROOM_CELLS = 512,
};
enum { LINE_SHADE = 40, CELL_PIXELS_PER_LINE_PIXEL = 20 };
enum { LEAST_BULK_CELLS = 512 }; /* Fewer are counted faster a word at a time. */

/* Smaller pixels, and those with fewer live bytes, are quicker to read than to count by their corners. */
enum { LEAST_COUNTED_SIDE = 128, LEAST_COUNTED_BYTES = 1 };

/* Corners are counted down each column of a band of so many rows. The source then meets the same few lines
 * again and again, and need not remember much. */
enum { BAND_ROWS = 32 };

uint64_t ls_painter_row_bytes(const ls_painter *painter, int64_t width)
{
    const int64_t columns = ls_picture_side(painter->layout, width);
    return painter->packed ? ls_row_bytes(columns) : (uint64_t)columns;
}

static size_t row_bytes(const ls_painter *painter)
{
    return ls_painter_row_bytes(painter, painter->sink.width);
}

/* The product has a copy of the cells in each byte, shifted so that each cell is the top bit of one. */
static void spread(uint8_t *pixels, const uint8_t *cells, int64_t width)
{
    for (int64_t i = 0; i < width / 8; i++) {
        const uint64_t ones = cells[i] * UINT64_C(0x8040201008040201) >> 7 & UINT64_C(0x0101010101010101);
        memcpy(pixels + 8 * i, &(uint64_t){ones * UINT8_MAX}, sizeof ones);
    }
    for (int64_t x = width / 8 * 8; x < width; x++)
        pixels[x] = cells[x / 8] << x % 8 & 0x80 ? UINT8_MAX : 0;
}

static void magnify(ls_painter *painter, int64_t from, const uint8_t *cells, int64_t width)
{
    const int64_t side = painter->layout.scale.pixels;
    if (side == 1) {
        if (painter->packed)
            memcpy(painter->pixels + from / 8, cells, ls_row_bytes(width));
        else
            spread(painter->pixels + from, cells, width);
        return;
    }
    for (int64_t x = 0; x < width; x += 64) {
        for (uint64_t word = ls_row_word(cells, x, width); word; word &= word - 1) {
            const int64_t column = (from + x + 63 - __builtin_ctzll(word)) * side;
            if (painter->packed)
                ls_bits_set(painter->pixels, column, side);
            else
                memset(painter->pixels + column, UINT8_MAX, (size_t)side);
        }
    }
}

static void count(ls_painter *painter, int64_t from, const uint8_t *cells, int64_t width)
{
    const int64_t side = painter->layout.scale.cells;
    uint64_t *counter = painter->counts + from / side;
    int64_t end = side - from % side; /* Of the counter's pixel. */
    for (int64_t x = 0; x < width; x += 64) {
        const int64_t within_pixel = (ls_min(end, width) - x) / 64 * 64;
        if (within_pixel >= LEAST_BULK_CELLS) {
            *counter += ls_bits_count(cells + x / 8, (size_t)within_pixel / 8);
            x += within_pixel - 64;
            continue;
        }
        uint64_t word = ls_row_word(cells, x, width);
        for (; word && end < x + 64; end += side, counter++) {
            const uint64_t later = end > x ? word & UINT64_MAX >> (end - x) : word;
            *counter += (uint64_t)__builtin_popcountll(word ^ later);
            word = later;
        }
        if (word)
            *counter += (uint64_t)__builtin_popcountll(word);
    }
}

/* The shade of one live cell. In a coarse overview, that one pixel may be all there is to see. */
static double faintest(int64_t side)
{
    const int64_t doublings = 63 - __builtin_clzll((uint64_t)side);
    return (double)ls_clamp(32 * doublings - 128, 64, 160);
}

/* Whether a pixel with live cells is one of at most two, with room on both sides as far as the row goes. */
static bool stands_alone(const ls_painter *painter, int64_t column)
{
    const int64_t room = ls_max(SPECK_ROOM_PIXELS, SPECK_ROOM_CELLS / painter->layout.scale.cells);
    const int64_t end = ls_min(painter->columns, column + room + 1);
    int64_t live = 0;
    for (int64_t i = ls_max(0, column - room); i < end; i++)
        if (painter->counts[i] && (i < column - 1 || i > column + 1 || ++live > 2))
            return false;
    return painter->columns > room;
}

/* The square root spends the shades on low densities, where Life spends its time. */
static void shade(ls_painter *painter, int64_t cell_rows)
{
    const int64_t side = painter->layout.scale.cells;
    const double least = faintest(side);
    for (int64_t i = 0; i < painter->columns; i++) {
        if (!painter->counts[i])
            continue;
        const double cells = (double)cell_rows * (double)ls_min(side, painter->sink.width - i * side);
        const double density = ldexp((double)painter->counts[i], painter->count_shift) / cells;
        const bool speck = side >= LEAST_SPECK_SIDE && stands_alone(painter, i);
        painter->pixels[i] = speck ? UINT8_MAX : (uint8_t)(least + (UINT8_MAX - least) * sqrt(density));
    }
    memset(painter->counts, 0, (size_t)painter->columns * sizeof *painter->counts);
}

static void draw_lines(const ls_painter *painter, int64_t y)
{
    const int64_t side = painter->layout.scale.pixels;
    const size_t thickness = (size_t)ls_max(1, side / CELL_PIXELS_PER_LINE_PIXEL);
    if (y >= side && (size_t)(y % side) < thickness)
        memset(painter->finished, LINE_SHADE, (size_t)painter->width);
    for (int64_t x = side; x < painter->width; x += side)
        memset(painter->finished + x, LINE_SHADE, thickness);
}

/* Gives the owner row y of the picture, with the board's present pixels if it lies within the border. */
static lifesimd_status finish_row(ls_painter *painter, int64_t y)
{
    LS_TRY(ls_poll(painter->sink.ctx));
    if (!painter->finished)
        return painter->put_row(painter, y, painter->pixels);
    const int64_t border = (painter->height - painter->rows) / 2;
    memset(painter->finished, 0, (size_t)painter->width);
    if (y >= border && y < border + painter->rows)
        memcpy(painter->finished + border, painter->pixels, (size_t)painter->columns);
    if (painter->layout.lines)
        draw_lines(painter, y);
    return painter->put_row(painter, y, painter->finished);
}

/* The first and the last rows of the board bring the border with them. */
static lifesimd_status finish_rows(ls_painter *painter, int64_t top, int64_t bottom)
{
    const int64_t border = (painter->height - painter->rows) / 2;
    const int64_t end = bottom == painter->rows ? painter->height : border + bottom;
    for (int64_t y = top ? border + top : 0; y < end; y++)
        LS_TRY(finish_row(painter, y));
    return LIFESIMD_OK;
}

/* The cells of rows from `top` to `bottom` are complete, and only the first may hold a live one. */
static lifesimd_status end_rows(ls_painter *painter, int64_t top, int64_t bottom)
{
    const ls_scale scale = painter->layout.scale;
    for (int64_t band = top / scale.cells; band * scale.cells < bottom; band++) {
        const int64_t cell_rows = ls_min(scale.cells, painter->sink.height - band * scale.cells);
        if (band * scale.cells + cell_rows > bottom)
            break;
        if (painter->counts)
            shade(painter, cell_rows);
        LS_TRY(finish_rows(painter, band * scale.pixels, (band + 1) * scale.pixels));
        memset(painter->pixels, 0, row_bytes(painter));
    }
    return LIFESIMD_OK;
}

static lifesimd_status paint_nothing(ls_sink *sink, ls_rect rect)
{
    if (rect.x + rect.width < sink->width)
        return LIFESIMD_OK;
    return end_rows((ls_painter *)sink, rect.y, rect.y + rect.height);
}

static lifesimd_status paint(ls_sink *sink, ls_rect rect, const uint8_t *rows, size_t stride)
{
    ls_painter *painter = (ls_painter *)sink;
    for (int64_t y = rect.y; y < rect.y + rect.height; y++, rows += stride) {
        if (!ls_bits_all_zero(rows, ls_row_bytes(rect.width)))
            (painter->counts ? count : magnify)(painter, rect.x, rows, rect.width);
        LS_TRY(paint_nothing(sink, (ls_rect){rect.x, y, rect.width, 1}));
    }
    return LIFESIMD_OK;
}

/* Counts the pixels of the band that starts at cell row `top`, from the cells before their corners. */
static lifesimd_status count_band(ls_painter *painter, ls_source *source, int64_t top, int64_t rows,
                                  uint64_t *counts)
{
    const int64_t side = painter->layout.scale.cells;
    ls_count to_the_left[BAND_ROWS] = {0};
    for (int64_t i = 0; i <= painter->columns; i++) {
        const int64_t x = i < painter->columns ? i * side : source->width;
        ls_count above = 0;
        LS_TRY(source->count_before(source, x, top, &above));
        for (int64_t row = 0, y = top; row < rows; row++) {
            ls_count before = 0;
            y = ls_min(y + side, source->height);
            LS_TRY(source->count_before(source, x, y, &before));
            const ls_count cells = before - above - to_the_left[row];
            if (i)
                counts[row * painter->columns + i - 1] =
                    cells ? (uint64_t)((cells - 1) >> painter->count_shift) + 1 : 0;
            to_the_left[row] = before - above;
            above = before;
        }
    }
    return LIFESIMD_OK;
}

static lifesimd_status paint_bands(ls_painter *painter, ls_source *source, int64_t band_rows,
                                   uint64_t *counts)
{
    const int64_t side = painter->layout.scale.cells;
    for (int64_t row = 0; row < painter->rows; row++) {
        if (row % band_rows == 0)
            LS_TRY(count_band(painter, source, row * side, ls_min(band_rows, painter->rows - row), counts));
        memcpy(painter->counts, counts + row % band_rows * painter->columns,
               (size_t)painter->columns * sizeof *counts);
        LS_TRY(end_rows(painter, row * side, ls_min((row + 1) * side, source->height)));
    }
    return LIFESIMD_OK;
}

/* An overview of many cells has its pixels counted, if the source can do that without reading them. */
static lifesimd_status paint_whole(ls_sink *sink, ls_source *source, bool *taken)
{
    ls_painter *painter = (ls_painter *)sink;
    const int64_t side = painter->layout.scale.cells;
    *taken =
        source->count_before && side >= LEAST_COUNTED_SIDE &&
        (double)source->live_bytes > LEAST_COUNTED_BYTES * (double)painter->columns * (double)painter->rows;
    if (!*taken)
        return LIFESIMD_OK;
    const uint64_t row_bytes = (uint64_t)painter->columns * sizeof *painter->counts;
    const int64_t band_rows = (int64_t)ls_min_u(1 + ls_budget_spare(sink->ctx) / 4 / row_bytes, BAND_ROWS);
    uint64_t *counts = ls_alloc(sink->ctx, (uint64_t)band_rows * row_bytes);
    painter->count_shift = (int32_t)ls_max(0, 2 * (64 - __builtin_clzll((uint64_t)side)) - 63);
    const lifesimd_status status = counts ? paint_bands(painter, source, band_rows, counts) : LIFESIMD_ENOMEM;
    painter->count_shift = 0;
    ls_free(sink->ctx, counts);
    return status;
}

lifesimd_status ls_painter_start(ls_painter *painter, ls_context *ctx, ls_rect area)
{
    ls_sink *sink = &painter->sink;
    sink->ctx = ctx;
    sink->width = area.width;
    sink->height = area.height;
    sink->write = paint;
    sink->zeros = paint_nothing;
    sink->take_whole = paint_whole;
    painter->columns = ls_scaled(area.width, painter->layout.scale);
    painter->rows = ls_scaled(area.height, painter->layout.scale);
    painter->width = ls_picture_side(painter->layout, area.width);
    painter->height = ls_picture_side(painter->layout, area.height);
    painter->pixels = ls_alloc(ctx, row_bytes(painter));
    if (painter->layout.lines || painter->layout.border)
        painter->finished = ls_alloc(ctx, (uint64_t)painter->width);
    if (painter->layout.scale.cells > 1)
        painter->counts =
            ls_alloc(ctx, ls_multiply_saturated((uint64_t)painter->columns, sizeof *painter->counts));
    return ctx->status;
}

void ls_painter_end(ls_painter *painter)
{
    ls_free(painter->sink.ctx, painter->counts);
    ls_free(painter->sink.ctx, painter->finished);
    ls_free(painter->sink.ctx, painter->pixels);
}
