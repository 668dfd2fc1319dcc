/* Spaceships that have left the rest of a pattern behind would cost nearly half of a soup's time. They are
 * taken off the map, and put back if the rest could catch up with them. */
#ifndef LS_ESCAPE_H
#define LS_ESCAPE_H

#include "objects/settler.h"

/* The most generations between two looks. */
enum { LS_LOOK_GENERATIONS = 24 };

enum { LS_SIDES = 4 };

typedef struct {
    /* For each side of the pattern's box: how far out it was at the last search, and how far it had moved. */
    int64_t edges[LS_SIDES], moves[LS_SIDES];
    int64_t safe_until; /* The rest cannot reach an escaped spaceship before this generation has passed. */
} ls_spread;

/* Moves clusters between the map and settler->escaped. None of those meets another, nor any of the map's
 * cells before the next look. The spread starts as all zero. It overwrites settler->clusters. */
lifesimd_status ls_escape_look(ls_settler *settler, ls_spread *spread);

#endif
