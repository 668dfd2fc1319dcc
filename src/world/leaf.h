/* The smallest square of a tree. Four of them are the most that the hash engine asks a rule to step. */
#ifndef LS_LEAF_H
#define LS_LEAF_H

#include "kernel/kernel.h"

enum { LS_LEAF_LEVEL = 5, LS_LEAF_SIDE = 1 << LS_LEAF_LEVEL };

/* The leftmost cell of a row is its top bit. */
typedef struct {
    uint32_t rows[LS_LEAF_SIDE];
} ls_leaf;

#endif
