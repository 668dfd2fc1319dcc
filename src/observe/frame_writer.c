#include "observe/frame_writer.h"

#include "format/picture/picture.h"
#include "io/disk.h"
#include "io/scratch.h"
#include "observe/observer.h"
#include "rows/view.h"
#include "run/numbering.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { LEAST_FILE_BYTES = 4096 };

static bool is_array(const ls_frame_writer *writer)
{
    return !writer->numbered && !writer->format->animated;
}

bool ls_frames_need_count(const ls_frame_writer *writer)
{
    return is_array(writer) || (!writer->numbered && writer->format->most_later_frames);
}

/* An array of frames is written as a batch, with a board for each. */
static ls_meta meta_of(const ls_frame_writer *writer, const ls_run *run, ls_rect window, uint64_t count)
{
    ls_meta meta = ls_run_result(run, window, run->board.meta.generation);
    meta.is_batch = is_array(writer);
    meta.boards = meta.is_batch ? count : 0;
    return meta;
}

static ls_write_options options_of(const ls_frame_writer *writer, const ls_run *run, uint64_t count)
{
    return (ls_write_options){writer->numbered ? ls_board_live_bytes(&run->board) : LS_SIZE_UNKNOWN,
                              run->options->scale,
                              writer->numbered ? 1 : count,
                              .exact = run->input_format == writer->format,
                              .written_bytes = writer->spool ? writer->spool->size : 0,
                              .style = ls_run_style(run)};
}

lifesimd_status ls_frames_check_size(const ls_frame_writer *writer, const ls_run *run, ls_rect window,
                                     uint64_t count)
{
    if (is_array(writer) && ls_multiply_saturated(count, (uint64_t)window.height) > LS_MAX_SIDE)
        return ls_fail(
            run->ctx, LIFESIMD_EUNSUPPORTED,
            "%s: the frames would have more than 2^60 rows in all; give a larger --every, or --crop",
            writer->name);
    if (!writer->format->picture)
        return LIFESIMD_OK;
    const ls_write_options options = options_of(writer, run, count);
    ls_picture_layout layout;
    return ls_picture_lay_out(run->ctx, writer->name, writer->format->picture, window, &options, &layout);
}

uint64_t ls_frames_disk_bytes(const ls_frame_writer *writer, const ls_run *run, ls_rect window,
                              uint64_t count)
{
    const ls_meta meta = meta_of(writer, run, window, count);
    const ls_write_options options = options_of(writer, run, count);
    const bool known = writer->format->disk_bytes && writer->codec == LS_CODEC_NONE;
    const uint64_t file_bytes = known ? writer->format->disk_bytes(&meta, &options) : 0;
    return writer->numbered ? ls_multiply_saturated(ls_max_u(file_bytes, LEAST_FILE_BYTES), count)
                            : file_bytes;
}

static lifesimd_status path_of(const ls_frame_writer *writer, const ls_run *run, uint64_t number,
                               char path[PATH_MAX])
{
    if (ls_numbering_path(writer->path, number, path))
        return LIFESIMD_OK;
    return ls_fail(run->ctx, LIFESIMD_EINVAL, "--frames: the name is too long");
}

lifesimd_status ls_frames_check_disk(const ls_frame_writer *writer, const ls_run *run, ls_rect window,
                                     uint64_t count)
{
    char first[PATH_MAX];
    ls_destination destination;
    const uint64_t bytes = ls_frames_disk_bytes(writer, run, window, count);
    if (!bytes)
        return LIFESIMD_OK;
    LS_TRY(writer->numbered ? path_of(writer, run, 0, first) : LIFESIMD_OK);
    LS_TRY(ls_output_inspect(run->ctx, writer->numbered ? first : writer->path, &destination));
    if (destination.direct ||
        ls_require_disk(run->ctx, writer->name, destination.folder, bytes) == LIFESIMD_OK)
        return LIFESIMD_OK;
    ls_extend_message(run->ctx, "; a larger --every, --crop or --follow makes the frames smaller");
    return run->ctx->status;
}

/* The run's other files, then NULL. One that it does not have is empty. */
static const char *other_file(const ls_run *run, size_t index)
{
    const char *const own[] = {run->input_path, run->output_path, run->options->report_path};
    if (index < LS_COUNT(own))
        return own[index] ? own[index] : "";
    if (index - LS_COUNT(own) >= run->observer_count)
        return NULL;
    const size_t offset = run->observers[index - LS_COUNT(own)].kind->path_offset;
    return offset && offset != offsetof(ls_options, frames_path) ? (const char *)run->options + offset : "";
}

static lifesimd_status claim_path(const ls_frame_writer *writer, const ls_run *run, uint64_t number,
                                  char path[PATH_MAX])
{
    LS_TRY(path_of(writer, run, number, path));
    const char *other = NULL;
    for (size_t i = 0; (other = other_file(run, i)); i++)
        if (*other && ls_same_file(other, i == 0, path))
            return ls_fail(run->ctx, LIFESIMD_EINVAL,
                           "%s: frame %" PRIu64 " would overwrite %s; give --frames another name", path,
                           number, i == 0 ? "IN" : "another output");
    return LIFESIMD_OK;
}

/* Any digits in another file's name may be a frame's number. A link is found only when its frame is due. */
lifesimd_status ls_frames_check_names(const ls_frame_writer *writer, const ls_run *run, uint64_t count)
{
    static const char digits[] = "0123456789";
    char path[PATH_MAX];
    const char *other = NULL;
    for (size_t i = 0; (other = other_file(run, i)); i++) {
        for (const char *at = other; (at = strpbrk(at, digits)); at++) {
            const uint64_t number = strtoull(at, NULL, 10);
            LS_TRY(number < count ? claim_path(writer, run, number, path) : LIFESIMD_OK);
        }
    }
    return LIFESIMD_OK;
}

static lifesimd_status open_sink(ls_frame_writer *writer, ls_run *run, ls_bytes *out, ls_rect window,
                                 uint64_t count)
{
    ls_meta meta = meta_of(writer, run, window, count);
    meta.generation = ls_run_generation(run);
    const ls_write_options options = options_of(writer, run, count);
    return ls_format_open_sink(writer->format, out, ls_run_stepped(run), ls_run_on_stepped(run, window),
                               &meta, &options, &writer->sink);
}

static lifesimd_status fill_file(ls_frame_writer *writer, ls_run *run, ls_output *output, ls_rect window)
{
    LS_TRY(open_sink(writer, run, ls_output_bytes(output), window, 1));
    LS_TRY(ls_board_read(ls_run_stepped(run), ls_run_on_stepped(run, window), writer->sink));
    LS_TRY(ls_sink_finish(writer->sink));
    return ls_output_publish(output);
}

static lifesimd_status write_file(ls_frame_writer *writer, ls_run *run, ls_rect window, uint64_t number)
{
    char path[PATH_MAX];
    ls_output *output = NULL;
    LS_TRY(claim_path(writer, run, number, path));
    LS_TRY(ls_run_open_side_output(run, path, &output));
    const lifesimd_status status = fill_file(writer, run, output, window);
    ls_sink_close(writer->sink);
    writer->sink = NULL;
    ls_output_close(output);
    LS_TRY(status);
    if (ls_run_generation(run) == run->last && ls_numbering_path(writer->path, number + 1, path) &&
        access(path, F_OK) == 0)
        ls_warn(run->ctx, "%s: this file is not from this run, whose last frame is number %" PRIu64, path,
                number);
    return LIFESIMD_OK;
}

lifesimd_status ls_frames_write(ls_frame_writer *writer, ls_run *run, ls_rect window, uint64_t number,
                                uint64_t count)
{
    if (writer->numbered)
        return write_file(writer, run, window, number);
    if (!writer->sink)
        LS_TRY(open_sink(writer, run, writer->spool ? writer->spool : writer->out, window, count));
    ls_trim part = ls_trim_of(writer->sink, 0, is_array(writer) ? -(int64_t)number * window.height : 0,
                              window.width, window.height);
    ls_counter counter = ls_counter_of(run->ctx, window.width, window.height, writer->sink);
    const bool is_last = ls_run_generation(run) == run->last;
    ls_sink *sink = is_array(writer)                ? &part.sink
                    : is_last && writer->population ? &counter.sink
                                                    : writer->sink;
    LS_TRY(ls_board_read(ls_run_stepped(run), ls_run_on_stepped(run, window), sink));
    if (!is_last)
        return LIFESIMD_OK;
    if (writer->population)
        *writer->population = ls_counted(&counter);
    LS_TRY(ls_sink_finish(writer->sink));
    return writer->spool ? ls_bytes_copy(writer->spool, writer->out, UINT64_MAX) : LIFESIMD_OK;
}

void ls_frames_close(ls_frame_writer *writer)
{
    ls_sink_close(writer->sink);
    ls_bytes_close(writer->spool);
}
