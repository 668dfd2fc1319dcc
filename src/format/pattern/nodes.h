/* The numbered nodes of a macrocell file. Those beyond a share of the budget go to a scratch file. */
#ifndef LS_NODES_H
#define LS_NODES_H

#include "io/bytes.h"

enum { LS_PICTURE_LEVEL = 3 }; /* A node of this level is written as its cells. */

/* A node of level k is 2^k cells across. */
typedef struct {
    union {
        uint64_t cells;       /* Up to 8 by 8: a row a byte, from the top left in the top bit. */
        uint32_t children[4]; /* In reading order. */
    };
    uint64_t blocks : 56; /* Squares of LS_LEAF_LEVEL that hold a live cell. */
    uint64_t level : 8;
} ls_node;

/* Starts zeroed, but for ctx. */
typedef struct {
    ls_context *ctx;
    uint32_t count, room;
    ls_node *held; /* The first `room` nodes. */
    struct ls_spilled_nodes *spilled;
} ls_nodes;

lifesimd_status ls_nodes_add(ls_nodes *nodes, ls_node added);
lifesimd_status ls_nodes_get(ls_nodes *nodes, uint32_t number, ls_node *node);
void ls_nodes_free(ls_nodes *nodes);

#endif
