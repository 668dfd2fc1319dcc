/* --until-stable: ends the run at the first generation that is empty or repeats an earlier one. */
#include "engine/search.h"
#include "observe/observer.h"

#include <inttypes.h>

typedef struct {
    ls_search search;
    uint64_t next; /* The generation that the search must see next. */
    ls_board lookahead;
} repeat;

/* The boards of a batch each have a search of their own, and a search for objects ends the run itself. */
static bool wanted(const ls_run *run)
{
    return run->options->until_stable && !run->board.meta.is_batch && !ls_options_seek_objects(run->options);
}

static lifesimd_status plan(void *state, ls_run *run)
{
    (void)state;
    ls_demands *demands = &run->demands;
    demands->stops = demands->whole_board = demands->keeps_first = demands->sets_back = true;
    ls_search_foresee(&demands->outlook);
    return LIFESIMD_OK;
}

static lifesimd_status start(void *state, ls_run *run)
{
    return ls_search_start(&((repeat *)state)->search, &run->stepper, &run->origin, &run->board, run->last);
}

/* The search finds a repeat only some time after it has happened. So where frames cannot be taken back, it
 * runs on a board of its own, far enough ahead to be certain of the next frame. */
static lifesimd_status look_ahead(repeat *self, ls_run *run)
{
    ls_search *search = &self->search;
    ls_board *ahead = &self->lookahead;
    const uint64_t frame = ls_run_next_frame(run);
    if (!ls_board_is_open(ahead) && !search->history.period)
        LS_TRY(ls_board_branch(&run->board, ahead));
    while (!search->history.period && ahead->meta.generation < frame) {
        const uint64_t now = ahead->meta.generation;
        LS_TRY(ls_take_turns(&search->stepper, ahead, ls_search_next(search, now) - now));
        LS_TRY(ls_search_see(search, ahead, ahead->meta.generation >= frame));
    }
    return LIFESIMD_OK;
}

static lifesimd_status see(void *state, ls_run *run)
{
    repeat *self = state;
    ls_search *search = &self->search;
    ls_history *history = &search->history;
    const uint64_t now = run->board.meta.generation;
    /* The search that made a checkpoint may have been further on than its board. */
    while (now == run->resumed_at && history->count && history->digests[history->count - 1].generation > now)
        history->count--;
    if (history->count == 0 || (now == self->next && !run->demands.in_order))
        LS_TRY(ls_search_see(search, &run->board, false));
    if (run->demands.in_order)
        LS_TRY(look_ahead(self, run));
    else
        ls_run_stop_at(run, self->next = ls_search_next(search, run->board.meta.generation));
    if (ls_search_found(search))
        run->last = history->settled;
    if (history->period || run->board.meta.generation == run->last) {
        ls_board_close(&self->lookahead);
        ls_board_close(&search->kept);
    }
    return LIFESIMD_OK;
}

static lifesimd_status exchange(void *state, ls_run *run, ls_notes *notes)
{
    (void)run;
    ls_history *history = &((repeat *)state)->search.history;
    LS_TRY(ls_notes_exchange(notes, history, offsetof(ls_history, digests)));
    if (history->stride == 0 || history->count > LS_MOST_DIGESTS)
        return ls_notes_refuse(notes);
    return ls_notes_exchange(notes, history->digests, history->count * sizeof *history->digests);
}

static lifesimd_status finish(void *state, ls_run *run)
{
    const ls_history *history = &((repeat *)state)->search.history;
    run->period = history->settled == run->last ? history->period : 0;
    ls_summarise(run, "generation", "%" PRIu64, run->last);
    ls_summarise(run, "period", "%s", run->period ? ls_count_text(run->period).text : "none");
    if (!run->period && run->endless && run->last == UINT64_MAX)
        ls_warn(run->ctx, "the board has not repeated by generation 2^64 - 1, which is the last");
    return LIFESIMD_OK;
}

static void close_boards(void *state, ls_run *run)
{
    (void)run;
    ls_board_close(&((repeat *)state)->lookahead);
    ls_board_close(&((repeat *)state)->search.kept);
}

const ls_observer ls_observer_repeat = {
    .option = "--until-stable",
    .ends_run = true,
    .state_bytes = sizeof(repeat),
    .wanted = wanted,
    .plan = plan,
    .start = start,
    .see = see,
    .exchange = exchange,
    .finish = finish,
    .close = close_boards,
};
