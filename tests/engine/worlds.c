/* A grid is one row of a table. These rows are not in the product's, and must work all the same. */
#include "base/memory.h"
#include "base/pool.h"
#include "board/copy.h"
#include "engine/advance.h"
#include "format/memory_file.h"
#include "format/pattern/pattern.h"
#include "sparse/boards.h"

#include <criterion/criterion.h>
#include <stdlib.h>
#include <string.h>

/* The top and the bottom meet with a twist, and the sides meet plainly. */
static bool locate_on_klein_bottle(int64_t width, int64_t height, int64_t *x, int64_t *y)
{
    *x = ls_modulo(*y < 0 || *y >= height ? -1 - *x : *x, width);
    *y = ls_modulo(*y, height);
    return true;
}

static const ls_grid grids[] = {
    {"cylinder", .x = LS_AXIS_JOINED, .y = LS_AXIS_DEAD},
    {"lying cylinder", .x = LS_AXIS_DEAD, .y = LS_AXIS_JOINED},
    {"klein", .golly_suffix = "KW*,H", .locate = locate_on_klein_bottle},
};

/* One generation, by the oracle on a board with a border that shows what lies beyond. */
static void step_plainly(oracle_board board, uint32_t rule, size_t grid)
{
    const int64_t width = board.width;
    const int64_t height = board.height;
    const oracle_board framed = oracle_new(width + 2, height + 2);
    for (int64_t y = -1; y <= height; y++) {
        for (int64_t x = -1; x <= width; x++) {
            const bool past_x = x < 0 || x == width;
            const bool past_y = y < 0 || y == height;
            const int64_t column = ((grid == 2 && past_y ? width - 1 - x : x) + width) % width;
            const bool dead = (grid == 0 && past_y) || (grid == 1 && past_x);
            framed.cells[(y + 1) * framed.width + x + 1] =
                dead ? 0 : board.cells[(y + height) % height * width + column];
        }
    }
    oracle_step(framed, rule, false, 1);
    for (int64_t y = 0; y < height; y++)
        memcpy(board.cells + y * width, framed.cells + (y + 1) * framed.width + 1, (size_t)width);
    oracle_free(framed);
}

static lifesimd_status add_up(void *sum, uint64_t generation, ls_count population)
{
    *(uint64_t *)sum += (generation + 1) * (uint64_t)population;
    return LIFESIMD_OK;
}

static void check_window(size_t grid, uint64_t seed)
{
    const uint64_t first_seed = seed;
    ls_context ctx;
    ls_context_init(&ctx, 64 * LS_MIB, 1);
    const oracle_board want =
        oracle_soup(oracle_between(&seed, 1, 150), oracle_between(&seed, 1, 60), 40, &seed);
    const uint32_t rule = oracle_random_rule(&seed);
    const uint64_t generations = (uint64_t)oracle_between(&seed, 0, 12);
    ls_rect window = {0, 0, oracle_between(&seed, 1, want.width), oracle_between(&seed, 1, want.height)};
    window.x = oracle_between(&seed, 0, want.width - (grid == 0 ? 1 : window.width));
    window.y = oracle_between(&seed, 0, want.height - (grid == 1 ? 1 : window.height));

    uint64_t counted = 0;
    ls_population_log log = {0, 1, generations, .record = add_up, .user = &counted};
    ls_stepper stepper = {&ctx, kernel_in_turn((uint32_t)seed),
                          .log = oracle_between(&seed, 0, 1) ? &log : NULL};
    ls_board board = board_in_form(&ctx, want, (ls_world){ls_rule_of_counts(rule), &grids[grid]},
                                   oracle_between(&seed, 0, 3) ? &ls_form_rows : &ls_form_tiles, 0, 0);
    cr_assert(ls_grid_holds(&grids[grid], board.meta.area, window));
    ls_store *store = NULL;
    cr_assert_eq(ls_store_in_memory(&ctx, window.width, window.height, &store), LIFESIMD_OK);
    cr_assert_eq(ls_advance_into(&stepper, &board, generations, window, &store->sink), LIFESIMD_OK, "%s",
                 ctx.message);

    uint64_t sum = oracle_population(want);
    for (uint64_t generation = 1; generation <= generations; generation++) {
        step_plainly(want, rule, grid);
        sum += (generation + 1) * oracle_population(want);
    }
    const oracle_board got = board_of_source(&store->source);
    bool same = !stepper.log || counted == sum;
    for (int64_t i = 0; i < window.width * window.height; i++)
        same &= got.cells[i] == want.cells[(window.y + i / window.width) % want.height * want.width +
                                           (window.x + i % window.width) % want.width];
    cr_assert(same, "%s, seed %lu", grids[grid].name, first_seed);
    oracle_free(got);
    oracle_free(want);
    ls_source_close(&store->source);
    ls_board_close(&board);
    cr_assert_eq(ctx.used_bytes, 0);
}

Test(worlds, a_new_grid_needs_only_its_row)
{
    for (uint64_t round = 0; round < 900; round++)
        check_window(round % LS_COUNT(grids), round + 1);
}

Test(worlds, a_file_names_its_grid_or_is_refused)
{
    const oracle_board cells = oracle_parse("010/111");
    for (size_t grid = 0; grid < LS_COUNT(grids); grid++) {
        ls_context ctx;
        ls_context_init(&ctx, 64 * LS_MIB, 1);
        ls_board board = board_in_form(&ctx, cells, ls_life_on(&grids[grid]), &ls_form_rows, 0, 0);
        char *text = NULL;
        size_t length = 0;
        FILE *stream = open_memstream(&text, &length);
        ls_bytes *out = open_memory(&ctx, "out.rle", NULL, 0, stream);
        const lifesimd_status status = ls_format_save(&ls_format_rle, out, &board);
        ls_bytes_close(out);
        fclose(stream);
        if (grids[grid].golly_suffix)
            cr_assert(status == LIFESIMD_OK && strstr(text, "B3/S23:K3*,2\n"), "%s", text);
        else
            cr_assert(status == LIFESIMD_EUNSUPPORTED && strstr(ctx.message, "cylinder"));
        free(text);
        ls_board_close(&board);
    }
    oracle_free(cells);
}

Test(worlds, populations_are_written_in_full)
{
    cr_assert_str_eq(ls_count_text(0).text, "0");
    cr_assert_str_eq(ls_count_text((ls_count)1 << 64).text, "18446744073709551616");
    cr_assert_str_eq(ls_count_text(~(ls_count)0).text, "340282366920938463463374607431768211455");
}
