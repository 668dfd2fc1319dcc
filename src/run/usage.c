#include "run/usage.h"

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
    const bool viewed = run->options->viewer;
    const condition wrong[] = {
        {!o->random && !run->input_path,
         "no input; give a file, - for standard input, or --random DENSITY --size WxH"},
        {o->random && run->input_path, "--random takes the place of IN; give only OUT"},
        {o->random && !o->read.width, "--random needs --size WxH"},
        {o->random && (o->read.invert || o->read.format),
         "--from and --invert are for reading a file, not for --random"},
        {o->has_seed && !o->random, "--seed chooses a soup; give --random too, or leave it out"},
        {o->has_checkpoint_seconds && !*o->checkpoint_path, "--checkpoint-every needs --checkpoint FILE"},
        {o->info && run->output_path, "--info writes no board; leave out OUT"},
        {o->info && o->dry_run, "give --info or --dry-run, not both"},
        {viewed && (o->info || o->dry_run),
         "--info and --dry-run run nothing that could be watched; leave one out"},
        {viewed && o->shards, "a shard has only a part of the board, and cannot be watched; leave one out"},
        {o->shards && (*o->stats_path || o->until_stable || *o->checkpoint_path),
         "--stats, --until-stable and --checkpoint need the whole board; leave out --shard"},
        {o->shards && run->input_path && !strcmp(run->input_path, "-"),
         "--shard needs an input that every shard can read; name a file instead of -"},
        {(run->output_path && !*run->output_path) || (run->input_path && !*run->input_path),
         "a file name is empty"},
    };
    return refuse_any(run, wrong, LS_COUNT(wrong), "");
}

static lifesimd_status check_idle_options(const ls_run *run)
{
    const ls_options *o = run->options;
    const condition for_output[] = {
        {o->to, "--to"},
        {o->scale.pixels, "--scale"},
        {o->crop.width && !run->options->viewer, "--crop"},
        {o->sync != LS_SYNC_IF_REPLACING && !*o->stats_path && !*o->report_path && !*o->checkpoint_path,
         o->sync == LS_SYNC_ALWAYS ? "--sync" : "--no-sync"},
    };
    const condition for_run[] = {
        {o->has_generations, "--generations"},
        {o->crop.width, "--crop"},
        {*o->stats_path, "--stats"},
        {o->every, "--every"},
        {o->until_stable, "--until-stable"},
        {*o->report_path, "--report"},
        {*o->checkpoint_path, "--checkpoint"},
        {o->shards, "--shard"},
        {o->engine, "--engine"},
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
static lifesimd_status check_paths(const ls_run *run)
{
    const ls_options *o = run->options;
    const char *const names[] = {"OUT", "--report", "--stats", "--checkpoint"};
    const char *const paths[] = {run->output_path ? run->output_path : "", o->report_path, o->stats_path,
                                 o->checkpoint_path};
    for (size_t i = 1; i < LS_COUNT(paths); i++) {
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
    LS_TRY(check_pairs(run));
    LS_TRY(check_idle_options(run));
    return check_paths(run);
}

lifesimd_status ls_usage_check_format(const ls_run *run)
{
    const ls_options *o = run->options;
    const bool animates = run->format->animated;
    const condition wrong[] = {
        {o->scale.pixels && !run->format->picture,
         "--scale is for pictures; name OUT .png or .gif, or leave it out"},
        {o->every && !*o->stats_path && !animates && !run->options->viewer,
         "--every spaces statistics and frames; give --stats or a .gif, watch the run, or leave it out"},
        {animates && !o->scale.pixels && ls_run_replaces_input(run),
         "an animation cannot be read back, and would replace IN; name another OUT"},
    };
    return refuse_any(run, wrong, LS_COUNT(wrong), "");
}
