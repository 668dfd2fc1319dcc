#include "engine/choice.h"

#include <math.h>

/* The estimates are rough, so another engine must win by this much, or a board would go to and fro. */
#define MARGIN 1.2
#define ROW_MOVE_COST 10.0

static const ls_engine *const engines[] = {
    &ls_engine_dense,
    &ls_engine_sparse,
    &ls_engine_hash,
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

lifesimd_status ls_check_engine(const ls_engine *engine, const ls_board *board)
{
    const ls_rule *rule = &board->meta.world.rule;
    const char *subject = board->ctx->subject;
    if (ls_is_unbounded(board) && rule->has_b0)
        return ls_fail(board->ctx, LIFESIMD_EUNSUPPORTED, "%s: the B0 rule %s would fill the infinite %s",
                       subject ? subject : "--rule", ls_rule_text(rule).text,
                       ls_grid_is_plane(&board->meta.world.grid)
                           ? "plane; give --size, or --edges dead or torus"
                           : "tube or strip; give --size, and --edges dead or torus");
    const ls_refusal refusal = engine ? engine->refusal(board) : (ls_refusal){0};
    if (refusal.why)
        return ls_fail(board->ctx, refusal.status, "%s: the %s engine %s%s", subject ? subject : "--engine",
                       engine->name, refusal.why,
                       refusal.budget_bytes ? ls_size_text(refusal.budget_bytes).text : "");
    return board->ctx->status;
}

/* Rows are also read or written where they are empty. A trial of a tree has its moves in its estimate. */
static double move_cost(const ls_outlook *outlook, const ls_engine *from, const ls_engine *to)
{
    const ls_rect area = outlook->board->meta.area;
    const double occupied = outlook->activity.occupied_cells;
    const bool has_rows = occupied > 0 && (from->form->covers_area || to->form->covers_area);
    return to->form->shares_squares
               ? 0
               : ls_move_cost(occupied) +
                     (has_rows ? ROW_MOVE_COST * (double)area.width * (double)area.height : 0);
}

static const ls_engine *fastest(ls_outlook *outlook, const ls_engine *current, const ls_engine *outgrown)
{
    const ls_engine *others[LS_COUNT(engines)];
    size_t count = 0;
    for (size_t i = 0; i < LS_COUNT(engines); i++)
        if (engines[i] != current && engines[i] != outgrown && !engines[i]->refusal(outlook->board).why)
            others[count++] = engines[i];
    const bool may_stay = current != outgrown && !current->refusal(outlook->board).why;
    /* The dense engine knows every rule and grid, so its refusal is the one that says what would help. */
    if (count == 0)
        return current->refusal(outlook->board).why ? &ls_engine_dense : current;
    if (!current->survey(outlook) && may_stay)
        return current;

    const double generations = (double)outlook->generations;
    double best_cost = may_stay ? current->estimate(outlook).cost : INFINITY;
    double least = generations * best_cost;
    const ls_engine *best = may_stay ? current : others[0];
    outlook->rival_cost = INFINITY;
    for (size_t i = 0; i < count; i++) {
        const ls_estimate other = others[i]->estimate(outlook);
        const double cost = MARGIN * generations * other.cost + move_cost(outlook, current, others[i]);
        const bool better = other.fits && cost < least;
        outlook->rival_cost = fmin(outlook->rival_cost, better       ? best_cost
                                                        : other.fits ? other.cost
                                                                     : INFINITY);
        if (better) {
            least = cost;
            best_cost = other.cost;
            best = others[i];
        }
    }
    return best;
}

lifesimd_status ls_choose(ls_outlook *outlook, const ls_engine *outgrown, const ls_engine **engine)
{
    size_t row = 0;
    while (row + 1 < LS_COUNT(engines) && engines[row]->form != ls_board_form(outlook->board))
        row++;
    *engine = engines[row];
    if (outlook->generations == 0)
        return LIFESIMD_OK;
    const ls_engine *forced = outlook->stepper->forced;
    /* There is then no choice, but the estimate of a board in another form still needs a survey. */
    if (forced && forced != *engine)
        (*engine)->survey(outlook);
    *engine = forced ? forced : fastest(outlook, *engine, outgrown);
    return ls_check_engine(*engine, outlook->board);
}
