#include "job/loop.h"

#include "engine/advance.h"
#include "engine/cycle.h"

#include <inttypes.h>

static lifesimd_status check_cycle(const ls_run *run, const ls_board_cycle *cycle)
{
    const bool moves = cycle->dx || cycle->dy;
    if (!cycle->period)
        return ls_fail(run->ctx, LIFESIMD_EDATA,
                       "--loop: the pattern does not repeat within %" PRIu64
                       " generations; give a larger -g to look further%s, or leave out --loop",
                       cycle->searched,
                       ls_is_unbounded(&run->board) ? ", put it on a board with --size" : "");
    if (moves && !run->options->follow)
        return ls_fail(run->ctx, LIFESIMD_EDATA,
                       "--loop: the pattern does not repeat in place, but moves by %" PRId64 ",%" PRId64
                       " every %" PRIu64 " generations; give --follow%s",
                       cycle->dx, cycle->dy, cycle->period,
                       run->options->crop.width ? " in place of --crop" : " too");
    return LIFESIMD_OK;
}

/* A pattern that went further than the limit would leave the plane, which the run itself reports. */
static int64_t shift_in(int64_t each, uint64_t periods)
{
    const uint64_t distance = ls_multiply_saturated((uint64_t)ls_max(each, -each), periods);
    return (each < 0 ? -1 : 1) * (int64_t)ls_min_u(distance, LS_MAX_SIDE);
}

lifesimd_status ls_loop_prepare(ls_run *run)
{
    ls_board *board = &run->board;
    const ls_limits limits = {run->options->has_generations, .cap = run->generations};
    const uint64_t cap = limits.has_cap || !ls_is_unbounded(board)
                             ? ls_bounded_generations(&limits, board->meta.area)
                             : UINT64_MAX;
    ls_board_cycle cycle;
    run->ctx->steps_total = 0;
    LS_TRY(ls_board_hold(board));
    LS_TRY(ls_find_cycle(&run->stepper, board, cap, !limits.has_cap, &cycle));
    LS_TRY(check_cycle(run, &cycle));

    /* Evenly spaced frames come back to the first only after so many periods. */
    const uint64_t every = ls_run_every(run);
    const uint64_t periods = every / (uint64_t)ls_common_divisor(every, cycle.period);
    const uint64_t generations = ls_multiply_saturated(cycle.period / (every / periods) - 1, every);
    if (ls_add_saturated(ls_add_saturated(run->first, cycle.start), generations) == UINT64_MAX)
        return ls_fail(run->ctx, LIFESIMD_EDATA, "--loop: the generation would pass 2^64 - 1");

    ls_count population = 0;
    LS_TRY(ls_advance(&run->stepper, board, cycle.start));
    LS_TRY(ls_board_population(board, &population));
    if (!population && cycle.period == 1)
        return ls_fail(run->ctx, LIFESIMD_EDATA,
                       "--loop: the pattern does not repeat, but is dead from generation %" PRIu64
                       " on; give -g in place of --loop",
                       board->meta.generation);
    run->period = cycle.period;
    run->loop_shift.x = shift_in(cycle.dx, periods);
    run->loop_shift.y = shift_in(cycle.dy, periods);
    run->endless = false;
    ls_run_set_span(run, generations);
    ls_summarise(run, "start", "%" PRIu64, run->first);
    ls_summarise(run, "period", "%" PRIu64, run->period);
    return LIFESIMD_OK;
}
