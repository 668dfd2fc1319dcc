/* The product's reading of a world that the oracle has chosen. */
#ifndef TESTS_WORLDS_H
#define TESTS_WORLDS_H

#include "support/world_oracle.h"
#include "world/notation.h"
#include "world/suffix.h"
#include "world/world.h"

#include <criterion/criterion.h>

static inline ls_rule rule_of(const char *text)
{
    ls_rule rule;
    ls_fault fault;
    cr_assert_eq(ls_rule_read(text, &rule, &fault), LIFESIMD_OK, "%s %s", text, fault.text);
    return rule;
}

static inline ls_world world_of(const oracle_world *text)
{
    ls_suffix suffix;
    ls_fault fault;
    if (!ls_grid_named(text->grid, &suffix.grid))
        cr_assert_eq(ls_suffix_read(text->grid, &suffix, &fault), LIFESIMD_OK, "%s %s", text->grid,
                     fault.text);
    return (ls_world){rule_of(text->rule), suffix.grid};
}

static inline oracle_world any_world(oracle_board board, uint64_t *seed)
{
    oracle_world world;
    oracle_choose_rule(&world, (oracle_family)oracle_between(seed, 0, ORACLE_FAMILIES - 1), true, seed);
    oracle_choose_grid(&world, board.width, board.height, seed);
    return world;
}

#endif
