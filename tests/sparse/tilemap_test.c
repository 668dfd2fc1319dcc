/* The tile map gives back the cells that were put in, wherever they lie. */
#include "base/memory.h"
#include "base/pool.h"
#include "board/tiles/tile.h"
#include "rows/counter.h"
#include "sparse/boards.h"
#include "support/checked.h"

#include <string.h>

static ls_context ctx;
static ls_tilemap *map;

static void open_map(void)
{
    ls_context_init(&ctx, 64 * LS_MIB, 1);
    cr_assert_eq(ls_tilemap_new(&ctx, &map), LIFESIMD_OK);
}

static void close_map(void)
{
    ls_tilemap_free(map);
    ls_pool_stop(&ctx);
    cr_assert_eq(ctx.used_bytes, 0);
}

TestSuite(tilemap, .init = open_map);

static void check_window(oracle_board board, int64_t x, int64_t y, ls_rect part)
{
    const oracle_board got = board_of_tiles(map, (ls_rect){x + part.x, y + part.y, part.width, part.height});
    for (int64_t row = 0; row < part.height; row++)
        cr_assert_arr_eq(got.cells + row * part.width, board.cells + (part.y + row) * board.width + part.x,
                         (size_t)part.width);
    oracle_free(got);
}

TEST_THEN(close_map, tilemap, any_window_reads_back)
{
    uint64_t seed = 1;
    for (int round = 0; round < 60; round++) {
        const bool wide = round % 2;
        oracle_board board = oracle_soup(oracle_between(&seed, 1, wide ? 5000 : 200),
                                         oracle_between(&seed, 1, 70), wide ? 0 : 40, &seed);
        for (int runs = 0; runs < 8; runs++)
            board.cells[oracle_between(&seed, 0, board.width * board.height - 1)] = 1;
        const int64_t x = oracle_between(&seed, -300, 300) * (round % 3 ? 1 : 1000000000000007);
        const int64_t y = oracle_between(&seed, -100, 100);
        tiles_add_board(map, board, x - 5, y + 31);
        cr_assert_eq(ls_tilemap_translate(map, 5, -31), LIFESIMD_OK);
        cr_assert_eq(ls_tilemap_population(map), oracle_population(board));
        check_window(board, x, y, (ls_rect){0, 0, board.width, board.height});
        ls_rect part = {oracle_between(&seed, 0, board.width - 1), oracle_between(&seed, 0, board.height - 1),
                        0, 0};
        part.width = oracle_between(&seed, 1, board.width - part.x);
        part.height = oracle_between(&seed, 1, board.height - part.y);
        check_window(board, x, y, part);
        oracle_free(board);
        close_map();
        open_map();
    }
}

TEST_THEN(close_map, tilemap, empty_space_costs_nothing)
{
    const int64_t far = LS_MAX_COORDINATE;
    cr_assert_eq(ls_tilemap_bounds(map).width, 0);
    cr_assert_eq(ls_tilemap_add_run(map, -far, -far, 100), LIFESIMD_OK);
    cr_assert_eq(ls_tilemap_add_cells(map, far - 64, far - 1, 5), LIFESIMD_OK);
    const ls_rect bounds = ls_tilemap_bounds(map);
    cr_assert(bounds.x == -far && bounds.y == -far && bounds.width == 2 * far && bounds.height == 2 * far);
    ls_source *source = NULL;
    uint64_t population = 0;
    cr_assert_eq(ls_tilemap_source(map, bounds, &source), LIFESIMD_OK);
    cr_assert_eq(ls_source_population(source, &population), LIFESIMD_OK);
    cr_assert_eq(population, 102);
    cr_assert_lt(source->live_bytes, 1000);
    cr_assert_lt(ctx.used_bytes, 32 * LS_KIB);
    ls_source_close(source);
}

TEST_THEN(close_map, tilemap, cells_beyond_the_limit_are_refused)
{
    cr_assert_eq(ls_tilemap_add_cells(map, LS_MAX_COORDINATE - 63, 0, 1), LIFESIMD_OK);
    cr_assert_eq(ls_tilemap_add_cells(map, LS_MAX_COORDINATE - 62, 0, 1), LIFESIMD_EDATA);
    cr_assert_eq(ls_tilemap_add_cells(map, INT64_MAX, 0, 1), LIFESIMD_EDATA);
    cr_assert_eq(ls_tilemap_add_run(map, 0, INT64_MIN, 1), LIFESIMD_EDATA);
    cr_assert_eq(ls_tilemap_add_run(map, 5, 0, INT64_MAX), LIFESIMD_EDATA);
    cr_assert_eq(ls_tilemap_translate(map, 1, 0), LIFESIMD_EDATA);
    cr_assert_eq(ls_tilemap_translate(map, 0, INT64_MIN), LIFESIMD_EDATA);
    cr_assert_eq(ls_tilemap_population(map), 1);
}

TEST_THEN(close_map, tilemap, a_run_past_the_budget_is_refused_at_once)
{
    cr_assert_eq(ls_tilemap_add_run(map, 0, 0, 1000000000000), LIFESIMD_ENOMEM);
    cr_assert(strstr(ctx.message, "--memory"));
    cr_assert_eq(ls_tilemap_population(map), 0);
}

TEST_THEN(close_map, tilemap, its_own_limit_records_no_failure)
{
    ls_tilemap_limit(map, 100 * LS_KIB);
    lifesimd_status status = LIFESIMD_OK;
    for (int64_t y = 0; y < 100000 && status == LIFESIMD_OK; y++)
        status = ls_tilemap_add_run(map, 0, y, 1);
    cr_assert_eq(status, LIFESIMD_ENOMEM);
    cr_assert_eq(ctx.status, LIFESIMD_OK);
    cr_assert_leq(ls_tilemap_bytes(map), 100 * LS_KIB);
}

TEST_THEN(close_map, tilemap, regular_positions_spread_over_the_table)
{
    for (int shift = 0; shift <= 40; shift += 8)
        for (int64_t i = 0; i < 2500; i++) {
            const int64_t step = (int64_t)LS_TILE_SIDE << shift;
            cr_assert(!ls_tilemap_add_run(map, i * step, 0, 1) && !ls_tilemap_add_run(map, 0, i * step, 1) &&
                      !ls_tilemap_add_run(map, i * step, -i * step, 1) &&
                      !ls_tilemap_add_run(map, i % 50 * step, i / 50 * step, 1));
        }
    uint64_t probes = 0;
    for (uint64_t i = 0; i < map->slot_count; i++)
        if (map->slots[i].id)
            probes += (i - map->slots[i].hash) % map->slot_count;
    cr_assert_lt(probes, map->count);
}
