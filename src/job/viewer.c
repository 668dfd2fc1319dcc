#include "job/viewer.h"

#include "board/copy.h"
#include "format/picture/painter.h"

#include <string.h>

/* A run that is watched may end at any frame, so its light cone starts small, and is widened as needed. */
enum { FIRST_REACH = 256 };

typedef struct {
    lifesimd_frame frame;
    const ls_board *board;
    bool cropped;
    ls_rect place; /* Of the frame's area, on that board. */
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
    canvas self = {{.scale = {1, cells_per_pixel}, .put_row = copy_row}, pixels};
    lifesimd_status status = ls_painter_start(&self.painter, shown->board->ctx, rect);
    if (status == LIFESIMD_OK)
        status = ls_board_read(shown->board, rect, &self.painter.sink);
    ls_painter_end(&self.painter);
    return status;
}

static lifesimd_status show(ls_run *run)
{
    const ls_rect area = ls_run_window(run);
    const ls_board *board = ls_run_stepped(run);
    shown_frame shown = {{.generation = board->meta.generation,
                          .area = {area.x, area.y, area.width, area.height},
                          .fixed = ls_run_knows_window(run),
                          .draw = draw},
                         board,
                         run->options->crop.width > 0,
                         board == &run->cone ? run->cone_window : area};
    ls_count population = 0;
    LS_TRY(shown.cropped ? ls_window_population(board, shown.place, &population)
                         : ls_board_population(board, &population));
    shown.frame.population = (uint64_t)population;
    if (run->job->viewer(run->job->viewer_user, &shown.frame))
        ls_run_end_at(run, shown.frame.generation);
    return ls_poll(run->ctx);
}

/* *reach is how many generations after the first the light cone is good for, if there is one. */
static lifesimd_status go_to(ls_run *run, uint64_t generation, uint64_t *reach)
{
    if (run->board.meta.generation == run->first && (generation - run->first > *reach || *reach == 0)) {
        *reach = ls_max_u(FIRST_REACH, ls_multiply_saturated(generation - run->first, 2));
        ls_board_close(&run->cone);
        LS_TRY(ls_run_narrow(run, ls_min_u(*reach, ls_run_left(run))));
    }
    ls_board *board = ls_run_stepped(run);
    run->ctx->steps_done = (double)(board->meta.generation - run->first);
    return ls_advance(&run->stepper, board, generation - board->meta.generation);
}

lifesimd_status ls_viewer_run(ls_run *run)
{
    LS_TRY(ls_board_hold(&run->board));
    LS_TRY(ls_log_board(run->stepper.log, &run->board));
    uint64_t reach = 0;
    for (uint64_t now = run->first;; now += ls_min_u(ls_run_every(run), run->last - now)) {
        LS_TRY(go_to(run, now, &reach));
        LS_TRY(show(run));
        if (now == run->last)
            return LIFESIMD_OK;
    }
}
