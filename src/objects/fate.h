/* How a board ends. A board has settled from the first generation after which it is nothing but its final
 * clusters, each going on as it would alone. That generation is its lifespan. */
#ifndef LS_FATE_H
#define LS_FATE_H

#include "engine/batch/batch.h"
#include "objects/limits.h"
#include "objects/settler.h"

typedef struct {
    bool settled;  /* If so, the settler has its clusters. */
    bool given_up; /* It is unsettled, and the cap is not the reason. */

    /* The lifespan, or else where it was left, and the population there. The period is 0 unless it has
     * settled. On the plane it is that of all clusters together, whichever way they move. */
    ls_outcome outcome;
} ls_fate;

/* Refuses a world in which objects cannot be found. */
lifesimd_status ls_check_world_for_objects(ls_context *ctx, const char *name, const ls_world *world,
                                           const ls_engine *forced);

/* plane.c. The settler's map holds the first generation. */
lifesimd_status ls_fate_on_plane(ls_settler *settler, const ls_limits *limits, ls_fate *fate);

/* lifespan.c. The settler has its final clusters, and `origin` holds the first generation. */
lifesimd_status ls_lifespan(ls_settler *settler, int64_t *lifespan);

/* bounded.c. A board with edges is first run until it is stable, and the settler's map holds the result. */
lifesimd_status ls_fate_on_board(ls_settler *settler, const ls_limits *limits, ls_outcome stable,
                                 ls_fate *fate);

/* Either of them for one board, which stays as it is. */
lifesimd_status ls_fate_of(ls_settler *settler, ls_stepper *stepper, const ls_board *board,
                           const ls_limits *limits, ls_fate *fate);

#endif
