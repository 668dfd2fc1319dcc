/* An OUT that is an animation, and --frames. All frames have one size, and some files start with their
 * number. Where only the run can tell those, the frames are drawn in a replay. */
#include "board/compare.h"
#include "io/scratch.h"
#include "observe/frame_writer.h"
#include "observe/observer.h"
#include "run/numbering.h"

#include <inttypes.h>
#include <string.h>

enum { COPY_BYTES = 4096 };

typedef struct {
    ls_frame_writer writer;
    ls_rect box; /* On the plane without --crop: round all frames so far, or with --follow round this one. */
    uint64_t frames_drawn;
    bool is_out;
    bool capped; /* The run may not go as far as was asked. */
} animation;

static bool wants_out(const ls_run *run)
{
    return run->format && run->format->animated;
}

static bool wants_frames(const ls_run *run)
{
    return *run->options->frames_path;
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

/* How many frames there are certain to be, once the run has come to this generation. */
static uint64_t least_frames(const ls_run *run, uint64_t generation)
{
    return ls_add_saturated(1, frame_number(run, knows_end(run) ? run->last : generation));
}

static ls_rect window_of(const animation *self, const ls_run *run)
{
    return ls_run_with_margin(
        run, ls_format_area(self->writer.format, ls_run_knows_window(run) ? ls_run_window(run) : self->box));
}

static uint64_t most_later_frames(const animation *self)
{
    const ls_frame_writer *writer = &self->writer;
    return writer->numbered || !writer->format->most_later_frames ? UINT64_MAX
                                                                  : writer->format->most_later_frames;
}

/* Only a spacing that divides the period makes a loop shorter. */
static lifesimd_status refuse_long_loop(const animation *self, const ls_run *run, uint64_t most_frames)
{
    uint64_t frames = most_frames;
    while (run->period % frames)
        frames--;
    return ls_fail(run->ctx, LIFESIMD_EUNSUPPORTED,
                   "%s: a period of %" PRIu64 " has too many frames for an animation; give --every %" PRIu64
                   ", or make a video with --frames",
                   self->writer.name, run->period, run->period / frames);
}

static lifesimd_status limit_frames(animation *self, ls_run *run)
{
    const ls_options *o = run->options;
    const uint64_t most = most_later_frames(self);
    if (frame_number(run, run->last) <= most)
        return LIFESIMD_OK;
    if (o->loop)
        return refuse_long_loop(self, run, most + 1);
    if (!o->until_stable && !run->endless)
        return ls_fail(run->ctx, LIFESIMD_EUNSUPPORTED,
                       "%s: too many frames; an animation has the start and at most %" PRIu64
                       " more, so give --every %" PRIu64 " or more",
                       self->writer.name, most, (run->generations - 1) / most + 1);
    /* Frames that were watched are kept. A search that is not watched goes one generation too far, to tell a
     * repeat in the last frame from none. */
    run->last = run->first + most * ls_run_every(run) + !o->viewer;
    self->capped = true;
    return LIFESIMD_OK;
}

/* Options that are not given add nothing, so that a plain GIF keeps the key that its checkpoints have. */
static void add_key(const animation *self, ls_run *run)
{
    const ls_options *o = run->options;
    const uint64_t size[] = {ls_run_every(run), ls_hash_rect(o->crop), (uint64_t)o->scale.pixels,
                             (uint64_t)o->scale.cells, run->demands.replay};
    const uint64_t style[] = {o->lines, o->margin, o->follow, (uint64_t)(o->fps * 1000)};
    uint64_t key = ls_hash_words(run->demands.key, size, LS_COUNT(size));
    for (size_t i = 0; i < LS_COUNT(style); i++)
        key = style[i] ? ls_hash_word(ls_hash_word(key, i), style[i]) : key;
    key = ls_hash_text(key, ls_theme_is_light(o->theme) ? "" : ls_theme_text_of(o->theme).text);
    run->demands.key = ls_hash_text(key, self->is_out ? "" : self->writer.path);
}

static lifesimd_status plan(animation *self, ls_run *run)
{
    ls_frame_writer *writer = &self->writer;
    ls_demands *demands = &run->demands;
    if (*run->options->checkpoint_path && !writer->numbered) {
        if (!writer->format->most_later_frames)
            return ls_fail(
                run->ctx, LIFESIMD_EINVAL,
                "%s: --checkpoint cannot resume %s; give --frames numbered files, as in frame%%04d.png",
                writer->name, writer->format->animated ? "a video" : "an array of frames");
        LS_TRY(ls_spool_open(run->ctx, &writer->spool));
    }
    const bool replay = !ls_run_knows_window(run) || (!knows_end(run) && ls_frames_need_count(writer));
    /* Before a replay it needs no frames, except to find their window. */
    const bool in_order = demands->in_order || !replay || !ls_run_knows_window(run);
    ls_run_demand_frames(run);
    demands->replay |= replay;
    demands->keeps_first |= replay;
    demands->in_order = in_order;
    add_key(self, run);
    LS_TRY(limit_frames(self, run));
    if (!ls_run_knows_window(run))
        return LIFESIMD_OK;
    const uint64_t count = least_frames(run, run->first);
    LS_TRY(ls_frames_check_size(writer, run, window_of(self, run), count));
    if (knows_end(run) && strcmp(writer->path, "-") != 0)
        demands->frames_bytes = ls_add_saturated(
            demands->frames_bytes, ls_frames_disk_bytes(writer, run, window_of(self, run), count));
    return LIFESIMD_OK;
}

static lifesimd_status plan_out(void *state, ls_run *run)
{
    animation *self = state;
    self->writer = (ls_frame_writer){run->output_path, ls_output_name(run->output_path), run->format,
                                     .codec = run->codec};
    self->writer.population = ls_run_wants_population(run) ? &run->population : NULL;
    self->is_out = true;
    return plan(self, run);
}

static lifesimd_status plan_frames(void *state, ls_run *run)
{
    animation *self = state;
    const char *path = run->options->frames_path;
    self->writer = (ls_frame_writer){path, ls_output_name(path), run->frames_format, run->frames_codec,
                                     .numbered = ls_numbering_places(path)};
    return plan(self, run);
}

/* Until the window is known, this is what can be said of the frames so far. */
static lifesimd_status check_room(const animation *self, ls_run *run)
{
    const ls_frame_writer *writer = &self->writer;
    /* A scale that is chosen at the end may yet make a picture smaller. */
    const bool may_shrink = writer->format->picture && !run->options->scale.pixels &&
                            !ls_run_knows_window(run) && !run->replaying;
    const ls_rect window = may_shrink ? (ls_rect){0, 0, 1, 1} : window_of(self, run);
    const uint64_t count = least_frames(run, ls_run_generation(run));
    LS_TRY(ls_frames_check_size(writer, run, window, count));
    return ls_frames_check_disk(writer, run, window, count);
}

static lifesimd_status open_files(void *state, ls_run *run, ls_output **output)
{
    animation *self = state;
    ls_frame_writer *writer = &self->writer;
    LS_TRY(check_room(self, run));
    if (writer->numbered)
        return ls_frames_check_names(writer, run, ls_add_saturated(1, frame_number(run, run->last)));
    LS_TRY(self->is_out ? LIFESIMD_OK : ls_run_open_side_output(run, writer->path, output));
    writer->out = ls_output_bytes(self->is_out ? run->output : *output);
    return LIFESIMD_OK;
}

/* The box grows to the size of the live cells, and moves no further than it must to hold them. So it does not
 * shake with a spaceship's phases. The widest phase leaves it no choice, and so it repeats as the ship does.
 */
static ls_rect follow(ls_rect box, ls_rect live)
{
    if (!live.width || !live.height)
        return box;
    box.width = ls_max(box.width, live.width);
    box.height = ls_max(box.height, live.height);
    box.x = ls_clamp(box.x, live.x + live.width - box.width, live.x);
    box.y = ls_clamp(box.y, live.y + live.height - box.height, live.y);
    return box;
}

static bool follows(const ls_run *run)
{
    const bool loops_in_place = run->options->loop && !run->loop_shift.x && !run->loop_shift.y;
    return run->options->follow && !loops_in_place;
}

static lifesimd_status measure(animation *self, ls_run *run)
{
    const ls_rect old = self->box;
    self->box = (follows(run) ? follow : ls_rect_round)(old, run->board.meta.area);
    return self->box.width > old.width || self->box.height > old.height ? check_room(self, run) : LIFESIMD_OK;
}

static lifesimd_status start_drawing(animation *self, ls_run *run)
{
    const uint64_t later_frames = frame_number(run, run->last);
    const uint64_t most = most_later_frames(self);
    if (later_frames > most)
        return ls_fail(run->ctx, LIFESIMD_EUNSUPPORTED,
                       "%s: the board does not repeat within %" PRIu64
                       " frames; give a smaller -g or a larger --every",
                       self->writer.name, most);
    if (later_frames == most && self->capped && run->options->viewer)
        ls_warn(run->ctx, "%s: the run ended at frame %" PRIu64 ", the last that an animation can have",
                self->writer.name, most);
    /* The first frame of a loop also comes after its last. */
    self->box.x -= run->loop_shift.x;
    self->box.y -= run->loop_shift.y;
    return check_room(self, run);
}

static lifesimd_status see(void *state, ls_run *run)
{
    animation *self = state;
    const bool drawing = run->replaying || !run->demands.replay;
    if ((!drawing && ls_run_knows_window(run)) || !ls_run_at_frame(run))
        return LIFESIMD_OK;
    if (!drawing)
        return measure(self, run);
    /* The frame at which a checkpoint was saved is in that checkpoint. */
    const uint64_t number = frame_number(run, ls_run_generation(run));
    if (number < self->frames_drawn)
        return LIFESIMD_OK;
    LS_TRY(number ? LIFESIMD_OK : start_drawing(self, run));
    if (follows(run))
        self->box = follow(self->box, run->board.meta.area);
    if (self->is_out)
        run->result = ls_run_result(run, window_of(self, run), run->last);
    self->frames_drawn++;
    return ls_frames_write(&self->writer, run, window_of(self, run), number, least_frames(run, run->last));
}

static lifesimd_status exchange(void *state, ls_run *run, ls_notes *notes)
{
    animation *self = state;
    ls_bytes *spool = self->writer.spool;
    struct {
        uint64_t replaying, last, frames_drawn, bytes;
        ls_rect box;
    } saved = {run->replaying, run->last, self->frames_drawn, spool ? spool->size : 0, self->box};
    LS_TRY(ls_notes_exchange(notes, &saved, sizeof saved));
    run->replaying = saved.replaying;
    run->last = saved.replaying ? saved.last : run->last;
    self->frames_drawn = saved.frames_drawn;
    self->box = saved.box;
    for (uint64_t offset = 0; spool && offset < saved.bytes; offset += COPY_BYTES) {
        uint8_t bytes[COPY_BYTES];
        size_t length = ls_min_u(COPY_BYTES, saved.bytes - offset);
        if (notes->saving)
            LS_TRY(ls_bytes_read(spool, offset, bytes, length, &length));
        LS_TRY(ls_notes_exchange(notes, bytes, length));
        if (!notes->saving)
            LS_TRY(ls_bytes_write(spool, offset, bytes, length));
    }
    return LIFESIMD_OK;
}

static void close_writer(void *state, ls_run *run)
{
    (void)run;
    ls_frames_close(&((animation *)state)->writer);
}

const ls_observer ls_observer_animation = {
    .option = "an animation",
    .uses_every = true,
    .state_bytes = sizeof(animation),
    .sees_replay = true,
    .wanted = wants_out,
    .plan = plan_out,
    .open = open_files,
    .see = see,
    .exchange = exchange,
    .close = close_writer,
};

const ls_observer ls_observer_frames = {
    .option = "--frames",
    .path_offset = offsetof(ls_options, frames_path),
    .uses_every = true,
    .state_bytes = sizeof(animation),
    .sees_replay = true,
    .wanted = wants_frames,
    .plan = plan_frames,
    .open = open_files,
    .see = see,
    .exchange = exchange,
    .close = close_writer,
};
