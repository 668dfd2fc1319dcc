/* The search for a repeat, against a list of every generation. */
#include "base/memory.h"
#include "board/compare.h"
#include "board/copy.h"
#include "engine/search.h"
#include "rows/store.h"
#include "sparse/boards.h"

#include <criterion/criterion.h>
#include <string.h>

static bool same_cells(oracle_board a, oracle_board b)
{
    return memcmp(a.cells, b.cells, (size_t)(a.width * a.height)) == 0;
}

static ls_board board_of(ls_context *ctx, oracle_board cells, uint32_t rule, bool torus, bool tiles)
{
    const ls_world world = {ls_rule_of_counts(rule), torus ? ls_grid_torus : ls_grid_dead};
    return board_in_form(ctx, cells, world, tiles ? &ls_form_tiles : &ls_form_rows, 0, 0);
}

typedef void meddle_fn(ls_search *search, const ls_board *board);

/* Frees the cells. */
static oracle_end check_search(oracle_board cells, uint32_t rule, bool torus, bool tiles, uint64_t cap,
                               meddle_fn *meddle)
{
    ls_context ctx;
    ls_context_init(&ctx, 64 * LS_MIB, 1);
    ls_stepper stepper = {.ctx = &ctx, .kernel = ls_kernel_best()};
    ls_board board = board_of(&ctx, cells, rule, torus, tiles);
    ls_board origin;
    ls_search state;
    ls_search *search = &state;
    cr_assert_eq(ls_board_keep(&board, &origin), LIFESIMD_OK);
    cr_assert_eq(ls_search_start(search, &stepper, &origin, &board, cap), LIFESIMD_OK);
    for (uint64_t interval = 1; interval;) {
        if (meddle)
            meddle(search, &board);
        cr_assert_eq(ls_search_see(search, &board, false), LIFESIMD_OK);
        interval = ls_search_next(search, board.meta.generation) - board.meta.generation;
        cr_assert_eq(ls_take_turns(&stepper, &board, interval), LIFESIMD_OK);
    }

    const oracle_end want = oracle_until_stable(cells, rule, torus, cap);
    const uint64_t period = search->history.settled <= cap ? search->history.period : 0;
    const oracle_board got = board_window(&board, board.meta.area);
    cr_assert(board.meta.generation == want.generation && period == want.period && same_cells(got, cells),
              "%ld x %ld, rule %#x, torus %d, cap %lu: %lu and %lu, not %lu and %lu", (long)cells.width,
              (long)cells.height, rule, torus, cap, board.meta.generation, period, want.generation,
              want.period);
    oracle_free(got);
    oracle_free(cells);
    ls_board_close(&search->kept);
    ls_board_close(&board);
    ls_board_close(&origin);
    cr_assert_eq(ctx.used_bytes, 0);
    return want;
}

Test(repeat, is_the_first_and_has_the_least_period)
{
    uint64_t seed = 4;
    uint32_t late = 0;
    for (uint32_t round = 0; round < 150; round++) {
        const oracle_board cells =
            oracle_soup(oracle_between(&seed, 1, 30), oracle_between(&seed, 1, 24), 40, &seed);
        const uint32_t rule = round % 3 ? ORACLE_LIFE : oracle_random_rule(&seed);
        const bool torus = oracle_between(&seed, 0, 2);
        const bool tiles = round % 5 == 0;
        const oracle_end found = check_search(oracle_copy(cells), rule, torus, tiles, 800, NULL);
        late += found.period && found.generation > 256;
        if (found.period && found.generation)
            check_search(oracle_copy(cells), rule, torus, tiles, found.generation - round % 2, NULL);
        oracle_free(cells);
    }
    cr_assert_geq(late, 5);
}

static oracle_board with_pattern(int64_t side, const char *rows, int64_t at)
{
    const oracle_board board = oracle_new(side, side);
    const oracle_board pattern = oracle_parse(rows);
    for (int64_t y = 0; y < pattern.height; y++)
        memcpy(board.cells + (at + y) * side + at, pattern.cells + y * pattern.width, (size_t)pattern.width);
    oracle_free(pattern);
    return board;
}

/* These boards are large enough for the probe. It lies in the middle, unless that is empty. */
Test(repeat, is_not_hidden_by_the_probe_nor_made_up_by_it)
{
    static const char pentadecathlon[] = "0010000100/1101111011/0010000100";
    cr_assert_eq(
        check_search(with_pattern(330, pentadecathlon, 160), ORACLE_LIFE, true, false, 15, NULL).period, 15);
    cr_assert_eq(
        check_search(with_pattern(330, pentadecathlon, 160), ORACLE_LIFE, true, false, 14, NULL).period, 0);
    cr_assert_eq(
        check_search(with_pattern(330, pentadecathlon, 9), ORACLE_LIFE, true, false, 15, NULL).period, 15);
    cr_assert_eq(check_search(with_pattern(330, GLIDER, 5), ORACLE_LIFE, false, false, 15, NULL).period, 0);
    const oracle_board still_middle = with_pattern(330, GLIDER, 5);
    for (int64_t y = 160; y < 162; y++)
        memset(still_middle.cells + y * 330 + 160, 1, 2);
    cr_assert_eq(check_search(still_middle, ORACLE_LIFE, false, false, 15, NULL).period, 0);
}

/* Gives the first digest the hashes of the present board. */
static void forge_collision(ls_search *search, const ls_board *board)
{
    ls_digest *digest = &search->history.digests[0];
    cr_assert_eq(ls_board_hash(board, search->probe, &digest->probe), LIFESIMD_OK);
    cr_assert_eq(ls_board_hash(board, board->meta.area, &digest->cells), LIFESIMD_OK);
}

Test(repeat, needs_more_than_equal_hashes)
{
    cr_assert_eq(
        check_search(with_pattern(40, GLIDER, 0), ORACLE_LIFE, true, false, 100, forge_collision).period, 0);
}

Test(compare, sees_one_cell_and_not_the_form)
{
    uint64_t seed = 6;
    for (uint32_t round = 0; round < 40; round++) {
        ls_context ctx;
        ls_context_init(&ctx, 64 * LS_MIB, 1);
        const oracle_board cells = board_scattered(oracle_between(&seed, 50, 6000), 50, 0, &seed);
        ls_board boards[3] = {board_of(&ctx, cells, ORACLE_LIFE, false, false),
                              board_of(&ctx, cells, ORACLE_LIFE, false, true)};
        /* A cell moves, so that the population stays. */
        const size_t count = (size_t)(cells.width * cells.height);
        uint8_t *live = memchr(cells.cells, 1, count);
        uint8_t *dead = memrchr(cells.cells, 0, count - (size_t)oracle_between(&seed, 0, (int64_t)count / 2));
        cr_assert(live && dead);
        *live = 0;
        *dead = 1;
        boards[2] = board_of(&ctx, cells, ORACLE_LIFE, false, round % 2);
        uint64_t hashes[3];
        for (size_t i = 0; i < 3; i++)
            cr_assert_eq(ls_board_hash(&boards[i], boards[i].meta.area, &hashes[i]), LIFESIMD_OK);
        for (size_t i = 0; i < 9; i++) {
            bool equal = false;
            cr_assert_eq(ls_boards_equal(&boards[i / 3], &boards[i % 3], &equal), LIFESIMD_OK);
            cr_assert_eq(equal, (i / 3 == 2) == (i % 3 == 2));
            cr_assert_eq(hashes[i / 3] == hashes[i % 3], equal);
        }
        for (size_t i = 0; i < 3; i++)
            ls_board_close(&boards[i]);
        oracle_free(cells);
    }
}
