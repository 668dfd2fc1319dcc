/* lifesimd: many generations, files and threads. Link with `pkg-config --libs lifesimd`.
 *
 * The library never prints, exits or installs a signal handler. Calls on different buffers, files and
 * jobs may run at once. The statuses are described in lifesimd_kernel.h. */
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
 * LIFESIMD_EINVAL for an unknown name or a bad value. An option stays set for later runs. */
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

/* One generation of a run, valid until the callback returns. Later releases may add members at the end, so
 * never copy or allocate one. */
typedef struct lifesimd_frame lifesimd_frame;
struct lifesimd_frame {
    uint64_t generation;
    uint64_t population;  /* Of the area. */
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

#ifdef __cplusplus
}
#endif

#endif
