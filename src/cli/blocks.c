#include "cli/blocks.h"

#include <stdlib.h>

/* Of a terminal's 256 colours, these are a ramp of greys. */
enum { DEAD_COLOUR = 234, LIVE_COLOUR = 255, OUTSIDE = -1, UNSET = -2 };

static int64_t smaller(int64_t a, int64_t b)
{
    return a < b ? a : b;
}

bool cli_blocks_draw(cli_blocks *blocks, const lifesimd_frame *frame, int columns, int lines)
{
    cli_camera *camera = &blocks->camera;
    cli_camera_aim(camera, frame, columns, 2 * lines);
    const int64_t rows = cli_camera_drawn(camera, camera->window.height);
    blocks->stride = cli_camera_drawn(camera, camera->window.width);
    blocks->cell_side = camera->pixels_per_cell;
    blocks->width = smaller(blocks->stride * blocks->cell_side, columns);
    blocks->height = smaller(rows * blocks->cell_side, 2 * lines);
    free(blocks->pixels);
    blocks->pixels = malloc((size_t)(blocks->stride * rows));
    return blocks->pixels &&
           frame->draw(frame, camera->window, camera->cells_per_pixel, blocks->pixels) == LIFESIMD_OK;
}

int cli_blocks_lines(const cli_blocks *blocks)
{
    return (int)(blocks->height + 1) / 2;
}

static int colour_at(const cli_blocks *blocks, int64_t x, int64_t y)
{
    if (y >= blocks->height)
        return OUTSIDE;
    const int64_t side = blocks->cell_side;
    return DEAD_COLOUR +
           blocks->pixels[y / side * blocks->stride + x / side] * (LIVE_COLOUR - DEAD_COLOUR) / UINT8_MAX;
}

/* `plane` is 3 for the ink and 4 for the paper. */
static void set_colour(FILE *out, int plane, int *current, int colour)
{
    if (colour == *current)
        return;
    *current = colour;
    if (colour == OUTSIDE)
        fprintf(out, "\033[%d9m", plane);
    else
        fprintf(out, "\033[%d8;5;%dm", plane, colour);
}

/* The ink is always the lighter half, so that the shapes are right without colours too. */
void cli_blocks_print(const cli_blocks *blocks, int line, FILE *out)
{
    int ink = UNSET;
    int paper = UNSET;
    for (int64_t x = 0; x < blocks->width; x++) {
        const int top = colour_at(blocks, x, 2 * line);
        const int bottom = colour_at(blocks, x, 2 * line + 1);
        const bool blank = top == DEAD_COLOUR && bottom == DEAD_COLOUR;
        set_colour(out, 4, &paper, top < bottom ? top : bottom);
        if (!blank)
            set_colour(out, 3, &ink, top < bottom ? bottom : top);
        fputs(blank ? " " : top == bottom ? "█" : top > bottom ? "▀" : "▄", out);
    }
    fputs("\033[0m", out);
}

void cli_blocks_free(cli_blocks *blocks)
{
    free(blocks->pixels);
    *blocks = (cli_blocks){0};
}
