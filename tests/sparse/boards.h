/* Oracle boards to and from tile maps. */
#ifndef TESTS_SPARSE_BOARDS_H
#define TESTS_SPARSE_BOARDS_H

#include "board/board.h"
#include "board/tiles/tilemap.h"
#include "kernel/kernel.h"
#include "support/oracle.h"

#define GLIDER "010/001/111"
#define GOSPER_GUN                                                               \
    "000000000000000000000000100000000000/000000000000000000000010100000000000/" \
    "000000000000110000001100000000000011/000000000001000100001100000000000011/" \
    "110000000010000010001100000000000000/110000000010001011000010100000000000/" \
    "000000000010000010000000100000000000/000000000001000100000000000000000000/" \
    "000000000000110000000000000000000000"

void tiles_add_board(ls_tilemap *map, oracle_board board, int64_t x, int64_t y);
void tiles_add_pattern(ls_tilemap *map, const char *rows, int64_t x, int64_t y);

/* A board with these cells in that form. Its corner is at x, y. */
ls_board board_in_form(ls_context *ctx, oracle_board cells, ls_world world, const ls_form *form, int64_t x,
                       int64_t y);
oracle_board board_window(const ls_board *board, ls_rect window);

/* Reads a whole source, and checks that it keeps to the rules for rectangles. */
oracle_board board_of_source(ls_source *source);
oracle_board board_of_tiles(const ls_tilemap *map, ls_rect window);

/* Whether the map holds the board at x, y, and nothing else. */
bool tiles_equal(const ls_tilemap *map, oracle_board board, int64_t x, int64_t y);

/* Small soups, gliders and oscillators, which wrap round the board. They keep `margin` from its edges. */
oracle_board board_scattered(int64_t width, int64_t height, int64_t margin, uint64_t *seed);

/* Goes round the kernels that this CPU has. */
const ls_kernel *kernel_in_turn(uint32_t round);

uint32_t rule_without_b0(uint64_t *seed);

#endif
