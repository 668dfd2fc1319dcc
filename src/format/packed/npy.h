/* The header of NumPy's .npy format. */
#ifndef LS_NPY_H
#define LS_NPY_H

#include "io/bytes.h"
#include "rows/file/elements.h"

#define LS_NPY_MAGIC "\x93NUMPY"

typedef struct {
    uint64_t length; /* In bytes: the array starts here. */
    int64_t width, height;
    bool is_batch;
    int64_t boards; /* 1 unless it is a batch. */
    bool fortran_order;
    char dtype[16]; /* As numpy writes it, such as "<f8". */
    ls_element element;
} ls_npy_header;

/* Takes a bool, integer or float type, and respells it as numpy would write it. */
bool ls_npy_set_dtype(ls_npy_header *header, const char *dtype);

lifesimd_status ls_npy_read_header(ls_bytes *in, ls_npy_header *header);

#endif
