/* --stats: the log, as CSV. */
#ifndef LS_STATS_H
#define LS_STATS_H

#include "engine/population_log.h"
#include "io/output.h"

enum { LS_STATS_BUFFER_BYTES = 4096 };

typedef struct {
    ls_population_log log;
    ls_output *output;
    uint64_t rows;
    /* The populations, 8 bytes each, where rows may yet be taken back or must be saved. Otherwise NULL, and
     * rows are written as they come. */
    ls_bytes *held;
    uint64_t offset;
    size_t buffered;
    char buffer[LS_STATS_BUFFER_BYTES];
} ls_stats;

/* Sets up the log alone. The stats must not move afterwards. */
void ls_stats_init(ls_stats *stats, uint64_t first, uint64_t every, uint64_t last);

/* Takes over the output. */
lifesimd_status ls_stats_open(ls_stats *stats, ls_context *ctx, ls_output *output, bool hold);

/* Takes the next row. */
lifesimd_status ls_stats_add(ls_stats *stats, uint64_t population);

lifesimd_status ls_stats_held_row(const ls_stats *stats, uint64_t row, uint64_t *population);

/* Brings the last generation forward. Held rows after it are dropped, and the log asks for it again. */
void ls_stats_end_at(ls_stats *stats, uint64_t last);

/* Writes all rows. The output is then ready to be published. */
lifesimd_status ls_stats_finish(ls_stats *stats);

/* Accepts zeroed stats. */
void ls_stats_close(ls_stats *stats);

#endif
