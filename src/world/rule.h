/* A rule of any family, and the table of families. */
#ifndef LS_WORLD_RULE_H
#define LS_WORLD_RULE_H

#include "world/leaf.h"

typedef struct ls_rule_family ls_rule_family;

typedef struct {
    const ls_rule_family *family;
    int32_t reach;        /* How many cells a change can travel in one generation. */
    bool has_b0;          /* Empty space does not stay empty. */
    lifesimd_rule counts; /* The table of a B/S rule. Another family adds its own tables here. */
} ls_rule;

typedef struct {
    char text[96];
} ls_rule_name;

struct ls_rule_family {
    /* As ls_rule_read, but it leaves *why alone if the text is not meant to be of this family. */
    lifesimd_status (*read)(const char *text, ls_rule *rule, const char **why);

    ls_rule_name (*spell)(const ls_rule *rule);

    /* Does the work of an ls_panel_fn, with the kernel's instruction set. */
    void (*step_panel)(const ls_rule *rule, const ls_kernel *kernel, const ls_step *step, ls_strip strip,
                       int64_t top, int64_t bottom, void *workspace, size_t workspace_bytes);

    /* Optional, for the hash engine. Steps the square of four leaves in reading order, by up to half a leaf's
     * side, and gives its middle. */
    void (*step_leaves)(const ls_rule *rule, const ls_kernel *kernel, const ls_leaf *const quarters[4],
                        int32_t generations, ls_leaf *middle);
};

/* Rules such as B3/S23, which count the eight neighbours. */
extern const ls_rule_family ls_family_counts;

ls_rule ls_rule_of_counts(lifesimd_rule counts);

/* On failure *rule is unchanged, and *why is static words that can follow "the rule 'X' ". */
lifesimd_status ls_rule_read(const char *text, ls_rule *rule, const char **why);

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
