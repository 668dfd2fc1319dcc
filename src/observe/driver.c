#include "observe/driver.h"

#include "base/memory.h"
#include "engine/advance.h"

extern const ls_observer ls_observer_census, ls_observer_identity, ls_observer_repeat, ls_observer_viewer,
    ls_observer_animation, ls_observer_frames, ls_observer_results, ls_observer_stats, ls_observer_checkpoint;

/* They are called in this order. Those that can end the run come first, so that the others see the end. The
 * order is also that of a checkpoint's notes, where the statistics must come last. */
static const ls_observer *const observers[] = {
    &ls_observer_census,  &ls_observer_identity,  &ls_observer_repeat,
    &ls_observer_viewer,  &ls_observer_animation, &ls_observer_frames,
    &ls_observer_results, &ls_observer_stats,     &ls_observer_checkpoint,
};
_Static_assert(LS_COUNT(observers) <= LS_MOST_OBSERVERS, "a run has room for all observers");

/* A run that may end early starts with a light cone for so many generations, and widens it as needed. */
enum { FIRST_CONE_GENERATIONS = 256 };

const ls_observer *ls_observer_wanted(const ls_run *run, size_t index)
{
    for (size_t i = 0; i < LS_COUNT(observers); i++)
        if (observers[i]->wanted(run) && index-- == 0)
            return observers[i];
    return NULL;
}

lifesimd_status ls_observers_plan(ls_run *run)
{
    for (const ls_observer *kind = NULL; (kind = ls_observer_wanted(run, run->observer_count));) {
        void *state = ls_alloc(run->ctx, kind->state_bytes);
        if (!state)
            return LIFESIMD_ENOMEM;
        run->observers[run->observer_count++] = (struct ls_observer_slot){kind, state, NULL};
        if (kind->plan)
            LS_TRY(kind->plan(state, run));
    }
    return LIFESIMD_OK;
}

lifesimd_status ls_observers_open(ls_run *run)
{
    for (struct ls_observer_slot *each = run->observers; each < run->observers + run->observer_count; each++)
        if (each->kind->open)
            LS_TRY(each->kind->open(each->state, run, &each->output));
    return LIFESIMD_OK;
}

lifesimd_status ls_observers_record(ls_run *run, uint64_t board, const ls_outcome *outcome)
{
    for (struct ls_observer_slot *each = run->observers; each < run->observers + run->observer_count; each++)
        if (each->kind->record)
            LS_TRY(each->kind->record(each->state, run, board, outcome));
    return LIFESIMD_OK;
}

lifesimd_status ls_observers_finish(ls_run *run)
{
    for (struct ls_observer_slot *each = run->observers; each < run->observers + run->observer_count;
         each++) {
        if (each->kind->finish)
            LS_TRY(each->kind->finish(each->state, run));
        if (each->output)
            LS_TRY(ls_output_complete(each->output));
    }
    return LIFESIMD_OK;
}

void ls_observers_close(ls_run *run)
{
    for (struct ls_observer_slot *each = run->observers; each < run->observers + run->observer_count;
         each++) {
        if (each->kind->close)
            each->kind->close(each->state, run);
        ls_output_close(each->output);
        ls_free(run->ctx, each->state);
    }
}

/* With --crop, the window's light cone is stepped in place of the board, where that is far less work. *reach
 * is how many generations after the first the cone is good for. A wider one starts again from the board. */
static lifesimd_status narrow(ls_run *run, uint64_t target, uint64_t *reach)
{
    const uint64_t needed = target - run->first;
    if (needed <= *reach || run->board.meta.generation != run->first || !ls_run_may_narrow(run))
        return LIFESIMD_OK;
    const uint64_t certain = run->replaying ? UINT64_MAX : run->demands.outlook.least_generations;
    *reach = ls_max_u(certain, ls_max_u(FIRST_CONE_GENERATIONS, ls_multiply_saturated(needed, 2)));
    *reach = ls_min_u(*reach, run->last - run->first);
    ls_board_close(&run->cone);
    run->stepper.period = 0;
    run->cone_rect = ls_board_cone(&run->board, ls_run_window(run), *reach);
    return run->cone_rect.width ? ls_board_cut(&run->board, run->cone_rect, &run->cone) : LIFESIMD_OK;
}

/* The steps of progress that lie behind, if the run had started at its first generation. */
static double steps_behind(ls_run *run)
{
    return (double)(ls_run_generation(run) - run->first) + (run->replaying ? (double)run->generations : 0);
}

static lifesimd_status run_to_the_end(ls_run *run, double skipped_steps)
{
    uint64_t reach = 0;
    for (run->next = ls_run_generation(run);;) {
        LS_TRY(narrow(run, run->next, &reach));
        /* What observers and new cones add to the progress brings the run no nearer to its end. */
        run->ctx->steps_done = steps_behind(run) - skipped_steps;
        run->stepper.last = run->may_end_early && !run->replaying ? 0 : run->last;
        LS_TRY(ls_advance(&run->stepper, ls_run_stepped(run), run->next - ls_run_generation(run)));
        run->next = run->last;
        for (struct ls_observer_slot *each = run->observers; each < run->observers + run->observer_count;
             each++)
            if (each->kind->see && (each->kind->sees_replay || !run->replaying))
                LS_TRY(each->kind->see(each->state, run));
        LS_TRY(ls_poll(run->ctx));
        if (ls_run_generation(run) == run->last)
            return LIFESIMD_OK;
        ls_run_stop_at(run, run->last);
    }
}

lifesimd_status ls_drive(ls_run *run)
{
    /* A crop needs no box round the live cells, and finding one would read the whole plane. */
    if ((run->demands.stops || run->first == run->last) && !ls_run_may_narrow(run))
        LS_TRY(ls_board_hold(&run->board));
    if (run->demands.keeps_first)
        LS_TRY(ls_board_keep(&run->board, &run->origin));
    for (struct ls_observer_slot *each = run->observers; each < run->observers + run->observer_count; each++)
        if (each->kind->start)
            LS_TRY(each->kind->start(each->state, run));
    const double skipped_steps = steps_behind(run);
    if (!run->endless && run->generations)
        run->ctx->steps_total = (double)run->generations * (run->demands.replay ? 2 : 1) - skipped_steps;

    if (!run->replaying) {
        LS_TRY(run_to_the_end(run, skipped_steps));
        if (!run->demands.replay)
            return LIFESIMD_OK;
        run->replaying = true;
        run->stepper.ran = 0; /* The report names the engines that make OUT. */
        run->stepper.period = 0;
        ls_board_close(&run->cone);
        run->cone_rect = (ls_rect){0};
        ls_board_take(&run->board, &run->origin);
    }
    run->stepper.log = NULL;
    return run_to_the_end(run, skipped_steps);
}
