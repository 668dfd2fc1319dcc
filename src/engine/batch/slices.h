/* Bit slices: a vector for each cell, with another board in each of its bits, which is that board's slot.
 * A cell's neighbours are then whole vectors, so the boards of a group step together without a shift. */
#ifndef LS_SLICES_H
#define LS_SLICES_H

#include "kernel/kernel.h"

enum { LS_MOST_SLOTS = 512 };

/* A set of slots. Slot n is bit n % 64 of word n / 64. */
typedef struct {
    uint64_t words[LS_MOST_SLOTS / 64];
} ls_slots;

/* What all boards of a group have in common. */
typedef struct {
    size_t width, height;
    bool wrap_columns, wrap_rows;
    lifesimd_rule rule;
    const void *dead_row; /* A row of slices that are all zero. */
    void *spare_row;      /* Stepping may use it. */
} ls_sliced_board;

/* The slices of a group go row by row, and are aligned as vectors. Packed boards have a place for every slot.
 * They follow each other without a gap, and 8 spare bytes follow the last. */
typedef struct {
    void (*slice)(const ls_sliced_board *board, void *slices, const uint8_t *packed);
    void (*unslice)(const ls_sliced_board *board, uint8_t *packed, const void *slices);

    /* `next` lies apart from `now`, or else one row before or after it. That halves the room in the cache. */
    void (*step)(const ls_sliced_board *board, void *next, const void *now);

    /* The slots whose boards differ in any cell. */
    ls_slots (*differ)(const ls_sliced_board *board, const void *first, const void *second);
    void (*copy)(const ls_sliced_board *board, void *to, const void *from, const ls_slots *slots);
} ls_slicer;

extern const ls_slicer ls_slicer_avx512, ls_slicer_zen_avx512, ls_slicer_avx2, ls_slicer_neon,
    ls_slicer_portable;

#endif
