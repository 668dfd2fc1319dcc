/* An OUT that is a GIF. Its header needs the window and the number of frames. Where only the run can tell
 * those, the frames are drawn in a replay. */
#include "board/compare.h"
#include "io/scratch.h"
#include "observe/observer.h"

#include <inttypes.h>

/* At 25 frames a second, these last nearly seven minutes. */
enum { MOST_LATER_FRAMES = 10000, COPY_BYTES = 4096 };

typedef struct {
    ls_rect window; /* On the plane without --crop: the box round all frames so far. */
    uint64_t frames_drawn;
    bool capped;     /* The run may not go as far as was asked. */
    ls_bytes *spool; /* With --checkpoint: the file so far, which can be read back to be saved. */
} animation;

static bool wanted(const ls_run *run)
{
    return run->format && run->format->animated;
}

/* The number of the frame at or after a generation, from 0. */
static uint64_t frame_number(const ls_run *run, uint64_t generation)
{
    return ls_divide_up_u(generation - run->first, ls_run_every(run));
}

static bool knows_end(const ls_run *run)
{
    return run->replaying || !run->may_end_early;
}

static lifesimd_status check_size(const ls_run *run, ls_rect window)
{
    return ls_run_check_picture(run, window, knows_end(run) ? 1 + frame_number(run, run->last) : 1);
}

static lifesimd_status plan(void *state, ls_run *run)
{
    const ls_options *o = run->options;
    ls_demands *demands = &run->demands;
    if (*o->checkpoint_path)
        LS_TRY(ls_spool_open(run->ctx, &((animation *)state)->spool));
    /* Before a replay it needs no frames, except to find their window. */
    const bool in_order = demands->in_order || !ls_run_knows_window(run);
    ls_run_demand_frames(run);
    demands->replay = !knows_end(run) || !ls_run_knows_window(run);
    demands->keeps_first |= demands->replay;
    demands->in_order = in_order;
    const uint64_t key[] = {ls_run_every(run), ls_hash_rect(o->crop), (uint64_t)o->scale.pixels,
                            (uint64_t)o->scale.cells, demands->replay};
    demands->key = ls_hash_words(demands->key, key, LS_COUNT(key));

    if (frame_number(run, run->last) > MOST_LATER_FRAMES) {
        if (!o->until_stable && !run->endless)
            return ls_fail(run->ctx, LIFESIMD_EUNSUPPORTED,
                           "%s: too many frames; an animation has the start and at most %d more, so give "
                           "--every %" PRIu64 " or more",
                           ls_run_output_name(run), MOST_LATER_FRAMES,
                           (run->generations - 1) / MOST_LATER_FRAMES + 1);
        /* Frames that were watched are kept. A search that is not watched goes one generation too far, to
         * tell a repeat in the last frame from none. */
        run->last = run->first + MOST_LATER_FRAMES * ls_run_every(run) + !o->viewer;
        ((animation *)state)->capped = true;
    }
    return ls_run_knows_window(run) ? check_size(run, ls_run_window(run)) : LIFESIMD_OK;
}

static lifesimd_status open_sink(animation *self, ls_run *run)
{
    const uint64_t later_frames = frame_number(run, run->last);
    if (later_frames > MOST_LATER_FRAMES)
        return ls_fail(
            run->ctx, LIFESIMD_EUNSUPPORTED,
            "%s: the board does not repeat within %d frames; give a smaller -g or a larger --every",
            ls_run_output_name(run), MOST_LATER_FRAMES);
    if (later_frames == MOST_LATER_FRAMES && self->capped && run->options->viewer)
        ls_warn(run->ctx, "%s: the run ended at frame %d, the last that an animation can have",
                ls_run_output_name(run), MOST_LATER_FRAMES);
    self->window = ls_run_knows_window(run) ? ls_run_window(run) : ls_format_area(run->format, self->window);
    LS_TRY(check_size(run, self->window));
    run->result = ls_run_result(run, self->window, run->last);
    const ls_write_options options = {LS_SIZE_UNKNOWN, run->options->scale, 1 + later_frames,
                                      .written_bytes = self->spool ? self->spool->size : 0};
    return run->format->open_sink(self->spool ? self->spool : ls_output_bytes(run->output), &run->result,
                                  &options, &run->sink);
}

static lifesimd_status see(void *state, ls_run *run)
{
    animation *self = state;
    const bool drawing = run->replaying || !run->demands.replay;
    if ((!drawing && ls_run_knows_window(run)) || !ls_run_at_frame(run))
        return LIFESIMD_OK;
    if (!drawing) {
        self->window = ls_rect_round(self->window, run->board.meta.area);
        /* A scale that is chosen at the end may yet make the picture smaller. */
        return run->options->scale.pixels ? check_size(run, self->window) : LIFESIMD_OK;
    }
    /* The frame at which a checkpoint was saved is in that checkpoint. */
    const uint64_t now = ls_run_generation(run);
    if (frame_number(run, now) < self->frames_drawn)
        return LIFESIMD_OK;
    if (!run->sink)
        LS_TRY(open_sink(self, run));
    self->frames_drawn++;
    const ls_rect window = ls_run_knows_window(run) ? ls_run_stepped_window(run) : self->window;
    if (now < run->last)
        return ls_board_read(ls_run_stepped(run), window, run->sink);
    ls_run_count_sink(run);
    LS_TRY(ls_board_read(ls_run_stepped(run), window, run->sink));
    run->population = ls_counted(&run->counter);
    LS_TRY(ls_sink_finish(run->sink));
    return self->spool ? ls_bytes_copy(self->spool, ls_output_bytes(run->output), UINT64_MAX) : LIFESIMD_OK;
}

static lifesimd_status exchange(void *state, ls_run *run, ls_notes *notes)
{
    animation *self = state;
    struct {
        uint64_t replaying, last, frames_drawn, bytes;
        ls_rect window;
    } saved = {run->replaying, run->last, self->frames_drawn, self->spool->size, self->window};
    LS_TRY(ls_notes_exchange(notes, &saved, sizeof saved));
    run->replaying = saved.replaying;
    run->last = saved.replaying ? saved.last : run->last;
    self->frames_drawn = saved.frames_drawn;
    self->window = saved.window;
    for (uint64_t offset = 0; offset < saved.bytes; offset += COPY_BYTES) {
        uint8_t bytes[COPY_BYTES];
        size_t length = ls_min_u(COPY_BYTES, saved.bytes - offset);
        if (notes->saving)
            LS_TRY(ls_bytes_read(self->spool, offset, bytes, length, &length));
        LS_TRY(ls_notes_exchange(notes, bytes, length));
        if (!notes->saving)
            LS_TRY(ls_bytes_write(self->spool, offset, bytes, length));
    }
    return LIFESIMD_OK;
}

static void close_spool(void *state, ls_run *run)
{
    (void)run;
    ls_bytes_close(((animation *)state)->spool);
}

const ls_observer ls_observer_animation = {
    .option = "a GIF",
    .uses_every = true,
    .state_bytes = sizeof(animation),
    .sees_replay = true,
    .wanted = wanted,
    .plan = plan,
    .see = see,
    .exchange = exchange,
    .close = close_spool,
};
