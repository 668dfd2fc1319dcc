/* lifesimd_job_on_frame, as a program would use it. */
#include "lifesimd.h"
#include "support/oracle.h"

#include <criterion/criterion.h>
#include <string.h>

enum { WIDTH = 37, HEIGHT = 23, EVERY = 4 };

typedef struct {
    oracle_board board;
    uint64_t generation, stop_at;
    uint32_t frames;
} audience;

static int compare_frame(void *user, const lifesimd_frame *frame)
{
    audience *self = user;
    const lifesimd_window area = frame->area;
    cr_assert(frame->fixed && area.width == WIDTH && area.height == HEIGHT);
    uint8_t pixels[WIDTH * HEIGHT];
    cr_assert_eq(frame->draw(frame, area, 0, pixels), LIFESIMD_EINVAL);
    cr_assert_eq(frame->draw(frame, (lifesimd_window){-3, 5, WIDTH, HEIGHT}, 1, pixels), LIFESIMD_OK);
    oracle_step(self->board, ORACLE_LIFE, true, frame->generation - self->generation);
    for (size_t i = 0; i < sizeof pixels; i++) {
        uint8_t *cell = &self->board.cells[(i / WIDTH + 5) % HEIGHT * WIDTH + (i + WIDTH - 3) % WIDTH];
        if (self->frames == 0)
            *cell = pixels[i] != 0;
        cr_assert_eq(pixels[i], 255 * *cell);
    }
    cr_assert_eq(frame->population, oracle_population(self->board));
    cr_assert_gt(frame->population, 0);
    self->generation = frame->generation;
    self->frames++;
    return frame->generation >= self->stop_at;
}

static audience watch(const char *generations, uint64_t stop_at)
{
    static const char *const options[][2] = {
        {"random", "0.4"}, {"size", "37x23"}, {"edges", "torus"}, {"every", "4"}};
    audience self = {oracle_new(WIDTH, HEIGHT), 0, stop_at, 0};
    lifesimd_job *job = lifesimd_job_new();
    for (size_t i = 0; i < sizeof options / sizeof *options; i++)
        cr_assert_eq(lifesimd_job_set(job, options[i][0], options[i][1]), LIFESIMD_OK);
    if (generations)
        cr_assert_eq(lifesimd_job_set(job, "generations", generations), LIFESIMD_OK);
    lifesimd_job_on_frame(job, compare_frame, &self);
    cr_assert_eq(lifesimd_job_run(job, NULL, NULL), LIFESIMD_OK, "%s", lifesimd_job_message(job));
    lifesimd_job_free(job);
    oracle_free(self.board);
    return self;
}

Test(viewer, sees_the_start_each_nth_generation_and_the_last)
{
    const audience seen = watch("10", UINT64_MAX);
    cr_assert(seen.frames == 4 && seen.generation == 10);
}

Test(viewer, ends_a_run_that_has_no_end)
{
    const audience seen = watch(NULL, 5 * EVERY);
    cr_assert(seen.frames == 6 && seen.generation == 5 * EVERY);
}

typedef struct {
    uint64_t generations[32];
    size_t count;
} flight;

static int treble_step(void *user, const lifesimd_frame *frame)
{
    flight *self = user;
    self->generations[self->count++] = frame->generation;
    *frame->step *= 3;
    return self->count == 32;
}

Test(viewer, may_change_its_step_but_never_passes_the_end)
{
    /* The glider is back after 1600 generations. */
    static const char *const options[][2] = {
        {"pattern", "glider"}, {"size", "400"}, {"edges", "torus"}, {"every", "2"}, {"until-stable", NULL}};
    static const uint64_t expected[] = {0, 6, 24, 78, 240, 726, 1600};
    flight seen = {0};
    lifesimd_job *job = lifesimd_job_new();
    for (size_t i = 0; i < sizeof options / sizeof *options; i++)
        cr_assert_eq(lifesimd_job_set(job, options[i][0], options[i][1]), LIFESIMD_OK);
    lifesimd_job_on_frame(job, treble_step, &seen);
    cr_assert_eq(lifesimd_job_run(job, NULL, NULL), LIFESIMD_OK, "%s", lifesimd_job_message(job));
    lifesimd_job_free(job);
    cr_assert_eq(seen.count, sizeof expected / sizeof *expected);
    cr_assert_arr_eq(seen.generations, expected, sizeof expected);
}

enum { CROP_WIDTH = 31, CROP_HEIGHT = 9 };

static int compare_window(void *user, const lifesimd_frame *frame)
{
    audience *self = user;
    uint8_t pixels[CROP_WIDTH * CROP_HEIGHT];
    lifesimd_window beyond = frame->area;
    beyond.x--;
    cr_assert_eq(frame->draw(frame, beyond, 1, pixels), LIFESIMD_EINVAL);
    cr_assert_eq(frame->draw(frame, frame->area, 1, pixels), LIFESIMD_OK);
    uint8_t *kept = self->board.cells + self->frames++ * sizeof pixels;
    uint64_t population = 0;
    for (size_t i = 0; i < sizeof pixels; i++)
        population += kept[i] = pixels[i] != 0;
    cr_assert_eq(frame->population, population);
    return frame->generation >= self->stop_at;
}

/* All frames, one below the other. Statistics keep the run from narrowing. */
static oracle_board watch_window(const char *size, bool whole)
{
    static const char *const options[][2] = {
        {"random", "0.5"}, {"rule", "B1357/S1357"}, {"crop", "5,700,31x9"}, {"every", "128"}};
    audience self = {oracle_new(CROP_WIDTH, 10 * CROP_HEIGHT), .stop_at = 9 * 128};
    lifesimd_job *job = lifesimd_job_new();
    for (size_t i = 0; i < sizeof options / sizeof *options; i++)
        cr_assert_eq(lifesimd_job_set(job, options[i][0], options[i][1]), LIFESIMD_OK);
    cr_assert(!lifesimd_job_set(job, "size", size) &&
              !(whole && lifesimd_job_set(job, "stats", "/dev/null")));
    lifesimd_job_on_frame(job, compare_window, &self);
    cr_assert_eq(lifesimd_job_run(job, NULL, NULL), LIFESIMD_OK, "%s", lifesimd_job_message(job));
    cr_assert(self.frames == 10 && oracle_population(self.board) > 0);
    lifesimd_job_free(job);
    return self.board;
}

Test(viewer, steps_only_the_light_cone_of_a_window)
{
    const oracle_board want = watch_window("2200", true);
    /* The first is too large to step whole, and on the second the cone outgrows its use. */
    static const char *const sizes[] = {"1e9", "2200"};
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++) {
        const oracle_board got = watch_window(sizes[i], false);
        cr_assert_eq(memcmp(got.cells, want.cells, (size_t)(want.width * want.height)), 0);
        oracle_free(got);
    }
    oracle_free(want);
}
