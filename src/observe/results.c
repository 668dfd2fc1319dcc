/* --results: how each board has ended, as CSV. */
#include "observe/observer.h"

#include <inttypes.h>

static bool wanted(const ls_run *run)
{
    return *run->options->results_path;
}

static lifesimd_status open_file(void *state, ls_run *run, ls_output **output)
{
    ls_printer *csv = state;
    LS_TRY(ls_run_open_csv(run, "--results", run->options->results_path, output));
    csv->out = ls_output_bytes(*output);
    return ls_print(csv, "board,seed,generation,population,period\n");
}

static lifesimd_status put_row(ls_printer *csv, const ls_run *run, uint64_t board, uint64_t generation,
                               ls_count population, uint64_t period)
{
    const ls_options *o = run->options;
    board += run->first_board;
    return ls_print(csv, "%" PRIu64 ",%s,%" PRIu64 ",%s,%s\n", board,
                    o->random ? ls_count_text(o->seed + board).text : "", generation,
                    ls_count_text(population).text, period ? ls_count_text(period).text : "");
}

static lifesimd_status record(void *state, ls_run *run, uint64_t board, const ls_outcome *outcome)
{
    return put_row(state, run, board, outcome->generation, outcome->population, outcome->period);
}

static lifesimd_status finish(void *state, ls_run *run)
{
    if (!run->board.meta.is_batch)
        LS_TRY(put_row(state, run, 0, run->last, run->population, run->period));
    return ls_printer_flush(state);
}

const ls_observer ls_observer_results = {
    .option = "--results",
    .path_offset = offsetof(ls_options, results_path),
    .state_bytes = sizeof(ls_printer),
    .wanted = wanted,
    .open = open_file,
    .record = record,
    .finish = finish,
};
