/* The dense engine as a row of the table: what it refuses, what it costs and needs, and its turns. */
#include "base/memory.h"
#include "board/copy.h"
#include "engine/dense/cone.h"
#include "engine/dense/survey.h"
#include "rows/counter.h"
#include "rows/placement.h"
#include "rows/view.h"

#define CELL_MOVE_COST 10.0 /* Loading and storing the board, at each end of a call. */
#define CALL_COST 1e6
#define LEAST_TURN_COST 4e9    /* Beside this, ending a turn and sampling cost nothing. */
#define LEAST_SAMPLED_COST 1e9 /* A shorter run is not worth sampling. */

#define BOX_REFUSAL "holds the box round all live cells, and that does not fit in the memory budget"

enum {
    NARROWEST_STRIP = 1024, /* A strip takes no less time over fewer columns. */
    FOLDED_WORD_COST = 96,  /* For each 64 columns of a board that is folded instead. */
    EXTRA_ROWS = 32,        /* A stage steps about this many rows beyond a torus. */
    LEAST_TURN = 1024,
    LEAST_PLANE_TURN = 32,
    LEAST_LARGER_HALO = 8, /* Under Larger than Life, a wider one costs more than the turns that it saves. */
    PLANE_TURNS_PER_SIDE = 32,
    LEAST_SAMPLED_GENERATIONS = 256,
    FADING_TURN = 16,  /* A board that fades is looked at again after this. */
    SHALLOW_TURN = 16, /* A board in memory needs at least what a turn this long takes. */
    PLANE_COPIES = 3,  /* A turn holds the padded plane up to so many times. */
};

static ls_source *rows_of(const ls_board *board)
{
    return ls_board_cells(board, &ls_form_rows);
}

static uint64_t bytes_of(ls_rect area)
{
    return ls_packed_bytes(area.width, area.height);
}

static double cells_stepped(ls_rect area)
{
    const int64_t folded = FOLDED_WORD_COST * ls_divide_up(ls_clamp(area.width, 1, NARROWEST_STRIP), 64);
    return (double)ls_max(area.width, ls_min(folded, NARROWEST_STRIP)) * (double)(area.height + EXTRA_ROWS);
}

/* No other engine runs these, so there is no choice to review. */
static bool is_only_engine(const ls_board *board)
{
    const ls_world *world = &board->meta.world;
    return world->rule.has_b0 || world->rule.reach > 1 || ls_grid_is_askew(&world->grid);
}

/* Each turn pads an open axis with a halo. */
static ls_rect padded_area(const ls_board *board, uint64_t generations)
{
    const ls_meta *meta = &board->meta;
    return ls_grid_area(
        &meta->world.grid, meta->area,
        ls_light_cone(&meta->world.rule, &ls_grid_plane, meta->area, meta->area, generations));
}

static uint64_t padded_turn(const ls_board *board, uint64_t most)
{
    const ls_rect open = ls_grid_area(&board->meta.world.grid, LS_PLANE, board->meta.area);
    const int64_t reach = board->meta.world.rule.reach;
    const int64_t least = reach > 1 ? LEAST_LARGER_HALO : LEAST_PLANE_TURN;
    const int64_t halo = ls_max(least, ls_min(open.width, open.height) / PLANE_TURNS_PER_SIDE) / 8 * 8;
    return ls_min_u(most, (uint64_t)ls_max(halo / reach, 1));
}

static uint64_t turn_length(const ls_stepper *stepper, const ls_board *board, uint64_t done, uint64_t left)
{
    const ls_rect area = board->meta.area;
    if (ls_is_unbounded(board))
        return padded_turn(board, left);
    /* A review is of use only if there is a choice, and room for the board in both forms. But a board that is
     * kept whole loses the turn in which it fails, so its turns are always short. */
    const bool held = rows_of(board) && ls_store_behind(rows_of(board));
    const bool stays = stepper->forced || is_only_engine(board) ||
                       bytes_of(area) > ls_budget_left(board->ctx) / (held ? 1 : 3);
    if (stays && !stepper->keeps_whole)
        return left;
    const uint64_t length =
        ls_max_u(ls_max_u(LEAST_TURN, done / 4), (uint64_t)(LEAST_TURN_COST / cells_stepped(area))) /
        LS_MAX_DEPTH * LS_MAX_DEPTH;
    return left / 2 < length ? left : length;
}

/* The plane is never put in scratch. */
static uint64_t plane_bytes(const ls_board *board)
{
    return ls_multiply_saturated(bytes_of(padded_area(board, padded_turn(board, UINT64_MAX))), PLANE_COPIES);
}

static ls_refusal refusal(const ls_board *board)
{
    if (ls_is_unbounded(board) &&
        !ls_rect_holds(LS_PLANE, padded_area(board, padded_turn(board, UINT64_MAX))))
        return (ls_refusal){LIFESIMD_EUNSUPPORTED,
                            .why =
                                is_only_engine(board)
                                    ? "cannot step so near the limit of the plane; start the pattern nearer"
                                    : "cannot step so near the limit of the plane; leave out --engine"};
    if (!ls_is_unbounded(board) || plane_bytes(board) <= ls_budget_left(board->ctx))
        return (ls_refusal){0};
    /* The board's own copy and the buffers of the files come on top. */
    return (ls_refusal){
        LIFESIMD_ENOMEM,
        is_only_engine(board) ? BOX_REFUSAL "; no other runs this rule, so stop sooner or raise --memory to "
                              : BOX_REFUSAL "; leave out --engine, or raise --memory to ",
        ls_multiply_saturated(ls_add_saturated(plane_bytes(board), board->ctx->used_bytes), 2)};
}

static double cost_of(const ls_outlook *outlook)
{
    const ls_board *board = outlook->board;
    const bool padded = ls_is_unbounded(board);
    const uint64_t length = ls_max_u(padded ? padded_turn(board, outlook->interval) : outlook->interval, 1);
    const double cells = cells_stepped(padded ? padded_area(board, length) : board->meta.area);
    return cells + (cells * (padded ? PLANE_COPIES : 1) * CELL_MOVE_COST + CALL_COST) / (double)length;
}

/* Whether streaming the window's light cone is less work than any engine would have with the whole board. */
static bool cone_is_small(const ls_outlook *outlook)
{
    const ls_stepper *stepper = outlook->stepper;
    const ls_board *board = outlook->board;
    const ls_source *rows = rows_of(board);
    if (!outlook->window.width || ls_is_unbounded(board))
        return false;
    ls_task task = ls_task_for(&board->meta, outlook->generations);
    const uint64_t bytes = bytes_of(ls_dense_cone(stepper, &task, rows, outlook->window));
    return bytes < bytes_of(board->meta.area) / (stepper->has_peers ? 1 : 4) &&
           (!ls_source_is_sparse(rows) || bytes <= rows->live_bytes || stepper->forced ||
            is_only_engine(board));
}

static bool is_long(const ls_outlook *outlook, uint64_t generations)
{
    return generations >= LEAST_SAMPLED_GENERATIONS &&
           cost_of(outlook) * (double)generations >= LEAST_SAMPLED_COST;
}

static bool survey(ls_outlook *outlook)
{
    const ls_stepper *stepper = outlook->stepper;
    const ls_board *board = outlook->board;
    ls_source *rows = rows_of(board);
    if (is_only_engine(board) || !(rows->positional || rows->head) ||
        (!stepper->forced && cone_is_small(outlook)))
        return false;
    /* The activity of rows that are nearly all holes counts as none. */
    if (ls_source_is_sparse(rows))
        return true;
    if (!ls_is_unbounded(board) && !stepper->forced && !is_long(outlook, outlook->generations))
        return false;
    const ls_activity activity = ls_sample_rows(stepper, board);
    /* A head says too little for a move to tiles. A short turn ends streaming and costs a pass, so there is
     * at most one, and only if another survey will follow it. It never needs scratch, which streaming does
     * not. */
    if (rows->positional)
        outlook->activity = activity;
    outlook->activity.fades =
        activity.fades && !stepper->ran && !stepper->forced &&
        (rows->in_memory ||
         ls_dense_fits(stepper, ls_task_for(&board->meta, FADING_TURN), rows, ls_budget_room(board->ctx))) &&
        is_long(outlook, outlook->generations - ls_min_u(outlook->generations, FADING_TURN));
    return rows->positional;
}

static bool streams(const ls_outlook *outlook)
{
    const ls_stepper *stepper = outlook->stepper;
    const ls_board *board = outlook->board;
    if (!outlook->window.width || !rows_of(board) || ls_is_unbounded(board) || outlook->activity.fades)
        return false;
    if (outlook->generations == 0)
        return !stepper->log || ls_rect_equal(outlook->window, board->meta.area);
    return cone_is_small(outlook) ||
           turn_length(stepper, board, 0, outlook->generations) == outlook->generations;
}

/* Sets the needs of one call from its plan, and returns the generations in each pass. */
static uint64_t plan_for(const ls_stepper *stepper, ls_task task, const ls_source *rows, ls_access sink,
                         uint64_t room_bytes, ls_estimate *needs)
{
    ls_request request = ls_request_for(stepper, task, rows, sink);
    request.generations = ls_max_u(task.generations, 1);
    request.budget_bytes = room_bytes;
    const ls_plan plan = ls_plan_for(&request);
    needs->threads = plan.threads;
    needs->strips = plan.strip_width < rows->width ? ls_divide_up(rows->width, plan.strip_width) : 0;
    needs->passes = plan.passes;
    needs->memory_bytes = plan.memory_bytes;
    needs->scratch_bytes = plan.disk_bytes;
    return (uint64_t)plan.sweep_depth;
}

/* Takes the room of one more copy, if ls_dense_advance would keep that in memory. */
static bool take_room(const ls_stepper *stepper, ls_task task, const ls_source *rows, uint64_t *room_bytes)
{
    const bool fits = ls_dense_fits(stepper, task, rows, *room_bytes);
    *room_bytes -= fits ? ls_min_u(ls_packed_bytes(rows->width, rows->height), *room_bytes) : 0;
    return fits;
}

/* The needs of rows that are held between intervals. */
static void estimate_held(const ls_outlook *outlook, ls_source rows, ls_estimate *needs)
{
    const ls_stepper *stepper = outlook->stepper;
    const uint64_t bytes = ls_packed_bytes(rows.width, rows.height);
    const bool copied_first = !rows.positional;
    rows.concurrent |= copied_first;
    rows.positional = true;
    const uint64_t all_room = ls_budget_room(stepper->ctx);
    uint64_t room = all_room;
    ls_task task = ls_task_for(&outlook->board->meta, outlook->generations);
    const bool in_memory = rows.in_memory || take_room(stepper, task, &rows, &room);
    needs->pass_generations =
        in_memory ? 0 : plan_for(stepper, task, &rows, LS_ACCESS_CONCURRENT, room, needs);
    const uint64_t pass =
        outlook->least_interval ? ls_max_u(outlook->least_interval, needs->pass_generations) : UINT64_MAX;
    task.generations = ls_min_u(outlook->interval, in_memory ? SHALLOW_TURN : pass);
    plan_for(stepper, task, &rows, LS_ACCESS_CONCURRENT, room, needs);

    /* In scratch, each interval writes a new copy before the old one goes. */
    const uint64_t intervals =
        task.generations ? ls_divide_up_u(outlook->least_generations, task.generations) : 0;
    const uint64_t own_copies =
        in_memory ? 1 : ls_min_u(2, ls_min_u(2, intervals) + copied_first + (outlook->least_interval > 0));
    const uint64_t copies = outlook->copies ? outlook->copies + copied_first : own_copies;
    for (uint64_t copy = in_memory; copy < copies; copy++)
        if (!take_room(stepper, task, &rows, &room))
            needs->scratch_bytes = ls_add_saturated(needs->scratch_bytes, bytes);
    needs->memory_bytes = ls_min_u(all_room, needs->memory_bytes + all_room - room);
    needs->resting_bytes = in_memory || !copies ? 0 : bytes;
    const uint64_t passes =
        ls_multiply_saturated(intervals, ls_add_saturated(needs->passes, outlook->reads_each));
    needs->passes = in_memory ? 1 : ls_add_saturated(passes, outlook->reads + copied_first);
}

/* Only the short first turn is certain. */
static void estimate_fading(ls_outlook outlook, ls_source rows, ls_estimate *needs)
{
    outlook.generations = outlook.least_generations = FADING_TURN;
    outlook.interval = ls_min_u(outlook.interval, FADING_TURN);
    estimate_held(&outlook, rows, needs);
}

static ls_estimate estimate(const ls_outlook *outlook)
{
    const ls_stepper *stepper = outlook->stepper;
    const ls_board *board = outlook->board;
    const ls_rect area = board->meta.area;
    const bool unbounded = ls_is_unbounded(board);
    const bool fades = outlook->activity.fades;
    ls_estimate needs = {
        .summary = board->meta.world.rule.reach > 1 || ls_grid_is_askew(&board->meta.world.grid) ? "dense"
                   : ls_grid_is_plane(&board->meta.world.grid) ? LS_PLANE_ENGINES
                                                               : "dense, or sparse once the board settles",
        .cost = cost_of(outlook) *
                (fades ? (FADING_TURN + 2 * CELL_MOVE_COST) / (double)outlook->generations : 1),
        .fits = unbounded
                    ? ls_budget_left(board->ctx) >= LS_MIB
                    : ls_store_fits(area.width, area.height, LS_STORE_BOARD, ls_budget_room(board->ctx)),
        .streams = streams(outlook),
        .grows = unbounded || fades,
        .threads = unbounded ? stepper->ctx->threads : 1,
        .passes = 1,
        .memory_bytes = unbounded && outlook->generations ? plane_bytes(board) : 0,
    };
    /* A board in another form must be copied first, as must rows that can be read only once. */
    ls_source rows =
        rows_of(board) ? *rows_of(board) : (ls_source){board->ctx, area.width, .height = area.height};
    ls_task task = ls_task_for(&board->meta, outlook->generations);
    if (needs.streams) {
        const ls_rect cone = ls_dense_cone(stepper, &task, &rows, outlook->window);
        rows.width = cone.width;
        rows.height = cone.height;
    }
    if (needs.streams && task.generations)
        plan_for(stepper, task, &rows, outlook->sink, ls_budget_room(board->ctx), &needs);
    else if (!unbounded && fades)
        estimate_fading(*outlook, rows, &needs);
    else if (!needs.streams && !unbounded && (task.generations || !rows.positional))
        estimate_held(outlook, rows, &needs);
    needs.wants_read_ahead = needs.streams && !rows.positional && !rows.head && !stepper->forced &&
                             !is_only_engine(board) && !cone_is_small(outlook) &&
                             is_long(outlook, outlook->generations);
    return needs;
}

/* Nothing crosses the halo within the turn, so dead edges beyond it do no harm. */
static lifesimd_status run_padded(ls_stepper *stepper, ls_board *board, uint64_t generations)
{
    const ls_meta *meta = &board->meta;
    const ls_rect padded = padded_area(board, generations);
    const ls_rect window = {padded.x - meta->area.x, padded.y - meta->area.y, padded.width, padded.height};
    ls_view view = ls_view_of(rows_of(board), window, &ls_grid_dead);
    ls_board next LS_CLOSED_AT_EXIT = {.ctx = board->ctx,
                                       .meta = {padded, meta->world, .generation = meta->generation}};
    ls_board_set_cells(&next, &ls_form_rows, &view.source);
    LS_TRY(ls_dense_advance(stepper, ls_task_for(meta, generations), &next));
    LS_TRY(ls_board_hold(&next));
    ls_board_take(board, &next);
    return LIFESIMD_OK;
}

static lifesimd_status run_turn(ls_stepper *stepper, ls_board *board, ls_turn *turn)
{
    const uint64_t generations =
        turn_length(stepper, board, turn->done,
                    turn->activity.fades ? ls_min_u(turn->generations, FADING_TURN) : turn->generations);
    LS_TRY(ls_is_unbounded(board) ? run_padded(stepper, board, generations)
                                  : ls_dense_advance(stepper, ls_task_for(&board->meta, generations), board));
    board->meta.generation += generations;
    return LIFESIMD_OK;
}

static lifesimd_status stream(ls_stepper *stepper, ls_board *board, uint64_t generations, ls_rect window,
                              ls_sink *sink)
{
    ls_source *rows = rows_of(board);
    if (generations == 0 && (ls_rect_equal(window, board->meta.area) || !rows->positional))
        ls_count_pass(rows);
    if (generations || !stepper->log)
        return ls_dense_window(stepper, ls_task_for(&board->meta, generations), rows, window, sink);
    ls_counter counter = ls_counter_of(board->ctx, rows->width, rows->height, sink);
    LS_TRY(ls_source_copy(rows, &counter.sink, 1));
    return ls_log_record(stepper->log, board->meta.generation, ls_counted(&counter));
}

const ls_engine ls_engine_dense = {"dense", &ls_form_rows, refusal, survey, estimate, run_turn, stream};
