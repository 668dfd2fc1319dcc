/* A world is all that decides the next generation, apart from the cells: a rule and a grid. */
#ifndef LS_WORLD_H
#define LS_WORLD_H

#include "world/grid.h"
#include "world/rule.h"

typedef struct {
    ls_rule rule;
    const ls_grid *grid;
} ls_world;

static inline ls_world ls_life_on(const ls_grid *grid)
{
    return (ls_world){ls_rule_of_counts(LIFESIMD_CONWAY), grid};
}

/* The light cone of a window: the window, with the halo of cells that can change it in so many generations.
 * The halo is whole bytes at the sides. It stops at a dead edge of the board, and runs on past other edges.
 */
ls_rect ls_light_cone(const ls_rule *rule, const ls_grid *grid, ls_rect board, ls_rect window,
                      uint64_t generations);

#endif
