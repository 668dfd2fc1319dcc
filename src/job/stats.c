#include "job/stats.h"

#include "io/scratch.h"
#include "kernel/arithmetic.h"

#include <inttypes.h>
#include <stdio.h>

enum { LONGEST_ROW_BYTES = 48 };

static lifesimd_status flush(ls_stats *stats)
{
    LS_TRY(ls_bytes_write(ls_output_bytes(stats->output), stats->offset, stats->buffer, stats->buffered));
    stats->offset += stats->buffered;
    stats->buffered = 0;
    return LIFESIMD_OK;
}

static lifesimd_status put_row(ls_stats *stats, uint64_t row, uint64_t population)
{
    const ls_population_log *log = &stats->log;
    const uint64_t generation =
        ls_min_u(ls_add_saturated(log->first, ls_multiply_saturated(row, log->every)), log->last);
    if (stats->buffered + LONGEST_ROW_BYTES > sizeof stats->buffer)
        LS_TRY(flush(stats));
    stats->buffered += (size_t)snprintf(stats->buffer + stats->buffered, LONGEST_ROW_BYTES,
                                        "%" PRIu64 ",%" PRIu64 "\n", generation, population);
    return LIFESIMD_OK;
}

lifesimd_status ls_stats_add(ls_stats *stats, uint64_t population)
{
    const uint64_t row = stats->rows++;
    if (stats->held)
        return ls_bytes_write(stats->held, row * sizeof population, &population, sizeof population);
    return put_row(stats, row, population);
}

static lifesimd_status record(void *user, uint64_t generation, ls_count population)
{
    (void)generation;
    return ls_stats_add(user, (uint64_t)population);
}

void ls_stats_init(ls_stats *stats, uint64_t first, uint64_t every, uint64_t last)
{
    *stats = (ls_stats){.log = {first, every, last, .record = record, .user = stats}};
}

lifesimd_status ls_stats_open(ls_stats *stats, ls_context *ctx, ls_output *output, bool hold)
{
    stats->output = output;
    stats->buffered = (size_t)snprintf(stats->buffer, sizeof stats->buffer, "generation,population\n");
    return hold ? ls_spool_open(ctx, &stats->held) : LIFESIMD_OK;
}

lifesimd_status ls_stats_held_row(const ls_stats *stats, uint64_t row, uint64_t *population)
{
    size_t got = 0;
    LS_TRY(ls_poll(stats->held->ctx));
    return ls_bytes_read(stats->held, row * sizeof *population, population, sizeof *population, &got);
}

void ls_stats_end_at(ls_stats *stats, uint64_t last)
{
    ls_population_log *log = &stats->log;
    log->last = last;
    if (stats->held && log->begun && last <= log->latest) {
        const uint64_t span = last - log->first;
        stats->rows = span / log->every + (span % log->every != 0);
        log->begun = span > 0;
        log->latest = last - 1;
    }
}

lifesimd_status ls_stats_finish(ls_stats *stats)
{
    for (uint64_t row = 0; stats->held && row < stats->rows; row++) {
        uint64_t population = 0;
        LS_TRY(ls_stats_held_row(stats, row, &population));
        LS_TRY(put_row(stats, row, population));
    }
    return flush(stats);
}

void ls_stats_close(ls_stats *stats)
{
    ls_bytes_close(stats->held);
    ls_output_close(stats->output);
}
