/* Transposes block by block, between two stores that may be on disk. */
#include "rows/file/transpose.h"

#include "base/bits.h"
#include "base/memory.h"
#include "rows/placement.h"

#define LEAST_BLOCK_BYTES (8 * LS_KIB)
#define MOST_BLOCK_BYTES (32 * LS_MIB)

/* As near to square as the grid allows, so that both files move in long pieces. Sides are multiples of 8. */
static ls_rect block_for(const ls_source *from)
{
    const int64_t bytes =
        (int64_t)ls_max_u(LEAST_BLOCK_BYTES, ls_min_u(MOST_BLOCK_BYTES, ls_budget_left(from->ctx) / 4));
    int64_t across = ls_divide_up(from->width, 8);
    int64_t down = ls_divide_up(from->height, 8);
    while (across > bytes / 8 / down) {
        if (across > down)
            across = ls_divide_up(across, 2);
        else
            down = ls_divide_up(down, 2);
    }
    return (ls_rect){0, 0, 8 * across, 8 * down};
}

static lifesimd_status move_block(ls_source *from, ls_sink *to, ls_rect rect, uint8_t *rows, uint8_t *columns)
{
    const size_t row_bytes = ls_row_bytes(rect.width);
    const size_t column_bytes = ls_row_bytes(rect.height);
    LS_TRY(ls_poll(from->ctx));
    LS_TRY(from->read(from, rect, rows, row_bytes));
    for (size_t i = (size_t)rect.height * row_bytes; i < 8 * column_bytes * row_bytes; i++)
        rows[i] = 0;
    ls_rows_transpose(columns, column_bytes, rows, row_bytes);
    return to->write(to, (ls_rect){rect.y, rect.x, rect.height, rect.width}, columns, column_bytes);
}

static lifesimd_status move_blocks(ls_source *from, ls_sink *to)
{
    const ls_rect whole = {0, 0, from->width, from->height};
    ls_rect block = block_for(from);
    const size_t bytes = ls_packed_bytes(block.width, block.height);
    uint8_t *buffer = ls_alloc(from->ctx, 2 * bytes);
    lifesimd_status status = buffer ? LIFESIMD_OK : LIFESIMD_ENOMEM;
    for (block.y = 0; block.y < whole.height && status == LIFESIMD_OK; block.y += block.height)
        for (block.x = 0; block.x < whole.width && status == LIFESIMD_OK; block.x += block.width)
            status = move_block(from, to, ls_rect_intersect(block, whole), buffer, buffer + bytes);
    ls_free(from->ctx, buffer);
    return status;
}

lifesimd_status ls_transpose(ls_source *from, ls_source **to)
{
    /* The input may be a pipe, and packed it is several times smaller. */
    ls_store *packed = NULL;
    ls_store *result = NULL;
    LS_TRY(ls_store_open(from->ctx, from->width, from->height, LS_STORE_EXTRA, &packed));
    lifesimd_status status = ls_source_copy(from, &packed->sink, 0);
    if (status == LIFESIMD_OK)
        status = ls_store_open(from->ctx, from->height, from->width, LS_STORE_EXTRA, &result);
    if (status == LIFESIMD_OK)
        status = move_blocks(&packed->source, &result->sink);
    ls_source_close(&packed->source);
    if (status == LIFESIMD_OK)
        *to = &result->source;
    else if (result)
        ls_source_close(&result->source);
    return status;
}

typedef struct {
    ls_source source;
    ls_source *inner;
    int64_t boards;
} gatherer;

/* One read gives the same row of every board in the rectangle. */
static lifesimd_status read_gathered(ls_source *source, ls_rect rect, uint8_t *rows, size_t stride)
{
    const gatherer *self = (const gatherer *)source;
    const int64_t height = source->height / self->boards;
    for (int64_t i = 0; i < ls_min(height, rect.height); i++) {
        const int64_t y = rect.y + i;
        const ls_rect same_row = {rect.x, y % height * self->boards + y / height, rect.width,
                                  ls_divide_up(rect.height - i, height)};
        LS_TRY(self->inner->read(self->inner, same_row, rows + (size_t)i * stride, (size_t)height * stride));
    }
    return LIFESIMD_OK;
}

static void close_gatherer(ls_source *source)
{
    ls_source_close(((gatherer *)source)->inner);
    ls_free(source->ctx, source);
}

lifesimd_status ls_gather_boards(int64_t boards, ls_source **rows)
{
    ls_source *inner = *rows;
    gatherer *self = ls_alloc(inner->ctx, sizeof *self);
    if (!self)
        return LIFESIMD_ENOMEM;
    *self = (gatherer){{inner->ctx, inner->width, inner->height, .positional = true, .read = read_gathered,
                        .close = close_gatherer, .in_memory = inner->in_memory},
                       inner,
                       boards};
    *rows = &self->source;
    return LIFESIMD_OK;
}
