#include "mpi/file.h"

#include "base/memory.h"
#include "io/bytes.h"
#include "mpi/team.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct {
    ls_bytes bytes;
    MPI_File handle;
    bool sync;
} shared_file;

/* MPI may call a transfer that was cut short a success. */
static lifesimd_status check_transfer(const ls_bytes *bytes, const char *what, int code,
                                      const MPI_Status *status, uint64_t offset, int wanted)
{
    int moved = 0;
    LS_TRY(team_check(bytes->ctx, code, bytes->name, what));
    if (MPI_Get_count(status, MPI_BYTE, &moved) == MPI_SUCCESS && moved == wanted)
        return ls_poll(bytes->ctx);
    const bool writing = bytes->size == LS_SIZE_UNKNOWN;
    return ls_fail(bytes->ctx, LIFESIMD_EIO, "%s: %s the %d bytes at byte %" PRIu64 "; %s", bytes->name, what,
                   wanted, offset,
                   writing ? "check the disk's free space, the quota and ulimit -f"
                           : "the file shrank, or its disk failed");
}

static lifesimd_status read_at(ls_bytes *bytes, uint64_t offset, uint8_t *buffer, size_t length, size_t *got)
{
    length = offset < bytes->size ? ls_min_u(length, bytes->size - offset) : 0;
    for (*got = 0; *got < length;) {
        const int piece = (int)ls_min_u(length - *got, TEAM_PIECE_BYTES);
        MPI_Status status;
        const int code =
            MPI_File_read_at(((shared_file *)bytes)->handle, (MPI_Offset)offset + (MPI_Offset)*got,
                             buffer + *got, piece, MPI_BYTE, &status);
        LS_TRY(check_transfer(bytes, "cannot read", code, &status, offset + *got, piece));
        *got += (size_t)piece;
        bytes->ctx->bytes_read += (size_t)piece;
    }
    return LIFESIMD_OK;
}

static lifesimd_status write_at(ls_bytes *bytes, uint64_t offset, const uint8_t *buffer, size_t length)
{
    for (size_t done = 0; done < length;) {
        const int piece = (int)ls_min_u(length - done, TEAM_PIECE_BYTES);
        MPI_Status status;
        const int code =
            MPI_File_write_at(((shared_file *)bytes)->handle, (MPI_Offset)offset + (MPI_Offset)done,
                              buffer + done, piece, MPI_BYTE, &status);
        LS_TRY(check_transfer(bytes, "cannot write", code, &status, offset + done, piece));
        done += (size_t)piece;
        bytes->ctx->bytes_written += (size_t)piece;
    }
    return LIFESIMD_OK;
}

static lifesimd_status leave_hole(ls_bytes *bytes, uint64_t offset, uint64_t length)
{
    (void)offset;
    (void)length;
    return bytes->ctx->status;
}

static lifesimd_status finish(ls_bytes *bytes)
{
    shared_file *self = (shared_file *)bytes;
    if (self->sync)
        LS_TRY(team_check(bytes->ctx, MPI_File_sync(self->handle), bytes->name, "cannot sync"));
    const int code = MPI_File_close(&self->handle);
    self->handle = MPI_FILE_NULL;
    return team_check(bytes->ctx, code, bytes->name, "cannot write");
}

static void close_file(ls_bytes *bytes)
{
    shared_file *self = (shared_file *)bytes;
    if (self->handle != MPI_FILE_NULL)
        MPI_File_close(&self->handle);
}

static lifesimd_status open_file(ls_bytes start, const char *path, int mode, bool sync, ls_bytes **bytes)
{
    shared_file *self = ls_alloc(start.ctx, sizeof *self);
    if (!self)
        return LIFESIMD_ENOMEM;
    *self = (shared_file){start, MPI_FILE_NULL, sync};
    self->bytes.method = LS_IO_STREAM;
    self->bytes.positional = true;
    const int code = MPI_File_open(MPI_COMM_SELF, path, mode, MPI_INFO_NULL, &self->handle);
    const lifesimd_status status = team_check(
        start.ctx, code, start.name,
        strchr(path, ':')
            ? "cannot open, as MPI-IO may take what stands before a ':' for a kind of file system; "
              "use a path without one"
            : "cannot open");
    if (status == LIFESIMD_OK)
        *bytes = &self->bytes;
    else
        ls_free(start.ctx, self);
    return status;
}

lifesimd_status team_input_open(ls_context *ctx, const char *path, ls_io_method method, ls_bytes **bytes)
{
    (void)method;
    static const struct ls_bytes_ops ops = {.read = read_at, .close = close_file};
    struct stat status = {0};
    /* The system says better than MPI what is wrong. */
    if (strcmp(path, "-") != 0 &&
        (stat(path, &status) != 0 || faccessat(AT_FDCWD, path, R_OK, AT_EACCESS) != 0))
        return ls_fail_errno(ctx, errno, "%s: cannot open", path);
    if (!S_ISREG(status.st_mode))
        return ls_fail(ctx, LIFESIMD_EINVAL,
                       "%s: lifesimd-mpi needs IN to be a plain file that all processes share", path);
    return open_file((ls_bytes){&ops, ctx, path, .size = (uint64_t)status.st_size}, path, MPI_MODE_RDONLY,
                     false, bytes);
}

lifesimd_status team_output_open(ls_context *ctx, const char *path, const char *name, bool sync,
                                 ls_bytes **bytes)
{
    static const struct ls_bytes_ops ops = {
        .write = write_at, .write_zeros = leave_hole, .finish = finish, .close = close_file};
    if (access(path, F_OK) != 0)
        return ls_fail_errno(ctx, errno,
                             "%s: all ranks must share its folder, and one cannot see the new file", name);
    return open_file((ls_bytes){&ops, ctx, name, .size = LS_SIZE_UNKNOWN}, path, MPI_MODE_WRONLY, sync,
                     bytes);
}
