/* The sparse stepper: it moves a tile map on, and visits only the tiles near a change. */
#ifndef LS_SPARSE_H
#define LS_SPARSE_H

#include "board/tiles/tilemap.h"
#include "world/world.h"

/* The most generations in a step. Counts that are multiples of it run fastest. */
enum { LS_SPARSE_DEPTH = 4 };

/* `generation` counts as the run's does. */
typedef lifesimd_status ls_population_fn(void *user, uint64_t generation, uint64_t population);

typedef struct {
    const ls_kernel *kernel;
    const ls_world *world; /* Its rule reaches one cell and has no B0, and its grid is not askew. */
    int64_t width, height; /* Along a bounded axis, which starts at 0 and holds all live cells. */

    uint64_t generation; /* The map's. It is kept true after a failure too. */
    uint64_t visits;     /* Of tiles, so far. */
    uint64_t pause_at;   /* If not 0, the run returns after the step that reaches so many visits. */
    bool is_one_of_many; /* The caller is one of several threads, and reports the progress itself. */

    /* If `every` is not 0, each later generation that is a multiple of it is reported. */
    uint64_t every;
    ls_population_fn *report;
    void *user;
} ls_sparse_run;

/* Moves on to generation `end`, or to a pause. The map remembers which tiles sleep from call to call.
 * After any failure, even at the map's own limit, it holds the whole of run->generation. */
lifesimd_status ls_sparse_advance(ls_tilemap *map, ls_sparse_run *run, uint64_t end);

/* Removes the cells of a window, and lets the other tiles sleep on. The map has just been stepped, and no
 * other live cell is near the window. */
lifesimd_status ls_sparse_erase(ls_tilemap *map, ls_rect window);

/* How many tiles the last step that could let them sleep visited; before such a step, all there are. */
uint64_t ls_sparse_awake(const ls_tilemap *map);

#endif
