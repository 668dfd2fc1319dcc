/* Stepping rows: it makes a plan, takes what that needs, and runs its sweeps or its resident stages. */
#ifndef LS_DENSE_H
#define LS_DENSE_H

#include "engine/dense/plan.h"
#include "engine/engine.h"

typedef struct {
    const ls_rule *rule;
    ls_grid grid;
    uint64_t generation; /* That of the source. */
    uint64_t generations;
} ls_task;

/* An open axis counts as dead, because it is padded first. The task points into the meta. */
ls_task ls_task_for(const ls_meta *meta, uint64_t generations);

/* What to ask of the planner, with the room that the budget leaves. */
ls_request ls_request_for(const ls_stepper *stepper, ls_task task, const ls_source *source, ls_access sink);

/* These two take at least one generation. For a request in place, the source and the sink are one store in
 * memory, which a failure for want of memory or threads leaves unchanged. */
lifesimd_status ls_dense_run(ls_stepper *stepper, ls_task task, ls_source *source, ls_sink *sink);
lifesimd_status ls_dense_follow(ls_stepper *stepper, ls_task task, const ls_request *request,
                                const ls_plan *plan, ls_source *source, ls_sink *sink);

/* Steps a board of rows, at least one generation, and leaves it in a store. The task may differ from the
 * board's own world, and the board's generation stays as it is. */
lifesimd_status ls_dense_advance(ls_stepper *stepper, ls_task task, ls_board *board);

/* Whether a new store of this size fits in so much memory, with the few rows of a sweep in place. */
bool ls_dense_fits(const ls_stepper *stepper, ls_task task, const ls_source *source, uint64_t room_bytes);

#endif
