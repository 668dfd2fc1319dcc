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

enum {
    FIRST_STEP = LS_LEAF_SIDE / 2,
    POLL_RESULTS = 1 << 14,
    /* A step that needs more collections loses results before it has done with them. */
    MOST_COLLECTIONS = 4,
};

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

/* Generations say little of the time that is left, since each step is twice as long as the last and may cost
 * no more. So the cost is taken to grow as some power of the generations, which the present step shows. */
static void report_progress(turn_state *self, double step_cost, double step_generations)
{
    ls_turn *turn = self->turn;
    const ls_hash_work work = ls_hash_work_done(self->hash);
    const double more = cost_of(self) - self->reported_cost;
    turn->cost += more;
    const double all = (double)turn->done + (double)turn->generations;
    const double done = (double)(self->board->meta.generation - self->call_first) + step_generations;
    const double power = fmax(fmin(step_cost / turn->cost * done / step_generations, 1), 1.0 / 64);
    const double rest = turn->cost * (pow(all / done, power) - 1);
    const double credited = (double)(self->board->meta.generation - self->call_first) + turn->steps_ahead;
    const double steps = more > 0 && step_generations > 0 ? (all - credited) * more / (more + rest) : 0;
    turn->steps_ahead += steps;
    ls_progress_add(self->board->ctx, steps,
                    (double)(work.leaves - self->reported_leaves) * LS_LEAF_SIDE * LS_LEAF_SIDE * FIRST_STEP);
    self->reported_leaves = work.leaves;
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

/* *collections is UINT32_MAX if the step was given up for lack of room. */
static lifesimd_status try_step(turn_state *self, uint64_t generations, uint32_t *collections)
{
    const double before = cost_of(self);
    *collections = 0;
    self->cost_at_collection = -1;
    LS_TRY(ls_hash_begin(self->hash, generations));
    for (;;) {
        const ls_hash_outcome outcome = ls_hash_continue(self->hash, POLL_RESULTS);
        const double share = outcome == LS_HASH_DONE ? 1 : ls_hash_share_done(self->hash);
        report_progress(self, cost_of(self) - before, share * (double)generations);
        if (outcome == LS_HASH_DONE)
            return LIFESIMD_OK;
        LS_TRY(ls_poll(self->board->ctx));
        bool crowded = false;
        LS_TRY(outcome == LS_HASH_NO_ROOM ? collect(self, &crowded) : LIFESIMD_OK);
        *collections += outcome == LS_HASH_NO_ROOM;
        if (crowded || (generations > FIRST_STEP && *collections > 4 * MOST_COLLECTIONS)) {
            *collections = UINT32_MAX;
            return LIFESIMD_OK;
        }
    }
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
    uint64_t *length = &self->tree->forest->step;
    *length = *length ? *length : FIRST_STEP;
    for (bool stepped = false; meta->generation < end && (!stepped || cost_of(self) < most_cost);) {
        LS_TRY(ls_log_board(stepper->log, self->board));
        const uint64_t generations = ls_min_u(ls_min_u(*length, end - meta->generation),
                                              ls_log_distance(stepper->log, meta->generation));
        const ls_tree before = *self->tree;
        uint32_t collections = 0;
        LS_TRY(try_step(self, generations, &collections));
        stepped = collections != UINT32_MAX;
        self->turn->outgrown = !stepped && generations == 1;
        if (self->turn->outgrown)
            break;
        if (collections > MOST_COLLECTIONS)
            *length = ls_max_u(ls_power_of_two_within(generations) / 2,
                               stepped ? ls_min_u(*length, FIRST_STEP) : 1);
        else if (generations == *length && collections <= MOST_COLLECTIONS / 4)
            *length = ls_min_u(2 * *length, LS_LONGEST_HASH_STEP);
        LS_TRY(stepped ? end_step(self, before, generations) : LIFESIMD_OK);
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
