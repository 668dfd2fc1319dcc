/* Layouts in which each row follows the last without padding. Cells pass through a buffer. */
#include "rows/file/layout.h"

#include "base/bits.h"
#include "base/memory.h"

#define LEAST_BUFFER_BYTES (4 * LS_KIB)
#define MOST_BUFFER_BYTES (256 * LS_KIB)

struct ls_flat {
    ls_raster raster;
    int64_t capacity_cells;
    uint8_t shared_byte; /* Of a stream: the byte in which the last piece ended. */
    _Alignas(64) uint8_t buffer[];
};

/* Cells that are adjacent in the file: whole rows, or a part of one. */
typedef struct {
    ls_rect rect;   /* Within the rectangle that is being moved. */
    uint64_t first; /* Cells of the grid before these. */
    int64_t cells;
    int64_t skew; /* Of a stream: the bit of the buffer at which they start. */
} piece;

ls_flat *ls_flat_new(const ls_raster *raster)
{
    ls_context *ctx = raster->bytes->ctx;
    const size_t group_bytes = ls_raster_bytes_of(raster, 8);
    const size_t wanted =
        ls_min_u(ls_min_u(MOST_BUFFER_BYTES, ls_buffer_share(ctx) / 4), ls_raster_end(raster));
    const size_t groups = ls_max_u(LEAST_BUFFER_BYTES, wanted) / group_bytes;
    ls_flat *flat = ls_alloc(ctx, sizeof *flat + groups * group_bytes + 1);
    if (flat) {
        flat->raster = *raster;
        flat->capacity_cells = 8 * (int64_t)groups;
    }
    return flat;
}

/* It has no cells after the last. */
static piece piece_after(const ls_flat *flat, ls_rect rect, piece last)
{
    const int64_t width = flat->raster.width;
    const int64_t x = (last.rect.x + last.rect.width) % rect.width;
    const int64_t y = last.rect.y + (x ? 0 : last.rect.height);
    const int64_t across = ls_min(rect.width - x, flat->capacity_cells);
    const int64_t down = ls_min(rect.height - y, across == width ? flat->capacity_cells / width : 1);
    const uint64_t first = (uint64_t)(rect.y + y) * (uint64_t)width + (uint64_t)(rect.x + x);
    return (piece){{x, y, across, down}, first, across * down, (int64_t)(first % 8)};
}

static lifesimd_status load_stream(ls_flat *flat, ls_fetcher *fetcher, piece part, uint8_t *rows,
                                   size_t stride)
{
    const ls_raster *raster = &flat->raster;
    const size_t length = ls_row_bytes(part.skew + part.cells);
    const size_t kept = part.skew && !raster->bytes->positional;
    flat->buffer[0] = flat->shared_byte;
    LS_TRY(
        ls_fetch_piece(fetcher, raster->offset + part.first / 8 + kept, flat->buffer + kept, length - kept));
    flat->shared_byte = flat->buffer[length - 1];
    for (int64_t y = 0; y < part.rect.height; y++)
        ls_bits_copy(rows + (size_t)y * stride, 0, flat->buffer, part.skew + y * part.rect.width,
                     part.rect.width);
    ls_rows_clear_padding(rows, stride, part.rect.width, part.rect.height);
    return LIFESIMD_OK;
}

static lifesimd_status load_elements(ls_flat *flat, ls_fetcher *fetcher, piece part, uint8_t *rows,
                                     size_t stride)
{
    const ls_raster *raster = &flat->raster;
    const size_t cells = (size_t)part.cells;
    LS_TRY(ls_fetch_piece(fetcher, raster->offset + part.first * raster->element.bytes, flat->buffer,
                          cells * raster->element.bytes));
    ls_elements_find_live(&flat->raster.element, flat->buffer, cells);
    const ls_element element = raster->element;
    if (ls_elements_pack(element, rows, stride, flat->buffer, (size_t)part.rect.width,
                         (size_t)part.rect.height))
        return LIFESIMD_OK;
    return ls_refuse_element(raster->bytes->ctx, raster->bytes->name, element, ls_raster_shape(raster),
                             part.first + ls_elements_first_bad(element, flat->buffer, cells));
}

lifesimd_status ls_flat_read(ls_flat *flat, ls_rect rect, uint8_t *rows, size_t stride)
{
    ls_fetcher fetcher;
    ls_fetcher_start(&fetcher, &flat->raster, rect);
    for (piece part = {0}; (part = piece_after(flat, rect, part)).cells;) {
        LS_TRY(ls_poll(flat->raster.bytes->ctx));
        LS_TRY((flat->raster.layout == LS_LAYOUT_STREAM ? load_stream : load_elements)(
            flat, &fetcher, part, rows + (size_t)part.rect.y * stride + part.rect.x / 8, stride));
    }
    return LIFESIMD_OK;
}

static lifesimd_status store_stream(ls_flat *flat, piece part, const uint8_t *rows, size_t stride)
{
    const ls_raster *raster = &flat->raster;
    const int64_t end = part.skew + part.cells;
    const bool last = part.first + (uint64_t)part.cells == (uint64_t)raster->width * (uint64_t)raster->height;
    flat->buffer[0] = flat->shared_byte;
    for (int64_t y = 0; y < part.rect.height; y++)
        ls_bits_copy(flat->buffer, part.skew + y * part.rect.width, rows + (size_t)y * stride, 0,
                     part.rect.width);
    ls_rows_clear_padding(flat->buffer, 0, end, 1);
    flat->shared_byte = flat->buffer[(end - 1) / 8];
    return ls_bytes_write_sparse(raster->bytes, raster->offset + part.first / 8, flat->buffer,
                                 last ? ls_row_bytes(end) : (size_t)end / 8);
}

static lifesimd_status store_elements(ls_flat *flat, piece part, const uint8_t *rows, size_t stride)
{
    const ls_raster *raster = &flat->raster;
    ls_elements_unpack(raster->element, flat->buffer, rows, stride, (size_t)part.rect.width,
                       (size_t)part.rect.height);
    return ls_bytes_write_sparse(raster->bytes, raster->offset + part.first * raster->element.bytes,
                                 flat->buffer, (size_t)part.cells * raster->element.bytes);
}

lifesimd_status ls_flat_write(ls_flat *flat, ls_rect rect, const uint8_t *rows, size_t stride)
{
    for (piece part = {0}; (part = piece_after(flat, rect, part)).cells;) {
        LS_TRY(ls_poll(flat->raster.bytes->ctx));
        LS_TRY((flat->raster.layout == LS_LAYOUT_STREAM ? store_stream : store_elements)(
            flat, part, rows + (size_t)part.rect.y * stride + part.rect.x / 8, stride));
    }
    return LIFESIMD_OK;
}
