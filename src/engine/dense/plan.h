/* The dense engine's planner: pure arithmetic from a request to passes, depths and buffer sizes. */
#ifndef LS_PLAN_H
#define LS_PLAN_H

#include "kernel/kernel.h"
#include "rows/rows.h"

typedef struct {
    int64_t width, height;
    bool wrap_columns, wrap_rows;
    bool askew_columns, askew_rows; /* Their halo comes from other rows, so they are never swept in place. */
    bool brief_halo;                /* It lasts for only one generation. */
    int32_t reach;                  /* Of the rule. */
    uint64_t generations;           /* At least 1. */
    uint64_t budget_bytes;
    uint32_t threads;
    const ls_kernel *kernel;
    ls_access source, sink;
    bool in_place;  /* Both ends are one store in memory, which is not part of the budget. */
    bool has_spare; /* In place, with a second copy at hand. */
} ls_request;

/* Where the board is between sweeps. The value is the number of copies in memory. */
typedef enum {
    LS_HOLD_ON_DISK = 0,  /* In up to two scratch stores. */
    LS_HOLD_IN_PLACE = 1, /* In memory once, and swept in place. */
    LS_HOLD_RESIDENT = 2, /* In memory twice. Stages go from one copy to the other, and there is no sweep. */
} ls_hold;

typedef struct {
    ls_hold hold;
    uint64_t sweeps;
    int64_t sweep_depth; /* Generations in a sweep; the last may have fewer. */
    int32_t stage_depth;
    int64_t chunk_rows;
    int64_t strip_width; /* Cells, without the halo: the board's width or a multiple of 8. */
    int64_t band_rows;
    uint32_t threads;
    bool independent; /* Each thread sweeps parts of its own, instead of sharing every chunk. */
    size_t workspace_bytes;
    bool scratch_in_memory;         /* The scratch stores are. */
    bool spool_input, spool_output; /* A forward end is copied to or from a scratch store. */
    bool replay;                    /* A torus that is read only once keeps its first rows for the end. */
    bool replay_on_disk;

    /* These follow from the rest. */
    uint64_t passes; /* Over the input file or a scratch store on disk. */
    uint32_t scratch_stores;
    int32_t reach;
    uint64_t sweeper_bytes, buffer_bytes; /* The carried rows and two chunks: of one sweeper, and of all. */
    uint64_t memory_bytes, disk_bytes;
} ls_plan;

ls_plan ls_plan_for(const ls_request *request);

/* Sets the members from spool_input on, from those before. Tests use it to force a plan. */
void ls_plan_complete(const ls_request *request, ls_plan *plan);

/* The rows that the stages carry from one chunk to the next. */
int64_t ls_plan_carried_rows(const ls_plan *plan);

#endif
