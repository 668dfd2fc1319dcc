/* A forest's memory: its slabs of squares, and the tables that find them. */
#include "board/tree/forest.h"

#include "base/memory.h"

#define LEAST_FOREST_BYTES (512 * LS_KIB) /* A small budget has this much as grace. */
#define LARGEST_SLAB_BYTES (128 * LS_MIB)

enum {
    BUCKET_LOAD = 9,  /* The most squares for each bucket, on average. More would often spill over. */
    TABLE_GROWTH = 3, /* A new table has room for so many times the squares. */
    SPARED_SHARE = 8, /* This part of the budget is left for reading the trees and writing them out. */
    TICKS = 8,
    PREFETCHED = 16,
};

_Static_assert(sizeof(ls_tree_node) == 32 && sizeof(ls_bucket) == 64, "neither straddles a cache line");

static ls_forest *new_forest(ls_context *ctx)
{
    ls_forest *forest = ls_alloc(ctx, sizeof *forest);
    if (!forest)
        return NULL;
    forest->ctx = ctx;
    forest->slabs[LS_NODES] = (uint8_t *)&forest->empty_node;
    forest->slabs[LS_LEAVES] = (uint8_t *)&forest->empty_leaf;
    for (ls_square_kind kind = 0; kind < LS_KINDS; kind++)
        forest->pools[kind] = (ls_square_pool){.bucket_count = 1, .stale = true, .slab_end = 2 + kind};
    return forest;
}

lifesimd_status ls_tree_new(ls_context *ctx, const ls_tree *other, ls_tree **tree)
{
    ls_tree *made = ls_alloc(ctx, sizeof *made);
    ls_forest *forest = !made ? NULL : other ? other->forest : new_forest(ctx);
    if (!forest) {
        ls_free(ctx, made);
        return LIFESIMD_ENOMEM;
    }
    *made = (ls_tree){forest, forest->trees, .level = LS_LEAF_LEVEL + 1};
    *tree = forest->trees = made;
    return LIFESIMD_OK;
}

void ls_tree_free(ls_tree *tree)
{
    if (!tree)
        return;
    ls_forest *forest = tree->forest;
    ls_context *ctx = forest->ctx;
    ls_tree **link = &forest->trees;
    while (*link != tree)
        link = &(*link)->next;
    *link = tree->next;
    ls_free(ctx, tree);
    if (forest->trees)
        return;
    for (ls_square_kind kind = 0; kind < LS_KINDS; kind++) {
        ls_free(ctx, forest->pools[kind].buckets);
        for (uint32_t slab = 2 + kind; slab < forest->pools[kind].slab_end; slab += 2)
            ls_free(ctx, forest->slabs[slab]);
    }
    ls_free(ctx, forest->workspace);
    ls_free(ctx, forest);
}

/* Squares wait here while their buckets are fetched. */
typedef struct {
    uint64_t count;
    uint64_t hashes[PREFETCHED];
    ls_square_id ids[PREFETCHED];
} queue;

static inline void enqueue(ls_forest *forest, ls_square_kind kind, ls_square_id id, queue *waiting)
{
    const ls_square_pool *pool = &forest->pools[kind];
    const uint64_t at = waiting->count++ % PREFETCHED;
    if (waiting->ids[at])
        ls_table_add(pool, waiting->hashes[at], waiting->ids[at]);
    waiting->ids[at] = id;
    waiting->hashes[at] = ls_key_hash(kind, ls_square_at(forest, kind, id));
    __builtin_prefetch(ls_first_bucket(pool, waiting->hashes[at]), 1);
}

static void enqueue_node(ls_forest *forest, ls_square_id id, void *waiting)
{
    enqueue(forest, LS_NODES, id, waiting);
}

static void enqueue_leaf(ls_forest *forest, ls_square_id id, void *waiting)
{
    enqueue(forest, LS_LEAVES, id, waiting);
}

/* A large table takes seconds, so a cancelled run leaves it stale. */
static lifesimd_status build_table(ls_forest *forest, ls_square_kind kind)
{
    ls_square_pool *pool = &forest->pools[kind];
    const uint64_t bytes = pool->bucket_count * sizeof(ls_bucket);
    if (pool->buckets)
        memset(pool->buckets, 0, bytes);
    else if (!(pool->buckets = ls_alloc(forest->ctx, bytes)))
        return LIFESIMD_ENOMEM;
    queue waiting = {0};
    if (!(kind == LS_NODES ? ls_forest_each(forest, LS_NODES, enqueue_node, &waiting)
                           : ls_forest_each(forest, LS_LEAVES, enqueue_leaf, &waiting)))
        return forest->ctx->status;
    for (size_t i = 0; i < PREFETCHED; i++)
        enqueue(forest, kind, 0, &waiting);
    pool->stale = false;
    return LIFESIMD_OK;
}

lifesimd_status ls_forest_prepare(ls_forest *forest)
{
    for (ls_square_kind kind = 0; kind < LS_KINDS; kind++)
        if (forest->pools[kind].stale)
            LS_TRY(build_table(forest, kind));
    return LIFESIMD_OK;
}

static uint64_t room_bytes(const ls_forest *forest)
{
    const uint64_t left = ls_budget_left(forest->ctx);
    return ls_max_u(left - ls_min_u(left, forest->ctx->budget_bytes / SPARED_SHARE),
                    ls_min_u(LEAST_FOREST_BYTES - ls_min_u(LEAST_FOREST_BYTES, forest->bytes),
                             ls_budget_spare(forest->ctx)));
}

static lifesimd_status grow_table(ls_forest *forest, ls_square_kind kind, uint64_t squares)
{
    ls_square_pool *pool = &forest->pools[kind];
    ls_free(forest->ctx, pool->buckets);
    pool->buckets = NULL;
    pool->stale = true;
    const uint32_t count = (uint32_t)ls_divide_up_u(squares, BUCKET_LOAD);
    forest->bytes += (count - pool->bucket_count) * sizeof(ls_bucket);
    pool->bucket_count = count;
    return build_table(forest, kind);
}

/* Slabs grow with the pool. Near the end of the budget they shrink, so that both kinds get their share. */
static bool add_slab(ls_forest *forest, ls_square_kind kind)
{
    ls_square_pool *pool = &forest->pools[kind];
    const uint64_t word_bytes = 64 * ls_square_bytes(kind);
    const uint64_t held = pool->capacity * ls_square_bytes(kind);
    const uint64_t room = room_bytes(forest);
    uint64_t bytes =
        ls_max_u(held < LS_HUGE_PAGE_BYTES ? ls_min_u(3 * held, LS_HUGE_PAGE_BYTES) : held / 2, word_bytes);
    bytes = ls_min_u(ls_min_u(bytes, LARGEST_SLAB_BYTES), room / 4);
    bytes -= bytes % (bytes < LS_HUGE_PAGE_BYTES ? word_bytes : LS_HUGE_PAGE_BYTES);
    if (!bytes || room < forest->bytes / 64 || pool->slab_end >= LS_MOST_SLABS)
        return false;
    const uint64_t words = bytes / word_bytes;
    const uint64_t capacity = pool->capacity + 64 * words;
    const uint64_t most = capacity + (room - bytes) / ls_square_bytes(kind) / 2;
    if (capacity > (uint64_t)pool->bucket_count * BUCKET_LOAD &&
        grow_table(forest, kind, ls_min_u(TABLE_GROWTH * capacity, most)) != LIFESIMD_OK)
        return false;
    bytes += 2 * words * sizeof(uint64_t);
    if (!(forest->slabs[pool->slab_end] = ls_alloc(forest->ctx, bytes)))
        return false;
    forest->slab_words[pool->slab_end] = (uint32_t)words;
    forest->bytes += bytes;
    pool->slab_end += 2;
    pool->capacity = capacity;
    return true;
}

static void count_time(ls_forest *forest, uint64_t bytes)
{
    forest->bytes_this_tick += bytes;
    if (forest->bytes_this_tick > (forest->bytes + room_bytes(forest)) / TICKS) {
        forest->bytes_this_tick = 0;
        forest->clock++;
    }
}

bool ls_forest_refill(ls_forest *forest, ls_square_kind kind)
{
    ls_square_pool *pool = &forest->pools[kind];
    uint32_t word = pool->base % (1U << LS_PLACE_BITS) / 64;
    for (uint32_t slab = pool->base ? pool->base >> LS_PLACE_BITS : 2 + kind;; slab += 2, word = 0) {
        if (slab == pool->slab_end && !add_slab(forest, kind))
            return false;
        for (uint64_t *taken = ls_taken_bits(forest, slab); word < forest->slab_words[slab]; word++) {
            if (taken[word] == UINT64_MAX)
                continue;
            pool->base = slab << LS_PLACE_BITS | 64 * word;
            pool->free_bits = ~taken[word];
            taken[word] = UINT64_MAX;
            count_time(forest, (uint64_t)__builtin_popcountll(pool->free_bits) * ls_square_bytes(kind));
            return true;
        }
    }
}

ls_square_id ls_make_node(ls_forest *forest, ls_quarters children)
{
    for (size_t i = 0; i < 4; i++)
        if (children.ids[i] == LS_NO_SQUARE)
            return LS_NO_SQUARE;
    if (ls_keys_equal(LS_NODES, &children, &forest->empty_node))
        return 0;
    /* An earlier call may have failed while the table grew. */
    return forest->pools[LS_NODES].stale
               ? LS_NO_SQUARE
               : ls_forest_find(forest, LS_NODES, &children, ls_key_hash(LS_NODES, &children));
}

ls_square_id ls_make_leaf(ls_forest *forest, const ls_leaf *leaf)
{
    if (ls_keys_equal(LS_LEAVES, leaf, &forest->empty_leaf))
        return 0;
    return forest->pools[LS_LEAVES].stale
               ? LS_NO_SQUARE
               : ls_forest_find(forest, LS_LEAVES, leaf, ls_key_hash(LS_LEAVES, leaf));
}
