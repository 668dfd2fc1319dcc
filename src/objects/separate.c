/* An island is cells that are joined through live neighbours, in any phase. Islands can affect each other
 * only at a dead cell between them, where together they prevent a birth. So a division of the islands is
 * right if no part alone would give birth at any such cell. */
#include "objects/separate.h"

#include <string.h>

#define NO_NODE SIZE_MAX

enum {
    BLOCK_CELLS = 9,
    MOST_PARTS = 7,        /* So many always suffice, if there is a way at all. */
    MOST_CHECKS = 1 << 22, /* After that, the cycle is taken to be one object. */
};

/* The node of each live cell round one centre, by its bit in the block. */
typedef struct {
    size_t nodes[BLOCK_CELLS];
    size_t next; /* While islands are coloured: the next block that has the same last island. */
} block;

/* A node is a place in the envelope of a cycle that stands still, or else a live cell in one phase. */
typedef struct {
    ls_context *ctx;
    const ls_symmetry *symmetry;
    const ls_cycle *cycle;
    ls_cell *envelope;
    size_t envelope_cells;
    size_t *nodes;        /* By the cell's index among those of all phases. */
    size_t *parents;      /* By node. Those with the same root belong together. */
    size_t *islands;      /* By node. */
    size_t *parts;        /* By island. */
    size_t *first_blocks; /* By island. */
    size_t island_count;
    LS_LIST(block) between; /* The blocks round a dead cell that may have several islands. */
} division;

static size_t index_of(const ls_cell *cells, size_t count, ls_cell cell)
{
    const size_t at = ls_cells_seek(cells, count, cell);
    return at < count && cells[at] == cell ? at : NO_NODE;
}

/* The phase may be the one after the last. */
static size_t node_at(const division *self, int64_t phase, ls_cell cell)
{
    const ls_cycle *cycle = self->cycle;
    if (self->envelope)
        return index_of(self->envelope, self->envelope_cells, cell);
    if (phase == cycle->period)
        return node_at(self, 0, cell - ls_cell_at(cycle->dx, cycle->dy));
    const ls_phase *live = &cycle->phases[phase];
    const size_t at = index_of(live->cells, live->count, cell);
    return at == NO_NODE ? at : (size_t)(live->cells - cycle->phases->cells) + at;
}

static size_t root_of(size_t *parents, size_t node)
{
    while (parents[node] != node)
        node = parents[node] = parents[parents[node]];
    return node;
}

static bool has_several_roots(size_t *parents, const block *round)
{
    size_t first = NO_NODE;
    for (size_t i = 0; i < BLOCK_CELLS; i++) {
        if (round->nodes[i] == NO_NODE)
            continue;
        if (first != NO_NODE && root_of(parents, round->nodes[i]) != first)
            return true;
        first = root_of(parents, round->nodes[i]);
    }
    return false;
}

/* Says whether that has joined any that were apart. */
static bool join_all(size_t *parents, const block *round, size_t node)
{
    bool joined = false;
    for (size_t i = 0; i < BLOCK_CELLS; i++) {
        if (round->nodes[i] == NO_NODE)
            continue;
        node = root_of(parents, node == NO_NODE ? round->nodes[i] : node);
        const size_t root = root_of(parents, round->nodes[i]);
        joined |= root != node;
        parents[root] = node;
    }
    return joined;
}

/* Each block is taken up by its first live cell only. Centres come in reading order, so each of its rows can
 * be sought from where it was the last time. */
static lifesimd_status take_block(division *self, int64_t phase, ls_cell centre, size_t taker, size_t rows[3])
{
    const ls_phase *live = &self->cycle->phases[phase];
    const size_t *nodes = self->nodes + (live->cells - self->cycle->phases->cells);
    block round;
    memset(round.nodes, 0xff, sizeof round.nodes);
    size_t count = 0;
    for (int64_t y = -1; y <= 1; y++) {
        size_t *start = &rows[y + 1];
        while (*start < live->count && live->cells[*start] < centre + ls_cell_at(-1, y))
            ++*start;
        for (size_t at = *start; at < live->count && live->cells[at] <= centre + ls_cell_at(1, y); at++) {
            const uint32_t bit = ls_block_bit(ls_cell_x(live->cells[at] - centre), y);
            if (!(bit & (self->symmetry->neighbours | LS_CENTRE)))
                continue;
            if (!count++ && at != taker)
                return LIFESIMD_OK;
            round.nodes[__builtin_ctz(bit)] = nodes[at];
        }
    }
    const size_t next = count ? node_at(self, phase + 1, centre) : NO_NODE;
    if (next != NO_NODE || round.nodes[__builtin_ctz(LS_CENTRE)] != NO_NODE)
        join_all(self->parents, &round, next);
    else if (count > 1 && has_several_roots(self->parents, &round))
        LS_TRY(ls_list_add(self->ctx, &self->between, round));
    return LIFESIMD_OK;
}

static lifesimd_status find_islands(division *self)
{
    const ls_cycle *cycle = self->cycle;
    for (size_t node = 0; node < cycle->total_cells; node++)
        self->parents[node] = node;
    for (size_t i = 0; i < cycle->total_cells; i++)
        self->nodes[i] = self->envelope ? node_at(self, 0, cycle->phases->cells[i]) : i;
    for (int64_t phase = 0; phase < cycle->period; phase++) {
        const ls_phase *live = &cycle->phases[phase];
        for (int64_t n = 0; n < BLOCK_CELLS; n++) {
            size_t rows[3] = {0};
            for (size_t i = 0; i < live->count; i++)
                LS_TRY(take_block(self, phase, live->cells[i] + ls_cell_at(n % 3 - 1, n / 3 - 1), i, rows));
        }
        LS_TRY(ls_poll(self->ctx));
    }
    /* Every island has a cell in the first phase. They are numbered in reading order. */
    memset(self->islands, 0xff, cycle->total_cells * sizeof *self->islands);
    for (size_t i = 0; i < cycle->phases->count; i++) {
        size_t *island = &self->islands[root_of(self->parents, self->nodes[i])];
        *island = *island == NO_NODE ? self->island_count++ : *island;
    }
    for (size_t node = 0; node < cycle->total_cells; node++)
        self->islands[node] = self->islands[root_of(self->parents, node)];
    return LIFESIMD_OK;
}

/* From here on, blocks hold islands in place of nodes. Those with only one are dropped. */
static void list_blocks_by_island(division *self)
{
    size_t kept = 0;
    memset(self->first_blocks, 0xff, self->island_count * sizeof *self->first_blocks);
    for (size_t i = 0; i < self->between.count; i++) {
        block round = self->between.items[i];
        size_t first = NO_NODE;
        size_t last = 0;
        for (size_t *node = round.nodes; node < round.nodes + BLOCK_CELLS; node++) {
            if (*node == NO_NODE)
                continue;
            *node = self->islands[*node];
            first = ls_min_u(first, *node);
            last = ls_max_u(last, *node);
        }
        if (first == last)
            continue;
        round.next = self->first_blocks[last];
        self->first_blocks[last] = kept;
        self->between.items[kept++] = round;
    }
    self->between.count = kept;
}

static bool part_gives_birth(const division *self, const block *round)
{
    for (size_t i = 0; i < BLOCK_CELLS; i++) {
        uint32_t alone = 0;
        for (size_t n = 0; n < BLOCK_CELLS && round->nodes[i] != NO_NODE; n++)
            if (round->nodes[n] != NO_NODE && self->parts[round->nodes[n]] == self->parts[round->nodes[i]])
                alone |= 1U << n;
        if (ls_map_at(self->symmetry->map, alone))
            return true;
    }
    return false;
}

/* The quick way, which nearly always suffices: islands stay apart until a birth shows that they need each
 * other. */
static bool divide_by_need(division *self)
{
    for (size_t island = 0; island < self->island_count; island++)
        self->parents[island] = self->parts[island] = island;
    for (bool joined = true; joined;) {
        joined = false;
        for (const block *round = self->between.items; round < self->between.items + self->between.count;
             round++) {
            for (size_t i = 0; i < BLOCK_CELLS; i++)
                if (round->nodes[i] != NO_NODE)
                    self->parts[round->nodes[i]] = root_of(self->parents, round->nodes[i]);
            joined |= part_gives_birth(self, round) && join_all(self->parents, round, NO_NODE);
        }
    }
    bool divided = false;
    for (size_t island = 0; island < self->island_count; island++) {
        self->parts[island] = root_of(self->parents, island);
        divided |= self->parts[island] != self->parts[0];
    }
    return divided;
}

/* Tries every way to colour the islands from `island` on. Those before have used so many colours. */
static bool divide_by_trial(division *self, size_t island, size_t used, size_t colours, int64_t *checks)
{
    if (island == self->island_count)
        return used > 1;
    for (size_t colour = 0; colour <= used && colour < colours && --*checks > 0; colour++) {
        self->parts[island] = colour;
        size_t at = self->first_blocks[island];
        for (; at != NO_NODE && !part_gives_birth(self, &self->between.items[at]); --*checks)
            at = self->between.items[at].next;
        if (at == NO_NODE && divide_by_trial(self, island + 1, ls_max_u(used, colour + 1), colours, checks))
            return true;
    }
    return false;
}

static bool divide(division *self)
{
    enum { MOST_TRIED_ISLANDS = 256 }; /* Each takes a call on the stack. */
    list_blocks_by_island(self);
    bool divided = divide_by_need(self);
    int64_t checks = self->island_count <= MOST_TRIED_ISLANDS ? MOST_CHECKS : 0;
    for (size_t colours = 2; !divided && colours <= ls_min_u(self->island_count, MOST_PARTS); colours++)
        divided = divide_by_trial(self, 0, 0, colours, &checks);
    return divided;
}

/* Sorting by part and index brings the cells of each part together. */
static lifesimd_status give_parts(const division *self, ls_part_fn *take, void *user)
{
    const ls_phase *first = self->cycle->phases;
    ls_cell *cells = ls_alloc(self->ctx, first->count * sizeof *cells);
    if (!cells)
        return LIFESIMD_ENOMEM;
    for (size_t i = 0; i < first->count; i++)
        cells[i] = ls_cell_at((int64_t)i, (int64_t)self->parts[self->islands[self->nodes[i]]]);
    ls_cells_sort(cells, first->count);
    lifesimd_status status = LIFESIMD_OK;
    for (size_t start = 0, end = 0; start < first->count && status == LIFESIMD_OK; start = end) {
        for (const int64_t part = ls_cell_y(cells[start]);
             end < first->count && ls_cell_y(cells[end]) == part; end++)
            cells[end] = first->cells[ls_cell_x(cells[end])];
        status = take(user, cells + start, end - start);
    }
    ls_free(self->ctx, cells);
    return status;
}

static lifesimd_status separate(division *self, ls_part_fn *take, void *user, bool *divided)
{
    const ls_cycle *cycle = self->cycle;
    self->parents = ls_alloc(self->ctx, (3 * cycle->total_cells + 2 * cycle->phases->count) * sizeof(size_t));
    if (!self->parents)
        return LIFESIMD_ENOMEM;
    self->nodes = self->parents + cycle->total_cells;
    self->islands = self->nodes + cycle->total_cells;
    self->parts = self->islands + cycle->total_cells;
    self->first_blocks = self->parts + cycle->phases->count;
    if (!ls_cycle_moves(cycle)) {
        self->envelope = ls_alloc(self->ctx, cycle->total_cells * sizeof(ls_cell));
        if (!self->envelope)
            return LIFESIMD_ENOMEM;
        memcpy(self->envelope, cycle->phases->cells, cycle->total_cells * sizeof(ls_cell));
        ls_cells_sort(self->envelope, cycle->total_cells);
        for (size_t i = 0; i < cycle->total_cells; i++)
            if (!i || self->envelope[i] != self->envelope[self->envelope_cells - 1])
                self->envelope[self->envelope_cells++] = self->envelope[i];
    }
    LS_TRY(find_islands(self));
    *divided = self->island_count > 1 && divide(self);
    return *divided ? give_parts(self, take, user) : LIFESIMD_OK;
}

lifesimd_status ls_separate(ls_context *ctx, const ls_symmetry *symmetry, const ls_cycle *cycle,
                            ls_part_fn *take, void *user, bool *divided)
{
    division self = {ctx, symmetry, .cycle = cycle};
    const lifesimd_status status = separate(&self, take, user, divided);
    ls_free(ctx, self.parents);
    ls_free(ctx, self.envelope);
    ls_free(ctx, self.between.items);
    return status;
}
