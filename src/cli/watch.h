/* --watch: the run as an animation in the terminal. */
#ifndef CLI_WATCH_H
#define CLI_WATCH_H

#include "cli/arguments.h"
#include "cli/blocks.h"

typedef struct {
    lifesimd_job *job;
    bool has_files;      /* To write them, a frame in the making must be finished before quitting. */
    bool reads_keyboard; /* The board is being typed in. */

    cli_blocks blocks;
    uint64_t generation;
    lifesimd_count population;
    bool entered, drawn, paused, quitting, failed;
    size_t speed;
    double due;
    double cell_updates;
} cli_watch;

void cli_watch_attach(cli_watch *watch, lifesimd_job *job, const cli_arguments *arguments);

/* Gives the terminal back, and leaves the last frame on it if the run came to its own end. Returns the
 * run's status, in which quitting is a success. */
lifesimd_status cli_watch_end(cli_watch *watch, lifesimd_status status);

#endif
