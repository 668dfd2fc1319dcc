/* Files and a context for the I/O tests. */
#include "io/fixture.h"

#include "base/pool.h"

#include <dirent.h>
#include <fcntl.h>
#include <ftw.h>
#include <liburing.h>
#include <stdio.h>
#include <unistd.h>

ls_context io_context;
static char folder[4096];

void io_check_no_leak(void)
{
    ls_pool_stop(&io_context);
    cr_assert_eq(io_context.used_bytes, 0, "memory leaked");
}

void io_restart(uint64_t budget_bytes)
{
    io_check_no_leak();
    ls_context_init(&io_context, budget_bytes, 2);
    io_context.scratch_folder = ".";
}

void io_setup(void)
{
    ls_context_init(&io_context, 0, 1);
    snprintf(folder, sizeof folder, "%s/lifesimd-test-XXXXXX", io_context.scratch_folder);
    cr_assert(mkdtemp(folder) && chdir(folder) == 0);
    io_restart(64 * LS_MIB);
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *place)
{
    (void)status;
    (void)type;
    (void)place;
    return remove(path);
}

void io_remove_folder(void)
{
    nftw(folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

void io_need_method(ls_io_method method)
{
    struct io_uring ring;
    if (method != LS_IO_URING)
        return;
    if (io_uring_queue_init(1, &ring, 0) != 0)
        cr_skip_test("io_uring is not available");
    io_uring_queue_exit(&ring);
}

void io_need_holes(void)
{
    const int fd = open("probe", O_CREAT | O_RDWR, 0600);
    const bool holes = pwrite(fd, "x", 1, LS_MIB + 4096) == 1 && lseek(fd, 0, SEEK_DATA) == LS_MIB + 4096 &&
                       fallocate(fd, FALLOC_FL_PUNCH_HOLE | FALLOC_FL_KEEP_SIZE, 0, 4096) == 0;
    close(fd);
    unlink("probe");
    if (!holes)
        cr_skip_test("this file system has no holes of 4 KiB");
}

uint8_t *io_sample(size_t length, uint64_t *seed)
{
    uint8_t *data = calloc(length + 1, 1);
    for (size_t at = 0; at < length;) {
        const size_t end = at + (size_t)oracle_between(seed, 1, 50000);
        uint64_t noise = oracle_between(seed, 0, 3) ? (uint64_t)oracle_between(seed, 1, INT32_MAX) : 0;
        for (; at < end && at < length; at++) {
            noise *= 0xd1342543de82ef95;
            data[at] = (uint8_t)(noise >> 56);
        }
    }
    return data;
}

void io_put(const char *path, const void *data, size_t length)
{
    FILE *file = fopen(path, "wb");
    cr_assert(file && fwrite(data, 1, length, file) == length && fclose(file) == 0);
}

struct stat io_status(const char *path)
{
    struct stat status = {0};
    cr_assert_eq(lstat(path, &status), 0, "%s is missing", path);
    return status;
}

uint8_t *io_get(const char *path, size_t *length)
{
    *length = (size_t)io_status(path).st_size;
    uint8_t *data = calloc(*length + 1, 1);
    FILE *file = fopen(path, "rb");
    cr_assert(file && fread(data, 1, *length, file) == *length && fclose(file) == 0);
    return data;
}

bool io_holds(const char *path, const void *data, size_t length)
{
    size_t found = 0;
    uint8_t *content = io_get(path, &found);
    const bool same = found == length && memcmp(content, data, length) == 0;
    free(content);
    return same;
}

size_t io_files_here(void)
{
    DIR *here = opendir(".");
    size_t count = 0;
    while (readdir(here))
        count++;
    closedir(here);
    return count - 2;
}

lifesimd_status io_save(const char *path, ls_output_options options, const void *data, size_t length)
{
    ls_output *output = NULL;
    LS_TRY(ls_output_open(&io_context, path, &options, &output));
    lifesimd_status status = ls_bytes_write(ls_output_bytes(output), 0, data, length);
    if (status == LIFESIMD_OK)
        status = ls_output_publish(output);
    ls_output_close(output);
    return status;
}
