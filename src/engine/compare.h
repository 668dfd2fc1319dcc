/* Whether boards are the same: quickly by a hash, and surely by their cells. It makes no difference whether
 * they are rows or tiles. They are as ls_advance leaves them. */
#ifndef LS_COMPARE_H
#define LS_COMPARE_H

#include "board/board.h"

/* Folds a word into a hash. It guards against accidents, not against an adversary. */
uint64_t ls_hash_word(uint64_t hash, uint64_t word);
uint64_t ls_hash_rect(ls_rect rect);

/* Of the cells in a window, counted from its corner. */
lifesimd_status ls_board_hash(const ls_board *board, ls_rect window, uint64_t *hash);

lifesimd_status ls_boards_equal(const ls_board *first, const ls_board *second, bool *equal);

#endif
