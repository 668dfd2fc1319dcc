/* B/S rules as text. */
#ifndef LS_RULE_H
#define LS_RULE_H

#include "lifesimd_kernel.h"

#include <stdbool.h>

enum { LS_RULE_SURVIVAL_SHIFT = 16, LS_RULE_COUNTS = 0x1ff };

static inline bool ls_rule_valid(lifesimd_rule rule)
{
    return !(rule & ~(uint32_t)(LS_RULE_COUNTS | LS_RULE_COUNTS << LS_RULE_SURVIVAL_SHIFT));
}

#define LS_GENERATIONS_REFUSAL "is a Generations rule, with more than two states; only two are supported"

/* lifesimd_rule_parse, with the cause of a refusal: static words that can follow "the rule 'X' ". */
lifesimd_status ls_counts_read(const char *text, lifesimd_rule *rule, const char **why);

/* Writes the standard spelling, such as "B3/S23". */
enum { LS_COUNTS_TEXT_BYTES = 24 };
void ls_counts_spell(lifesimd_rule rule, char text[LS_COUNTS_TEXT_BYTES]);

#endif
