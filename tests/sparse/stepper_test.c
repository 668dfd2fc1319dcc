/* The sparse stepper against the oracle, and against what is known of famous patterns. */
#include "base/memory.h"
#include "base/pool.h"
#include "board/tiles/tile.h"
#include "engine/sparse/sparse.h"
#include "sparse/boards.h"
#include "support/checked.h"

#include <string.h>

static ls_context ctx;
static ls_tilemap *map;
static ls_world world;
static ls_sparse_run run;
static uint32_t threads_used; /* By the last comparison. */

static void open_map(void)
{
    ls_context_init(&ctx, 256 * LS_MIB, 3);
    cr_assert_eq(ls_tilemap_new(&ctx, &map), LIFESIMD_OK);
    world = ls_life_on(&ls_grid_plane);
    run = (ls_sparse_run){ls_kernel_best(), .world = &world};
}

static void close_map(void)
{
    ls_tilemap_free(map);
    ls_pool_stop(&ctx);
    cr_assert_eq(ctx.used_bytes, 0);
}

static void new_map(void)
{
    close_map();
    open_map();
}

TestSuite(stepper, .init = open_map, .timeout = 300);

static void advance_to(uint64_t generation)
{
    cr_assert_eq(ls_sparse_advance(map, &run, generation), LIFESIMD_OK, "%s", ctx.message);
    cr_assert_eq(run.generation, generation);
}

enum { MOST_GENERATIONS = 400 };

typedef struct {
    uint64_t populations[MOST_GENERATIONS + 1];
    uint64_t reports, wrong;
} census;

static lifesimd_status check_population(void *user, uint64_t generation, uint64_t population)
{
    census *want = user;
    want->wrong += generation != ++want->reports * run.every || population != want->populations[generation];
    return LIFESIMD_OK;
}

/* Runs a board in calls of random lengths, and compares all cells after each. */
static void compare(oracle_board board, int64_t x, int64_t y, int64_t generations, uint64_t *seed)
{
    const uint64_t first_seed = *seed;
    census want = {0};
    run.width = board.width;
    run.height = board.height;
    run.every = (uint64_t)(oracle_between(seed, 0, 2) ? 0 : oracle_between(seed, 1, 8));
    run.report = check_population;
    run.user = &want;
    /* The move puts the tiles' corners anywhere on the board. */
    const int64_t dx = oracle_between(seed, 0, LS_TILE_SIDE);
    const int64_t dy = oracle_between(seed, 0, LS_TILE_SIDE);
    tiles_add_board(map, board, x - dx, y - dy);
    cr_assert_eq(ls_tilemap_translate(map, dx, dy), LIFESIMD_OK);
    const int64_t usual = oracle_between(seed, 1, generations);
    for (int64_t done = 0; done < generations;) {
        const int64_t leg = oracle_between(seed, 0, 3) ? usual : oracle_between(seed, 1, 9);
        for (const int64_t end = ls_min(generations, done + leg); done < end;) {
            oracle_step(board, world.rule.counts, world.grid.x == LS_AXIS_JOINED, 1);
            want.populations[++done] = run.every ? oracle_population(board) : 0;
        }
        advance_to((uint64_t)done);
        cr_assert(tiles_equal(map, board, x, y), "%s, %ld x %ld, edges %d, rule %x, generation %ld, seed %lu",
                  ls_isa_names[run.kernel->isa], board.width, board.height, world.grid.x, world.rule.counts,
                  done, first_seed);
    }
    cr_assert_eq(want.reports, run.every ? (uint64_t)generations / run.every : 0);
    cr_assert_eq(want.wrong, 0, "seed %lu", first_seed);
    oracle_free(board);
    threads_used = ls_pool_threads(&ctx);
    new_map();
}

TEST_THEN(close_map, stepper, any_rule_on_boards_of_any_size)
{
    uint64_t seed = 1;
    for (uint32_t round = 0; round < 400; round++) {
        run.kernel = kernel_in_turn(round);
        world.rule = ls_rule_of_counts(rule_without_b0(&seed));
        world.grid = oracle_between(&seed, 0, 1) ? ls_grid_torus : ls_grid_dead;
        const int64_t width = oracle_between(&seed, 1, round % 3 ? 90 : 6);
        const int64_t height = oracle_between(&seed, 1, round % 5 ? 90 : 6);
        compare(round % 7 < 3 ? oracle_soup(width, height, 40, &seed)
                              : board_scattered(width, height, 0, &seed),
                0, 0, oracle_between(&seed, 1, 30), &seed);
    }
}

TEST_THEN(close_map, stepper, gliders_wake_sleepers_across_corners_and_seams)
{
    uint64_t seed = 2;
    for (uint32_t round = 0; round < 32; round++) {
        run.kernel = kernel_in_turn(round);
        world.grid = round % 3 ? ls_grid_torus : ls_grid_dead;
        compare(board_scattered(oracle_between(&seed, 40, 110), oracle_between(&seed, 40, 110), 0, &seed), 0,
                0, oracle_between(&seed, 200, MOST_GENERATIONS), &seed);
    }
}

TEST_THEN(close_map, stepper, any_rule_anywhere_on_the_plane)
{
    uint64_t seed = 3;
    for (uint32_t round = 0; round < 80; round++) {
        run.kernel = kernel_in_turn(round);
        world.rule = ls_rule_of_counts(rule_without_b0(&seed));
        const int64_t generations = oracle_between(&seed, 1, 40);
        const int64_t side = 2 * generations + oracle_between(&seed, 1, 60);
        const int64_t x = round % 3 ? -side / 2 : LS_MAX_COORDINATE - side;
        const int64_t y = round % 5 ? -side / 2 : LS_TILE_SIDE - LS_MAX_COORDINATE;
        compare(board_scattered(side, side, generations, &seed), x, y, generations, &seed);
    }
}

TEST_THEN(close_map, stepper, threads_share_a_large_active_set)
{
    uint64_t seed = 4;
    for (uint32_t round = 0; round < 3; round++) {
        world.grid = round % 2 ? ls_grid_torus : ls_grid_dead;
        world.rule = ls_rule_of_counts(round == 2 ? LIFESIMD_CONWAY | 1 << 6 : LIFESIMD_CONWAY);
        run.kernel = kernel_in_turn(round);
        compare(oracle_soup(1003, 997, 30, &seed), 0, 0, 9, &seed);
        cr_assert_gt(threads_used, 1);
    }
}

TEST_THEN(close_map, stepper, known_answers)
{
    static const struct {
        const char *rows;
        uint64_t generation, population;
    } answers[] = {
        {"011/110/010", 1103, 116},
        {"0100000/0001000/1100111", 5206, 633},
        {"00000010/11000000/01000111", 129, 2},
        {"00000010/11000000/01000111", 130, 0},
        {"1000111/1110010/0100000", 17331, 1744},
        {GOSPER_GUN, 10000, 1713},
    };
    for (uint32_t i = 0; i < LS_COUNT(answers) * LS_ISA_COUNT; i++) {
        run.kernel = kernel_in_turn(i);
        tiles_add_pattern(map, answers[i / LS_ISA_COUNT].rows, -3, -1);
        advance_to(answers[i / LS_ISA_COUNT].generation);
        cr_assert_eq(ls_tilemap_population(map), answers[i / LS_ISA_COUNT].population, "case %u", i);
        new_map();
    }
}

TEST_THEN(close_map, stepper, a_glider_is_back_on_an_8_by_6_torus_at_96)
{
    const oracle_board start = oracle_parse("01000000/00100000/11100000/00000000/00000000/00000000");
    tiles_add_board(map, start, 0, 0);
    world.grid = ls_grid_torus;
    run = (ls_sparse_run){run.kernel, &world, .width = 8, .height = 6};
    for (uint64_t generation = 1; generation <= 96; generation++) {
        advance_to(generation);
        cr_assert_eq(tiles_equal(map, start, 0, 0), generation == 96);
    }
    oracle_free(start);
}

TEST_THEN(close_map, stepper, a_sleeping_board_jumps_to_the_end)
{
    for (uint64_t more = 0; more < 9; more++) {
        tiles_add_pattern(map, "11100011/00000011", 22, 23);
        advance_to(UINT64_MAX - 9 + more);
        const oracle_board want =
            oracle_parse(more % 2 ? "01000000/01000011/01000011" : "00000000/11100011/00000011");
        cr_assert(tiles_equal(map, want, 22, 22), "%lu more", more);
        cr_assert_lt(run.visits, 100);
        oracle_free(want);
        new_map();
    }
}

TEST_THEN(close_map, stepper, sleepers_cost_no_visits_in_calls_of_any_one_length)
{
    for (uint64_t leg = 1; leg <= 10; leg++) {
        for (int64_t i = 0; i < 2500; i++)
            tiles_add_pattern(map, "111", i % 50 * 31, i / 50 * 29);
        tiles_add_pattern(map, GLIDER, 2000, 2000);
        for (int call = 0; call < 10; call++)
            advance_to(run.generation + leg);
        run.visits = 0;
        for (int call = 0; call < 50; call++)
            advance_to(run.generation + leg);
        cr_assert_lt(run.visits, 50 * leg * 8, "%lu at a time", leg);
        cr_assert_eq(ls_tilemap_population(map), 7505);
        new_map();
    }
}

TEST_THEN(close_map, stepper, a_glider_leaves_no_tiles_behind)
{
    tiles_add_pattern(map, GLIDER, 0, 0);
    advance_to(400000);
    const oracle_board glider = oracle_parse(GLIDER);
    cr_assert(tiles_equal(map, glider, 100000, 100000));
    cr_assert_lt(ls_tilemap_bytes(map), 40 * LS_KIB);
    oracle_free(glider);
}

TEST_THEN(close_map, stepper, cells_added_between_calls_wake_their_tiles)
{
    tiles_add_pattern(map, "11/11", 0, 0);
    advance_to(100);
    tiles_add_pattern(map, "111", 5, 5);
    tiles_add_pattern(map, "1", 50, 50);
    advance_to(200);
    cr_assert_eq(ls_tilemap_population(map), 7);
}

TEST_THEN(close_map, stepper, the_end_of_the_plane_is_an_error)
{
    tiles_add_pattern(map, GLIDER, LS_MAX_COORDINATE - 102, 0);
    advance_to(400);
    cr_assert_eq(ls_sparse_advance(map, &run, 500), LIFESIMD_EDATA);
    cr_assert(strstr(ctx.message, "2^59"));
}

TEST_THEN(close_map, stepper, growth_past_the_budget_is_an_error)
{
    ctx.budget_bytes = LS_MIB;
    world.rule = ls_rule_of_counts(1 << 1 | 0x1ff << 16);
    tiles_add_pattern(map, "1", 0, 0);
    cr_assert_eq(ls_sparse_advance(map, &run, 1000000), LIFESIMD_ENOMEM);
    cr_assert(strstr(ctx.message, "--memory"));
}

TEST_THEN(close_map, stepper, a_run_stopped_by_the_maps_limit_can_go_on)
{
    tiles_add_pattern(map, GOSPER_GUN, 0, 0);
    ls_tilemap_limit(map, 40 * LS_KIB);
    cr_assert_eq(ls_sparse_advance(map, &run, 10000), LIFESIMD_ENOMEM);
    cr_assert(run.generation > 0 && run.generation < 10000);
    ls_tilemap_limit(map, UINT64_MAX);
    advance_to(10000);
    cr_assert_eq(ls_tilemap_population(map), 1713);
}
