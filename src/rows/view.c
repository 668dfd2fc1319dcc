#include "rows/view.h"

#include "base/bits.h"
#include "base/memory.h"
#include "rows/copies.h"

enum {
    BOUNCE_BYTES = 8192,
    LEAST_MARGIN_CELLS = 32768, /* Less empty space beside a source is quicker to read than to skip. */
};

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
        LS_TRY(ls_read_copies(view->inner, &view->grid, inside, rows + (size_t)(inside.y - rect.y) * stride,
                              stride, inside.x - rect.x));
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
