/* A rule that a comment or a title names. It is not obeyed, so the user must hear of it. */
#ifndef LS_REMARK_H
#define LS_REMARK_H

#include "format/span.h"
#include "io/bytes.h"
#include "world/notation.h"
#include "world/suffix.h"

typedef struct {
    ls_quote rule;
    uint64_t line; /* 0 if no remark has named a rule. */
} ls_remark;

/* As ls_rule_read and ls_suffix_read, for text that has no NUL at its end. */
lifesimd_status ls_span_read_rule(ls_span text, ls_rule *rule, ls_fault *fault);
lifesimd_status ls_span_read_suffix(ls_span text, ls_suffix *suffix, ls_fault *fault);

/* Whether text that may be a mere remark is meant as a rule, supported or not. */
bool ls_looks_like_rule(ls_span text);

/* Finds the rule in a line such as "#C Rule: HighLife", "% runs under rule 23/36" or "! B36/S23". It is
 * empty if the line names none. */
ls_span ls_rule_named_in(ls_span line);

/* Takes the first rule that is not Life. If this is one, it returns true, and the caller sets the line. */
bool ls_remark_take(ls_remark *remark, ls_span rule);

/* For a file whose rule neither it nor the user has stated. */
void ls_remark_warn(const ls_remark *remark, const ls_bytes *in);

#endif
