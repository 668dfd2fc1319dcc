/* lifesimd_job_run_array, through the public header alone. The Python tests try every dtype. */
#include "lifesimd.h"
#include "support/guarded.h"
#include "support/oracle.h"

#include <criterion/criterion.h>
#include <string.h>

enum { BOARDS = 700, WIDTH = 13, HEIGHT = 7, CELLS = WIDTH * HEIGHT };

static lifesimd_job *job_with(const char *name, const char *value)
{
    lifesimd_job *job = lifesimd_job_new();
    cr_assert(job && !lifesimd_job_set(job, name, value));
    return job;
}

static void assert_refused(lifesimd_job *job, lifesimd_status got, lifesimd_status wanted, const char *text)
{
    cr_assert_eq(got, wanted, "wanted '%s'", text);
    cr_assert(strstr(lifesimd_job_message(job), text), "%s", lifesimd_job_message(job));
}

Test(job_array, steps_each_board_into_another_array_or_in_place)
{
    uint64_t seed = 1;
    lifesimd_job *job = job_with("generations", "3");
    for (size_t boards = 1; boards <= BOARDS; boards += BOARDS - 1) {
        const oracle_board all = oracle_soup(WIDTH, (int64_t)boards * HEIGHT, 40, &seed);
        const guarded in = guarded_new(boards * CELLS, false);
        const guarded out = guarded_new(boards * CELLS, false);
        memcpy(in.bytes, all.cells, boards * CELLS);
        cr_assert_eq(lifesimd_job_run_array(job, out.bytes, in.bytes, "u1", boards, WIDTH, HEIGHT),
                     LIFESIMD_OK);
        cr_assert_arr_eq(in.bytes, all.cells, boards * CELLS);
        cr_assert_eq(lifesimd_job_run_array(job, in.bytes, in.bytes, "|b1", boards, WIDTH, HEIGHT),
                     LIFESIMD_OK);
        for (size_t i = 0; i < boards; i++)
            oracle_step((oracle_board){WIDTH, HEIGHT, all.cells + i * CELLS}, ORACLE_LIFE, false, 3);
        cr_assert_arr_eq(out.bytes, all.cells, boards * CELLS);
        cr_assert_arr_eq(in.bytes, all.cells, boards * CELLS);
        guarded_free(in);
        guarded_free(out);
        oracle_free(all);
    }
    lifesimd_job_free(job);
}

Test(job_array, a_bad_value_is_named_and_costs_no_cell)
{
    static int32_t cells[BOARDS][HEIGHT][WIDTH];
    cells[0][3][3] = 1;
    cells[BOARDS - 1][5][12] = 256;
    lifesimd_job *job = lifesimd_job_new();
    assert_refused(job, lifesimd_job_run_array(job, cells, cells, "i4", BOARDS, WIDTH, HEIGHT),
                   LIFESIMD_EDATA, "board 699, row 5, column 12");
    cr_assert_eq(cells[0][3][3], 1);
    lifesimd_job_free(job);
}

Test(job_array, bad_arguments_and_options_are_refused)
{
    static uint8_t cells[2 * CELLS];
    lifesimd_job *job = lifesimd_job_new();
    cr_assert_eq(lifesimd_job_run_array(NULL, cells, cells, "u1", 1, 1, 1), LIFESIMD_EINVAL);
    cr_assert_eq(lifesimd_job_run_array(job, NULL, NULL, "u1", 0, 1, 1), LIFESIMD_OK);
    assert_refused(job, lifesimd_job_run_array(job, NULL, cells, "u1", 1, 1, 1), LIFESIMD_EINVAL, "NULL");
    assert_refused(job, lifesimd_job_run_array(job, cells, cells, "c8", 1, 1, 1), LIFESIMD_EINVAL, "'c8'");
    assert_refused(job, lifesimd_job_run_array(job, cells, cells, NULL, 1, 1, 1), LIFESIMD_EINVAL, "dtype");
    assert_refused(job, lifesimd_job_run_array(job, cells, cells, "u1", 1, 0, 1), LIFESIMD_EINVAL, "width");
    assert_refused(job, lifesimd_job_run_array(job, cells, cells, "u1", SIZE_MAX / 2 + 2, 2, 1),
                   LIFESIMD_EINVAL, "more cells");
    assert_refused(job, lifesimd_job_run_array(job, cells + CELLS - 1, cells, "u1", 1, WIDTH, HEIGHT),
                   LIFESIMD_EINVAL, "overlaps");
    lifesimd_job_free(job);
    const char *const options[][3] = {{"edges", "infinite", "infinite"}, {"stats", "s.csv", "--stats"}};
    for (size_t i = 0; i < sizeof options / sizeof *options; i++) {
        job = job_with(options[i][0], options[i][1]);
        assert_refused(job, lifesimd_job_run_array(job, cells, cells, "u1", 1, 1, 1), LIFESIMD_EINVAL,
                       options[i][2]);
        lifesimd_job_free(job);
    }
}

static int cancel_once_begun(void *user, const lifesimd_progress *progress)
{
    (void)user;
    cr_assert(progress->share < 1);
    return progress->share > 0;
}

Test(job_array, reports_progress_and_can_be_cancelled, .timeout = 100)
{
    static uint8_t cells[BOARDS][CELLS];
    lifesimd_job *job = job_with("generations", "2^24");
    /* A forced engine computes every generation, and so do slices. */
    cr_assert_eq(lifesimd_job_set(job, "engine", "dense"), LIFESIMD_OK);
    lifesimd_job_on_progress(job, cancel_once_begun, NULL);
    cr_assert_eq(lifesimd_job_run_array(job, cells, cells, "u1", 2, WIDTH, HEIGHT), LIFESIMD_ECANCELLED);
    cr_assert_eq(lifesimd_job_set(job, "engine", "auto"), LIFESIMD_OK);
    cr_assert_eq(lifesimd_job_run_array(job, cells, cells, "u1", BOARDS, WIDTH, HEIGHT), LIFESIMD_ECANCELLED);
    lifesimd_job_free(job);
}
