#include "engine/batch/other_rule.h"

#include <string.h>

/* Each row is copied with a cell beyond either end, and one more to make their number even. Three rows take
 * turns, and the others are the row below the last and the result. */
enum { EXTRA_CELLS = 3, BELOW_LAST = 3, RESULT = 4, ROWS = 5 };

uint64_t ls_other_rule_vectors(uint64_t width)
{
    return ls_multiply_saturated(width + EXTRA_CELLS, ROWS);
}

ls_rule ls_other_rule_transposed(const ls_rule *rule)
{
    uint8_t map[LS_MAP_BYTES] = {0};
    for (uint32_t block = 0; block < LS_BLOCKS; block++)
        ls_map_add(map, ls_block_mirror_x(ls_block_turn(block)), ls_map_at(rule->table.map, block));
    return ls_rule_of_map(map);
}

static void copy_row(const ls_sliced_board *board, size_t vector_bytes, uint8_t *to, const uint8_t *row)
{
    const size_t bytes = board->width * vector_bytes;
    memcpy(to, board->wrap_columns ? row + bytes - vector_bytes : board->dead_row, vector_bytes);
    memcpy(to + vector_bytes, row, bytes);
    memcpy(to + vector_bytes + bytes, board->wrap_columns ? row : board->dead_row, vector_bytes);
}

void ls_other_rule_step(const ls_sliced_board *board, const ls_kernel *kernel, const ls_rule *transposed,
                        uint8_t *room, void *next, const void *now)
{
    const ls_column_rule rule = ls_rule_in_columns(transposed, kernel);
    const size_t vector_bytes = (size_t)kernel->vector_bytes;
    const size_t row_bytes = board->width * vector_bytes;
    const size_t copy_bytes = row_bytes + EXTRA_CELLS * vector_bytes;
    const uint8_t *rows = now;
    uint8_t *const below_last = room + BELOW_LAST * copy_bytes;
    uint8_t *const result = room + RESULT * copy_bytes;
    copy_row(board, vector_bytes, room,
             board->wrap_rows ? rows + (board->height - 1) * row_bytes : board->dead_row);
    copy_row(board, vector_bytes, room + copy_bytes, rows);
    copy_row(board, vector_bytes, below_last, board->wrap_rows ? rows : board->dead_row);
    for (size_t y = 0; y < board->height; y++) {
        uint8_t *below = y + 1 < board->height ? room + (y + 2) % 3 * copy_bytes : below_last;
        if (below != below_last)
            copy_row(board, vector_bytes, below, rows + (y + 1) * row_bytes);
        rule.step(rule.table,
                  &(ls_cell_column){result, room + y % 3 * copy_bytes, room + (y + 1) % 3 * copy_bytes, below,
                                    1, (int64_t)(board->width + board->width % 2)});
        memcpy((uint8_t *)next + y * row_bytes, result, row_bytes);
    }
}
