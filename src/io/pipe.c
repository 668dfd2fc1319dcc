/* Forward-only bytes. Every wait is a short poll, so that cancelling is noticed on any thread. */
#include "io/pipe.h"

#include "base/memory.h"
#include "io/bytes.h"
#include "kernel/arithmetic.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <signal.h>
#include <sys/socket.h>
#include <unistd.h>

enum { WAIT_MILLISECONDS = 50, PIPE_CAPACITY_BYTES = 1 << 20, MOST_CALL_BYTES = 16 << 20 };

typedef struct {
    ls_bytes bytes;
    int fd;
    bool owned, socket;
    bool ended;         /* A terminal would wait for more after its end of input. */
    size_t write_bytes; /* The most that one call can write without blocking. */
} stream;

static lifesimd_status await(const stream *self, short event)
{
    for (;;) {
        LS_TRY(ls_poll(self->bytes.ctx));
        const int ready = poll(&(struct pollfd){.fd = self->fd, .events = event}, 1, WAIT_MILLISECONDS);
        if (ready > 0)
            return LIFESIMD_OK;
        if (ready < 0 && errno != EINTR)
            return ls_fail_errno(self->bytes.ctx, errno, "%s: cannot wait", self->bytes.name);
    }
}

static lifesimd_status stream_read(ls_bytes *bytes, uint64_t offset, uint8_t *buffer, size_t length,
                                   size_t *got)
{
    (void)offset;
    stream *self = (stream *)bytes;
    for (*got = 0; *got < length && !self->ended;) {
        LS_TRY(await(self, POLLIN));
        const ssize_t moved = read(self->fd, buffer + *got, ls_min_u(length - *got, MOST_CALL_BYTES));
        if (moved < 0 && errno != EINTR && errno != EAGAIN)
            return ls_fail_errno(bytes->ctx, errno, "%s: cannot read", bytes->name);
        self->ended = moved == 0;
        if (moved > 0) {
            *got += (size_t)moved;
            bytes->ctx->bytes_read += (size_t)moved;
        }
    }
    return LIFESIMD_OK;
}

static lifesimd_status write_all(stream *self, const uint8_t *buffer, size_t length)
{
    ls_context *ctx = self->bytes.ctx;
    for (size_t done = 0; done < length;) {
        LS_TRY(await(self, POLLOUT));
        const size_t piece = ls_min_u(length - done, self->write_bytes);
        const ssize_t moved = self->socket ? send(self->fd, buffer + done, piece, MSG_DONTWAIT)
                                           : write(self->fd, buffer + done, piece);
        if (moved > 0) {
            done += (size_t)moved;
            ctx->bytes_written += (size_t)moved;
        } else if (moved == 0 || (errno != EINTR && errno != EAGAIN)) {
            return ls_fail_errno(ctx, moved ? errno : ENOSPC, "%s: cannot write", self->bytes.name);
        }
    }
    return LIFESIMD_OK;
}

/* A failed write sends its thread a signal that would kill the host. Hold it back, then discard it. */
static lifesimd_status stream_write(ls_bytes *bytes, uint64_t offset, const uint8_t *buffer, size_t length)
{
    (void)offset;
    sigset_t fatal;
    sigset_t previous;
    sigemptyset(&fatal);
    sigaddset(&fatal, SIGPIPE);
    sigaddset(&fatal, SIGXFSZ);
    pthread_sigmask(SIG_BLOCK, &fatal, &previous);
    const lifesimd_status status = write_all((stream *)bytes, buffer, length);
    if (status != LIFESIMD_OK)
        sigtimedwait(&fatal, NULL, &(struct timespec){0});
    pthread_sigmask(SIG_SETMASK, &previous, NULL);
    return status;
}

static void stream_close(ls_bytes *bytes)
{
    const stream *self = (stream *)bytes;
    if (self->owned)
        close(self->fd);
}

/* Setting O_NONBLOCK on an inherited pipe would change it for other processes, so open it anew. */
static bool make_nonblocking(stream *self)
{
    if (self->owned)
        return fcntl(self->fd, F_SETFL, O_NONBLOCK) == 0;
    if ((fcntl(self->fd, F_GETFL) & O_ACCMODE) == O_RDONLY)
        return false;
    const int fd = open(ls_path_of_descriptor(self->fd).text, O_WRONLY | O_NONBLOCK | O_CLOEXEC);
    if (fd >= 0) {
        self->fd = fd;
        self->owned = true;
    }
    return fd >= 0;
}

lifesimd_status ls_pipe_open(ls_context *ctx, const ls_descriptor *descriptor, const struct stat *status,
                             ls_bytes **bytes)
{
    static const struct ls_bytes_ops ops = {
        .read = stream_read, .write = stream_write, .close = stream_close};
    stream *self = ls_alloc(ctx, sizeof *self);
    if (!self)
        return LIFESIMD_ENOMEM;
    *self = (stream){
        .bytes = {.ops = &ops,
                  .ctx = ctx,
                  .name = descriptor->name,
                  .size = LS_SIZE_UNKNOWN,
                  .method = LS_IO_STREAM},
        .fd = descriptor->fd,
        .owned = descriptor->owned,
        .socket = S_ISSOCK(status->st_mode),
        .write_bytes = MOST_CALL_BYTES,
    };
    const bool fifo = S_ISFIFO(status->st_mode);
    if (fifo && fcntl(self->fd, F_GETPIPE_SZ) < PIPE_CAPACITY_BYTES)
        fcntl(self->fd, F_SETPIPE_SZ, PIPE_CAPACITY_BYTES);
    if (descriptor->writing && (fifo ? !make_nonblocking(self) : isatty(self->fd)))
        self->write_bytes = PIPE_BUF;
    *bytes = &self->bytes;
    return LIFESIMD_OK;
}
