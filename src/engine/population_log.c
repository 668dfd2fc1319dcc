#include "engine/population_log.h"

bool ls_log_due(const ls_population_log *log, uint64_t generation)
{
    return log && generation >= log->first && !ls_log_has_passed(log, generation) &&
           ((generation - log->first) % log->every == 0 || generation == log->last);
}

uint64_t ls_log_mask(const ls_population_log *log, uint64_t generation, int32_t depth)
{
    uint64_t mask = 0;
    for (uint64_t g = 0; log && g < (uint64_t)depth; g++)
        mask |= (uint64_t)ls_log_due(log, generation + g + 1) << g;
    return mask;
}

lifesimd_status ls_log_record(ls_population_log *log, uint64_t generation, uint64_t population)
{
    if (!ls_log_due(log, generation))
        return LIFESIMD_OK;
    ls_log_pass(log, generation);
    return log->record(log->user, generation, population);
}

lifesimd_status ls_log_collect(ls_population_log *log, uint64_t generation, _Atomic uint64_t *populations,
                               uint64_t count)
{
    for (uint64_t g = 0; log && g < count; g++)
        LS_TRY(ls_log_record(log, generation + g, atomic_exchange(&populations[g], 0)));
    return LIFESIMD_OK;
}

lifesimd_status ls_log_copy(ls_population_log *log, uint64_t generation, ls_source *source, ls_sink *sink,
                            double steps)
{
    ls_counter count = ls_counter_of(source->ctx, source->width, source->height, sink);
    LS_TRY(ls_source_copy(source, &count.sink, steps));
    return ls_log_record(log, generation, count.population);
}
