#include "engine/population_log.h"

uint64_t ls_log_mask(const ls_population_log *log, uint64_t generation, int32_t depth)
{
    uint64_t mask = 0;
    for (uint64_t g = 0; log && g < (uint64_t)depth; g++)
        mask |= (uint64_t)ls_log_due(log, generation + g + 1) << g;
    return mask;
}

lifesimd_status ls_log_record(ls_population_log *log, uint64_t generation, ls_count population)
{
    if (!ls_log_due(log, generation))
        return LIFESIMD_OK;
    log->begun = true;
    log->latest = generation;
    return log->record(log->user, generation, population);
}

lifesimd_status ls_log_collect(ls_population_log *log, uint64_t generation, _Atomic uint64_t *populations,
                               uint64_t count)
{
    for (uint64_t g = 0; log && g < count; g++)
        LS_TRY(ls_log_record(log, generation + g, atomic_exchange(&populations[g], 0)));
    return LIFESIMD_OK;
}

lifesimd_status ls_log_board(ls_population_log *log, const ls_board *board)
{
    if (!ls_log_due(log, board->meta.generation))
        return LIFESIMD_OK;
    ls_count population = 0;
    LS_TRY(ls_board_population(board, &population));
    return ls_log_record(log, board->meta.generation, population);
}
