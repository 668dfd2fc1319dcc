/* Opens inputs and descriptors as bytes, and chooses their I/O method. */
#ifndef LS_OPEN_H
#define LS_OPEN_H

#include "io/descriptor.h"

/* What is not positional uses the stream method, whatever was asked for. */
lifesimd_status ls_descriptor_open(ls_context *ctx, const ls_descriptor *descriptor, ls_bytes **bytes);

/* "-" is standard input. The path is not copied. */
lifesimd_status ls_input_open(ls_context *ctx, const char *path, ls_io_method method, ls_bytes **bytes);

#endif
