/* Turning a board's rows into tiles and back. */
#ifndef LS_CONVERT_H
#define LS_CONVERT_H

#include "board/board.h"

/* The board keeps its source, which is positional, if the tiles would take more than `limit` bytes. */
lifesimd_status ls_board_to_tiles(ls_board *board, uint64_t limit);

/* The board is bounded, or has a live cell. */
lifesimd_status ls_board_to_rows(ls_board *board);

/* Shrinks a plane's area to its live cells. Its source, if any, is positional; an empty plane becomes tiles.
 */
lifesimd_status ls_board_tighten(ls_board *board);

#endif
