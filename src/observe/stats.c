/* --stats: populations as CSV. The engines count them as they step, so the run need not stop for them. */
#include "io/scratch.h"
#include "observe/observer.h"

#include <inttypes.h>

typedef struct {
    ls_population_log log;
    ls_printer csv;
    ls_bytes *held; /* The populations, if rows may be taken back or saved. Otherwise they go straight out. */
    uint64_t rows;  /* Those that are held. */
} stats;

static lifesimd_status put_row(stats *self, uint64_t generation, ls_count population)
{
    /* Division in 128 bits would slow a small board's run. */
    if (population <= UINT64_MAX)
        return ls_print(&self->csv, "%" PRIu64 ",%" PRIu64 "\n", generation, (uint64_t)population);
    return ls_print(&self->csv, "%" PRIu64 ",%s\n", generation, ls_count_text(population).text);
}

static lifesimd_status record(void *state, uint64_t generation, ls_count population)
{
    stats *self = state;
    if (!self->held)
        return put_row(self, generation, population);
    return ls_bytes_write(self->held, self->rows++ * sizeof population, &population, sizeof population);
}

static lifesimd_status held_row(const stats *self, uint64_t row, ls_count *population)
{
    size_t got = 0;
    LS_TRY(ls_poll(self->held->ctx));
    return ls_bytes_read(self->held, row * sizeof *population, population, sizeof *population, &got);
}

static uint64_t generation_of(const ls_run *run, uint64_t row)
{
    return ls_min_u(ls_add_saturated(run->first, ls_multiply_saturated(row, ls_run_every(run))), run->last);
}

static bool wanted(const ls_run *run)
{
    return *run->options->stats_path;
}

static lifesimd_status plan(void *state, ls_run *run)
{
    stats *self = state;
    self->log = (ls_population_log){run->first, ls_run_every(run), run->last, .record = record, .user = self};
    run->stepper.log = &self->log;
    run->demands.whole_board = true;
    return LIFESIMD_OK;
}

static lifesimd_status open_file(void *state, ls_run *run, ls_output **output)
{
    stats *self = state;
    LS_TRY(ls_run_open_side_output(run, run->options->stats_path, output));
    self->csv.out = ls_output_bytes(*output);
    LS_TRY(ls_print(&self->csv, "generation,population\n"));
    const bool holds = run->demands.sets_back || *run->options->checkpoint_path;
    return holds ? ls_spool_open(run->ctx, &self->held) : LIFESIMD_OK;
}

/* The run may have ended sooner than planned, and its board may even have been set back. */
static lifesimd_status see(void *state, ls_run *run)
{
    stats *self = state;
    ls_population_log *log = &self->log;
    if (run->board.meta.generation < run->last)
        return LIFESIMD_OK;
    log->last = run->last;
    if (log->begun && log->latest > run->last) {
        self->rows = ls_divide_up_u(run->last - run->first, log->every);
        log->begun = false;
    }
    return ls_log_board(log, &run->board);
}

/* A population is one word. From 2^64 - 1 on, that word is followed by the whole number. */
static lifesimd_status exchange(void *state, ls_run *run, ls_notes *notes)
{
    stats *self = state;
    for (uint64_t row = 0; notes->saving ? row < self->rows : notes->left > 0; row++) {
        ls_count population = 0;
        if (notes->saving)
            LS_TRY(held_row(self, row, &population));
        uint64_t word = ls_count_saturated(population);
        LS_TRY(ls_notes_exchange(notes, &word, sizeof word));
        if (word == UINT64_MAX)
            LS_TRY(ls_notes_exchange(notes, &population, sizeof population));
        if (!notes->saving) {
            self->log.begun = true;
            self->log.latest = generation_of(run, row);
            LS_TRY(record(self, self->log.latest, word == UINT64_MAX ? population : word));
        }
    }
    return LIFESIMD_OK;
}

static lifesimd_status finish(void *state, ls_run *run)
{
    stats *self = state;
    for (uint64_t row = 0; row < self->rows; row++) {
        ls_count population = 0;
        LS_TRY(held_row(self, row, &population));
        LS_TRY(put_row(self, generation_of(run, row), population));
    }
    return ls_printer_flush(&self->csv);
}

static void close_held(void *state, ls_run *run)
{
    (void)run;
    ls_bytes_close(((stats *)state)->held);
}

const ls_observer ls_observer_stats = {
    .option = "--stats",
    .path_offset = offsetof(ls_options, stats_path),
    .uses_every = true,
    .state_bytes = sizeof(stats),
    .wanted = wanted,
    .plan = plan,
    .open = open_file,
    .see = see,
    .exchange = exchange,
    .finish = finish,
    .close = close_held,
};
