#include "engine/census.h"

bool ls_census_due(const ls_census *census, uint64_t generation)
{
    return census && generation >= census->first && !ls_census_has_passed(census, generation) &&
           ((generation - census->first) % census->every == 0 || generation == census->last);
}

uint64_t ls_census_mask(const ls_census *census, uint64_t generation, int32_t depth)
{
    uint64_t mask = 0;
    for (uint64_t g = 0; census && g < (uint64_t)depth; g++)
        mask |= (uint64_t)ls_census_due(census, generation + g + 1) << g;
    return mask;
}

lifesimd_status ls_census_record(ls_census *census, uint64_t generation, uint64_t population)
{
    if (!ls_census_due(census, generation))
        return LIFESIMD_OK;
    ls_census_pass(census, generation);
    return census->record(census->user, generation, population);
}

lifesimd_status ls_census_collect(ls_census *census, uint64_t generation, _Atomic uint64_t *populations,
                                  uint64_t count)
{
    for (uint64_t g = 0; census && g < count; g++)
        LS_TRY(ls_census_record(census, generation + g, atomic_exchange(&populations[g], 0)));
    return LIFESIMD_OK;
}

lifesimd_status ls_census_copy(ls_census *census, uint64_t generation, ls_source *source, ls_sink *sink,
                               double steps)
{
    ls_counter count = ls_counter_of(source->ctx, source->width, source->height, sink);
    LS_TRY(ls_grid_copy(source, &count.sink, steps));
    return ls_census_record(census, generation, count.population);
}
