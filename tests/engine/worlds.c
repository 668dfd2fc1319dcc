/* Every family of rules on every grid, through each engine that runs it, against the oracle. */
#include "support/worlds.h"

#include "base/memory.h"
#include "base/pool.h"
#include "board/copy.h"
#include "engine/advance.h"
#include "engine/choice.h"
#include "sparse/boards.h"
#include "world/table/columns.h"

#include <stdio.h>
#include <string.h>

static lifesimd_status add_up(void *sum, uint64_t generation, ls_count population)
{
    *(uint64_t *)sum += (generation + 1) * (uint64_t)population;
    return LIFESIMD_OK;
}

/* Steps the oracle's cells, and adds up their populations as add_up does. */
static uint64_t step_and_add_up(oracle_board cells, const oracle_world *text, uint64_t generations)
{
    uint64_t sum = oracle_population(cells);
    for (uint64_t generation = 1; generation <= generations; generation++) {
        oracle_world_step(cells, text, 1);
        sum += (generation + 1) * oracle_population(cells);
    }
    return sum;
}

/* The board is given the window `start` of the oracle's cells. Along an open axis, the rest of those is a
 * dead margin that the run cannot cross. Both windows are in the oracle's coordinates. */
typedef struct {
    oracle_board cells;
    oracle_world text;
    ls_world world;
    ls_rect start, window;
    uint64_t generations;
} trial;

static oracle_board part_of(oracle_board cells, ls_rect window)
{
    const oracle_board part = oracle_new(window.width, window.height);
    for (int64_t i = 0; i < window.width * window.height; i++)
        part.cells[i] = cells.cells[(window.y + i / window.width) % cells.height * cells.width +
                                    (window.x + i % window.width) % cells.width];
    return part;
}

static uint32_t engines_that_ran;

static void check(const trial *t, uint64_t seed)
{
    const uint64_t first_seed = seed;
    ls_context ctx;
    ls_context_init(&ctx, 64 * LS_MIB, (uint32_t)oracle_between(&seed, 1, 3));
    uint64_t counted = 0;
    ls_population_log log = {0, 1, t->generations, .record = add_up, .user = &counted};
    ls_stepper stepper = {&ctx, kernel_in_turn((uint32_t)oracle_between(&seed, 0, 11)),
                          .log = oracle_between(&seed, 0, 1) ? &log : NULL};
    const oracle_board start = part_of(t->cells, t->start);
    ls_board board =
        board_in_form(&ctx, start, t->world, oracle_between(&seed, 0, 3) ? &ls_form_rows : &ls_form_tiles,
                      t->start.x, t->start.y);
    const ls_engine *engine = ls_engine_at((size_t)oracle_between(&seed, 0, 3));
    stepper.forced = engine && !engine->refusal(&board).why ? engine : NULL;
    ls_store *store = NULL;
    cr_assert_eq(ls_store_in_memory(&ctx, t->window.width, t->window.height, &store), LIFESIMD_OK);
    cr_assert_eq(ls_advance_into(&stepper, &board, t->generations, t->window, &store->sink), LIFESIMD_OK,
                 "%s", ctx.message);
    ls_pool_stop(&ctx);
    engines_that_ran |= t->world.rule.family == &ls_family_table ? stepper.ran : 0;

    const uint64_t sum = step_and_add_up(t->cells, &t->text, t->generations);
    const oracle_board want = part_of(t->cells, t->window);
    cr_assert(oracle_matches(want, store->cells, store->stride) && (!stepper.log || counted == sum),
              "%s on %s, %ld x %ld, %lu generations, %s, engines %u, seed %lu", t->text.rule, t->text.grid,
              start.width, start.height, t->generations, ls_isa_names[stepper.kernel->isa], stepper.ran,
              first_seed);
    oracle_free(want);
    oracle_free(start);
    oracle_free(t->cells);
    ls_source_close(&store->source);
    ls_board_close(&board);
    cr_assert_eq(ctx.used_bytes, 0);
}

static void choose_span(ls_axis axis, int64_t size, int64_t *from, int64_t *length, uint64_t *seed)
{
    *length = oracle_between(seed, 0, 1) ? size : oracle_between(seed, 1, size);
    *from = oracle_between(seed, 0, size - (axis == LS_AXIS_JOINED ? 1 : *length));
}

static void choose_window(trial *t, uint64_t *seed)
{
    choose_span(t->world.grid.x, t->cells.width, &t->window.x, &t->window.width, seed);
    choose_span(t->world.grid.y, t->cells.height, &t->window.y, &t->window.height, seed);
}

static void check_board(int64_t width, int64_t height, uint64_t generations, uint64_t *seed)
{
    trial t = {oracle_soup(width, height, 45, seed), .start = {0, 0, width, height},
               .generations = generations};
    t.text = any_world(t.cells, seed);
    t.world = world_of(&t.text);
    choose_window(&t, seed);
    check(&t, *seed);
}

Test(worlds, tiny_boards_equal_the_oracle)
{
    uint64_t seed = 1;
    for (int32_t i = 0; i < 2500; i++) {
        const int64_t width = oracle_between(&seed, 1, 9);
        check_board(width, i % 3 ? oracle_between(&seed, 1, 9) : width,
                    (uint64_t)oracle_between(&seed, 0, i % 8 ? 5 : 70), &seed);
    }
}

Test(worlds, odd_boards_equal_the_oracle)
{
    uint64_t seed = 2;
    for (int32_t i = 0; i < 600; i++) {
        const int64_t width = oracle_between(&seed, 1, i % 3 ? 150 : 70);
        check_board(width, i % 3 ? oracle_between(&seed, 1, 60) : width,
                    (uint64_t)oracle_between(&seed, 0, 10), &seed);
    }
    cr_assert_eq(engines_that_ran, 3);
}

/* These are wider than a strip, exactly one, or larger than a block that a view can turn. */
Test(worlds, wide_boards_equal_the_oracle)
{
    static const int64_t widths[] = {256, 512, 1024, 2048, 2051, 4200};
    uint64_t seed = 3;
    for (int32_t i = 0; i < 90; i++)
        check_board(widths[i % 6], oracle_between(&seed, 1, 9), (uint64_t)oracle_between(&seed, 1, 19),
                    &seed);
    for (int32_t i = 0; i < 12; i++)
        check_board(270 + i, 270 + i, 2, &seed);
}

Test(worlds, tubes_strips_and_the_plane_equal_the_oracle)
{
    uint64_t seed = 4;
    for (int32_t i = 0; i < 400; i++) {
        const int64_t kind = oracle_between(&seed, 0, 5);
        const bool open_x = kind >= 2;
        const bool open_y = kind < 2 || kind > 3;
        trial t = {.start = {0, 0, oracle_between(&seed, 1, 40), oracle_between(&seed, 1, 40)}};
        oracle_choose_rule(&t.text, (oracle_family)(i % ORACLE_FAMILIES), false, &seed);
        snprintf(t.text.grid, sizeof t.text.grid, "%c%ld,%ld", kind % 2 ? 'T' : 'P',
                 open_x ? 0 : t.start.width, open_y ? 0 : t.start.height);
        t.world = world_of(&t.text);
        t.generations = (uint64_t)oracle_between(&seed, 1, ls_max(2, (i % 5 ? 12 : 40) / t.world.rule.reach));
        const int64_t margin = (int64_t)t.generations * t.world.rule.reach;
        t.start.x = open_x * margin;
        t.start.y = open_y * margin;
        t.cells = oracle_new(t.start.width + 2 * t.start.x, t.start.height + 2 * t.start.y);
        for (int64_t y = t.start.y; y < t.start.y + t.start.height; y++)
            for (int64_t x = t.start.x; x < t.start.x + t.start.width; x++)
                t.cells.cells[y * t.cells.width + x] = (uint8_t)oracle_between(&seed, 0, 1);
        choose_window(&t, &seed);
        check(&t, seed);
    }
    cr_assert_eq(engines_that_ran, 7);
}

/* A count takes two bytes from 256 cells on, and four from 65536. */
Test(worlds, the_widest_counts_of_each_size_equal_the_oracle)
{
    static const char *const rules[] = {
        "R7,C0,M1,S200..225,B180..224,NM",
        "R8,C2,S0-40,255-280,B230-260",
        "R10,C2,S190-220,B150-200,NN",
        "R11,C2,S230-264,B200-256,NN",
        "R127,C0,M1,S57000..65025,B0..58500,NM",
        "R128,C2,S0-600,59400-60000,B0-59450",
        "R500,C0,M0,S0..707000,B707000..780000,NC",
    };
    uint64_t seed = 5;
    for (size_t i = 0; i < 2 * LS_COUNT(rules) - 1; i++) {
        const bool vast = i / 2 == LS_COUNT(rules) - 1;
        const int64_t width = vast ? 17 : 40;
        const int64_t height = vast ? 16 : 11;
        trial t = {oracle_soup(width, height, i % 2 ? 100 : 90, &seed), .start = {0, 0, width, height},
                   .generations = 1};
        t.window = t.start;
        snprintf(t.text.rule, sizeof t.text.rule, "%s", rules[i / 2]);
        snprintf(t.text.grid, sizeof t.text.grid, "T%ld,%ld", width, height);
        t.world = world_of(&t.text);
        check(&t, seed);
    }
}

#if defined(__x86_64__)
/* A CPU with VBMI never picks the other lookup by itself. */
Test(worlds, both_lookups_of_avx512_agree)
{
    if (!ls_cpu_permutes_bytes())
        cr_skip_test("this CPU has no VBMI");
    uint64_t seed = 6;
    for (int32_t round = 0; round < 8; round++) {
        oracle_world text;
        oracle_choose_rule(&text, ORACLE_MAP, true, &seed);
        const ls_rule rule = rule_of(text.rule);
        _Alignas(64) uint8_t cells[5][34 * 64] = {{0}};
        for (size_t i = 0; i < 3 * sizeof *cells; i++)
            cells[i % 3][i / 3] = (uint8_t)oracle_between(&seed, 0, 255);
        ls_columns_avx512(&rule.table, &(ls_cell_column){cells[3], cells[0], cells[1], cells[2], 1, 32});
        ls_columns_vbmi_avx512(&rule.table, &(ls_cell_column){cells[4], cells[0], cells[1], cells[2], 1, 32});
        cr_assert(memcmp(cells[3], cells[4], sizeof *cells) == 0, "%s", text.rule);
    }
}
#endif

Test(worlds, populations_are_written_in_full)
{
    cr_assert_str_eq(ls_count_text(0).text, "0");
    cr_assert_str_eq(ls_count_text((ls_count)1 << 64).text, "18446744073709551616");
    cr_assert_str_eq(ls_count_text(~(ls_count)0).text, "340282366920938463463374607431768211455");
}
