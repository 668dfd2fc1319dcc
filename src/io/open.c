#include "io/open.h"

#include "io/file.h"
#include "io/method.h"
#include "io/pipe.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

static lifesimd_status open_plain(ls_context *ctx, const ls_descriptor *descriptor, ls_bytes **bytes)
{
    struct stat status;
    if (fstat(descriptor->fd, &status) != 0)
        return ls_fail_errno(ctx, errno, "%s: cannot open", descriptor->name);
    if (S_ISDIR(status.st_mode))
        return ls_fail(ctx, LIFESIMD_EIO, "%s: is a folder; name a file", descriptor->name);
    if (ls_descriptor_positional(descriptor->fd, descriptor->writing))
        return ls_file_open(ctx, descriptor, &status, bytes);
    return ls_pipe_open(ctx, descriptor, &status, bytes);
}

lifesimd_status ls_descriptor_open(ls_context *ctx, const ls_descriptor *descriptor, ls_bytes **bytes)
{
    *bytes = NULL;
    lifesimd_status status = open_plain(ctx, descriptor, bytes);
    if (status != LIFESIMD_OK && descriptor->owned)
        close(descriptor->fd);
    if (status != LIFESIMD_OK || !(*bytes)->positional)
        return status;
    status = ls_method_attach((ls_file *)*bytes);
    if (status != LIFESIMD_OK) {
        ls_bytes_close(*bytes);
        *bytes = NULL;
    }
    return status;
}

lifesimd_status ls_input_open(ls_context *ctx, const char *path, ls_io_method method, ls_bytes **bytes)
{
    *bytes = NULL;
    ls_descriptor input = {.fd = STDIN_FILENO, .name = "standard input", .method = method};
    if (strcmp(path, "-") != 0) {
        /* O_NONBLOCK moves the wait for a FIFO's writer to the first read, which can be cancelled. */
        while ((input.fd = open(path, O_RDONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC)) < 0) {
            if (errno != EINTR)
                return ls_fail_errno(ctx, errno, "%s: cannot open", path);
            LS_TRY(ls_poll(ctx));
        }
        fcntl(input.fd, F_SETFL, 0);
        input.name = path;
        input.owned = true;
    }
    return ls_descriptor_open(ctx, &input, bytes);
}
