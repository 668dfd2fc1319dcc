/* Reading a rule in any of its notations. */
#ifndef LS_NOTATION_H
#define LS_NOTATION_H

#include "world/fault.h"
#include "world/rule.h"

/* The text has no grid's suffix. On failure *rule is unchanged, and the status is LIFESIMD_EINVAL for text
 * that looks like no rule, LIFESIMD_EDATA for a rule with a mistake, and otherwise LIFESIMD_EUNSUPPORTED. */
lifesimd_status ls_rule_read(const char *text, ls_rule *rule, ls_fault *fault);

#endif
