/* Macrocell (.mc): what the two ways of writing one share. Both give a node its line once its last row has
 * been passed, lower levels first, and then from the left. */
#ifndef LS_MACROCELL_WRITE_H
#define LS_MACROCELL_WRITE_H

#include "format/pattern/nodes.h"
#include "format/writer.h"

enum { LS_CACHE_SLOTS = 1 << 16, LS_CACHE_WAYS = 8 };

/* The numbers of a node's children. A picture has its rows in the first two. */
typedef struct {
    uint32_t numbers[4];
} ls_node_parts;

typedef struct {
    ls_writer writer;
    int32_t root_level;
    uint32_t written;

    /* Equal nodes are found in a cache of fixed size, so the bytes never depend on the budget. */
    struct ls_cached_node {
        ls_node_parts parts;
        uint32_t number; /* 0 in an empty slot. */
    } cache[LS_CACHE_SLOTS + LS_CACHE_WAYS];
} ls_node_writer;

/* These write a node and return its number. The second writes nothing if the cache knows the node. */
uint32_t ls_put_node(ls_node_writer *self, int32_t level, ls_node_parts parts);
uint32_t ls_put_node_once(ls_node_writer *self, int32_t level, ls_node_parts parts);

/* Writes all nodes for a source that shows this area of the plane, if much of it repeats. Otherwise it leaves
 * *written false, as it does if there is no room. */
lifesimd_status ls_put_tree(ls_node_writer *self, ls_source *source, ls_rect area, bool *written);

#endif
