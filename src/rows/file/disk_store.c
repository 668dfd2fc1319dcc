/* A store in a scratch file. */
#include "rows/store.h"

#include "base/memory.h"
#include "io/scratch.h"
#include "rows/file/layout.h"

typedef struct {
    ls_store store;
    ls_raster raster;
} disk_store;

static const ls_raster *raster_of_sink(const ls_sink *sink)
{
    return &((const disk_store *)((const char *)sink - offsetof(disk_store, store.sink)))->raster;
}

static lifesimd_status read_rect(ls_source *source, ls_rect rect, uint8_t *rows, size_t stride)
{
    return ls_padded_read(&((disk_store *)source)->raster, rect, rows, stride);
}

static lifesimd_status write_rect(ls_sink *sink, ls_rect rect, const uint8_t *rows, size_t stride)
{
    return ls_padded_write(raster_of_sink(sink), rect, rows, stride);
}

static lifesimd_status write_zeros(ls_sink *sink, ls_rect rect)
{
    return ls_raster_zeros(raster_of_sink(sink), rect);
}

static void close_store(ls_source *source)
{
    ls_bytes_close(((disk_store *)source)->raster.bytes);
    ls_free(source->ctx, source);
}

lifesimd_status ls_store_on_disk(ls_context *ctx, int64_t width, int64_t height, ls_store **store)
{
    disk_store *self = ls_alloc(ctx, sizeof *self);
    if (!self)
        return LIFESIMD_ENOMEM;
    self->raster = (ls_raster){.width = width, .height = height};
    self->store = (ls_store){
        .source = {ctx, width, height, .positional = true, .concurrent = true, .read = read_rect,
                   .close = close_store, .is_store = true},
        .sink = {ctx, width, height, .positional = true, .concurrent = true, .write = write_rect,
                 .zeros = write_zeros},
    };
    lifesimd_status status = ls_scratch_open(ctx, &self->raster.bytes);
    if (status == LIFESIMD_OK)
        status = ls_bytes_reserve(self->raster.bytes, ls_raster_end(&self->raster), 0);
    if (status == LIFESIMD_OK)
        *store = &self->store;
    else
        close_store(&self->store.source);
    return status;
}
