#include "engine/hash/step.h"

#include "base/memory.h"
#include "board/tree/tree.h"
#include "engine/hash/tasks.h"

/* A collection may free a square that has only been guessed. */
static ls_hash_outcome pause_with(ls_hash_stepper *self, ls_hash_outcome outcome)
{
    for (size_t i = 0; i < self->for_squares->count; i++) {
        task *own = self->for_squares->tasks[i];
        for (size_t k = 0; k < key_count(own->stage); k++)
            own->slots[slot_of_key(own->stage, k)] = 0;
    }
    return outcome;
}

/* The live cells lie in the middle of the middle of the root, and travel at most an eighth of its side. So
 * they all end in its result. */
ls_hash_outcome ls_hash_continue(ls_hash_stepper *self, uint64_t results)
{
    if (!self->tree->root)
        return LS_HASH_DONE;
    if (ls_forest_prepare(self->forest) != LIFESIMD_OK)
        return LS_HASH_NO_ROOM;
    const ls_square_id root = self->root ? self->root : ls_root_at(self->tree, self->root_level);
    if (root == LS_NO_SQUARE)
        return LS_HASH_NO_ROOM;
    self->root = root;
    ls_square_id *result = result_of(self->forest, root, self->root_level, PARTIAL);
    if (*result == LS_NO_SQUARE)
        *result = ls_hash_add_task(self, root, self->root_level, PARTIAL);
    const uint64_t before = self->leaf_results + self->node_results;
    for (self->out_of_room = false; self->task_count;) {
        if (self->leaf_results + self->node_results - before >= results)
            return pause_with(self, LS_HASH_PAUSED);
        ls_hash_take_round(self);
        if (self->out_of_room)
            return pause_with(self, LS_HASH_NO_ROOM);
    }
    return ls_tree_set_root(self->tree, *result, self->root_level - 1) ? LS_HASH_DONE : LS_HASH_NO_ROOM;
}

static void drop_tasks(ls_hash_stepper *self)
{
    for (const task *own = self->tasks + 1; self->task_count; own++) {
        if (!own->node)
            continue;
        *result_of(self->forest, own->node, own->level, own->time) = LS_NO_SQUARE;
        self->task_count--;
    }
    self->root = self->active_count = 0;
    self->lookup_count = self->for_buckets->count = self->for_squares->count = 0;
    self->first_free = self->last_used = 0;
    self->ready_levels = 0;
    memset(self->ready, 0, sizeof self->ready);
}

static void forget_partial(ls_forest *forest, ls_square_id id, void *user)
{
    (void)user;
    ls_node_at(forest, id)->partial = LS_NO_SQUARE;
}

static void forget_both(ls_forest *forest, ls_square_id id, void *user)
{
    forget_partial(forest, id, user);
    ls_node_at(forest, id)->full = LS_NO_SQUARE;
}

lifesimd_status ls_hash_begin(ls_hash_stepper *self, uint64_t generations)
{
    ls_forest *forest = self->forest;
    drop_tasks(self);
    self->root_level = self->tree->level + 2;
    while (generations > (uint64_t)1 << (self->root_level - 3))
        self->root_level++;
    for (int32_t level = LOWEST_NODE; level <= self->root_level; level++) {
        const uint64_t count = generations % ((uint64_t)1 << (level - 2));
        if (count == forest->partial_counts[level])
            continue;
        /* The next tag would be one that an old result may still have. */
        if (forest->partial_tags[level] == UINT16_MAX) {
            if (!ls_forest_each(forest, LS_NODES, forget_partial, NULL))
                return forest->ctx->status;
            memset(forest->partial_tags, 0, sizeof forest->partial_tags);
        }
        forest->partial_counts[level] = count;
        forest->partial_tags[level]++;
    }
    return LIFESIMD_OK;
}

lifesimd_status ls_hash_open(ls_tree *tree, const ls_rule *rule, const ls_kernel *kernel,
                             ls_hash_stepper **stepper)
{
    ls_forest *forest = tree->forest;
    if (forest->rule.family && !ls_rules_equal(&forest->rule, rule) &&
        !ls_forest_each(forest, LS_NODES, forget_both, NULL))
        return forest->ctx->status;
    forest->rule = *rule;
    /* New pages would cost a short step more than its work. */
    if (!forest->workspace &&
        !(forest->workspace = ls_alloc(forest->ctx, sizeof **stepper + (MOST_TASKS + 1) * sizeof(task))))
        return LIFESIMD_ENOMEM;
    ls_hash_stepper *self = *stepper = forest->workspace;
    *self = (ls_hash_stepper){
        forest, tree, &forest->rule, kernel, .for_buckets = self->queues, self->queues + 1, self->queues + 2};
    return LIFESIMD_OK;
}

void ls_hash_close(ls_hash_stepper *self)
{
    drop_tasks(self);
}

/* A task that waits needs its slots. One that is active needs its keys too, and a ready one the results of
 * the stage before. */
void ls_hash_keep(const ls_hash_stepper *self, ls_collection *collection)
{
    ls_collection_keep(collection, self->root);
    for (const task *own = self->tasks + 1; own <= self->tasks + self->last_used; own++) {
        if (!own->node)
            continue;
        ls_collection_keep(collection, own->node);
        const size_t count = own->missing                                 ? slot_count(own->stage)
                             : own->stage == SECOND || own->stage == JOIN ? slot_count(own->stage - 1)
                                                                          : 0;
        for (size_t i = 0; i < count; i++)
            ls_collection_keep(collection, own->slots[i]);
    }
    const queue *const queues[] = {self->for_buckets, self->for_squares};
    for (size_t q = 0; q < LS_COUNT(queues); q++) {
        for (size_t i = 0; i < queues[q]->count; i++) {
            const task *own = queues[q]->tasks[i];
            for (size_t k = 0; own->stage != LEAF && k < 4 * key_count(own->stage); k++)
                ls_collection_keep(collection, own->keys[k / 4].ids[k % 4]);
        }
    }
}

ls_hash_work ls_hash_work_done(const ls_hash_stepper *self)
{
    return (ls_hash_work){self->leaf_results, self->node_results};
}

/* The first result that is missing stands for all of them. A stage that takes no time has no share. */
static double share_of(const ls_hash_stepper *self, const task *own)
{
    if (own->stage == LEAF || own->stage == JOIN)
        return own->stage == JOIN;
    const double count = (double)slot_count(own->stage);
    double done = 0;
    for (size_t i = 0; own->missing && i < slot_count(own->stage); i++) {
        if (own->slots[i] >= LS_SQUARE_END) {
            done =
                1 - own->missing / count * (1 - share_of(self, &self->tasks[own->slots[i] - LS_SQUARE_END]));
            break;
        }
    }
    const task other = {
        .level = own->level, .time = own->time, .stage = own->stage == FIRST ? SECOND : FIRST};
    return span_of_stage(self->forest, &other) == NO_TIME ? done : ((own->stage == SECOND) + done) / 2;
}

double ls_hash_share_done(const ls_hash_stepper *self)
{
    return self->task_count ? share_of(self, &self->tasks[1]) : 0;
}
