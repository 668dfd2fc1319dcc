/* The dense engine: it plans, and runs the sweeps or the resident stages. */
#ifndef LS_DENSE_H
#define LS_DENSE_H

#include "engine/engine.h"

typedef struct {
    ls_rule rule;
    ls_grid grid;
    uint64_t generation; /* The source's. */
    uint64_t generations;
} ls_task;

ls_task ls_task_for(const ls_meta *meta, uint64_t generations);

ls_access ls_access_of(bool positional, bool concurrent);

/* With the budget that is left. */
ls_request ls_request_for(const ls_engine *engine, ls_task task, const ls_source *source, ls_access sink);

/* These two take at least one generation. The source and the sink may be one store in memory, which a
 * failure for want of memory or threads leaves unchanged. */
lifesimd_status ls_dense_run(ls_engine *engine, ls_task task, ls_source *source, ls_sink *sink);
lifesimd_status ls_dense_follow(ls_engine *engine, ls_task task, const ls_request *request,
                                const ls_plan *plan, ls_source *source, ls_sink *sink);

/* Steps a board of rows, at least one generation, and leaves it in a store. The task may differ from the
 * board's own world, and the board's generation stays as it is. */
lifesimd_status ls_dense_advance(ls_engine *engine, ls_task task, ls_board *board);

/* Whether a new store of this size fits in so much memory, with the few rows of a sweep in place. */
bool ls_dense_fits(const ls_engine *engine, ls_task task, const ls_source *source, uint64_t room_bytes);

/* The cells on which a window of the result depends. They wrap along the axes that *task still says. */
ls_rect ls_dense_cone(const ls_engine *engine, ls_task *task, const ls_source *source, ls_rect window);

/* Writes a window of the result, as for ls_advance_into, and computes only its light cone unless a log
 * needs the rest. 0 generations copy. */
lifesimd_status ls_dense_window(ls_engine *engine, ls_task task, ls_source *source, ls_rect window,
                                ls_sink *sink);

/* The plan that ls_dense_window would follow, for at least one generation. */
ls_plan ls_dense_window_plan(const ls_engine *engine, ls_task task, const ls_source *source, ls_rect window,
                             ls_access sink);

#endif
