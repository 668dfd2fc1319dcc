/* How long a board is followed before it counts as unsettled. Nothing here depends on the machine. */
#ifndef LS_LIMITS_H
#define LS_LIMITS_H

#include "kernel/arithmetic.h"

typedef struct {
    bool has_cap;
    uint64_t cap;     /* A longer lifespan counts as unsettled. Without one, there is a limit on the work. */
    bool is_in_batch; /* It gets less work, and is given up as soon as it explodes. */
    bool wants_outcome; /* Finding the lifespan takes longer than finding the clusters. */
} ls_limits;

/* What a pattern on the plane has done so far. Populations are those of the times at which it was counted. */
typedef struct {
    uint64_t first_tiles;
    bool has_reached_cap;
    uint64_t work_at_cap, population_at_cap;
    uint64_t most_population;
    uint64_t low_population, work_at_low; /* Where it last fell clearly below all earlier counts. */
} ls_record;

void ls_record_population(ls_record *record, uint64_t population, uint64_t work);

/* Whether a pattern on the plane is given up, now that it has so much work behind it and so many tiles awake.
 */
bool ls_limit_is_reached(const ls_limits *limits, const ls_record *record, uint64_t work,
                         uint64_t awake_tiles);

/* The most generations for a board with edges. */
uint64_t ls_bounded_generations(const ls_limits *limits, ls_rect area);

#endif
