/* The kinds of value that options take. Each function wants the whole text, and says whether it was one. */
#ifndef LS_VALUES_H
#define LS_VALUES_H

#include "kernel/arithmetic.h"

#include <stdbool.h>

bool ls_parse_count(const char *text, uint64_t least, uint64_t *count);     /* 1000 or 1e3 */
bool ls_parse_size(const char *text, int64_t *width, int64_t *height);      /* 640x480 or 100 */
bool ls_parse_window(const char *text, ls_rect *window);                    /* -5,7,640x480 */
bool ls_parse_fraction(const char *text, uint64_t *above, uint64_t *below); /* 1/3, or 4 for 4/1 */
bool ls_parse_bytes(const char *text, uint64_t *bytes);                     /* 4096, 64M or 1.5GiB */
bool ls_parse_real(const char *text, double *value);                        /* 0.5 or 50%; not negative */

#endif
