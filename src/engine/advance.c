#include "engine/advance.h"

#include "base/memory.h"
#include "board/copy.h"
#include "engine/choice.h"
#include "engine/search.h"

/* A board with edges must repeat. A search for that pays in a run this long that has calls this long, on a
 * board this small. */
#define LEAST_SEARCHED_RUN ((uint64_t)1 << 18)
#define LEAST_SEARCHED_CALL 4096
#define LARGEST_SEARCHED_BYTES (4 * LS_MIB)

enum { SEARCH_COPIES = 16 }; /* With room to spare, so that the search takes none that the engine needs. */

static bool is_small(const ls_board *board)
{
    const uint64_t bytes = ls_min_u(ls_packed_bytes(board->meta.area.width, board->meta.area.height),
                                    ls_board_live_bytes(board));
    return bytes <=
           ls_min_u(LARGEST_SEARCHED_BYTES, ls_max_u(ls_budget_left(board->ctx), LS_MIB) / SEARCH_COPIES);
}

/* On an infinite grid, tiles and trees see for themselves that nothing changes. They run only rules of
 * range 1. */
static bool may_skip(const ls_stepper *stepper, const ls_board *board, uint64_t generations)
{
    return generations >= LEAST_SEARCHED_CALL &&
           ls_run_ahead(stepper, board, generations) >= LEAST_SEARCHED_RUN && !stepper->forced &&
           (!ls_is_unbounded(board) || board->meta.world.rule.reach > 1) && is_small(board);
}

/* Steps the board until its period is known, the run is over, or the board has grown. */
static lifesimd_status find_period(ls_stepper *stepper, ls_board *board, uint64_t last)
{
    ls_board origin LS_CLOSED_AT_EXIT = {.ctx = board->ctx};
    ls_search search = {0};
    LS_TRY(ls_board_hold(board));
    LS_TRY(ls_board_copy(board, board->meta.area, ls_board_form(board), UINT64_MAX, &origin));
    LS_TRY(ls_search_start(&search, stepper, &origin, board, last));
    ls_search_seek_only_period(&search);
    for (uint64_t now = board->meta.generation; now < last && is_small(board); now = board->meta.generation) {
        /* The search's own steps bring the run no nearer to its end. */
        const double steps_done = board->ctx->steps_done;
        LS_TRY(ls_search_see(&search, board, false));
        board->ctx->steps_done = steps_done;
        if (search.history.period)
            break;
        LS_TRY(ls_take_turns(stepper, board, ls_search_next(&search, now) - now));
    }
    stepper->period = search.history.period;
    return LIFESIMD_OK;
}

lifesimd_status ls_advance(ls_stepper *stepper, ls_board *board, uint64_t generations)
{
    const uint64_t last = board->meta.generation + generations;
    if (!stepper->period && may_skip(stepper, board, generations))
        LS_TRY(find_period(stepper, board, last));
    const uint64_t period = stepper->period;
    /* The log must still get each population that is due. */
    while (period && board->meta.generation < last && !(stepper->log && stepper->log->every <= period)) {
        const uint64_t distance =
            ls_min_u(last - board->meta.generation, ls_log_distance(stepper->log, board->meta.generation));
        const uint64_t skipped = distance / period * period;
        board->meta.generation += skipped;
        ls_progress_add(board->ctx, (double)skipped, 0);
        LS_TRY(ls_take_turns(stepper, board, distance - skipped));
        LS_TRY(ls_log_board(stepper->log, board));
        LS_TRY(ls_poll(board->ctx));
    }
    return ls_take_turns(stepper, board, last - board->meta.generation);
}

lifesimd_status ls_advance_into(ls_stepper *stepper, ls_board *board, uint64_t generations, ls_rect window,
                                ls_sink *sink)
{
    ls_outlook outlook = {stepper, board, generations, generations, .window = window};
    outlook.sink = ls_access_of(sink->positional, sink->concurrent);
    const ls_engine *engine = NULL;
    LS_TRY(ls_choose(&outlook, NULL, &engine));
    if (engine->estimate(&outlook).streams && !may_skip(stepper, board, generations)) {
        ls_note_engine(stepper, generations ? engine : NULL);
        return engine->stream(stepper, board, generations, window, sink);
    }
    LS_TRY(generations ? ls_advance(stepper, board, generations) : ls_board_hold(board));
    LS_TRY(ls_log_board(stepper->log, board));
    return ls_board_read(board, window, sink);
}
