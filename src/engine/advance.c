/* Running a board in legs, each on the engine that suits it then. */
#include "engine/advance.h"

#include "base/memory.h"
#include "board/copy.h"
#include "engine/choice.h"
#include "engine/dense/dense.h"
#include "engine/sparse/sparse.h"
#include "kernel/rule.h"
#include "rows/store.h"
#include "rows/view.h"

#include <inttypes.h>

enum {
    /* A run made of short calls reviews its engine this often, and expects to go on for this long. */
    REVIEW_GENERATIONS = 256,
    EXPECTED_GENERATIONS = 4096,
    /* Between populations this far apart, counting every tile once costs less than counting each visit. */
    RARE_CENSUS = 512,
    LONGEST_ALTERNATING_LEG = 19,
};

/* One call. */
typedef struct {
    ls_engine *engine;
    ls_board *board;
    ls_policy policy;
    uint64_t generations, left;
    uint64_t expected; /* The least to plan for. */
    uint64_t sparse_legs;
} journey;

static ls_outlook outlook_of(const journey *trip)
{
    return (ls_outlook){ls_max_u(trip->left, trip->expected), ls_max_u(trip->generations, 1)};
}

static uint64_t longest_leg(const journey *trip)
{
    if (trip->policy != LS_POLICY_ALTERNATE)
        return trip->left;
    return ls_min_u(trip->left, 1 + trip->left * trip->left % LONGEST_ALTERNATING_LEG);
}

static void travelled(journey *trip, uint64_t generations)
{
    trip->board->meta.generation += generations;
    trip->left -= generations;
}

static lifesimd_status count_now(ls_engine *engine, ls_board *board)
{
    if (!ls_log_due(engine->log, board->meta.generation))
        return LIFESIMD_OK;
    ls_count population = 0;
    LS_TRY(ls_board_population(board, &population));
    return ls_log_record(engine->log, board->meta.generation, (uint64_t)population);
}

typedef struct {
    ls_population_log *log;
    uint64_t zero; /* The log's name for the sparse run's generation 0. */
} census_link;

static lifesimd_status record(void *user, uint64_t generation, uint64_t population)
{
    const census_link *link = user;
    return ls_log_record(link->log, link->zero + generation, population);
}

/* Sets a run to report what the log asks for, and shortens its leg to end on anything else that is due. */
static void follow_census(ls_sparse_run *run, census_link *link, uint64_t generation, uint64_t *leg)
{
    const ls_population_log *log = link->log;
    const uint64_t past = generation < log->first ? 0 : (generation - log->first) % log->every;
    if (generation < log->last)
        *leg = ls_min_u(*leg, log->last - generation);
    if (generation < log->first) {
        *leg = ls_min_u(*leg, log->first - generation);
    } else if (log->every >= RARE_CENSUS) {
        *leg = ls_min_u(*leg, log->every - past);
    } else {
        link->zero = generation - past;
        run->generation = past;
        run->every = log->every;
        run->report = record;
        run->user = link;
    }
}

static lifesimd_status run_sparse(journey *trip, bool *outgrown)
{
    ls_engine *engine = trip->engine;
    ls_board *board = trip->board;
    LS_TRY(count_now(engine, board));
    ls_sparse_run run = {
        .kernel = engine->kernel,
        .rule = board->meta.world.rule.counts,
        .edges = board->meta.world.grid->x,
        .width = board->meta.area.width,
        .height = board->meta.area.height,
        .pause_at = trip->policy == LS_POLICY_FASTEST ? ls_sparse_leg(board, trip->sparse_legs++) : 0,
    };
    uint64_t leg = longest_leg(trip);
    census_link link = {engine->log, 0};
    if (engine->log)
        follow_census(&run, &link, board->meta.generation, &leg);
    const uint64_t start = run.generation;
    ls_tilemap_limit(ls_board_tiles(board), ls_tile_allowance(board));
    const lifesimd_status status = ls_sparse_advance(ls_board_tiles(board), &run, start + leg);
    *outgrown = ls_tilemap_lift_limit(ls_board_tiles(board));
    travelled(trip, run.generation - start);
    engine->ran_sparse = true;
    return *outgrown ? LIFESIMD_OK : status;
}

/* Nothing moves faster than a cell a generation, so dead edges that far out are never reached. */
static lifesimd_status run_padded(ls_engine *engine, ls_board *board, uint64_t generations)
{
    const ls_meta *meta = &board->meta;
    const ls_rect padded =
        ls_light_cone(&meta->world.rule, meta->world.grid, meta->area, meta->area, generations);
    const ls_rect window = {padded.x - meta->area.x, padded.y - meta->area.y, padded.width, padded.height};
    ls_view view = ls_view_of(ls_board_rows(board), window, meta->world.grid);
    ls_board next = {.ctx = board->ctx, .meta = {padded, meta->world, meta->generation}};
    ls_board_set_cells(&next, &ls_form_rows, &view.source);
    lifesimd_status status = ls_dense_advance(engine, ls_task_for(meta, generations), &next);
    if (status == LIFESIMD_OK)
        status = ls_board_hold(&next);
    if (status == LIFESIMD_OK)
        ls_board_take(board, &next);
    ls_board_close(&next);
    return status;
}

static lifesimd_status run_dense(journey *trip)
{
    ls_board *board = trip->board;
    const uint64_t leg = ls_dense_leg(board, trip->generations - trip->left, longest_leg(trip));
    if (leg && ls_on_plane(board))
        LS_TRY(run_padded(trip->engine, board, leg));
    else if (leg)
        LS_TRY(ls_dense_advance(trip->engine, ls_task_for(&board->meta, leg), board));
    travelled(trip, leg);
    return LIFESIMD_OK;
}

static bool wants_tiles(const journey *trip)
{
    if (trip->policy == LS_POLICY_FASTEST)
        return ls_tiles_pay(trip->engine, trip->board, outlook_of(trip));
    return trip->policy != LS_POLICY_DENSE && !trip->board->meta.world.rule.has_b0;
}

static bool wants_rows(const journey *trip)
{
    if (trip->policy == LS_POLICY_FASTEST)
        return ls_rows_pay(trip->board, outlook_of(trip));
    return trip->policy != LS_POLICY_SPARSE &&
           (!ls_on_plane(trip->board) || ls_tilemap_bounds(ls_board_tiles(trip->board)).width > 0);
}

/* A board that changes engine runs at least one leg there, so the run always moves on. */
static lifesimd_status run_leg(journey *trip)
{
    ls_board *board = trip->board;
    if (ls_board_rows(board) && wants_tiles(trip)) {
        ls_budget_foresee(board->ctx, ls_plane_bytes(trip->engine, board));
        LS_TRY(ls_board_convert(board, board->meta.area, &ls_form_tiles, ls_tile_allowance(board)));
    }
    LS_TRY(trip->engine->ctx->status);
    if (ls_board_tiles(board)) {
        bool leaving = board->meta.world.rule.has_b0 || (trip->policy == LS_POLICY_DENSE && wants_rows(trip));
        if (!leaving)
            LS_TRY(run_sparse(trip, &leaving));
        if (!leaving && !wants_rows(trip))
            return LIFESIMD_OK;
        LS_TRY(ls_board_hold(board));
        LS_TRY(ls_board_convert(board, board->meta.area, &ls_form_rows, UINT64_MAX));
    }
    return run_dense(trip);
}

static lifesimd_status explain_growth(const journey *trip, lifesimd_status status)
{
    if (status == LIFESIMD_ENOMEM && ls_board_tiles(trip->board) && trip->left < trip->generations)
        ls_extend_message(trip->engine->ctx,
                          ", or stop sooner: the pattern was still growing at generation %" PRIu64,
                          trip->board->meta.generation);
    return status;
}

/* Sampling, padding and a second try all need a source that can be read again. */
static bool must_hold(const journey *trip)
{
    const ls_board *board = trip->board;
    return trip->generations == 0 || ls_on_plane(board) || trip->policy != LS_POLICY_FASTEST ||
           ls_dense_leg(board, 0, trip->left) < trip->left;
}

static lifesimd_status prepare_source(journey *trip)
{
    ls_board *board = trip->board;
    const bool tightens = trip->generations == 0 || ls_source_is_sparse(ls_board_rows(board));
    return must_hold(trip) && (tightens || !ls_board_can_reread(board)) ? ls_board_hold(board) : LIFESIMD_OK;
}

lifesimd_status ls_check_rule(const ls_board *board, uint64_t generations)
{
    if (!generations || !ls_on_plane(board) || !board->meta.world.rule.has_b0)
        return LIFESIMD_OK;
    return ls_fail(board->ctx, LIFESIMD_EUNSUPPORTED,
                   "%s: the B0 rule %s would fill the infinite plane; give --size, or --edges dead or torus",
                   board->ctx->subject ? board->ctx->subject : "--rule",
                   ls_rule_text(&board->meta.world.rule).text);
}

lifesimd_status ls_advance_as(ls_engine *engine, ls_board *board, uint64_t generations, ls_policy policy)
{
    LS_TRY(ls_check_rule(board, generations));
    const bool review = (engine->ran_dense || engine->ran_sparse) &&
                        generations >= REVIEW_GENERATIONS - board->meta.generation % REVIEW_GENERATIONS;
    journey trip = {engine, board, policy, generations, generations, review ? EXPECTED_GENERATIONS : 0, 0};
    if (ls_board_rows(board))
        LS_TRY(prepare_source(&trip));
    while (trip.left) {
        LS_TRY(explain_growth(&trip, run_leg(&trip)));
        ls_budget_foresee(engine->ctx, 0);
    }
    if (ls_board_tiles(board) && ls_on_plane(board))
        LS_TRY(ls_board_hold(board));
    return count_now(engine, board);
}

lifesimd_status ls_advance(ls_engine *engine, ls_board *board, uint64_t generations)
{
    return ls_advance_as(engine, board, generations, LS_POLICY_FASTEST);
}

bool ls_streams(const ls_engine *engine, const ls_board *board, uint64_t generations, ls_rect window)
{
    if (ls_on_plane(board) || !ls_board_rows(board))
        return false;
    if (generations == 0)
        return !engine->log || ls_rect_equal(window, board->meta.area);
    const ls_source *source = ls_board_rows(board);
    ls_task task = ls_task_for(&board->meta, generations);
    const ls_rect cone = ls_dense_cone(engine, &task, source, window);
    const uint64_t cone_bytes = ls_packed_bytes(cone.width, cone.height);
    /* Tiles would have to hold the whole board, and the dense engine steps only the window's light cone. */
    if (cone_bytes < ls_packed_bytes(source->width, source->height) / (engine->has_peers ? 1 : 4))
        return !ls_source_is_sparse(source) || task.rule.has_b0 || cone_bytes <= source->live_bytes;
    return ls_dense_leg(board, 0, generations) == generations &&
           !ls_tiles_pay(engine, board, (ls_outlook){generations, generations});
}

lifesimd_status ls_advance_into(ls_engine *engine, ls_board *board, uint64_t generations, ls_rect window,
                                ls_sink *sink)
{
    if (!ls_streams(engine, board, generations, window)) {
        LS_TRY(ls_advance(engine, board, generations));
        return ls_board_read(board, window, sink);
    }
    const ls_meta *meta = &board->meta;
    ls_source *source = ls_board_rows(board);
    if (generations == 0 && (ls_rect_equal(window, meta->area) || !source->positional))
        ls_count_pass(source);
    if (generations == 0 && ls_log_due(engine->log, meta->generation))
        return ls_log_copy(engine->log, meta->generation, source, sink, engine->copy_steps);
    return ls_dense_window(engine, ls_task_for(meta, generations), source, window, sink);
}
