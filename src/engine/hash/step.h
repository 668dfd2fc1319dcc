/* HashLife: moving a tree on by any count of generations, with the results that its forest remembers. */
#ifndef LS_HASH_STEP_H
#define LS_HASH_STEP_H

#include "board/tree/collect.h"

/* The levels of a longer step would have coordinates that overflow. */
#define LS_LONGEST_HASH_STEP ((uint64_t)1 << 59)

/* It takes one step after another. Nothing else may change the forest while a step is under way. */
typedef struct ls_hash_stepper ls_hash_stepper;

typedef enum {
    LS_HASH_DONE,    /* The tree has moved on. */
    LS_HASH_PAUSED,  /* It has done the work that was asked for. */
    LS_HASH_NO_ROOM, /* It can go on only after a collection, or the run has failed. */
} ls_hash_outcome;

/* The results that have been made, of the lowest nodes and of the others. */
typedef struct {
    uint64_t leaves, nodes;
} ls_hash_work;

lifesimd_status ls_hash_open(ls_tree *tree, const ls_rule *rule, const ls_kernel *kernel,
                             ls_hash_stepper **stepper);

/* An unfinished step leaves the tree as it was, and its results so far in the forest. */
void ls_hash_close(ls_hash_stepper *stepper);

/* Starts a step of 1 to LS_LONGEST_HASH_STEP generations, in place of any that is unfinished. The live cells
 * lie within LS_PLANE. */
lifesimd_status ls_hash_begin(ls_hash_stepper *stepper, uint64_t generations);

/* Goes on with the step until it has made about so many more results. */
ls_hash_outcome ls_hash_continue(ls_hash_stepper *stepper, uint64_t results);

/* Keeps what the step is working on. */
void ls_hash_keep(const ls_hash_stepper *stepper, ls_collection *collection);

ls_hash_work ls_hash_work_done(const ls_hash_stepper *stepper);

/* About how much of the step lies behind, from 0 to 1. */
double ls_hash_share_done(const ls_hash_stepper *stepper);

#endif
