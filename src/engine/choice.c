#include "engine/choice.h"

#include <math.h>

/* The estimates are rough, so another engine must win by this much, or a board would go to and fro. */
#define MARGIN 1.2

static const ls_engine *const engines[] = {
    &ls_engine_dense,
    &ls_engine_sparse,
};

const ls_engine *ls_engine_at(size_t index)
{
    return index < LS_COUNT(engines) ? engines[index] : NULL;
}

void ls_note_engine(ls_stepper *stepper, const ls_engine *engine)
{
    for (size_t i = 0; i < LS_COUNT(engines); i++)
        stepper->ran |= (uint32_t)(engines[i] == engine) << i;
}

static const ls_engine *engine_for(const ls_form *form)
{
    size_t i = 0;
    while (engines[i]->form != form)
        i++;
    return engines[i];
}

static const char *subject_of(const ls_board *board, const char *otherwise)
{
    return board->ctx->subject ? board->ctx->subject : otherwise;
}

static lifesimd_status check_world(const ls_board *board)
{
    const ls_rule *rule = &board->meta.world.rule;
    if (!ls_on_plane(board) || !rule->has_b0)
        return LIFESIMD_OK;
    return ls_fail(board->ctx, LIFESIMD_EUNSUPPORTED,
                   "%s: the B0 rule %s would fill the infinite plane; give --size, or --edges dead or torus",
                   subject_of(board, "--rule"), ls_rule_text(rule).text);
}

static lifesimd_status check_engine(const ls_engine *engine, const ls_board *board)
{
    const ls_refusal refusal = engine->refusal(board);
    if (!refusal.why)
        return LIFESIMD_OK;
    return ls_fail(board->ctx, refusal.status, "%s: the %s engine %s", subject_of(board, "--engine"),
                   engine->name, refusal.why);
}

lifesimd_status ls_choose(const ls_stepper *stepper, const ls_board *board, const ls_outlook *outlook,
                          const ls_engine *outgrown, ls_choice *choice)
{
    const ls_engine *current = engine_for(ls_board_form(board));
    *choice = (ls_choice){.engine = current};
    if (outlook->generations == 0)
        return LIFESIMD_OK;
    LS_TRY(check_world(board));
    if (stepper->forced)
        return check_engine(choice->engine = stepper->forced, board);

    const ls_engine *others[LS_COUNT(engines)];
    size_t count = 0;
    for (size_t i = 0; i < LS_COUNT(engines); i++)
        if (engines[i] != current && engines[i] != outgrown && !engines[i]->refusal(board).why)
            others[count++] = engines[i];
    if (count == 0)
        return check_engine(current, board);
    const bool may_stay = current != outgrown && !current->refusal(board).why;
    ls_activity *activity = &choice->activity;
    if (!current->survey(stepper, board, outlook, activity) && may_stay)
        return board->ctx->status;

    const double generations = (double)outlook->generations;
    double least =
        may_stay ? generations * current->estimate(stepper, board, outlook, activity).cost : INFINITY;
    choice->engine = may_stay ? current : others[0];
    for (size_t i = 0; i < count && activity->move_cost < least; i++) {
        const ls_estimate other = others[i]->estimate(stepper, board, outlook, activity);
        const double cost = MARGIN * generations * other.cost + activity->move_cost;
        if (other.fits && cost < least) {
            least = cost;
            choice->engine = others[i];
        }
    }
    return board->ctx->status;
}

lifesimd_status ls_estimate_run(const ls_stepper *stepper, const ls_board *board, const ls_outlook *outlook,
                                const ls_engine **engine, ls_estimate *estimate)
{
    ls_choice choice;
    LS_TRY(ls_choose(stepper, board, outlook, NULL, &choice));
    *engine = choice.engine;
    *estimate = choice.engine->estimate(stepper, board, outlook, &choice.activity);
    return LIFESIMD_OK;
}
