/* The steps of ls_format_load. */
#ifndef LS_LOAD_H
#define LS_LOAD_H

#include "format/format.h"

/* Drops a byte-order mark, and turns UTF-16 and UTF-32 into UTF-8. Other input stays as it is. On success
 * *bytes may be a wrapper; either way the caller closes *bytes. */
lifesimd_status ls_unicode_unwrap(ls_bytes **bytes);

/* By content. `by_suffix` may be NULL, and only settles what content leaves open. With --live, any text that
 * is no other format may be a picture. */
lifesimd_status ls_format_detect(ls_bytes *in, const ls_format *by_suffix, bool may_be_picture,
                                 const ls_format **format);

/* Swaps live and dead within board->meta.area.  */
lifesimd_status ls_board_invert(ls_board *board);

#endif
