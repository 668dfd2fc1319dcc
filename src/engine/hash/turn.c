#include "engine/hash/turn.h"

#include "base/memory.h"
#include "board/tree/measure.h"
#include "engine/hash/step.h"

#include <math.h>

/* In the unit of ls_activity: a result, and each place of the forest in a collection. */
#define RESULT_COST 6e4
#define COLLECTION_COST 1e4
#define OTHER_RULE_FACTOR 2.0 /* For the results of leaves. */

#define KEPT_SHARE 0.5 /* Of the room that a collection could free, old results keep this much. */
#define FULL_SHARE 0.9 /* With more in use than this, the time would go in collections. */

#define PAYING_SHARE 0.75      /* A longer step pays if it brings the cost of a generation down to this. */
#define LEAST_POWER (1.0 / 64) /* Of the generations, that the cost of a run is taken to grow with. */

enum {
    FIRST_STEP = LS_LEAF_SIDE / 2,
    POLL_RESULTS = 1 << 14,
    /* A step that needs more collections may be losing results before it has done with them. */
    FEW_COLLECTIONS = 8,
};

/* How a step went. */
typedef struct {
    uint64_t generations;
    bool finished;
    uint32_t collections;
    double cost;
} attempt;

typedef struct {
    ls_board *board;
    ls_tree *tree;
    ls_turn *turn;
    ls_hash_stepper *hash;
    double collecting_cost;
    double cost_at_collection; /* All the cost at the last one in this step, or -1. */
    double reported_cost;
    uint64_t reported_leaves;
    uint64_t call_first; /* The generation at which this call of ls_advance began. */
} turn_state;

static double cost_of(const turn_state *self)
{
    const ls_hash_work work = ls_hash_work_done(self->hash);
    const double leaf_factor = ls_rule_is_life(&self->board->meta.world.rule) ? 1 : OTHER_RULE_FACTOR;
    return RESULT_COST * (leaf_factor * (double)work.leaves + (double)work.nodes) + self->collecting_cost;
}

/* Each step is twice as long as the last and may cost no more, so generations say little of the work that is
 * left. The cost is taken to grow as some power of the generations, which the present step shows. */
static double cost_ahead(const ls_turn *turn, double done, double generation_cost)
{
    const double all = (double)turn->done + (double)turn->generations;
    const double power = fmax(fmin(generation_cost * done / turn->cost, 1), LEAST_POWER);
    return turn->cost * (pow(all / done, power) - 1);
}

/* New work takes its share of the progress that is left, so the progress never stands still or goes back. */
static void report_progress(turn_state *self, double step_cost, double step_generations)
{
    ls_turn *turn = self->turn;
    const uint64_t leaves = ls_hash_work_done(self->hash).leaves;
    const double more = cost_of(self) - self->reported_cost;
    const double done = (double)(self->board->meta.generation - self->call_first);
    const double left = (double)turn->done + (double)turn->generations - done - turn->steps_ahead;
    turn->cost += more;
    double steps = 0;
    if (more > 0 && step_generations > 0)
        steps =
            left * more / (more + cost_ahead(turn, done + step_generations, step_cost / step_generations));
    turn->steps_ahead += steps;
    ls_progress_add(self->board->ctx, steps,
                    (double)(leaves - self->reported_leaves) * LS_LEAF_SIDE * LS_LEAF_SIDE * FIRST_STEP);
    self->reported_leaves = leaves;
    self->reported_cost += more;
}

/* *crowded says that what the step needs leaves too little room, or that it has got no further since the
 * last collection. */
static lifesimd_status collect(turn_state *self, bool *crowded)
{
    ls_forest *forest = self->tree->forest;
    ls_collection collection = ls_collection_begin(forest);
    ls_hash_keep(self->hash, &collection);
    const double needed = ls_collection_share(&collection);
    *crowded = needed > FULL_SHARE || cost_of(self) == self->cost_at_collection;
    self->collecting_cost +=
        COLLECTION_COST * (double)(forest->pools[LS_NODES].capacity + forest->pools[LS_LEAVES].capacity);
    self->cost_at_collection = cost_of(self);
    return ls_collection_end(&collection, needed + (1 - needed) * KEPT_SHARE);
}

/* Whether a step has many collections, and costs so many times more for each generation than the last did. */
static bool is_wasteful(const ls_forest *forest, const attempt *step, double times)
{
    return step->generations > FIRST_STEP && step->collections > FEW_COLLECTIONS &&
           step->cost > times * forest->generation_cost * (double)step->generations;
}

/* It gives the step up if there is no room, or if shorter ones would be far quicker. */
static lifesimd_status try_step(turn_state *self, attempt *step)
{
    const double before = cost_of(self);
    self->cost_at_collection = -1;
    LS_TRY(ls_hash_begin(self->hash, step->generations));
    for (bool crowded = false; !crowded && !is_wasteful(self->tree->forest, step, 2);) {
        const ls_hash_outcome outcome = ls_hash_continue(self->hash, POLL_RESULTS);
        step->finished = outcome == LS_HASH_DONE;
        step->cost = cost_of(self) - before;
        report_progress(self, step->cost,
                        (step->finished ? 1 : ls_hash_share_done(self->hash)) * (double)step->generations);
        if (step->finished)
            break;
        LS_TRY(ls_poll(self->board->ctx));
        LS_TRY(outcome == LS_HASH_NO_ROOM ? collect(self, &crowded) : LIFESIMD_OK);
        step->collections += outcome == LS_HASH_NO_ROOM;
    }
    return LIFESIMD_OK;
}

/* Steps grow while there is room, and beyond that for as long as it makes generations much cheaper. */
static void choose_next_step(ls_forest *forest, const attempt *step)
{
    const double generation_cost = step->cost / (double)step->generations;
    if (!step->finished || is_wasteful(forest, step, 1))
        forest->step = ls_max_u(ls_power_of_two_within(step->generations) / 2, 1);
    else if (step->generations == forest->step &&
             (step->collections <= 1 || generation_cost < PAYING_SHARE * forest->generation_cost))
        forest->step = ls_min_u(2 * forest->step, LS_LONGEST_HASH_STEP);
    if (step->finished)
        forest->generation_cost = generation_cost;
}

/* Accepts the tree's new root, or puts the old one back if a cell has left the plane. */
static lifesimd_status end_step(turn_state *self, ls_tree before, uint64_t generations)
{
    ls_context *ctx = self->board->ctx;
    ls_rect area = ls_square_rect(ls_tree_root(self->tree));
    if (!ls_rect_holds(LS_PLANE, area) &&
        (ls_tree_box(self->tree, &area) != LIFESIMD_OK || !ls_rect_holds(LS_PLANE, area))) {
        *self->tree = before;
        return ctx->status != LIFESIMD_OK ? ctx->status : ls_refuse_escape(ctx);
    }
    self->board->meta.area = area;
    self->board->meta.generation += generations;
    const double ahead = self->turn->steps_ahead;
    self->turn->steps_ahead = fmax(ahead - (double)generations, 0);
    ls_progress_add(ctx, fmax((double)generations - ahead, 0), 0);
    return ls_poll(ctx);
}

static lifesimd_status take_steps(turn_state *self, ls_stepper *stepper, double most_cost)
{
    const ls_meta *meta = &self->board->meta;
    const uint64_t end = meta->generation + self->turn->generations;
    ls_forest *forest = self->tree->forest;
    forest->step = forest->step ? forest->step : FIRST_STEP;
    for (attempt step = {0}; meta->generation < end && (!step.finished || cost_of(self) < most_cost);) {
        LS_TRY(ls_log_board(stepper->log, self->board));
        step = (attempt){.generations = ls_min_u(ls_min_u(forest->step, end - meta->generation),
                                                 ls_log_distance(stepper->log, meta->generation))};
        const ls_tree before = *self->tree;
        LS_TRY(try_step(self, &step));
        choose_next_step(forest, &step);
        self->turn->outgrown = !step.finished && step.generations == 1;
        if (self->turn->outgrown)
            break;
        LS_TRY(step.finished ? end_step(self, before, step.generations) : LIFESIMD_OK);
    }
    return LIFESIMD_OK;
}

lifesimd_status ls_hash_take_steps(ls_stepper *stepper, ls_board *board, ls_turn *turn, double most_cost,
                                   double *cost)
{
    turn_state self = {board, ls_board_cells(board, &ls_form_tree), turn,
                       .call_first = board->meta.generation - turn->done};
    LS_TRY(ls_hash_open(self.tree, &board->meta.world.rule, stepper->kernel, &self.hash));
    const lifesimd_status status = take_steps(&self, stepper, most_cost);
    *cost = cost_of(&self);
    ls_hash_close(self.hash);
    return status;
}
