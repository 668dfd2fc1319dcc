/* File names with a number in them, as in "frame%04d.png". A user's name is never a format for printf. */
#ifndef LS_NUMBERING_H
#define LS_NUMBERING_H

#include <limits.h>
#include <stdbool.h>
#include <stdint.h>

/* How many places for a number the name has. Each is %d, or has a least count of digits as %04d does. */
uint32_t ls_numbering_places(const char *name);

/* Fills in the number. %% becomes %, and any other % stays. False if the path would be too long. */
bool ls_numbering_path(const char *name, uint64_t number, char path[PATH_MAX]);

#endif
