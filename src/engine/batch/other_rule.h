/* Stepping slices under a rule that is not B/S. A row of slices serves as the rule's column, so the rule is
 * transposed first. */
#ifndef LS_OTHER_RULE_H
#define LS_OTHER_RULE_H

#include "engine/batch/slices.h"
#include "world/rule.h"

/* The vectors that it works in. It is saturated. */
uint64_t ls_other_rule_vectors(uint64_t width);

ls_rule ls_other_rule_transposed(const ls_rule *rule);

/* As an ls_slicer's step. */
void ls_other_rule_step(const ls_sliced_board *board, const ls_kernel *kernel, const ls_rule *transposed,
                        uint8_t *room, void *next, const void *now);

#endif
