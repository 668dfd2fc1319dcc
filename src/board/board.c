#include "board/board.h"

#include "base/bits.h"
#include "base/memory.h"

void ls_board_close(ls_board *board)
{
    ls_source_close(board->source);
    ls_tilemap_free(board->tiles);
    ls_free(board->ctx, board->meta.comments);
    *board = (ls_board){0};
}

typedef struct {
    ls_sink sink;
    int64_t left, top, right, bottom;
} fence;

static lifesimd_status widen_fence(ls_sink *sink, ls_rect rect, const uint8_t *rows, size_t stride)
{
    fence *box = (fence *)sink;
    const size_t length = ls_row_bytes(rect.width);
    for (int64_t y = rect.y; y < rect.y + rect.height; y++, rows += stride) {
        if (ls_bits_all_zero(rows, length))
            continue;
        size_t first = 0;
        size_t last = length - 1;
        while (!rows[first])
            first++;
        while (!rows[last])
            last--;
        box->left = ls_min(box->left, rect.x + 8 * (int64_t)first + __builtin_clz(rows[first]) - 24);
        box->right = ls_max(box->right, rect.x + 8 * (int64_t)last + 8 - __builtin_ctz(rows[last]));
        box->top = ls_min(box->top, y);
        box->bottom = y + 1;
    }
    return LIFESIMD_OK;
}

lifesimd_status ls_board_extent(const ls_board *board, ls_rect *extent)
{
    if (board->tiles) {
        *extent = ls_tilemap_bounds(board->tiles);
        return LIFESIMD_OK;
    }
    const ls_rect area = board->meta.area;
    fence box = {{board->ctx, area.width, area.height, .write = widen_fence, .zeros = ls_ignore_zeros},
                 INT64_MAX,
                 INT64_MAX,
                 0,
                 0};
    ls_count_pass(board->source);
    LS_TRY(ls_source_copy(board->source, &box.sink, 0));
    *extent = box.bottom
                  ? (ls_rect){area.x + box.left, area.y + box.top, box.right - box.left, box.bottom - box.top}
                  : (ls_rect){0};
    return LIFESIMD_OK;
}
