#include "objects/proof.h"

#include "objects/meeting.h"

static lifesimd_status conclude(ls_settler *settler, bool *proved)
{
    if (settler->unknown_clusters)
        return LIFESIMD_OK;
    for (size_t i = 0; i < settler->escaped.count; i++)
        LS_TRY(ls_list_add(settler->ctx, &settler->clusters, settler->escaped.items[i]));
    int64_t meeting = 0;
    LS_TRY(ls_first_meeting(settler, settler->generation, true, &meeting));
    *proved = meeting == LS_NEVER;
    return LIFESIMD_OK;
}

/* Only a spaceship's period may be longer than the envelope. */
lifesimd_status ls_prove(ls_settler *settler, ls_cluster_search search, bool *proved)
{
    *proved = false;
    LS_TRY(ls_clusters_find(settler, search));
    for (size_t i = 0; i < settler->clusters.count; i++) {
        const ls_cycle *cycle = settler->clusters.items[i].cycle;
        if (cycle->period > search.generations && !ls_cycle_moves(cycle))
            return LIFESIMD_OK;
    }
    return conclude(settler, proved);
}

lifesimd_status ls_prove_as_one(ls_settler *settler, int64_t longest_period, bool *proved)
{
    *proved = false;
    LS_TRY(ls_clusters_find_one(settler, longest_period));
    return conclude(settler, proved);
}
