#include "io/holes.h"

#include "base/memory.h"
#include "kernel/arithmetic.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#define MOST_MAP_BYTES LS_MIB

bool ls_hole_punch(int fd, uint64_t base, uint64_t offset, uint64_t length)
{
    return fallocate(fd, FALLOC_FL_PUNCH_HOLE | FALLOC_FL_KEEP_SIZE, (off_t)(base + offset), (off_t)length) ==
           0;
}

lifesimd_status ls_write_map_start(ls_context *ctx, ls_write_map *map, uint64_t reserved_bytes)
{
    const uint64_t most_pieces = 8 * ls_min_u(MOST_MAP_BYTES, ls_buffer_share(ctx) / 16 + 1);
    while (reserved_bytes / map->piece_bytes > most_pieces)
        map->piece_bytes *= 2;
    const uint64_t pieces = reserved_bytes / map->piece_bytes;
    map->bits = ls_alloc(ctx, ls_divide_up_u(pieces, 64) * sizeof *map->bits);
    map->pieces = map->bits ? pieces : 0;
    return ctx->status;
}

void ls_write_map_mark(const ls_write_map *map, uint64_t offset, uint64_t length)
{
    const uint64_t end = ls_min_u(ls_divide_up_u(offset + length, map->piece_bytes), map->pieces);
    for (uint64_t piece = offset / map->piece_bytes; piece < end;) {
        const uint64_t count = ls_min_u(end - piece, 64 - piece % 64);
        map->bits[piece / 64] |= UINT64_MAX >> (64 - count) << piece % 64;
        piece += count;
    }
}

static bool is_written(const ls_write_map *map, uint64_t piece)
{
    return map->bits[piece / 64] >> piece % 64 & 1;
}

lifesimd_status ls_holes_punch_unwritten(ls_context *ctx, int fd, uint64_t base, const ls_write_map *map)
{
    for (uint64_t piece = 0; piece < map->pieces; piece++) {
        const uint64_t first = piece;
        while (piece < map->pieces && !is_written(map, piece))
            piece++;
        if (piece == first)
            continue;
        LS_TRY(ls_poll(ctx));
        /* If this fails, the pieces still read as zeros. */
        if (!ls_hole_punch(fd, base, first * map->piece_bytes, (piece - first) * map->piece_bytes))
            break;
    }
    return LIFESIMD_OK;
}

ls_extent ls_holes_next_data(int fd, uint64_t base, uint64_t size, uint64_t offset)
{
    const off_t start = lseek(fd, (off_t)(base + offset), SEEK_DATA);
    if (start < 0) {
        /* The lost end of a file that shrank is not a hole: reading it must fail. */
        struct stat status;
        const bool hole =
            errno == ENXIO && fstat(fd, &status) == 0 && (uint64_t)status.st_size >= base + size;
        return (ls_extent){hole ? size : offset, size};
    }
    const off_t end = lseek(fd, start, SEEK_HOLE);
    return (ls_extent){ls_min_u(size, (uint64_t)start - base),
                       end > start ? ls_min_u(size, (uint64_t)end - base) : size};
}
