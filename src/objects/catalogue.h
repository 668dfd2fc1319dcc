/* The patterns of Life that have a built-in name. */
#ifndef LS_CATALOGUE_H
#define LS_CATALOGUE_H

#include "base/context.h"

#define LS_PATTERN_OPTION "--pattern"

/* The names, and NULL after the last. */
const char *ls_pattern_name_at(size_t index);

/* The name of a canonical apgcode under Life, or NULL. */
const char *ls_name_of_apgcode(const char *code);

/* The cells of a name as users type it, in RLE or as an apgcode. A failure offers the nearest names. */
lifesimd_status ls_catalogue_find(ls_context *ctx, const char *name, const char **cells);

#endif
