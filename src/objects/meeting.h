/* When clusters on the plane come near enough to act on each other, if each goes on as it would alone. */
#ifndef LS_MEETING_H
#define LS_MEETING_H

#include "objects/settler.h"

#define LS_NEVER INT64_MAX

/* The first such generation from `from` on, or LS_NEVER. One that is too late to count is just before that.
 */
int64_t ls_meeting_of(const ls_cluster *first, const ls_cluster *second, int64_t from);

/* The same for any two of the settler's clusters, of which at least one moves. It puts those that move first.
 * If any meeting will do, it may give a later one. */
lifesimd_status ls_first_meeting(ls_settler *settler, int64_t from, bool any_will_do, int64_t *meeting);

#endif
