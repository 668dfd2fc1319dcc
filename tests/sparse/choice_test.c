/* Both engines give the oracle's cells however often a run changes between them, and the choice is sane. */
#include "base/memory.h"
#include "base/pool.h"
#include "board/copy.h"
#include "engine/advance.h"
#include "engine/choice.h"
#include "rows/store.h"
#include "sparse/boards.h"
#include "support/checked.h"

#include <string.h>

enum { MOST_GENERATIONS = 64, GROW_RULE = 1 << 1 | 0x1ff << 16 };

typedef enum { FASTEST, DENSE, SPARSE, ALTERNATE } engine_policy;
enum { RAN_DENSE = 1, RAN_SPARSE = 2 };

static ls_context ctx;
static ls_stepper stepper;
static ls_board board;

static void open_engine(void)
{
    ls_context_init(&ctx, 256 * LS_MIB, 2);
    stepper = (ls_stepper){.ctx = &ctx, .kernel = ls_kernel_best()};
    board = (ls_board){.ctx = &ctx, .meta.world = ls_life_on(&ls_grid_dead)};
}

static void close_engine(void)
{
    ls_board_close(&board);
    ls_pool_stop(&ctx);
    cr_assert_eq(ctx.used_bytes, 0);
}

static void new_engine(void)
{
    close_engine();
    open_engine();
}

TestSuite(choice, .init = open_engine, .timeout = 300);

static void load(oracle_board cells, const ls_grid *grid, const ls_form *form, int64_t x, int64_t y)
{
    const uint64_t generation = board.meta.generation;
    board = board_in_form(&ctx, cells, (ls_world){board.meta.world.rule, *grid}, form, x, y);
    board.meta.generation = generation;
}

static void load_tiles(oracle_board cells, const ls_grid *grid, int64_t x, int64_t y)
{
    load(cells, grid, &ls_form_tiles, x, y);
}

static void load_rows(oracle_board cells, const ls_grid *grid, int64_t x, int64_t y)
{
    load(cells, grid, &ls_form_rows, x, y);
}

static void advance(uint64_t generations, engine_policy policy)
{
    const uint64_t end = board.meta.generation + generations;
    cr_assert_eq(generations ? LIFESIMD_OK : ls_board_hold(&board), LIFESIMD_OK);
    for (uint64_t turn = end, left = generations; left; turn++, left = end - board.meta.generation) {
        const bool sparse =
            (policy == SPARSE || (policy == ALTERNATE && turn % 2)) && !board.meta.world.rule.has_b0;
        stepper.forced = policy == FASTEST ? NULL : sparse ? &ls_engine_sparse : &ls_engine_dense;
        const uint64_t length = policy == ALTERNATE ? ls_min_u(left, 1 + left * left % 19) : left;
        cr_assert_eq(ls_advance(&stepper, &board, length), LIFESIMD_OK, "%s", ctx.message);
    }
    cr_assert_eq(board.meta.generation, end);
}

static oracle_board window_of(ls_rect window)
{
    ls_store *store = NULL;
    cr_assert_eq(ls_store_in_memory(&ctx, window.width, window.height, &store), LIFESIMD_OK);
    cr_assert_eq(ls_advance_into(&stepper, &board, 0, window, &store->sink), LIFESIMD_OK, "%s", ctx.message);
    const oracle_board cells = board_of_source(&store->source);
    ls_source_close(&store->source);
    return cells;
}

static bool board_is(oracle_board want, int64_t x, int64_t y)
{
    const oracle_board got = window_of((ls_rect){x, y, want.width, want.height});
    const bool equal = memcmp(got.cells, want.cells, (size_t)(want.width * want.height)) == 0;
    oracle_free(got);
    return equal;
}

static bool area_is_tight(oracle_board cells, int64_t x, int64_t y)
{
    ls_rect live = {0};
    for (int64_t i = 0; i < cells.width * cells.height; i++) {
        const int64_t column = x + i % cells.width;
        if (!cells.cells[i])
            continue;
        if (live.width == 0)
            live = (ls_rect){column, y + i / cells.width, 1, 1};
        live.width = ls_max(live.x + live.width, column + 1) - ls_min(live.x, column);
        live.x = ls_min(live.x, column);
        live.height = y + i / cells.width + 1 - live.y;
    }
    return memcmp(&live, &board.meta.area, sizeof live) == 0;
}

typedef struct {
    size_t count;
    uint64_t rows[MOST_GENERATIONS + 1][2];
} table;

static lifesimd_status add_row(void *user, uint64_t generation, ls_count population)
{
    table *self = user;
    cr_assert_lt(self->count, LS_COUNT(self->rows));
    self->rows[self->count][0] = generation;
    self->rows[self->count++][1] = (uint64_t)population;
    return LIFESIMD_OK;
}

static void compare(engine_policy policy, const ls_grid *grid, uint64_t seed)
{
    const uint64_t first_seed = seed;
    const bool plane = grid == &ls_grid_plane;
    const int64_t generations = oracle_between(&seed, 1, plane ? 30 : MOST_GENERATIONS);
    const int64_t margin = plane ? generations : 0;
    const int64_t x = plane ? oracle_between(&seed, -100, 100) : 0;
    const int64_t y = plane ? oracle_between(&seed, -100, 100) * 1000000000000 : 0;
    const int64_t width = 2 * margin + oracle_between(&seed, 1, 80);
    const oracle_board want =
        board_scattered(width, 2 * margin + oracle_between(&seed, 1, 80), margin, &seed);
    board.meta.world.rule = ls_rule_of_counts(plane ? rule_without_b0(&seed) : oracle_random_rule(&seed));
    board.meta.generation = (uint64_t)oracle_between(&seed, 0, 1000);
    (oracle_between(&seed, 0, 1) ? load_tiles : load_rows)(want, grid, x, y);

    const uint64_t first = board.meta.generation;
    table got = {0};
    table populations = {0};
    const uint64_t every = (uint64_t)(oracle_between(&seed, 0, 5) ? oracle_between(&seed, 1, 9) : 1000);
    ls_population_log log = {first, every, first + (uint64_t)generations, .record = add_row, .user = &got};
    stepper.log = oracle_between(&seed, 0, 1) ? &log : NULL;
    add_row(&populations, first, oracle_population(want));
    for (int64_t done = 0; done < generations;) {
        const int64_t leg = oracle_between(&seed, 0, generations - done);
        advance((uint64_t)leg, policy);
        for (const int64_t end = done + leg; done < end;) {
            oracle_step(want, board.meta.world.rule.counts, grid == &ls_grid_torus, 1);
            if ((uint64_t)++done % every == 0 || done == generations)
                add_row(&populations, first + (uint64_t)done, oracle_population(want));
        }
        cr_assert(!plane || area_is_tight(want, x, y), "policy %d, seed %lu", policy, first_seed);
        cr_assert(board_is(want, x, y), "policy %d, edges %s, seed %lu", policy, ls_grid_name(grid),
                  first_seed);
    }
    cr_assert(!stepper.log || memcmp(&got, &populations, sizeof got) == 0, "policy %d, edges %s, seed %lu",
              policy, ls_grid_name(grid), first_seed);
    stepper.log = NULL;
    oracle_free(want);
}

TEST_THEN(close_engine, choice, every_policy_equals_the_oracle)
{
    for (uint32_t round = 0; round < 150; round++)
        for (engine_policy policy = FASTEST; policy <= ALTERNATE; policy++) {
            stepper.kernel = kernel_in_turn(round);
            compare(policy, (const ls_grid *[]){&ls_grid_dead, &ls_grid_torus, &ls_grid_plane}[round % 3],
                    round + 1);
            if (policy == DENSE)
                cr_assert(!(stepper.ran & RAN_SPARSE));
            if (policy == SPARSE)
                cr_assert_eq((stepper.ran & RAN_DENSE), board.meta.world.rule.has_b0);
            new_engine();
        }
}

/* Checks a run by another that is forced onto one engine. The first is left in the globals. */
static void run_both(oracle_board start, const ls_grid *grid, lifesimd_rule rule, uint64_t calls,
                     uint64_t each, engine_policy reference)
{
    board.meta.world.rule = ls_rule_of_counts(rule);
    load_rows(start, grid, 0, 0);
    advance(calls * each, reference);
    const ls_rect area = board.meta.area;
    const oracle_board want = window_of(area);
    new_engine();
    board.meta.world.rule = ls_rule_of_counts(rule);
    load_rows(start, grid, 0, 0);
    for (uint64_t call = 0; call < calls; call++)
        advance(each, FASTEST);
    cr_assert_arr_eq(&board.meta.area, &area, sizeof area);
    cr_assert(board_is(want, area.x, area.y));
    oracle_free(want);
    oracle_free(start);
}

TEST_THEN(close_engine, choice, a_young_soup_stays_dense)
{
    uint64_t seed = 1;
    run_both(oracle_soup(2048, 2000, 50, &seed), &ls_grid_torus, LIFESIMD_CONWAY, 1, 400, SPARSE);
    cr_assert((stepper.ran & RAN_DENSE) && !(stepper.ran & RAN_SPARSE));
}

TEST_THEN(close_engine, choice, a_soup_that_settles_goes_sparse)
{
    uint64_t seed = 2;
    run_both(oracle_soup(1021, 1003, 50, &seed), &ls_grid_dead, LIFESIMD_CONWAY, 1, 20001, DENSE);
    cr_assert((stepper.ran & RAN_DENSE) && ls_board_form(&board) == &ls_form_tiles);
}

TEST_THEN(close_engine, choice, short_calls_change_engine_too)
{
    uint64_t seed = 3;
    run_both(oracle_soup(1021, 500, 50, &seed), &ls_grid_dead, LIFESIMD_CONWAY, 1000, 10, DENSE);
    cr_assert((stepper.ran & RAN_DENSE) && ls_board_form(&board) == &ls_form_tiles);
}

TEST_THEN(close_engine, choice, a_pattern_that_fills_its_board_goes_dense)
{
    const oracle_board start = oracle_new(1500, 1500);
    uint8_t *middle = start.cells + 750 * start.width + 750;
    middle[0] = middle[1] = middle[3] = middle[start.width + 4] = middle[2 * start.width + 1] =
        middle[2 * start.width + 3] = 1;
    run_both(start, &ls_grid_dead, 1 << 2 | 1 << 3, 1, 4000, DENSE);
    cr_assert((stepper.ran & RAN_SPARSE) && ls_board_form(&board) == &ls_form_rows);
}

TEST_THEN(close_engine, choice, a_soup_on_the_plane_runs_dense_while_it_boils)
{
    uint64_t seed = 4;
    run_both(oracle_soup(3000, 3000, 50, &seed), &ls_grid_plane, 0x18 | 0x18 << 16, 1, 200, SPARSE);
    cr_assert((stepper.ran & RAN_DENSE));
}

TEST_THEN(close_engine, choice, tiles_past_the_budget_fall_back_to_rows)
{
    const int64_t side = 3001;
    const oracle_board cells = oracle_new(side, side);
    for (int64_t y = 150; y < side; y += 300)
        for (int64_t x = 150; x < side; x += 300)
            cells.cells[y * side + x] = 1;
    board.meta.world.rule = ls_rule_of_counts(GROW_RULE);
    load_rows(cells, &ls_grid_torus, 0, 0);
    advance(140, DENSE);
    const oracle_board want = window_of(board.meta.area);
    new_engine();
    ctx.budget_bytes = LS_MIB;
    board.meta.world.rule = ls_rule_of_counts(GROW_RULE);
    load_tiles(cells, &ls_grid_torus, 0, 0);
    advance(140, FASTEST);
    cr_assert((stepper.ran & RAN_SPARSE) && (stepper.ran & RAN_DENSE));
    cr_assert(board_is(want, 0, 0));
    oracle_free(want);
    oracle_free(cells);
}

TEST_THEN(close_engine, choice, a_plane_past_the_budget_is_an_error)
{
    for (uint64_t budget = 64 * LS_KIB; budget <= 4 * LS_MIB; budget *= 8) {
        const oracle_board cell = oracle_parse("1");
        ctx.budget_bytes = budget;
        board.meta.world.rule = ls_rule_of_counts(0xaa | 0xaa << 16 | 1 << 2);
        load_tiles(cell, &ls_grid_plane, 0, 0);
        cr_assert_eq(ls_advance(&stepper, &board, 1000000), LIFESIMD_ENOMEM);
        cr_assert(strstr(ctx.message, "--memory"), "%s", ctx.message);
        oracle_free(cell);
        new_engine();
    }
}

TEST_THEN(close_engine, choice, b0_on_the_plane_is_refused)
{
    const oracle_board cell = oracle_parse("1");
    board.meta.world.rule = ls_rule_of_counts(1);
    load_tiles(cell, &ls_grid_plane, 0, 0);
    cr_assert_eq(ls_advance(&stepper, &board, 1), LIFESIMD_EUNSUPPORTED);
    oracle_free(cell);
}
