/* The notations for Larger than Life: Golly's, HROT, and Evans's five numbers. They are read from text
 * in lower case and without blanks. */
#ifndef LS_LARGER_TEXT_H
#define LS_LARGER_TEXT_H

#include "world/fault.h"
#include "world/larger/ranges.h"

/* Whether the text starts as one of them does. */
bool ls_larger_is_meant(const char *text);

lifesimd_status ls_larger_read(const char *text, ls_larger *rule, ls_fault *fault);

/* In Golly's notation with M1. A rule with more runs of counts needs HROT. */
void ls_larger_spell(const ls_larger *rule, char *text, size_t capacity);

#endif
