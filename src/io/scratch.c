/* Scratch files, and spools that start in memory. */
#include "io/scratch.h"

#include "base/memory.h"
#include "io/disk.h"
#include "io/file.h"
#include "io/open.h"
#include "kernel/arithmetic.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

#define COPY_BYTES (256 * LS_KIB)
#define MOST_SPOOL_MEMORY_BYTES (64 * LS_MIB)

lifesimd_status ls_scratch_open(ls_context *ctx, ls_bytes **bytes)
{
    *bytes = NULL;
    char path[PATH_MAX];
    const int fd = ls_temporary_open(ctx, ctx->scratch_folder, 0600, false, path);
    if (fd < 0)
        return ls_fail_errno(ctx, errno, "%s: cannot create a scratch file", ctx->scratch_folder);
    const ls_descriptor scratch = {fd, ctx->scratch_folder, LS_IO_STREAM, .writing = true, .owned = true};
    LS_TRY(ls_descriptor_open(ctx, &scratch, bytes));
    /* The input is what made it grow, so messages name that too. */
    ls_file *file = (ls_file *)*bytes;
    snprintf(file->scratch_name, sizeof file->scratch_name, "%s%sscratch file in '%s'",
             ctx->subject ? ctx->subject : "", ctx->subject ? ": " : "", ctx->scratch_folder);
    file->bytes.name = file->scratch_name;
    return LIFESIMD_OK;
}

ls_descriptor_path ls_scratch_path(const ls_bytes *scratch)
{
    return ls_path_of_descriptor(((const ls_file *)scratch)->descriptor.fd);
}

lifesimd_status ls_scratch_measure(ls_bytes *scratch)
{
    struct stat status;
    if (fstat(((ls_file *)scratch)->descriptor.fd, &status) != 0)
        return ls_fail_errno(scratch->ctx, errno, "%s: cannot read", scratch->name);
    scratch->size = (uint64_t)status.st_size;
    return LIFESIMD_OK;
}

typedef struct {
    ls_bytes bytes;
    uint8_t *memory;
    uint64_t capacity, most_capacity;
    ls_bytes *file; /* Once the memory has been outgrown. */
} spool;

static lifesimd_status spool_read(ls_bytes *bytes, uint64_t offset, uint8_t *buffer, size_t length,
                                  size_t *got)
{
    const spool *self = (spool *)bytes;
    *got = offset < bytes->size ? ls_min_u(length, bytes->size - offset) : 0;
    if (*got && self->file)
        return ls_bytes_read(self->file, offset, buffer, *got, got);
    if (*got)
        memcpy(buffer, self->memory + offset, *got);
    return LIFESIMD_OK;
}

static lifesimd_status make_room(spool *self, uint64_t size)
{
    ls_context *ctx = self->bytes.ctx;
    const uint64_t capacity = ls_min_u(ls_max_u(size, 4 * self->capacity), self->most_capacity);
    if (size <= capacity && capacity <= ls_budget_left(ctx) / 2) {
        uint8_t *memory = ls_resize(ctx, self->memory, capacity);
        if (!memory)
            return LIFESIMD_ENOMEM;
        self->memory = memory;
        self->capacity = capacity;
        return LIFESIMD_OK;
    }
    LS_TRY(ls_scratch_open(ctx, &self->file));
    LS_TRY(ls_bytes_write(self->file, 0, self->memory, self->bytes.size));
    ls_free(ctx, self->memory);
    self->memory = NULL;
    return LIFESIMD_OK;
}

static lifesimd_status spool_write(ls_bytes *bytes, uint64_t offset, const uint8_t *buffer, size_t length)
{
    spool *self = (spool *)bytes;
    const uint64_t end = ls_add_saturated(offset, length);
    if (!self->file && end > self->capacity)
        LS_TRY(make_room(self, end));
    bytes->size = ls_max_u(bytes->size, end);
    if (!self->memory)
        return ls_bytes_write(self->file, offset, buffer, length);
    memcpy(self->memory + offset, buffer, length);
    return LIFESIMD_OK;
}

static void spool_close(ls_bytes *bytes)
{
    spool *self = (spool *)bytes;
    ls_free(bytes->ctx, self->memory);
    ls_bytes_close(self->file);
}

lifesimd_status ls_spool_open(ls_context *ctx, ls_bytes **bytes)
{
    static const struct ls_bytes_ops ops = {.read = spool_read, .write = spool_write, .close = spool_close};
    spool *self = ls_alloc(ctx, sizeof *self);
    *bytes = (ls_bytes *)self;
    if (!self)
        return LIFESIMD_ENOMEM;
    self->bytes =
        (ls_bytes){.ops = &ops, .ctx = ctx, .name = "spool", .method = LS_IO_STREAM, .positional = true};
    self->most_capacity = ls_min_u(ls_buffer_share(ctx), MOST_SPOOL_MEMORY_BYTES);
    return LIFESIMD_OK;
}

static lifesimd_status copy(ls_bytes *in, ls_bytes *out, uint64_t limit, uint8_t *buffer, size_t buffer_bytes)
{
    uint64_t offset = 0;
    for (size_t got = buffer_bytes; got == buffer_bytes; offset += got) {
        LS_TRY(ls_poll(in->ctx));
        LS_TRY(ls_bytes_read(in, offset, buffer, ls_min_u(buffer_bytes, limit - offset), &got));
        LS_TRY(ls_bytes_write(out, offset, buffer, got));
    }
    return LIFESIMD_OK;
}

lifesimd_status ls_bytes_copy(ls_bytes *in, ls_bytes *out, uint64_t limit)
{
    const size_t buffer_bytes = ls_min_u(COPY_BYTES, ls_max_u(ls_buffer_share(in->ctx), LS_PEEK_BYTES));
    uint8_t *buffer = ls_alloc(in->ctx, buffer_bytes);
    const lifesimd_status status = buffer ? copy(in, out, limit, buffer, buffer_bytes) : LIFESIMD_ENOMEM;
    ls_free(in->ctx, buffer);
    return status;
}

lifesimd_status ls_spool_input(ls_bytes *in, uint64_t limit, ls_bytes **copied)
{
    LS_TRY(ls_spool_open(in->ctx, copied));
    (*copied)->name = in->name;
    return ls_bytes_copy(in, *copied, limit);
}
