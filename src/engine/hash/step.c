/* A node's result takes two stages. Its 4 x 4 grandchildren make nine overlapping squares, whose results are
 * 3 x 3. Those make four squares, whose results are joined. In a full result, both stages are full. A partial
 * one needs no power of two: its first stage is full or takes no time, by one bit of the count, and its
 * second is partial for the bits below.
 *
 * Nearly all the time would go in waiting for memory, since each lookup reads a bucket and then a square. So
 * this is no recursion. Each missing result is a task, many are under way at once, and each round moves them
 * all on by one read, which the round before has prefetched. */
#include "engine/hash/step.h"

#include "base/memory.h"
#include "board/tree/tree.h"

#define INLINE static inline __attribute__((always_inline))
#define UNROLL _Pragma("GCC unroll 9")

enum {
    LOWEST_NODE = LS_LEAF_LEVEL + 1,
    MOST_SQUARES = 9, /* In a stage. */
    MOST_KEYS = 5,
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

struct ls_hash_stepper {
    ls_forest *forest;
    ls_tree *tree;
    const ls_rule *rule;
    const ls_kernel *kernel;
    ls_hash_work work;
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
};

INLINE size_t slot_count(stage at)
{
    return at == FIRST ? MOST_SQUARES : at == SECOND ? 4 : 1;
}

INLINE size_t key_count(stage at)
{
    return at == FIRST ? MOST_KEYS : slot_count(at);
}

/* The first stage's corners are the node's children, and need no lookup. */
INLINE size_t slot_of_key(stage at, size_t key)
{
    return at == FIRST ? 0x75431 >> 4 * key & 0xf : key;
}

/* While a task makes a result, the node has the task's number in its place, above LS_SQUARE_END. */
INLINE ls_square_id *result_of(const ls_forest *forest, ls_square_id id, int32_t level, span time)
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

INLINE span span_of_stage(const ls_forest *forest, const task *own)
{
    if (own->time == FULL)
        return FULL;
    if (own->stage == FIRST)
        return forest->partial_counts[own->level] >> (own->level - 3) ? FULL : NO_TIME;
    return forest->partial_counts[own->level - 1] ? PARTIAL : NO_TIME;
}

INLINE void make_ready(ls_hash_stepper *self, task *own)
{
    own->next = self->ready[own->level];
    self->ready[own->level] = (task_id)(own - self->tasks);
    self->ready_levels |= (uint64_t)1 << own->level;
}

INLINE ls_square_id add_task(ls_hash_stepper *self, ls_square_id node, int32_t level, span time)
{
    const task_id id = self->first_free ? self->first_free : ++self->last_used;
    task *own = &self->tasks[id];
    self->first_free = self->first_free ? own->next : 0;
    self->task_count++;
    own->node = node;
    own->first_waiter = 0;
    own->level = (uint8_t)level;
    own->time = (uint8_t)time;
    own->stage = level == LOWEST_NODE ? LEAF : FIRST;
    own->missing = 0;
    make_ready(self, own);
    UNROLL
    for (size_t i = 0; i < 4; i++) {
        const ls_square_id child = ls_node_at(self->forest, node)->children.ids[i];
        const uint8_t *square =
            ls_square_at(self->forest, level == LOWEST_NODE ? LS_LEAVES : LS_NODES, child);
        __builtin_prefetch(square);
        if (level == LOWEST_NODE)
            __builtin_prefetch(square + 64);
    }
    return LS_SQUARE_END + id;
}

INLINE void finish(ls_hash_stepper *self, task *own, ls_square_id result)
{
    ls_tree_node *node = ls_node_at(self->forest, own->node);
    *(own->time == FULL ? &node->full : &node->partial) = result;
    for (task_link link = own->first_waiter; link;) {
        task *waiter = &self->tasks[link >> SLOT_BITS];
        const uint32_t slot = link % (1U << SLOT_BITS);
        waiter->slots[slot] = result;
        link = waiter->next_waiter[slot];
        if (--waiter->missing == 0) {
            waiter->stage++;
            make_ready(self, waiter);
        }
    }
    self->work.leaves += own->stage == LEAF;
    self->work.nodes += own->stage != LEAF;
    own->node = 0;
    own->next = self->first_free;
    self->first_free = (task_id)(own - self->tasks);
    self->task_count--;
    self->active_count--;
}

/* Prefetches the bucket of one key. An empty square needs no lookup, but a branch could not be predicted. */
INLINE void seek(ls_hash_stepper *self, size_t *count, ls_square_kind kind, const void *key, bool is_live,
                 ls_square_id *guess)
{
    const uint64_t hash = ls_key_hash(kind, key);
    __builtin_prefetch(ls_first_bucket(&self->forest->pools[kind], hash));
    *guess = 0;
    self->lookups[*count] = (lookup){hash, guess, kind};
    *count += is_live;
}

/* Two ids as one word, in the order of memory. Keys are put together in registers, since a wide load of
 * narrow stores would stall. */
typedef uint64_t id_pair;

INLINE id_pair pair_of(ls_square_id first, ls_square_id second)
{
    return first | (id_pair)second << 32;
}

INLINE id_pair between(id_pair left, id_pair right)
{
    return left >> 32 | right << 32;
}

INLINE void seek_nodes(ls_hash_stepper *self, task *own, stage at, id_pair keys[][2])
{
    size_t count = self->lookup_count;
    UNROLL
    for (size_t i = 0; i < key_count(at); i++) {
        memcpy(own->keys[i].ids, &keys[i][0], sizeof(id_pair));
        memcpy(own->keys[i].ids + 2, &keys[i][1], sizeof(id_pair));
        seek(self, &count, LS_NODES, keys[i], keys[i][0] | keys[i][1], &own->slots[slot_of_key(at, i)]);
    }
    self->lookup_count = count;
    self->for_buckets->tasks[self->for_buckets->count++] = own;
}

/* The results of a stage that takes no time are the middles of its squares. */
static bool take_middles(ls_hash_stepper *self, task *own, const ls_square_id *grid, size_t side)
{
    ls_square_id middles[MOST_SQUARES];
    const size_t count = (side - 1) * (side - 1);
    for (size_t i = 0; i < count; i++) {
        const ls_square_id *corner = grid + i / (side - 1) * side + i % (side - 1);
        const ls_quarters key = {{corner[0], corner[1], corner[side], corner[side + 1]}};
        middles[i] = corner[0] | corner[1] | corner[side] | corner[side + 1]
                         ? ls_make_middle(self->forest, key, own->level - 1)
                         : 0;
        if (middles[i] == LS_NO_SQUARE) {
            self->out_of_room = true;
            self->active_count--;
            make_ready(self, own);
            return false;
        }
    }
    memcpy(own->slots, middles, count * sizeof *middles);
    own->stage++;
    return true;
}

static void step_leaves(ls_hash_stepper *self, task *own)
{
    const ls_forest *forest = self->forest;
    const ls_square_id *ids = ls_node_at(forest, own->node)->children.ids;
    const ls_leaf *const quarters[] = {ls_leaf_at(forest, ids[0]), ls_leaf_at(forest, ids[1]),
                                       ls_leaf_at(forest, ids[2]), ls_leaf_at(forest, ids[3])};
    const uint64_t generations = own->time == FULL ? LS_LEAF_SIDE / 2 : forest->partial_counts[LOWEST_NODE];
    self->rule->family->step_leaves(self->rule, self->kernel, quarters, (int32_t)generations, &own->leaf);
    seek(self, &self->lookup_count, LS_LEAVES, &own->leaf,
         !ls_keys_equal(LS_LEAVES, &own->leaf, &forest->empty_leaf), own->slots);
    self->for_buckets->tasks[self->for_buckets->count++] = own;
}

/* In these, the slots have the results of the stage before. */
INLINE void begin_join(ls_hash_stepper *self, task *own)
{
    const ls_square_id *from = own->slots;
    seek_nodes(self, own, JOIN, (id_pair[][2]){{pair_of(from[0], from[1]), pair_of(from[2], from[3])}});
}

static void begin_second(ls_hash_stepper *self, task *own)
{
    const ls_square_id *from = own->slots;
    if (span_of_stage(self->forest, own) == NO_TIME) {
        if (take_middles(self, own, from, 3))
            begin_join(self, own);
        return;
    }
    id_pair pairs[6];
    UNROLL
    for (size_t i = 0; i < 6; i++)
        pairs[i] = pair_of(from[i + i / 2], from[i + i / 2 + 1]);
    seek_nodes(self, own, SECOND,
               (id_pair[][2]){
                   {pairs[0], pairs[2]}, {pairs[1], pairs[3]}, {pairs[2], pairs[4]}, {pairs[3], pairs[5]}});
}

static void begin_first(ls_hash_stepper *self, task *own)
{
    const ls_forest *forest = self->forest;
    const ls_quarters children = ls_node_at(forest, own->node)->children;
    id_pair grid[4][2]; /* The grandchildren, by rows. */
    UNROLL
    for (size_t i = 0; i < 4; i++) {
        const ls_square_id *from = ls_node_at(forest, children.ids[i])->children.ids;
        memcpy(&grid[i / 2 * 2][i % 2], from, sizeof(id_pair));
        memcpy(&grid[i / 2 * 2 + 1][i % 2], from + 2, sizeof(id_pair));
        own->slots[i / 2 * 6 + i % 2 * 2] = children.ids[i];
    }
    if (span_of_stage(forest, own) == NO_TIME) {
        ls_square_id ids[16];
        memcpy(ids, grid, sizeof ids);
        if (take_middles(self, own, ids, 4))
            begin_second(self, own);
        return;
    }
    id_pair middle[4];
    UNROLL
    for (size_t y = 0; y < 4; y++)
        middle[y] = between(grid[y][0], grid[y][1]);
    seek_nodes(self, own, FIRST,
               (id_pair[][2]){{middle[0], middle[1]},
                              {grid[1][0], grid[2][0]},
                              {middle[1], middle[2]},
                              {grid[1][1], grid[2][1]},
                              {middle[2], middle[3]}});
}

/* Guesses each square from its bucket, and prefetches it. */
INLINE void read_buckets(ls_hash_stepper *self)
{
    const ls_forest *forest = self->forest;
    for (const lookup *each = self->lookups, *end = each + self->lookup_count; each < end; each++) {
        const ls_bucket *bucket = ls_first_bucket(&forest->pools[each->kind], each->hash);
        const uint32_t slots = ls_candidates(bucket, each->hash);
        const ls_square_id id =
            bucket->ids[__builtin_ctz(slots | 1U << (LS_BUCKET_SLOTS - 1))] & -(uint32_t)(slots != 0);
        const uint8_t *square = ls_square_at(forest, each->kind, id);
        __builtin_prefetch(square);
        __builtin_prefetch(square + 64 * (size_t)each->kind);
        *each->guess = id;
    }
    self->lookup_count = 0;
}

/* Checks the guesses, and finds or makes the squares that they have missed. */
INLINE bool find_squares(ls_forest *forest, task *own, stage at)
{
    const ls_square_kind kind = at == LEAF ? LS_LEAVES : LS_NODES;
    uint32_t wrong = 0;
    UNROLL
    for (size_t i = 0; i < key_count(at); i++)
        wrong |= (uint32_t)!ls_keys_equal(kind, ls_square_at(forest, kind, own->slots[slot_of_key(at, i)]),
                                          &own->keys[i])
                 << i;
    for (; wrong; wrong &= wrong - 1) {
        const size_t i = (size_t)__builtin_ctz(wrong);
        const ls_square_id id = ls_forest_find(forest, kind, &own->keys[i], ls_key_hash(kind, &own->keys[i]));
        if (id == LS_NO_SQUARE)
            return false;
        own->slots[slot_of_key(at, i)] = id;
    }
    return true;
}

/* Replaces the squares of a stage by their results. It returns false if it must wait for some. */
INLINE bool read_results(ls_hash_stepper *self, task *own, stage at)
{
    ls_forest *forest = self->forest;
    const span time = span_of_stage(forest, own);
    const int32_t level = own->level - 1;
    const uint8_t clock = forest->clock;
    uint32_t others = 0;
    if (time == FULL) {
        UNROLL
        for (size_t i = 0; i < slot_count(at); i++) {
            ls_tree_node *node = ls_node_at(forest, own->slots[i]);
            const ls_square_id result = node->full;
            const uint32_t missing = result >= LS_SQUARE_END;
            node->used_at = clock;
            others |= missing << i;
            own->slots[i] ^= (own->slots[i] ^ result) & (missing - 1);
        }
    } else {
        for (size_t i = 0; i < slot_count(at); i++)
            others |= (uint32_t)(own->slots[i] != 0) << i;
    }
    for (; others; others &= others - 1) {
        const int32_t i = __builtin_ctz(others);
        ls_square_id *result = result_of(forest, own->slots[i], level, time);
        if (*result >= LS_SQUARE_END) {
            if (*result == LS_NO_SQUARE)
                *result = add_task(self, own->slots[i], level, time);
            task *maker = &self->tasks[*result - LS_SQUARE_END];
            own->next_waiter[i] = maker->first_waiter;
            maker->first_waiter = (task_link)((own - self->tasks) << SLOT_BITS | i);
            own->missing++;
        }
        own->slots[i] = *result;
    }
    self->active_count -= own->missing != 0;
    own->stage += !own->missing;
    return !own->missing;
}

/* Returns false if there is no room. */
INLINE bool end_stage(ls_hash_stepper *self, task *own, stage at)
{
    if (!find_squares(self->forest, own, at))
        return false;
    if (at == JOIN || at == LEAF)
        finish(self, own, own->slots[0]);
    else if (read_results(self, own, at))
        (at == FIRST ? begin_second : begin_join)(self, own);
    return true;
}

INLINE void start_ready_tasks(ls_hash_stepper *self)
{
    const uint32_t most = self->task_count < MANY_TASKS ? MOST_ACTIVE : 1;
    while (self->ready_levels && self->active_count < most && !self->out_of_room) {
        const int32_t level = __builtin_ctzll(self->ready_levels);
        task *own = &self->tasks[self->ready[level]];
        self->ready[level] = own->next;
        self->ready_levels ^= (uint64_t)!own->next << level;
        self->active_count++;
        if (own->stage == FIRST)
            begin_first(self, own);
        else if (own->stage == SECOND)
            begin_second(self, own);
        else if (own->stage == JOIN)
            begin_join(self, own);
        else
            step_leaves(self, own);
    }
}

static void take_round(ls_hash_stepper *self)
{
    queue *const unused = self->fetched;
    self->fetched = self->for_squares;
    self->for_squares = self->for_buckets;
    self->for_buckets = unused;
    unused->count = 0;
    read_buckets(self);
    start_ready_tasks(self);
    for (size_t i = 0; i < self->fetched->count; i++) {
        task *own = self->fetched->tasks[i];
        const bool ended = !self->out_of_room && (own->stage == FIRST    ? end_stage(self, own, FIRST)
                                                  : own->stage == SECOND ? end_stage(self, own, SECOND)
                                                  : own->stage == JOIN   ? end_stage(self, own, JOIN)
                                                                         : end_stage(self, own, LEAF));
        if (!ended) {
            self->out_of_room = true;
            self->for_squares->tasks[self->for_squares->count++] = own;
        }
    }
}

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
        *result = add_task(self, root, self->root_level, PARTIAL);
    const uint64_t before = self->work.leaves + self->work.nodes;
    for (self->out_of_room = false; self->task_count;) {
        if (self->work.leaves + self->work.nodes - before >= results)
            return pause_with(self, LS_HASH_PAUSED);
        take_round(self);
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
    if (self)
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
    return self->work;
}

static double share_of(const ls_hash_stepper *self, const task *own)
{
    const double count = (double)slot_count(own->stage);
    double done = own->missing ? count - own->missing : 0;
    for (size_t i = 0; own->missing && i < slot_count(own->stage); i++) {
        if (own->slots[i] >= LS_SQUARE_END) {
            done += own->missing * share_of(self, &self->tasks[own->slots[i] - LS_SQUARE_END]);
            break;
        }
    }
    const bool has_two = own->time == FULL || (self->forest->partial_counts[own->level] >> (own->level - 3) &&
                                               self->forest->partial_counts[own->level - 1]);
    return own->stage == LEAF   ? 0
           : own->stage == JOIN ? 1
           : has_two            ? (own->stage + done / count) / 2
                                : done / count;
}

double ls_hash_share_done(const ls_hash_stepper *self)
{
    return self->task_count ? share_of(self, &self->tasks[1]) : 0;
}
