/* lifesimd_board, through the public header alone. */
#include "io/fixture.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

IO_SUITE(board_api);

static lifesimd_board *board;

#define succeeds(call) cr_assert_eq(call, LIFESIMD_OK, "%s", lifesimd_board_message(board))
#define refused(call, status, text)                                                    \
    cr_assert((call) == (status) && strstr(lifesimd_board_message(board), text), "%s", \
              lifesimd_board_message(board))

static const uint8_t glider[] = {0, 1, 0, 0, 0, 1, 1, 1, 1};

static void set(const char *name, const char *value)
{
    succeeds(lifesimd_board_set(board, name, value));
}

static void set_size(int64_t width, int64_t height)
{
    char size[48];
    snprintf(size, sizeof size, "%ldx%ld", width, height);
    set("size", size);
}

static void set_rule(uint32_t rule)
{
    char text[24] = "B";
    for (uint32_t bit = 0; bit <= 24; bit++) {
        if (bit == 16)
            snprintf(text + strlen(text), 3, "/S");
        if (rule >> bit & 1)
            text[strlen(text)] = (char)('0' + bit % 16);
    }
    set("rule", text);
}

static lifesimd_window box_of(oracle_board cells, int64_t x, int64_t y)
{
    int64_t left = INT64_MAX, top = INT64_MAX, right = 0, bottom = 0;
    for (int64_t i = 0; i < cells.width * cells.height; i++) {
        if (!cells.cells[i])
            continue;
        left = i % cells.width < left ? i % cells.width : left;
        right = i % cells.width < right ? right : i % cells.width + 1;
        top = bottom ? top : i / cells.width;
        bottom = i / cells.width + 1;
    }
    return bottom ? (lifesimd_window){x + left, y + top, right - left, bottom - top} : (lifesimd_window){0};
}

/* Whether the board has these cells at x, y, and no others. */
static bool holds(lifesimd_board *which, oracle_board want, int64_t x, int64_t y)
{
    const oracle_board got = oracle_new(want.width, want.height);
    const size_t count = (size_t)(want.width * want.height);
    const lifesimd_window box = box_of(want, x, y);
    lifesimd_window found;
    lifesimd_count population;
    memset(got.cells, 7, count);
    const bool same =
        !lifesimd_board_get(which, (lifesimd_window){x, y, want.width, want.height}, got.cells) &&
        !lifesimd_board_population(which, &population) && !lifesimd_board_bounds(which, &found) &&
        memcmp(got.cells, want.cells, count) == 0 && population.low == oracle_population(want) &&
        population.high == 0 && memcmp(&found, &box, sizeof box) == 0;
    oracle_free(got);
    return same;
}

/* Puts a soup on both. The window is in the oracle's coordinates, where it wraps. */
static void edit(oracle_board want, int64_t x, int64_t y, lifesimd_window window, uint64_t *seed)
{
    const oracle_board soup =
        oracle_soup(window.width, window.height, (uint32_t)oracle_between(seed, 0, 2) * 30, seed);
    for (int64_t i = 0; i < window.width * window.height; i++)
        want.cells[(window.y + i / window.width + want.height) % want.height * want.width +
                   (window.x + i % window.width + want.width) % want.width] = soup.cells[i];
    succeeds(lifesimd_board_put(
        board, (lifesimd_window){x + window.x, y + window.y, window.width, window.height}, soup.cells));
    oracle_free(soup);
}

IO_TEST(board_api, edits_and_steps_equal_the_oracle)
{
    static const char *const edges[] = {"dead", "torus", "infinite"};
    static const char *const engines[] = {"auto", "dense", "sparse", "hash"};
    enum { STEPS = 6, LONGEST = 8, MARGIN = STEPS * LONGEST };
    for (uint64_t round = 0, seed = 1; round < 150; round++) {
        const bool torus = round % 3 == 1;
        const int64_t margin = round % 3 == 2 ? MARGIN : 0;
        const int64_t width = oracle_between(&seed, 1, 130);
        const int64_t height = oracle_between(&seed, 1, 70);
        const int64_t x = margin ? oracle_between(&seed, -99, 99) * 1000000007 : 0;
        const int64_t y = margin ? oracle_between(&seed, -99, 99) : 0;
        const oracle_board want = oracle_new(width + 2 * margin, height + 2 * margin);
        board = lifesimd_board_new();
        set("edges", edges[round % 3]);
        set_size(width, height);
        uint64_t generation = 0;
        for (int32_t step = 0; step < STEPS; step++) {
            const int64_t engine = oracle_between(&seed, 0, margin ? 3 : 2);
            const uint32_t rule = oracle_random_rule(&seed) & (margin || engine == 2 ? ~1U : ~0U);
            set("engine", engines[engine]);
            set_rule(rule);
            lifesimd_window window = {0, 0, oracle_between(&seed, 1, width),
                                      oracle_between(&seed, 1, height)};
            window.x =
                margin + oracle_between(&seed, torus ? -width : 0, torus ? width : width - window.width);
            window.y =
                margin + oracle_between(&seed, torus ? -height : 0, torus ? height : height - window.height);
            edit(want, x, y, window, &seed);
            cr_assert(holds(board, want, x, y), "round %lu, edit %d", round, step);
            const uint64_t generations = (uint64_t)oracle_between(&seed, 0, LONGEST);
            lifesimd_board *copy = lifesimd_board_copy(board);
            succeeds(lifesimd_board_advance(board, generations));
            cr_assert(holds(copy, want, x, y) && !lifesimd_board_advance(copy, generations));
            oracle_step(want, rule, torus, generations);
            generation += generations;
            cr_assert(holds(board, want, x, y) && holds(copy, want, x, y), "round %lu, step %d", round, step);
            cr_assert(lifesimd_board_generation(board) == generation &&
                      lifesimd_board_generation(copy) == generation);
            lifesimd_board_free(copy);
        }
        lifesimd_board_free(board);
        oracle_free(want);
    }
}

IO_TEST(board_api, an_edit_reaches_a_board_that_has_settled_or_lies_in_scratch)
{
    for (uint64_t seed = 5, round = 0; round < 2; round++) {
        const oracle_board want = round ? oracle_new(40001, 17) : oracle_new(90, 70);
        board = lifesimd_board_new();
        set("memory", round ? "64K" : "1G");
        set("engine", round ? "dense" : "auto");
        set_size(want.width, want.height);
        for (int32_t step = 0; step < 3; step++) {
            edit(want, 0, 0, (lifesimd_window){3, 1 + step, want.width - 3 - step, 12}, &seed);
            for (int32_t call = 0; call < (round ? 1 : 600); call++)
                succeeds(lifesimd_board_advance(board, 1));
            oracle_step(want, ORACLE_LIFE, false, round ? 1 : 600);
            cr_assert(holds(board, want, 0, 0));
        }
        lifesimd_board_free(board);
        oracle_free(want);
    }
}

IO_TEST(board_api, a_board_can_be_filled_past_its_budget)
{
    uint64_t seed = 8;
    const oracle_board want = oracle_soup(4000, 2500, 50, &seed);
    board = lifesimd_board_new();
    set("memory", "1M");
    set_size(want.width, want.height);
    for (int64_t y = 0; y < want.height; y += 50)
        succeeds(
            lifesimd_board_put(board, (lifesimd_window){0, y, want.width, 50}, want.cells + y * want.width));
    cr_assert(holds(board, want, 0, 0));
    lifesimd_board_free(board);
    oracle_free(want);
}

IO_TEST(board_api, a_bad_window_or_option_says_why_and_changes_nothing)
{
    const oracle_board want = oracle_parse("01000/00100/11100/00000");
    uint8_t cells[64] = {0};
    board = lifesimd_board_new();
    succeeds(lifesimd_board_put(board, (lifesimd_window){0, 0, 3, 3}, glider));
    const int64_t limit = (int64_t)1 << 59;
    refused(lifesimd_board_put(board, (lifesimd_window){limit, 0, 2, 1}, cells), LIFESIMD_EINVAL, "2^59");
    refused(lifesimd_board_set(board, "size", "2x9"), LIFESIMD_EINVAL, "outside the 2x9 board");
    cr_assert_eq(lifesimd_board_area(board).width, 0);
    set("size", "5x4");
    const lifesimd_window windows[] = {
        {0, 0, 0, 1}, {0, 0, 1, -1},        {-1, 0, 2, 2},        {4, 0, 2, 1},
        {0, 3, 1, 2}, {INT64_MAX, 0, 2, 1}, {0, INT64_MIN, 1, 1}, {0, 0, INT64_MAX, INT64_MAX},
    };
    for (size_t i = 0; i < sizeof windows / sizeof *windows; i++) {
        refused(lifesimd_board_put(board, windows[i], cells), LIFESIMD_EINVAL, "the window");
        refused(lifesimd_board_get(board, windows[i], cells), LIFESIMD_EINVAL, "the window");
    }
    refused(lifesimd_board_get(board, lifesimd_board_area(board), NULL), LIFESIMD_EINVAL, "NULL");
    for (size_t at = 7; at < 20; at += 12) {
        cells[at] = 2;
        refused(lifesimd_board_put(board, lifesimd_board_area(board), cells), LIFESIMD_EDATA,
                at == 7 ? "row 1, column 2" : "row 3, column 4");
        cells[at] = 0;
    }
    const char *const options[][3] = {
        {"generations", "5", "no option"}, {NULL, "1", "no option"},  {"rule", "B9", "B9"},
        {"rule", NULL, "needs a value"},   {"size", "0", "size"},     {"size", "2", "outside"},
        {"edges", "round", "torus"},       {"engine", "x", "sparse"}, {"memory", "lots", "64M"},
    };
    for (size_t i = 0; i < sizeof options / sizeof *options; i++)
        refused(lifesimd_board_set(board, options[i][0], options[i][1]), LIFESIMD_EINVAL, options[i][2]);
    refused(lifesimd_board_load(board, "missing"), LIFESIMD_EIO, "missing");
    io_put("cut.pbm", "P4\n5 4\n\xf8", 8);
    refused(lifesimd_board_load(board, "cut.pbm"), LIFESIMD_EDATA, "cut.pbm");
    refused(lifesimd_board_save(board, "missing/out.rle"), LIFESIMD_EIO, "missing");

    succeeds(lifesimd_board_advance(board, 9));
    oracle_step(want, ORACLE_LIFE, false, 9);
    cr_assert(!*lifesimd_board_message(board) && holds(board, want, 0, 0));
    refused(lifesimd_board_advance(board, UINT64_MAX - 8), LIFESIMD_EINVAL, "2^64");
    cr_assert_eq(lifesimd_board_advance(NULL, 1), LIFESIMD_EINVAL);
    lifesimd_board_free(board);
    oracle_free(want);
}

IO_TEST(board_api, cells_keep_their_places_when_the_shape_changes)
{
    const oracle_board want = oracle_parse("010000/001000/111000/000000/000000");
    board = lifesimd_board_new();
    succeeds(lifesimd_board_put(board, (lifesimd_window){0, 0, 3, 3}, glider));
    set("edges", "torus");
    refused(lifesimd_board_advance(board, 1), LIFESIMD_EINVAL, "need a size");
    const char *const steps[][2] = {{"size", "3"},         {"size", "6x5"}, {"size", "1e9"},
                                    {"edges", "infinite"}, {"size", "6x5"}, {"edges", "torus"}};
    for (size_t i = 0; i < sizeof steps / sizeof *steps; i++) {
        set(steps[i][0], steps[i][1]);
        cr_assert(i == 0 || holds(board, want, 0, 0), "step %zu", i);
    }
    succeeds(lifesimd_board_advance(board, 37));
    oracle_step(want, ORACLE_LIFE, true, 37);
    cr_assert(holds(board, want, 0, 0));
    set("edges", "infinite");
    set("rule", "B0/S8");
    refused(lifesimd_board_advance(board, 1), LIFESIMD_EUNSUPPORTED, "B0");
    lifesimd_board_free(board);
    oracle_free(want);
}

IO_TEST(board_api, files_carry_cells_world_and_generation)
{
    static const char *const names[] = {"a.rle", "a.pbm", "a.mc.gz", "a.png", "a.pbm.zst", "nameless"};
    for (uint64_t seed = 3, i = 0; i < 2 * sizeof names / sizeof *names; i++) {
        const bool plane = i % 2;
        const oracle_board want = oracle_new(2100, 41);
        board = lifesimd_board_new();
        set("rule", "HighLife");
        set("edges", plane ? "infinite" : "torus");
        set_size(want.width, want.height);
        while (!oracle_population(want))
            edit(want, 0, 0, (lifesimd_window){10, 10, 2080, 20}, &seed);
        succeeds(lifesimd_board_advance(board, 3));
        succeeds(lifesimd_board_save(board, names[i / 2]));
        cr_assert_eq(*lifesimd_board_warnings(board) != 0, !strchr(names[i / 2], '.'));
        lifesimd_board_free(board);

        board = lifesimd_board_new();
        succeeds(lifesimd_board_load(board, names[i / 2]));
        cr_assert_eq(truncate(names[i / 2], 0), 0);
        succeeds(lifesimd_board_advance(board, 4));
        oracle_step(want, 0x000c0048, !plane, 7);
        cr_assert(holds(board, want, 0, 0) && lifesimd_board_generation(board) == 7, "%s", names[i / 2]);
        cr_assert_eq(lifesimd_board_area(board).width, plane ? 0 : want.width);
        lifesimd_board_free(board);
        oracle_free(want);
    }
}

/* Checks a board by a second one that goes straight to its generation. */
static void check_against(lifesimd_board *second, lifesimd_window window)
{
    const oracle_board want = oracle_new(window.width, window.height);
    cr_assert(!lifesimd_board_set(second, "memory", "1G") &&
              !lifesimd_board_advance(second,
                                      lifesimd_board_generation(board) - lifesimd_board_generation(second)) &&
              !lifesimd_board_get(second, window, want.cells));
    cr_assert(oracle_population(want) > 0 && holds(board, want, window.x, window.y));
    oracle_free(want);
}

IO_TEST(board_api, running_out_of_memory_leaves_the_board_whole)
{
    board = lifesimd_board_new();
    set("rule", "B12/S012345");
    succeeds(lifesimd_board_put(board, (lifesimd_window){0, 0, 3, 3}, glider));
    lifesimd_board *second = lifesimd_board_copy(board);
    set("engine", "sparse");
    set("memory", "64K");
    refused(lifesimd_board_advance(board, 1000000), LIFESIMD_ENOMEM, "memory");
    const int64_t reached = (int64_t)lifesimd_board_generation(board);
    cr_assert(reached > 100 && reached < 5000);

    /* Only the first part of this line would fit. */
    set("memory", "8M");
    const oracle_board line = oracle_new(3000000, 1);
    memset(line.cells, 1, (size_t)line.width);
    refused(lifesimd_board_put(board, (lifesimd_window){0, 0, line.width, 1}, line.cells), LIFESIMD_ENOMEM,
            "memory");
    set("memory", "1G");
    succeeds(lifesimd_board_advance(board, 5));
    check_against(second, (lifesimd_window){-reached - 5, -reached - 5, 2 * reached + 13, 2 * reached + 13});
    lifesimd_board_free(second);
    lifesimd_board_free(board);
    oracle_free(line);
}

static void *cancel_soon(void *microseconds)
{
    usleep(*(const useconds_t *)microseconds);
    lifesimd_board_cancel(board);
    return NULL;
}

IO_TEST(board_api, a_cancelled_advance_leaves_the_board_whole)
{
    static const char *const cases[][3] = {{"dense", "1G", "torus"},
                                           {"sparse", "1G", "dead"},
                                           {"dense", "400K", "torus"},
                                           {"dense", "64K", "dead"}};
    for (uint64_t seed = 9, i = 0; i < sizeof cases / sizeof *cases; i++) {
        const oracle_board soup = oracle_soup(1001, 1003, 50, &seed);
        board = lifesimd_board_new();
        set("memory", cases[i][1]);
        set("edges", cases[i][2]);
        set_size(soup.width, soup.height);
        set("engine", cases[i][0]);
        set("rule", "B1357/S0248");
        succeeds(lifesimd_board_put(board, lifesimd_board_area(board), soup.cells));
        lifesimd_board *second = lifesimd_board_copy(board);
        for (useconds_t wait = 500; wait < 100000; wait *= 10) {
            pthread_t thread;
            cr_assert_eq(pthread_create(&thread, NULL, cancel_soon, &wait), 0);
            refused(lifesimd_board_advance(board, 1000000000000), LIFESIMD_ECANCELLED, "cancel");
            pthread_join(thread, NULL);
            check_against(second, lifesimd_board_area(board));
        }
        succeeds(lifesimd_board_advance(board, 1));
        lifesimd_board_free(second);
        lifesimd_board_free(board);
        oracle_free(soup);
    }
}

IO_TEST(board_api, a_cancelled_tree_is_whole)
{
    for (uint64_t seed = 9, i = 0; i < 2; i++) {
        const oracle_board soup = oracle_soup(101, 103, 50, &seed);
        board = lifesimd_board_new();
        set("memory", i ? "1G" : "8M");
        set("rule", "B34/S34");
        succeeds(lifesimd_board_put(board, (lifesimd_window){0, 0, soup.width, soup.height}, soup.cells));
        lifesimd_board *second = lifesimd_board_copy(board);
        set("engine", "hash");
        for (useconds_t wait = 500; wait < 100000; wait *= 10) {
            pthread_t thread;
            cr_assert_eq(pthread_create(&thread, NULL, cancel_soon, &wait), 0);
            refused(lifesimd_board_advance(board, 1000000000000), LIFESIMD_ECANCELLED, "cancel");
            pthread_join(thread, NULL);
            succeeds(lifesimd_board_advance(board, 1));
            lifesimd_window box;
            succeeds(lifesimd_board_bounds(board, &box));
            check_against(second, box);
        }
        lifesimd_board_free(second);
        lifesimd_board_free(board);
        oracle_free(soup);
    }
}

IO_TEST(board_api, a_lower_budget_frees_what_a_tree_remembers)
{
    uint64_t seed = 4;
    const oracle_board soup = oracle_soup(500, 500, 50, &seed);
    board = lifesimd_board_new();
    set("engine", "hash");
    succeeds(lifesimd_board_put(board, (lifesimd_window){0, 0, soup.width, soup.height}, soup.cells));
    succeeds(lifesimd_board_advance(board, 1000000));
    set("memory", "2M");
    succeeds(lifesimd_board_advance(board, 1));
    succeeds(lifesimd_board_save(board, "far.mc"));
    lifesimd_board_free(board);
    oracle_free(soup);
}

/* A period that one call has found must not outlive an edit. */
IO_TEST(board_api, an_edited_board_is_searched_again)
{
    board = lifesimd_board_new();
    set("edges", "torus");
    set_size(7, 5);
    succeeds(lifesimd_board_advance(board, 1000000));
    succeeds(lifesimd_board_put(board, (lifesimd_window){0, 0, 3, 3}, glider));
    succeeds(lifesimd_board_advance(board, 140000000000004));
    uint8_t cells[9];
    succeeds(lifesimd_board_get(board, (lifesimd_window){1, 1, 3, 3}, cells));
    cr_assert_arr_eq(cells, glider, sizeof cells);
    lifesimd_board_free(board);
}

IO_TEST(board_api, the_version_macros_match_the_library)
{
    char version[32];
    snprintf(version, sizeof version, "%d.%d.%d", LIFESIMD_VERSION_MAJOR, LIFESIMD_VERSION_MINOR,
             LIFESIMD_VERSION_PATCH);
    cr_assert_str_eq(version, lifesimd_version());
}
