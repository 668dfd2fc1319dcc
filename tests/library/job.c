/* The job API, through the public header alone. */
#include "io/fixture.h"

#include <pthread.h>
#include <stdio.h>
#include <string.h>

IO_SUITE(job_api);

static lifesimd_job *soup_job(const char *size, const char *generations)
{
    lifesimd_job *job = lifesimd_job_new();
    cr_assert(job && !lifesimd_job_set(job, "random", "0.5") && !lifesimd_job_set(job, "size", size) &&
              !lifesimd_job_set(job, "generations", generations) &&
              !lifesimd_job_set(job, "rule", "B1357/S0248"));
    return job;
}

IO_TEST(job_api, a_bad_option_says_why_and_changes_nothing)
{
    lifesimd_job *job = soup_job("3x2", "0");
    const char *const bad[][3] = {
        {"colour", "red", "unknown option"}, {"size", "4x", "--size"}, {"size", NULL, "needs a value"},
        {"invert", "1", "takes no value"},   {"rule", "B9", "--rule"},
    };
    for (size_t i = 0; i < sizeof bad / sizeof *bad; i++) {
        cr_assert_eq(lifesimd_job_set(job, bad[i][0], bad[i][1]), LIFESIMD_EINVAL);
        cr_assert(strstr(lifesimd_job_message(job), bad[i][2]), "%s", lifesimd_job_message(job));
    }
    cr_assert_eq(lifesimd_job_set(job, "random", "1"), LIFESIMD_OK);
    cr_assert_eq(lifesimd_job_run(job, NULL, "out.txt"), LIFESIMD_OK);
    cr_assert_str_empty(lifesimd_job_message(job));
    cr_assert(io_holds("out.txt", "111\n111\n", 8));
    lifesimd_job_free(job);
    lifesimd_job_free(NULL);
}

IO_TEST(job_api, runs_again_after_a_failure_and_keeps_only_the_last_texts)
{
    lifesimd_job *job = lifesimd_job_new();
    cr_assert_eq(lifesimd_job_set(job, "info", NULL), LIFESIMD_OK);
    cr_assert_eq(lifesimd_job_run(job, "in.rle", NULL), LIFESIMD_EIO);
    cr_assert(strstr(lifesimd_job_message(job), "in.rle: "));
    io_put("in.rle", "3o", 2);
    cr_assert_eq(lifesimd_job_run(job, "in.rle", NULL), LIFESIMD_OK);
    cr_assert(strstr(lifesimd_job_summary(job), "population: 3\n"));
    cr_assert_str_not_empty(lifesimd_job_warnings(job));
    io_put("in.rle", "4o!", 3);
    cr_assert_eq(lifesimd_job_run(job, "in.rle", NULL), LIFESIMD_OK);
    cr_assert(!strstr(lifesimd_job_summary(job), "population: 3\n"));
    cr_assert_str_empty(lifesimd_job_warnings(job));
    lifesimd_job_free(job);
}

typedef struct {
    pthread_t thread;
    int32_t calls;
    double share, cell_updates;
} observer;

static int cancel_at_third_call(void *user, const lifesimd_progress *progress)
{
    observer *seen = user;
    cr_assert(pthread_equal(pthread_self(), seen->thread));
    cr_assert(progress->share >= seen->share && progress->share < 1);
    cr_assert(progress->cell_updates >= seen->cell_updates);
    seen->share = progress->share;
    seen->cell_updates = progress->cell_updates;
    return ++seen->calls >= 3;
}

IO_TEST(job_api, progress_grows_and_can_cancel)
{
    lifesimd_job *job = soup_job("2000", "1e9");
    observer seen = {.thread = pthread_self()};
    lifesimd_job_on_progress(job, cancel_at_third_call, &seen);
    cr_assert_eq(lifesimd_job_run(job, NULL, "out.pbm"), LIFESIMD_ECANCELLED);
    cr_assert(seen.calls == 3 && seen.share > 0 && seen.cell_updates > 0);
    cr_assert_eq(io_files_here(), 0);
    lifesimd_job_free(job);
}

IO_TEST(job_api, progress_grows_on_a_tree_too)
{
    lifesimd_job *job = soup_job("100", "2^40");
    cr_assert(!lifesimd_job_set(job, "edges", "infinite") && !lifesimd_job_set(job, "rule", "B34/S34") &&
              !lifesimd_job_set(job, "engine", "hash"));
    observer seen = {.thread = pthread_self()};
    lifesimd_job_on_progress(job, cancel_at_third_call, &seen);
    cr_assert_eq(lifesimd_job_run(job, NULL, "out.mc"), LIFESIMD_ECANCELLED);
    cr_assert(seen.calls == 3 && seen.share > 0 && seen.cell_updates > 0);
    lifesimd_job_free(job);
}

static int meddle(void *job, const lifesimd_frame *frame)
{
    cr_assert_eq(lifesimd_job_set(job, "every", "2"), LIFESIMD_EINVAL);
    cr_assert_eq(lifesimd_job_run(job, NULL, "inner.pbm"), LIFESIMD_EINVAL);
    lifesimd_job_on_frame(job, NULL, NULL);
    cr_assert_leq(frame->generation, 3);
    if (frame->generation == 3)
        lifesimd_job_cancel(job);
    return 0;
}

IO_TEST(job_api, a_callback_can_cancel_its_job_but_not_change_it)
{
    lifesimd_job *job = soup_job("300", "9");
    lifesimd_job_on_frame(job, meddle, job);
    cr_assert_eq(lifesimd_job_run(job, NULL, "out.pbm"), LIFESIMD_ECANCELLED);
    cr_assert_eq(io_files_here(), 0);
    cr_assert_eq(lifesimd_job_set(job, "shard", "1/2"), LIFESIMD_OK);
    cr_assert_eq(lifesimd_job_run(job, NULL, NULL), LIFESIMD_EINVAL);
    cr_assert(!strstr(lifesimd_job_message(job), "--watch"));
    lifesimd_job_free(job);
}

IO_TEST(job_api, runs_without_writing_a_board)
{
    static const char want[] = "generation,population\n0,9\n1,4\n2,0\n";
    lifesimd_job *job = soup_job("3", "2");
    cr_assert(!lifesimd_job_set(job, "random", "1") && !lifesimd_job_set(job, "rule", "B3/S23") &&
              !lifesimd_job_set(job, "stats", "stats.csv"));
    cr_assert_eq(lifesimd_job_run(job, NULL, NULL), LIFESIMD_OK);
    cr_assert(io_holds("stats.csv", want, strlen(want)) && io_files_here() == 1);
    cr_assert_eq(lifesimd_job_set(job, "to", "rle"), LIFESIMD_OK);
    cr_assert_eq(lifesimd_job_run(job, NULL, NULL), LIFESIMD_EINVAL);
    lifesimd_job_free(job);
}

static void *cancel(void *job)
{
    lifesimd_job_cancel(job);
    return NULL;
}

IO_TEST(job_api, cancelling_ends_one_run)
{
    lifesimd_job *job = soup_job("2000", "1e9");
    pthread_t thread;
    cr_assert_eq(pthread_create(&thread, NULL, cancel, job), 0);
    cr_assert_eq(lifesimd_job_run(job, NULL, "out.pbm"), LIFESIMD_ECANCELLED);
    pthread_join(thread, NULL);
    cr_assert_eq(lifesimd_job_set(job, "generations", "1"), LIFESIMD_OK);
    cr_assert_eq(lifesimd_job_run(job, NULL, "out.pbm"), LIFESIMD_OK);
    lifesimd_job_free(job);
}

static void *run_into(void *path)
{
    lifesimd_job *job = soup_job("3001x700", "70");
    const lifesimd_status status = lifesimd_job_run(job, NULL, path);
    lifesimd_job_free(job);
    return status == LIFESIMD_OK ? path : NULL;
}

IO_TEST(job_api, jobs_run_at_once)
{
    char paths[][8] = {"a.pbm", "b.pbm", "c.pbm"};
    pthread_t threads[3];
    cr_assert(run_into("alone.pbm"));
    size_t length = 0;
    uint8_t *alone = io_get("alone.pbm", &length);
    for (size_t i = 0; i < 3; i++)
        cr_assert_eq(pthread_create(&threads[i], NULL, run_into, paths[i]), 0);
    for (size_t i = 0; i < 3; i++) {
        pthread_join(threads[i], NULL);
        cr_assert(io_holds(paths[i], alone, length));
    }
    free(alone);
}

IO_TEST(job_api, every_status_has_its_own_text)
{
    for (int32_t a = LIFESIMD_OK; a <= LIFESIMD_ECANCELLED + 1; a++)
        for (int32_t b = LIFESIMD_OK; b < a; b++)
            cr_assert_str_neq(lifesimd_strerror((lifesimd_status)a), lifesimd_strerror((lifesimd_status)b));
}
