/* The dense engine against the oracle: forced plans, real plans, windows and lifesimd_evolve_bits. */
#include "base/bits.h"
#include "base/memory.h"
#include "base/pool.h"
#include "engine/dense/cone.h"
#include "rows/store.h"
#include "support/sample.h"
#include "support/worlds.h"
#include "world/larger/panel.h"

#include <criterion/criterion.h>

/* Stands between the engine and a store, and holds the engine to what it was told of that end. */
typedef struct {
    ls_source source;
    ls_sink sink;
    ls_store store;
    int64_t x, y;
    _Atomic int64_t cells;
    _Atomic int64_t loans; /* That have not come back. */
    atomic_bool misused;
} strict;

static void check_rect(strict *end, ls_rect r, bool positional)
{
    const int64_t width = end->store.source.width;
    bool right = r.x >= 0 && r.y >= 0 && r.width > 0 && r.height > 0 && r.x + r.width <= width &&
                 r.y + r.height <= end->store.source.height && r.x % 8 == 0 &&
                 (r.width % 8 == 0 || r.x + r.width == width);
    if (!positional) {
        right &= r.x == end->x && r.y == end->y && (r.width == width || r.height == 1);
        end->x = (r.x + r.width) % width;
        end->y += end->x ? 0 : r.height;
    }
    end->cells += r.width * r.height;
    if (!right)
        end->misused = true;
}

static lifesimd_status strict_read(ls_source *source, ls_rect rect, uint8_t *rows, size_t stride)
{
    strict *end = (strict *)source;
    check_rect(end, rect, source->positional);
    return end->store.source.read(&end->store.source, rect, rows, stride);
}

static lifesimd_status strict_write(ls_sink *sink, ls_rect rect, const uint8_t *rows, size_t stride)
{
    strict *end = (strict *)((uint8_t *)sink - offsetof(strict, sink));
    check_rect(end, rect, sink->positional);
    return end->store.sink.write(&end->store.sink, rect, rows, stride);
}

/* Each loan is memory of its own, which ends or begins against a guard page. */
typedef struct {
    strict *end;
    ls_rect rect;
    guarded rows;
    bool to_sink;
} strict_loan;

static _Atomic int64_t all_loans;

static lifesimd_status strict_take_back(const ls_loan *loan)
{
    strict_loan *lent = loan->lender;
    ls_sink *sink = &lent->end->store.sink;
    if (lent->to_sink)
        sink->write(sink, lent->rect, loan->data, ls_row_bytes(sink->width));
    lent->end->loans--;
    guarded_free(lent->rows);
    free(lent);
    return LIFESIMD_OK;
}

/* Some are refused, so that lent and copied chunks follow each other. An input's padding stays dirty. */
static ls_loan strict_lend(strict *end, int64_t y, int64_t rows, bool to_sink)
{
    if (y % 5 == 4)
        return (ls_loan){0};
    const ls_store *store = &end->store;
    const size_t row_bytes = ls_row_bytes(store->source.width);
    const size_t length = row_bytes * (size_t)rows;
    strict_loan *lent = malloc(sizeof *lent);
    *lent = (strict_loan){end, {0, y, store->source.width, rows}, guarded_new(length, y % 2), to_sink};
    check_rect(end, lent->rect, true);
    if (!to_sink && !end->misused)
        ls_rows_copy(lent->rows.bytes, row_bytes, store->cells + (size_t)y * store->stride, store->stride,
                     row_bytes, rows);
    end->loans++;
    all_loans++;
    return (ls_loan){lent->rows.bytes, length, strict_take_back, .lender = lent};
}

static ls_loan strict_lend_input(ls_source *source, int64_t y, int64_t rows)
{
    return strict_lend((strict *)source, y, rows, false);
}

static ls_loan strict_lend_output(ls_sink *sink, int64_t y, int64_t rows)
{
    return strict_lend((strict *)((uint8_t *)sink - offsetof(strict, sink)), y, rows, true);
}

static strict strict_of(ls_context *ctx, uint8_t *cells, sample s, uint64_t *seed)
{
    const ls_access access = (ls_access)oracle_between(seed, LS_ACCESS_FORWARD, LS_ACCESS_CONCURRENT);
    const bool positional = access != LS_ACCESS_FORWARD;
    const bool concurrent = access == LS_ACCESS_CONCURRENT;
    const bool lends = positional && oracle_between(seed, 0, 1);
    return (strict){
        .source = {ctx, s.board.width, s.board.height, positional, concurrent, .read = strict_read,
                   .lend = lends ? strict_lend_input : NULL},
        .sink = {ctx, s.board.width, s.board.height, positional, concurrent, .write = strict_write,
                 .lend = lends ? strict_lend_output : NULL},
        .store = ls_store_borrow(ctx, cells, s.board.width, s.board.height, s.stride),
    };
}

/* Steps its own oracle along with the log. */
typedef struct {
    sample s;
    oracle_world world;
    bool is_plain;
    uint64_t generation;
    uint64_t records, wrong;
} witness;

static lifesimd_status compare_population(void *user, uint64_t generation, ls_count population)
{
    witness *w = user;
    /* The oracle for B/S is several times as quick. */
    if (w->is_plain)
        oracle_step(w->s.board, w->s.rule, w->s.torus, generation - w->generation);
    else
        oracle_world_step(w->s.board, &w->world, generation - w->generation);
    w->generation = generation;
    w->records++;
    w->wrong += population != oracle_population(w->s.board);
    return LIFESIMD_OK;
}

static const ls_kernel *some_kernel(uint64_t *seed)
{
    const ls_kernel *kernel = NULL;
    while (!kernel)
        kernel = ls_kernel_for((ls_isa)oracle_between(seed, 0, LS_ISA_COUNT - 1));
    return kernel;
}

static ls_plan random_plan(const ls_request *request, uint64_t *seed)
{
    ls_plan plan = {.hold = (ls_hold)ls_max(0, oracle_between(seed, -3, LS_HOLD_RESIDENT)),
                    .threads = request->threads};
    if (request->askew_columns || request->askew_rows) {
        plan.scratch_in_memory = plan.hold != LS_HOLD_ON_DISK;
        plan.hold = LS_HOLD_ON_DISK;
    }
    plan.sweep_depth = oracle_between(seed, 1, request->brief_halo ? 1 : (int64_t)request->generations);
    plan.stage_depth = (int32_t)oracle_between(
        seed, 1, request->reach > 1 ? 1 : ls_min(plan.sweep_depth, request->kernel->depth));
    plan.chunk_rows = oracle_between(seed, 1, 30);
    plan.workspace_bytes = (size_t)(2 * plan.stage_depth + oracle_between(seed, 2, 20)) * 256;
    plan.workspace_bytes = request->reach > 1 ? LS_LARGER_WORKSPACE_BYTES : plan.workspace_bytes;
    plan.strip_width = request->width;
    plan.band_rows = request->height;
    const bool strips = plan.hold == LS_HOLD_ON_DISK && request->width > 8 && oracle_between(seed, 0, 1);
    if (strips)
        plan.strip_width = 8 * oracle_between(seed, ls_max(1, request->width / 64), (request->width - 1) / 8);
    const bool concurrent = request->source == LS_ACCESS_CONCURRENT && request->sink == LS_ACCESS_CONCURRENT;
    if (strips || (concurrent && plan.hold == LS_HOLD_ON_DISK)) {
        plan.band_rows = oracle_between(seed, 1, request->height);
        plan.independent = concurrent && oracle_between(seed, 0, 1);
    }
    ls_plan_complete(request, &plan);
    return plan;
}

/* A plain one is the sample's own B/S rule and edges. */
static oracle_world some_world(sample s, bool is_plain, uint64_t *seed)
{
    oracle_world world = any_world(s.board, seed);
    if (is_plain) {
        ls_counts_spell(s.rule, world.rule);
        stpcpy(world.grid, s.torus ? "T1" : "P1");
    }
    return world;
}

static void check_run(sample s, uint64_t generations, uint64_t budget_bytes, bool forced, uint64_t *seed)
{
    ls_context ctx;
    ls_context_init(&ctx, forced ? UINT64_MAX : budget_bytes, (uint32_t)oracle_between(seed, 1, 5));
    const bool is_plain = oracle_between(seed, 0, 1);
    witness w = {s, some_world(s, is_plain, seed), is_plain, .generation = 7};
    const ls_world world = world_of(&w.world);
    generations = (uint64_t)ls_divide_up((int64_t)generations, (int64_t)world.rule.reach * world.rule.reach) +
                  (world.rule.reach > 1);
    ls_population_log log = {7, (uint64_t)oracle_between(seed, 1, 4), 7 + generations,
                             .record = compare_population, .user = &w};
    ls_stepper stepper = {&ctx, some_kernel(seed), .log = &log};
    strict in = strict_of(&ctx, s.in.bytes, s, seed);
    strict out = strict_of(&ctx, s.out.bytes, s, seed);
    const ls_task task = {&world.rule, world.grid, 7, generations};
    ls_request request =
        ls_request_for(&stepper, task, &in.source, ls_access_of(out.sink.positional, out.sink.concurrent));
    request.budget_bytes = budget_bytes;
    const ls_plan plan = forced ? random_plan(&request, seed) : ls_plan_for(&request);

    cr_assert_eq(ls_dense_follow(&stepper, task, &request, &plan, &in.source, &out.sink), LIFESIMD_OK, "%s",
                 ctx.message);
    ls_pool_stop(&ctx);
    const int64_t cells = s.board.width * s.board.height;
    const bool ends_right = !in.misused && !out.misused && !in.loans && !out.loans && out.cells == cells &&
                            (in.source.positional || in.cells == cells);
    const bool census_right = w.wrong == 0 && w.records == 1 + (generations + log.every - 1) / log.every;
    cr_assert(ends_right && census_right && sample_matches(s, s.out) && ctx.used_bytes == 0,
              "%ld x %ld, %s on %s, ends %d, log %d, hold %d, depth %ld by %d, chunk %ld, strip %ld",
              s.board.width, s.board.height, w.world.rule, w.world.grid, ends_right, census_right, plan.hold,
              (long)plan.sweep_depth, plan.stage_depth, (long)plan.chunk_rows, (long)plan.strip_width);
    sample_free(s);
}

Test(dense, any_forced_plan_equals_the_oracle)
{
    uint64_t seed = 3;
    for (int32_t i = 0; i < 1200; i++) {
        const int64_t width = sample_width(&seed, i % 8 ? 300 : 4200);
        const sample s = sample_new(width, oracle_between(&seed, 1, i % 3 ? 12 : 70), &seed);
        check_run(s, (uint64_t)oracle_between(&seed, 1, i % 4 ? 9 : 45), i % 2 ? 0 : LS_GIB, true, &seed);
    }
    cr_assert_gt(all_loans, 500);
}

Test(dense, any_budget_equals_the_oracle)
{
    uint64_t seed = 4;
    for (int32_t i = 0; i < 30; i++) {
        const int64_t width =
            oracle_between(&seed, 1, 9) << oracle_between(&seed, 6, 14) | oracle_between(&seed, 0, 9);
        const sample s = sample_new(width, oracle_between(&seed, 500000, 2000000) / width + 1, &seed);
        check_run(s, (uint64_t)oracle_between(&seed, 1, 30), (uint64_t)oracle_between(&seed, 1, 300000),
                  false, &seed);
    }
}

static oracle_board window_of(oracle_board board, ls_rect window)
{
    const oracle_board cut = oracle_new(window.width, window.height);
    for (int64_t y = 0; y < window.height; y++)
        for (int64_t x = 0; x < window.width; x++)
            cut.cells[y * window.width + x] =
                board.cells[(window.y + y) % board.height * board.width + (window.x + x) % board.width];
    return cut;
}

Test(dense, a_window_equals_that_part_of_the_oracle)
{
    uint64_t seed = 5;
    for (int32_t i = 0; i < 1500; i++) {
        const int64_t width = oracle_between(&seed, 1, 150);
        const int64_t height = oracle_between(&seed, 1, 60);
        const sample s = sample_new(width, height, &seed);
        const uint64_t generations = (uint64_t)oracle_between(&seed, 0, 12);
        const oracle_world text = some_world(s, i % 2, &seed);
        const ls_world world = world_of(&text);
        ls_rect window = {oracle_between(&seed, 0, width - 1) * (i % 5 != 0),
                          oracle_between(&seed, 0, height - 1) * (i % 3 != 0), 0, 0};
        window.width = oracle_between(&seed, 1, world.grid.x == LS_AXIS_JOINED ? width : width - window.x);
        window.height = oracle_between(&seed, 1, world.grid.y == LS_AXIS_JOINED ? height : height - window.y);

        ls_context ctx;
        ls_context_init(&ctx, LS_GIB, 1);
        ls_stepper stepper = {&ctx, some_kernel(&seed), .log = NULL};
        sample cut = sample_new(window.width, window.height, &seed);
        strict in = strict_of(&ctx, s.in.bytes, s, &seed);
        strict out = strict_of(&ctx, cut.out.bytes, cut, &seed);
        const ls_task task = {&world.rule, world.grid, 0, generations};
        cr_assert_eq(ls_dense_window(&stepper, task, &in.source, window, &out.sink), LIFESIMD_OK);

        oracle_world_step(s.board, &text, generations);
        oracle_free(cut.board);
        cut.board = window_of(s.board, window);
        cr_assert(sample_matches(cut, cut.out) && !in.misused && !out.misused && ctx.used_bytes == 0,
                  "case %d", i);
        sample_free(cut);
        sample_free(s);
    }
}

static void check_evolve(sample s, uint64_t generations, uint32_t threads)
{
    cr_assert_eq(lifesimd_evolve_bits(s.in.bytes, (size_t)s.board.width, (size_t)s.board.height, s.stride,
                                      s.rule, s.torus ? LIFESIMD_TORUS : LIFESIMD_DEAD, generations, threads),
                 LIFESIMD_OK);
    oracle_step(s.board, s.rule, s.torus, generations);
    cr_assert(sample_matches(s, s.in), SAMPLE_FORMAT, SAMPLE_FIELDS(s));
    sample_free(s);
}

Test(dense, evolve_bits_equals_the_oracle)
{
    uint64_t seed = 6;
    for (int32_t i = 0; i < 300; i++) {
        const int64_t width = sample_width(&seed, i % 4 ? 200 : 4200);
        const sample s = sample_new(width, oracle_between(&seed, 1, i % 2 ? 3 : 40), &seed);
        check_evolve(s, (uint64_t)oracle_between(&seed, 0, 80), (uint32_t)i % 4);
    }
    uint8_t cell = 0;
    cr_assert_eq(lifesimd_evolve_bits(NULL, 1, 1, 1, LIFESIMD_CONWAY, LIFESIMD_DEAD, 1, 0), LIFESIMD_EINVAL);
    cr_assert_eq(lifesimd_evolve_bits(&cell, 9, 1, 1, LIFESIMD_CONWAY, LIFESIMD_DEAD, 1, 0), LIFESIMD_EINVAL);
}

Test(dense, evolve_bits_sweeps_a_large_board_in_place)
{
    uint64_t seed = 7;
    for (int32_t torus = 0; torus < 2; torus++) {
        sample s = sample_new(9001, 7600, &seed);
        s.torus = torus;
        check_evolve(s, 2, 0);
    }
}
