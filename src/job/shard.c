#include "job/shard.h"

#include "engine/advance.h"
#include "io/disk.h"
#include "io/open.h"
#include "job/forecast.h"
#include "job/report.h"
#include "job/shard_folder.h"

#include <inttypes.h>
#include <linux/magic.h>
#include <stdio.h>
#include <string.h>
#include <sys/vfs.h>

#define WHO "--shard"

/* A shard's first row of the output, and the window of the board that its rows come from. */
typedef struct {
    int64_t top;
    ls_rect window;
} band;

static band band_of(const ls_run *run)
{
    const ls_rect whole = ls_run_window(run);
    const ls_rect rows = ls_band_of(whole, run->options->shard - 1, run->options->shards);
    band own = {rows.y - whole.y, rows};
    own.window.y %= run->board.meta.area.height;
    return own;
}

/* The missing shards are listed as ranges, the way that sbatch --array takes them. */
static void summarise_missing(const ls_run *run, const ls_shard_folder *folder)
{
    char list[200] = "";
    size_t length = 0;
    for (uint64_t shard = 1; !folder->finished && shard && shard <= folder->shards; shard++) {
        if (ls_shard_is_done(folder, shard))
            continue;
        const uint64_t first = shard;
        if (folder->fd < 0)
            shard = folder->shards;
        while (shard < folder->shards && !ls_shard_is_done(folder, shard + 1) &&
               ls_poll(run->ctx) == LIFESIMD_OK)
            shard++;
        char range[48];
        snprintf(range, sizeof range, shard > first ? ",%" PRIu64 "-%" PRIu64 : ",%" PRIu64, first, shard);
        const bool full = length + strlen(range) + sizeof ",..." > sizeof list;
        length += (size_t)snprintf(list + length, sizeof list - length, "%s", full ? ",..." : range);
        if (full)
            break;
    }
    ls_summarise(run, "missing", "%s", length ? list + 1 : "none");
}

static lifesimd_status describe(ls_run *run, const ls_shard_folder *folder)
{
    const band own = band_of(run);
    if (own.window.height) {
        LS_TRY(ls_forecast_make(run, own.window));
        ls_forecast_summarise(run);
        ls_summarise(run, "rows", "%" PRId64 "-%" PRId64, own.top, own.top + own.window.height - 1);
    } else {
        ls_summarise(run, "rows", "none");
    }
    summarise_missing(run, folder);
    return run->ctx->status;
}

/* A mapping is written back in whole pages, and network file systems do not keep one machine's pages in step
 * with another's. */
static lifesimd_status check_method(const ls_run *run)
{
    enum { SMB2 = 0xfe534d42 & INT32_MAX, CIFS = 0xff534d42 & INT32_MAX, FUSE = 0x65735546 };
    struct statfs system;
    if (run->options->io != LS_IO_MMAP || statfs(run->destination.folder, &system) != 0)
        return LIFESIMD_OK;
    const int64_t type = system.f_type & INT32_MAX;
    if (type != NFS_SUPER_MAGIC && type != V9FS_MAGIC && type != SMB2 && type != CIFS && type != FUSE)
        return LIFESIMD_OK;
    return ls_fail(run->ctx, LIFESIMD_EINVAL,
                   "%s: on this file system, --io mmap could overwrite rows of other shards; leave it out",
                   run->output_path);
}

static lifesimd_status compute(ls_run *run, band own, ls_bytes *file)
{
    ls_band_gate gate;
    lifesimd_status status = ls_band_open(run, &gate, file, run->options->shard == 1);
    if (status == LIFESIMD_OK) {
        ls_trim rows = ls_band_sink(run, own.top, own.window.height);
        status = ls_advance_into(&run->stepper, &run->board, run->generations, own.window, &rows.sink);
    }
    ls_sink_close(run->sink);
    run->sink = NULL;
    LS_TRY(status);
    return ls_bytes_finish(file);
}

static lifesimd_status write_band(ls_run *run, const ls_shard_folder *folder)
{
    const band own = band_of(run);
    if (own.window.height == 0)
        return LIFESIMD_OK;
    LS_TRY(ls_forecast_make(run, own.window));
    LS_TRY(ls_require_disk(run->ctx, run->output_path, run->destination.folder,
                           run->forecast.needs.scratch_bytes));
    const ls_descriptor descriptor = {
        .fd = folder->partial,
        .name = run->output_path,
        .method = run->options->io,
        .writing = true,
        .will_sync = folder->sync,
        .expected_bytes = run->forecast.output_bytes,
    };
    ls_bytes *file = NULL;
    LS_TRY(ls_descriptor_open(run->ctx, &descriptor, &file));
    const lifesimd_status status = compute(run, own, file);
    ls_bytes_close(file);
    return status;
}

static lifesimd_status check_input_unchanged(const ls_run *run, const ls_shard_folder *folder)
{
    ls_fingerprint now;
    LS_TRY(ls_band_fingerprint(run, WHO, &now));
    if (strcmp(now.text, folder->fingerprint.text) == 0)
        return LIFESIMD_OK;
    return ls_fail(run->ctx, LIFESIMD_EDATA,
                   "%s: changed while this shard read it; remove %s and start again", run->input_path,
                   folder->path);
}

/* The report is only tried at first. Where it needs a temporary name, a kill would leave that behind. */
static lifesimd_status try_report(ls_run *run, const ls_shard_folder *folder)
{
    if (*run->options->report_path)
        LS_TRY(ls_shard_folder_keep_out(folder, "--report", run->options->report_path));
    LS_TRY(ls_report_open(run));
    if (run->report && !ls_output_is_direct(run->report)) {
        ls_output_close(run->report);
        run->report = NULL;
    }
    return LIFESIMD_OK;
}

static lifesimd_status publish_report(ls_run *run)
{
    if (!run->report)
        LS_TRY(ls_report_open(run));
    LS_TRY(ls_report_write(run));
    return ls_output_publish(run->report);
}

static lifesimd_status contribute(ls_run *run, ls_shard_folder *folder)
{
    const uint64_t shard = run->options->shard;
    LS_TRY(try_report(run, folder));
    if (folder->fd < 0 && !folder->finished) {
        const uint64_t disk_bytes = ls_output_disk_bytes(run, ls_run_window(run), 0);
        LS_TRY(ls_require_disk(run->ctx, run->output_path, run->destination.folder, disk_bytes));
        LS_TRY(ls_shard_folder_make(folder));
    }
    const bool missing = folder->partial >= 0 && !ls_shard_is_done(folder, shard);
    if (missing) {
        LS_TRY(write_band(run, folder));
        LS_TRY(check_input_unchanged(run, folder));
        LS_TRY(ls_shard_sync(folder));
    }
    /* The marker comes last, since it lets another shard finish the job and remove our temporary files. */
    const lifesimd_status reported = publish_report(run);
    if (missing)
        LS_TRY(ls_shard_mark_done(folder, shard));
    LS_TRY(reported);
    return ls_shard_folder_publish(folder);
}

lifesimd_status ls_shard_perform(ls_run *run)
{
    const ls_options *o = run->options;
    ls_shard_folder folder = {run->ctx, o->shards, .sync = o->sync != LS_SYNC_NEVER, .dry_run = o->dry_run};
    run->stepper.has_peers = true;
    LS_TRY(ls_band_prepare(run, WHO, &folder.file_bytes));
    LS_TRY(ls_band_fingerprint(run, WHO, &folder.fingerprint));
    LS_TRY(check_method(run));
    /* An engine's refusal must come before the folder is made. */
    if (run->stepper.forced)
        LS_TRY(ls_forecast_make(run, ls_run_window(run)));
    lifesimd_status status = ls_shard_folder_find(&folder, run->output_path);
    if (status == LIFESIMD_OK)
        status = o->dry_run ? describe(run, &folder) : contribute(run, &folder);
    ls_shard_folder_close(&folder);
    return status;
}
