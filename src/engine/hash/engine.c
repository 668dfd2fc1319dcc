/* The hash engine as a row of the table. Nothing tells its speed but running it, so it is tried where the
 * other engines would take long, and stays until it has fallen too far behind them. */
#include "engine/engine.h"

#include "base/memory.h"
#include "board/copy.h"
#include "engine/hash/survey.h"
#include "engine/hash/turn.h"

#include <math.h>

/* All trials together may lose this share of what the rest of the run would cost without them. */
#define LOST_SHARE 0.2
#define LEAST_TRIAL_COST 5e7 /* Any trial may lose this much. */
#define BUSY_SHARE 0.7       /* A pattern is busy if so much of its box is changing. */

/* A survey is made after steps that have cost so much, which is some eight times its own cost. */
#define COST_BETWEEN_SURVEYS 2.4e8
#define LEAST_TURN_COST 3e7
#define MOST_TURN_COST 8e9

#define TREE_BYTES_PER_CELL 0.5 /* Of an occupied area in which nothing repeats, for two generations. */
#define LEAST_ROOM_BYTES LS_MIB /* For the tasks and the first results. */

enum {
    /* A trial loses no more than so many generations of its rival, and more as the run goes on. Where most
     * cells change, a pattern is either regular, and wins at once, or it is a young soup. */
    LOST_GENERATIONS = 4096,
    LOST_BUSY_GENERATIONS = 64,

    /* After a lost trial, the run goes on until it has doubled, and at least so long. A soup takes longer. */
    LEAST_WAIT = 1024,
    LEAST_BUSY_WAIT = 4096,
};

static ls_refusal refusal(const ls_board *board)
{
    const char *why = NULL;
    if (!ls_grid_is_plane(&board->meta.world.grid))
        why = "runs only on the infinite plane; give --edges infinite, or leave out --engine";
    else if (board->meta.world.rule.reach > 1)
        why = LS_RANGE_REFUSAL;
    return (ls_refusal){LIFESIMD_EUNSUPPORTED, .why = why};
}

static bool survey(ls_outlook *outlook)
{
    const ls_stepper *stepper = outlook->stepper;
    const ls_trial *trial = &stepper->trial;
    if (!stepper->forced && !trial->is_losing && trial->unsurveyed_cost < COST_BETWEEN_SURVEYS &&
        !refusal(outlook->board).why)
        return false;
    if (outlook->board->meta.world.rule.reach == 1)
        outlook->activity = ls_sample_tree(stepper, outlook->board);
    return true;
}

static ls_estimate estimate(const ls_outlook *outlook)
{
    const ls_board *board = outlook->board;
    const ls_trial *trial = &outlook->stepper->trial;
    const bool is_tree = ls_board_form(board) == &ls_form_tree;
    const double bytes = is_tree ? 0 : TREE_BYTES_PER_CELL * outlook->activity.occupied_cells;
    /* A trial must be able to afford the way there and back. */
    const double stake =
        (trial->lost_before + LEAST_TRIAL_COST + 2 * ls_move_cost(outlook->activity.occupied_cells)) /
        LOST_SHARE;
    const bool waits = outlook->stepper->stepped < trial->next_at;
    const double ahead = (double)ls_run_ahead(outlook->stepper, board, outlook->generations);
    return (ls_estimate){
        .summary = LS_PLANE_ENGINES,
        .cost = is_tree ? (trial->is_losing ? trial->cost : 0)
                : waits ? INFINITY
                        : stake / fmax(ahead, 1),
        .fits = bytes + LEAST_ROOM_BYTES < (double)ls_budget_spare(board->ctx),
        .grows = true,
        .threads = 1,
        .passes = 1,
        .memory_bytes = bytes < 0x1p64 ? (uint64_t)bytes : UINT64_MAX,
    };
}

/* Another form may need the memory that the results take. */
static lifesimd_status give_up(ls_trial *trial, ls_board *board, uint64_t stepped, double cost)
{
    const uint64_t wait = ls_max_u(stepped, trial->is_busy ? LEAST_BUSY_WAIT : LEAST_WAIT);
    *trial = (ls_trial){.is_losing = true,
                        .cost = cost,
                        .lost_before = trial->lost_before + trial->lost,
                        .next_at = ls_add_saturated(stepped, wait)};
    return ls_board_shrink(board, board->ctx->budget_bytes);
}

static double allowed_loss(const ls_stepper *stepper, const ls_board *board, const ls_turn *turn)
{
    const ls_trial *trial = &stepper->trial;
    const double most =
        (trial->is_busy ? LOST_BUSY_GENERATIONS : LOST_GENERATIONS) + (double)stepper->stepped / 2;
    const double ahead = (double)ls_run_ahead(stepper, board, turn->generations);
    return LEAST_TRIAL_COST + fmin(trial->rival_cost * most,
                                   fmax(trial->rival_cost * LOST_SHARE * ahead - trial->lost_before, 0));
}

static lifesimd_status run_turn(ls_stepper *stepper, ls_board *board, ls_turn *turn)
{
    ls_trial *trial = &stepper->trial;
    const ls_rect area = board->meta.area;
    if (turn->rival_cost > 0) {
        trial->rival_cost = turn->rival_cost;
        trial->is_busy |=
            turn->activity.changing_cells > BUSY_SHARE * (double)area.width * (double)area.height;
        trial->unsurveyed_cost = 0;
    }
    trial->is_losing = false;
    const double allowed = allowed_loss(stepper, board, turn);
    const uint64_t first = board->meta.generation;
    double cost = 0;
    LS_TRY(ls_hash_take_steps(
        stepper, board, turn,
        stepper->forced ? INFINITY : fmin(fmax((allowed - trial->lost) / 2, LEAST_TURN_COST), MOST_TURN_COST),
        &cost));
    LS_TRY(ls_board_hold(board));
    const double generations = (double)(board->meta.generation - first);
    trial->unsurveyed_cost += cost;
    trial->lost = fmax(trial->lost + cost - trial->rival_cost * generations, 0);
    if (stepper->forced)
        return turn->outgrown ? ls_budget_refuse(board->ctx) : LIFESIMD_OK;
    /* A tree that was read from a file has no rival until its first survey. */
    if (trial->rival_cost == 0 && !turn->outgrown) {
        trial->lost = 0;
        return LIFESIMD_OK;
    }
    return turn->outgrown || trial->lost > allowed
               ? give_up(trial, board, stepper->stepped + board->meta.generation - first,
                         cost / fmax(generations, 1))
               : LIFESIMD_OK;
}

const ls_engine ls_engine_hash = {"hash", &ls_form_tree, refusal, survey, estimate, .run = run_turn};
