/* The patterns of Life that have a built-in name. */
#ifndef LS_CATALOGUE_H
#define LS_CATALOGUE_H

#include "io/bytes.h"

/* The names, and NULL after the last. */
const char *ls_pattern_name_at(size_t index);

/* The name of a canonical apgcode under Life, or NULL. */
const char *ls_name_of_apgcode(const char *code);

/* The pattern with this name or apgcode, as an input in RLE. The caller closes it, after a failure too. */
lifesimd_status ls_pattern_open(ls_context *ctx, const char *name, ls_bytes **rle);

#endif
