#include "rows/copies.h"

#include "base/bits.h"

enum {
    BOUNCE_BYTES = 8192,
    BOUNCE_SIDE = 256, /* A square of cells that fills as many. */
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

/* A rectangle of the plane that lies in one copy of the source, and what it shows. */
typedef struct {
    ls_rect rect;
    ls_copy_of_cells copy;
} plane_piece;

/* As read_shifted, for one such piece. */
static lifesimd_status read_piece(ls_source *source, const ls_grid *grid, plane_piece piece, uint8_t *rows,
                                  size_t stride, int64_t to_x)
{
    const ls_rect rect = piece.rect;
    const ls_copy_of_cells copy = piece.copy;
    if (is_upright(copy))
        return read_shifted(source, copy.cells, rows, stride, to_x);
    const ls_rect most = block_of(copy);
    for (int64_t y = 0; y < rect.height; y += most.height) {
        for (int64_t x = 0; x < rect.width; x += most.width) {
            const ls_rect block =
                ls_rect_intersect(rect, (ls_rect){rect.x + x, rect.y + y, most.width, most.height});
            LS_TRY(read_block(source, ls_grid_shows(grid, source->width, source->height, block),
                              rows + (size_t)y * stride, stride, to_x + x));
        }
    }
    return LIFESIMD_OK;
}

/* The part of a rectangle, from x on, that lies in the same copy as its top left cell. */
static plane_piece piece_at(ls_source *source, const ls_grid *grid, ls_rect rect, int64_t x)
{
    const ls_rect rest = {x, rect.y, rect.x + rect.width - x, rect.height};
    const ls_copy_of_cells copy = ls_grid_shows(grid, source->width, source->height, rest);
    const ls_rect size = shown_size(copy);
    return (plane_piece){{x, rect.y, size.width, size.height}, copy};
}

/* A shift staggers the copies, so the rows go in bands that end wherever a copy does. */
lifesimd_status ls_read_copies(ls_source *source, const ls_grid *grid, ls_rect rect, uint8_t *rows,
                               size_t stride, int64_t to_x)
{
    const int64_t right = rect.x + rect.width;
    for (ls_rect band; rect.height > 0;
         rect.y += band.height, rect.height -= band.height, rows += (size_t)band.height * stride) {
        band = rect;
        for (ls_rect piece = {.x = rect.x}; grid->shift && piece.x < right; piece.x += piece.width) {
            piece = piece_at(source, grid, band, piece.x).rect;
            band.height = piece.height;
        }
        for (int64_t x = rect.x; x < right;) {
            const plane_piece piece = piece_at(source, grid, band, x);
            LS_TRY(read_piece(source, grid, piece, rows, stride, to_x + x - rect.x));
            band.height = piece.rect.height;
            x += piece.rect.width;
        }
    }
    return LIFESIMD_OK;
}
