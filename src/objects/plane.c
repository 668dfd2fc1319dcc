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
    SHORT_ENVELOPE = 32,
    COUNTED_GENERATIONS = 5 * LS_LOOK_GENERATIONS, /* Most periods divide it. */
    LATE_PROOF_GENERATIONS = 1024, /* What has settled by the cap may be proved so much later. */
    EXPLODED_TILES = 1024,         /* No soup of Life that settles has nearly so many awake. */
};

typedef struct {
    ls_settler *settler;
    const ls_limits *limits;
    uint64_t first_tiles;
    uint64_t work_at_cap, population_at_cap;

    uint64_t awake, population;            /* At the last count. */
    uint64_t next_short_proof, next_proof; /* Each is due when the work reaches this. */
    uint64_t proofs;
} progress;

static uint64_t population_of(const ls_settler *settler)
{
    return ls_tilemap_population(settler->map) +
           ls_clusters_population(&settler->escaped, settler->generation);
}

/* The work of a proof is left out, or each would bring on the next. */
static lifesimd_status prove(ls_settler *settler, int64_t envelope, bool *settled)
{
    const uint64_t work = settler->work;
    LS_TRY(ls_clusters_find(settler, (ls_cluster_search){LS_PLANE, envelope, .longest_period = envelope}));
    settler->work = work;
    if (settler->unknown_clusters)
        return LIFESIMD_OK;
    for (size_t i = 0; i < settler->escaped.count; i++)
        LS_TRY(ls_list_add(settler->ctx, &settler->clusters, settler->escaped.items[i]));
    int64_t meeting = 0;
    LS_TRY(ls_first_meeting(settler->ctx, &settler->clusters, settler->generation, &meeting));
    *settled = meeting == LS_NEVER;
    return LIFESIMD_OK;
}

/* Counting cells takes a while, so the tiles that are awake are compared first. */
static bool population_repeats(progress *self)
{
    const ls_settler *settler = self->settler;
    if (settler->generation % COUNTED_GENERATIONS)
        return false;
    const uint64_t awake = ls_sparse_awake(settler->map);
    const uint64_t population = awake == self->awake ? ls_tilemap_population(settler->map) : 0;
    const bool repeats = population && population == self->population;
    self->awake = awake;
    self->population = population;
    return repeats;
}

/* A long envelope finds long periods, but joins the tracks of spaceships. So short, middling and long ones
 * take turns, and the longest grows with the work. */
static int64_t next_envelope(progress *self)
{
    const uint64_t longest = self->settler->work / ENVELOPE_WORK / (self->settler->map->count + 1) + 1;
    const uint64_t lengths[] = {SHORT_ENVELOPE, (uint64_t)sqrt((double)longest * SHORT_ENVELOPE), longest};
    return (int64_t)ls_min_u(lengths[self->proofs++ % LS_COUNT(lengths)], longest);
}

static lifesimd_status prove_if_due(progress *self, bool *settled)
{
    ls_settler *settler = self->settler;
    const uint64_t work = settler->work;
    /* Tiles sleep if their period divides 8, and nearly always it divides 2. */
    if (!ls_sparse_awake(settler->map)) {
        LS_TRY(prove(settler, 2, settled));
        return *settled ? LIFESIMD_OK : prove(settler, 2 * LS_SPARSE_DEPTH, settled);
    }
    if (population_repeats(self) && work >= self->next_short_proof) {
        self->next_short_proof = 2 * work;
        return prove(settler, SHORT_ENVELOPE, settled);
    }
    if (work < self->next_proof)
        return LIFESIMD_OK;
    self->next_proof = work + work / 4;
    return prove(settler, next_envelope(self), settled);
}

static bool is_past_cap(const progress *self)
{
    return self->limits->has_cap && (uint64_t)self->settler->generation >= self->limits->cap;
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

static lifesimd_status run_until_proved(progress *self, bool *settled)
{
    ls_settler *settler = self->settler;
    ls_spread spread = {0};
    while (!*settled && !is_over(self)) {
        uint64_t generations = LS_LOOK_GENERATIONS - (uint64_t)settler->generation % LS_LOOK_GENERATIONS;
        if (self->limits->has_cap && !is_past_cap(self))
            generations = ls_min_u(generations, self->limits->cap - (uint64_t)settler->generation);
        else if ((uint64_t)settler->generation == self->limits->cap && self->limits->has_cap) {
            self->work_at_cap = settler->work;
            self->population_at_cap = population_of(settler);
        }
        LS_TRY(ls_settler_advance(settler, settler->map, (int64_t)generations));
        settler->generation += (int64_t)generations;
        settler->work += LOOK_WORK;
        LS_TRY(ls_escape_look(settler, &spread));
        LS_TRY(prove_if_due(self, settled));
    }
    return LIFESIMD_OK;
}

lifesimd_status ls_fate_on_plane(ls_settler *settler, const ls_limits *limits, ls_fate *fate)
{
    progress self = {settler, limits, settler->map->count, .next_proof = FIRST_PROOF_WORK};
    *fate = (ls_fate){0};
    settler->generation = 0;
    settler->work = settler->escaped.count = 0;
    if (limits->wants_outcome || limits->has_cap)
        LS_TRY(ls_tilemap_copy(settler->origin, settler->map));
    LS_TRY(run_until_proved(&self, &fate->settled));

    const bool is_late = limits->has_cap && (uint64_t)settler->generation > limits->cap;
    int64_t lifespan = 0;
    if (fate->settled && (limits->wants_outcome || is_late))
        LS_TRY(ls_lifespan(settler, &lifespan));
    fate->settled &= !is_late || (uint64_t)lifespan <= limits->cap;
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
