/* The one file that knows libmatio. With HDF5 and all that this needs, the library takes 8 MiB and 10 ms to
 * load, so it is not linked, but opened for the first MAT-file. */
#include "config.h"
#include "format/mat/mat.h"

#ifdef LS_MATIO_LIBRARY

#include "base/memory.h"

#include <dlfcn.h>
#include <matio.h>
#include <stdio.h>
#include <string.h>

#define EACH_FUNCTION(DO) \
    DO(Mat_Close)         \
    DO(Mat_CreateVer)     \
    DO(Mat_LogInitFunc)   \
    DO(Mat_Open)          \
    DO(Mat_VarCreate) DO(Mat_VarFree) DO(Mat_VarReadDataAll) DO(Mat_VarReadNextInfo) DO(Mat_VarWrite)

typedef struct ls_matio_library {
    void *handle;
#define DECLARE(name) __typeof__(name) *(name);
    EACH_FUNCTION(DECLARE)
} library;

lifesimd_status ls_matio_require(const ls_bytes *subject)
{
    (void)subject;
    return LIFESIMD_OK;
}

/* It stays in memory, so that only the first time is slow. The caller closes it, after a failure too. */
static lifesimd_status open_library(const ls_bytes *subject, library **opened)
{
    library *self = *opened = ls_alloc(subject->ctx, sizeof *self);
    if (!self)
        return LIFESIMD_ENOMEM;
    self->handle = dlopen(LS_MATIO_LIBRARY, RTLD_LAZY | RTLD_NODELETE);
#define FIND(name) &&(self->name = (__typeof__(name) *)dlsym(self->handle, #name))
    if (self->handle EACH_FUNCTION(FIND))
        return LIFESIMD_OK;
    return ls_fail(subject->ctx, LIFESIMD_EUNSUPPORTED, "%s: MAT-files need libmatio; install it: %s",
                   subject->name, dlerror());
}

static void close_library(ls_context *ctx, library *self)
{
    if (self && self->handle)
        dlclose(self->handle);
    ls_free(ctx, self);
}

/* NOLINTNEXTLINE(readability-non-const-parameter): libmatio gives this function its type. */
static void log_nothing(int level, char *message)
{
    (void)level;
    (void)message;
}

static lifesimd_status refuse(const ls_matio *matio)
{
    return ls_fail(matio->subject->ctx, LIFESIMD_EDATA,
                   "%s: the MAT-file is damaged; get the whole file, or save it again with -v7",
                   matio->subject->name);
}

static ls_mat_array describe(const matvar_t *variable)
{
    ls_mat_array array = {{ls_mat_type_of_class(variable->class_type), variable->isLogical,
                           variable->class_type == MAT_C_SPARSE,
                           variable->compression != MAT_COMPRESSION_NONE},
                          variable->dims[0],
                          variable->dims[1],
                          .pages = 1,
                          .complex = variable->isComplex,
                          .sparse_bytes = ls_multiply_saturated(variable->dims[1], sizeof(uint32_t))};
    for (int i = 2; i < variable->rank; i++)
        array.pages = ls_multiply_saturated(array.pages, variable->dims[i]);
    return array;
}

lifesimd_status ls_matio_open(ls_matio *matio, const char *path, ls_variables *variables,
                              ls_mat_array *choice)
{
    LS_TRY(open_library(matio->subject, &matio->library));
    /* Otherwise HDF5 prints its failures. */
    if (matio->version == LS_MAT_HDF5)
        matio->library->Mat_LogInitFunc("", log_nothing);
    matio->file = matio->library->Mat_Open(path, MAT_ACC_RDONLY);
    if (!matio->file)
        return refuse(matio);
    matvar_t *next = NULL;
    uint64_t count = 0;
    for (; (next = matio->library->Mat_VarReadNextInfo(matio->file)); count++) {
        variables->meta->shares_file |= count > 0;
        const bool has_numbers =
            next->name && next->dims && next->rank >= 2 && ls_mat_type_of_class(next->class_type);
        const ls_mat_array array = has_numbers ? describe(next) : (ls_mat_array){0};
        const bool chosen =
            has_numbers &&
            ls_variables_offer(variables, ls_span_of(next->name, strlen(next->name)), ls_mat_cells(&array));
        matio->library->Mat_VarFree(chosen ? matio->variable : next);
        if (chosen) {
            matio->variable = next;
            *choice = array;
        }
        LS_TRY(ls_poll(matio->subject->ctx));
    }
    return count ? LIFESIMD_OK : refuse(matio);
}

lifesimd_status ls_matio_load(ls_matio *matio, ls_mat_array *choice)
{
    matvar_t *variable = matio->variable;
    if (!variable || matio->library->Mat_VarReadDataAll(matio->file, variable) != 0 || !variable->data)
        return refuse(matio);
    choice->kind.type = ls_mat_type_of_data(variable->data_type);
    choice->numbers = variable->data;
    if (!choice->kind.sparse)
        return choice->kind.type && variable->nbytes == ls_mat_memory_bytes(choice) ? LIFESIMD_OK
                                                                                    : refuse(matio);
    const mat_sparse_t *sparse = variable->data;
    choice->numbers = sparse->data;
    choice->entry_rows = sparse->ir;
    choice->column_starts = sparse->jc;
    choice->entries =
        choice->kind.type && sparse->data && sparse->ir ? ls_min_u(sparse->nir, sparse->ndata) : 0;
    choice->kind.type = choice->kind.type ? choice->kind.type : ls_mat_type_of_class(MAT_C_SPARSE);
    return sparse->jc && sparse->njc == choice->columns + 1 ? LIFESIMD_OK : refuse(matio);
}

void ls_matio_close(ls_matio *matio)
{
    if (matio->file) {
        matio->library->Mat_VarFree(matio->variable);
        matio->library->Mat_Close(matio->file);
    }
    close_library(matio->subject->ctx, matio->library);
}

static bool write_file(const library *matio, const char *path, const char *name, const ls_mat_array *array)
{
    const ls_mat_kind kind = array->kind;
    const mat_uint32_t entries = (mat_uint32_t)array->entries;
    size_t sides[] = {array->rows, array->columns};
    mat_sparse_t sparse = {entries ? entries : 1,
                           array->entry_rows,
                           entries,
                           array->column_starts,
                           (mat_uint32_t)array->columns + 1,
                           entries,
                           array->numbers};
    /* The usual header has the time in it, and equal runs must give equal files. */
    mat_t *file = matio->Mat_CreateVer(path, "MATLAB 5.0 MAT-file, written by lifesimd", MAT_FT_MAT5);
    if (!file)
        return false;
    matvar_t *variable = matio->Mat_VarCreate(
        name, kind.sparse ? MAT_C_SPARSE : (enum matio_classes)kind.type->class_code,
        (enum matio_types)kind.type->data_code, 2, sides, kind.sparse ? &sparse : array->numbers,
        MAT_F_DONT_COPY_DATA | (kind.logical ? MAT_F_LOGICAL : 0));
    const bool written =
        variable && matio->Mat_VarWrite(file, variable,
                                        kind.compressed ? MAT_COMPRESSION_ZLIB : MAT_COMPRESSION_NONE) == 0;
    matio->Mat_VarFree(variable);
    matio->Mat_Close(file);
    return written;
}

lifesimd_status ls_matio_write(const ls_bytes *subject, const char *path, const char *name,
                               const ls_mat_array *array)
{
    library *matio = NULL;
    lifesimd_status status = open_library(subject, &matio);
    if (status == LIFESIMD_OK && !write_file(matio, path, name, array))
        status = ls_fail(subject->ctx, LIFESIMD_EIO, "%s: libmatio cannot write to %s", subject->name, path);
    close_library(subject->ctx, matio);
    return status;
}

#else

lifesimd_status ls_matio_require(const ls_bytes *subject)
{
    return ls_fail(subject->ctx, LIFESIMD_EUNSUPPORTED,
                   "%s: this lifesimd was built without libmatio, so it has no MAT-files; install "
                   "libmatio-dev and build "
                   "it again, or use CSV",
                   subject->name);
}

lifesimd_status ls_matio_open(ls_matio *matio, const char *path, ls_variables *variables,
                              ls_mat_array *choice)
{
    (void)path, (void)variables, (void)choice;
    return ls_matio_require(matio->subject);
}

lifesimd_status ls_matio_load(ls_matio *matio, ls_mat_array *choice)
{
    (void)choice;
    return ls_matio_require(matio->subject);
}

void ls_matio_close(ls_matio *matio)
{
    (void)matio;
}

lifesimd_status ls_matio_write(const ls_bytes *subject, const char *path, const char *name,
                               const ls_mat_array *array)
{
    (void)path, (void)name, (void)array;
    return ls_matio_require(subject);
}

#endif
