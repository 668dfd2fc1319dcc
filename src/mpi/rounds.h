/* A rank's band, in rounds of K generations between exchanges of halos K rows deep.
 *
 * A round first computes the K rows at each end of the band and sends them off. Then it steps the whole band
 * with its halos while they travel. The first halos come from the input. Unless the band is in memory,
 * the last round goes straight to the output. */
#ifndef LS_MPI_ROUNDS_H
#define LS_MPI_ROUNDS_H

#include "board/copy.h"
#include "engine/dense/dense.h"
#include "mpi/team.h"
#include "rows/view.h"
#include "run/run.h"

typedef struct {
    int ranks;         /* Those that have rows. */
    int64_t depth;     /* K: the same on all ranks. */
    int64_t halo_rows; /* What K generations reach, and at most the shortest band's height. */
    ls_rect band;      /* No height on the other ranks. */
    ls_rect cone;      /* With the halos. */
    bool in_memory;    /* Between rounds. */
    uint64_t exchanges;
    uint64_t scratch_bytes; /* Of all ranks, if they are like this one. */
} team_plan;

/* For all ranks at once. */
team_plan team_plan_for(team *self, const ls_run *run);

/* One end of the band. */
typedef struct {
    int neighbour; /* MPI_PROC_NULL at a dead edge. */
    int send_tag, receive_tag;
    ls_rect edge, halo; /* In the cone. */
    uint8_t *outgoing, *incoming;
} team_border;

typedef struct {
    team *team;
    ls_run *run;
    const team_plan *plan;
    ls_task task;  /* For the cone, whose ends spoil only the halos. */
    ls_board cone; /* The band with its halos. The caller closes it. */
    team_border borders[2];
} team_rounds;

/* All rounds, but for a last one that streams. A failure aborts. */
void team_rounds_run(team_rounds *self, team *ranks, ls_run *run, const team_plan *plan);

/* The rest, into the band's part of run->sink. */
lifesimd_status team_rounds_write(team_rounds *self);

#endif
