#include "mpi/rank.h"

#include "base/machine.h"
#include "base/memory.h"
#include "base/numbers.h"
#include "cli/signals.h"
#include "io/disk.h"
#include "job/band.h"
#include "job/forecast.h"
#include "job/perform.h"
#include "job/report.h"
#include "mpi/file.h"
#include "mpi/rounds.h"

#include <inttypes.h>
#include <sched.h>
#include <string.h>
#include <unistd.h>

#define WHO "lifesimd-mpi"

/* By default, the ranks on one machine divide its CPUs and half of its memory. */
static void share_machine(const team *self)
{
    MPI_Comm machine = MPI_COMM_NULL;
    int ranks = 1;
    cpu_set_t cpus;
    if (sched_getaffinity(0, sizeof cpus, &cpus) != 0)
        memset(&cpus, 0xff, sizeof cpus);
    if (MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &machine) != MPI_SUCCESS)
        return;
    MPI_Comm_size(machine, &ranks);
    MPI_Allreduce(MPI_IN_PLACE, &cpus, sizeof cpus, MPI_BYTE, MPI_BOR, machine);
    MPI_Comm_free(&machine);
    ls_options *o = &self->job->options;
    if (!o->threads)
        o->threads = (uint64_t)ls_max(1, CPU_COUNT(&cpus) / ranks);
    if (!o->memory_bytes)
        o->memory_bytes = ls_max_u(LS_BUDGET_FLOOR, ls_usable_memory() / 2 / (uint64_t)ranks);
}

static lifesimd_status check_same_job(team *self, const ls_fingerprint *own)
{
    ls_fingerprint first = *own;
    team_broadcast(self, &first, sizeof first, 0);
    if (strcmp(first.text, own->text) != 0)
        ls_record_failure(
            self->ctx, LIFESIMD_EDATA, 0,
            "the ranks have different inputs or options; give all the same command, and put IN on "
            "a file system that they share");
    return team_agree(self);
}

static void describe(const team *self, const ls_run *run, const team_plan *plan, uint64_t file_bytes)
{
    ls_summarise(run, "width", "%" PRId64, run->board.meta.area.width);
    ls_summarise(run, "height", "%" PRId64, run->board.meta.area.height);
    ls_summarise(run, "generations", "%" PRIu64, run->generations);
    ls_summarise(run, "kernel", "%s", ls_isa_names[run->stepper.kernel->isa]);
    ls_summarise(run, "io", "%s", self->job->options.io_name);
    ls_summarise(run, "ranks", "%d", plan->ranks);
    ls_summarise(run, "threads", "%" PRIu32, self->ctx->threads);
    ls_summarise(run, "band", "%" PRId64 " rows, %s", plan->band.height,
                 !plan->exchanges  ? "streamed"
                 : plan->in_memory ? "in memory"
                                   : "in scratch");
    ls_summarise(run, "halo", "%" PRId64 " rows", plan->halo_rows);
    ls_summarise(run, "exchanges", "%" PRIu64, plan->exchanges);
    ls_summarise(run, "budget", "%s", ls_size_text(self->ctx->budget_bytes).text);
    ls_summarise(run, "disk", "%s", ls_size_text(ls_add_saturated(file_bytes, plan->scratch_bytes)).text);
}

/* The output, as one rank has it open. */
typedef struct {
    uint64_t file_bytes;
    ls_bytes *file;
    ls_band_gate gate;
} share;

static lifesimd_status create_output(team *self, ls_run *run, uint64_t file_bytes)
{
    const ls_output_options options = {.method = LS_IO_STREAM, .sync = run->options->sync};
    LS_TRY(ls_output_open(run->ctx, run->output_path, &options, &run->output));
    LS_TRY(ls_bytes_reserve(ls_output_bytes(run->output), file_bytes, 0));
    return ls_output_share(run->output, self->temporary);
}

static lifesimd_status open_share(team *self, ls_run *run, share *out)
{
    const ls_sync asked = run->options->sync;
    const bool sync =
        asked == LS_SYNC_ALWAYS || (asked == LS_SYNC_IF_REPLACING && access(run->output_path, F_OK) == 0);
    if (self->rank == 0 && run->ctx->status == LIFESIMD_OK)
        create_output(self, run, out->file_bytes);
    team_broadcast(self, self->temporary, sizeof self->temporary, 0);
    LS_TRY(team_agree(self));
    team_output_open(run->ctx, self->temporary, run->output_path, sync, &out->file);
    return team_agree(self);
}

static void close_share(ls_run *run, share *out)
{
    ls_sink_close(run->sink);
    ls_bytes_close(out->file);
    run->sink = NULL;
    out->file = NULL;
}

/* A bad path must not cost the whole run, yet a file that all ranks can open has a name, which would stay
 * if they were all killed. So a run of many rounds only tries the file at first, and makes it at the end. */
static lifesimd_status try_outputs(team *self, ls_run *run, const team_plan *plan, share *out)
{
    const uint64_t disk_bytes = ls_output_disk_bytes(run, ls_run_window(run), 0);
    if (self->rank == 0 && ls_require_disk(run->ctx, run->output_path, run->destination.folder,
                                           ls_add_saturated(disk_bytes, plan->scratch_bytes)) == LIFESIMD_OK)
        ls_report_open(run);
    if (!plan->exchanges)
        return team_agree(self);
    open_share(self, run, out);
    close_share(run, out);
    ls_output_close(run->output);
    run->output = NULL;
    return run->ctx->status;
}

static lifesimd_status write_share(const team *self, ls_run *run, team_rounds *rounds, share *out)
{
    LS_TRY(ls_band_open(run, &out->gate, out->file, self->rank == 0));
    ls_run_count_sink(run);
    LS_TRY(team_rounds_write(rounds));
    return ls_bytes_finish(out->file);
}

static lifesimd_status publish(ls_run *run, const uint64_t totals[3])
{
    run->ctx->bytes_read = totals[0];
    run->ctx->bytes_written = totals[1];
    run->population = totals[2];
    return ls_run_publish(run);
}

static lifesimd_status produce(team *self, ls_run *run, const team_plan *plan, uint64_t file_bytes)
{
    share out = {.file_bytes = file_bytes};
    LS_TRY(try_outputs(self, run, plan, &out));
    team_rounds rounds;
    team_rounds_run(&rounds, self, run, plan);
    team_meet(self);
    if (open_share(self, run, &out) == LIFESIMD_OK && write_share(self, run, &rounds, &out) != LIFESIMD_OK)
        team_abort(self);
    close_share(run, &out);
    ls_board_close(&rounds.cone);
    LS_TRY(run->ctx->status);

    /* Only a rank whose rows are in the file comes this far. */
    uint64_t totals[] = {run->ctx->bytes_read, run->ctx->bytes_written, run->counter.in_rows};
    team_combine(self, totals, LS_COUNT(totals), MPI_SUM);
    if (self->rank == 0)
        publish(run, totals);
    return team_agree(self);
}

static lifesimd_status perform(team *self, ls_run *run)
{
    uint64_t file_bytes = 0;
    ls_fingerprint fingerprint = {{0}};
    if (run->ctx->status == LIFESIMD_OK && ls_band_prepare(run, WHO, &file_bytes) == LIFESIMD_OK)
        ls_band_fingerprint(run, WHO, &fingerprint);
    LS_TRY(team_agree(self));
    LS_TRY(check_same_job(self, &fingerprint));
    const team_plan plan = team_plan_for(self, run);
    if (!run->options->dry_run)
        return produce(self, run, &plan, file_bytes);
    describe(self, run, &plan, file_bytes);
    return LIFESIMD_OK;
}

lifesimd_status team_run(team *self, const cli_arguments *arguments)
{
    share_machine(self);
    self->job->options.io_name = "mpi";
    self->job->options.open_input = team_input_open;
    cli_signals_catch(self->job);
    ls_run run;
    ls_run_begin(&run, self->job, arguments->input, arguments->output);
    perform(self, &run);
    return ls_run_end(&run, self->job);
}
