/* Where the cells of a raster are. */
#include "rows/file/layout.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

uint64_t ls_raster_bytes_of(const ls_raster *raster, int64_t cells)
{
    if (raster->layout == LS_LAYOUT_ELEMENTS)
        return ls_multiply_saturated((uint64_t)cells, raster->element.bytes);
    return ls_row_bytes(cells);
}

uint64_t ls_raster_place(const ls_raster *raster, int64_t x, int64_t y)
{
    return raster->offset + (uint64_t)y * ls_raster_bytes_of(raster, raster->width) +
           ls_raster_bytes_of(raster, x);
}

uint64_t ls_raster_end(const ls_raster *raster)
{
    uint64_t length =
        ls_multiply_saturated(ls_raster_bytes_of(raster, raster->width), (uint64_t)raster->height);
    if (raster->layout == LS_LAYOUT_STREAM) {
        const uint64_t cells = ls_multiply_saturated((uint64_t)raster->width, (uint64_t)raster->height);
        length = cells == UINT64_MAX ? cells : cells / 8 + (cells % 8 != 0);
    }
    return ls_add_saturated(raster->offset, length);
}

uint64_t ls_raster_disk_bytes(const ls_raster *raster, uint64_t live_bytes)
{
    const uint64_t live = ls_multiply_saturated(live_bytes, ls_raster_bytes_of(raster, 8));
    return ls_min_u(ls_raster_end(raster), ls_add_saturated(raster->offset, live));
}

ls_shape ls_raster_shape(const ls_raster *raster)
{
    const int64_t all_rows = raster->transposed ? raster->width : raster->height;
    return (ls_shape){raster->boards, raster->transposed ? raster->height : raster->width,
                      all_rows / ls_max(raster->boards, 1), raster->transposed};
}

lifesimd_status ls_raster_cut_off(const ls_raster *raster, uint64_t length)
{
    const ls_shape shape = ls_raster_shape(raster);
    const uint64_t end = ls_raster_end(raster);
    char batch[48] = "";
    if (shape.boards)
        snprintf(batch, sizeof batch, "batch of %" PRId64 " boards of ", shape.boards);
    return ls_fail(raster->bytes->ctx, LIFESIMD_EDATA,
                   "%s: the file is cut off: it ends after %" PRIu64 " bytes, and a %s%" PRId64 "x%" PRId64
                   "%s needs %s%" PRIu64 "; get the whole file",
                   raster->bytes->name, length, batch, shape.width, shape.height,
                   shape.boards ? "" : " board", end == UINT64_MAX ? "more than " : "", end);
}

lifesimd_status ls_raster_fetch(const ls_raster *raster, uint64_t offset, uint8_t *buffer, size_t length)
{
    size_t got = 0;
    LS_TRY(ls_bytes_read(raster->bytes, offset, buffer, length, &got));
    return got == length ? LIFESIMD_OK : ls_raster_cut_off(raster, offset + got);
}

void ls_fetcher_start(ls_fetcher *fetcher, const ls_raster *raster, ls_rect rect)
{
    ls_raster above = *raster;
    above.height = rect.y + rect.height;
    const bool gathers = rect.height > 1 && rect.width < raster->width &&
                         ls_raster_bytes_of(raster, raster->width) <= LS_SHORT_ROW_BYTES;
    fetcher->raster = raster;
    fetcher->limit = gathers ? ls_raster_end(&above) : 0;
    fetcher->start = fetcher->end = 0;
}

lifesimd_status ls_fetch_piece(ls_fetcher *fetcher, uint64_t offset, uint8_t *buffer, size_t length)
{
    if (!fetcher->limit)
        return ls_raster_fetch(fetcher->raster, offset, buffer, length);
    if (offset + length > fetcher->end) {
        fetcher->start = offset;
        fetcher->end = ls_min_u(offset + sizeof fetcher->bytes, fetcher->limit);
        LS_TRY(ls_raster_fetch(fetcher->raster, offset, fetcher->bytes, fetcher->end - offset));
    }
    memcpy(buffer, fetcher->bytes + (offset - fetcher->start), length);
    return LIFESIMD_OK;
}

lifesimd_status ls_raster_zeros(const ls_raster *raster, ls_rect rect)
{
    const uint64_t row_bytes = ls_raster_bytes_of(raster, rect.width);
    if (rect.width == raster->width)
        return ls_bytes_write_zeros(raster->bytes, ls_raster_place(raster, 0, rect.y),
                                    row_bytes * (uint64_t)rect.height);
    for (int64_t y = rect.y; y < rect.y + rect.height; y++) {
        LS_TRY(ls_poll(raster->bytes->ctx));
        LS_TRY(ls_bytes_write_zeros(raster->bytes, ls_raster_place(raster, rect.x, y), row_bytes));
    }
    return LIFESIMD_OK;
}

bool ls_raster_lends(const ls_raster *raster)
{
    return raster->layout == LS_LAYOUT_ROWS && raster->bytes->ops->lend;
}

ls_loan ls_raster_lend(const ls_raster *raster, int64_t y, int64_t rows)
{
    return ls_bytes_lend(raster->bytes, ls_raster_place(raster, 0, y), ls_packed_bytes(raster->width, rows));
}
