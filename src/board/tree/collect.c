#include "board/tree/collect.h"

/* Results are kept rank by rank. Most are needed only just after they are made, so those that have been
 * needed again come first. Within each class the latest lead. */
enum { REUSED_RANKS = 4, TICKS_PER_REUSED_RANK = 4, RANKS = REUSED_RANKS + 16 };

enum { MARKS_BETWEEN_POLLS = 1 << 18 };

static uint64_t *marks_of(const ls_forest *forest, uint32_t slab)
{
    return ls_taken_bits(forest, slab) + forest->slab_words[slab];
}

static uint64_t *mark_word(const ls_forest *forest, ls_square_id id)
{
    return marks_of(forest, id >> LS_PLACE_BITS) + id % (1U << LS_PLACE_BITS) / 64;
}

/* It is true too where there is nothing to mark. */
static bool is_marked(const ls_forest *forest, ls_square_id id)
{
    return !id || id >= LS_SQUARE_END || *mark_word(forest, id) >> id % 64 & 1;
}

static bool has_room(const ls_collection *self)
{
    return self->kept[LS_NODES] < self->most[LS_NODES] && self->kept[LS_LEAVES] < self->most[LS_LEAVES];
}

/* A node is marked only after all that it holds, so marking can stop anywhere. One result may hold enough to
 * fill the forest. */
static bool mark(ls_collection *self, ls_square_id id)
{
    ls_forest *forest = self->forest;
    if (ls_kind_of(id) == LS_NODES) {
        const ls_quarters children = ls_node_at(forest, id)->children;
        for (size_t i = 0; i < 4; i++)
            if (!is_marked(forest, children.ids[i]) && !mark(self, children.ids[i]))
                return false;
    }
    if (!has_room(self) || forest->ctx->status != LIFESIMD_OK)
        return false;
    *mark_word(forest, id) |= (uint64_t)1 << id % 64;
    if (++self->kept[ls_kind_of(id)] % MARKS_BETWEEN_POLLS == 0)
        ls_poll(forest->ctx);
    return true;
}

void ls_collection_keep(ls_collection *self, ls_square_id id)
{
    if (!is_marked(self->forest, id))
        mark(self, id);
}

ls_collection ls_collection_begin(ls_forest *forest)
{
    ls_collection self = {forest, .most = {UINT64_MAX, UINT64_MAX}};
    for (ls_square_kind kind = 0; kind < LS_KINDS; kind++)
        for (uint32_t slab = 2 + kind; slab < forest->pools[kind].slab_end; slab += 2)
            memset(marks_of(forest, slab), 0, forest->slab_words[slab] * sizeof(uint64_t));
    for (const ls_tree *tree = forest->trees; tree; tree = tree->next)
        ls_collection_keep(&self, tree->root);
    return self;
}

double ls_collection_share(const ls_collection *self)
{
    double most = 0;
    for (ls_square_kind kind = 0; kind < LS_KINDS; kind++) {
        const double share =
            (double)self->kept[kind] / (double)ls_max_u(self->forest->pools[kind].capacity, 1);
        most = share > most ? share : most;
    }
    return most;
}

static uint32_t rank_of(const ls_forest *forest, const ls_tree_node *node)
{
    const uint8_t age = (uint8_t)(forest->clock - node->used_at);
    return node->reused && age < REUSED_RANKS * TICKS_PER_REUSED_RANK ? age / TICKS_PER_REUSED_RANK
                                                                      : REUSED_RANKS + age;
}

static void keep_if_of_rank(ls_forest *forest, ls_square_id id, void *user)
{
    ls_collection *self = user;
    const ls_tree_node *node = ls_node_at(forest, id);
    if (rank_of(forest, node) != self->rank || (node->full & node->partial) == LS_NO_SQUARE ||
        !has_room(self))
        return;
    ls_collection_keep(self, id);
    ls_collection_keep(self, node->full);
    ls_collection_keep(self, node->partial);
}

static void drop_lost_results(ls_forest *forest, ls_square_id id, void *user)
{
    (void)user;
    if (!is_marked(forest, id))
        return;
    ls_tree_node *node = ls_node_at(forest, id);
    if (!is_marked(forest, node->full))
        node->full = LS_NO_SQUARE;
    if (!is_marked(forest, node->partial))
        node->partial = LS_NO_SQUARE;
}

/* Nothing is freed until all is marked, so a cancelled run leaves the forest whole. */
lifesimd_status ls_collection_end(ls_collection *self, double share)
{
    ls_forest *forest = self->forest;
    for (ls_square_kind kind = 0; kind < LS_KINDS; kind++)
        self->most[kind] = (uint64_t)(share * (double)forest->pools[kind].capacity);
    for (self->rank = 0; self->rank < RANKS && has_room(self) && forest->ctx->status == LIFESIMD_OK;
         self->rank++)
        ls_forest_each(forest, LS_NODES, keep_if_of_rank, self);
    LS_TRY(forest->ctx->status);
    ls_forest_each(forest, LS_NODES, drop_lost_results, NULL);
    LS_TRY(forest->ctx->status);
    for (ls_square_kind kind = 0; kind < LS_KINDS; kind++) {
        ls_square_pool *pool = &forest->pools[kind];
        for (uint32_t slab = 2 + kind; slab < pool->slab_end; slab += 2)
            memcpy(ls_taken_bits(forest, slab), marks_of(forest, slab),
                   forest->slab_words[slab] * sizeof(uint64_t));
        pool->base = 0;
        pool->free_bits = 0;
        pool->stale = true;
    }
    return ls_forest_prepare(forest);
}
