/* What threads do together: one stage over some rows, and moving rows from a source or to a sink. */
#ifndef LS_STAGE_H
#define LS_STAGE_H

#include "rows/rows.h"
#include "world/rule.h"

/* The threads that work on the same rows. If there is only one, it may itself be a thread of the pool. */
typedef struct {
    ls_context *ctx;
    const ls_kernel *kernel;
    uint32_t threads;
    uint8_t *workspaces; /* One for each thread. */
    size_t workspace_bytes;
} ls_workers;

typedef struct {
    uint8_t *to;
    const uint8_t *from;
    size_t bytes;
} ls_copy;

typedef struct {
    ls_step step;
    const ls_rule *rule;
    int64_t top, bottom; /* The rows to write, which may be none. */
    ls_copy copies[2];   /* The workers make these copies too. */
    double board_cells;  /* Progress is the share of these that lie in step.counted. */
} ls_stage;

lifesimd_status ls_stage_run(const ls_workers *workers, const ls_stage *stage);

/* These move the whole rows of a rectangle, and share that out if the other end allows it. */
lifesimd_status ls_workers_read(const ls_workers *workers, ls_source *source, ls_rect rect, uint8_t *rows,
                                size_t stride);
lifesimd_status ls_workers_write(const ls_workers *workers, ls_sink *sink, ls_rect rect, const uint8_t *rows,
                                 size_t stride);

#endif
