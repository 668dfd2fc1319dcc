/* --checkpoint: a board file, with notes after it that let the same job go on from there. */
#include "board/compare.h"
#include "board/tree/measure.h"
#include "format/pattern/pattern.h"
#include "io/open.h"
#include "observe/observer.h"

#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <unistd.h>

#define DEFAULT_SECONDS 300

/* Intervals start short and grow, because a pattern's speed is not known and can change. In scratch each is
 * one pass, as deep as the time to the next save allows. This speed stands in until one has been timed. */
enum { SHORTEST_INTERVAL = 16, INTERVAL_GROWTH = 4 };
#define ASSUMED_CELLS_A_SECOND 2e10

/* A tree goes far only in long intervals, so it is given this much time even if a save is due sooner. */
#define LEAST_TREE_SECONDS 0.1

/* A tree with more live cells is hashed by its squares, since visiting each cell could take hours. */
#define MANY_CELLS ((uint64_t)1 << 22)

/* A change to the notes or to a hash needs a new number. */
enum { NOTES_VERSION = 2 };

typedef struct {
    bool started;
    uint64_t job;      /* A hash of all that decides the result. */
    ls_bytes *resumed; /* The file that the board came from, and may still be read from. */
    uint64_t saved_at; /* The generation of the last save. */
    double due;        /* The time of the next. */

    uint64_t timed_from; /* The generation and the time at which the present interval began. */
    double timed_since;
    double rate; /* Generations a second. */
    uint64_t longest_interval;
} checkpoint;

static bool wanted(const ls_run *run)
{
    return *run->options->checkpoint_path;
}

static const ls_format *format_by_name(const ls_run *run)
{
    ls_codec codec = LS_CODEC_NONE;
    const ls_format *named = ls_format_of_path(run->options->checkpoint_path, &codec);
    return named == &ls_format_pbm || named == &ls_format_rle ? named : NULL;
}

static lifesimd_status plan(void *state, ls_run *run)
{
    (void)state;
    ls_demands *demands = &run->demands;
    demands->stops = demands->whole_board = true;
    demands->outlook.reads++;
    if (run->generations > SHORTEST_INTERVAL) {
        demands->outlook.least_interval = SHORTEST_INTERVAL;
        demands->saves_rows_to = format_by_name(run) == &ls_format_rle ? NULL : run->options->checkpoint_path;
    }
    return LIFESIMD_OK;
}

static lifesimd_status open_file(const ls_run *run, ls_output **output)
{
    const ls_output_options options = {.method = LS_IO_STREAM, .sync = ls_run_sync(run)};
    return ls_output_open(run->ctx, run->options->checkpoint_path, &options, output);
}

/* Fails unless a checkpoint could be saved. It changes no file. */
static lifesimd_status try_file(void *state, ls_run *run, ls_output **own_output)
{
    (void)state;
    (void)own_output;
    ls_target target;
    LS_TRY(ls_target_find(run->ctx, run->options->checkpoint_path, &target));
    if (target.direct)
        return ls_fail(run->ctx, LIFESIMD_EINVAL, "%s: --checkpoint needs a plain file", target.name);
    ls_output *output = NULL;
    LS_TRY(open_file(run, &output));
    ls_output_close(output);
    return LIFESIMD_OK;
}

static uint64_t hash_rule(const ls_rule *rule)
{
    return rule->family == &ls_family_counts ? rule->counts : ls_hash_text(0, ls_rule_text(rule).text);
}

/* Dead edges, the torus and the plane have the numbers that version 0.1 gave them. */
static uint64_t number_of(const ls_grid *grid)
{
    const uint64_t words[] = {grid->x, grid->y, (uint64_t)grid->shift};
    return grid->x == grid->y ? grid->x : ls_hash_words(0, words, LS_COUNT(words));
}

/* A macrocell file may be read in any form, so it is made a tree for that hash if need be. */
static lifesimd_status hash_cells(const ls_board *board, bool as_tree, uint64_t *hash)
{
    if (!as_tree)
        return ls_board_hash(board, board->meta.area, hash);
    ls_board copy LS_CLOSED_AT_EXIT = {.ctx = board->ctx};
    if (ls_board_form(board) != &ls_form_tree)
        LS_TRY(ls_board_copy(board, board->meta.area, &ls_form_tree, UINT64_MAX, &copy));
    return ls_tree_hash(ls_board_cells(ls_board_is_open(&copy) ? &copy : board, &ls_form_tree), hash);
}

static lifesimd_status hash_board(const ls_board *board, bool as_tree, uint64_t *hash)
{
    const ls_meta *meta = &board->meta;
    LS_TRY(hash_cells(board, as_tree, hash));
    const uint64_t words[] = {ls_hash_rect(meta->area), hash_rule(&meta->world.rule),
                              number_of(&meta->world.grid), meta->generation};
    *hash = ls_hash_words(*hash, words, LS_COUNT(words));
    return LIFESIMD_OK;
}

static lifesimd_status has_many_cells(const ls_board *board, bool *many)
{
    ls_count population = 0;
    LS_TRY(ls_grid_is_plane(&board->meta.world.grid) ? ls_board_population(board, &population) : LIFESIMD_OK);
    *many = population > MANY_CELLS;
    return LIFESIMD_OK;
}

static lifesimd_status hash_job(const ls_run *run, bool as_tree, uint64_t *job)
{
    const ls_options *o = run->options;
    LS_TRY(hash_board(&run->board, as_tree, job));
    const uint64_t words[] = {NOTES_VERSION, run->last, o->until_stable,
                              *o->stats_path ? ls_run_every(run) : 0, run->demands.key};
    /* A job without a key leaves that word out, as the checkpoints of version 0.1 do. */
    *job = ls_hash_words(*job, words, LS_COUNT(words) - !run->demands.key);
    return LIFESIMD_OK;
}

/* The notes are the job's hash, the board's hash, and then what each observer has to keep. */
static lifesimd_status exchange_notes(const checkpoint *self, ls_run *run, ls_notes *notes,
                                      uint64_t *board_hash)
{
    uint64_t job = self->job;
    LS_TRY(ls_notes_exchange(notes, &job, sizeof job));
    /* The first board may have been in the other form when the checkpoint was saved. */
    uint64_t expected = self->job;
    bool many = false;
    LS_TRY(job != expected ? has_many_cells(&run->board, &many) : LIFESIMD_OK);
    if (many)
        LS_TRY(hash_job(run, ls_board_form(&run->board) != &ls_form_tree, &expected));
    if (job != expected)
        return ls_fail(run->ctx, LIFESIMD_EDATA,
                       "%s: this checkpoint is from another job, with other cells or options; run that job's "
                       "command, or remove the file",
                       run->options->checkpoint_path);
    LS_TRY(ls_notes_exchange(notes, board_hash, sizeof *board_hash));
    for (struct ls_observer_slot *each = run->observers; each < run->observers + run->observer_count; each++)
        if (each->kind->exchange)
            LS_TRY(each->kind->exchange(each->state, run, notes));
    return LIFESIMD_OK;
}

static lifesimd_status resume(checkpoint *self, ls_run *run)
{
    ls_board saved LS_CLOSED_AT_EXIT = {0};
    ls_notes notes;
    uint64_t expected = 0;
    uint64_t found = 0;
    const ls_format *format = NULL;
    LS_TRY(ls_input_open(run->ctx, run->options->checkpoint_path, LS_IO_STREAM, &self->resumed));
    LS_TRY(ls_notes_find(&notes, self->resumed));
    LS_TRY(exchange_notes(self, run, &notes, &expected));
    LS_TRY(ls_format_load(&self->resumed, &(ls_read_options){0}, &saved, &format));
    LS_TRY(ls_board_hold(&saved));
    LS_TRY(hash_board(&saved, format->holds_tree, &found));
    if (found != expected || saved.meta.generation <= run->first || saved.meta.generation > run->last)
        return ls_notes_refuse(&notes);
    run->resumed_at = saved.meta.generation;
    ls_board_take(&run->board, &saved);
    return LIFESIMD_OK;
}

static double next_save_time(const ls_options *options)
{
    return ls_seconds() + (options->has_checkpoint_seconds ? options->checkpoint_seconds : DEFAULT_SECONDS);
}

static lifesimd_status start(void *state, ls_run *run)
{
    const ls_options *o = run->options;
    const ls_rect area = run->board.meta.area;
    checkpoint *self = state;
    *self =
        (checkpoint){.started = true,
                     .due = next_save_time(o),
                     .rate = ASSUMED_CELLS_A_SECOND / ((double)area.width * (double)area.height + 1),
                     .longest_interval = ls_max_u(SHORTEST_INTERVAL, run->forecast.needs.pass_generations)};
    ls_target target;
    LS_TRY(ls_target_find(run->ctx, o->checkpoint_path, &target));
    bool as_tree = false;
    LS_TRY(ls_board_form(&run->board) == &ls_form_tree ? has_many_cells(&run->board, &as_tree) : LIFESIMD_OK);
    LS_TRY(hash_job(run, as_tree, &self->job));
    /* An empty file is what mktemp leaves. */
    return target.exists && target.status.st_size > 0 ? resume(self, run) : LIFESIMD_OK;
}

/* These formats all keep the rule, edges, generation and position, and let text follow the cells. */
static const ls_format *format_for(const ls_run *run)
{
    const ls_board *board = &run->board;
    if (format_by_name(run))
        return format_by_name(run);
    if (ls_board_form(board) == &ls_form_tree)
        return &ls_format_mc;
    const bool sparse = ls_is_unbounded(board) || ls_board_live_bytes(board) < UINT64_MAX;
    return sparse ? &ls_format_rle : &ls_format_pbm;
}

static lifesimd_status write_file(const checkpoint *self, ls_run *run, ls_output *output)
{
    const ls_format *format = format_for(run);
    ls_notes notes;
    uint64_t hash = 0;
    LS_TRY(ls_format_save(format, ls_output_bytes(output), &run->board));
    LS_TRY(hash_board(&run->board, format->holds_tree, &hash));
    ls_notes_begin(&notes, ls_output_bytes(output), ls_output_length(output));
    LS_TRY(exchange_notes(self, run, &notes, &hash));
    LS_TRY(ls_notes_finish(&notes));
    return ls_output_publish(output);
}

static lifesimd_status save(checkpoint *self, ls_run *run)
{
    ls_output *output = NULL;
    LS_TRY(open_file(run, &output));
    const lifesimd_status status = write_file(self, run, output);
    ls_output_close(output);
    self->saved_at = run->board.meta.generation;
    self->due = next_save_time(run->options);
    return status;
}

/* Powers of two keep a tree's results in step with each other. */
static uint64_t next_interval(const checkpoint *self, const ls_board *board)
{
    const bool is_tree = ls_board_form(board) == &ls_form_tree;
    const double in_time = self->rate * fmax(self->due - self->timed_since, is_tree ? LEAST_TREE_SECONDS : 0);
    uint64_t interval = self->longest_interval;
    if (in_time < (double)interval)
        interval = in_time > SHORTEST_INTERVAL ? (uint64_t)in_time / SHORTEST_INTERVAL * SHORTEST_INTERVAL
                                               : SHORTEST_INTERVAL;
    return is_tree ? ls_power_of_two_within(interval) : interval;
}

static lifesimd_status see(void *state, ls_run *run)
{
    checkpoint *self = state;
    const uint64_t now = run->board.meta.generation;
    if (now == run->first || now == run->resumed_at)
        self->saved_at = self->timed_from = now;
    /* A job that the user has left unfinished can go on from where it was left. */
    if (run->quit && !run->replaying && now > self->saved_at)
        return save(self, run);
    if (run->quit || now == run->last)
        return LIFESIMD_OK;

    if (now > self->timed_from) {
        self->rate = (double)(now - self->timed_from) / (ls_seconds() - self->timed_since + 1e-9);
        if (!run->forecast.needs.pass_generations)
            self->longest_interval =
                ls_multiply_saturated(ls_max_u(now - self->timed_from, SHORTEST_INTERVAL), INTERVAL_GROWTH);
    }
    if (ls_seconds() >= self->due && now - self->saved_at >= SHORTEST_INTERVAL)
        LS_TRY(save(self, run));
    self->timed_from = now;
    self->timed_since = ls_seconds();
    const uint64_t interval = next_interval(self, &run->board);
    ls_run_stop_at(run, ls_add_saturated(now, interval));
    return LIFESIMD_OK;
}

static void close_file(void *state, ls_run *run)
{
    const checkpoint *self = state;
    const char *path = run->options->checkpoint_path;
    char resolved[PATH_MAX];
    ls_bytes_close(self->resumed);
    if (!self->started || run->quit || run->ctx->status != LIFESIMD_OK)
        return;
    if (!(realpath(path, resolved) && unlink(resolved) == 0) && errno != ENOENT)
        ls_warn(run->ctx, "%s: the checkpoint cannot be removed, and is no longer needed", path);
}

const ls_observer ls_observer_checkpoint = {
    .option = "--checkpoint",
    .path_offset = offsetof(ls_options, checkpoint_path),
    .state_bytes = sizeof(checkpoint),
    .sees_replay = true,
    .wanted = wanted,
    .plan = plan,
    .open = try_file,
    .start = start,
    .see = see,
    .close = close_file,
};
