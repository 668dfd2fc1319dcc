/* Why some text is not a rule, or not a grid. */
#ifndef LS_FAULT_H
#define LS_FAULT_H

#include "lifesimd_kernel.h"

/* Words that can follow "the rule 'X' ". */
typedef struct {
    char text[200];
} ls_fault;

/* Sets the fault, and returns the status. */
lifesimd_status ls_fault_set(ls_fault *fault, lifesimd_status status, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

/* For text that has something else where `wanted` should stand. It gives LIFESIMD_EDATA. */
lifesimd_status ls_fault_wants(ls_fault *fault, const char *rest, const char *wanted);

#endif
