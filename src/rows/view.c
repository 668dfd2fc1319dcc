#include "rows/view.h"

#include "base/bits.h"
#include "base/memory.h"

enum {
    BOUNCE_BYTES = 8192,
    BOUNCE_SIDE = 256,          /* A square of cells that fills as many. */
    LEAST_MARGIN_CELLS = 32768, /* Less empty space beside a source is quicker to read than to skip. */
};

/* Reads any rectangle inside the source to the cells of `rows` from to_x on. It may spoil the rest of the
 * last byte. */
static lifesimd_status read_shifted(ls_source *source, ls_rect rect, uint8_t *rows, size_t stride,
                                    int64_t to_x)
{
    if (rect.x % 8 == 0 && to_x % 8 == 0) {
        rect.width = ls_min(8 * (int64_t)ls_row_bytes(rect.width), source->width - rect.x);
        return source->read(source, rect, rows + to_x / 8, stride);
    }
    uint8_t bounce[BOUNCE_BYTES];
    const int64_t shift = rect.x % 8;
    const int64_t most_cells = 8 * (BOUNCE_BYTES - 1);
    const size_t bounce_stride = ls_row_bytes(shift + ls_min(rect.width, most_cells));
    const int64_t most_rows = (int64_t)(BOUNCE_BYTES / bounce_stride);
    for (int64_t y = 0; y < rect.height; y += most_rows) {
        for (int64_t x = 0; x < rect.width; x += most_cells) {
            const int64_t cells = ls_min(rect.width - x, most_cells);
            const ls_rect piece = {rect.x + x - shift, rect.y + y, shift + cells,
                                   ls_min(rect.height - y, most_rows)};
            LS_TRY(read_shifted(source, piece, bounce, bounce_stride, 0));
            for (size_t i = 0; i < (size_t)piece.height; i++)
                ls_bits_copy(rows + ((size_t)y + i) * stride, to_x + x, bounce + i * bounce_stride, shift,
                             cells);
        }
    }
    return LIFESIMD_OK;
}

static ls_rect shown_size(ls_copy_of_cells copy)
{
    return copy.transposed ? (ls_rect){0, 0, copy.cells.height, copy.cells.width}
                           : (ls_rect){0, 0, copy.cells.width, copy.cells.height};
}

/* The most of a piece that can be mirrored, or transposed, at once. */
static ls_rect block_of(ls_copy_of_cells copy)
{
    const ls_rect piece = shown_size(copy);
    const int64_t width = ls_min(piece.width, copy.transposed ? BOUNCE_SIDE : 8 * BOUNCE_BYTES);
    const int64_t most_rows = copy.transposed ? BOUNCE_SIDE : BOUNCE_BYTES / 8 / ls_divide_up(width, 64);
    return (ls_rect){0, 0, width, ls_min(piece.height, most_rows)};
}

/* As read_shifted, for one such block. */
__attribute__((noinline)) static lifesimd_status read_block(ls_source *source, ls_copy_of_cells copy,
                                                            uint8_t *rows, size_t stride, int64_t to_x)
{
    uint8_t bounce[2][BOUNCE_BYTES];
    const ls_rect size = shown_size(copy);
    const size_t words = (size_t)ls_divide_up(size.width, 64);
    const size_t read_stride = copy.transposed ? ls_row_bytes(size.height) : 8 * words;
    memset(bounce[copy.transposed], 0, read_stride * (copy.transposed ? 64 * words : (size_t)size.height));
    LS_TRY(read_shifted(source, copy.cells, bounce[copy.transposed], read_stride, 0));
    if (copy.transposed)
        ls_rows_transpose(bounce[0], 8 * words, bounce[1], read_stride);
    for (int64_t y = 0; y < size.height; y++, rows += stride) {
        uint8_t *row = bounce[0] + 8 * words * (size_t)(copy.mirrored_y ? size.height - 1 - y : y);
        if (copy.mirrored_x)
            ls_row_mirror(row, words);
        ls_bits_copy(rows, to_x, row, copy.mirrored_x ? 64 * (int64_t)words - size.width : 0, size.width);
    }
    return LIFESIMD_OK;
}

static bool is_upright(ls_copy_of_cells copy)
{
    return !copy.transposed && !copy.mirrored_x && !copy.mirrored_y;
}

/* As read_shifted, for a rectangle of one copy of the source. */
static lifesimd_status read_copy(const ls_view *view, ls_rect rect, uint8_t *rows, size_t stride,
                                 int64_t to_x)
{
    ls_source *inner = view->inner;
    const ls_copy_of_cells copy = ls_grid_shows(&view->grid, inner->width, inner->height, rect);
    if (is_upright(copy))
        return read_shifted(inner, copy.cells, rows, stride, to_x);
    const ls_rect most = block_of(copy);
    for (int64_t y = 0; y < rect.height; y += most.height) {
        for (int64_t x = 0; x < rect.width; x += most.width) {
            const ls_rect block =
                ls_rect_intersect(rect, (ls_rect){rect.x + x, rect.y + y, most.width, most.height});
            LS_TRY(read_block(inner, ls_grid_shows(&view->grid, inner->width, inner->height, block),
                              rows + (size_t)y * stride, stride, to_x + x));
        }
    }
    return LIFESIMD_OK;
}

/* The part of a rectangle, from x on, that lies in the same copy as its top left cell. */
static ls_rect piece_at(const ls_view *view, ls_rect rect, int64_t x)
{
    const ls_rect rest = {x, rect.y, rect.x + rect.width - x, rect.height};
    const ls_rect size =
        shown_size(ls_grid_shows(&view->grid, view->inner->width, view->inner->height, rest));
    return (ls_rect){x, rect.y, size.width, size.height};
}

/* As read_shifted, for a rectangle that may run through any number of copies. A shift staggers those, so the
 * rows go in bands that end wherever a copy does. */
static lifesimd_status read_copies(const ls_view *view, ls_rect rect, uint8_t *rows, size_t stride,
                                   int64_t to_x)
{
    const int64_t right = rect.x + rect.width;
    for (ls_rect band; rect.height > 0;
         rect.y += band.height, rect.height -= band.height, rows += (size_t)band.height * stride) {
        band = rect;
        for (ls_rect piece = {.x = rect.x}; view->grid.shift && piece.x < right; piece.x += piece.width) {
            piece = piece_at(view, band, piece.x);
            band.height = piece.height;
        }
        for (ls_rect piece = {.x = rect.x}; piece.x < right; piece.x += piece.width) {
            piece = piece_at(view, band, piece.x);
            band.height = piece.height;
            LS_TRY(read_copy(view, piece, rows, stride, to_x + piece.x - rect.x));
        }
    }
    return LIFESIMD_OK;
}

/* The part of a rectangle, in the inner source's coordinates, that lies beyond no edge but joined ones. */
static ls_rect shown_part(const ls_view *view, ls_rect rect)
{
    const bool joined_x = view->grid.x == LS_AXIS_JOINED || ls_axis_is_askew(view->grid.x);
    const bool joined_y = view->grid.y == LS_AXIS_JOINED || ls_axis_is_askew(view->grid.y);
    return ls_rect_intersect(rect, (ls_rect){joined_x ? rect.x : 0, joined_y ? rect.y : 0,
                                             joined_x ? rect.width : view->inner->width,
                                             joined_y ? rect.height : view->inner->height});
}

static lifesimd_status read_view(ls_source *source, ls_rect rect, uint8_t *rows, size_t stride)
{
    const ls_view *view = (const ls_view *)source;
    rect.x += view->x;
    rect.y += view->y;
    const ls_rect inside = shown_part(view, rect);
    if (!ls_rect_equal(inside, rect))
        ls_rows_clear(rows, stride, ls_row_bytes(rect.width), rect.height);
    if (inside.height > 0)
        LS_TRY(read_copies(view, inside, rows + (size_t)(inside.y - rect.y) * stride, stride,
                           inside.x - rect.x));
    ls_rows_clear_padding(rows, stride, rect.width, rect.height);
    return LIFESIMD_OK;
}

/* A stretch of a view along one axis, within which the inner source neither ends nor starts again. */
typedef struct {
    int64_t from, end;
    int64_t shift; /* What to add for the inner source's coordinate. */
} stretch;

/* The first stretch from `at` on. It is empty if the source does not show again before `end`. */
static stretch stretch_from(ls_axis axis, int64_t size, int64_t origin, int64_t at, int64_t end)
{
    const int64_t shift = axis == LS_AXIS_JOINED ? ls_modulo(origin + at, size) - at : origin;
    return (stretch){ls_max(at, -shift), ls_min(end, size - shift), shift};
}

static stretch columns_from(const ls_view *view, int64_t x)
{
    return stretch_from(view->grid.x, view->inner->width, view->x, x, view->source.width);
}

static stretch rows_from(const ls_view *view, int64_t y)
{
    return stretch_from(view->grid.y, view->inner->height, view->y, y, view->source.height);
}

/* A source that does not know where it is empty may be live anywhere. */
static lifesimd_status inner_span(ls_source *inner, int64_t x, int64_t y, ls_rect *span)
{
    *span = (ls_rect){x, y, inner->width - x, x ? 1 : inner->height - y};
    return inner->next_live ? inner->next_live(inner, span) : LIFESIMD_OK;
}

/* Finds the next piece, from column x on, of the row that shows inner_y. Its width is 0 if there is none. */
static lifesimd_status next_piece(const ls_view *view, int64_t x, int64_t inner_y, ls_rect *piece)
{
    piece->width = 0;
    for (stretch part = columns_from(view, x); part.from < part.end; part = columns_from(view, part.end)) {
        ls_rect live;
        LS_TRY(inner_span(view->inner, (part.from + part.shift) / 8 * 8, inner_y, &live));
        if (live.height == 0 || live.y != inner_y || live.x - part.shift >= part.end)
            continue;
        const int64_t right = ls_min(live.x + live.width - part.shift, part.end);
        piece->x = ls_max(live.x - part.shift, part.from) / 8 * 8;
        piece->width = ls_min(8 * ls_divide_up(right, 8), view->source.width) - piece->x;
        break;
    }
    return LIFESIMD_OK;
}

static bool has_wide_margin(const ls_view *view)
{
    const stretch shown = columns_from(view, 0);
    return view->grid.x != LS_AXIS_JOINED &&
           view->source.width - ls_max(shown.end - shown.from, 0) >= LEAST_MARGIN_CELLS;
}

static lifesimd_status next_live(ls_source *source, ls_rect *span)
{
    const ls_view *view = (const ls_view *)source;
    const stretch columns = columns_from(view, 0);
    int64_t x = span->x;
    int64_t y = span->y;
    for (stretch rows; rows = rows_from(view, y), rows.from < rows.end && columns.from < columns.end; x = 0) {
        y = rows.from;
        if (x == 0) {
            ls_rect live;
            LS_TRY(inner_span(view->inner, 0, y + rows.shift, &live));
            y = live.height ? ls_min(live.y - rows.shift, rows.end) : rows.end;
            if (y == rows.end)
                continue;
            *span = (ls_rect){0, y, source->width, ls_min(live.height, rows.end - y)};
            if (live.width == view->inner->width && !has_wide_margin(view))
                return LIFESIMD_OK;
        }
        *span = (ls_rect){.y = y, .height = 1};
        LS_TRY(next_piece(view, x, y++ + rows.shift, span));
        if (span->width)
            return LIFESIMD_OK;
    }
    *span = (ls_rect){0};
    return LIFESIMD_OK;
}

ls_view ls_view_of(ls_source *inner, ls_rect window, const ls_grid *grid)
{
    ls_view view = {
        {inner->ctx, window.width, window.height, inner->positional, inner->concurrent, .read = read_view},
        inner,
        window.x,
        window.y,
        .grid = *grid,
    };
    view.source.in_memory = inner->in_memory;
    if (ls_grid_is_askew(grid) && !ls_rect_holds((ls_rect){0, 0, inner->width, inner->height}, window))
        return view;
    const ls_rect shown = shown_part(&view, window);
    if (inner->next_live || !ls_rect_equal(shown, window)) {
        view.source.next_live = next_live;
        view.source.live_bytes =
            ls_min_u(inner->next_live ? inner->live_bytes : UINT64_MAX,
                     ls_packed_bytes(has_wide_margin(&view) ? shown.width : window.width, shown.height));
    }
    return view;
}

static void close_view(ls_source *source)
{
    const ls_view *view = (const ls_view *)source;
    ls_source_close(view->owns_inner ? view->inner : NULL);
    ls_free(source->ctx, source);
}

lifesimd_status ls_view_open(ls_source *inner, ls_rect window, const ls_grid *grid, bool owns_inner,
                             ls_source **source)
{
    ls_view *view = ls_alloc(inner->ctx, sizeof *view);
    if (!view) {
        ls_source_close(owns_inner ? inner : NULL);
        return LIFESIMD_ENOMEM;
    }
    *view = ls_view_of(inner, window, grid);
    view->owns_inner = owns_inner;
    view->source.close = close_view;
    *source = &view->source;
    return LIFESIMD_OK;
}

/* The part of a rectangle that is passed on, in the inner sink's coordinates. */
static ls_rect kept(const ls_trim *trim, ls_rect rect)
{
    rect.x -= trim->x;
    rect.y -= trim->y;
    return ls_rect_intersect(rect, (ls_rect){0, 0, trim->inner->width, trim->inner->height});
}

/* The cells just past the cut would be the inner sink's padding, so the rows go through a copy. */
static lifesimd_status write_cut(ls_sink *sink, ls_rect rect, const uint8_t *rows, size_t stride)
{
    uint8_t bounce[BOUNCE_BYTES];
    const size_t bounce_stride = ls_min_u(ls_row_bytes(rect.width), BOUNCE_BYTES);
    const int64_t most_rows = (int64_t)(BOUNCE_BYTES / bounce_stride);
    for (int64_t y = 0; y < rect.height; y += most_rows) {
        for (int64_t x = 0; x < rect.width; x += 8 * BOUNCE_BYTES) {
            const ls_rect piece = {rect.x + x, rect.y + y, ls_min(rect.width - x, 8 * BOUNCE_BYTES),
                                   ls_min(rect.height - y, most_rows)};
            ls_rows_copy(bounce, bounce_stride, rows + (size_t)y * stride + x / 8, stride,
                         ls_row_bytes(piece.width), piece.height);
            ls_rows_clear_padding(bounce, bounce_stride, piece.width, piece.height);
            LS_TRY(sink->write(sink, piece, bounce, bounce_stride));
        }
    }
    return LIFESIMD_OK;
}

static lifesimd_status write_trimmed(ls_sink *sink, ls_rect rect, const uint8_t *rows, size_t stride)
{
    const ls_trim *trim = (const ls_trim *)sink;
    const ls_rect part = kept(trim, rect);
    if (part.width == 0 || part.height == 0)
        return LIFESIMD_OK;
    rows += (size_t)(part.y + trim->y - rect.y) * stride + (size_t)(part.x + trim->x - rect.x) / 8;
    const bool cut = part.width % 8 && part.x + trim->x + part.width < rect.x + rect.width;
    return (cut ? write_cut : trim->inner->write)(trim->inner, part, rows, stride);
}

static lifesimd_status zeros_trimmed(ls_sink *sink, ls_rect rect)
{
    const ls_trim *trim = (const ls_trim *)sink;
    return ls_sink_zeros(trim->inner, kept(trim, rect));
}

ls_trim ls_trim_of(ls_sink *inner, int64_t x, int64_t y, int64_t width, int64_t height)
{
    return (ls_trim){
        {inner->ctx, width, height, inner->positional, inner->concurrent, .write = write_trimmed,
         .zeros = zeros_trimmed},
        inner,
        x,
        y,
    };
}
