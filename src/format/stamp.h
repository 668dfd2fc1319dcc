/* The words in which PBM and PNG carry a board's rule, edges, generation and position. */
#ifndef LS_STAMP_H
#define LS_STAMP_H

#include "board/board.h"

typedef struct {
    char text[sizeof(ls_rule_name) + 200];
} ls_stamp;

/* Such as "rule=B3/S23 edges=torus generation=100". */
ls_stamp ls_stamp_of(const ls_meta *meta);

/* Takes one word, and ignores it if its key is unknown. `place` starts a message. */
lifesimd_status ls_stamp_apply(ls_context *ctx, const char *place, const char *word, ls_meta *meta);

/* After the last word, once the size is known. */
lifesimd_status ls_stamp_settle(ls_context *ctx, const char *name, ls_meta *meta);

/* What follows "KEY=" in a word, or NULL. */
const char *ls_stamp_value(const char *word, const char *key);

#endif
