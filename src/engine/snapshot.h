/* Looking at a board between two calls of ls_advance, and keeping it for later. Boards here are as that
 * function leaves them. A board that is filled in must be closed after a failure too. */
#ifndef LS_SNAPSHOT_H
#define LS_SNAPSHOT_H

#include "board/board.h"

/* Copies any window, of the sink's size. Beyond a board, cells are dead or wrap as its edges say. */
lifesimd_status ls_board_read(const ls_board *board, ls_rect window, ls_sink *sink);

lifesimd_status ls_board_population(const ls_board *board, uint64_t *population);
lifesimd_status ls_window_population(const ls_board *board, ls_rect window, uint64_t *population);

/* A second board that can be advanced on its own, without the comments. It may share the rows of the first,
 * which must then stay as it is until the branch has moved on a generation or has been closed. */
lifesimd_status ls_board_branch(const ls_board *board, ls_board *branch);

/* The other way round: `board` becomes the branch, and keeps its comments. */
lifesimd_status ls_board_keep(ls_board *board, ls_board *kept);

/* Gives a board the cells, area and generation of another, which is left closed. */
void ls_board_take(ls_board *board, ls_board *other);

/* A board with dead edges on which *window will look the same for so many generations, and the window's
 * place on it. Unless that is far less to step, *cone is left closed and the window as it is. */
lifesimd_status ls_board_cone(const ls_board *board, uint64_t generations, ls_rect *window, ls_board *cone);

/* The cells that ls_board_cone would take, or all zero. */
ls_rect ls_cone_rect(const ls_board *board, uint64_t generations, ls_rect window);

#endif
