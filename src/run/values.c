#include "run/values.h"

#include "base/numbers.h"

#include <locale.h>
#include <stdlib.h>
#include <string.h>

static bool skip(const char **text, const char *one_of)
{
    if (!**text || !strchr(one_of, **text))
        return false;
    ++*text;
    return true;
}

static bool scan_count(const char **text, uint64_t *count)
{
    uint64_t base = 10;
    uint64_t exponent = 0;
    if (!ls_scan_unsigned(text, count))
        return false;
    const bool is_power = skip(text, "^");
    if ((is_power || skip(text, "eE")) && !ls_scan_unsigned(text, &exponent))
        return false;
    if (is_power) {
        base = *count;
        *count = 1;
    }
    for (; exponent && *count && base != 1; exponent--)
        if (__builtin_mul_overflow(*count, base, count))
            return false;
    return true;
}

bool ls_parse_count(const char *text, uint64_t least, uint64_t *count)
{
    return scan_count(&text, count) && !*text && *count >= least;
}

static bool scan_side(const char **text, int64_t *side)
{
    uint64_t count = 0;
    if (!scan_count(text, &count) || count < 1 || count > (uint64_t)LS_MAX_SIDE)
        return false;
    *side = (int64_t)count;
    return true;
}

bool ls_parse_size(const char *text, int64_t *width, int64_t *height)
{
    if (!scan_side(&text, width))
        return false;
    *height = *width;
    return (!skip(&text, "xX") || scan_side(&text, height)) && !*text;
}

static bool scan_coordinate(const char **text, int64_t *value)
{
    const bool negative = **text == '-';
    uint64_t size = 0;
    skip(text, "+-");
    if (!scan_count(text, &size) || size > (uint64_t)LS_MAX_SIDE)
        return false;
    *value = negative ? -(int64_t)size : (int64_t)size;
    return skip(text, ",");
}

bool ls_parse_window(const char *text, ls_rect *window)
{
    return scan_coordinate(&text, &window->x) && scan_coordinate(&text, &window->y) &&
           ls_parse_size(text, &window->width, &window->height);
}

bool ls_parse_fraction(const char *text, uint64_t *above, uint64_t *below)
{
    *below = 1;
    return scan_count(&text, above) && (!skip(&text, "/") || scan_count(&text, below)) && !*text &&
           *above >= 1 && *below >= 1;
}

/* The host program's locale may want a decimal comma. */
static bool scan_real(const char **text, double *value)
{
    const size_t length = strspn(*text, "0123456789.eE+-");
    const locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    if (!plain)
        return false;
    char *end = NULL;
    *value = strtod_l(*text, &end, plain);
    freelocale(plain);
    const bool decimal = end > *text && end <= *text + length;
    *text = end;
    return decimal && *value >= 0 && *value < 0x1p64;
}

bool ls_parse_bytes(const char *text, uint64_t *bytes)
{
    static const char *const units[] = {"kK", "mM", "gG", "tT"};
    double amount = 0;
    if (!scan_real(&text, &amount))
        return false;
    for (size_t i = 0; i < LS_COUNT(units); i++) {
        if (skip(&text, units[i])) {
            amount *= (double)((uint64_t)1024 << 10 * i);
            skip(&text, "i");
            break;
        }
    }
    skip(&text, "bB");
    if (*text || amount >= 0x1p64)
        return false;
    *bytes = (uint64_t)amount;
    return true;
}

bool ls_parse_real(const char *text, double *value)
{
    if (!scan_real(&text, value))
        return false;
    if (skip(&text, "%"))
        *value /= 100;
    return !*text;
}
