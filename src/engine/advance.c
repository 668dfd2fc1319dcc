#include "engine/advance.h"

#include "base/memory.h"
#include "board/copy.h"
#include "engine/choice.h"

#include <inttypes.h>

/* A run that is made of short calls reviews its engine this often, and expects to go on for this long. */
enum { REVIEW_GENERATIONS = 256, EXPECTED_GENERATIONS = 4096 };

/* A larger board cannot fall back on rows in scratch. */
#define LARGEST_SCRATCH_BYTES (1024 * LS_GIB)

/* The most that an engine's cells may take while another could take over. A third of the memory is left for
 * the engine's lists, and for the cells on their way to the other form. */
static uint64_t allowance(const ls_stepper *stepper, const ls_board *board, const ls_engine *engine)
{
    const ls_rect area = board->meta.area;
    if (stepper->forced || ls_on_plane(board) ||
        ls_packed_bytes(area.width, area.height) > LARGEST_SCRATCH_BYTES)
        return UINT64_MAX;
    const uint64_t taken = ls_board_form(board) == engine->form ? ls_board_live_bytes(board) : 0;
    return ls_max_u(LS_MIB, ls_add_saturated(ls_budget_left(board->ctx), taken) / 3 * 2);
}

/* What a board that is mostly occupied will take is known well enough for a refusal to name the amount. */
static lifesimd_status change_form(const ls_stepper *stepper, ls_board *board, const ls_outlook *outlook,
                                   const ls_choice *choice)
{
    const ls_rect area = board->meta.area;
    if (2 * choice->activity.occupied_cells > (double)area.width * (double)area.height)
        ls_budget_foresee(board->ctx,
                          choice->engine->estimate(stepper, board, outlook, &choice->activity).memory_bytes);
    return ls_board_convert(board, area, choice->engine->form, allowance(stepper, board, choice->engine));
}

/* *last is the engine of the turn before, and becomes that of this one. */
static lifesimd_status take_turn(ls_stepper *stepper, ls_board *board, const ls_outlook *outlook,
                                 const ls_engine **last, ls_turn *turn)
{
    ls_choice choice;
    LS_TRY(ls_choose(stepper, board, outlook, turn->outgrown ? *last : NULL, &choice));
    const ls_engine *engine = choice.engine;
    turn->number = engine == *last ? turn->number + 1 : 0;
    *last = engine;
    if (ls_board_form(board) != engine->form)
        LS_TRY(change_form(stepper, board, outlook, &choice));
    turn->outgrown = ls_board_form(board) != engine->form;
    if (turn->outgrown)
        return LIFESIMD_OK;
    turn->most_bytes = allowance(stepper, board, engine);
    ls_note_engine(stepper, engine);
    return engine->run(stepper, board, turn);
}

lifesimd_status ls_advance(ls_stepper *stepper, ls_board *board, uint64_t generations)
{
    const uint64_t first = board->meta.generation;
    const bool review = stepper->ran && generations >= REVIEW_GENERATIONS - first % REVIEW_GENERATIONS;
    /* A survey reads the board before it is stepped, and a forced engine is spared a loose area. */
    if (generations &&
        (!ls_board_can_reread(board) || (stepper->forced && stepper->forced->form != ls_board_form(board))))
        LS_TRY(ls_board_hold(board));
    const ls_engine *last = NULL;
    for (ls_turn turn = {0}; turn.done < generations; turn.done = board->meta.generation - first) {
        turn.generations = generations - turn.done;
        const ls_outlook outlook = {.generations =
                                        ls_max_u(turn.generations, review ? EXPECTED_GENERATIONS : 0),
                                    .interval = generations};
        const lifesimd_status status = take_turn(stepper, board, &outlook, &last, &turn);
        ls_budget_foresee(board->ctx, 0);
        if (status == LIFESIMD_ENOMEM && board->meta.generation != first &&
            (ls_on_plane(board) || !ls_board_form(board)->covers_area))
            ls_extend_message(board->ctx,
                              ", or stop sooner: the pattern was still growing at generation %" PRIu64,
                              board->meta.generation);
        LS_TRY(status);
    }
    return generations ? ls_log_board(stepper->log, board) : LIFESIMD_OK;
}

lifesimd_status ls_advance_into(ls_stepper *stepper, ls_board *board, uint64_t generations, ls_rect window,
                                ls_sink *sink)
{
    const ls_outlook outlook = {generations, generations, window,
                                .sink = ls_access_of(sink->positional, sink->concurrent)};
    const ls_engine *engine = NULL;
    ls_estimate estimate;
    LS_TRY(ls_estimate_run(stepper, board, &outlook, &engine, &estimate));
    if (estimate.streams && generations)
        ls_note_engine(stepper, engine);
    if (estimate.streams)
        return engine->stream(stepper, board, generations, window, sink);
    LS_TRY(generations ? ls_advance(stepper, board, generations) : ls_board_hold(board));
    LS_TRY(ls_log_board(stepper->log, board));
    return ls_board_read(board, window, sink);
}
