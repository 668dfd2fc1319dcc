/* A rule of any family, and what a family provides. */
#ifndef LS_WORLD_RULE_H
#define LS_WORLD_RULE_H

#include "world/larger/ranges.h"
#include "world/leaf.h"
#include "world/table/table.h"

typedef struct ls_rule_family ls_rule_family;

/* A rule belongs to the quickest family that has it, so two rules that act alike are equal. */
typedef struct {
    const ls_rule_family *family;
    int32_t reach; /* How many cells a change can travel in one generation. */
    bool has_b0;   /* Empty space does not stay empty. */

    /* Whether it acts alike on a board that is mirrored left to right, mirrored top to bottom, or given a
     * quarter turn. */
    bool mirrors_x, mirrors_y, turns;

    union {
        lifesimd_rule counts;
        ls_table table;
        ls_larger larger;
    };
} ls_rule;

enum { LS_LONGEST_RULE = 500 };

/* It also has room to show that a text is too long. */
typedef struct {
    char text[LS_LONGEST_RULE + 2];
} ls_rule_name;

struct ls_rule_family {
    ls_rule_name (*spell)(const ls_rule *rule);

    /* Does the work of an ls_panel_fn, with the kernel's instruction set. A rule that reaches further than
     * one cell takes a depth of 1, reads as many more rows as it reaches, and needs
     * LS_LARGER_WORKSPACE_BYTES. */
    void (*step_panel)(const ls_rule *rule, const ls_kernel *kernel, const ls_step *step, ls_strip strip,
                       int64_t top, int64_t bottom, void *workspace, size_t workspace_bytes);
};

/* Rules such as B3/S23, any other function of a cell and its eight neighbours, and Larger than Life. */
extern const ls_rule_family ls_family_counts, ls_family_table, ls_family_larger;

ls_rule ls_rule_of_counts(lifesimd_rule counts);

/* The map is as in ls_table. */
ls_rule ls_rule_of_map(const uint8_t map[LS_MAP_BYTES]);
ls_rule ls_rule_of_larger(const ls_larger *larger);

/* For a rule that reaches one cell. It is all zero for B/S, and otherwise points into the rule. */
ls_column_rule ls_rule_in_columns(const ls_rule *rule, const ls_kernel *kernel);

/* For the hash engine, and a rule that reaches one cell. Steps the square of four leaves in reading order, by
 * up to half a leaf's side, and gives its middle. */
void ls_rule_step_leaves(const ls_rule *rule, const ls_kernel *kernel, const ls_leaf *const quarters[4],
                         int32_t generations, ls_leaf *middle);

/* The one spelling that is written to files. */
static inline ls_rule_name ls_rule_text(const ls_rule *rule)
{
    return rule->family->spell(rule);
}

bool ls_rules_equal(const ls_rule *first, const ls_rule *second);

static inline bool ls_rule_is_life(const ls_rule *rule)
{
    return rule->family == &ls_family_counts && rule->counts == LIFESIMD_CONWAY;
}

#endif
