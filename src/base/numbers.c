#include "base/numbers.h"

#include <inttypes.h>
#include <stdio.h>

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
    size_t length = 1;
    for (ls_count rest = count / 10; rest; rest /= 10)
        length++;
    for (; length; count /= 10)
        made.text[--length] = (char)('0' + count % 10);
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
