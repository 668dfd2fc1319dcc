/* lifesimd: many generations, files and threads. Link with `pkg-config --libs lifesimd`.
 *
 * The library never prints, exits or installs a signal handler. Calls on different buffers, files,
 * jobs and boards may run at once. The statuses are described in lifesimd_kernel.h. */
/* Copyright (c) 2026 the lifesimd authors. SPDX-License-Identifier: MIT */
#ifndef LIFESIMD_H
#define LIFESIMD_H

#include "lifesimd_kernel.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Many generations in place on packed rows, laid out as for lifesimd_step_bits. threads is a limit, and
 * 0 means the CPUs that the process may use. Extra memory is a few rows for each generation in flight;
 * only a board of at most 8 MiB is copied whole.
 * Returns LIFESIMD_EINVAL or LIFESIMD_ENOMEM, and then the cells are unchanged. */
lifesimd_status lifesimd_evolve_bits(uint8_t *cells, size_t width, size_t height, size_t stride_bytes,
                                     lifesimd_rule rule, lifesimd_edges edges, uint64_t generations,
                                     unsigned threads);

/* One generation of an n by n grid on disk: B3/S23, dead edges, one pass, buffer_size bytes of buffers
 * (raised to 64 KiB). A file with an unknown suffix is raw bits when its length fits n, and is otherwise
 * recognised by content. A rule or edges in the file are overridden. The paths may be the same. On failure
 * both files are unchanged. Input that a job would load with a warning is LIFESIMD_EDATA. Compression and
 * the formats that are not packed rows may need larger buffers, and are LIFESIMD_ENOMEM without them. */
lifesimd_status lifesimd_evolve_grid(const char *input_path, const char *output_path, uint64_t n,
                                     size_t buffer_size);

/* A job does what the command line does. One thread at a time may use it, but for lifesimd_job_cancel.
 * Strings given to it are copied. Strings it returns last until its next set, run or free.
 *
 * A callback may call lifesimd_job_cancel on its own job, and anything on others. On its own job, set and
 * run return LIFESIMD_EINVAL and on_progress and on_frame do nothing, all without disturbing the run or its
 * message. It must not free that job. */
typedef struct lifesimd_job lifesimd_job;

/* Returns NULL when memory has run out. */
lifesimd_job *lifesimd_job_new(void);

/* Accepts NULL. */
void lifesimd_job_free(lifesimd_job *job);

/* Sets an option by the name that lifesimd_option_at gives, which is the long one of lifesimd(1) without
 * its leading "--": ("generations", "100"). value is NULL for an option that takes none. Returns
 * LIFESIMD_EINVAL for an unknown name or a bad value. An option stays set for later runs.
 *
 * Files are read and written through mappings only with ("io", "mmap"). Space is reserved and each window is
 * checked before use, but a file that shrinks or a disk that fails just after that raises SIGBUS, on any of
 * the job's threads. No output has its name by then. */
lifesimd_status lifesimd_job_set(lifesimd_job *job, const char *name, const char *value);

/* Later releases may add members at the end, so never copy or allocate one. */
typedef struct lifesimd_option {
    const char *name;
    char letter;          /* The short form on the command line, or 0. */
    const char *argument; /* A word for the value, or NULL if the option takes none. */
    const char *help;
} lifesimd_option;

/* The options that lifesimd_job_set takes, in no fixed order, then NULL. The result is static. */
const lifesimd_option *lifesimd_option_at(size_t index);

/* Valid until the callback returns. Later releases may add members at the end, so never copy or allocate
 * one. */
typedef struct lifesimd_progress {
    double share;        /* From 0 to 1, or negative where the end is unknown. */
    double cell_updates; /* The work so far. */
} lifesimd_progress;

/* Called about ten times a second on the thread that runs the job. Return non-zero to cancel. */
typedef int lifesimd_progress_fn(void *user, const lifesimd_progress *progress);

/* progress may be NULL. */
void lifesimd_job_on_progress(lifesimd_job *job, lifesimd_progress_fn *progress, void *user);

/* In cells. x and y count from a board's top-left cell, or are plane coordinates. */
typedef struct lifesimd_window {
    int64_t x, y, width, height;
} lifesimd_window;

/* The number high * 2^64 + low. */
typedef struct lifesimd_count {
    uint64_t low, high;
} lifesimd_count;

/* One generation of a run, valid until the callback returns. Later releases may add members at the end, so
 * never copy or allocate one. */
typedef struct lifesimd_frame lifesimd_frame;
struct lifesimd_frame {
    uint64_t generation;
    uint64_t population;  /* Of the area. It stops at 2^64 - 1. */
    lifesimd_window area; /* The option "crop", else the board, else the live cells, which may be none. */
    int fixed;            /* Non-zero if the area is the same in every frame. */

    /* Draws any window, as often as needed; with the option "crop" it must lie in the area.
     * A pixel covers cells_per_pixel cells a side, so the width and the height in pixels are the window's
     * divided by that and rounded up. Rows have no gap between them.
     * A pixel is 0 only if no cell in it is live, and 255 if all are. The shades for other densities are
     * meant for the eye, and may change between releases.
     * A failure other than LIFESIMD_EINVAL also ends the run. */
    lifesimd_status (*draw)(const lifesimd_frame *frame, lifesimd_window window, int64_t cells_per_pixel,
                            uint8_t *pixels);

    lifesimd_count whole_population; /* The population with no limit. */

    /* The generations from this frame to the next, which start as the option "every". The callback may
     * change them, and 0 counts as 1. Statistics and frames in files keep the spacing of the option. */
    uint64_t *step;
};

/* Called on the thread that runs the job: at the start, at the spacing of the option "every", and at the
 * end. Return non-zero to make this generation the last; the run then succeeds. */
typedef int lifesimd_frame_fn(void *user, const lifesimd_frame *frame);

/* Watches the run, as --watch does: without the option "generations" it has no end of its own.
 * show may be NULL. */
void lifesimd_job_on_frame(lifesimd_job *job, lifesimd_frame_fn *show, void *user);

/* Runs the job. "-" is standard input or output. input_path is NULL with the option "random". With a NULL
 * output_path no board is written. The paths may be the same. An output file appears whole or not at all.
 * A job can be run again. */
lifesimd_status lifesimd_job_run(lifesimd_job *job, const char *input_path, const char *output_path);

/* Runs a batch in memory: `boards` boards of one size, each alone, with a number for each cell. The numbers
 * go by board, row and column, with no gaps. dtype names their type as NumPy does: "u1" is a byte, "i4" an
 * int32_t and "f8" a double. Any bool, integer or float type will do.
 *
 * Of the job's options, only "generations", "rule", "edges", "threads", "memory", "engine" and "kernel" may
 * be set, and the edges are not "infinite". Progress, cancelling and the message are as for lifesimd_job_run.
 *
 * out may be cells, but must not overlap it otherwise. A number other than 0 and 1 is LIFESIMD_EDATA, and
 * cells is then unchanged. After any other failure but LIFESIMD_EINVAL, some boards of out may have been
 * written. The job may keep a few MiB for its next run, until it is freed. */
lifesimd_status lifesimd_job_run_array(lifesimd_job *job, void *out, const void *cells, const char *dtype,
                                       size_t boards, size_t width, size_t height);

/* Makes the current run, or else the next one, end soon with LIFESIMD_ECANCELLED. Safe from any thread
 * and from a signal handler. */
void lifesimd_job_cancel(lifesimd_job *job);

/* Why the last set or run failed, as "FILE:LINE: what is wrong; what to do". Empty after a success. */
const char *lifesimd_job_message(const lifesimd_job *job);

/* The last run's warnings, a line each, or an empty string. */
const char *lifesimd_job_warnings(const lifesimd_job *job);

/* The "key: value" lines that the last run had to tell, as with "info" and "dry-run", or an empty
 * string. Later releases may add keys. */
const char *lifesimd_job_summary(const lifesimd_job *job);

/* A board or a plane in memory, on whichever engine suits it. A new one is an empty plane under B3/S23, at
 * generation 0. One thread at a time may use it, but for lifesimd_board_cancel.
 *
 * A call that fails has a message, and leaves the board as it was, except as lifesimd_board_advance says.
 * Messages spell options as the command line does. Threads start only for large work, and end with the call.
 * A board whose packed rows outgrow the option "memory" goes to a nameless file in $TMPDIR, and a plane that
 * does is LIFESIMD_ENOMEM. */
typedef struct lifesimd_board lifesimd_board;

/* Returns NULL when memory has run out. */
lifesimd_board *lifesimd_board_new(void);

/* A board of its own, with the same cells, generation and options. Returns NULL on failure, and the message
 * is then the first board's. */
lifesimd_board *lifesimd_board_copy(lifesimd_board *board);

/* Accepts NULL. */
void lifesimd_board_free(lifesimd_board *board);

/* Sets one of a job's options: "rule", "size", "edges", "threads", "memory", "engine" or "kernel", or for the
 * files that it loads "live" or "variable". It holds at once, and for later loads too. A size alone gives
 * dead edges, and edges need a size or a load before the board is used. A rule's suffix, such as ":K40*,30",
 * sets both. Live cells keep their coordinates, and a board's top-left cell is 0,0.
 * Returns LIFESIMD_EINVAL for a bad name or value, or if a live cell would lie outside the board, and
 * LIFESIMD_EUNSUPPORTED for a kernel that this CPU lacks. */
lifesimd_status lifesimd_board_set(lifesimd_board *board, const char *name, const char *value);

/* Replaces the cells, size, rule, edges and generation by those of a file in any format. As in a job, an
 * option that was set beats the file. The file is closed when the call returns. "-" is standard input. */
lifesimd_status lifesimd_board_load(lifesimd_board *board, const char *path);

/* Writes the format that the suffix names, or else RLE with a warning. A plane is cut to its live cells, and
 * a picture holds every cell. The file appears whole or not at all. "-" is standard output. */
lifesimd_status lifesimd_board_save(lifesimd_board *board, const char *path);

/* `cells` has a byte for each cell of the window, row by row: 1 for live and 0 for dead. put sets the dead
 * cells too, and returns LIFESIMD_EDATA for any other value.
 * A window has at least one cell. It lies on the board, but may cross a join that is neither shifted nor
 * twisted if it shows no cell twice. Along an infinite axis it lies within 2^59 of the origin.
 * Any other is LIFESIMD_EINVAL. */
lifesimd_status lifesimd_board_put(lifesimd_board *board, lifesimd_window window, const uint8_t *cells);
lifesimd_status lifesimd_board_get(lifesimd_board *board, lifesimd_window window, uint8_t *cells);

/* Runs so many more generations. After a failure the board is whole, at the generation that
 * lifesimd_board_generation gives, and can be advanced again. Returns LIFESIMD_EUNSUPPORTED for a B0 rule on
 * the plane, or for a board that a forced engine cannot step, and LIFESIMD_EINVAL if the generation would
 * pass 2^64 - 1. */
lifesimd_status lifesimd_board_advance(lifesimd_board *board, uint64_t generations);

/* Makes the current advance, load or save, or else the next one, end soon with LIFESIMD_ECANCELLED. Safe from
 * any thread and from a signal handler. */
void lifesimd_board_cancel(lifesimd_board *board);

uint64_t lifesimd_board_generation(const lifesimd_board *board);

lifesimd_status lifesimd_board_population(lifesimd_board *board, lifesimd_count *population);

/* The bounding box of the live cells. It is all zero if there are none. */
lifesimd_status lifesimd_board_bounds(lifesimd_board *board, lifesimd_window *box);

/* The whole board, as a window. A side that is infinite is 0, so it is all zero for the plane. */
lifesimd_window lifesimd_board_area(const lifesimd_board *board);

/* Why the last call that can fail did so, or an empty string. It lasts until the next such call. */
const char *lifesimd_board_message(const lifesimd_board *board);

/* The warnings of the last load or save, a line each, or an empty string. */
const char *lifesimd_board_warnings(const lifesimd_board *board);

#ifdef __cplusplus
}
#endif

#endif
