#include "run/numbering.h"

#include "kernel/arithmetic.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_WIDTH_DIGITS = 3 };

/* The length of the place for a number that starts here, or 0. */
static size_t place_length(const char *at)
{
    const size_t digits = *at == '%' ? strspn(at + 1, "0123456789") : 0;
    return *at == '%' && digits <= MOST_WIDTH_DIGITS && at[1 + digits] == 'd' ? digits + 2 : 0;
}

static const char *next_part(const char *at)
{
    return at + (strncmp(at, "%%", 2) == 0 ? 2 : ls_max_u(place_length(at), 1));
}

uint32_t ls_numbering_places(const char *name)
{
    uint32_t places = 0;
    for (const char *at = name; *at; at = next_part(at))
        places += place_length(at) > 0;
    return places;
}

bool ls_numbering_path(const char *name, uint64_t number, char path[PATH_MAX])
{
    size_t length = 0;
    for (const char *at = name; *at && length < PATH_MAX; at = next_part(at)) {
        if (place_length(at))
            length += (size_t)snprintf(path + length, PATH_MAX - length, "%0*" PRIu64,
                                       (int)strtol(at + 1, NULL, 10), number);
        else
            path[length++] = *at;
    }
    path[ls_min_u(length, PATH_MAX - 1)] = '\0';
    return length < PATH_MAX;
}
