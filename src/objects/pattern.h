/* --pattern: a name or an apgcode becomes an input in RLE, and is then placed as any file's cells are. */
#ifndef LS_OBJECTS_PATTERN_H
#define LS_OBJECTS_PATTERN_H

#include "io/bytes.h"

/* The caller closes it, after a failure too. */
lifesimd_status ls_pattern_open(ls_context *ctx, const char *name, ls_bytes **rle);

#endif
