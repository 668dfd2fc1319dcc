#include "engine/turns.h"

#include "base/memory.h"
#include "board/copy.h"
#include "engine/choice.h"
#include "rows/placement.h"

#include <inttypes.h>

/* A run that is made of short calls reviews its engine this often, and expects to go on for this long. */
enum { REVIEW_GENERATIONS = 256, EXPECTED_GENERATIONS = 4096 };

enum { LEAST_TREE_WAIT = 4096 }; /* After a tree has not fitted, before another is tried. */

/* The most that an engine's cells may take while another could take over. A third of the memory is left for
 * the engine's lists, and for the cells on their way to the other form. */
static uint64_t allowance(const ls_stepper *stepper, const ls_board *board, const ls_engine *engine)
{
    const ls_rect area = board->meta.area;
    /* Tiles are the last way out on the plane, so only a tree may give up there. */
    if (stepper->forced || (ls_is_unbounded(board) && !engine->form->shares_squares))
        return UINT64_MAX;
    if (ls_is_unbounded(board))
        return ls_budget_left(board->ctx);
    if (ls_packed_bytes(area.width, area.height) > LS_LARGEST_SCRATCH_BYTES)
        return UINT64_MAX;
    const uint64_t taken = ls_board_form(board) == engine->form ? ls_board_live_bytes(board) : 0;
    return ls_max_u(LS_MIB, ls_add_saturated(ls_budget_left(board->ctx), taken) / 3 * 2);
}

static lifesimd_status take_turn(ls_stepper *stepper, ls_board *board, ls_outlook outlook, ls_turn *turn)
{
    const ls_engine *engine = NULL;
    LS_TRY(ls_choose(&outlook, turn->outgrown ? turn->engine : NULL, &engine));
    turn->number = turn->engine && engine == turn->engine ? turn->number + 1 : 0;
    turn->engine = engine;
    turn->activity = outlook.activity;
    turn->rival_cost = outlook.rival_cost;
    if (ls_board_form(board) != engine->form) {
        /* What a board that is mostly occupied will take is known well enough for a refusal to name it. A
         * tree that has been stepped may go on growing. */
        const ls_rect area = board->meta.area;
        if (2 * outlook.activity.occupied_cells > (double)area.width * (double)area.height &&
            !(turn->done && ls_board_form(board)->shares_squares))
            ls_budget_foresee(board->ctx, engine->estimate(&outlook).memory_bytes);
        const lifesimd_status status =
            ls_board_convert(board, area, engine->form, allowance(stepper, board, engine));
        if (status == LIFESIMD_ENOMEM && stepper->forced && ls_board_form(board)->shares_squares)
            ls_extend_message(board->ctx, ", or leave out --engine");
        LS_TRY(status);
    }
    turn->outgrown = ls_board_form(board) != engine->form;
    if (turn->outgrown) {
        if (engine->form->shares_squares)
            stepper->trial.next_at = ls_add_saturated(stepper->stepped, stepper->stepped + LEAST_TREE_WAIT);
        return LIFESIMD_OK;
    }
    turn->most_bytes = allowance(stepper, board, engine);
    ls_note_engine(stepper, engine);
    return engine->run(stepper, board, turn);
}

lifesimd_status ls_take_turns(ls_stepper *stepper, ls_board *board, uint64_t generations)
{
    const uint64_t first = board->meta.generation;
    const bool review = stepper->ran && !stepper->skips_review &&
                        generations >= REVIEW_GENERATIONS - first % REVIEW_GENERATIONS;
    /* A survey must be able to read the board. A forced engine may refuse an area that is mostly empty, and
     * yet accept the box round the live cells. */
    if (generations &&
        (!ls_board_can_reread(board) || (stepper->forced && stepper->forced->refusal(board).why)))
        LS_TRY(ls_board_hold(board));
    for (ls_turn turn = {0}; turn.done < generations; turn.done = board->meta.generation - first) {
        turn.generations = generations - turn.done;
        const uint64_t ahead = ls_max_u(turn.generations, review ? EXPECTED_GENERATIONS : 0);
        const lifesimd_status status = take_turn(
            stepper, board,
            (ls_outlook){stepper, board, ahead, generations, .due_for_review = review || turn.done}, &turn);
        ls_budget_foresee(board->ctx, 0);
        stepper->stepped += board->meta.generation - first - turn.done;
        if (status == LIFESIMD_ENOMEM && board->meta.generation != first &&
            (ls_is_unbounded(board) || !ls_board_form(board)->covers_area))
            ls_extend_message(board->ctx,
                              ", or stop sooner: the pattern was still growing at generation %" PRIu64,
                              board->meta.generation);
        LS_TRY(status);
    }
    return generations ? ls_log_board(stepper->log, board) : LIFESIMD_OK;
}
