/* Which of the named values in a file is the board: in a MAT-file, in Octave's text, or in a JSON object. */
#ifndef LS_VARIABLES_H
#define LS_VARIABLES_H

#include "format/format.h"
#include "format/span.h"

typedef struct {
    const char *wanted; /* By --variable, or empty. */
    ls_meta *meta;      /* It gets the name of the choice. */
    bool chosen, wanted_twice;
    uint64_t matrices;
    char names[256]; /* Of the matrices, for a message. */
} ls_variables;

/* Takes each array of numbers in turn, and says whether it is the choice so far. That is the one that is
 * wanted, else the first matrix, else a scalar that has the file to itself. */
bool ls_variables_offer(ls_variables *variables, ls_span name, uint64_t cells);

/* After the last: fails unless the choice is the only one possible. */
lifesimd_status ls_variables_settle(const ls_variables *variables, const ls_bytes *in);

/* The file calls its board so. */
void ls_name_variable(ls_meta *meta, ls_span name);

#endif
