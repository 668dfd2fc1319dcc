#include "format/memory_file.h"

#include "base/memory.h"
#include "io/bytes.h"
#include "kernel/arithmetic.h"

#include <string.h>

typedef struct {
    ls_bytes bytes;
    const uint8_t *from;
    size_t length;
    FILE *to;
} memory_file;

static lifesimd_status read_memory(ls_bytes *bytes, uint64_t offset, uint8_t *buffer, size_t length,
                                   size_t *got)
{
    const memory_file *file = (memory_file *)bytes;
    *got = offset < file->length ? ls_min_u(length, file->length - offset) : 0;
    if (*got)
        memcpy(buffer, file->from + offset, *got);
    return LIFESIMD_OK;
}

static lifesimd_status write_memory(ls_bytes *bytes, uint64_t offset, const uint8_t *buffer, size_t length)
{
    (void)offset;
    return fwrite(buffer, 1, length, ((memory_file *)bytes)->to) == length ? LIFESIMD_OK : LIFESIMD_EIO;
}

ls_bytes *open_memory(ls_context *ctx, const char *name, const void *from, size_t length, FILE *to)
{
    static const struct ls_bytes_ops ops = {.read = read_memory, .write = write_memory};
    memory_file *file = ls_alloc(ctx, sizeof *file);
    *file = (memory_file){
        {.ops = &ops, .ctx = ctx, .name = name, .size = length, .method = LS_IO_STREAM}, from, length, to};
    return &file->bytes;
}
