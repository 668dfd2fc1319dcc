/* What a whole pattern is. */
#ifndef LS_IDENTITY_H
#define LS_IDENTITY_H

#include "objects/apgcode.h"
#include "objects/fate.h"

typedef enum {
    LS_EMPTY,
    LS_STILL_LIFE,
    LS_OSCILLATOR,
    LS_SPACESHIP,
    LS_DIES,
    LS_SETTLES,
    LS_UNSETTLED
} ls_kind;

typedef struct {
    ls_kind kind;

    /* For the three kinds that repeat. The code is empty if it would depend on the board's edges. */
    uint64_t period;
    int64_t dx, dy;
    ls_apgcode code;
} ls_identity;

/* The settler has just found the fate, with its outcome. */
lifesimd_status ls_identity_of(ls_settler *settler, const ls_symmetry *symmetry, const ls_fate *fate,
                               ls_identity *identity);

/* As in "2c/5 orthogonal" and "(2,1)c/6". */
typedef struct {
    char text[80];
} ls_speed_text;
ls_speed_text ls_speed_of(const ls_identity *spaceship);

#endif
