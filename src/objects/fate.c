/* What the plane and boards with edges have in common. */
#include "objects/fate.h"

#include "board/copy.h"
#include "engine/choice.h"
#include "engine/search.h"

lifesimd_status ls_check_world_for_objects(ls_context *ctx, const char *name, const ls_world *world,
                                           const ls_engine *forced)
{
    const bool on_plane = ls_grid_is_plane(&world->grid);
    const char *why = NULL;
    if (world->rule.reach > 1)
        why = "needs a rule of range 1, and not Larger than Life";
    else if (world->rule.has_b0)
        why = "needs a rule without B0, since objects lie in empty space";
    else if (ls_grid_is_askew(&world->grid) || (!on_plane && ls_grid_has(&world->grid, LS_AXIS_OPEN)))
        why = "cannot follow objects on this grid; give --edges infinite, torus, cylinder or dead";
    else if (on_plane && forced && forced != &ls_engine_sparse)
        why = "runs the plane on the sparse engine; leave out --engine";
    return why ? ls_fail(ctx, LIFESIMD_EUNSUPPORTED, "%s %s", name, why) : LIFESIMD_OK;
}

static lifesimd_status load(ls_settler *settler, const ls_board *board)
{
    const ls_rect area = board->meta.area;
    ls_tile_sink sink = ls_tilemap_sink(settler->map, area);
    ls_tilemap_clear(settler->map);
    return area.width && area.height ? ls_board_read(board, area, &sink.sink) : LIFESIMD_OK;
}

lifesimd_status ls_fate_of(ls_settler *settler, ls_stepper *stepper, const ls_board *board,
                           const ls_limits *limits, ls_fate *fate)
{
    if (ls_is_unbounded(board)) {
        ls_note_engine(stepper, &ls_engine_sparse);
        LS_TRY(load(settler, board));
        return ls_fate_on_plane(settler, limits, fate);
    }
    ls_board stable LS_CLOSED_AT_EXIT = {0};
    ls_stepper own = *stepper;
    uint64_t period = 0;
    LS_TRY(ls_board_branch(board, &stable));
    stable.meta.generation = 0;
    LS_TRY(ls_advance_until_stable(&own, &stable, ls_bounded_generations(limits, board->meta.area), &period));
    stepper->ran |= own.ran;
    ls_count population = 0;
    LS_TRY(ls_board_population(&stable, &population));
    LS_TRY(period ? load(settler, &stable) : LIFESIMD_OK);
    return ls_fate_on_board(settler, limits,
                            (ls_outcome){stable.meta.generation, period, (uint64_t)population}, fate);
}
