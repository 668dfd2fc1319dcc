/* lifesimd_job_on_frame, and so --watch: shows each frame to a callback, which may end the run. */
#include "format/picture/painter.h"
#include "observe/observer.h"

#include <string.h>

typedef struct {
    lifesimd_frame frame;
    const ls_board *board;
    bool cropped;
    ls_rect place; /* Where the frame's area lies on that board. */
} shown_frame;

typedef struct {
    ls_painter painter;
    uint8_t *pixels;
} canvas;

static lifesimd_status copy_row(ls_painter *painter, int64_t y, uint8_t *pixels)
{
    memcpy(((canvas *)painter)->pixels + y * painter->columns, pixels, (size_t)painter->columns);
    return LIFESIMD_OK;
}

static bool within(int64_t value, int64_t low)
{
    return value >= low && value <= 2 * LS_MAX_SIDE;
}

static lifesimd_status draw(const lifesimd_frame *frame, lifesimd_window window, int64_t cells_per_pixel,
                            uint8_t *pixels)
{
    if (!frame || !pixels || !within(window.x, -2 * LS_MAX_SIDE) || !within(window.y, -2 * LS_MAX_SIDE) ||
        !within(window.width, 1) || !within(window.height, 1) || !within(cells_per_pixel, 1))
        return LIFESIMD_EINVAL;
    const shown_frame *shown = (const shown_frame *)frame;
    const ls_rect rect = {window.x - frame->area.x + shown->place.x,
                          window.y - frame->area.y + shown->place.y, window.width, window.height};
    if (shown->cropped && !ls_rect_holds(shown->place, rect))
        return LIFESIMD_EINVAL;
    canvas self = {{.layout.scale = {1, cells_per_pixel}, .put_row = copy_row}, pixels};
    lifesimd_status status = ls_painter_start(&self.painter, shown->board->ctx, rect);
    if (status == LIFESIMD_OK)
        status = ls_board_read(shown->board, rect, &self.painter.sink);
    ls_painter_end(&self.painter);
    return status;
}

/* Frames lie a step apart, from the generation at which the callback last changed it. */
typedef struct {
    uint64_t step, since;
} viewer;

static bool wanted(const ls_run *run)
{
    return run->options->viewer;
}

static lifesimd_status plan(void *state, ls_run *run)
{
    *(viewer *)state = (viewer){ls_run_every(run), run->first};
    ls_outlook *outlook = &run->demands.outlook;
    ls_run_demand_frames(run);
    outlook->least_generations = ls_min_u(outlook->least_generations, outlook->interval);
    return LIFESIMD_OK;
}

static lifesimd_status show(viewer *self, ls_run *run)
{
    const ls_board *board = ls_run_stepped(run);
    const uint64_t now = board->meta.generation;
    uint64_t step = self->step;
    const ls_rect area = ls_run_window(run);
    shown_frame shown = {{now, .area = {area.x, area.y, area.width, area.height},
                          .fixed = ls_run_knows_window(run), .draw = draw, .step = &step},
                         board,
                         run->options->crop.width > 0,
                         ls_run_on_stepped(run, area)};
    ls_count population = 0;
    LS_TRY(shown.cropped ? ls_window_population(board, shown.place, &population)
                         : ls_board_population(board, &population));
    shown.frame.population = ls_count_saturated(population);
    shown.frame.whole_population = (lifesimd_count){(uint64_t)population, (uint64_t)(population >> 64)};
    if (run->options->viewer(run->options->viewer_user, &shown.frame) && now < run->last) {
        run->last = now;
        run->quit = true;
    }
    if (step != self->step)
        *self = (viewer){ls_max_u(step, 1), now};
    return ls_poll(run->ctx);
}

static lifesimd_status see(void *state, ls_run *run)
{
    viewer *self = state;
    const uint64_t now = ls_run_generation(run);
    if ((now - self->since) % self->step == 0 || now == run->last || now == run->resumed_at)
        LS_TRY(show(self, run));
    ls_run_stop_at(run, ls_add_saturated(now, self->step - (now - self->since) % self->step));
    return LIFESIMD_OK;
}

const ls_observer ls_observer_viewer = {
    .option = "watching",
    .uses_every = true,
    .ends_run = true,
    .state_bytes = sizeof(viewer),
    .wanted = wanted,
    .plan = plan,
    .see = see,
};
