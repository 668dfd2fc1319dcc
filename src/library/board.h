/* The public board from the inside, and what its calls share. */
#ifndef LS_LIBRARY_BOARD_H
#define LS_LIBRARY_BOARD_H

#include "board/copy.h"
#include "run/options.h"

struct lifesimd_board {
    ls_context ctx;
    atomic_bool cancel;
    bool knows_machine; /* The system has been asked for its CPUs and its memory. */
    ls_options options;
    ls_stepper stepper;
    ls_board board;
};

/* Every call that can fail starts with the first, and returns what the second gives. */
void ls_call_begin(lifesimd_board *self);
lifesimd_status ls_call_end(lifesimd_board *self);

/* Says how much work lies ahead. For much, the board gets all the threads and memory that it may use. */
void ls_call_expect(lifesimd_board *self, ls_rect area, uint64_t generations);

/* Lets lifesimd_board_cancel end this call. */
lifesimd_status ls_call_allow_cancel(lifesimd_board *self);

/* The first fails for a NULL argument. The second fails while the option "edges" is waiting for a size. */
lifesimd_status ls_call_require(lifesimd_board *self, const void *pointer, const char *name);
lifesimd_status ls_call_require_shape(lifesimd_board *self);

/* Whether a board that is being edited should be rows, if its tiles would take so many bytes. */
bool ls_edits_suit_rows(const lifesimd_board *self, ls_rect area, uint64_t tile_bytes);

#endif
