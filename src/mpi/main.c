/* lifesimd-mpi: the command line's arguments, run by a team of ranks. */
#include "engine/choice.h"
#include "mpi/rank.h"

#include <stdlib.h>
#include <string.h>

static const char preface[] =
    "Usage: mpirun -n P lifesimd-mpi [OPTIONS] IN OUT\n"
    "Runs one board on P processes. OUT is a PBM, bits or npy file that they share.\n"
    "--threads and --memory are for each rank. It takes the options of lifesimd, which\n"
    "follow, but for --io, --engine, --shard, --checkpoint, --stats, --until-stable,\n"
    "--frames, --info, --watch and those that serve them.\n\n";

static int refuse_options(const ls_options *o, const cli_arguments *arguments, FILE *err)
{
    const struct {
        bool given;
        const char *name, *cure;
    } options[] = {
        {o->io != LS_IO_AUTO, "io", "it always uses MPI-IO"},
        {o->engine && o->engine != &ls_engine_dense, "engine", "its bands run on the dense engine"},
        {o->shards, "shard", "the ranks divide the board themselves"},
        {*o->checkpoint_path, "checkpoint", "make several shorter runs, each with OUT as IN"},
        {*o->stats_path, "stats", "use lifesimd"},
        {*o->results_path, "results", "use lifesimd"},
        {*o->census_path, "census", "use lifesimd, and --shard for several machines"},
        {*o->frames_path, "frames", "use lifesimd"},
        {o->identify, "identify", "use lifesimd"},
        {ls_options_list_patterns(o), "pattern list", "use lifesimd"},
        {o->count, "count", "use lifesimd"},
        {o->until_stable, "until-stable", "use lifesimd"},
        {o->info, "info", "use lifesimd"},
        {arguments->watch, "watch", "use lifesimd"},
    };
    for (size_t i = 0; i < LS_COUNT(options); i++) {
        if (options[i].given) {
            fprintf(err, "lifesimd: lifesimd-mpi does not take --%s; %s\n", options[i].name, options[i].cure);
            return EXIT_USAGE;
        }
    }
    return KEEP_GOING;
}

/* Started alone, MPI would start a daemon that listens on the network. --help is not worth that. */
static bool was_launched(void)
{
    return getenv("OMPI_COMM_WORLD_RANK") || getenv("PMIX_RANK") || getenv("PMI_RANK");
}

static int say(const char *text, int exit_status)
{
    FILE *to = exit_status == EXIT_SUCCESS ? stdout : stderr;
    if (strncmp(text, "Usage:", strlen("Usage:")) == 0)
        fputs(preface, to);
    return fputs(text, to) == EOF || fflush(to) != 0 ? EXIT_FAILURE : exit_status;
}

/* Rank 0 speaks for all. The others end only after it, since a launcher kills the rest when one fails. */
static int run(lifesimd_job *job, const cli_arguments *arguments, int exit_status, const char *said)
{
    /* This part of Open MPI overruns a buffer on long paths. It serves shared file pointers, which we never
     * use. */
    setenv("OMPI_MCA_sharedfp", "^lockedfile", 0);
    int thread_level = MPI_THREAD_SINGLE;
    MPI_Init_thread(NULL, NULL, MPI_THREAD_FUNNELED, &thread_level);
    if (thread_level < MPI_THREAD_FUNNELED)
        job->options.threads = 1;
    team self;
    team_join(&self, job);
    if (exit_status != KEEP_GOING) {
        if (self.rank == 0)
            exit_status = say(said, exit_status);
    } else {
        const lifesimd_status status = team_run(&self, arguments);
        exit_status = self.rank == 0 ? cli_conclude(job, status, arguments) : EXIT_SUCCESS;
    }
    MPI_Bcast(&exit_status, 1, MPI_INT, 0, MPI_COMM_WORLD);
    MPI_Finalize();
    return exit_status;
}

int main(int argc, char **argv)
{
    char *said = NULL;
    size_t length = 0;
    FILE *held = open_memstream(&said, &length);
    lifesimd_job *job = lifesimd_job_new();
    cli_arguments arguments;
    int exit_status = held && job ? cli_parse(argc, argv, job, &arguments, held, held) : EXIT_FAILURE;
    if (exit_status == KEEP_GOING)
        exit_status = refuse_options(&job->options, &arguments, held);
    if (!held || fclose(held) != 0 || !job)
        exit_status = say("lifesimd: out of memory\n", EXIT_FAILURE);
    else if (exit_status != KEEP_GOING && !was_launched())
        exit_status = say(said, exit_status);
    else
        exit_status = run(job, &arguments, exit_status, said);
    lifesimd_job_free(job);
    free(said);
    return exit_status;
}
