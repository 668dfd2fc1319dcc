/* --watch: the run as an animation in the terminal. */
#ifndef CLI_WATCH_H
#define CLI_WATCH_H

#include "cli/arguments.h"
#include "cli/screen.h"

typedef struct {
    lifesimd_job *job;
    bool has_files;      /* To write them, a frame in the making must be finished before quitting. */
    bool reads_keyboard; /* The board is being typed in. */
    bool failed;

    /* Keys are also read while a frame is drawn, so what they ask for waits here. */
    bool wants_next, wants_redraw;

    cli_screen screen;
    cli_point pointer; /* Where the mouse was last, in a drag. */
    double due;        /* The time of the next frame. */

    /* The view can change only at a frame, and a step that the user has doubled could take days. So it goes
     * in parts, which grow for as long as they are quick. */
    uint64_t first_step; /* That of --every. No part is shorter. */
    uint64_t longest_part, last_part;
    uint64_t rest; /* Of the present step, after the part in hand. */
    double part_started;
} cli_watch;

void cli_watch_attach(cli_watch *watch, lifesimd_job *job, const cli_arguments *arguments);

/* Gives the terminal back, and leaves the last frame on it if the run came to its own end. Returns the
 * run's status, in which quitting is a success. */
lifesimd_status cli_watch_end(cli_watch *watch, lifesimd_status status);

#endif
