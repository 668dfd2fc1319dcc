/* A frame as lines of block characters. */
#ifndef CLI_BLOCKS_H
#define CLI_BLOCKS_H

#include "cli/camera.h"

#include <stdbool.h>
#include <stdio.h>

/* Zeroed at first. */
typedef struct {
    cli_camera camera;
    uint8_t *pixels; /* As the frame drew them. */
    int64_t stride;
    int64_t cell_side;     /* How much those are magnified. A key may have moved the camera since. */
    int64_t width, height; /* On the screen, in pixels. */
} cli_blocks;

/* Draws the frame to fit so many characters. False if that failed. */
bool cli_blocks_draw(cli_blocks *blocks, const lifesimd_frame *frame, int columns, int lines);

int cli_blocks_lines(const cli_blocks *blocks);

/* One line, without its end. It leaves the colours as they were. */
void cli_blocks_print(const cli_blocks *blocks, int line, FILE *out);

void cli_blocks_free(cli_blocks *blocks);

#endif
