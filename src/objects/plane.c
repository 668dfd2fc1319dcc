/* Running a pattern on the plane until it is proved to have settled.
 *
 * A proof divides the cells into clusters, each of which comes back when it is run alone. Two that stand
 * still never touch, since the envelope has kept them apart for a whole period. For the others, meeting.c
 * tells. */
#include "board/tiles/tile.h"
#include "engine/sparse/sparse.h"
#include "objects/clusters.h"
#include "objects/escape.h"
#include "objects/fate.h"
#include "objects/meeting.h"

#include <math.h>

/* Amounts of work. */
enum {
    LOOK_WORK = 16,
    FIRST_PROOF_WORK = 1 << 14,
    ENVELOPE_WORK = 32,  /* A proof gets a generation of envelope for so much work on each tile. */
    TILE_WORK = 1 << 13, /* Without a cap: what each tile of the first generation adds to the limit. */
    BATCH_WORK = 1 << 22,
    ALONE_WORK = 1 << 25,
};

enum {
    CELLS_FOR_TILE = 32, /* So many cost a proof as much as a tile does. */
    WAYS = 4,            /* To find clusters. */
    SHORT_ENVELOPE = 32,
    WHOLE_FACTOR = 4, /* With no envelope to draw, so many times the generations cost the same. */
    COUNTED_GENERATIONS = 5 * LS_LOOK_GENERATIONS, /* Most periods divide it. */
    LATE_PROOF_GENERATIONS = 1024, /* What has settled by the cap may be proved so much later. */
    EXPLODED_TILES = 1024,         /* No soup of Life that settles has nearly so many awake. */
};

typedef struct {
    ls_settler *settler;
    const ls_limits *limits;
    uint64_t first_tiles;
    ls_spread spread;
    uint64_t work_at_cap, population_at_cap;

    uint64_t awake, population;            /* At the last count. */
    uint64_t next_short_proof, next_proof; /* Each is due when the work reaches this. */
    uint64_t proofs, most_population;
    bool settled;
} progress;

static uint64_t population_of(ls_settler *settler)
{
    settler->work += settler->map->count + settler->escaped.count;
    return ls_tilemap_population(settler->map) +
           ls_clusters_population(&settler->escaped, settler->generation);
}

static bool is_past_cap(const progress *self)
{
    return self->limits->has_cap && (uint64_t)self->settler->generation >= self->limits->cap;
}

/* If `past` is not NULL, each generation is added to it. */
static lifesimd_status run_to_next_look(progress *self, ls_tilemap *past)
{
    ls_settler *settler = self->settler;
    const uint64_t now = (uint64_t)settler->generation;
    uint64_t generations = LS_LOOK_GENERATIONS - now % LS_LOOK_GENERATIONS;
    if (self->limits->has_cap && now < self->limits->cap) {
        generations = ls_min_u(generations, self->limits->cap - now);
    } else if (self->limits->has_cap && now == self->limits->cap) {
        self->work_at_cap = settler->work;
        self->population_at_cap = population_of(settler);
    }
    for (uint64_t i = 0; past && i < generations; i++) {
        LS_TRY(ls_settler_advance(settler, settler->map, 1));
        LS_TRY(ls_tilemap_add_map(past, settler->map));
    }
    LS_TRY(past ? LIFESIMD_OK : ls_settler_advance(settler, settler->map, (int64_t)generations));
    settler->generation += (int64_t)generations;
    settler->work += LOOK_WORK;
    return ls_escape_look(settler, &self->spread);
}

/* Ends a proof, once the map's clusters have been found. */
static lifesimd_status conclude(progress *self)
{
    ls_settler *settler = self->settler;
    if (settler->unknown_clusters)
        return LIFESIMD_OK;
    for (size_t i = 0; i < settler->escaped.count; i++)
        LS_TRY(ls_list_add(settler->ctx, &settler->clusters, settler->escaped.items[i]));
    int64_t meeting = 0;
    LS_TRY(ls_first_meeting(settler->ctx, &settler->clusters, settler->generation, &meeting));
    self->settled = meeting == LS_NEVER;
    return LIFESIMD_OK;
}

/* A spaceship's period may be longer than the envelope. */
static lifesimd_status prove(progress *self, ls_cluster_search search)
{
    ls_settler *settler = self->settler;
    LS_TRY(ls_clusters_find(settler, search));
    for (size_t i = 0; i < settler->clusters.count; i++) {
        const ls_cycle *cycle = settler->clusters.items[i].cycle;
        if (cycle->period > search.generations && !ls_cycle_moves(cycle))
            return LIFESIMD_OK;
    }
    return conclude(self);
}

static lifesimd_status prove_with_past(progress *self, int64_t envelope, int64_t longest_period)
{
    ls_settler *settler = self->settler;
    LS_TRY(ls_tilemap_copy(settler->trial, settler->map));
    for (const int64_t end = settler->generation + envelope; settler->generation < end;)
        LS_TRY(run_to_next_look(self, settler->trial));
    return prove(self, (ls_cluster_search){LS_PLANE, envelope, longest_period, .has_past = true});
}

/* Counting cells takes a while, so the tiles that are awake are compared first. */
static bool population_repeats(progress *self)
{
    ls_settler *settler = self->settler;
    if (settler->generation % COUNTED_GENERATIONS)
        return false;
    const uint64_t awake = ls_sparse_awake(settler->map);
    const uint64_t population = awake == self->awake ? population_of(settler) : 0;
    const bool repeats = population && population == self->population;
    self->awake = awake;
    self->population = population;
    return repeats;
}

/* A long envelope finds long periods, but joins spaceships that follow each other. None joins all parts of
 * some large spaceships. So these ways take turns, and each reaches further as the work grows. A pattern with
 * more cells than ever before has hardly settled, and would waste them. */
static lifesimd_status prove_in_turn(progress *self)
{
    ls_settler *settler = self->settler;
    const uint64_t population = population_of(settler);
    const bool grows = population > self->most_population;
    self->most_population = ls_max_u(self->most_population, population);
    const uint64_t size = settler->map->count + population / CELLS_FOR_TILE + 1;
    const int64_t longest = (int64_t)(settler->work / ENVELOPE_WORK / size);
    if (grows || !longest)
        return LIFESIMD_OK;
    const uint64_t turn = self->proofs % WAYS;
    const int64_t envelopes[WAYS - 1] = {SHORT_ENVELOPE / 2 << self->proofs++ / WAYS % 4,
                                         (int64_t)sqrt((double)longest * SHORT_ENVELOPE), longest};
    if (turn < LS_COUNT(envelopes))
        return prove_with_past(self, ls_min(envelopes[turn], longest), longest);
    LS_TRY(ls_clusters_find_one(settler, WHOLE_FACTOR * longest));
    return conclude(self);
}

static lifesimd_status prove_if_due(progress *self)
{
    ls_settler *settler = self->settler;
    /* Tiles sleep if their period divides 8, and nearly always it divides 2. */
    if (!ls_sparse_awake(settler->map)) {
        LS_TRY(prove(self, (ls_cluster_search){LS_PLANE, 2, .longest_period = 2}));
        return self->settled ? LIFESIMD_OK
                             : prove(self, (ls_cluster_search){LS_PLANE, 8, .longest_period = 8});
    }
    if (population_repeats(self) && settler->work >= self->next_short_proof) {
        self->next_short_proof = 2 * settler->work;
        return prove(self, (ls_cluster_search){LS_PLANE, SHORT_ENVELOPE, .longest_period = SHORT_ENVELOPE});
    }
    if (settler->work < self->next_proof)
        return LIFESIMD_OK;
    LS_TRY(prove_in_turn(self));
    self->next_proof = settler->work + settler->work / 8;
    return LIFESIMD_OK;
}

/* Past the cap, it goes on for long enough to try each kind of proof. */
static bool is_over(const progress *self)
{
    const ls_settler *settler = self->settler;
    const ls_limits *limits = self->limits;
    if (limits->is_in_batch && ls_sparse_awake(settler->map) > EXPLODED_TILES + 4 * self->first_tiles)
        return true;
    if (!limits->has_cap)
        return settler->work >
               (limits->is_in_batch ? BATCH_WORK : ALONE_WORK) + TILE_WORK * self->first_tiles;
    return is_past_cap(self) && (uint64_t)settler->generation - limits->cap >= LATE_PROOF_GENERATIONS &&
           settler->work >
               ls_max_u(2 * self->work_at_cap, limits->is_in_batch ? FIRST_PROOF_WORK : BATCH_WORK);
}

lifesimd_status ls_fate_on_plane(ls_settler *settler, const ls_limits *limits, ls_fate *fate)
{
    progress self = {settler, limits, settler->map->count, .next_proof = FIRST_PROOF_WORK};
    *fate = (ls_fate){0};
    settler->generation = 0;
    settler->work = settler->escaped.count = 0;
    if (limits->wants_outcome || limits->has_cap)
        LS_TRY(ls_tilemap_copy(settler->origin, settler->map));
    while (!self.settled && !is_over(&self)) {
        LS_TRY(run_to_next_look(&self, NULL));
        LS_TRY(prove_if_due(&self));
    }

    const bool is_late = limits->has_cap && (uint64_t)settler->generation > limits->cap;
    int64_t lifespan = 0;
    if (self.settled && (limits->wants_outcome || is_late))
        LS_TRY(ls_lifespan(settler, &lifespan));
    fate->settled = self.settled && (!is_late || (uint64_t)lifespan <= limits->cap);
    fate->given_up = !fate->settled && !is_late;
    if (fate->settled && limits->wants_outcome)
        fate->outcome = (ls_outcome){(uint64_t)lifespan, ls_clusters_period(&settler->clusters),
                                     ls_clusters_population(&settler->clusters, lifespan)};
    else if (fate->given_up)
        fate->outcome = (ls_outcome){(uint64_t)settler->generation, .population = population_of(settler)};
    else if (!fate->settled)
        fate->outcome = (ls_outcome){limits->cap, .population = self.population_at_cap};
    return LIFESIMD_OK;
}
