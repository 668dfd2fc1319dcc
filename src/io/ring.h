/* An io_uring and a few aligned blocks, each with at most one transfer in flight. */
#ifndef LS_RING_H
#define LS_RING_H

#include "io/file.h"

enum { LS_RING_MOST_BLOCKS = 8 };

/* Offsets here are the file's own, because O_DIRECT aligns those. */
typedef struct {
    uint8_t *memory;
    uint64_t start, end; /* The range that the block holds; empty if it is unused. */
    uint64_t done;       /* The transfer has reached this offset. */
    bool busy, direct;
} ls_block;

typedef struct {
    ls_file *file;
    struct io_uring *queue;
    int direct_fd; /* -1 without O_DIRECT. */
    bool direct;   /* It has not been refused yet. */
    /* The kernel cancels requests when it cannot start threads of its own. pread and pwrite then take over.
     */
    bool lacks_threads;
    size_t alignment, block_bytes;
    uint32_t block_count;
    ls_block blocks[LS_RING_MOST_BLOCKS];
    void *memory;
} ls_ring;

/* *refusal is the errno with which the system refuses io_uring, or 0. Close the ring in either case. */
lifesimd_status ls_ring_open(ls_ring *ring, ls_file *file, bool direct, int *refusal);

/* Waits for all transfers first. */
void ls_ring_close(ls_ring *ring);

/* Where the byte at a file offset lies in a block. Memory and offset are equally aligned. */
static inline uint8_t *ls_block_at(const ls_ring *ring, const ls_block *block, uint64_t offset)
{
    return block->memory + block->start % ring->alignment + (offset - block->start);
}

/* Reads or writes, as the file does, the block's range from block->done on. */
lifesimd_status ls_ring_submit(ls_ring *ring, ls_block *block);

/* Afterwards block->done is block->end, unless a read met the end of the file. */
lifesimd_status ls_ring_wait(ls_ring *ring, const ls_block *block);
lifesimd_status ls_ring_wait_all(ls_ring *ring);

#endif
