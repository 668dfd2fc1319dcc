#include "job/batch.h"

#include "base/memory.h"
#include "engine/batch/batch.h"
#include "engine/choice.h"
#include "job/forecast.h"
#include "observe/driver.h"

#include <inttypes.h>

typedef struct {
    ls_run *run;
    uint64_t stable_boards;
} tally;

static lifesimd_status record(void *user, uint64_t board, const ls_outcome *outcome)
{
    tally *self = user;
    ls_run *run = self->run;
    run->result.generation = ls_max_u(run->result.generation, outcome->generation);
    run->population += outcome->population;
    self->stable_boards += outcome->period != 0;
    return ls_observers_record(run, board, outcome);
}

static ls_batch batch_of(const ls_run *run)
{
    return (ls_batch){run->board.meta, run->generations, run->options->until_stable && !run->census,
                      .source = ls_board_cells(&run->board, &ls_form_rows)};
}

lifesimd_status ls_batch_forecast(ls_run *run)
{
    if (run->generations)
        LS_TRY(ls_check_engine(run->stepper.forced, &run->board));
    const ls_batch batch = batch_of(run);
    const ls_batch_plan plan =
        run->census ? ls_census_plan_for(run->ctx, &batch.meta) : ls_batch_plan_for(&run->stepper, &batch);
    const bool sliced = plan.way == LS_BATCH_SLICED;
    run->forecast = (ls_forecast){
        run->stepper.forced,
        {sliced ? LS_BATCH_ENGINE : "chosen for each board", .streams = sliced,
         .grows = ls_is_unbounded(&run->board), .threads = plan.threads, .passes = 1,
         .memory_bytes = plan.memory_bytes},
        .output_bytes = run->output_path ? ls_output_disk_bytes(run, batch.meta.area, 1) : 0,
    };
    return LIFESIMD_OK;
}

static lifesimd_status run_boards(ls_run *run, const ls_batch *batch)
{
    if (run->census) {
        const ls_limits limits = ls_run_limits(run, batch->record);
        return ls_census_of_batch(run->census, &run->stepper, batch, &limits, run->options->random);
    }
    const ls_batch_plan plan = ls_batch_plan_for(&run->stepper, batch);
    return ls_batch_run(&run->stepper, batch, &plan);
}

lifesimd_status ls_batch_produce(ls_run *run)
{
    ls_batch batch = batch_of(run);
    tally counted = {.run = run};
    run->result = batch.meta;
    if (run->output)
        LS_TRY(run->format->open_sink(ls_output_bytes(run->output), &run->result,
                                      &(ls_write_options){.live_bytes = LS_SIZE_UNKNOWN}, &run->sink));
    batch.sink = run->sink;
    batch.record = batch.until_stable || ls_run_wants_population(run) ? record : NULL;
    batch.user = &counted;
    ls_freed freed = {0};
    run->ctx->freed = &freed;
    run->ctx->steps_total = (double)batch.meta.boards;
    const lifesimd_status status = run_boards(run, &batch);
    run->ctx->freed = NULL;
    ls_freed_release(&freed);
    LS_TRY(status);
    run->ctx->passes = 1;
    if (batch.until_stable) {
        ls_summarise(run, "boards", "%" PRIu64, batch.meta.boards);
        ls_summarise(run, "stable", "%" PRIu64, counted.stable_boards);
    }
    return run->sink ? ls_sink_finish(run->sink) : LIFESIMD_OK;
}
