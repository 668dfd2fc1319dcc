/* A node's result takes two stages. Its 4 x 4 grandchildren make nine overlapping squares, whose results are
 * 3 x 3. Those make four squares, whose results are joined. In a full result, both stages are full. A partial
 * one needs no power of two: its first stage is full or takes no time, by one bit of the count, and its
 * second is partial for the bits below.
 *
 * Nearly all the time would go in waiting for memory, since each lookup reads a bucket and then a square. So
 * this is no recursion. Each missing result is a task, many are under way at once, and each round moves them
 * all on by one read, which the round before has prefetched. */
#ifndef LS_HASH_TASKS_H
#define LS_HASH_TASKS_H

#include "board/tree/forest.h"

enum {
    LOWEST_NODE = LS_LEAF_LEVEL + 1,
    MOST_SQUARES = 9, /* In a stage. */
    MOST_KEYS = 5,    /* Those of them that must be looked up. */
    MOST_ACTIVE = 24,
    /* Beyond so many tasks, only one is active at a time. As the lowest goes first, each level then adds at
     * most one stage's worth. */
    MANY_TASKS = 2000,
    MOST_TASKS = MANY_TASKS + MOST_SQUARES * (MOST_ACTIVE + LS_TREE_LEVELS),
    SLOT_BITS = 4,
};

typedef enum { NO_TIME, PARTIAL, FULL } span;

/* A task of the lowest level has only the last of these, in which it steps its leaves. */
typedef enum { FIRST, SECOND, JOIN, LEAF } stage;

/* Tasks count from 1. A link names one that waits, and the slot of its stage that it waits for. */
typedef uint16_t task_id, task_link;
_Static_assert(MOST_TASKS < UINT16_MAX >> SLOT_BITS, "a link has room for both");

typedef struct {
    union {
        ls_quarters keys[MOST_KEYS];
        ls_leaf leaf;
    };
    /* For each slot of the stage: its square while that is looked up, and then that square's result. */
    ls_square_id slots[MOST_SQUARES];
    ls_square_id node; /* 0 in a free task. */
    task_link next_waiter[MOST_SQUARES], first_waiter;
    task_id next; /* Among the ready tasks of its level, or the free ones. */
    uint8_t level, time, stage, missing;
} __attribute__((aligned(64))) task;

/* A lookup whose bucket has been prefetched. */
typedef struct {
    uint64_t hash;
    ls_square_id *guess;
    ls_square_kind kind;
} lookup;

typedef struct {
    size_t count;
    task *tasks[MOST_ACTIVE];
} queue;

/* The state of a step. */
typedef struct ls_hash_stepper {
    ls_forest *forest;
    ls_tree *tree;
    const ls_rule *rule;
    const ls_kernel *kernel;
    uint64_t leaf_results, node_results;
    bool out_of_room;

    int32_t root_level;
    ls_square_id root; /* 0 until it has been made. */

    uint32_t task_count, active_count;
    task_id first_free, last_used;
    uint64_t ready_levels;
    task_id ready[LS_TREE_LEVELS];

    /* An active task waits for its buckets, or for the squares that those point to, or has them all. */
    queue *for_buckets, *for_squares, *fetched;
    queue queues[3];
    size_t lookup_count;
    lookup lookups[MOST_KEYS * MOST_ACTIVE + 1];

    task tasks[];
} ls_hash_stepper;

static inline size_t slot_count(stage at)
{
    return at == FIRST ? MOST_SQUARES : at == SECOND ? 4 : 1;
}

static inline size_t key_count(stage at)
{
    return at == FIRST ? MOST_KEYS : slot_count(at);
}

/* The first stage's corners are the node's children, and need no lookup. */
static inline size_t slot_of_key(stage at, size_t key)
{
    static const uint8_t others[MOST_KEYS] = {1, 3, 4, 5, 7};
    return at == FIRST ? others[key] : key;
}

/* While a task makes a result, the node has the task's number in its place, above LS_SQUARE_END. */
static inline ls_square_id *result_of(const ls_forest *forest, ls_square_id id, int32_t level, span time)
{
    ls_tree_node *node = ls_node_at(forest, id);
    node->used_at = forest->clock;
    if (time == FULL)
        return &node->full;
    if (node->partial_tag != forest->partial_tags[level])
        node->partial = LS_NO_SQUARE;
    node->partial_tag = forest->partial_tags[level];
    return &node->partial;
}

static inline span span_of_stage(const ls_forest *forest, const task *own)
{
    if (own->time == FULL)
        return FULL;
    if (own->stage == FIRST)
        return forest->partial_counts[own->level] >> (own->level - 3) ? FULL : NO_TIME;
    return forest->partial_counts[own->level - 1] ? PARTIAL : NO_TIME;
}

/* Makes a task ready, and returns what stands for its result meanwhile. */
ls_square_id ls_hash_add_task(ls_hash_stepper *self, ls_square_id node, int32_t level, span time);

/* Sets out_of_room if a square could not be made. The round can then be taken again. */
void ls_hash_take_round(ls_hash_stepper *self);

#endif
