#include "base/names.h"

#include "kernel/arithmetic.h"

#include <stdbool.h>
#include <stdio.h>
#include <string.h>

/* strcasecmp would follow the host program's locale. */
static bool same_name(const char *name, const char *text)
{
    for (; *name; name++, text++)
        if (*text != *name && !(*name >= 'a' && *text == *name - 'a' + 'A'))
            return false;
    return !*text;
}

int32_t ls_name_find(ls_name_fn *name_at, const char *text)
{
    for (size_t i = 0; name_at(i); i++)
        if (same_name(name_at(i), text))
            return (int32_t)i;
    return -1;
}

ls_name_list ls_name_list_of(ls_name_fn *name_at)
{
    ls_name_list list = {""};
    for (size_t i = 0; name_at(i); i++) {
        const size_t length = strlen(list.text);
        const char *separator = name_at(i + 1) ? ", " : " or ";
        snprintf(list.text + length, sizeof list.text - length, "%s%s", i ? separator : "", name_at(i));
    }
    return list;
}

size_t ls_edit_distance(const char *from, const char *to)
{
    const size_t length = strlen(to);
    size_t row[LS_LONGEST_NAME + 1];
    for (size_t i = 0; i <= length; i++)
        row[i] = i;
    for (; *from; from++) {
        size_t diagonal = row[0]++;
        for (size_t i = 1; i <= length; i++) {
            const size_t best = ls_min_u(diagonal + (*from != to[i - 1]), ls_min_u(row[i], row[i - 1]) + 1);
            diagonal = row[i];
            row[i] = best;
        }
    }
    return row[length];
}
