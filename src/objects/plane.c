/* Running a pattern on the plane, and choosing when and how to try a proof that it has settled. */
#include "board/tiles/tile.h"
#include "engine/sparse/sparse.h"
#include "objects/escape.h"
#include "objects/fate.h"
#include "objects/proof.h"

#include <math.h>

/* Amounts of work. */
enum {
    LOOK_WORK = 16,
    FIRST_PROOF_WORK = 1 << 14,
    ENVELOPE_WORK = 32, /* A proof gets a generation of envelope for so much work on each tile. */
};

enum {
    CELLS_FOR_TILE = 32, /* So many cost a proof as much as a tile does. */
    WHOLE_FACTOR = 4,    /* With no envelope to draw, so many times the generations cost the same. */
    COUNTED_GENERATIONS = 5 * LS_LOOK_GENERATIONS, /* Most periods divide it. */
};

/* A long envelope finds long periods, but joins spaceships that follow each other. The parts of some large
 * spaceships stay apart in any envelope, and must be taken as a whole. So these ways take turns. */
typedef enum { SHORT_ENVELOPE, MIDDLING_ENVELOPE, LONG_ENVELOPE, AS_A_WHOLE, WAYS } way;

typedef struct {
    ls_settler *settler;
    const ls_limits *limits;
    ls_record record;
    ls_spread spread;

    uint64_t awake, population;            /* At the last count. */
    uint64_t next_short_proof, next_proof; /* Each is due when the work reaches this. */
    uint64_t proofs;
    bool settled;
} progress;

static uint64_t population_of(ls_settler *settler)
{
    settler->work += settler->map->count + settler->escaped.count;
    return ls_tilemap_population(settler->map) +
           ls_clusters_population(&settler->escaped, settler->generation);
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
        self->record.has_reached_cap = true;
        self->record.work_at_cap = settler->work;
        self->record.most_population = self->record.population_at_cap = population_of(settler);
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

static lifesimd_status prove_with_past(progress *self, int64_t envelope, int64_t longest_period)
{
    ls_settler *settler = self->settler;
    LS_TRY(ls_tilemap_copy(settler->trial, settler->map));
    for (const int64_t end = settler->generation + envelope; settler->generation < end;)
        LS_TRY(run_to_next_look(self, settler->trial));
    return ls_prove(settler, (ls_cluster_search){LS_PLANE, envelope, longest_period, .past = settler->trial},
                    &self->settled);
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

/* Each way reaches further as the work grows. A pattern with more cells than ever before has hardly settled,
 * and is spared the proof. */
static lifesimd_status prove_in_turn(progress *self)
{
    ls_settler *settler = self->settler;
    const uint64_t population = population_of(settler);
    const bool grows = population > self->record.most_population;
    ls_record_population(&self->record, population, settler->work);
    const uint64_t size = settler->map->count + population / CELLS_FOR_TILE + 1;
    const int64_t longest = (int64_t)(settler->work / ENVELOPE_WORK / size);
    if (grows || !longest)
        return LIFESIMD_OK;
    const way turn = (way)(self->proofs % WAYS);
    const uint64_t round = self->proofs / WAYS;
    self->proofs++;
    if (turn == AS_A_WHOLE)
        return ls_prove_as_one(settler, WHOLE_FACTOR * longest, &self->settled);
    /* The short ones go from half the usual length to four times, and round again. */
    const int64_t envelopes[] = {[SHORT_ENVELOPE] = LS_USUAL_ENVELOPE / 2 << round % 4,
                                 [MIDDLING_ENVELOPE] = (int64_t)sqrt((double)longest * LS_USUAL_ENVELOPE),
                                 [LONG_ENVELOPE] = longest};
    return prove_with_past(self, ls_min(envelopes[turn], longest), longest);
}

static lifesimd_status prove_periods_up_to(progress *self, int64_t period)
{
    return ls_prove(self->settler, (ls_cluster_search){LS_PLANE, period, .longest_period = period},
                    &self->settled);
}

static lifesimd_status prove_if_due(progress *self)
{
    ls_settler *settler = self->settler;
    /* Tiles sleep if their period divides 8, and nearly always it divides 2. */
    if (!ls_sparse_awake(settler->map)) {
        LS_TRY(prove_periods_up_to(self, 2));
        return self->settled ? LIFESIMD_OK : prove_periods_up_to(self, 8);
    }
    if (population_repeats(self) && settler->work >= self->next_short_proof) {
        self->next_short_proof = 2 * settler->work;
        return prove_periods_up_to(self, LS_USUAL_ENVELOPE);
    }
    if (settler->work < self->next_proof)
        return LIFESIMD_OK;
    LS_TRY(prove_in_turn(self));
    self->next_proof = settler->work + settler->work / 8;
    return LIFESIMD_OK;
}

lifesimd_status ls_fate_on_plane(ls_settler *settler, const ls_limits *limits, ls_fate *fate)
{
    progress self = {settler, limits, {.first_tiles = settler->map->count}, .next_proof = FIRST_PROOF_WORK};
    *fate = (ls_fate){0};
    settler->generation = 0;
    settler->work = settler->escaped.count = 0;
    if (limits->wants_outcome || limits->has_cap)
        LS_TRY(ls_tilemap_copy(settler->origin, settler->map));
    while (!self.settled &&
           !ls_limit_is_reached(limits, &self.record, settler->work, ls_sparse_awake(settler->map))) {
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
        fate->outcome = (ls_outcome){limits->cap, .population = self.record.population_at_cap};
    return LIFESIMD_OK;
}
