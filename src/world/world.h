/* A world is all that decides the next generation, apart from the cells: a rule and a grid. */
#ifndef LS_WORLD_H
#define LS_WORLD_H

#include "world/grid.h"
#include "world/rule.h"

typedef struct {
    ls_rule rule;
    ls_grid grid;
} ls_world;

static inline ls_world ls_life_on(const ls_grid *grid)
{
    return (ls_world){ls_rule_of_counts(LIFESIMD_CONWAY), *grid};
}

/* Whether the copies round a board go on showing it while they are stepped. Where they are mirrored or
 * turned, that takes a rule with the same symmetry. Without it, a halo lasts for one generation. */
bool ls_halo_lasts(const ls_rule *rule, const ls_grid *grid);

/* The light cone of a window: the window, with the halo of cells that can change it in so many generations.
 * The halo is whole bytes at the sides. It stops at a dead edge of the board, and runs on past other edges.
 * A halo that would not last there gives the whole board.
 */
ls_rect ls_light_cone(const ls_rule *rule, const ls_grid *grid, ls_rect board, ls_rect window,
                      uint64_t generations);

#endif
