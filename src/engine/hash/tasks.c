#include "engine/hash/tasks.h"

#include "board/tree/tree.h"

#define INLINE static inline __attribute__((always_inline))
#define UNROLL _Pragma("GCC unroll 9")

INLINE void make_ready(ls_hash_stepper *self, task *own)
{
    own->next = self->ready[own->level];
    self->ready[own->level] = (task_id)(own - self->tasks);
    self->ready_levels |= (uint64_t)1 << own->level;
}

ls_square_id ls_hash_add_task(ls_hash_stepper *self, ls_square_id node, int32_t level, span time)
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
    self->leaf_results += own->stage == LEAF;
    self->node_results += own->stage != LEAF;
    own->node = 0;
    own->next = self->first_free;
    self->first_free = (task_id)(own - self->tasks);
    self->task_count--;
    self->active_count--;
}

/* Prefetches the bucket of one key. An empty square needs no lookup, so its entry is not counted. A branch
 * for that could not be predicted. */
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

/* Each key is an upper pair and a lower one. */
INLINE void seek_nodes(ls_hash_stepper *self, task *own, stage at, const id_pair *keys)
{
    size_t count = self->lookup_count;
    UNROLL
    for (size_t i = 0; i < key_count(at); i++) {
        memcpy(own->keys[i].ids, &keys[2 * i], sizeof(id_pair));
        memcpy(own->keys[i].ids + 2, &keys[2 * i + 1], sizeof(id_pair));
        seek(self, &count, LS_NODES, &keys[2 * i], keys[2 * i] | keys[2 * i + 1],
             &own->slots[slot_of_key(at, i)]);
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
    ls_rule_step_leaves(self->rule, self->kernel, quarters, (int32_t)generations, &own->leaf);
    seek(self, &self->lookup_count, LS_LEAVES, &own->leaf,
         !ls_keys_equal(LS_LEAVES, &own->leaf, &forest->empty_leaf), own->slots);
    self->for_buckets->tasks[self->for_buckets->count++] = own;
}

/* In these, the slots have the results of the stage before. */
INLINE void begin_join(ls_hash_stepper *self, task *own)
{
    const ls_square_id *from = own->slots;
    seek_nodes(self, own, JOIN,
               (const id_pair[2 * MOST_KEYS]){pair_of(from[0], from[1]), pair_of(from[2], from[3])});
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
               (const id_pair[2 * MOST_KEYS]){pairs[0], pairs[2], pairs[1], pairs[3], pairs[2], pairs[4],
                                              pairs[3], pairs[5]});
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
               (const id_pair[2 * MOST_KEYS]){middle[0], middle[1], grid[1][0], grid[2][0], middle[1],
                                              middle[2], grid[1][1], grid[2][1], middle[2], middle[3]});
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
    /* Known full results are nearly all, and are taken without a branch. */
    if (time == FULL) {
        UNROLL
        for (size_t i = 0; i < slot_count(at); i++) {
            ls_tree_node *node = ls_node_at(forest, own->slots[i]);
            const ls_square_id result = node->full;
            const uint32_t missing = result >= LS_SQUARE_END;
            node->reused |= (node->used_at != clock) & !missing;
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
                *result = ls_hash_add_task(self, own->slots[i], level, time);
            task *maker = &self->tasks[*result - LS_SQUARE_END];
            own->next_waiter[i] = maker->first_waiter;
            maker->first_waiter = (task_link)((own - self->tasks) << SLOT_BITS | i);
            own->missing++;
        }
        own->slots[i] = *result;
    }
    self->active_count -= own->missing != 0;
    own->stage = (uint8_t)(own->stage + !own->missing);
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

/* Each stage has its own copy of the code, in which the counts are constants. */
INLINE bool end_own_stage(ls_hash_stepper *self, task *own)
{
    switch (own->stage) {
    case FIRST:
        return end_stage(self, own, FIRST);
    case SECOND:
        return end_stage(self, own, SECOND);
    case JOIN:
        return end_stage(self, own, JOIN);
    default:
        return end_stage(self, own, LEAF);
    }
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

void ls_hash_take_round(ls_hash_stepper *self)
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
        if (self->out_of_room || !end_own_stage(self, own)) {
            self->out_of_room = true;
            self->for_squares->tasks[self->for_squares->count++] = own;
        }
    }
}
