/* Whether boards are the same: quickly by a hash, and surely by their cells. Their forms make no difference.
 * They are as ls_board_hold leaves them. Checkpoints store these hashes, so they must never change. */
#ifndef LS_COMPARE_H
#define LS_COMPARE_H

#include "board/board.h"

/* Folds a word into a hash. It guards against accidents, not against an adversary. */
uint64_t ls_hash_word(uint64_t hash, uint64_t word);
uint64_t ls_hash_words(uint64_t hash, const uint64_t *words, size_t count);
uint64_t ls_hash_text(uint64_t hash, const char *text);
uint64_t ls_hash_rect(ls_rect rect);

/* Hashes the cells of a window, by their places from its corner. The whole area of a plane with
 * more than 2^32 live cells has only its population hashed. */
lifesimd_status ls_board_hash(const ls_board *board, ls_rect window, uint64_t *hash);

/* How many cells are live on both. */
lifesimd_status ls_boards_common(const ls_board *first, const ls_board *second, ls_count *common);

lifesimd_status ls_boards_equal(const ls_board *first, const ls_board *second, bool *equal);

/* Whether they have the same cells, wherever their areas lie. */
lifesimd_status ls_boards_alike(const ls_board *first, const ls_board *second, bool *alike);

#endif
