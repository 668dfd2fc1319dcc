/* Chooses a file's I/O method, and whether it goes past the page cache. */
#include "io/method.h"

#include "base/machine.h"
#include "base/memory.h"
#include "io/mapped.h"
#include "io/uring.h"
#include "kernel/arithmetic.h"

#include <sys/mman.h>

/* Below this, O_DIRECT gains too little to be worth leaving the cache cold for the next reader. */
#define LARGE_BYTES (64 * LS_MIB)

/* Under auto, a smaller share of the budget does better with the kernel's own read-ahead. */
#define LEAST_AUTO_SHARE_BYTES (2 * LS_MIB)

enum { SAMPLED_PAGES = 16 };

static bool is_missing(const ls_file *file, uint64_t offset)
{
    void *page =
        mmap(NULL, 1, PROT_READ, MAP_SHARED, file->descriptor.fd, (off_t)(offset - offset % ls_page_bytes()));
    if (page == MAP_FAILED)
        return false;
    uint8_t resident = 1;
    mincore(page, 1, &resident);
    munmap(page, 1);
    return !(resident & 1);
}

/* Whether most of a sample of its pages are not in memory, or the system will not tell. */
static bool is_cold(const ls_file *file)
{
    /* In a file that we neither own nor may write, mincore calls every page resident, even one past the end.
     */
    if (!is_missing(file, file->base + file->bytes.size + LS_GIB))
        return true;
    uint32_t missing = 0;
    for (uint64_t i = 0; i < SAMPLED_PAGES; i++)
        missing += is_missing(file, file->base + file->bytes.size / (2 * SAMPLED_PAGES) * (2 * i + 1));
    return missing > SAMPLED_PAGES / 2;
}

/* Holes are neither read nor written. */
static uint64_t bytes_to_move(const ls_file *file)
{
    if (file->descriptor.writing)
        return file->descriptor.expected_bytes;
    struct stat status;
    return fstat(file->descriptor.fd, &status) == 0
               ? ls_min_u(file->bytes.size, (uint64_t)status.st_blocks * 512)
               : 0;
}

lifesimd_status ls_method_attach(ls_file *file)
{
    const ls_io_method method = file->descriptor.method;
    if (method == LS_IO_STREAM)
        return LIFESIMD_OK;
    if (method == LS_IO_MMAP)
        return ls_mapped_attach(file);
    ls_context *ctx = file->bytes.ctx;
    const uint64_t bytes = bytes_to_move(file);
    const bool direct = bytes >= LARGE_BYTES && (file->descriptor.writing || is_cold(file));
    /* With its other end, such a file would only push everything else out of the page cache. */
    if (method == LS_IO_AUTO &&
        !(direct && ls_buffer_share(ctx) >= LEAST_AUTO_SHARE_BYTES && bytes > ls_usable_memory() / 4))
        return LIFESIMD_OK;
    int refusal = 0;
    LS_TRY(ls_uring_attach(file, direct, &refusal));
    if (!refusal || method == LS_IO_AUTO)
        return LIFESIMD_OK;
    return ls_fail(ctx, LIFESIMD_EUNSUPPORTED,
                   "%s: io_uring is not available (%s), as in many containers and emulators; use --io auto",
                   file->bytes.name, ls_error_text_of(refusal).text);
}
