/* The hash engine gives the oracle's cells, and those of the other engines further out. */
#include "base/memory.h"
#include "base/pool.h"
#include "board/compare.h"
#include "board/copy.h"
#include "engine/advance.h"
#include "engine/choice.h"
#include "engine/hash/step.h"
#include "sparse/boards.h"
#include "support/checked.h"

static ls_context ctx;

static void open_context(void)
{
    ls_context_init(&ctx, 256 * LS_MIB, 1);
}

static void all_is_freed(void)
{
    ls_pool_stop(&ctx);
    cr_assert_eq(ctx.used_bytes, 0);
}

TestSuite(hash, .init = open_context, .timeout = 300);

#define succeeds(call) cr_assert_eq(call, LIFESIMD_OK, "%s", ctx.message)

static ls_world plane_under(uint32_t rule)
{
    return (ls_world){ls_rule_of_counts(rule), ls_grid_plane};
}

static bool holds(const ls_board *board, oracle_board want, int64_t x, int64_t y)
{
    const oracle_board got = board_window(board, (ls_rect){x, y, want.width, want.height});
    ls_count population = 0;
    succeeds(ls_board_population(board, &population));
    const bool equal = memcmp(got.cells, want.cells, (size_t)(want.width * want.height)) == 0;
    oracle_free(got);
    return equal && population == oracle_population(want);
}

/* After each so many results, all is freed that the step does not say it needs, or else a share of it. */
static void step_collecting(ls_board *board, const ls_kernel *kernel, uint64_t generations, uint64_t results,
                            double share)
{
    ls_tree *tree = ls_board_cells(board, &ls_form_tree);
    ls_hash_stepper *stepper = NULL;
    succeeds(ls_hash_open(tree, &board->meta.world.rule, kernel, &stepper));
    succeeds(ls_hash_begin(stepper, generations));
    while (ls_hash_continue(stepper, results) != LS_HASH_DONE) {
        ls_collection collection = ls_collection_begin(tree->forest);
        ls_hash_keep(stepper, &collection);
        succeeds(ls_collection_end(&collection, share));
    }
    ls_hash_close(stepper);
}

/* The tasks of an unfinished step must leave no trace. */
static void give_up_a_step(ls_board *board, uint64_t generations)
{
    ls_tree *tree = ls_board_cells(board, &ls_form_tree);
    const ls_tree before = *tree;
    ls_hash_stepper *stepper = NULL;
    succeeds(ls_hash_open(tree, &board->meta.world.rule, ls_kernel_best(), &stepper));
    succeeds(ls_hash_begin(stepper, generations));
    ls_hash_continue(stepper, 3);
    ls_hash_close(stepper);
    *tree = before;
}

TEST_THEN(all_is_freed, hash, steps_equal_the_oracle_with_a_collection_at_every_chance)
{
    enum { STEPS = 3, LONGEST = 25, MARGIN = STEPS * LONGEST + 1 };
    for (uint64_t round = 0, seed = 17; round < 48; round++) {
        const oracle_board want = board_scattered(2 * MARGIN + oracle_between(&seed, 1, 70),
                                                  2 * MARGIN + oracle_between(&seed, 1, 70), MARGIN, &seed);
        const int64_t far = round % 3 ? 1 : (int64_t)1 << 50;
        const int64_t x = oracle_between(&seed, -200, 40) * far + 5;
        const int64_t y = oracle_between(&seed, -200, 40) * far - 3;
        ls_board board LS_CLOSED_AT_EXIT =
            board_in_form(&ctx, want, plane_under(ORACLE_LIFE), &ls_form_tree, x, y);
        for (int32_t step = 0; step < STEPS; step++) {
            const uint32_t rule = step == 1 ? board.meta.world.rule.counts : rule_without_b0(&seed);
            const uint64_t generations = (uint64_t)oracle_between(&seed, 1, LONGEST);
            board.meta.world = plane_under(rule);
            give_up_a_step(&board, generations + round % 2);
            step_collecting(&board, kernel_in_turn((uint32_t)round), generations, 1,
                            (double)(round / 4 % 3) / 2);
            oracle_step(want, rule, false, generations);
            cr_assert(holds(&board, want, x, y), "round %lu, step %d, rule %#x", round, step, rule);
        }
        oracle_free(want);
    }
}

static bool equal_to_sparse(ls_board *tree, ls_board *tiles, uint64_t generations)
{
    ls_stepper sparse = {&ctx, ls_kernel_best(), .forced = &ls_engine_sparse};
    bool equal = false;
    succeeds(ls_advance(&sparse, tiles, generations));
    succeeds(ls_board_hold(tree));
    succeeds(ls_boards_equal(tree, tiles, &equal));
    return equal;
}

TEST_THEN(all_is_freed, hash, long_odd_steps_equal_the_sparse_engine)
{
    static const uint32_t rules[] = {ORACLE_LIFE, 0x000c0048, 0x00340148, 0x01d801c8};
    for (uint64_t round = 0, seed = 3; round < 16; round++) {
        const oracle_board soup =
            oracle_soup(oracle_between(&seed, 8, 40), oracle_between(&seed, 8, 40), 45, &seed);
        const ls_world world = plane_under(rules[round % LS_COUNT(rules)]);
        const int64_t x = oracle_between(&seed, -100, 100);
        ls_board tree LS_CLOSED_AT_EXIT = board_in_form(&ctx, soup, world, &ls_form_tree, x, -x);
        ls_board tiles LS_CLOSED_AT_EXIT = board_in_form(&ctx, soup, world, &ls_form_tiles, x, -x);
        ls_stepper hash = {&ctx, kernel_in_turn((uint32_t)round / 4), .forced = &ls_engine_hash};
        for (int32_t step = 0; step < 3; step++) {
            const uint64_t generations =
                (uint64_t)oracle_between(&seed, 1, step == 1 ? 20000 : 400 + 300 * step);
            if (step == 1)
                succeeds(ls_advance(&hash, &tree, generations));
            else
                step_collecting(&tree, hash.kernel, generations, step ? 50 : 1, step ? 0.3 : 0);
            cr_assert(equal_to_sparse(&tree, &tiles, generations), "round %lu, step %d", round, step);
        }
        oracle_free(soup);
    }
}

TEST_THEN(all_is_freed, hash, a_full_forest_gives_the_same_cells)
{
    uint64_t seed = 5;
    const oracle_board soup = oracle_soup(420, 380, 40, &seed);
    ls_context tight;
    ls_context_init(&tight, LS_BUDGET_FLOOR, 1);
    ls_board small = board_in_form(&tight, soup, plane_under(ORACLE_LIFE), &ls_form_tree, -77, 1);
    ls_board tiles LS_CLOSED_AT_EXIT =
        board_in_form(&ctx, soup, plane_under(ORACLE_LIFE), &ls_form_tiles, -77, 1);
    ls_stepper hash = {&tight, ls_kernel_best(), .forced = &ls_engine_hash};
    for (uint64_t generations = 1; generations < 2000; generations = 3 * generations + 2) {
        cr_assert_eq(ls_advance(&hash, &small, generations), LIFESIMD_OK, "%s", tight.message);
        cr_assert(equal_to_sparse(&small, &tiles, generations), "%lu more", generations);
    }
    ls_board_close(&small);
    cr_assert_eq(tight.used_bytes, 0);
    oracle_free(soup);
}

/* The count changes more often than a node has tags for. The first board's results wait all that time. */
TEST_THEN(all_is_freed, hash, a_result_is_never_taken_for_one_of_another_count)
{
    const oracle_board glider = oracle_parse(GLIDER);
    ls_board first LS_CLOSED_AT_EXIT =
        board_in_form(&ctx, glider, plane_under(ORACLE_LIFE), &ls_form_tree, 0, 0);
    ls_tree *tree = ls_board_cells(&first, &ls_form_tree);
    const ls_tree start = *tree;
    step_collecting(&first, ls_kernel_best(), 4, 1, 1);
    *tree = start;
    ls_hash_stepper *stepper = NULL;
    succeeds(ls_hash_open(tree, &first.meta.world.rule, ls_kernel_best(), &stepper));
    for (uint64_t i = 0; i < UINT16_MAX; i++)
        succeeds(ls_hash_begin(stepper, 1 + i % 2));
    ls_hash_close(stepper);
    step_collecting(&first, ls_kernel_best(), 8, 1, 1);
    cr_assert(holds(&first, glider, 2, 2));
    oracle_free(glider);
}

typedef struct {
    oracle_board cells;
    uint32_t rule;
    bool torus;
    oracle_end cycle;
    uint64_t rows;
} known_cycle;

static oracle_board at_generation(const known_cycle *known, uint64_t generation)
{
    const uint64_t end = known->cycle.generation;
    const oracle_board cells = oracle_copy(known->cells);
    oracle_step(cells, known->rule, known->torus,
                generation < end ? generation : end + (generation - end) % known->cycle.period);
    return cells;
}

static lifesimd_status check_population(void *user, uint64_t generation, ls_count population)
{
    known_cycle *known = user;
    const oracle_board want = at_generation(known, generation);
    cr_assert(population == oracle_population(want), "generation %lu", generation);
    oracle_free(want);
    known->rows++;
    return LIFESIMD_OK;
}

TEST_THEN(all_is_freed, hash, a_small_board_skips_its_periods)
{
    for (uint64_t round = 0, seed = 11; round < 40; round++) {
        known_cycle known = {
            round % 4 ? oracle_soup(oracle_between(&seed, 1, 9), oracle_between(&seed, 1, 9), 40, &seed)
                      : board_scattered(oracle_between(&seed, 7, 17), oracle_between(&seed, 7, 17), 0, &seed),
            round % 4 ? oracle_random_rule(&seed) : ORACLE_LIFE, .torus = round % 3};
        const oracle_board ahead = oracle_copy(known.cells);
        known.cycle = oracle_until_stable(ahead, known.rule, known.torus, 2000);
        const bool repeats = known.cycle.period && (oracle_population(ahead) || !(known.rule & 1));
        const uint64_t last =
            round % 5 ? 1000000000000000 + (uint64_t)oracle_between(&seed, 0, 9999) : UINT64_MAX;
        ls_population_log log = {0, last / 3 + 1, last, .record = check_population, .user = &known};
        ls_stepper stepper = {&ctx, ls_kernel_best(), .log = &log};
        const ls_world world = {ls_rule_of_counts(known.rule), known.torus ? ls_grid_torus : ls_grid_dead};
        ls_board board LS_CLOSED_AT_EXIT = board_in_form(&ctx, known.cells, world, &ls_form_rows, 0, 0);
        if (repeats) {
            succeeds(ls_advance(&stepper, &board, last));
            const oracle_board want = at_generation(&known, last);
            cr_assert(holds(&board, want, 0, 0) && board.meta.generation == last && known.rows == 4,
                      "round %lu", round);
            oracle_free(want);
        }
        oracle_free(ahead);
        oracle_free(known.cells);
    }
}
