/* The nodes and leaves of trees. Each distinct square is held once, so equal squares have equal ids, and
 * trees that are branches of one board share what they have in common. Only one thread uses a forest.
 *
 * A square of level k is 2^k cells across. It is a leaf at LS_LEAF_LEVEL, and above that a node with four
 * children. Squares never move or change, and last until a collection finds that nothing needs them. */
#ifndef LS_FOREST_H
#define LS_FOREST_H

#include "base/context.h"
#include "world/rule.h"

#include <simde/x86/sse2.h>
#include <string.h>

/* A slab's number, and a place in it. The empty square of every level is 0. */
typedef uint32_t ls_square_id;

/* A result that is not known, or a square that could not be made. */
#define LS_NO_SQUARE UINT32_MAX

enum {
    LS_PLACE_BITS = 22,
    LS_MOST_SLABS = (1 << (32 - LS_PLACE_BITS)) - 2,
    LS_BUCKET_SLOTS = 12,
    LS_TREE_LEVELS = 64,
};

/* No square has an id from here on. */
#define LS_SQUARE_END ((ls_square_id)LS_MOST_SLABS << LS_PLACE_BITS)

/* In reading order. */
typedef struct {
    ls_square_id ids[4];
} ls_quarters;

/* A node of level k has two results. Each is its middle square of level k - 1: `full` after 2^(k - 2)
 * generations, and `partial` after the smaller count that the forest gives for that level. */
typedef struct {
    ls_quarters children;
    ls_square_id full, partial;
    uint32_t population;  /* 0 until it is counted, or if it is too large. */
    uint16_t partial_tag; /* If it is not the level's, `partial` is for an earlier count. */
    uint8_t used_at;      /* The forest's clock when a result was last needed. */
    bool reused;          /* A known result has been needed again at a later time. */
} ls_tree_node;

/* One cache line of a hash table. A tag is 8 bits of a hash, or 0 in a free slot. */
typedef struct {
    uint8_t tags[15], count;
    ls_square_id ids[LS_BUCKET_SLOTS];
} ls_bucket;

/* It is also the lowest bit of a slab's number. */
typedef enum { LS_NODES, LS_LEAVES, LS_KINDS } ls_square_kind;

typedef struct {
    ls_bucket *buckets;
    uint32_t bucket_count;
    bool stale; /* The table must be built again before it is used. */

    /* Places are handed out 64 at a time. These are the ones from `base` on that are still free. */
    ls_square_id base;
    uint64_t free_bits;

    uint32_t slab_end; /* The number that the next slab gets. */
    uint64_t capacity;
} ls_square_pool;

typedef struct ls_tree ls_tree;

typedef struct {
    /* The first two slabs. The results of the empty node are always known. */
    ls_leaf empty_leaf;
    ls_tree_node empty_node;

    ls_context *ctx;
    ls_tree *trees; /* A list. The forest is freed with the last. */
    ls_square_pool pools[LS_KINDS];
    uint64_t bytes;

    /* It ticks some eight times while the memory fills up. */
    uint8_t clock;
    uint64_t bytes_this_tick;

    /* What the results are for. */
    ls_rule rule;
    uint64_t partial_counts[LS_TREE_LEVELS];
    uint16_t partial_tags[LS_TREE_LEVELS];

    /* What the hash engine keeps from turn to turn. They start as 0. */
    void *workspace;        /* From ls_alloc. */
    uint64_t step;          /* The generations of its next step. */
    double generation_cost; /* In its last step. */

    /* A slab has 64 squares for each of its words, and then two sets of so many words: a bit for each place
     * that is taken, and the marks of a collection. */
    uint8_t *slabs[LS_MOST_SLABS];
    uint32_t slab_words[LS_MOST_SLABS];
} ls_forest;

/* The cells of the plane. Every root has its middle where a macrocell file has it, at x = 0 and y = 1. */
struct ls_tree {
    ls_forest *forest;
    ls_tree *next;
    ls_square_id root;
    int32_t level; /* Above LS_LEAF_LEVEL. */
};

/* An empty tree, in the forest of another or, with NULL, in a new one. */
lifesimd_status ls_tree_new(ls_context *ctx, const ls_tree *other, ls_tree **tree);
void ls_tree_free(ls_tree *tree); /* Accepts NULL. */

/* The empty square counts as a node. */
static inline ls_square_kind ls_kind_of(ls_square_id id)
{
    return (ls_square_kind)(id >> LS_PLACE_BITS & 1);
}

static inline size_t ls_square_bytes(ls_square_kind kind)
{
    return kind == LS_LEAVES ? sizeof(ls_leaf) : sizeof(ls_tree_node);
}

static inline void *ls_square_at(const ls_forest *forest, ls_square_kind kind, ls_square_id id)
{
    return forest->slabs[id >> LS_PLACE_BITS | kind] +
           (id & ((1U << LS_PLACE_BITS) - 1)) * ls_square_bytes(kind);
}

static inline ls_tree_node *ls_node_at(const ls_forest *forest, ls_square_id id)
{
    return ls_square_at(forest, LS_NODES, id);
}

static inline const ls_leaf *ls_leaf_at(const ls_forest *forest, ls_square_id id)
{
    return ls_square_at(forest, LS_LEAVES, id);
}

static inline uint64_t *ls_taken_bits(const ls_forest *forest, uint32_t slab)
{
    return (uint64_t *)(void *)(forest->slabs[slab] +
                                64 * ls_square_bytes((ls_square_kind)(slab & 1)) * forest->slab_words[slab]);
}

/* Calls `visit` for each square of one kind. It returns false if the run was cancelled on the way. */
static inline bool ls_forest_each(ls_forest *forest, ls_square_kind kind,
                                  void (*visit)(ls_forest *forest, ls_square_id id, void *user), void *user)
{
    const ls_square_pool *pool = &forest->pools[kind];
    for (uint32_t slab = 2 + kind; slab < pool->slab_end; slab += 2) {
        const uint64_t *taken = ls_taken_bits(forest, slab);
        for (uint32_t word = 0; word < forest->slab_words[slab]; word++) {
            const ls_square_id base = slab << LS_PLACE_BITS | 64 * word;
            for (uint64_t bits = taken[word] & ~(base == pool->base ? pool->free_bits : 0); bits;
                 bits &= bits - 1)
                visit(forest, base + (uint32_t)__builtin_ctzll(bits), user);
            if (word % 1024 == 1023 && ls_poll(forest->ctx) != LIFESIMD_OK)
                return false;
        }
    }
    return true;
}

/* Builds the tables that are stale. Call it before squares are looked up. */
lifesimd_status ls_forest_prepare(ls_forest *forest);

/* Finds more free places, and may move the table. It records no failure if only the budget is used up. */
bool ls_forest_refill(ls_forest *forest, ls_square_kind kind);

/* Hashes the next two words of a square. */
static inline uint64_t ls_mix_words(const void *square, uint64_t index)
{
    uint64_t words[2];
    memcpy(words, (const uint8_t *)square + index * sizeof words, sizeof words);
    __extension__ const unsigned __int128 product =
        (unsigned __int128)(words[0] ^ 0xbb67ae8584caa73b * (2 * index + 1)) *
        (words[1] ^ 0x3c6ef372fe94f82b * (2 * index + 3));
    return (uint64_t)product ^ (uint64_t)(product >> 64);
}

/* A square's key is its children, or its cells. */
static inline size_t ls_key_bytes(ls_square_kind kind)
{
    return kind == LS_LEAVES ? sizeof(ls_leaf) : sizeof(ls_quarters);
}

static inline uint64_t ls_key_hash(ls_square_kind kind, const void *key)
{
    uint64_t hash = 0;
    _Pragma("GCC unroll 8") for (uint64_t i = 0; i < ls_key_bytes(kind) / 16; i++) hash +=
        ls_mix_words(key, i);
    return hash;
}

static inline bool ls_keys_equal(ls_square_kind kind, const void *first, const void *second)
{
    simde__m128i differ = simde_mm_setzero_si128();
    _Pragma("GCC unroll 8") for (size_t i = 0; i < ls_key_bytes(kind) / 16; i++) differ =
        simde_mm_or_si128(differ, simde_mm_xor_si128(simde_mm_loadu_si128((const simde__m128i *)first + i),
                                                     simde_mm_loadu_si128((const simde__m128i *)second + i)));
    return simde_mm_movemask_epi8(simde_mm_cmpeq_epi8(differ, simde_mm_setzero_si128())) == 0xffff;
}

static inline ls_bucket *ls_first_bucket(const ls_square_pool *pool, uint64_t hash)
{
    return pool->buckets + ((hash >> 32) * pool->bucket_count >> 32);
}

static inline ls_bucket *ls_next_bucket(const ls_square_pool *pool, ls_bucket *bucket)
{
    return bucket + 1 < pool->buckets + pool->bucket_count ? bucket + 1 : pool->buckets;
}

static inline uint8_t ls_tag_of(uint64_t hash)
{
    const uint8_t tag = (uint8_t)(hash >> 24);
    return tag ? tag : 1;
}

/* A bit for each slot that may hold the square with this hash. */
static inline uint32_t ls_candidates(const ls_bucket *bucket, uint64_t hash)
{
    const simde__m128i same = simde_mm_cmpeq_epi8(simde_mm_loadu_si128((const void *)bucket),
                                                  simde_mm_set1_epi8((int8_t)ls_tag_of(hash)));
    return (uint32_t)simde_mm_movemask_epi8(same) & ((1U << LS_BUCKET_SLOTS) - 1);
}

static inline void ls_table_add(const ls_square_pool *pool, uint64_t hash, ls_square_id id)
{
    ls_bucket *bucket = ls_first_bucket(pool, hash);
    while (bucket->count == LS_BUCKET_SLOTS)
        bucket = ls_next_bucket(pool, bucket);
    const uint8_t slot = bucket->count++;
    bucket->ids[slot] = id;
    bucket->tags[slot] = ls_tag_of(hash);
}

/* The square with this key, which is not all zero. It is made if it is new. */
static inline __attribute__((always_inline)) ls_square_id
ls_forest_find(ls_forest *forest, ls_square_kind kind, const void *key, uint64_t hash)
{
    ls_square_pool *pool = &forest->pools[kind];
    for (ls_bucket *bucket = ls_first_bucket(pool, hash);; bucket = ls_next_bucket(pool, bucket)) {
        for (uint32_t slots = ls_candidates(bucket, hash); slots; slots &= slots - 1) {
            const ls_square_id id = bucket->ids[__builtin_ctz(slots)];
            if (ls_keys_equal(kind, ls_square_at(forest, kind, id), key))
                return id;
        }
        if (bucket->count < LS_BUCKET_SLOTS)
            break;
    }
    if (!pool->free_bits && !ls_forest_refill(forest, kind))
        return LS_NO_SQUARE;
    const ls_square_id id = pool->base + (uint32_t)__builtin_ctzll(pool->free_bits);
    pool->free_bits &= pool->free_bits - 1;
    if (kind == LS_NODES)
        *ls_node_at(forest, id) = (ls_tree_node){*(const ls_quarters *)key, LS_NO_SQUARE,
                                                 .partial = LS_NO_SQUARE, .used_at = forest->clock};
    else
        memcpy(ls_square_at(forest, kind, id), key, sizeof(ls_leaf));
    ls_table_add(pool, hash, id);
    return id;
}

/* These find or make any square. A node is not made if one of its children could not be. */
ls_square_id ls_make_node(ls_forest *forest, ls_quarters children);
ls_square_id ls_make_leaf(ls_forest *forest, const ls_leaf *leaf);

#endif
