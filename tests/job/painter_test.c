/* Pixels against a count of the cells, for rows that come whole, in pieces and as zeros. */
#include "base/bits.h"
#include "base/memory.h"
#include "format/picture/painter.h"
#include "support/oracle.h"

#include <criterion/criterion.h>
#include <math.h>
#include <stdlib.h>

typedef struct {
    ls_painter painter;
    oracle_board board;
    int64_t rows_seen;
    bool right;
} judge;

static double density_at(const judge *self, int64_t column, int64_t row)
{
    const ls_scale scale = self->painter.layout.scale;
    const ls_rect square = {column / scale.pixels * scale.cells, row / scale.pixels * scale.cells,
                            scale.cells, scale.cells};
    const ls_rect part = ls_rect_intersect(square, (ls_rect){0, 0, self->board.width, self->board.height});
    double live = 0;
    for (int64_t y = part.y; y < part.y + part.height; y++)
        for (int64_t x = part.x; x < part.x + part.width; x++)
            live += self->board.cells[y * self->board.width + x];
    return live > 0 ? live / (double)(part.width * part.height) : 0;
}

static int expected_shade(const judge *self, int64_t column, int64_t row)
{
    const ls_scale scale = self->painter.layout.scale;
    const double density = density_at(self, column, row);
    const int64_t room = scale.cells < 32 ? 512 / scale.cells : 16;
    if (density > 0 && scale.cells >= 8 && self->painter.columns > room) {
        int64_t touching = 0;
        int64_t near = 0;
        for (int64_t step = 1; step <= room; step++)
            *(step == 1 ? &touching : &near) +=
                (density_at(self, column - step, row) > 0) + (density_at(self, column + step, row) > 0);
        if (touching < 2 && !near)
            return 255;
    }
    const double least = scale.cells < 128 ? 64 : scale.cells < 256 ? 96 : scale.cells < 512 ? 128 : 160;
    return density > 0 ? (int)(least + (255 - least) * sqrt(density)) : 0;
}

static lifesimd_status judge_row(ls_painter *painter, int64_t y, uint8_t *pixels)
{
    judge *self = (judge *)painter;
    self->right &= y == self->rows_seen++;
    for (int64_t x = 0; x < painter->columns; x++) {
        const int shade = painter->packed ? (pixels[x / 8] >> (7 - x % 8) & 1) * 255 : pixels[x];
        self->right &= shade == expected_shade(self, x, y);
    }
    return LIFESIMD_OK;
}

static void give_in_pieces(ls_sink *sink, oracle_board board, uint64_t *seed)
{
    const size_t stride = ls_row_bytes(board.width);
    uint8_t *rows = malloc(stride * (size_t)board.height);
    oracle_pack(board, rows, stride);
    for (ls_rect piece = {0}; piece.y < board.height;) {
        const bool whole = piece.x == 0 && oracle_between(seed, 0, 1);
        piece.width = whole ? board.width : ls_min(8 * oracle_between(seed, 1, 150), board.width - piece.x);
        piece.height = whole ? ls_min(oracle_between(seed, 1, 9), board.height - piece.y) : 1;
        const uint8_t *cells = rows + (size_t)piece.y * stride + piece.x / 8;
        const bool dead = ls_bits_all_zero(cells, ls_row_bytes(piece.width) * (size_t)piece.height);
        cr_assert_eq(dead ? sink->zeros(sink, piece) : sink->write(sink, piece, cells, stride), LIFESIMD_OK);
        piece.x = (piece.x + piece.width) % board.width;
        piece.y += piece.x ? 0 : piece.height;
    }
    free(rows);
}

Test(painter, draws_every_pixel_from_its_cells)
{
    static const ls_scale scales[] = {{1, 1},  {2, 1},  {5, 1},   {1, 2},   {1, 3},   {1, 8},   {1, 63},
                                      {1, 64}, {1, 65}, {1, 200}, {1, 300}, {1, 601}, {1, 5000}};
    uint64_t seed = 9;
    for (size_t round = 0; round < 12 * LS_COUNT(scales); round++) {
        ls_context ctx;
        ls_context_init(&ctx, LS_MIB, 1);
        const ls_scale scale = scales[round % LS_COUNT(scales)];
        const oracle_board board = oracle_soup(oracle_between(&seed, 1, 2000 / scale.pixels),
                                               oracle_between(&seed, 1, 40), round % 3 ? 40 : 1, &seed);
        const int64_t dead_rows = oracle_between(&seed, 0, board.height / 2);
        memset(board.cells + board.height / 4 * board.width, 0, (size_t)(dead_rows * board.width));
        for (int64_t i = 0; round % 6 == 0 && i < board.width * board.height; i++)
            board.cells[i] &= oracle_between(&seed, 0, 99) == 0;
        judge self = {{.layout.scale = scale, .packed = scale.cells == 1 && round % 2, .put_row = judge_row},
                      board,
                      0,
                      true};
        cr_assert_eq(ls_painter_start(&self.painter, &ctx, (ls_rect){0, 0, board.width, board.height}),
                     LIFESIMD_OK);
        give_in_pieces(&self.painter.sink, board, &seed);
        cr_assert(self.right, "round %zu", round);
        cr_assert_eq(self.rows_seen, ls_divide_up(board.height, scale.cells) * scale.pixels);
        ls_painter_end(&self.painter);
        oracle_free(board);
    }
}
