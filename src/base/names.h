/* Tables whose rows users choose by name. */
#ifndef LS_NAMES_H
#define LS_NAMES_H

#include <stddef.h>
#include <stdint.h>

/* Gives the name of a row in lower case, or NULL after the last row. */
typedef const char *ls_name_fn(size_t index);

/* The index of the row with this name, in either case, or -1. */
int32_t ls_name_find(ls_name_fn *name_at, const char *text);

typedef struct {
    char text[256];
} ls_name_list;

/* All the names for a message, as in "dead, torus or infinite". */
ls_name_list ls_name_list_of(ls_name_fn *name_at);

enum { LS_LONGEST_NAME = 31 };

/* How many characters must be added, removed or replaced. The second is no longer than a name. */
size_t ls_edit_distance(const char *from, const char *to);

#endif
