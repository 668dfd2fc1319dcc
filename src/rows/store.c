/* Stores in memory. */
#include "rows/store.h"

#include "base/bits.h"
#include "base/memory.h"

static uint8_t *corner(const ls_store *store, ls_rect rect)
{
    return store->cells + (size_t)rect.y * store->stride + (size_t)rect.x / 8;
}

static const ls_store *store_of_sink(const ls_sink *sink)
{
    return (const ls_store *)((const uint8_t *)sink - offsetof(ls_store, sink));
}

static lifesimd_status read_rows(ls_source *source, ls_rect rect, uint8_t *rows, size_t stride)
{
    const ls_store *store = (const ls_store *)source;
    ls_rows_copy(rows, stride, corner(store, rect), store->stride, ls_row_bytes(rect.width), rect.height);
    ls_rows_clear_padding(rows, stride, rect.width, rect.height);
    return LIFESIMD_OK;
}

static lifesimd_status write_rows(ls_sink *sink, ls_rect rect, const uint8_t *rows, size_t stride)
{
    const ls_store *store = store_of_sink(sink);
    ls_rows_copy(corner(store, rect), store->stride, rows, stride, ls_row_bytes(rect.width), rect.height);
    return LIFESIMD_OK;
}

static lifesimd_status clear_rows(ls_sink *sink, ls_rect rect)
{
    const ls_store *store = store_of_sink(sink);
    ls_rows_clear(corner(store, rect), store->stride, ls_row_bytes(rect.width), rect.height);
    return LIFESIMD_OK;
}

static void free_store(ls_source *source)
{
    ls_free(source->ctx, ((ls_store *)source)->cells);
    ls_free(source->ctx, source);
}

ls_store ls_store_borrow(ls_context *ctx, uint8_t *cells, int64_t width, int64_t height, size_t stride)
{
    return (ls_store){
        .source = {ctx, width, height, .positional = true, .concurrent = true, .read = read_rows,
                   .in_memory = true, .is_store = true},
        .sink = {ctx, width, height, .positional = true, .concurrent = true, .write = write_rows,
                 .zeros = clear_rows},
        .cells = cells,
        .stride = stride,
    };
}

lifesimd_status ls_store_in_memory(ls_context *ctx, int64_t width, int64_t height, ls_store **store)
{
    uint8_t *cells = ls_alloc(ctx, ls_packed_bytes(width, height));
    *store = cells ? ls_alloc(ctx, sizeof **store) : NULL;
    if (!*store) {
        ls_free(ctx, cells);
        return LIFESIMD_ENOMEM;
    }
    **store = ls_store_borrow(ctx, cells, width, height, ls_row_bytes(width));
    (*store)->source.close = free_store;
    return LIFESIMD_OK;
}

bool ls_store_swap(ls_store *first, ls_store *second)
{
    if (first->source.close != free_store || second->source.close != free_store)
        return false;
    uint8_t *cells = first->cells;
    first->cells = second->cells;
    second->cells = cells;
    return true;
}

ls_store *ls_store_behind(ls_source *source)
{
    return source->is_store && source->in_memory ? (ls_store *)source : NULL;
}
