/* One run of a job: where formats, files and engines meet. */
#ifndef LS_RUN_H
#define LS_RUN_H

#include "board/copy.h"
#include "engine/advance.h"
#include "io/target.h"
#include "job/job.h"
#include "job/stats.h"
#include "rows/soup.h"

/* What the observers ask of a run, added up before it starts. */
typedef struct {
    ls_outlook outlook;
    bool stops;                /* One of them looks at the board on the way, so the run cannot stream. */
    bool whole_board;          /* The light cone of --crop is not enough. */
    bool keeps_first;          /* The first board must stay, as run->origin. */
    const char *saves_rows_to; /* If not NULL, the board's packed rows are saved to this file now and then. */
} ls_demands;

typedef struct {
    const ls_engine *engine; /* The one that starts. */
    ls_estimate needs;
    uint64_t output_bytes, saved_bytes; /* Of OUT and of one save; 0 if only writing can tell. */
} ls_forecast;

enum { LS_SHORTEST_LEG = 16 };

typedef struct {
    lifesimd_job *job;
    ls_context *ctx;
    const ls_options *options;
    const char *input_path;  /* NULL for a soup. */
    const char *output_path; /* NULL if no board is written. */
    double started;
    ls_stepper stepper;
    ls_demands demands;
    ls_forecast forecast;

    ls_bytes *in;
    ls_soup soup;
    ls_board board;
    const ls_format *input_format; /* NULL for a soup. */
    uint64_t generations;          /* As asked for. */
    bool endless;                  /* None were: only a repeat or the viewer ends the run. */
    uint64_t first, last;          /* Generations. A repeat or the viewer brings the last one forward. */

    ls_board origin;   /* With --until-stable: the first board. */
    uint64_t period;   /* 0 unless the run ends at a repeat. */
    ls_bytes *resumed; /* The checkpoint that the board came from, or NULL. */
    uint64_t resumed_at;

    ls_board cone; /* If it has cells, it is stepped in place of the board. */
    ls_rect cone_window;

    const ls_format *format;
    ls_codec codec;
    ls_destination destination;
    ls_output *output, *report;
    ls_stats stats;
    ls_sink *sink;
    ls_meta result; /* What the output says of itself. */
} ls_run;

static inline uint64_t ls_run_left(const ls_run *run)
{
    return run->last - run->board.meta.generation;
}

static inline ls_board *ls_run_stepped(ls_run *run)
{
    return run->cone.ctx ? &run->cone : &run->board;
}

static inline uint64_t ls_run_every(const ls_run *run)
{
    return ls_max_u(run->options->every, 1);
}

static inline bool ls_run_has_legs(const ls_run *run)
{
    return run->options->until_stable || *run->options->checkpoint_path;
}

static inline bool ls_run_replaces_input(const ls_run *run)
{
    return run->input_path && run->output_path && ls_same_file(run->input_path, true, run->output_path);
}

/* Otherwise it follows the live cells on the plane. */
static inline bool ls_run_knows_window(const ls_run *run)
{
    return !ls_grid_is_plane(run->board.meta.world.grid) || run->options->crop.width;
}

/* A checkpoint is of use after a power cut only if it is on the disk, and so must be what replaces it. */
static inline ls_sync ls_run_sync(const ls_run *run)
{
    const ls_options *o = run->options;
    return *o->checkpoint_path && o->sync == LS_SYNC_IF_REPLACING ? LS_SYNC_ALWAYS : o->sync;
}

/* usage.c. The first needs only the options and the paths as they were given. The second keeps each side
 * output off IN, OUT and the others. The third needs the output's format. */
lifesimd_status ls_usage_check(const ls_run *run);
lifesimd_status ls_usage_check_paths(const ls_run *run);
lifesimd_status ls_usage_check_format(const ls_run *run);

/* setup.c. Checks the options, opens the input and chooses the output's format. It writes nothing. */
lifesimd_status ls_run_begin(ls_run *run, lifesimd_job *job, const char *input_path, const char *output_path);

/* Follows every ls_run_begin. It discards what was not published, and returns the run's status. */
lifesimd_status ls_run_end(ls_run *run);

bool ls_run_animates(const ls_run *run);

ls_write_options ls_run_write_options(const ls_run *run, uint64_t generations);

/* Compressed if its suffix says so. Does nothing for an empty path. */
lifesimd_status ls_run_open_side_output(const ls_run *run, const char *path, ls_output **output);

/* The I/O method, for the dry run and the report. */
const char *ls_run_io_name(const ls_run *run);

/* Whether the light cone of --crop could stand in for the board. */
bool ls_run_may_narrow(const ls_run *run);

/* Sets up run->cone if it may, and if for so many generations it is far less than the board. */
lifesimd_status ls_run_narrow(ls_run *run, uint64_t generations);

/* Makes a generation before run->last the last one. */
void ls_run_end_at(ls_run *run, uint64_t generation);

/* The window of the board to write, for a board whose extent is known, and what the output will say. */
ls_rect ls_run_window(const ls_run *run);
ls_meta ls_run_result(const ls_run *run, ls_rect window, uint64_t generation);

/* run.c. All that lies between the two. */
lifesimd_status ls_run_perform(ls_run *run);

/* Its last step. No file gets its name until all are whole, and OUT gets it last. */
lifesimd_status ls_run_publish(ls_run *run);

#endif
