/* The holes of a regular file: leaving them in an output, and finding them in an input.
 *
 * A file system may call a range a hole while its data still waits in a cache, as FUSE does. So it is never
 * asked about a file that we write, and only ranges that we skipped ourselves are punched. */
#include "io/file.h"

#include "kernel/arithmetic.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

/* The offsets are the file's own, and do not count from its base. */
static bool punch(const ls_file *file, uint64_t start, uint64_t end)
{
    return fallocate(file->descriptor.fd, FALLOC_FL_PUNCH_HOLE | FALLOC_FL_KEEP_SIZE, (off_t)start,
                     (off_t)(end - start)) == 0;
}

/* Gives the whole blocks of a skipped range back to the disk. If that fails, they still read as zeros. */
static void release(const ls_file *file, ls_extent skipped)
{
    const uint64_t block = file->block_bytes;
    const uint64_t start = ls_divide_up_u(file->base + skipped.start, block) * block;
    const uint64_t end = (file->base + skipped.end) / block * block;
    if (start < end)
        punch(file, start, end);
}

/* Joins a range to the one that it continues. Otherwise it takes the place of the oldest, which is returned.
 */
static ls_extent remember(ls_skipped *skipped, ls_extent range)
{
    for (size_t i = 0; i < LS_COUNT(skipped->ranges); i++) {
        if (skipped->ranges[i].end == range.start) {
            skipped->ranges[i].end = range.end;
            return (ls_extent){0, 0};
        }
    }
    ls_extent *slot = &skipped->ranges[skipped->added++ % LS_COUNT(skipped->ranges)];
    const ls_extent oldest = *slot;
    *slot = range;
    return oldest;
}

lifesimd_status ls_file_write_zeros(ls_bytes *bytes, uint64_t offset, uint64_t length)
{
    ls_file *file = (ls_file *)bytes;
    LS_TRY(ls_file_extend(file, offset, length));
    if (!file->descriptor.fresh)
        return punch(file, file->base + offset, file->base + offset + length)
                   ? LIFESIMD_OK
                   : ls_bytes_fill_zeros(bytes, offset, length);
    if (offset >= file->allocated_bytes)
        return LIFESIMD_OK;
    pthread_mutex_lock(&file->skipped.lock);
    const ls_extent oldest = remember(&file->skipped, (ls_extent){offset, offset + length});
    pthread_mutex_unlock(&file->skipped.lock);
    release(file, oldest);
    return LIFESIMD_OK;
}

void ls_file_release_skipped(ls_file *file)
{
    for (size_t i = 0; i < LS_COUNT(file->skipped.ranges); i++) {
        release(file, file->skipped.ranges[i]);
        file->skipped.ranges[i] = (ls_extent){0, 0};
    }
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
