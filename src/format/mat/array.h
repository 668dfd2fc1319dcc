/* A matrix as MAT-files hold it. */
#ifndef LS_MAT_ARRAY_H
#define LS_MAT_ARRAY_H

#include "board/form.h"
#include "rows/file/elements.h"

/* A type of number, with the codes that the format has for an array's class and for its bytes in the file. */
typedef struct {
    const char *name;
    uint32_t class_code, data_code, bytes;
    bool is_float;
} ls_mat_type;

enum { LS_MAT_SPARSE_CLASS = 5, LS_MAT_INT32_DATA = 5, LS_MAT_DOUBLE_DATA = 9 };

/* NULL for a code that stands for no type of number. */
const ls_mat_type *ls_mat_type_of_class(uint32_t code);
const ls_mat_type *ls_mat_type_of_data(uint32_t code);

/* What an output keeps of the input. */
typedef struct {
    const ls_mat_type *type;
    bool logical, sparse, compressed;
} ls_mat_kind;

void ls_mat_keep_kind(ls_mat_kind kind, ls_meta *meta);

/* For a board from another format, it is a full logical matrix without compression. */
ls_mat_kind ls_mat_kind_of(const ls_meta *meta);

ls_element ls_mat_element(ls_mat_kind kind);

typedef struct {
    ls_mat_kind kind;
    uint64_t rows, columns;
    uint64_t pages; /* The product of all further dimensions. */
    bool complex;
    uint64_t sparse_bytes; /* The memory that a sparse one will take, as far as that is known. */

    /* Column by column. A sparse matrix lists only some entries, with the row of each, and for each column
     * and one more the entry at which it starts. */
    void *numbers;
    uint32_t *entry_rows, *column_starts;
    uint64_t entries;
} ls_mat_array;

uint64_t ls_mat_cells(const ls_mat_array *array);
uint64_t ls_mat_memory_bytes(const ls_mat_array *array);

#endif
