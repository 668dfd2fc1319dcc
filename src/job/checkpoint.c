#include "job/checkpoint.h"

#include "board/compare.h"
#include "board/copy.h"
#include "format/pattern/pattern.h"
#include "io/open.h"
#include "io/target.h"
#include "job/notes.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define DEFAULT_SECONDS 300

/* Legs start short and grow, because a pattern's speed is not known and can change. On disk each is one
 * sweep, as deep as the time to the next save allows; this speed stands in until one has been timed. */
enum { LEG_GROWTH = 4 };
#define ASSUMED_CELLS_A_SECOND 2e10

/* A change to the notes or to a hash needs a new number. */
enum { NOTES_VERSION = 2 };

static double interval(const ls_options *options)
{
    return options->has_checkpoint_seconds ? options->checkpoint_seconds : DEFAULT_SECONDS;
}

static lifesimd_status hash_board(const ls_board *board, uint64_t *hash)
{
    const ls_meta *meta = &board->meta;
    LS_TRY(ls_board_hash(board, meta->area, hash));
    const uint64_t words[] = {ls_hash_rect(meta->area), meta->world.rule.number, meta->world.grid->number,
                              meta->generation};
    for (size_t i = 0; i < LS_COUNT(words); i++)
        *hash = ls_hash_word(*hash, words[i]);
    return LIFESIMD_OK;
}

static lifesimd_status hash_job(const ls_run *run, uint64_t *hash)
{
    LS_TRY(hash_board(&run->board, hash));
    const uint64_t words[] = {NOTES_VERSION, run->last, run->options->until_stable,
                              run->stepper.log ? run->stepper.log->every : 0};
    for (size_t i = 0; i < LS_COUNT(words); i++)
        *hash = ls_hash_word(*hash, words[i]);
    return LIFESIMD_OK;
}

static size_t trail_words(const ls_trail *trail)
{
    return (offsetof(ls_trail, landmarks) + trail->count * sizeof(ls_landmark)) / sizeof(uint64_t);
}

/* The notes are the job's hash, the board's hash, the trail if there is one, and the populations. */
static lifesimd_status put_notes(const ls_checkpoint *checkpoint, ls_notes *notes)
{
    const ls_run *run = checkpoint->run;
    uint64_t word = 0;
    LS_TRY(hash_board(&run->board, &word));
    LS_TRY(ls_notes_put(notes, checkpoint->job));
    LS_TRY(ls_notes_put(notes, word));
    for (size_t i = 0; checkpoint->trail && i < trail_words(checkpoint->trail); i++) {
        memcpy(&word, (const char *)checkpoint->trail + i * sizeof word, sizeof word);
        LS_TRY(ls_notes_put(notes, word));
    }
    for (uint64_t row = 0; row < run->stats.rows; row++) {
        LS_TRY(ls_stats_held_row(&run->stats, row, &word));
        LS_TRY(ls_notes_put(notes, word));
    }
    return ls_notes_finish(notes);
}

static lifesimd_status get_progress(const ls_checkpoint *checkpoint, ls_notes *notes)
{
    ls_trail *trail = checkpoint->trail;
    ls_stats *stats = &checkpoint->run->stats;
    uint64_t word = 0;
    for (size_t i = 0; trail && i < trail_words(trail); i++) {
        LS_TRY(ls_notes_get(notes, &word));
        memcpy((char *)trail + i * sizeof word, &word, sizeof word);
        if (!ls_trail_valid(trail))
            return ls_notes_refuse(notes);
    }
    while (stats->held && notes->left) {
        LS_TRY(ls_notes_get(notes, &word));
        LS_TRY(ls_stats_add(stats, word));
    }
    return LIFESIMD_OK;
}

static lifesimd_status load_board(ls_run *run, ls_board *saved, uint64_t *hash)
{
    const ls_format *format = NULL;
    LS_TRY(ls_format_load(&run->resumed, &(ls_read_options){0}, saved, &format));
    LS_TRY(ls_board_hold(saved));
    return hash_board(saved, hash);
}

static lifesimd_status load(const ls_checkpoint *checkpoint, ls_board *saved)
{
    ls_run *run = checkpoint->run;
    const char *path = run->options->checkpoint_path;
    ls_notes notes;
    uint64_t job = 0;
    uint64_t expected = 0;
    uint64_t found = 0;
    LS_TRY(ls_input_open(run->ctx, path, LS_IO_STREAM, &run->resumed));
    LS_TRY(ls_notes_find(&notes, run->resumed));
    LS_TRY(ls_notes_get(&notes, &job));
    if (job != checkpoint->job)
        return ls_fail(run->ctx, LIFESIMD_EDATA,
                       "%s: this checkpoint is from another job, with other cells or options; run that job's "
                       "command, or remove the file",
                       path);
    LS_TRY(ls_notes_get(&notes, &expected));
    LS_TRY(get_progress(checkpoint, &notes));
    LS_TRY(load_board(run, saved, &found));
    const uint64_t generation = saved->meta.generation;
    if (found != expected || generation <= run->first || generation > run->last)
        return ls_notes_refuse(&notes);
    ls_board_take(&run->board, saved);
    run->resumed_at = generation;
    run->stats.log.begun = true;
    run->stats.log.latest = generation;
    if (run->ctx->steps_total > 0)
        run->ctx->steps_total = (double)ls_run_left(run);
    return LIFESIMD_OK;
}

static lifesimd_status open_file(const ls_run *run, ls_output **output)
{
    const ls_output_options options = {.method = LS_IO_STREAM, .sync = ls_run_sync(run)};
    return ls_output_open(run->ctx, run->options->checkpoint_path, &options, output);
}

lifesimd_status ls_checkpoint_try(const ls_run *run)
{
    ls_target target;
    LS_TRY(ls_target_find(run->ctx, run->options->checkpoint_path, &target));
    if (target.direct)
        return ls_fail(run->ctx, LIFESIMD_EINVAL, "%s: --checkpoint needs a plain file", target.name);
    ls_output *output = NULL;
    LS_TRY(open_file(run, &output));
    ls_output_close(output);
    return LIFESIMD_OK;
}

lifesimd_status ls_checkpoint_resume(ls_checkpoint *checkpoint, ls_run *run, ls_trail *trail,
                                     uint64_t sweep_depth)
{
    const ls_rect area = run->board.meta.area;
    *checkpoint =
        (ls_checkpoint){run,
                        trail,
                        .due = ls_seconds() + interval(run->options),
                        .rate = ASSUMED_CELLS_A_SECOND / ((double)area.width * (double)area.height + 1),
                        .longest_leg = ls_max_u(LS_SHORTEST_LEG, sweep_depth),
                        .sweep_depth = sweep_depth};
    ls_target target;
    LS_TRY(ls_target_find(run->ctx, run->options->checkpoint_path, &target));
    LS_TRY(hash_job(run, &checkpoint->job));
    /* An empty file is what mktemp leaves. */
    if (!target.exists || target.status.st_size == 0)
        return LIFESIMD_OK;
    ls_board saved = {0};
    const lifesimd_status status = load(checkpoint, &saved);
    ls_board_close(&saved);
    return status;
}

uint64_t ls_checkpoint_leg(const ls_checkpoint *checkpoint, uint64_t most)
{
    const double in_time = checkpoint->rate * (checkpoint->due - ls_seconds());
    uint64_t leg = checkpoint->longest_leg;
    if (in_time < (double)leg)
        leg = in_time > LS_SHORTEST_LEG ? (uint64_t)in_time / LS_SHORTEST_LEG * LS_SHORTEST_LEG
                                        : LS_SHORTEST_LEG;
    return ls_min_u(leg, most);
}

void ls_checkpoint_pace(ls_checkpoint *checkpoint, uint64_t generations, double seconds)
{
    checkpoint->rate = (double)generations / (seconds + 1e-9);
    if (!checkpoint->sweep_depth)
        checkpoint->longest_leg = ls_multiply_saturated(ls_max_u(generations, LS_SHORTEST_LEG), LEG_GROWTH);
}

/* Both formats keep the rule, edges, generation and position, and let text follow the cells. */
static const ls_format *format_for(const ls_run *run)
{
    ls_codec codec = LS_CODEC_NONE;
    const ls_format *named = ls_format_of_path(run->options->checkpoint_path, &codec);
    if (named == &ls_format_pbm || named == &ls_format_rle)
        return named;
    return ls_board_form(&run->board) != &ls_form_rows || ls_grid_is_plane(run->board.meta.world.grid)
               ? &ls_format_rle
               : &ls_format_pbm;
}

static lifesimd_status write_file(const ls_checkpoint *checkpoint, ls_output *output)
{
    const ls_run *run = checkpoint->run;
    const ls_format *format = format_for(run);
    const ls_write_options options = ls_run_write_options(run, 0);
    ls_meta meta = run->board.meta;
    if (meta.area.width == 0 && !format->holds_empty)
        meta.area = (ls_rect){0, 0, 1, 1};
    ls_notes notes;
    ls_notes_begin(&notes, ls_output_bytes(output));
    ls_sink *sink = NULL;
    LS_TRY(format->open_sink(&notes.board_bytes, &meta, &options, &sink));
    lifesimd_status status = ls_board_read(&run->board, meta.area, sink);
    if (status == LIFESIMD_OK)
        status = ls_sink_finish(sink);
    ls_sink_close(sink);
    LS_TRY(status);
    LS_TRY(put_notes(checkpoint, &notes));
    return ls_output_publish(output);
}

lifesimd_status ls_checkpoint_save_if_due(ls_checkpoint *checkpoint)
{
    const ls_run *run = checkpoint->run;
    if (ls_seconds() < checkpoint->due)
        return ls_poll(run->ctx);
    ls_output *output = NULL;
    LS_TRY(open_file(run, &output));
    const lifesimd_status status = write_file(checkpoint, output);
    ls_output_close(output);
    checkpoint->due = ls_seconds() + interval(run->options);
    return status;
}

void ls_checkpoint_remove(const ls_run *run)
{
    const char *path = run->options->checkpoint_path;
    char resolved[PATH_MAX];
    if (!(realpath(path, resolved) && unlink(resolved) == 0) && errno != ENOENT)
        ls_warn(run->ctx, "%s: the checkpoint cannot be removed, and is no longer needed", path);
}
