#include "job/animation.h"

#include "board/copy.h"
#include "format/picture/picture.h"

#include <inttypes.h>
#include <string.h>

/* At 25 frames a second, these last nearly seven minutes. */
enum { MOST_LATER_FRAMES = 10000 };

typedef struct {
    ls_run *run;
    ls_stepper *stepper;
    ls_board *board;
    ls_rect window;
} film;

typedef lifesimd_status shoot_fn(film *reel);

static const char *output_name(const ls_run *run)
{
    return strcmp(run->output_path, "-") == 0 ? "standard output" : run->output_path;
}

static uint64_t later_frames(const ls_run *run)
{
    return ls_divide_up_u(ls_run_left(run), ls_run_every(run));
}

static lifesimd_status each_frame(film *reel, shoot_fn *shoot)
{
    const ls_run *run = reel->run;
    uint64_t step = 0;
    do {
        LS_TRY(ls_poll(run->ctx));
        LS_TRY(ls_advance(reel->stepper, reel->board, step));
        LS_TRY(shoot(reel));
        step = ls_min_u(ls_run_every(run), run->last - reel->board->meta.generation);
    } while (step);
    return LIFESIMD_OK;
}

static ls_write_options write_options(const ls_run *run)
{
    return (ls_write_options){LS_SIZE_UNKNOWN, run->options->scale,
                              .frames = ls_run_animates(run) ? 1 + later_frames(run) : 1};
}

static lifesimd_status check_pixels(const ls_run *run, ls_rect window)
{
    const ls_write_options options = write_options(run);
    ls_scale scale;
    return ls_picture_scale(run->ctx, output_name(run), run->format, window, &options, &scale);
}

static lifesimd_status check_size(const ls_run *run)
{
    if (ls_run_animates(run) && later_frames(run) > MOST_LATER_FRAMES)
        return ls_fail(
            run->ctx, LIFESIMD_EUNSUPPORTED,
            "%s: too many frames; an animation has the start and at most %d more, so give --every %" PRIu64
            " or more",
            output_name(run), MOST_LATER_FRAMES, (ls_run_left(run) - 1) / MOST_LATER_FRAMES + 1);
    const bool sized = run->output_path && run->format->picture && ls_run_knows_window(run);
    return sized ? check_pixels(run, ls_run_window(run)) : LIFESIMD_OK;
}

lifesimd_status ls_animation_check(ls_run *run)
{
    if (!ls_run_animates(run) || !run->options->until_stable)
        return check_size(run);
    /* Only the search can tell how many frames there are, but it need not look past one too many. */
    if (later_frames(run) > MOST_LATER_FRAMES)
        ls_run_end_at(run, run->first + MOST_LATER_FRAMES * ls_run_every(run) + 1);
    return LIFESIMD_OK;
}

static lifesimd_status widen_window(film *reel)
{
    reel->window = ls_rect_round(reel->window, reel->board->meta.area);
    /* A scale that is chosen at the end may yet make the picture smaller. */
    return reel->run->options->scale.pixels ? check_pixels(reel->run, reel->window) : LIFESIMD_OK;
}

/* A GIF's size comes first, so a branch runs ahead to see where the pattern goes. */
static lifesimd_status survey(ls_run *run, ls_rect *window)
{
    ls_stepper stepper = run->stepper;
    stepper.log = NULL;
    run->ctx->steps_total *= 2;
    ls_board branch;
    film reel = {run, &stepper, &branch, {0}};
    lifesimd_status status = ls_board_branch(&run->board, &branch);
    if (status == LIFESIMD_OK)
        status = each_frame(&reel, widen_window);
    ls_board_close(&branch);
    *window = reel.window.width ? reel.window : (ls_rect){0, 0, 1, 1};
    return status;
}

static lifesimd_status write_frame(film *reel)
{
    return ls_board_read(reel->board, reel->window, reel->run->sink);
}

lifesimd_status ls_animation_write(ls_run *run)
{
    if (run->options->until_stable && later_frames(run) > MOST_LATER_FRAMES)
        return ls_fail(
            run->ctx, LIFESIMD_EUNSUPPORTED,
            "%s: the board does not repeat within %d frames; give a smaller -g or a larger --every",
            output_name(run), MOST_LATER_FRAMES);
    LS_TRY(check_size(run));
    LS_TRY(ls_board_hold(&run->board));
    LS_TRY(ls_log_board(run->stepper.log, &run->board));
    ls_rect window = ls_run_window(run);
    if (!ls_run_knows_window(run))
        LS_TRY(survey(run, &window));
    run->result = ls_run_result(run, window, run->last);
    const ls_write_options options = write_options(run);
    LS_TRY(run->format->open_sink(ls_output_bytes(run->output), &run->result, &options, &run->sink));
    LS_TRY(ls_run_narrow(run, ls_run_left(run)));
    film reel = {run, &run->stepper, &run->board, window};
    if (ls_board_is_open(&run->cone))
        reel = (film){run, &run->stepper, &run->cone, run->cone_window};
    LS_TRY(each_frame(&reel, write_frame));
    return ls_sink_finish(run->sink);
}
