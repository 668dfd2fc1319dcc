#include "base/numbers.h"

#include <float.h>
#include <inttypes.h>
#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

ls_short_text ls_size_text(uint64_t bytes)
{
    static const char *const units[] = {"KiB", "MiB", "GiB", "TiB", "PiB", "EiB"};
    ls_short_text size;
    if (bytes < 1024) {
        snprintf(size.text, sizeof size.text, "%" PRIu64 " byte%s", bytes, bytes == 1 ? "" : "s");
        return size;
    }
    const uint32_t power = (uint32_t)(63 - __builtin_clzll(bytes)) / 10;
    const uint64_t unit = (uint64_t)1 << 10 * power;
    const uint64_t tenths = bytes / unit * 10 + (bytes % unit * 10 + unit - 1) / unit;
    if (tenths % 10)
        snprintf(size.text, sizeof size.text, "%u.%u %s", (uint32_t)(tenths / 10), (uint32_t)(tenths % 10),
                 units[power - 1]);
    else
        snprintf(size.text, sizeof size.text, "%u %s", (uint32_t)(tenths / 10), units[power - 1]);
    return size;
}

ls_short_text ls_count_text(ls_count count)
{
    ls_short_text made = {""};
    char *const end = made.text + sizeof made.text - 1;
    char *first = end;
    /* Division in 128 bits is slow, and a table may have millions of rows. */
    for (; count > UINT64_MAX; count /= 10)
        *--first = (char)('0' + count % 10);
    for (uint64_t rest = (uint64_t)count; rest || first == end; rest /= 10)
        *--first = (char)('0' + rest % 10);
    memmove(made.text, first, (size_t)(end - first) + 1);
    return made;
}

ls_short_text ls_real_text(double value)
{
    ls_short_text made;
    const locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    const locale_t before = uselocale(plain);
    int digits = DBL_DIG;
    do
        snprintf(made.text, sizeof made.text, "%.*g", digits, value);
    while (strtod(made.text, NULL) != value && digits++ < DBL_DECIMAL_DIG);
    uselocale(before);
    if (plain)
        freelocale(plain);
    return made;
}

bool ls_scan_unsigned(const char **text, uint64_t *value)
{
    const char *at = *text;
    uint64_t sum = 0;
    for (; *at >= '0' && *at <= '9'; at++)
        if (__builtin_mul_overflow(sum, 10, &sum) || __builtin_add_overflow(sum, *at - '0', &sum))
            return false;
    if (at == *text)
        return false;
    *text = at;
    *value = sum;
    return true;
}

bool ls_scan_signed(const char **text, int64_t *value)
{
    const bool negative = **text == '-';
    const char *at = *text + (negative || **text == '+');
    uint64_t size = 0;
    if (!ls_scan_unsigned(&at, &size) || size > INT64_MAX)
        return false;
    *text = at;
    *value = negative ? -(int64_t)size : (int64_t)size;
    return true;
}
