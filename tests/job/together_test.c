/* A run that is watched, with every other observer. Plain runs, which meet the oracle elsewhere, say what it
 * must write. */
#include "io/fixture.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

IO_SUITE(together);

typedef struct {
    lifesimd_job *job;
    uint64_t quit_at, cancel_at; /* 0 for never. */
    uint64_t frames, first, last;
} audience;

static int watch(void *user, const lifesimd_frame *frame)
{
    audience *self = user;
    cr_assert(self->frames == 0 || frame->generation > self->last);
    self->first = self->frames++ ? self->first : frame->generation;
    self->last = frame->generation;
    if (self->cancel_at && frame->generation >= self->cancel_at)
        lifesimd_job_cancel(self->job);
    return self->quit_at && frame->generation >= self->quit_at;
}

typedef struct {
    lifesimd_status status;
    char summary[128], warnings[256];
} outcome;

/* The options are words such as "size=9". OUT is NAME.SUFFIX, and the statistics are NAME.csv. */
static outcome run(const char *options, const char *more, const char *name, const char *suffix,
                   audience *viewer)
{
    char words[512];
    snprintf(words, sizeof words, "%s %s no-sync stats=%s.csv", options, more, name);
    lifesimd_job *job = lifesimd_job_new();
    char *rest = NULL;
    for (char *word = strtok_r(words, " ", &rest); word; word = strtok_r(NULL, " ", &rest)) {
        char *value = strchr(word, '=');
        if (value)
            *value++ = '\0';
        cr_assert_eq(lifesimd_job_set(job, word, value), LIFESIMD_OK, "%s", lifesimd_job_message(job));
    }
    if (viewer) {
        viewer->job = job;
        lifesimd_job_on_frame(job, watch, viewer);
    }
    snprintf(words, sizeof words, "%s.%s", name, suffix);
    outcome result = {.status = lifesimd_job_run(job, NULL, words)};
    cr_assert(result.status == LIFESIMD_OK || (viewer && viewer->cancel_at), "%s %s: %s", options, more,
              lifesimd_job_message(job));
    snprintf(result.summary, sizeof result.summary, "%s", lifesimd_job_summary(job));
    snprintf(result.warnings, sizeof result.warnings, "%s", lifesimd_job_warnings(job));
    lifesimd_job_free(job);
    return result;
}

static bool same_files(const char *suffix)
{
    bool same = true;
    for (const char *const *each = (const char *const[]){suffix, "csv", NULL}; *each; each++) {
        char path[32];
        size_t length = 0;
        snprintf(path, sizeof path, "want.%s", *each);
        uint8_t *bytes = io_get(path, &length);
        snprintf(path, sizeof path, "got.%s", *each);
        same &= length > 0 && io_holds(path, bytes, length);
        free(bytes);
    }
    return same;
}

static const char *const suffixes[] = {"rle", "gif"};

static void draw_options(char options[128], uint32_t round, uint64_t every, uint64_t *seed)
{
    static const char *const edges[] = {"dead", "torus", "infinite"};
    snprintf(options, 128, "random=0.4 seed=%u size=%ldx%ld edges=%s every=%lu%s", round,
             oracle_between(seed, 3, 20), oracle_between(seed, 3, 20), edges[round % 3], every,
             round % 2 ? " scale=1" : "");
}

IO_TEST(together, watching_stops_at_the_first_repeat)
{
    uint64_t seed = 1;
    uint32_t repeats = 0;
    for (uint32_t round = 0; round < 90; round++) {
        const uint64_t every = (uint64_t)oracle_between(&seed, 1, round % 5 ? 9 : 700);
        const char *suffix = suffixes[round % 2];
        char options[128];
        draw_options(options, round, every, &seed);
        const outcome plain = run(options, "until-stable generations=900", "want", suffix, NULL);
        audience viewer = {0};
        const outcome watched = run(options, "until-stable generations=900", "got", suffix, &viewer);
        const uint64_t last = strtoull(plain.summary + strlen("generation: "), NULL, 10);
        cr_assert_str_eq(watched.summary, plain.summary, "%s", options);
        cr_assert(viewer.last == last && viewer.frames == 1 + (last + every - 1) / every &&
                      same_files(suffix),
                  "%s", options);
        repeats += !strstr(plain.summary, "none");
    }
    cr_assert(repeats > 40 && repeats < 90);
}

IO_TEST(together, quitting_writes_what_a_shorter_run_would)
{
    static const char *const jobs[] = {
        "random=0.4 size=41x29 edges=torus every=6",
        "random=0.4 size=9x9 edges=infinite every=6",
        "random=0.4 size=300 crop=7,9,20x10 every=6",
    };
    for (size_t i = 0; i < 2 * sizeof jobs / sizeof *jobs; i++) {
        run(jobs[i / 2], "generations=42", "want", "gif", NULL);
        audience viewer = {.quit_at = 40};
        const outcome watched = run(jobs[i / 2], i % 2 ? "until-stable" : "", "got", "gif", &viewer);
        cr_assert(same_files("gif") && !*watched.warnings, "%s", jobs[i / 2]);
        cr_assert_str_eq(watched.summary, i % 2 ? "generation: 42\nperiod: none\n" : "");
    }
}

IO_TEST(together, a_watched_animation_ends_at_its_last_frame)
{
    for (int32_t searches = 0; searches < 2; searches++) {
        audience viewer = {0};
        const outcome watched = run("random=0.4 size=30 rule=B34/S34 edges=torus scale=1",
                                    searches ? "until-stable" : "", "got", "gif", &viewer);
        cr_assert(viewer.frames == 10001 && strstr(watched.warnings, "frame 10000") &&
                  !strstr(watched.warnings, "2^64"));
    }
}

IO_TEST(together, quitting_cannot_replace_the_input_of_a_checkpoint)
{
    io_put("in.rle", "3o!", 3);
    lifesimd_job *job = lifesimd_job_new();
    audience viewer = {.quit_at = 1};
    lifesimd_job_on_frame(job, watch, &viewer);
    cr_assert_eq(lifesimd_job_set(job, "checkpoint", "saved"), LIFESIMD_OK);
    cr_assert(lifesimd_job_run(job, "in.rle", "in.rle") == LIFESIMD_EINVAL && io_holds("in.rle", "3o!", 3));
    lifesimd_job_free(job);
}

IO_TEST(together, a_run_that_was_quit_or_cancelled_goes_on_from_its_checkpoint)
{
    uint64_t seed = 2;
    uint32_t resumed = 0;
    for (uint32_t round = 0; round < 120; round++) {
        /* Frames that lie far apart put the search far ahead of the checkpoint. */
        const bool far = round % 7 == 0;
        const uint64_t every = (uint64_t)oracle_between(&seed, 1, 9) + (far ? 600 : 0);
        const uint64_t stop = every * (uint64_t)oracle_between(&seed, 1, far ? 1 : 40);
        const char *suffix = suffixes[round % 2];
        const char *job = far         ? "until-stable generations=2000 rule=B34/S34"
                          : round % 5 ? "until-stable generations=400"
                                      : "generations=400";
        const bool quits = oracle_between(&seed, 0, 1);
        char options[128];
        char more[128];
        draw_options(options, round, every, &seed);
        snprintf(more, sizeof more, "%s checkpoint=saved checkpoint-every=%d", job, quits ? 300 : 0);
        const outcome plain = run(options, job, "want", suffix, NULL);
        audience before = {.quit_at = quits ? stop : 0, .cancel_at = quits ? 0 : stop};
        run(options, more, "got", suffix, &before);

        /* Only an animation's checkpoint depends on whether the run is watched. */
        audience after = {0};
        const bool watches = round % 2 || oracle_between(&seed, 0, 1);
        const outcome finished = run(options, more, "got", suffix, watches ? &after : NULL);
        cr_assert_str_eq(finished.summary, plain.summary, "%s %s", options, more);
        cr_assert(same_files(suffix) && io_files_here() == (round ? 6 : 4), "%s %s", options, more);
        if (quits && watches && before.last < after.last)
            cr_assert_eq(after.first, before.last, "%s %s", options, more);
        resumed += after.first > 0;
    }
    cr_assert_gt(resumed, 25);
}
