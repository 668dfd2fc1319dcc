#include "job/band.h"

#include "io/bytes.h"
#include "observe/driver.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

ls_rect ls_band_of(ls_rect whole, uint64_t index, uint64_t count)
{
    const uint64_t rows = (uint64_t)whole.height / count;
    const uint64_t taller = (uint64_t)whole.height % count;
    whole.y += (int64_t)(index * rows + ls_min_u(index, taller));
    whole.height = (int64_t)(rows + (index < taller));
    return whole;
}

static lifesimd_status pass_write(ls_bytes *bytes, uint64_t offset, const uint8_t *buffer, size_t length)
{
    const ls_band_gate *gate = (ls_band_gate *)bytes;
    return gate->muted ? LIFESIMD_OK : ls_bytes_write(gate->file, offset, buffer, length);
}

static lifesimd_status pass_zeros(ls_bytes *bytes, uint64_t offset, uint64_t length)
{
    return ls_bytes_write_zeros(((ls_band_gate *)bytes)->file, offset, length);
}

static lifesimd_status note_length(ls_bytes *bytes, uint64_t length, uint64_t disk_bytes)
{
    (void)disk_bytes;
    ((ls_band_gate *)bytes)->file_bytes = length;
    return LIFESIMD_OK;
}

lifesimd_status ls_band_open(ls_run *run, ls_band_gate *gate, ls_bytes *file, bool first)
{
    static const struct ls_bytes_ops ops = {
        .write = pass_write, .write_zeros = pass_zeros, .reserve = note_length};
    *gate = (ls_band_gate){
        {&ops, run->ctx, run->output_path, LS_SIZE_UNKNOWN, .positional = true,
         .concurrent = file && file->concurrent},
        file,
        .muted = !first,
    };
    const ls_write_options options = {.live_bytes = LS_SIZE_UNKNOWN};
    LS_TRY(run->format->open_sink(&gate->bytes, &run->result, &options, &run->sink));
    gate->muted = false;
    return LIFESIMD_OK;
}

ls_trim ls_band_sink(const ls_run *run, int64_t top, int64_t rows)
{
    return ls_trim_of(run->sink, 0, -top, run->sink->width, rows);
}

static lifesimd_status refuse_places(const ls_run *run, const char *who, const char *output)
{
    return ls_fail(run->ctx, LIFESIMD_EINVAL,
                   "%s: %s needs each row at a fixed byte of the file, which is not so in %s output; write "
                   ".pbm or .npy, and convert that",
                   run->output_path, who, output);
}

lifesimd_status ls_band_prepare(ls_run *run, const char *who, uint64_t *file_bytes)
{
    if (run->board.meta.is_batch)
        return ls_fail(run->ctx, LIFESIMD_EINVAL, "%s divides one board, and this is a batch; use lifesimd",
                       who);
    if (run->destination.direct)
        return ls_fail(run->ctx, LIFESIMD_EINVAL, "%s needs OUT to be a plain file that all processes share",
                       who);
    if (run->codec != LS_CODEC_NONE || !run->format->fixed_stride)
        return refuse_places(run, who, run->codec != LS_CODEC_NONE ? "compressed" : run->format->name);
    if (ls_observer_wanted(run, 0))
        return ls_fail(run->ctx, LIFESIMD_EINVAL, "%s does not take %s", who,
                       ls_observer_wanted(run, 0)->option);
    if (ls_is_unbounded(&run->board))
        return ls_fail(run->ctx, LIFESIMD_EINVAL, "%s cannot divide %s", who,
                       ls_grid_is_plane(&run->board.meta.world.grid)
                           ? "the infinite plane; give --size, or --edges dead or torus"
                           : "an infinite tube or strip; give --size, and --edges dead or torus");
    run->result = ls_run_result(run, ls_run_window(run), run->last);
    ls_band_gate gate;
    LS_TRY(ls_band_open(run, &gate, NULL, false));
    const bool positional = run->sink->positional;
    ls_sink_close(run->sink);
    run->sink = NULL;
    *file_bytes = gate.file_bytes;
    return positional ? LIFESIMD_OK : refuse_places(run, who, "unpadded bit stream");
}

/* No process reads the whole of a large input, so it is known by its inode, length and time. The device's
 * number is not the same on every machine. */
static lifesimd_status describe_input(const ls_run *run, const char *who, char *text, size_t capacity)
{
    const ls_options *o = run->options;
    if (!run->input_path) {
        uint64_t density = 0;
        memcpy(&density, &o->density, sizeof density);
        snprintf(text, capacity, "a soup of density %016" PRIx64 " and seed %" PRIu64, density, o->seed);
        return LIFESIMD_OK;
    }
    struct stat status;
    if (stat(run->input_path, &status) != 0)
        return ls_fail_errno(run->ctx, errno, "%s: cannot open", run->input_path);
    if (!S_ISREG(status.st_mode))
        return ls_fail(run->ctx, LIFESIMD_EINVAL,
                       "%s: %s needs IN to be a plain file that all processes share", run->input_path, who);
    /* These decide where a pattern lies on its board. */
    const bool sized = run->input_format->is_pattern && ls_options_read(o).width;
    char choice[sizeof o->read.live + sizeof o->read.variable + 1] = "";
    if (*o->read.live || *o->read.variable)
        snprintf(choice, sizeof choice, " %s%s", o->read.live, o->read.variable);
    snprintf(text, capacity, "%s%s%s%s, inode %ju, %jd bytes, modified %jd.%09ld", run->input_format->name,
             choice, o->read.invert ? " inverted" : "", sized ? " centred" : "", (uintmax_t)status.st_ino,
             (intmax_t)status.st_size, (intmax_t)status.st_mtim.tv_sec, status.st_mtim.tv_nsec);
    return LIFESIMD_OK;
}

lifesimd_status ls_band_fingerprint(const ls_run *run, const char *who, ls_fingerprint *fingerprint)
{
    char input[256];
    LS_TRY(describe_input(run, who, input, sizeof input));
    const ls_meta *meta = &run->board.meta;
    const ls_rect window = ls_run_window(run);
    snprintf(fingerprint->text, sizeof fingerprint->text,
             "input: %s\n"
             "size: %" PRId64 "x%" PRId64 "\n"
             "rule: %s\n"
             "edges: %s\n"
             "generations: %" PRIu64 "\n"
             "window: %" PRId64 ",%" PRId64 ",%" PRId64 "x%" PRId64 "\n"
             "output: %s\n"
             "shards: %" PRIu64 "\n",
             input, meta->area.width, meta->area.height, ls_rule_text(&meta->world.rule).text,
             ls_edges_text(&meta->world.grid, meta->area).text, run->generations, window.x, window.y,
             window.width, window.height, run->format->name, run->options->shards);
    return LIFESIMD_OK;
}
