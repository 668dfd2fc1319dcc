/* Boards change between rows and tiles by a copy, after which the old form is freed. */
#include "engine/convert.h"

#include "base/bits.h"
#include "base/memory.h"
#include "rows/store.h"
#include "rows/view.h"

static void replace_cells(ls_board *board, ls_source *source, ls_tilemap *tiles)
{
    ls_source_close(board->source);
    ls_tilemap_free(board->tiles);
    board->source = source;
    board->tiles = tiles;
}

lifesimd_status ls_board_to_tiles(ls_board *board, uint64_t limit)
{
    ls_tilemap *tiles = NULL;
    LS_TRY(ls_tilemap_new(board->ctx, &tiles));
    ls_tilemap_limit(tiles, limit);
    ls_count_pass(board->source);
    ls_sink *sink = NULL;
    lifesimd_status status = ls_tilemap_sink(tiles, board->meta.area, &sink);
    if (status == LIFESIMD_OK)
        status = ls_source_copy(board->source, sink, 0);
    ls_sink_close(sink);
    ls_tilemap_limit(tiles, UINT64_MAX);
    if (status == LIFESIMD_OK)
        replace_cells(board, NULL, tiles);
    else
        ls_tilemap_free(tiles);
    /* Reaching the limit records no failure. */
    return status == LIFESIMD_ENOMEM ? board->ctx->status : status;
}

static lifesimd_status copy_to_store(ls_source *source, ls_store **store)
{
    const bool fits = ls_packed_bytes(source->width, source->height) <= ls_budget_left(source->ctx) / 2;
    LS_TRY((fits ? ls_store_in_memory : ls_store_on_disk)(source->ctx, source->width, source->height, store));
    const lifesimd_status status = ls_source_copy(source, &(*store)->sink, 0);
    if (status != LIFESIMD_OK)
        ls_source_close(&(*store)->source);
    return status;
}

lifesimd_status ls_board_to_rows(ls_board *board)
{
    if (ls_grid_is_plane(board->meta.world.grid))
        board->meta.area = ls_tilemap_bounds(board->tiles);
    ls_source *source = NULL;
    LS_TRY(ls_tilemap_source(board->tiles, board->meta.area, &source));
    ls_store *store = NULL;
    const lifesimd_status status = copy_to_store(source, &store);
    ls_source_close(source);
    if (status == LIFESIMD_OK)
        replace_cells(board, &store->source, NULL);
    return status;
}

typedef struct {
    ls_sink sink;
    int64_t left, top, right, bottom;
} extent;

static lifesimd_status extend(ls_sink *sink, ls_rect rect, const uint8_t *rows, size_t stride)
{
    extent *self = (extent *)sink;
    const int64_t row_bytes = (int64_t)ls_row_bytes(rect.width);
    for (int64_t y = rect.y; y < rect.y + rect.height; y++, rows += stride) {
        if (ls_bits_all_zero(rows, (size_t)row_bytes))
            continue;
        int64_t first = 0;
        int64_t last = row_bytes - 1;
        while (!rows[first] && rect.x + 8 * first < self->left)
            first++;
        while (!rows[last] && rect.x + 8 * last + 8 > self->right)
            last--;
        if (rows[first])
            self->left = ls_min(self->left, rect.x + 8 * first + __builtin_clz(rows[first]) - 24);
        if (rows[last])
            self->right = ls_max(self->right, rect.x + 8 * last + 8 - __builtin_ctz(rows[last]));
        self->top = ls_min(self->top, y);
        self->bottom = y + 1;
    }
    return LIFESIMD_OK;
}

lifesimd_status ls_board_tighten(ls_board *board)
{
    ls_rect *area = &board->meta.area;
    if (board->tiles) {
        *area = ls_tilemap_bounds(board->tiles);
        return LIFESIMD_OK;
    }
    extent live = {{board->ctx, area->width, area->height, .write = extend, .zeros = ls_ignore_zeros},
                   area->width,
                   area->height,
                   0,
                   0};
    ls_count_pass(board->source);
    LS_TRY(ls_source_copy(board->source, &live.sink, 0));
    if (live.bottom == 0) {
        ls_tilemap *none = NULL;
        LS_TRY(ls_tilemap_new(board->ctx, &none));
        replace_cells(board, NULL, none);
        *area = (ls_rect){0};
        return LIFESIMD_OK;
    }
    const ls_rect tight = {live.left, live.top, live.right - live.left, live.bottom - live.top};
    if (tight.width == area->width && tight.height == area->height)
        return LIFESIMD_OK;
    ls_view view = ls_view_of(board->source, tight, &ls_grid_dead);
    ls_store *store = NULL;
    ls_count_pass(board->source);
    LS_TRY(copy_to_store(&view.source, &store));
    replace_cells(board, &store->source, NULL);
    *area = (ls_rect){area->x + tight.x, area->y + tight.y, tight.width, tight.height};
    return LIFESIMD_OK;
}
