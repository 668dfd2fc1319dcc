/* One run of a job: its options, its boards and its files. Observers and src/job both work on this. */
#ifndef LS_RUN_H
#define LS_RUN_H

#include "board/copy.h"
#include "io/target.h"
#include "objects/census.h"
#include "rows/counter.h"
#include "rows/soup.h"
#include "run/options.h"

enum { LS_MOST_OBSERVERS = 16 };

/* What the observers ask of a run, added up before it starts. */
typedef struct {
    ls_outlook outlook;
    bool stops;       /* The board is looked at on the way, so the run cannot stream. */
    bool whole_board; /* The light cone of --crop is not enough. */
    bool keeps_first; /* The first board must stay, as run->origin. */
    bool sets_back;   /* The board may be put back to an earlier generation, which is then the last. */
    bool in_order;    /* No generation after the last may be seen, so the board must never be set back. */
    bool replay;      /* The run is made a second time, when its end is known. It needs keeps_first. */
    uint64_t key;     /* A hash of options that a checkpoint must agree with, beside the usual ones, or 0. */
    uint64_t frames_bytes;     /* The disk that frames take, as far as that is known. */
    const char *saves_rows_to; /* If not NULL, the board's packed rows are saved to this file now and then. */
} ls_demands;

typedef struct {
    const ls_engine *engine; /* The one that starts. */
    ls_estimate needs;
    uint64_t output_bytes, saved_bytes; /* Of OUT and of one save; 0 if only writing can tell. */
} ls_forecast;

typedef struct {
    ls_context *ctx;
    const ls_options *options;
    const char *input_path;  /* NULL for a soup or a built-in pattern. */
    const char *output_path; /* NULL if no board is written. */
    char **summary;          /* The job's. It is from malloc, or NULL while it is empty. */
    double started;
    ls_stepper stepper;
    ls_demands demands;
    ls_forecast forecast;

    ls_bytes *in;
    const ls_format *input_format; /* NULL for a soup. */
    ls_soup soup;
    uint64_t first_board; /* Of a shard's part of a batch. */
    ls_board board;
    ls_board origin;   /* The first board, if that was demanded. */
    ls_board cone;     /* If it is open, it is stepped in place of the board, which stays at the start. */
    ls_rect cone_rect; /* Where the cone lies on the board. */

    uint64_t generations; /* As many as were asked for. */
    uint64_t first, last; /* The first and the last generation. */
    uint64_t next;        /* The generation at which the driver stops next. */
    bool may_end_early;   /* An observer may lower `last`. */
    bool endless;         /* No count was given, so only such an observer ends the run. */
    bool quit;            /* The user has ended the run before its job was done. */
    bool replaying;       /* This is the second time through. */
    uint64_t period;      /* 0 unless the run ends at a repeat, or is a loop. */
    struct {
        int64_t x, y;
    } loop_shift;        /* With --loop: how far the pattern has moved when the first frame comes again. */
    uint64_t resumed_at; /* The generation of the checkpoint that the board came from, or 0. */

    ls_census *census; /* If not NULL, an observer wants the objects of each board counted here. */

    /* The observers that are at work, in the order of their table. */
    struct ls_observer_slot {
        const struct ls_observer *kind;
        void *state;
        ls_output *output; /* Its own file, if it has one. It is published together with OUT. */
    } observers[LS_MOST_OBSERVERS];
    size_t observer_count;

    const ls_format *format, *frames_format; /* The second is NULL without --frames. */
    ls_codec codec, frames_codec;
    ls_destination destination;
    ls_output *output, *report;
    ls_sink *sink;
    ls_counter counter;  /* See ls_run_count_sink. */
    ls_count population; /* Of the result. Only a report and --results have it counted. */
    ls_meta result;      /* What the output says of itself. */
} ls_run;

static inline ls_board *ls_run_stepped(ls_run *run)
{
    return ls_board_is_open(&run->cone) ? &run->cone : &run->board;
}

static inline uint64_t ls_run_generation(ls_run *run)
{
    return ls_run_stepped(run)->meta.generation;
}

/* Asks the driver to stop no later than this generation, which lies ahead. */
static inline void ls_run_stop_at(ls_run *run, uint64_t generation)
{
    run->next = ls_min_u(run->next, generation);
}

/* Frames and statistics are of the first generation, of each `every` after it, and of the last. */
static inline uint64_t ls_run_every(const ls_run *run)
{
    return ls_max_u(run->options->every, 1);
}

/* Settles the generations from the board's own on, as if there were no observers. */
void ls_run_set_span(ls_run *run, uint64_t generations);

/* An observer of frames calls this in its `plan`. */
void ls_run_demand_frames(ls_run *run);

uint64_t ls_run_next_frame(ls_run *run);

/* Says whether the present generation is a frame, and asks for a stop at the next frame. */
bool ls_run_at_frame(ls_run *run);

/* True if the output's window is known before the run. On the plane without --crop, it is the result's box.
 */
static inline bool ls_run_knows_window(const ls_run *run)
{
    return !ls_is_unbounded(&run->board) || run->options->crop.width;
}

/* The window to write as things stand. */
ls_rect ls_run_window(const ls_run *run);

/* Where the cells of a window lie on ls_run_stepped. */
ls_rect ls_run_on_stepped(const ls_run *run, ls_rect window);

/* On the plane, --margin widens the box round the live cells. A board or a --crop cannot be widened, so there
 * the style has a border in its place, which only pictures show. */
static inline bool ls_run_widens_window(const ls_run *run)
{
    return ls_grid_is_plane(&run->board.meta.world.grid) && !run->options->crop.width;
}
ls_rect ls_run_with_margin(const ls_run *run, ls_rect window);
ls_style ls_run_style(const ls_run *run);

/* The window that OUT's format gets, unless it is an animation. */
ls_rect ls_run_output_window(const ls_run *run);

/* Whether the light cone of --crop could stand in for the board. */
bool ls_run_may_narrow(const ls_run *run);

/* What the output will say of a window at a generation. */
ls_meta ls_run_result(const ls_run *run, ls_rect window, uint64_t generation);

/* How to write the board once it has gone so many more generations. */
ls_write_options ls_run_write_options(const ls_run *run, uint64_t generations);

/* Fails if OUT is a picture, and its window is too large for it. */
lifesimd_status ls_run_check_picture(const ls_run *run);

bool ls_run_replaces_input(const ls_run *run);
ls_sync ls_run_sync(const ls_run *run);

/* The I/O method, for the dry run and the report. */
const char *ls_run_io_name(const ls_run *run);

static inline bool ls_run_wants_population(const ls_run *run)
{
    return *run->options->report_path || *run->options->results_path;
}

/* How long a search for objects may take. */
static inline ls_limits ls_run_limits(const ls_run *run, bool wants_outcome)
{
    return (ls_limits){!run->endless, run->generations, run->board.meta.is_batch, wants_outcome};
}

/* Puts run->counter in the place of run->sink, if the population is wanted or there is no sink. */
void ls_run_count_sink(ls_run *run);

/* The file is compressed if its suffix says so. Does nothing for an empty path. */
lifesimd_status ls_run_open_side_output(const ls_run *run, const char *path, ls_output **output);

/* The same for a table, with a warning if the name promises another format than CSV. */
lifesimd_status ls_run_open_csv(const ls_run *run, const char *option, const char *path, ls_output **output);

/* These add "key: value" lines to the summary. With a NULL key, the value joins the last line after a comma.
 * The second gives the board's size, rule and edges. */
void ls_summarise(const ls_run *run, const char *key, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
void ls_summarise_board(const ls_run *run);

#endif
