/* Moving a board on by some generations, with whichever engine suits it. */
#ifndef LS_ENGINE_H
#define LS_ENGINE_H

#include "board/board.h"
#include "board/tiles/tilemap.h"
#include "engine/dense/plan.h"
#include "engine/population_log.h"
#include "rows/store.h"

#define ls_board_rows(board) ((ls_source *)ls_board_cells(board, &ls_form_rows))
#define ls_board_tiles(board) ((ls_tilemap *)ls_board_cells(board, &ls_form_tiles))

typedef struct {
    ls_context *ctx;
    const ls_kernel *kernel;
    ls_population_log *log; /* May be NULL. */

    double copy_steps; /* The progress that copying the board out stands for: 1 if that is the whole run. */
    bool has_peers;  /* Other processes compute the other windows, so no more than a light cone is stepped. */
    ls_store *spare; /* If set: rows in memory, as large as the board, which runs in place may borrow. */

    /* What has run so far. */
    bool ran_dense, ran_sparse;
} ls_engine;

/* Refuses to run a B0 rule on the plane. */
lifesimd_status ls_check_rule(const ls_board *board, uint64_t generations);

/* Leaves the board as tiles or as a store, either of which can be read again and again. With 0
 * generations it only does that, and takes a log that is due. Each generation is a step of progress.
 * After a failure the board can only be closed. */
lifesimd_status ls_advance(ls_engine *engine, ls_board *board, uint64_t generations);

/* Whether ls_advance_into would stream the board through the dense engine. If not, it is as good to call
 * ls_advance first, and so learn the result's extent and size before opening a sink. */
bool ls_streams(const ls_engine *engine, const ls_board *board, uint64_t generations, ls_rect window);

/* Writes a window of the board as it will be. The window has the sink's size and the board's coordinates;
 * on a torus it may cross the seam, and on a dead-edged board it lies inside. The sink is not finished.
 * With 0 generations, a board left by ls_advance stays usable; otherwise it can only be closed. */
lifesimd_status ls_advance_into(ls_engine *engine, ls_board *board, uint64_t generations, ls_rect window,
                                ls_sink *sink);

#endif
