/* Which cells --watch shows, and how large. A character is one pixel wide and two high. */
#ifndef CLI_CAMERA_H
#define CLI_CAMERA_H

#include "lifesimd.h"

#include <stdbool.h>

typedef struct {
    int64_t x, y;
} cli_point;

/* Zeroed at first. */
typedef struct {
    lifesimd_window window;
    int64_t cells_per_pixel, pixels_per_cell; /* One of them is 1. */
    int64_t room_x, room_y;                   /* The screen's pixels. */
    cli_point centre;                         /* The cell in the middle of the screen. */
    lifesimd_window limits;                   /* The window stays inside these. */
    bool manual;                              /* The user has moved it, so it no longer fits itself. */
    bool must_fit;
    bool follows; /* It keeps the middle of the pattern in the middle. */
} cli_camera;

/* Sets the window for a frame and so many pixels. Left alone, the camera fits the frame. On the plane it then
 * holds still as long as it can, so that motion shows. */
void cli_camera_aim(cli_camera *camera, const lifesimd_frame *frame, int64_t room_x, int64_t room_y);

/* These do nothing before the first aim. Points are pixels, counted from the middle of the screen. */
void cli_camera_drag(cli_camera *camera, cli_point from, cli_point to);
void cli_camera_pan(cli_camera *camera, int64_t quarters_right, int64_t quarters_down);
void cli_camera_zoom(cli_camera *camera, bool closer, cli_point about);

/* Makes the next aim fit the frame again. */
void cli_camera_fit(cli_camera *camera);

/* The pixels that the frame's draw makes of so many cells. */
int64_t cli_camera_drawn(const cli_camera *camera, int64_t cells);

#endif
