/* MATLAB's MAT-files, through libmatio. That library takes only paths and whole matrices, so both directions
 * go through a scratch file, and the matrix must fit the budget. */
#ifndef LS_MAT_H
#define LS_MAT_H

#include "format/mat/array.h"
#include "format/variables.h"

/* Level 5 is what -v6 and -v7 write. Version 7.3 is HDF5 behind the same header, and level 4 has no header.
 */
typedef enum { LS_MAT_LEVEL_4, LS_MAT_LEVEL_5, LS_MAT_HDF5 } ls_mat_version;

enum { LS_MAT_HEADER_BYTES = 128 };

ls_read_fn ls_mat_read;
lifesimd_status ls_mat_open_sink(ls_bytes *out, const ls_meta *meta, const ls_write_options *options,
                                 ls_sink **sink);
uint64_t ls_mat_disk_bytes(const ls_meta *meta, const ls_write_options *options);

/* level4.c and level5.c. libmatio believes every length in a file, and gives wrong cells for one that is cut
 * off or damaged. So it only sees what has been checked here. The input must be positional. */

lifesimd_status ls_level4_check(ls_bytes *in);

ls_mat_version ls_mat_version_of(const uint8_t *head, size_t length);

/* Offers each matrix, and gives the description and the offset of the choice. */
lifesimd_status ls_level5_choose(ls_bytes *in, ls_variables *variables, ls_mat_array *choice,
                                 uint64_t *offset);

/* Checks the matrix at the offset, and writes it as a file of its own, without compression. `out` may be
 * NULL. */
lifesimd_status ls_level5_unpack(ls_bytes *in, uint64_t offset, ls_bytes *out);

/* matio.c. Messages name the file `subject`. */

/* Fails if this build has no libmatio. */
lifesimd_status ls_matio_require(const ls_bytes *subject);

typedef struct {
    const ls_bytes *subject;
    ls_mat_version version;
    struct ls_matio_library *library;
    void *file, *variable; /* libmatio's. */
} ls_matio;

/* Offers each matrix of a file, and describes the choice. It must be closed after a failure too. */
lifesimd_status ls_matio_open(ls_matio *matio, const char *path, ls_variables *variables,
                              ls_mat_array *choice);

/* The numbers last until it is closed. */
lifesimd_status ls_matio_load(ls_matio *matio, ls_mat_array *choice);
void ls_matio_close(ls_matio *matio);

lifesimd_status ls_matio_write(const ls_bytes *subject, const char *path, const char *name,
                               const ls_mat_array *array);

#endif
