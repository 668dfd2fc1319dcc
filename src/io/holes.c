/* The holes of a regular file: leaving them in an output, and finding them in an input.
 *
 * A file system may call a range a hole while its data still waits in a cache, as FUSE does. So it is never
 * asked about a file that we write, and we keep our own map of the ranges that we skipped. */
#include "io/file.h"

#include "base/memory.h"
#include "kernel/arithmetic.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

#define MOST_MAP_BYTES LS_MIB

static bool punch(const ls_file *file, uint64_t offset, uint64_t length)
{
    return fallocate(file->descriptor.fd, FALLOC_FL_PUNCH_HOLE | FALLOC_FL_KEEP_SIZE,
                     (off_t)(file->base + offset), (off_t)length) == 0;
}

lifesimd_status ls_file_write_zeros(ls_bytes *bytes, uint64_t offset, uint64_t length)
{
    ls_file *file = (ls_file *)bytes;
    LS_TRY(ls_file_extend(file, offset, length));
    if (file->descriptor.fresh || punch(file, offset, length))
        return LIFESIMD_OK;
    return ls_bytes_fill_zeros(bytes, offset, length);
}

lifesimd_status ls_file_track_writes(ls_file *file)
{
    ls_context *ctx = file->bytes.ctx;
    ls_write_map *map = &file->written;
    const uint64_t most_pieces = 8 * ls_min_u(MOST_MAP_BYTES, ls_buffer_share(ctx) / 16 + 1);
    while (file->allocated_bytes / map->piece_bytes > most_pieces)
        map->piece_bytes *= 2;
    const uint64_t pieces = file->allocated_bytes / map->piece_bytes;
    map->bits = ls_alloc(ctx, ls_divide_up_u(pieces, 64) * sizeof *map->bits);
    map->pieces = map->bits ? pieces : 0;
    return ctx->status;
}

lifesimd_status ls_file_will_write(ls_file *file, uint64_t offset, uint64_t length)
{
    LS_TRY(ls_file_extend(file, offset, length));
    const ls_write_map *map = &file->written;
    const uint64_t end = ls_min_u(ls_divide_up_u(offset + length, map->piece_bytes), map->pieces);
    for (uint64_t piece = offset / map->piece_bytes; piece < end;) {
        const uint64_t count = ls_min_u(end - piece, 64 - piece % 64);
        map->bits[piece / 64] |= UINT64_MAX >> (64 - count) << piece % 64;
        piece += count;
    }
    return LIFESIMD_OK;
}

static bool is_written(const ls_write_map *map, uint64_t piece)
{
    return map->bits[piece / 64] >> piece % 64 & 1;
}

lifesimd_status ls_file_release_unwritten(const ls_file *file)
{
    const ls_write_map *map = &file->written;
    for (uint64_t piece = 0; piece < map->pieces; piece++) {
        const uint64_t first = piece;
        while (piece < map->pieces && !is_written(map, piece))
            piece++;
        if (piece == first)
            continue;
        LS_TRY(ls_poll(file->bytes.ctx));
        /* If this fails, the pieces still read as zeros. */
        if (!punch(file, first * map->piece_bytes, (piece - first) * map->piece_bytes))
            break;
    }
    return LIFESIMD_OK;
}

ls_extent ls_file_next_data(ls_bytes *bytes, uint64_t offset)
{
    const ls_file *file = (ls_file *)bytes;
    const uint64_t size = bytes->size;
    if (file->descriptor.writing)
        return (ls_extent){offset, size};
    const off_t start = lseek(file->descriptor.fd, (off_t)(file->base + offset), SEEK_DATA);
    if (start < 0) {
        /* The lost end of a file that shrank is not a hole: reading it must fail. */
        struct stat status;
        const bool hole = errno == ENXIO && fstat(file->descriptor.fd, &status) == 0 &&
                          (uint64_t)status.st_size >= file->base + size;
        return (ls_extent){hole ? size : offset, size};
    }
    const off_t end = lseek(file->descriptor.fd, start, SEEK_HOLE);
    return (ls_extent){ls_min_u(size, (uint64_t)start - file->base),
                       end > start ? ls_min_u(size, (uint64_t)end - file->base) : size};
}
