/* The columns of --stats: what each needs to know of a generation, and how it is printed. */
#ifndef LS_COLUMNS_H
#define LS_COLUMNS_H

#include "io/printer.h"
#include "run/run.h"

/* Checkpoints store this as it is. */
typedef struct {
    ls_count population, births, deaths;
    ls_rect box;
} ls_measures;

/* Whether the columns need the generation before, and whether they need more than the population at all. */
bool ls_columns_need_before(const ls_run *run);
bool ls_columns_need_board(const ls_run *run);

/* `before` is closed if it is not needed, and at the first generation. */
lifesimd_status ls_columns_measure(const ls_run *run, const ls_board *before, ls_measures *measures);

lifesimd_status ls_columns_print_names(ls_printer *csv, const ls_run *run);
lifesimd_status ls_columns_print(ls_printer *csv, const ls_run *run, uint64_t generation,
                                 const ls_measures *measures);

#endif
