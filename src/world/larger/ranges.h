/* Larger than Life: a cell's next state goes by the count of live cells in a wide neighbourhood. */
#ifndef LS_RANGES_H
#define LS_RANGES_H

#include <stdbool.h>
#include <stdint.h>

enum { LS_LARGEST_RANGE = 500, LS_MOST_RUNS = 32 };

/* Both ends are included. */
typedef struct {
    uint32_t low, high;
} ls_run_of_counts;

/* A set of counts. The runs are in order, and do not touch. */
typedef struct {
    uint32_t length;
    ls_run_of_counts runs[LS_MOST_RUNS];
} ls_ranges;

/* Each is the letter that follows N. */
typedef enum { LS_SQUARE = 'M', LS_DIAMOND = 'N', LS_CIRCLE = 'C' } ls_outline;

/* The counts include the cell itself. */
typedef struct {
    int32_t range;
    ls_outline outline;
    ls_ranges birth, survival;
} ls_larger;

/* How far the neighbourhood reaches up and down, in the column so far to the side. It is -1 beyond the range.
 */
int32_t ls_larger_height(const ls_larger *rule, int32_t side);

/* The cells of the neighbourhood, with its centre. */
uint32_t ls_larger_cells(const ls_larger *rule);

/* False if that would make too many runs. */
bool ls_ranges_add(ls_ranges *ranges, ls_run_of_counts run);
bool ls_ranges_hold(const ls_ranges *ranges, uint32_t count);

/* Whether it holds none of the counts from low to high, or all of them. It has no others. */
bool ls_ranges_all_or_none(const ls_ranges *ranges, uint32_t low, uint32_t high);

#endif
