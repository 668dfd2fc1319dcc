/* The exact lifespan on the plane. The pattern is run again, and compared with its final clusters run
 * backwards.
 */
#include "engine/sparse/sparse.h"
#include "objects/fate.h"
#include "objects/meeting.h"

/* The trial becomes the origin. */
static void keep_trial(ls_settler *settler)
{
    ls_tilemap *const old = settler->origin;
    settler->origin = settler->trial;
    settler->trial = old;
}

/* The origin, at *differs, does not match the clusters. This moves it on until the next generation does. */
static lifesimd_status bisect(ls_settler *settler, int64_t *differs)
{
    for (int64_t matching = settler->generation; matching - *differs > 1;) {
        const int64_t half = (matching - *differs) / 2;
        const int64_t generations = half < LS_SPARSE_DEPTH ? half : half - half % LS_SPARSE_DEPTH;
        bool matches = false;
        LS_TRY(ls_tilemap_copy(settler->trial, settler->origin));
        LS_TRY(ls_settler_advance(settler, settler->trial, generations));
        LS_TRY(ls_settler_matches(settler, settler->trial, *differs + generations, &matches));
        if (matches) {
            matching = *differs + generations;
        } else {
            *differs += generations;
            keep_trial(settler);
        }
    }
    return LIFESIMD_OK;
}

/* A glider may yet make a spark as it passes something, and leave both as they were. Such a thing can only
 * happen where clusters meet. If it does, this moves the origin and *differs there. */
static lifesimd_status find_later_change(ls_settler *settler, int64_t *differs, bool *found)
{
    for (int64_t generation = *differs + 1; !*found; generation++) {
        LS_TRY(ls_first_meeting(settler, generation, false, &generation));
        if (generation == LS_NEVER)
            return LIFESIMD_OK;
        ls_tilemap_clear(settler->trial);
        for (size_t i = 0; i < settler->clusters.count; i++)
            LS_TRY(ls_cluster_draw(&settler->clusters.items[i], generation, settler->trial));
        bool matches = false;
        LS_TRY(ls_settler_advance(settler, settler->trial, 1));
        LS_TRY(ls_settler_matches(settler, settler->trial, generation + 1, &matches));
        *found = !matches;
        *differs = matches ? *differs : generation + 1;
    }
    keep_trial(settler);
    return LIFESIMD_OK;
}

lifesimd_status ls_lifespan(ls_settler *settler, int64_t *lifespan)
{
    bool matches = false;
    LS_TRY(ls_settler_matches(settler, settler->origin, 0, &matches));
    int64_t differs = matches ? -1 : 0;
    for (bool again = true; again;) {
        again = false;
        LS_TRY(differs < 0 ? LIFESIMD_OK : bisect(settler, &differs));
        LS_TRY(find_later_change(settler, &differs, &again));
    }
    *lifespan = differs + 1;
    return LIFESIMD_OK;
}
