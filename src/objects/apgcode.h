/* apgcodes, which docs/objects.md describes. */
#ifndef LS_APGCODE_H
#define LS_APGCODE_H

#include "objects/cycle.h"
#include "objects/symmetry.h"

/* An object gets a code that holds no cells if they would take more characters, or if its phases together
 * have more cells than can soon be compared. */
enum { LS_LONGEST_APGCODE_CELLS = 1280, LS_MOST_SPELLED_CELLS = 1 << 20 };

typedef struct {
    char text[LS_LONGEST_APGCODE_CELLS + 32];
} ls_apgcode;

/* The same for every phase, and for every orientation that the rule allows. */
lifesimd_status ls_apgcode_of(ls_context *ctx, const ls_symmetry *symmetry, const ls_cycle *cycle,
                              ls_apgcode *code);

/* The code of an object that is too large. */
ls_apgcode ls_apgcode_oversized(bool moves, uint64_t period, uint64_t population);

/* Whether a text starts as a code does, be it right or not. */
bool ls_is_like_apgcode(const char *text);

/* Adds the cells of a code in either case, in no order. `name` starts a message. */
lifesimd_status ls_apgcode_read(ls_context *ctx, const char *name, const char *text, ls_cells *cells);

#endif
