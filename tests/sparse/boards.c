/* Oracle boards to and from tile maps. */
#include "sparse/boards.h"

#include "board/copy.h"
#include "rows/store.h"

#include <criterion/criterion.h>
#include <stdlib.h>
#include <string.h>

void tiles_add_board(ls_tilemap *map, oracle_board board, int64_t x, int64_t y)
{
    const size_t stride = ls_row_bytes(board.width);
    uint8_t *rows = malloc(stride * (size_t)board.height);
    oracle_pack(board, rows, stride);
    ls_tile_sink to = ls_tilemap_sink(map, (ls_rect){x, y, board.width, board.height});
    cr_assert_eq(to.sink.write(&to.sink, (ls_rect){0, 0, board.width, board.height}, rows, stride),
                 LIFESIMD_OK);
    free(rows);
}

void tiles_add_pattern(ls_tilemap *map, const char *rows, int64_t x, int64_t y)
{
    const oracle_board pattern = oracle_parse(rows);
    tiles_add_board(map, pattern, x, y);
    oracle_free(pattern);
}

typedef struct {
    ls_sink sink;
    oracle_board board;
} board_sink;

static lifesimd_status unpack(ls_sink *sink, ls_rect rect, const uint8_t *rows, size_t stride)
{
    const oracle_board board = ((board_sink *)sink)->board;
    const int64_t right = rect.x + rect.width;
    bool lawful = rect.x % 8 == 0 && (right % 8 == 0 || right == board.width) && right <= board.width;
    for (int64_t y = 0; y < rect.height && lawful; y++, rows += stride) {
        for (int64_t x = 0; x < rect.width; x++)
            board.cells[(rect.y + y) * board.width + rect.x + x] += rows[x / 8] >> (7 - x % 8) & 1;
        lawful = !(rows[(rect.width - 1) / 8] & ~ls_last_byte_mask(rect.width));
    }
    return lawful ? LIFESIMD_OK : LIFESIMD_EINVAL;
}

oracle_board board_of_source(ls_source *source)
{
    board_sink got = {{source->ctx, source->width, source->height, .write = unpack},
                      oracle_new(source->width, source->height)};
    cr_assert_eq(ls_source_copy(source, &got.sink, 0), LIFESIMD_OK);
    return got.board;
}

oracle_board board_of_tiles(const ls_tilemap *map, ls_rect window)
{
    ls_source *source = NULL;
    cr_assert_eq(ls_tilemap_source(map, window, &source), LIFESIMD_OK);
    const oracle_board board = board_of_source(source);
    ls_source_close(source);
    return board;
}

ls_board board_in_form(ls_context *ctx, oracle_board cells, ls_world world, const ls_form *form, int64_t x,
                       int64_t y)
{
    ls_board board = {.ctx = ctx, .meta = {{x, y, cells.width, cells.height}, world}};
    ls_store *store = NULL;
    cr_assert_eq(ls_store_in_memory(ctx, cells.width, cells.height, &store), LIFESIMD_OK);
    oracle_pack(cells, store->cells, store->stride);
    ls_board_set_cells(&board, &ls_form_rows, &store->source);
    if (form != &ls_form_rows)
        cr_assert_eq(ls_board_convert(&board, board.meta.area, form, UINT64_MAX), LIFESIMD_OK);
    return board;
}

oracle_board board_window(const ls_board *board, ls_rect window)
{
    ls_source *cells = NULL;
    cr_assert_eq(ls_board_open(board, window, &cells), LIFESIMD_OK);
    const oracle_board got = board_of_source(cells);
    ls_source_close(cells);
    return got;
}

bool tiles_equal(const ls_tilemap *map, oracle_board board, int64_t x, int64_t y)
{
    const oracle_board got = board_of_tiles(map, (ls_rect){x, y, board.width, board.height});
    const bool equal = memcmp(got.cells, board.cells, (size_t)(board.width * board.height)) == 0;
    oracle_free(got);
    return equal && ls_tilemap_population(map) == oracle_population(board);
}

oracle_board board_scattered(int64_t width, int64_t height, int64_t margin, uint64_t *seed)
{
    static const char *const objects[] = {GLIDER,     GLIDER, "111", "11/11", "01001/10000/10001/11110",
                                          "0111/1110"};
    const oracle_board board = oracle_new(width, height);
    const int64_t inner_width = width - 2 * margin;
    const int64_t inner_height = height - 2 * margin;
    for (int64_t left = oracle_between(seed, 1, 2 + inner_width * inner_height / 600); left > 0; left--) {
        const size_t kind = (size_t)oracle_between(seed, 0, LS_COUNT(objects));
        const oracle_board object =
            kind < LS_COUNT(objects) ? oracle_parse(objects[kind]) : oracle_soup(7, 7, 45, seed);
        const int64_t x = oracle_between(seed, 0, inner_width - 1);
        const int64_t y = oracle_between(seed, 0, inner_height - 1);
        const int64_t dx = 2 * oracle_between(seed, 0, 1) - 1;
        const int64_t dy = 2 * oracle_between(seed, 0, 1) - 1;
        for (int64_t i = 0; i < object.width * object.height; i++)
            board.cells[(margin + ls_modulo(y + i / object.width * dy, inner_height)) * width + margin +
                        ls_modulo(x + i % object.width * dx, inner_width)] |= object.cells[i];
        oracle_free(object);
    }
    return board;
}

uint32_t rule_without_b0(uint64_t *seed)
{
    return oracle_random_rule(seed) & ~1U;
}

const ls_kernel *kernel_in_turn(uint32_t round)
{
    while (!ls_kernel_for((ls_isa)(round % LS_ISA_COUNT)))
        round++;
    return ls_kernel_for((ls_isa)(round % LS_ISA_COUNT));
}
