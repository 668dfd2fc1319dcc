/* Copies of a board: in another form, cut to a rectangle, or to be stepped on their own. A copy has no
 * comments. After a failure the board is as it was, and the copy must still be closed. */
#ifndef LS_COPY_H
#define LS_COPY_H

#include "board/board.h"

/* Copies a rectangle, which becomes the copy's area. The caller sets copy->ctx. The copy stays closed if it
 * would take more than most_bytes. */
lifesimd_status ls_board_copy(const ls_board *board, ls_rect area, const ls_form *form, uint64_t most_bytes,
                              ls_board *copy);

/* Replaces the board by such a copy, if one is made. */
lifesimd_status ls_board_convert(ls_board *board, ls_rect area, const ls_form *form, uint64_t most_bytes);

/* Frees what a tree keeps beside its cells, if that would crowd this budget and there is room for a copy. */
lifesimd_status ls_board_shrink(ls_board *board, uint64_t budget_bytes);

/* Makes sure that the board can be read again and again. Along an open axis, the area shrinks to the live
 * cells. */
lifesimd_status ls_board_hold(ls_board *board);

/* A second board that can be advanced on its own. It may share the cells of the first, which must then stay
 * as it is until the branch has moved on a generation or has been closed. */
lifesimd_status ls_board_branch(const ls_board *board, ls_board *branch);

/* As ls_board_branch, but it is `board` that moves on, and `kept` that must stay as it is. */
lifesimd_status ls_board_keep(ls_board *board, ls_board *kept);

/* Gives a board the cells, area and generation of another, and closes that. */
void ls_board_take(ls_board *board, ls_board *other);

/* The light cone of a window if it is far less to step than the board, and otherwise all zero. */
ls_rect ls_board_cone(const ls_board *board, ls_rect window, uint64_t generations);

/* These make a light cone a board of its own, whose dead edges spoil only the halo. The first reads no cell
 * yet, so the board must not change until the part is closed. The second copies them. */
lifesimd_status ls_board_view_cone(const ls_board *board, ls_rect cone, ls_board *part);
lifesimd_status ls_board_cut(const ls_board *board, ls_rect cone, ls_board *part);

#endif
