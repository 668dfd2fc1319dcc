#include "cli/watch.h"

#include "cli/signals.h"
#include "cli/terminal.h"

#include <string.h>
#include <unistd.h>

/* A signal can come just before a wait begins, so none is longer than this. */
#define LONGEST_WAIT 0.1
#define LATE_SECONDS 0.2

/* How long a part of a step may take, for the next to be far longer, longer, or no shorter. */
#define INSTANT_SECONDS 0.02
#define QUICK_SECONDS 0.5
#define BEARABLE_SECONDS 2.0

enum { FIRST_FPS = 20 };

static void paint(cli_watch *watch, const lifesimd_frame *frame)
{
    watch->failed = watch->failed || !cli_screen_paint(&watch->screen, frame);
}

static double next_fps(double fps, bool faster)
{
    static const double rates[] = {1, 2, 5, 10, 20, 30, 60, 120, 240};
    const size_t count = sizeof rates / sizeof *rates;
    for (size_t i = 0; i < count; i++) {
        const double rate = rates[faster ? i : count - 1 - i];
        if (faster ? rate > fps : rate < fps)
            return rate;
    }
    return fps;
}

static bool is_among(int key, const char *keys)
{
    return key > 0 && strchr(keys, key);
}

static void move_camera(cli_watch *watch, cli_event event)
{
    cli_camera *camera = &watch->screen.blocks.camera;
    const int key = event.key;
    const cli_point pointer = {event.column - camera->room_x / 2, 2 * event.row - camera->room_y / 2};
    const int right = (is_among(key, "ld") || key == CLI_KEY_SHIFT_RIGHT) -
                      (is_among(key, "ha") || key == CLI_KEY_SHIFT_LEFT);
    const int down =
        (is_among(key, "js") || key == CLI_KEY_SHIFT_DOWN) - (is_among(key, "kw") || key == CLI_KEY_SHIFT_UP);
    if (right || down)
        cli_camera_pan(camera, right, down);
    if (key == CLI_MOUSE_DRAG)
        cli_camera_drag(camera, watch->pointer, pointer);
    if (key == CLI_MOUSE_PRESS || key == CLI_MOUSE_DRAG)
        watch->pointer = pointer;
    if (key == CLI_WHEEL_UP || key == CLI_WHEEL_DOWN)
        cli_camera_zoom(camera, key == CLI_WHEEL_UP, pointer);
    if (is_among(key, "io"))
        cli_camera_zoom(camera, key == 'i', (cli_point){0});
    if (key == 'f')
        cli_camera_fit(camera);
    camera->follows ^= key == 'c';
}

static void obey(cli_watch *watch, cli_event event)
{
    cli_screen *screen = &watch->screen;
    const int key = event.key;
    const bool steps = is_among(key, "n.\n") || key == CLI_KEY_RIGHT;
    screen->paused = steps || screen->paused != is_among(key, " p");
    if (is_among(key, "+=-"))
        screen->fps = next_fps(screen->fps, key != '-');
    if (key == ']' && screen->step <= UINT64_MAX / 2)
        screen->step *= 2;
    if (key == '[' && screen->step > 1)
        screen->step /= 2;
    if (is_among(key, " p["))
        watch->rest = 0;
    screen->quitting |=
        is_among(key, "qQ") || key == CLI_KEY_CLOSED || (key == CLI_KEY_ESCAPE && !screen->shows_keys);
    screen->shows_keys = key != CLI_KEY_ESCAPE && screen->shows_keys != (key == '?');
    move_camera(watch, event);
    watch->wants_next |= steps;
    watch->wants_redraw = true;
}

static void judge_part(cli_watch *watch)
{
    const double seconds = cli_seconds() - watch->part_started;
    const uint64_t growth = seconds < INSTANT_SECONDS ? 16 : 2;
    if (seconds > BEARABLE_SECONDS)
        watch->longest_part =
            watch->last_part / 2 > watch->first_step ? watch->last_part / 2 : watch->first_step;
    else if (seconds < QUICK_SECONDS && watch->last_part > watch->longest_part / growth)
        watch->longest_part = watch->last_part > UINT64_MAX / growth ? UINT64_MAX : watch->last_part * growth;
}

static uint64_t next_part(cli_watch *watch)
{
    const uint64_t wanted = watch->rest ? watch->rest : watch->screen.step;
    watch->last_part = wanted < watch->longest_part ? wanted : watch->longest_part;
    watch->rest = wanted - watch->last_part;
    watch->part_started = cli_seconds();
    return watch->last_part;
}

/* How many generations are sure to pass without the pattern leaving the plane, or the count running out. */
static uint64_t generations_left(const lifesimd_frame *frame)
{
    const int64_t limit = (int64_t)1 << 59;
    const lifesimd_window area = frame->area;
    const int64_t gaps[] = {limit + area.x, limit + area.y, limit - area.x - area.width,
                            limit - area.y - area.height};
    uint64_t left = UINT64_MAX - frame->generation;
    for (size_t i = 0; !frame->fixed && i < sizeof gaps / sizeof *gaps; i++)
        left = gaps[i] < 0 ? 0 : (uint64_t)gaps[i] < left ? (uint64_t)gaps[i] : left;
    return left;
}

/* A key that is held down soon makes a step that would end the run with an error, and lose OUT. */
static void check_step(cli_watch *watch, const lifesimd_frame *frame)
{
    cli_screen *screen = &watch->screen;
    const bool too_long =
        !watch->rest && screen->step > watch->first_step && screen->step >= generations_left(frame);
    watch->wants_redraw |= too_long != screen->step_too_long;
    screen->step_too_long = too_long;
    screen->paused |= too_long;
    watch->wants_next &= !too_long;
}

/* A drag sends many events at once, so the board is drawn again only when none is waiting. */
static void await_next_frame(cli_watch *watch, const lifesimd_frame *frame)
{
    const cli_screen *screen = &watch->screen;
    for (;;) {
        check_step(watch, frame);
        if (watch->wants_next || screen->quitting || watch->failed || cli_signals_came())
            return;
        const double left = screen->paused ? LONGEST_WAIT : watch->due - cli_seconds();
        const double wait = watch->wants_redraw || watch->rest ? 0 : left;
        const cli_event event = cli_terminal_event(wait < LONGEST_WAIT ? wait : LONGEST_WAIT);
        if (event.key != CLI_KEY_NONE) {
            obey(watch, event);
        } else if (watch->rest || left <= 0) {
            return;
        } else if (watch->wants_redraw) {
            watch->wants_redraw = false;
            paint(watch, frame);
        }
    }
}

static int show(void *user, const lifesimd_frame *frame)
{
    cli_watch *watch = user;
    if (watch->first_step)
        judge_part(watch);
    else
        watch->first_step = watch->longest_part = watch->screen.step = *frame->step;
    watch->wants_next = watch->wants_redraw = false;
    paint(watch, frame);
    await_next_frame(watch, frame);
    if (watch->screen.quitting)
        paint(watch, NULL);
    *frame->step = next_part(watch);
    watch->due = cli_seconds() + 1 / watch->screen.fps;
    if (watch->failed)
        lifesimd_job_cancel(watch->job);
    return watch->screen.quitting;
}

/* Keeps the keys alive while a large board takes its time. */
static int attend(void *user, const lifesimd_progress *progress)
{
    cli_watch *watch = user;
    cli_screen *screen = &watch->screen;
    screen->cell_updates = progress->cell_updates;
    if (cli_seconds() < watch->due + LATE_SECONDS || (!screen->entered && watch->reads_keyboard))
        return 0;
    if (!screen->drawn)
        paint(watch, NULL);
    for (cli_event event; !screen->quitting && (event = cli_terminal_event(0)).key != CLI_KEY_NONE;) {
        obey(watch, event);
        paint(watch, NULL);
    }
    return screen->quitting && !watch->has_files;
}

void cli_watch_attach(cli_watch *watch, lifesimd_job *job, const cli_arguments *arguments)
{
    *watch = (cli_watch){
        .job = job,
        .has_files = arguments->output || arguments->has_side_output,
        .reads_keyboard = arguments->input && strcmp(arguments->input, "-") == 0 && isatty(STDIN_FILENO),
        .screen = {.fps = arguments->fps > 0 ? arguments->fps : FIRST_FPS,
                   .blocks.camera.follows = arguments->follow},
        .due = cli_seconds() + 1.0 / FIRST_FPS,
    };
    lifesimd_job_on_frame(job, show, watch);
    lifesimd_job_on_progress(job, attend, watch);
}

lifesimd_status cli_watch_end(cli_watch *watch, lifesimd_status status)
{
    const bool quit = watch->screen.quitting;
    cli_terminal_leave();
    if (status == LIFESIMD_OK && !quit)
        cli_screen_print_last(&watch->screen, stdout);
    cli_blocks_free(&watch->screen.blocks);
    return status == LIFESIMD_ECANCELLED && quit && !watch->has_files ? LIFESIMD_OK : status;
}
