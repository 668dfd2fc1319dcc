/* Cells as arrays of numbers, one number a cell. */
#ifndef LS_ELEMENTS_H
#define LS_ELEMENTS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint32_t bytes; /* 1, 2, 4 or 8; or 16 for this machine's long double. */
    bool is_float, big_endian;
} ls_element;

/* Both work on whole groups of 8 cells, which make one packed byte. Packing returns the index of the first
 * number that is neither 0 nor 1, or else 8 * groups. */
size_t ls_elements_pack(ls_element element, uint8_t *bits, const uint8_t *numbers, size_t groups);
void ls_elements_unpack(ls_element element, uint8_t *numbers, const uint8_t *bits, size_t groups);

#endif
