/* Who may read and write a file, carried over to the file that replaces it. */
#ifndef LS_ACCESS_H
#define LS_ACCESS_H

#include "io/target.h"

/* Gives a new file the target's owner, group, mode and access list, if the target exists. Where one of them
 * cannot be kept, the new file allows less than the old one, never more. */
lifesimd_status ls_access_copy(ls_context *ctx, const ls_target *target, int fd);

#endif
