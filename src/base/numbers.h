/* Numbers to and from text, whatever the locale. */
#ifndef LS_NUMBERS_H
#define LS_NUMBERS_H

#include "kernel/arithmetic.h"

#include <stdbool.h>

/* A population, which can pass 2^64. */
__extension__ typedef unsigned __int128 ls_count;

static inline uint64_t ls_count_saturated(ls_count count)
{
    return count < UINT64_MAX ? (uint64_t)count : UINT64_MAX;
}

static inline ls_count ls_common_divisor(ls_count a, ls_count b)
{
    return b ? ls_common_divisor(b, a % b) : a;
}

/* The largest that is no more than a number from 1 on. */
static inline uint64_t ls_power_of_two_within(uint64_t number)
{
    return (uint64_t)1 << (63 - __builtin_clzll(number));
}

typedef struct {
    char text[40];
} ls_short_text;

/* "512 bytes" or "1.5 GiB", rounded up so that the amount is always enough. */
ls_short_text ls_size_text(uint64_t bytes);

ls_short_text ls_count_text(ls_count count);

/* With the digits that it takes to read back the same number, and no more. */
ls_short_text ls_real_text(double value);

/* Read decimal digits at *text and move it past them. False if there are none, or too many. */
bool ls_scan_unsigned(const char **text, uint64_t *value);
bool ls_scan_signed(const char **text, int64_t *value);

#endif
