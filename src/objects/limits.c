#include "objects/limits.h"

/* On the plane. Work is counted in visits of tiles. */
enum {
    BATCH_WORK = 1 << 22,
    ALONE_WORK = 1 << 25,
    TILE_WORK = 1 << 13,   /* What each tile of the first generation adds, up to as much again. */
    EXPLODED_TILES = 1024, /* No small soup of Life that settles has nearly so many awake. */

    /* Objects that have settled do not swing between populations that differ by this factor and this many. */
    GROWTH_FACTOR = 4,
    GROWTH_CELLS = 1000,
};

/* With edges. */
#define LEAST_GENERATIONS ((uint64_t)1 << 17)
#define MOST_GENERATIONS ((uint64_t)1 << 22)
#define ALONE_CELL_UPDATES ((uint64_t)1 << 39)

void ls_record_population(ls_record *record, uint64_t population, uint64_t work)
{
    record->most_population = ls_max_u(record->most_population, population);
    if (record->low_population && population >= record->low_population - record->low_population / 100)
        return;
    record->low_population = population;
    record->work_at_low = work;
}

/* What has settled by the cap may be proved much later, so it gets no less work than without one. A large
 * soup gets more for as long as it thins out. */
bool ls_limit_is_reached(const ls_limits *limits, const ls_record *record, uint64_t work,
                         uint64_t awake_tiles)
{
    if (limits->is_in_batch && awake_tiles > EXPLODED_TILES + GROWTH_FACTOR * record->first_tiles)
        return true;
    const uint64_t least = limits->is_in_batch ? BATCH_WORK : ALONE_WORK;
    const uint64_t usual = least + ls_min_u(TILE_WORK * record->first_tiles, least);
    if (!limits->has_cap)
        return work > usual + 2 * record->work_at_low;
    const bool grows = record->most_population > GROWTH_FACTOR * record->population_at_cap + GROWTH_CELLS;
    return record->has_reached_cap && (grows || work > usual + 2 * record->work_at_cap);
}

uint64_t ls_bounded_generations(const ls_limits *limits, ls_rect area)
{
    if (limits->has_cap)
        return limits->cap;
    const uint64_t affordable =
        limits->is_in_batch ? 0 : ALONE_CELL_UPDATES / (uint64_t)area.width / (uint64_t)area.height;
    return ls_max_u(LEAST_GENERATIONS, ls_min_u(affordable, MOST_GENERATIONS));
}
