/* The holes of a regular file: leaving them in an output, and finding them in an input.
 *
 * A file system may call a range a hole while its data still waits in a cache, as FUSE does. So it is never
 * asked about a file that we write, and we keep our own map of the ranges that we skipped.
 *
 * Offsets count from the byte `base` of the file. */
#ifndef LS_HOLES_H
#define LS_HOLES_H

#include "io/bytes.h"

/* A bit for each whole piece of the space that was reserved, which is set before the piece is written to. */
typedef struct {
    _Atomic uint64_t *bits;
    uint64_t pieces;
    uint64_t piece_bytes; /* One block of the file system, or several in a large file. */
} ls_write_map;

/* Call it after reserving space. map->piece_bytes must be the file system's block size, and may grow. */
lifesimd_status ls_write_map_start(ls_context *ctx, ls_write_map *map, uint64_t reserved_bytes);

/* Thread safe. It does nothing to a map that was not started. */
void ls_write_map_mark(const ls_write_map *map, uint64_t offset, uint64_t length);

/* False if the file system cannot do it. */
bool ls_hole_punch(int fd, uint64_t base, uint64_t offset, uint64_t length);

/* Gives the pieces that were never marked back to the disk. */
lifesimd_status ls_holes_punch_unwritten(ls_context *ctx, int fd, uint64_t base, const ls_write_map *map);

/* As ls_bytes_next_data, for an input that had `size` bytes when it was opened. */
ls_extent ls_holes_next_data(int fd, uint64_t base, uint64_t size, uint64_t offset);

#endif
