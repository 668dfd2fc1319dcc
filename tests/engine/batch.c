/* Each way to run a batch, against the oracle on each board alone. */
#include "engine/batch/batch.h"

#include "base/memory.h"
#include "base/pool.h"
#include "engine/batch/group.h"
#include "rows/array.h"
#include "support/oracle.h"

#include <criterion/criterion.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    const ls_kernel *kernel;
    ls_batch_way way;
    int64_t boards, width, height;
    uint32_t rule;
    bool torus, until_stable;
    uint64_t generations;
} trial;

#define TRIAL_FORMAT "%s, way %d, %ld of %ld x %ld, rule %#x, torus %d, %lu generations"
#define TRIAL_FIELDS(t)                                                                             \
    ls_isa_names[(t).kernel->isa], (t).way, (t).boards, (t).width, (t).height, (t).rule, (t).torus, \
        (t).generations

typedef struct {
    ls_outcome *outcomes;
    uint64_t count;
} recording;

static lifesimd_status record(void *user, uint64_t board, const ls_outcome *outcome)
{
    recording *self = user;
    cr_assert_eq(board, self->count++);
    self->outcomes[board] = *outcome;
    return LIFESIMD_OK;
}

/* The threads, the chunks, and whether the threads share the two ends are random. */
static void run_in_place(trial t, uint8_t *cells, ls_outcome *outcomes, uint64_t *seed)
{
    ls_context ctx;
    ls_context_init(&ctx, 256 * LS_MIB, (uint32_t)oracle_between(seed, 1, 3));
    ls_freed freed = {0};
    ctx.freed = &freed;
    ls_array array = ls_array_of(&ctx, (ls_element){.bytes = 1},
                                 (ls_shape){t.boards, t.width, .height = t.height}, cells, cells);
    array.source.concurrent = oracle_between(seed, 0, 1);
    array.sink.concurrent = oracle_between(seed, 0, 1);
    const ls_world world = {ls_rule_of_counts(t.rule), t.torus ? ls_grid_torus : ls_grid_dead};
    recording recorded = {.outcomes = outcomes};
    const ls_batch batch = {
        {{0, 0, t.width, t.height}, world, .is_batch = true, .boards = (uint64_t)t.boards},
        t.generations,
        t.until_stable,
        &array.source,
        &array.sink,
        record,
        &recorded,
    };
    const ls_batch_plan plan = {
        t.way, ctx.threads,
        t.way == LS_BATCH_IN_TURN ? 1 : (uint64_t)oracle_between(seed, t.boards / 3 + 1, t.boards),
        .thread_bytes = t.way == LS_BATCH_SLICED ? ls_group_bytes(t.kernel, &batch) : 16 * LS_MIB};
    ls_stepper stepper = {&ctx, .kernel = t.kernel};
    cr_assert_eq(ls_batch_run(&stepper, &batch, &plan), LIFESIMD_OK, "%s", ctx.message);
    ls_pool_stop(&ctx);
    ls_freed_release(&freed);
    cr_assert(ctx.used_bytes == 0 && recorded.count == (uint64_t)t.boards);
}

/* Returns how many boards have a period above 2. */
static uint32_t check(trial t, uint64_t *seed)
{
    const size_t size = (size_t)(t.width * t.height);
    const oracle_board all = oracle_soup(t.width, t.boards * t.height, 35, seed);
    const oracle_board got = oracle_copy(all);
    ls_outcome *outcomes = calloc((size_t)t.boards, sizeof *outcomes);
    run_in_place(t, got.cells, outcomes, seed);
    uint32_t long_periods = 0;
    for (size_t i = 0; i < (size_t)t.boards; i++) {
        const oracle_board board = {t.width, t.height, all.cells + i * size};
        oracle_end want = {.generation = t.generations};
        if (t.until_stable)
            want = oracle_until_stable(board, t.rule, t.torus, t.generations);
        else
            oracle_step(board, t.rule, t.torus, t.generations);
        const ls_outcome end = outcomes[i];
        if (memcmp(board.cells, got.cells + i * size, size) != 0 || end.generation != want.generation ||
            end.period != want.period || end.population != oracle_population(board))
            cr_assert_fail(TRIAL_FORMAT ": board %zu ends at %lu with period %lu, and should at %lu with %lu",
                           TRIAL_FIELDS(t), i, end.generation, end.period, want.generation, want.period);
        long_periods += want.period > 2;
    }
    free(outcomes);
    oracle_free(got);
    oracle_free(all);
    return long_periods;
}

static trial random_trial(const ls_kernel *kernel, int64_t most_boards, int64_t most_side, uint64_t *seed)
{
    trial t = {.kernel = kernel};
    t.boards = oracle_between(seed, 1, most_boards);
    t.width = oracle_between(seed, 1, most_side);
    t.height = oracle_between(seed, 1, most_side);
    t.rule = oracle_random_rule(seed);
    t.torus = oracle_between(seed, 0, 1);
    t.generations = (uint64_t)oracle_between(seed, 0, 5);
    return t;
}

Test(batch, sliced_boards_step_as_each_alone)
{
    uint64_t seed = 1;
    for (ls_isa isa = 0; isa < LS_ISA_COUNT; isa++) {
        for (uint32_t round = 0; ls_kernel_for(isa) && round < 60; round++) {
            trial t = random_trial(ls_kernel_for(isa), round % 3 ? 1300 : 600, round % 3 ? 5 : 27, &seed);
            t.width += round % 20 ? 0 : 60;
#ifdef __x86_64__
            if (isa == LS_ISA_AVX512)
                t.kernel = round % 2 ? &ls_kernel_avx512 : &ls_kernel_zen_avx512;
#endif
            check(t, &seed);
        }
    }
}

/* Small boards often end near the cap, and there are more of them than slots. */
Test(batch, sliced_boards_stop_as_each_alone)
{
    uint64_t seed = 2;
    uint32_t long_periods = 0;
    for (ls_isa isa = 0; isa < LS_ISA_COUNT; isa++) {
        for (uint32_t round = 0; ls_kernel_for(isa) && round < 24; round++) {
            trial t = random_trial(ls_kernel_for(isa), 1500, 6, &seed);
            t.until_stable = true;
            t.generations = round < 6 ? round : (uint64_t)oracle_between(&seed, 6, round % 2 ? 30 : 300);
            long_periods += check(t, &seed);
        }
    }
    cr_assert_gt(long_periods, 1000);
}

/* A glider on these tori has a period of 120 to 440, which is longer than boards are first kept for. */
Test(batch, long_periods_are_found_up_to_the_cap)
{
    uint64_t seed = 3;
    const trial trials[] = {
        {ls_kernel_best(), LS_BATCH_SLICED, 700, 10, 11, ORACLE_LIFE, true, true, 470},
        {ls_kernel_best(), LS_BATCH_SLICED, 300, 10, 11, ORACLE_LIFE, true, true, UINT64_MAX},
        {&ls_kernel_portable, LS_BATCH_SLICED, 900, 10, 6, ORACLE_LIFE, true, true, 140},
    };
    for (size_t i = 0; i < LS_COUNT(trials); i++)
        cr_assert_gt(check(trials[i], &seed), 3);
}

Test(batch, boards_that_are_not_sliced_end_the_same)
{
    uint64_t seed = 4;
    for (uint32_t round = 0; round < 60; round++) {
        trial t = random_trial(ls_kernel_best(), 12, round % 2 ? 9 : 90, &seed);
        t.way = round % 4 < 2 ? LS_BATCH_APART : LS_BATCH_IN_TURN;
        t.until_stable = round % 2;
        t.generations *= t.until_stable ? 70 : 9;
        check(t, &seed);
    }
}

static ls_batch_plan plan_for(uint64_t boards, int64_t side, uint64_t budget_bytes)
{
    ls_context ctx;
    ls_context_init(&ctx, budget_bytes, 4);
    const ls_world world = {ls_rule_of_counts(ORACLE_LIFE), ls_grid_torus};
    const ls_batch batch = {{{0, 0, side, side}, world, .is_batch = true, .boards = boards},
                            .generations = 1000};
    return ls_batch_plan_for(&(ls_stepper){&ctx, .kernel = ls_kernel_best()}, &batch);
}

Test(batch, only_many_small_boards_are_sliced_and_all_threads_get_work)
{
    const ls_batch_plan many = plan_for(1000000, 25, 16 * LS_MIB);
    cr_assert(many.way == LS_BATCH_SLICED && many.threads == 4 && many.memory_bytes <= 16 * LS_MIB);
    cr_assert_neq(plan_for(2, 25, 1024 * LS_MIB).way, LS_BATCH_SLICED);
    const ls_batch_plan large = plan_for(1000, 1000, 1024 * LS_MIB);
    cr_assert(large.way == LS_BATCH_APART && large.threads == 4);
    const ls_batch_plan vast = plan_for(1000, 100000, 1024 * LS_MIB);
    cr_assert(vast.way == LS_BATCH_IN_TURN && vast.threads == 4);
}
