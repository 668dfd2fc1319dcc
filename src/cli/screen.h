/* What --watch puts on the terminal: the board, the status line and the list of keys. */
#ifndef CLI_SCREEN_H
#define CLI_SCREEN_H

#include "cli/blocks.h"

/* Zeroed at first. */
typedef struct {
    cli_blocks blocks;
    bool entered, drawn;
    uint64_t generation;
    lifesimd_count population;

    /* Its owner keeps these up to date. */
    bool paused, quitting, shows_keys, step_too_long;
    double fps;
    uint64_t step;
    double cell_updates;
} cli_screen;

/* Without a frame, the board is left as it is. False if the terminal is gone, or drawing failed. */
bool cli_screen_paint(cli_screen *screen, const lifesimd_frame *frame);

/* Prints the last frame as plain lines, to stay after the program has ended. */
void cli_screen_print_last(const cli_screen *screen, FILE *out);

#endif
