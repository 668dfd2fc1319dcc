/* An output is written as a temporary file beside its target, and named only when it is whole. */
#include "io/output.h"

#include "base/memory.h"
#include "io/access.h"
#include "io/disk.h"
#include "io/file.h"
#include "io/open.h"
#include "io/target.h"
#include "kernel/arithmetic.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum { FIFO_RETRY_MILLISECONDS = 10 };

struct ls_output {
    ls_context *ctx;
    ls_bytes *bytes;
    ls_target target;
    int fd;
    bool sync, complete, in_place;
    char temporary[PATH_MAX]; /* The name to remove on failure, or empty. */
};

static lifesimd_status open_direct(ls_output *output)
{
    const ls_target *target = &output->target;
    output->fd = target->fd;
    while (output->fd < 0) {
        /* O_NONBLOCK makes a FIFO without a reader fail, so that the wait for one can be cancelled. */
        output->fd = open(target->path, O_WRONLY | O_TRUNC | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);
        if (output->fd >= 0)
            break;
        if (errno != EINTR && !(errno == ENXIO && S_ISFIFO(target->status.st_mode)))
            return ls_fail_errno(output->ctx, errno, "%s: cannot open", target->name);
        LS_TRY(ls_poll(output->ctx));
        poll(NULL, 0, FIFO_RETRY_MILLISECONDS);
    }
    return LIFESIMD_OK;
}

static lifesimd_status open_temporary(ls_output *output)
{
    const ls_target *target = &output->target;
    output->fd =
        ls_temporary_open(output->ctx, target->folder, target->exists ? 0600 : 0666, true, output->temporary);
    if (output->fd < 0)
        return ls_fail_errno(output->ctx, errno, "%s: cannot create", target->name);
    return ls_access_copy(output->ctx, target, output->fd);
}

static lifesimd_status open_bytes(ls_output *output, const char *path, const ls_output_options *options)
{
    const ls_target *target = &output->target;
    LS_TRY(ls_target_find(output->ctx, path, &output->target));
    LS_TRY(target->direct ? open_direct(output) : open_temporary(output));
    output->sync = options->sync == LS_SYNC_ALWAYS ||
                   (options->sync == LS_SYNC_IF_REPLACING && target->exists && !target->direct);
    const ls_descriptor descriptor = {
        .fd = output->fd,
        .name = target->name,
        .method = options->method,
        .writing = true,
        .fresh = target->fd < 0 || lseek(target->fd, 0, SEEK_CUR) >= target->status.st_size,
        .will_sync = output->sync,
        .expected_bytes = options->codec == LS_CODEC_NONE ? options->expected_bytes : 0,
    };
    LS_TRY(ls_descriptor_open(output->ctx, &descriptor, &output->bytes));
    return ls_codec_wrap(options->codec, &output->bytes);
}

lifesimd_status ls_output_open(ls_context *ctx, const char *path, const ls_output_options *options,
                               ls_output **output)
{
    *output = ls_alloc(ctx, sizeof **output);
    if (!*output)
        return LIFESIMD_ENOMEM;
    (*output)->ctx = ctx;
    (*output)->fd = -1;
    const lifesimd_status status = open_bytes(*output, path, options);
    if (status != LIFESIMD_OK) {
        ls_output_close(*output);
        *output = NULL;
    }
    return status;
}

ls_bytes *ls_output_bytes(ls_output *output)
{
    return output->bytes;
}

uint64_t ls_output_length(const ls_output *output)
{
    return ((const ls_file *)output->bytes)->end;
}

bool ls_output_is_direct(const ls_output *output)
{
    return output->target.direct;
}

static bool link_as(const ls_output *output, const char *path)
{
    return linkat(AT_FDCWD, ls_path_of_descriptor(output->fd).text, AT_FDCWD, path, AT_SYMLINK_FOLLOW) == 0;
}

static bool name_temporarily(ls_output *output)
{
    if (output->temporary[0] || (ls_temporary_name(output->ctx, output->target.folder, output->temporary) &&
                                 link_as(output, output->temporary)))
        return true;
    output->temporary[0] = '\0';
    return false;
}

lifesimd_status ls_output_share(ls_output *output, char path[PATH_MAX])
{
    if (!name_temporarily(output))
        return ls_fail_errno(output->ctx, errno, "%s: cannot create", output->target.name);
    snprintf(path, PATH_MAX, "%s", output->temporary);
    return LIFESIMD_OK;
}

/* A link cannot replace a file, so that takes a temporary name and a rename. */
static bool give_name(ls_output *output)
{
    if (!output->temporary[0] && !output->target.exists && link_as(output, output->target.path))
        return true;
    if (!name_temporarily(output))
        return false;
    if (rename(output->temporary, output->target.path) != 0)
        return false;
    output->temporary[0] = '\0';
    return true;
}

lifesimd_status ls_output_complete(ls_output *output)
{
    if (output->complete)
        return LIFESIMD_OK;
    LS_TRY(ls_bytes_finish(output->bytes));
    if (output->sync && !ls_descriptor_sync(output->fd))
        return ls_fail_errno(output->ctx, errno, "%s: cannot sync", output->target.name);
    if (!ls_descriptor_flush(output->fd))
        return ls_fail_errno(output->ctx, errno, "%s: cannot write", output->target.name);
    output->complete = true;
    return LIFESIMD_OK;
}

static lifesimd_status put_in_place(ls_output *output)
{
    if (output->target.direct)
        return LIFESIMD_OK;
    LS_TRY(ls_poll(output->ctx));
    output->in_place = give_name(output);
    if (!output->in_place)
        return ls_fail_errno(output->ctx, errno, "%s: cannot put the finished file in place",
                             output->target.name);
    return output->sync ? ls_target_sync_folder(output->ctx, &output->target) : LIFESIMD_OK;
}

/* The name is not hidden, and ends as the target's does, so that its suffix still tells the format. */
static bool keep_in(ls_output *output, const char *folder, char path[PATH_MAX])
{
    enum { LONGEST_END = 200 };
    const char *name = ls_last_part(output->target.path);
    char end[LONGEST_END + 2];
    snprintf(end, sizeof end, "-%s", name + strlen(name) - ls_min_u(strlen(name), LONGEST_END));
    return ls_unused_name(folder, "lifesimd-kept-", end, path) &&
           (link_as(output, path) || (output->temporary[0] && rename(output->temporary, path) == 0));
}

/* The target's folder may be gone or locked by now, so two others are tried too. They may be open to more
 * people. */
static bool keep_elsewhere(ls_output *output, char path[PATH_MAX])
{
    fchmod(output->fd, 0600);
    return keep_in(output, ".", path) || keep_in(output, ls_temporary_folder(), path);
}

void ls_output_keep(ls_output *output)
{
    if (output->in_place || output->target.direct)
        return;
    char path[PATH_MAX];
    bool kept = keep_in(output, output->target.folder, path);
    if (!kept && output->temporary[0] && access(output->temporary, F_OK) == 0) {
        memcpy(path, output->temporary, sizeof path);
        output->temporary[0] = '\0';
        kept = true;
    }
    if (kept || keep_elsewhere(output, path))
        ls_extend_message(output->ctx, "; the new %s is kept as '%s'", output->target.name, path);
}

lifesimd_status ls_outputs_publish(ls_output *const *outputs, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (outputs[i])
            LS_TRY(ls_output_complete(outputs[i]));
    lifesimd_status status = LIFESIMD_OK;
    for (size_t i = 0; i < count; i++) {
        ls_output *output = outputs[i];
        if (output && status == LIFESIMD_OK)
            status = put_in_place(output);
        if (output && output->ctx->status == LIFESIMD_EIO)
            ls_output_keep(output);
    }
    return status;
}

void ls_output_close(ls_output *output)
{
    if (!output)
        return;
    ls_bytes_close(output->bytes);
    if (output->fd >= 0 && output->fd != output->target.fd)
        close(output->fd);
    if (output->temporary[0])
        unlink(output->temporary);
    ls_free(output->ctx, output);
}
