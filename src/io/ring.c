/* Submits blocks to io_uring, and sees each through short, interrupted and refused transfers. */
#include "io/ring.h"

#include "base/machine.h"
#include "base/memory.h"
#include "kernel/arithmetic.h"

#include <errno.h>
#include <fcntl.h>
#include <liburing.h>
#include <unistd.h>

#define MOST_BLOCK_BYTES LS_MIB
/* Smaller direct transfers are slower than the page cache. */
#define LEAST_DIRECT_BLOCK_BYTES (256 * LS_KIB)

enum { USUAL_BLOCKS = 4, LEAST_BLOCKS = 2 };

static lifesimd_status fail(const ls_ring *ring, int error)
{
    const ls_file *file = ring->file;
    return ls_fail_errno(file->bytes.ctx, error, "%s: cannot %s", file->bytes.name,
                         file->descriptor.writing ? "write" : "read");
}

static lifesimd_status transfer_plainly(const ls_ring *ring, ls_block *block)
{
    ls_file *file = ring->file;
    /* A block that is read may start before the file's base. */
    block->done = ls_max_u(block->done, file->base);
    uint8_t *memory = ls_block_at(ring, block, block->done);
    const uint64_t offset = block->done - file->base;
    size_t length = block->end - block->done;
    LS_TRY(file->descriptor.writing ? ls_file_write(&file->bytes, offset, memory, length)
                                    : ls_file_read(&file->bytes, offset, memory, length, &length));
    block->done += length;
    return LIFESIMD_OK;
}

lifesimd_status ls_ring_submit(ls_ring *ring, ls_block *block)
{
    const ls_descriptor *descriptor = &ring->file->descriptor;
    LS_TRY(ring->file->bytes.ctx->status);
    if (ring->lacks_threads)
        return transfer_plainly(ring, block);
    uint64_t length = block->end - block->done;
    /* The last read of a file may ask for more than is there. */
    if (!descriptor->writing)
        length += -block->end % ring->alignment;
    block->direct = ring->direct && (block->done | length) % ring->alignment == 0;
    struct io_uring_sqe *request = io_uring_get_sqe(ring->queue);
    io_uring_prep_rw(descriptor->writing ? IORING_OP_WRITE : IORING_OP_READ, request,
                     block->direct ? ring->direct_fd : descriptor->fd, ls_block_at(ring, block, block->done),
                     (unsigned)length, block->done);
    io_uring_sqe_set_data(request, block);
    int result = 0;
    while ((result = io_uring_submit(ring->queue)) < 1) {
        if (result != -EINTR && result != -EAGAIN && result != 0)
            return fail(ring, -result);
        LS_TRY(ls_poll(ring->file->bytes.ctx));
    }
    block->busy = true;
    return LIFESIMD_OK;
}

static lifesimd_status complete(ls_ring *ring, ls_block *block, int result)
{
    ls_file *file = ring->file;
    if (result > 0) {
        block->done = ls_min_u(block->done + (uint64_t)result, block->end);
        if (file->descriptor.writing)
            ls_file_wrote(file, (uint64_t)result);
        else
            file->bytes.ctx->bytes_read += (uint64_t)result;
    } else if (result == 0) {
        return file->descriptor.writing ? fail(ring, ENOSPC) : LIFESIMD_OK;
    } else if (result == -EINVAL && block->direct) {
        ring->direct = false;
    } else if (result == -ECANCELED) {
        ring->lacks_threads = true;
    } else if (result != -EINTR && result != -EAGAIN) {
        return fail(ring, -result);
    }
    LS_TRY(ls_poll(file->bytes.ctx));
    return block->done < block->end ? ls_ring_submit(ring, block) : LIFESIMD_OK;
}

/* Takes one completion, whichever comes first. Returns NULL if waiting failed, with the cause in *result. */
static ls_block *reap(ls_ring *ring, int *result)
{
    struct io_uring_cqe *completion = NULL;
    *result = io_uring_wait_cqe(ring->queue, &completion);
    if (*result < 0 || !completion)
        return NULL;
    ls_block *block = io_uring_cqe_get_data(completion);
    *result = completion->res;
    io_uring_cqe_seen(ring->queue, completion);
    block->busy = false;
    return block;
}

lifesimd_status ls_ring_wait(ls_ring *ring, const ls_block *block)
{
    while (block->busy) {
        int result = 0;
        ls_block *finished = reap(ring, &result);
        if (finished)
            LS_TRY(complete(ring, finished, result));
        else
            LS_TRY(result == -EINTR || result == -EAGAIN ? ls_poll(ring->file->bytes.ctx)
                                                         : fail(ring, -result));
    }
    return ring->file->bytes.ctx->status;
}

lifesimd_status ls_ring_wait_all(ls_ring *ring)
{
    for (uint32_t i = 0; i < ring->block_count; i++)
        LS_TRY(ls_ring_wait(ring, &ring->blocks[i]));
    return LIFESIMD_OK;
}

static void size_blocks(ls_ring *ring)
{
    const uint64_t share = ls_buffer_share(ring->file->bytes.ctx);
    ring->alignment = ls_page_bytes();
    ring->block_bytes = MOST_BLOCK_BYTES;
    while (ring->block_bytes > ring->alignment && USUAL_BLOCKS * ring->block_bytes > share)
        ring->block_bytes /= 2;
    const uint64_t blocks = share / ring->block_bytes;
    ring->block_count = blocks >= LS_RING_MOST_BLOCKS ? LS_RING_MOST_BLOCKS
                        : blocks >= USUAL_BLOCKS      ? USUAL_BLOCKS
                                                      : LEAST_BLOCKS;
}

lifesimd_status ls_ring_open(ls_ring *ring, ls_file *file, bool direct, int *refusal)
{
    ls_context *ctx = file->bytes.ctx;
    *ring = (ls_ring){.file = file, .direct_fd = -1};
    struct io_uring *queue = ls_alloc(ctx, sizeof *queue);
    if (!queue)
        return LIFESIMD_ENOMEM;
    struct io_uring_params parameters = {0};
    *refusal = -io_uring_queue_init_params(LS_RING_MOST_BLOCKS, queue, &parameters);
    if (*refusal) {
        ls_free(ctx, queue);
        return LIFESIMD_OK;
    }
    ring->queue = queue;
    /* This feature came with plain reads and writes, in Linux 5.6. */
    if (!(parameters.features & IORING_FEAT_RW_CUR_POS)) {
        *refusal = ENOSYS;
        return LIFESIMD_OK;
    }
    size_blocks(ring);
    uint8_t *memory = ring->memory = ls_alloc(ctx, ring->block_count * ring->block_bytes + ring->alignment);
    if (!memory)
        return LIFESIMD_ENOMEM;
    memory += -(uintptr_t)memory % ring->alignment;
    for (uint32_t i = 0; i < ring->block_count; i++)
        ring->blocks[i].memory = memory + i * ring->block_bytes;
    if (direct && ring->block_bytes >= LEAST_DIRECT_BLOCK_BYTES)
        ring->direct_fd = open(ls_path_of_descriptor(file->descriptor.fd).text,
                               (file->descriptor.writing ? O_WRONLY : O_RDONLY) | O_DIRECT | O_CLOEXEC);
    ring->direct = ring->direct_fd >= 0;
    return LIFESIMD_OK;
}

void ls_ring_close(ls_ring *ring)
{
    ls_context *ctx = ring->file->bytes.ctx;
    bool idle = true;
    for (uint32_t i = 0; i < ring->block_count && idle; i++) {
        int result = 0;
        while (ring->blocks[i].busy && idle)
            idle = reap(ring, &result) || result == -EINTR || result == -EAGAIN;
    }
    if (ring->queue)
        io_uring_queue_exit(ring->queue);
    if (ring->direct_fd >= 0)
        close(ring->direct_fd);
    ls_free(ctx, ring->queue);
    /* Memory that the kernel may still write to is better lost than used again. */
    if (idle)
        ls_free(ctx, ring->memory);
}
