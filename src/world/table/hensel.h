/* Counts of neighbours, each perhaps with Hensel's letters for the ways in which they can lie. */
#ifndef LS_HENSEL_H
#define LS_HENSEL_H

#include "world/fault.h"
#include "world/table/table.h"

/* Such as "B2-a/S12", and also "B2/S34H" and "B13/S012V", which take no letters. */
lifesimd_status ls_hensel_read(const char *text, uint8_t map[LS_MAP_BYTES], ls_fault *fault);

/* The map must be the same in every direction. */
void ls_hensel_spell(const uint8_t map[LS_MAP_BYTES], char *text);

#endif
