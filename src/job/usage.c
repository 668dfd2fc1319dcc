#include "job/usage.h"

#include "observe/driver.h"
#include "run/numbering.h"

#include <string.h>

typedef struct {
    bool holds;
    const char *text;
} condition;

/* Fails with the text of the first condition that holds. */
static lifesimd_status refuse_any(const ls_run *run, const condition *conditions, size_t count,
                                  const char *ending)
{
    for (size_t i = 0; i < count; i++)
        if (conditions[i].holds)
            return ls_fail(run->ctx, LIFESIMD_EINVAL, "%s%s", conditions[i].text, ending);
    return LIFESIMD_OK;
}

static lifesimd_status check_pairs(const ls_run *run)
{
    const ls_options *o = run->options;
    const ls_read_options read = ls_options_read(o);
    const condition wrong[] = {
        {!o->random && !*o->pattern && !run->input_path,
         "no input; give a file, - for standard input, --pattern NAME, or --random DENSITY --size WxH"},
        {*o->pattern && o->random, "give --pattern or --random, not both"},
        {*o->pattern && run->input_path, "--pattern takes the place of IN; give only OUT"},
        {*o->pattern && (o->read.format || *o->read.live || *o->read.variable),
         "--from, --live and --variable are for reading a file, not for --pattern"},
        {o->random && run->input_path, "--random takes the place of IN; give only OUT"},
        {o->random && !read.width, "--random needs --size WxH"},
        {o->random && (o->read.invert || o->read.format),
         "--from and --invert are for reading a file, not for --random"},
        {o->random && (*o->read.live || *o->read.variable),
         "--live and --variable are for reading a file, not for --random"},
        {o->has_seed && !o->random, "--seed chooses a soup; give --random too, or leave it out"},
        {o->count && !o->random, "--count says how many soups to run; give --random too, or leave it out"},
        {o->count && o->count - 1 > UINT64_MAX - o->seed,
         "--count would take the seeds past 2^64 - 1; lower it, or --seed"},
        {ls_multiply_saturated(o->count, (uint64_t)read.height) > LS_MAX_SIDE,
         "--count would make more than 2^60 rows in all; lower it"},
        {o->column_count && !*o->stats_path,
         "--columns adds to the statistics; give --stats FILE too, or leave it out"},
        {o->has_checkpoint_seconds && !*o->checkpoint_path, "--checkpoint-every needs --checkpoint FILE"},
        {o->info && run->output_path, "--info writes no board; leave out OUT"},
        {o->identify && run->output_path, "--identify writes no board; leave out OUT"},
        {o->identify && *o->census_path, "give --identify or --census, not both"},
        {ls_options_seek_objects(o) && *o->checkpoint_path,
         "--identify and --census cannot be resumed; leave out --checkpoint"},
        {o->loop && (o->until_stable || ls_options_seek_objects(o)),
         "--loop decides where the run ends; leave out --until-stable, --identify and --census"},
        {o->identify && !strcmp(o->frames_path, "-"),
         "--identify and the frames would both go to standard output; name a file for --frames"},
        {o->follow && o->until_stable && !o->has_generations,
         "a spaceship never repeats in place; give --loop in place of --until-stable, or -g as a cap"},
        {o->follow && o->crop.width, "--follow moves the window, and --crop fixes it; give only one"},
        {o->lines && o->scale.pixels == 1,
         "--grid needs room between the cells; give --scale 2 or more, or none"},
        {o->count && o->shards && run->output_path,
         "--shard is for one board, or for --count with no OUT; give --census or --results in place of OUT"},
        {o->info && o->dry_run, "give --info or --dry-run, not both"},
        {o->viewer && (o->info || o->dry_run),
         "--info and --dry-run run nothing that could be watched; leave one out"},
        {o->shards && run->input_path && !strcmp(run->input_path, "-"),
         "--shard needs an input that every shard can read; name a file instead of -"},
        {(run->output_path && !*run->output_path) || (run->input_path && !*run->input_path),
         "a file name is empty"},
    };
    return refuse_any(run, wrong, LS_COUNT(wrong), "");
}

static lifesimd_status check_idle_options(const ls_run *run, bool has_side_output)
{
    const ls_observer *observer = ls_observer_wanted(run, 0);
    const ls_options *o = run->options;
    const condition for_output[] = {
        {o->to, "--to"},
        {o->scale.pixels && !*o->frames_path, "--scale"},
        {o->crop.width && !o->viewer && !*o->frames_path, "--crop"},
        {o->sync != LS_SYNC_IF_REPLACING && !has_side_output,
         o->sync == LS_SYNC_ALWAYS ? "--sync" : "--no-sync"},
    };
    const condition for_run[] = {
        {o->has_generations, "--generations"},
        {o->crop.width, "--crop"},
        {o->every, "--every"},
        {o->has_theme, "--theme"},
        {o->lines, "--grid"},
        {o->has_margin, "--margin"},
        {o->fps > 0, "--fps"},
        {o->follow, "--follow"},
        {o->loop, "--loop"},
        {*o->report_path, "--report"},
        {o->shards, "--shard"},
        {o->engine, "--engine"},
        {observer, observer ? observer->option : ""},
    };
    if (o->info)
        LS_TRY(refuse_any(run, for_run, LS_COUNT(for_run),
                          " has no effect with --info, which describes IN as it is; leave one out"));
    if (!run->output_path)
        return refuse_any(run, for_output, LS_COUNT(for_output),
                          " has no effect, as no board is written; leave it out");
    return LIFESIMD_OK;
}

/* Keeps each side output off IN, OUT and the others. */
static lifesimd_status check_paths(const ls_run *run, const char *const *names, const char *const *paths,
                                   size_t count)
{
    for (size_t i = 1; i < count; i++) {
        if (!*paths[i])
            continue;
        const char *clash = run->input_path && ls_same_file(run->input_path, true, paths[i]) ? "IN" : NULL;
        for (size_t j = 0; j < i && !clash; j++)
            if (*paths[j] && (ls_same_file(paths[j], false, paths[i]) ||
                              (!strcmp(paths[j], "-") && !strcmp(paths[i], "-"))))
                clash = names[j];
        if (clash == names[0] && !strcmp(paths[0], "-"))
            return ls_fail(run->ctx, LIFESIMD_EINVAL,
                           "%s and the board would both go to standard output; name a file for the board, or "
                           "/dev/null",
                           names[i]);
        if (clash)
            return ls_fail(run->ctx, LIFESIMD_EINVAL, "%s: %s would overwrite %s; give it a file of its own",
                           paths[i], names[i], clash);
    }
    return LIFESIMD_OK;
}

lifesimd_status ls_usage_check(const ls_run *run)
{
    const char *names[LS_MOST_OBSERVERS + 2] = {"OUT", "--report"};
    const char *paths[LS_MOST_OBSERVERS + 2] = {run->output_path ? run->output_path : "",
                                                run->options->report_path};
    size_t count = 2;
    const ls_observer *observer = NULL;
    for (size_t i = 0; (observer = ls_observer_wanted(run, i)); i++) {
        if (run->options->shards && !run->options->count)
            return ls_fail(run->ctx, LIFESIMD_EINVAL, "%s would need the whole board; leave out --shard",
                           observer->option);
        names[count] = observer->option;
        paths[count] = (const char *)run->options + observer->path_offset;
        count += observer->path_offset > 0;
    }
    LS_TRY(
        ls_options_check_suffix(run->ctx, run->options, run->options->read.width, run->options->read.height));
    LS_TRY(check_pairs(run));
    LS_TRY(check_idle_options(run, count > 2 || *paths[1]));
    return check_paths(run, names, paths, count);
}

lifesimd_status ls_usage_check_batch(const ls_run *run)
{
    if (!run->board.meta.is_batch)
        return LIFESIMD_OK;
    const char *option =
        run->options->shards && run->in ? "shard" : ls_options_beyond(run->options, LS_FOR_BATCH);
    if (option)
        return ls_fail(run->ctx, LIFESIMD_EINVAL,
                       "%s%s--%s is for one board, and this is a batch; leave it out",
                       run->in ? run->in->name : "", run->in ? ": " : "", option);
    if (run->output_path && ls_is_unbounded(&run->board))
        return ls_fail(
            run->ctx, LIFESIMD_EINVAL,
            "with infinite edges the boards of a batch outgrow their array; give --results FILE in "
            "place of OUT, or other edges");
    return LIFESIMD_OK;
}

static lifesimd_status check_picture_options(const ls_run *run)
{
    const ls_options *o = run->options;
    const ls_format *frames = run->frames_format;
    const bool draws = (run->output_path && run->format->picture) || (frames && frames->picture);
    const bool plays =
        run->format->animated || (frames && frames->animated && !ls_numbering_places(o->frames_path));
    const bool has_frames = run->format->animated || frames;
    const condition for_pictures[] = {
        {o->scale.pixels, "--scale"},
        {o->has_theme, "--theme"},
        {o->lines, "--grid"},
        {o->has_margin && !frames, "--margin"},
    };
    if (!draws)
        LS_TRY(refuse_any(run, for_pictures, LS_COUNT(for_pictures),
                          " is for pictures; name OUT .png or .gif, or leave it out"));
    const condition wrong[] = {
        {o->has_margin && !draws && !ls_run_widens_window(run),
         "--margin adds cells to frames only on the plane, without --crop; give a larger --size or --crop"},
        {o->fps > 0 && !plays && !o->viewer, "--fps is for a GIF, a video or --watch; leave it out"},
        {o->loop && !has_frames, "--loop is for animations; name OUT .gif, give --frames, or leave it out"},
        {o->follow && !has_frames && !o->viewer,
         "--follow is for animations; name OUT .gif, give --frames or --watch, or leave it out"},
        {o->follow && !ls_is_unbounded(&run->board),
         "--follow is for the plane, and this is a board with edges; give --edges infinite, or leave it out"},
    };
    return refuse_any(run, wrong, LS_COUNT(wrong), "");
}

lifesimd_status ls_usage_check_format(const ls_run *run)
{
    const ls_options *o = run->options;
    bool uses_every = false;
    for (size_t i = 0; ls_observer_wanted(run, i); i++)
        uses_every |= ls_observer_wanted(run, i)->uses_every;
    const condition wrong[] = {
        {run->board.meta.is_batch && run->output_path && !run->format->holds_batch,
         "a batch can only be written as npy; name OUT .npy, or give --to npy"},
        {o->every && !uses_every, "--every spaces statistics and frames; give --stats, --frames or a .gif, "
                                  "watch the run, or leave it out"},
        {o->viewer && *o->checkpoint_path && ls_run_replaces_input(run),
         "quitting would replace IN, which the checkpoint needs; name another OUT"},
        {run->format->animated && !o->scale.pixels && ls_run_replaces_input(run),
         "an animation cannot be read back, and would replace IN; name another OUT"},
    };
    LS_TRY(check_picture_options(run));
    return refuse_any(run, wrong, LS_COUNT(wrong), "");
}
