/* Setting the cells of a board. */
#ifndef LS_EDIT_H
#define LS_EDIT_H

#include "board/board.h"

/* Sets every cell of a window from a bit each, row by row with no padding. The window is one that
 * ls_grid_holds allows, and if the board is rows, they are a store. When memory runs out, no cell has
 * changed. */
lifesimd_status ls_board_write(ls_board *board, ls_rect window, const uint8_t *bits);

#endif
