/* The mmap method. Each call maps one window at a time, so threads share nothing and memory is bounded.
 *
 * Touching a page that the file cannot supply, because it shrank or the disk failed, raises SIGBUS. So the
 * kernel does the copying, and reports that as EFAULT. */
#include "io/mapped.h"

#include "base/machine.h"
#include "base/memory.h"
#include "kernel/arithmetic.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/uio.h>
#include <unistd.h>

#define MOST_WINDOW_BYTES (4 * LS_MIB)
#define LEAST_SHARED_WINDOW_BYTES (128 * LS_KIB)

#ifndef MADV_POPULATE_READ
#define MADV_POPULATE_READ 22
#define MADV_POPULATE_WRITE 23
#endif

typedef struct {
    int fd; /* A shared writable mapping needs one that can also read. */
    size_t page_bytes, window_bytes;
    uint64_t budget_bytes;
} mapping;

typedef struct {
    uint8_t *pages;
    size_t skip, length; /* The part that was asked for. */
} window;

static lifesimd_status map(const ls_file *file, uint64_t offset, size_t length, window *view)
{
    const mapping *self = file->method;
    const bool writing = file->descriptor.writing;
    view->skip = (file->base + offset) % self->page_bytes;
    view->length = ls_min_u(length, self->window_bytes - view->skip);
    LS_TRY(ls_poll(file->bytes.ctx));
    view->pages = mmap(NULL, view->skip + view->length, writing ? PROT_READ | PROT_WRITE : PROT_READ,
                       MAP_SHARED, self->fd, (off_t)(file->base + offset - view->skip));
    if (view->pages == MAP_FAILED)
        return ls_fail_errno(file->bytes.ctx, errno, "%s: cannot map the file", file->bytes.name);
    /* Read-ahead would fill the holes round a small write. */
    if (writing && offset >= file->allocated_bytes)
        madvise(view->pages, view->skip + view->length, MADV_RANDOM);
    return LIFESIMD_OK;
}

/* Copies to or from the window, and unmaps it. False if a page was missing. */
static bool copy_and_unmap(window view, void *to, const void *from, int populate)
{
    /* Kernels before 5.14 say EINVAL. */
    bool whole = madvise(view.pages, view.skip + view.length, populate) == 0 || errno != EFAULT;
    if (whole) {
        const struct iovec target = {to, view.length};
        const struct iovec source = {(void *)from, view.length};
        const ssize_t moved = populate == MADV_POPULATE_READ
                                  ? process_vm_readv(getpid(), &target, 1, &source, 1, 0)
                                  : process_vm_writev(getpid(), &source, 1, &target, 1, 0);
        if (moved < 0 && errno != EFAULT)
            memcpy(to, from, view.length); /* A sandbox or an emulator lacks the call. */
        else
            whole = moved == (ssize_t)view.length;
    }
    munmap(view.pages, view.skip + view.length);
    return whole;
}

static lifesimd_status mapped_read(ls_bytes *bytes, uint64_t offset, uint8_t *buffer, size_t length,
                                   size_t *got)
{
    const ls_file *file = (ls_file *)bytes;
    length = offset < bytes->size ? ls_min_u(length, bytes->size - offset) : 0;
    bool whole = true;
    window view;
    for (*got = 0; *got < length && whole; *got += view.length) {
        LS_TRY(map(file, offset + *got, length - *got, &view));
        whole = copy_and_unmap(view, buffer + *got, view.pages + view.skip, MADV_POPULATE_READ);
    }
    bytes->ctx->bytes_read += *got;
    /* A file that shrank still shows zeros in the rest of its last page. */
    struct stat status;
    if (length && fstat(file->descriptor.fd, &status) == 0 &&
        (uint64_t)status.st_size < file->base + offset + length)
        return ls_file_check_end(file, offset, length, 0);
    return whole ? LIFESIMD_OK : ls_fail_errno(bytes->ctx, EIO, "%s: cannot read", bytes->name);
}

static lifesimd_status mapped_write(ls_bytes *bytes, uint64_t offset, const uint8_t *buffer, size_t length)
{
    ls_file *file = (ls_file *)bytes;
    LS_TRY(ls_file_will_write(file, offset, length));
    bool allocated = offset + length <= file->allocated_bytes;
    if (!allocated)
        LS_TRY(ls_file_allocate(file, offset, length, &allocated));
    /* Without fallocate, a write makes the file long enough. */
    if (!allocated)
        LS_TRY(ls_file_write(bytes, offset + length - 1, buffer + length - 1, 1));
    window view;
    for (size_t done = 0; done < length; done += view.length) {
        LS_TRY(map(file, offset + done, length - done, &view));
        if (copy_and_unmap(view, view.pages + view.skip, buffer + done, MADV_POPULATE_WRITE))
            ls_file_wrote(file, view.length);
        else /* A plain write says why. */
            LS_TRY(ls_file_write(bytes, offset + done, buffer + done, view.length));
    }
    return LIFESIMD_OK;
}

static void detach(ls_file *file)
{
    mapping *self = file->method;
    if (self->fd >= 0 && self->fd != file->descriptor.fd)
        close(self->fd);
    ls_budget_return(file->bytes.ctx, self->budget_bytes);
    ls_free(file->bytes.ctx, self);
    file->method = NULL;
}

static void mapped_close(ls_bytes *bytes)
{
    detach((ls_file *)bytes);
    ls_file_close(bytes);
}

static bool can_map(const mapping *self, bool writing)
{
    void *page = mmap(NULL, 1, writing ? PROT_WRITE : PROT_READ, MAP_SHARED, self->fd, 0);
    return page != MAP_FAILED && munmap(page, 1) == 0;
}

lifesimd_status ls_mapped_attach(ls_file *file)
{
    static const struct ls_bytes_ops ops = {mapped_read,     mapped_write,      ls_file_write_zeros,
                                            ls_file_reserve, ls_file_next_data, ls_file_finish,
                                            mapped_close};
    ls_context *ctx = file->bytes.ctx;
    mapping *self = ls_alloc(ctx, sizeof *self);
    if (!self)
        return LIFESIMD_ENOMEM;
    file->method = self;
    self->fd = file->descriptor.fd;
    if ((fcntl(self->fd, F_GETFL) & O_ACCMODE) == O_WRONLY)
        self->fd = open(ls_path_of_descriptor(self->fd).text, O_RDWR | O_CLOEXEC);

    const uint64_t share = ls_buffer_share(ctx);
    const uint64_t windows =
        share / LEAST_SHARED_WINDOW_BYTES >= ctx->threads ? ls_max_u(ctx->threads, 1) : 1;
    self->page_bytes = ls_page_bytes();
    self->window_bytes =
        ls_max_u(1, ls_min_u(share / windows, MOST_WINDOW_BYTES) / self->page_bytes) * self->page_bytes;
    const bool usable = can_map(self, file->descriptor.writing);
    const lifesimd_status status = usable ? ls_budget_take(ctx, windows * self->window_bytes) : LIFESIMD_OK;
    if (!usable || status != LIFESIMD_OK) {
        detach(file);
        return status;
    }
    self->budget_bytes = windows * self->window_bytes;
    file->bytes.ops = &ops;
    file->bytes.method = LS_IO_MMAP;
    file->bytes.concurrent = windows >= ctx->threads;
    return LIFESIMD_OK;
}
