/* The notations for a map: Hensel's letters, counts with H or V, and MAP. They are read from text
 * without blanks, which is in lower case up to the digits of a MAP. */
#ifndef LS_TABLE_TEXT_H
#define LS_TABLE_TEXT_H

#include "world/fault.h"
#include "world/table/table.h"

/* Whether the text starts as one of them does. */
bool ls_map_is_meant(const char *text);

lifesimd_status ls_map_read(const char *text, uint8_t map[LS_MAP_BYTES], ls_fault *fault);

/* In the first notation that can hold it: V, H, Hensel's, or the shortest MAP. That takes under 100 bytes. */
void ls_map_spell(const uint8_t map[LS_MAP_BYTES], char *text);

#endif
