/* A regular file, by pread and pwrite. The mmap and uring methods build on it. */
#ifndef LS_FILE_H
#define LS_FILE_H

#include "io/bytes.h"
#include "io/descriptor.h"
#include "io/holes.h"

/* The functions' offsets count from `base`. */
typedef struct {
    ls_bytes bytes;
    ls_descriptor descriptor;
    uint64_t base;
    uint64_t size_limit;      /* RLIMIT_FSIZE. Passing it would raise SIGXFSZ. */
    uint64_t allocated_bytes; /* This much has its disk space already. */
    _Atomic uint64_t end;     /* Of all that was written, zeroed or reserved. */
    _Atomic uint64_t unsynced_bytes;
    ls_write_map written;
    bool finished;
    void *method; /* The state of mmap or uring. */
    char scratch_name[LS_MESSAGE_BYTES / 4];
} ls_file;

lifesimd_status ls_file_open(ls_context *ctx, const ls_descriptor *descriptor, const struct stat *status,
                             ls_bytes **bytes);

/* The members of its ls_bytes_ops. */
lifesimd_status ls_file_read(ls_bytes *bytes, uint64_t offset, uint8_t *buffer, size_t length, size_t *got);
lifesimd_status ls_file_write(ls_bytes *bytes, uint64_t offset, const uint8_t *buffer, size_t length);
lifesimd_status ls_file_write_zeros(ls_bytes *bytes, uint64_t offset, uint64_t length);
lifesimd_status ls_file_reserve(ls_bytes *bytes, uint64_t length, uint64_t disk_bytes);
ls_extent ls_file_next_data(ls_bytes *bytes, uint64_t offset);
lifesimd_status ls_file_finish(ls_bytes *bytes);
void ls_file_close(ls_bytes *bytes);

/* After a read: fails if it ended before the size that the input had when it was opened. */
lifesimd_status ls_file_check_end(const ls_file *file, uint64_t offset, size_t length, size_t got);

/* Moves file->end past a range, unless the file may not be that long. */
lifesimd_status ls_file_extend(ls_file *file, uint64_t offset, uint64_t length);

/* Every method calls the first before it writes a range, and the second after. A range that the first has not
 * heard of may be punched out at the end. */
lifesimd_status ls_file_will_write(ls_file *file, uint64_t offset, uint64_t length);
void ls_file_wrote(ls_file *file, uint64_t length);

/* Gives a range its disk space, unless *supported comes back false. */
lifesimd_status ls_file_allocate(ls_file *file, uint64_t offset, uint64_t length, bool *supported);

#endif
