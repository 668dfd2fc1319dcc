#include "world/larger/ranges.h"

#include <math.h>
#include <string.h>

int32_t ls_larger_height(const ls_larger *rule, int32_t side)
{
    const int32_t range = rule->range;
    if (side > range)
        return -1;
    /* A circle has the cells that lie nearer than the range and a half. */
    return rule->outline == LS_SQUARE    ? range
           : rule->outline == LS_DIAMOND ? range - side
                                         : (int32_t)sqrt(range * range + range - side * side);
}

uint32_t ls_larger_cells(const ls_larger *rule)
{
    int32_t cells = 2 * rule->range + 1;
    for (int32_t side = 1; side <= rule->range; side++)
        cells += 2 * (2 * ls_larger_height(rule, side) + 1);
    return (uint32_t)cells;
}

bool ls_ranges_add(ls_ranges *ranges, ls_run_of_counts run)
{
    ls_run_of_counts *const runs = ranges->runs;
    uint32_t first = 0;
    while (first < ranges->length && runs[first].high + 1 < run.low)
        first++;
    uint32_t end = first;
    for (; end < ranges->length && runs[end].low <= run.high + 1; end++) {
        run.low = runs[end].low < run.low ? runs[end].low : run.low;
        run.high = runs[end].high > run.high ? runs[end].high : run.high;
    }
    if (first == end && ranges->length == LS_MOST_RUNS)
        return false;
    memmove(runs + first + 1, runs + end, (ranges->length - end) * sizeof run);
    runs[first] = run;
    ranges->length += first + 1 - end;
    return true;
}

bool ls_ranges_hold(const ls_ranges *ranges, uint32_t count)
{
    for (uint32_t i = 0; i < ranges->length; i++)
        if (ranges->runs[i].low <= count && count <= ranges->runs[i].high)
            return true;
    return false;
}

bool ls_ranges_all_or_none(const ls_ranges *ranges, uint32_t low, uint32_t high)
{
    return ranges->length == 0 || (ranges->runs[0].low == low && ranges->runs[0].high == high);
}
