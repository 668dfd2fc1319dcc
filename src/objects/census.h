/* A census: how often each object has been found. */
#ifndef LS_CENSUS_H
#define LS_CENSUS_H

#include "objects/fate.h"
#include "objects/symmetry.h"

/* The codes of a board that has not settled, and of what repeats only with the help of a board's edges. */
#define LS_UNSETTLED_CODE "zz_UNSETTLED"
#define LS_BOUNDED_CODE "zz_BOUNDED"

typedef struct {
    char *code;
    uint64_t count, first_board;
} ls_census_entry;

typedef struct {
    ls_context *ctx;
    ls_symmetry symmetry;
    pthread_mutex_t lock;
    LS_LIST(ls_census_entry) entries; /* In the order of their codes, until they are ranked. */
} ls_census;

void ls_census_open(ls_census *census, ls_context *ctx, const ls_rule *rule);
void ls_census_close(ls_census *census); /* Accepts one that is all zero. */

/* Counts how a board has ended. Its clusters wait in the settler until that is flushed, so that each distinct
 * one is separated only once. Threads may call both at once, each with its own settler. */
lifesimd_status ls_census_count(ls_census *census, ls_settler *settler, const ls_fate *fate, uint64_t board);
lifesimd_status ls_census_flush(ls_census *census, ls_settler *settler);

/* Puts the most common first, and equals by their codes. Nothing can be counted afterwards. */
void ls_census_rank(ls_census *census);

/* batch.c. Counts each board of a batch, whose `generations` and `until_stable` play no part. Its sink gets
 * the boards as they have settled, and only those with edges can have one. Soups are refused if most of the
 * first few are given up. */
lifesimd_status ls_census_of_batch(ls_census *census, ls_stepper *stepper, const ls_batch *batch,
                                   const ls_limits *limits, bool are_soups);

/* The threads and the memory that it starts with. */
ls_batch_plan ls_census_plan_for(const ls_context *ctx, const ls_meta *meta);

#endif
