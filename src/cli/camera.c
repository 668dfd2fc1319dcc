#include "cli/camera.h"

enum { LARGEST_CELL = 4, LARGEST_CELL_ON_PLANE = 2, LARGEST_ZOOMED_CELL = 16 };

/* The middle of a spaceship goes back and forth by about this much, and the camera should not. */
enum { FOLLOWING_SLACK = 1 };

/* No cell lies as far from the origin. */
#define FARTHEST ((int64_t)1 << 60)

static int64_t larger(int64_t a, int64_t b)
{
    return a > b ? a : b;
}

static int64_t clamp(int64_t value, int64_t low, int64_t high)
{
    return larger(low, value < high ? value : high);
}

static int64_t divide_up(int64_t a, int64_t b)
{
    return a / b + (a % b != 0);
}

int64_t cli_camera_drawn(const cli_camera *camera, int64_t cells)
{
    return divide_up(cells, camera->cells_per_pixel);
}

static void zoom_to_fit(cli_camera *camera, int64_t width, int64_t height, int64_t largest_cell)
{
    camera->cells_per_pixel =
        larger(1, larger(divide_up(width, camera->room_x), divide_up(height, camera->room_y)));
    int64_t side = largest_cell;
    while (side > 1 && (width > camera->room_x / side || height > camera->room_y / side))
        side--;
    camera->pixels_per_cell = side;
}

static bool holds(lifesimd_window outer, lifesimd_window inner)
{
    return inner.width == 0 ||
           (inner.x >= outer.x && inner.y >= outer.y && inner.x + inner.width <= outer.x + outer.width &&
            inner.y + inner.height <= outer.y + outer.height);
}

/* Centres `length` cells from `start` in `room` cells. Pixels keep their cells when the camera moves. */
static int64_t centred(int64_t start, int64_t length, int64_t room, int64_t pixel)
{
    const int64_t corner = start - (room - length) / 2;
    return corner - corner % pixel;
}

static cli_point middle_of(lifesimd_window window)
{
    return (cli_point){window.x + window.width / 2, window.y + window.height / 2};
}

static void fit(cli_camera *camera, const lifesimd_frame *frame)
{
    const lifesimd_window area = frame->area;
    if (frame->fixed) {
        zoom_to_fit(camera, area.width, area.height, LARGEST_CELL);
        camera->window = area;
        return;
    }
    /* With a little room to move, or a pattern that just fits would shake the camera in every frame. */
    zoom_to_fit(camera, area.width + area.width / 8, area.height + area.height / 8, LARGEST_CELL_ON_PLANE);
    const int64_t pixel = camera->cells_per_pixel;
    const int64_t width = camera->room_x / camera->pixels_per_cell * pixel;
    const int64_t height = camera->room_y / camera->pixels_per_cell * pixel;
    camera->window = (lifesimd_window){centred(area.x, area.width, width, pixel),
                                       centred(area.y, area.height, height, pixel), width, height};
}

/* The cells along so many pixels, rounded down. It stops at the length of the plane. */
static int64_t cells_in(const cli_camera *camera, int64_t pixels)
{
    const int64_t most = 2 * FARTHEST / camera->cells_per_pixel;
    const int64_t side = camera->pixels_per_cell;
    return clamp(pixels / side - (pixels % side < 0), -most, most) * camera->cells_per_pixel;
}

/* One axis of the window round the centre. The last cell may be only partly on the screen. */
static void place_axis(const cli_camera *camera, int64_t room, int64_t low, int64_t limit_length,
                       int64_t *centre, int64_t *start, int64_t *length)
{
    *length = clamp(cells_in(camera, room + camera->pixels_per_cell - 1), 1, limit_length);
    const int64_t high = low + limit_length - *length;
    *centre = clamp(*centre, low + *length / 2, high + *length / 2);
    const int64_t wanted = *centre - *length / 2;
    *start = wanted == high ? high : wanted - (wanted - low) % camera->cells_per_pixel;
}

static void place(cli_camera *camera)
{
    const lifesimd_window limits = camera->limits;
    lifesimd_window *window = &camera->window;
    place_axis(camera, camera->room_x, limits.x, limits.width, &camera->centre.x, &window->x, &window->width);
    place_axis(camera, camera->room_y, limits.y, limits.height, &camera->centre.y, &window->y,
               &window->height);
}

void cli_camera_aim(cli_camera *camera, const lifesimd_frame *frame, int64_t room_x, int64_t room_y)
{
    const bool resized = room_x != camera->room_x || room_y != camera->room_y;
    camera->room_x = room_x;
    camera->room_y = room_y;
    camera->limits =
        frame->fixed ? frame->area : (lifesimd_window){-FARTHEST, -FARTHEST, 2 * FARTHEST, 2 * FARTHEST};
    if (!camera->manual && (resized || camera->must_fit || !holds(camera->window, frame->area))) {
        fit(camera, frame);
        camera->centre = middle_of(camera->window);
        camera->must_fit = false;
    }
    camera->follows &= !frame->fixed;
    if (camera->follows && frame->area.width) {
        const cli_point middle = middle_of(frame->area);
        camera->centre.x = clamp(camera->centre.x, middle.x - FOLLOWING_SLACK, middle.x + FOLLOWING_SLACK);
        camera->centre.y = clamp(camera->centre.y, middle.y - FOLLOWING_SLACK, middle.y + FOLLOWING_SLACK);
    }
    if (camera->manual || camera->follows)
        place(camera);
}

static void move(cli_camera *camera, int64_t right, int64_t down)
{
    camera->centre.x += right;
    camera->centre.y += down;
    camera->manual = true;
    place(camera);
}

void cli_camera_drag(cli_camera *camera, cli_point from, cli_point to)
{
    if (!camera->room_x)
        return;
    camera->follows = false;
    move(camera, cells_in(camera, from.x) - cells_in(camera, to.x),
         cells_in(camera, from.y) - cells_in(camera, to.y));
}

void cli_camera_pan(cli_camera *camera, int64_t quarters_right, int64_t quarters_down)
{
    if (!camera->room_x)
        return;
    camera->follows = false;
    move(camera, quarters_right * divide_up(camera->window.width, 4),
         quarters_down * divide_up(camera->window.height, 4));
}

/* The next power of two, upwards or downwards. */
static int64_t next_power(int64_t number, bool upwards)
{
    return upwards ? (int64_t)2 << (63 - __builtin_clzll((uint64_t)number))
                   : (int64_t)1 << (63 - __builtin_clzll((uint64_t)number - 1));
}

void cli_camera_zoom(cli_camera *camera, bool closer, cli_point about)
{
    const bool at_end = closer ? camera->pixels_per_cell >= LARGEST_ZOOMED_CELL
                               : holds(camera->window, camera->limits) || camera->window.width >= FARTHEST;
    if (!camera->room_x || at_end)
        return;
    const cli_point before = {cells_in(camera, about.x), cells_in(camera, about.y)};
    if (closer ? camera->cells_per_pixel == 1 : camera->pixels_per_cell > 1)
        camera->pixels_per_cell = next_power(camera->pixels_per_cell, closer);
    else
        camera->cells_per_pixel = next_power(camera->cells_per_pixel, !closer);
    move(camera, before.x - cells_in(camera, about.x), before.y - cells_in(camera, about.y));
}

void cli_camera_fit(cli_camera *camera)
{
    camera->manual = false;
    camera->must_fit = true;
}
