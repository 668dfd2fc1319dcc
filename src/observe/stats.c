/* --stats: a CSV row for each frame. The engines count populations as they step, so the run stops for the
 * statistics only if a column needs more. */
#include "board/compare.h"
#include "io/scratch.h"
#include "observe/columns.h"
#include "observe/observer.h"

typedef struct {
    const ls_run *run;
    ls_population_log log;
    ls_printer csv;
    ls_bytes *held;   /* The measures, if rows may be taken back or saved. Otherwise they go straight out. */
    uint64_t rows;    /* Those that are held. */
    size_t row_bytes; /* How much of the measures is in use. */
    ls_measures measures;
    ls_board before; /* The generation before a frame. */
} stats;

static lifesimd_status record(void *state, uint64_t generation, ls_count population)
{
    stats *self = state;
    self->measures.population = population;
    if (!self->held)
        return ls_columns_print(&self->csv, self->run, generation, &self->measures);
    return ls_bytes_write(self->held, self->rows++ * self->row_bytes, &self->measures, self->row_bytes);
}

static lifesimd_status load_row(stats *self, uint64_t row)
{
    size_t got = 0;
    LS_TRY(ls_poll(self->held->ctx));
    return ls_bytes_read(self->held, row * self->row_bytes, &self->measures, self->row_bytes, &got);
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
    self->run = run;
    ls_demands *demands = &run->demands;
    demands->whole_board = true;
    for (size_t i = 0; i < run->options->column_count; i++)
        demands->key = ls_hash_word(demands->key, 1 + (uint64_t)run->options->columns[i]);
    if (!ls_columns_need_board(run)) {
        self->row_bytes = sizeof self->measures.population;
        run->stepper.log = &self->log;
        return LIFESIMD_OK;
    }
    self->row_bytes = sizeof self->measures;
    ls_run_demand_frames(run);
    if (ls_columns_need_before(run))
        demands->outlook.copies = ls_max_u(demands->outlook.copies, 1) + 1;
    return LIFESIMD_OK;
}

static lifesimd_status open_file(void *state, ls_run *run, ls_output **output)
{
    stats *self = state;
    LS_TRY(ls_run_open_csv(run, "--stats", run->options->stats_path, output));
    self->csv.out = ls_output_bytes(*output);
    LS_TRY(ls_columns_print_names(&self->csv, run));
    const bool holds = run->demands.sets_back || *run->options->checkpoint_path;
    return holds ? ls_spool_open(run->ctx, &self->held) : LIFESIMD_OK;
}

static lifesimd_status measure_frames(stats *self, ls_run *run)
{
    const uint64_t now = run->board.meta.generation;
    self->log.last = run->last;
    if (ls_run_at_frame(run) && ls_log_due(&self->log, now)) {
        LS_TRY(ls_columns_measure(run, &self->before, &self->measures));
        LS_TRY(ls_log_record(&self->log, now, self->measures.population));
    }
    ls_board_close(&self->before);
    if (now == run->last || !ls_columns_need_before(run))
        return LIFESIMD_OK;
    if (ls_run_next_frame(run) - now == 1)
        return ls_board_keep(&run->board, &self->before);
    ls_run_stop_at(run, ls_run_next_frame(run) - 1);
    return LIFESIMD_OK;
}

/* The run may have ended sooner than planned, and its board may even have been set back. */
static lifesimd_status see(void *state, ls_run *run)
{
    stats *self = state;
    ls_population_log *log = &self->log;
    if (ls_columns_need_board(run))
        return measure_frames(self, run);
    if (run->board.meta.generation < run->last)
        return LIFESIMD_OK;
    log->last = run->last;
    if (log->begun && log->latest > run->last) {
        self->rows = ls_divide_up_u(run->last - run->first, log->every);
        log->begun = false;
    }
    return ls_log_board(log, &run->board);
}

/* A population is one word. From 2^64 - 1 on, that word is followed by the whole number. Any other
 * measures follow. */
static lifesimd_status exchange(void *state, ls_run *run, ls_notes *notes)
{
    stats *self = state;
    for (uint64_t row = 0; notes->saving ? row < self->rows : notes->left > 0; row++) {
        if (notes->saving)
            LS_TRY(load_row(self, row));
        ls_count population = self->measures.population;
        uint64_t word = ls_count_saturated(population);
        LS_TRY(ls_notes_exchange(notes, &word, sizeof word));
        if (word == UINT64_MAX)
            LS_TRY(ls_notes_exchange(notes, &population, sizeof population));
        if (self->row_bytes > sizeof population)
            LS_TRY(ls_notes_exchange(notes, (uint8_t *)&self->measures + sizeof population,
                                     self->row_bytes - sizeof population));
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
        LS_TRY(load_row(self, row));
        LS_TRY(ls_columns_print(&self->csv, run, generation_of(run, row), &self->measures));
    }
    return ls_printer_flush(&self->csv);
}

static void release(void *state, ls_run *run)
{
    (void)run;
    ls_board_close(&((stats *)state)->before);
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
    .close = release,
};
