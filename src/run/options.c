#include "run/options.h"

#include "base/machine.h"
#include "base/memory.h"
#include "base/names.h"
#include "engine/choice.h"
#include "format/remark.h"
#include "run/numbering.h"
#include "run/values.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

const char *ls_io_name_at(size_t index)
{
    static const char *const names[] = {"auto", "mmap", "uring", "stream", NULL};
    return names[index];
}

static const char *kernel_name_at(size_t index)
{
    return index == 0 ? "auto" : index <= LS_ISA_COUNT ? ls_isa_names[index - 1] : NULL;
}

static const char *engine_name_at(size_t index)
{
    return index == 0 ? "auto" : ls_engine_at(index - 1) ? ls_engine_at(index - 1)->name : NULL;
}

typedef struct {
    ls_context *ctx;
    ls_options *options;
    const char *name, *value;
    void *member; /* The one that the option's row names, for a setter that serves several. */
} setting;

/* Refuses a value that is not valid, and says what is wanted. */
static lifesimd_status expect(setting s, bool valid, const char *wanted)
{
    if (valid)
        return LIFESIMD_OK;
    return ls_fail(s.ctx, LIFESIMD_EINVAL, "--%s: '%.200s' is not valid; give %s", s.name, s.value, wanted);
}

/* What is wanted is one of some names, or whatever `rest` goes on to say. */
static lifesimd_status expect_listed(setting s, bool valid, ls_name_fn *name_at, const char *rest)
{
    ls_name_list wanted = ls_name_list_of(name_at);
    const size_t length = strlen(wanted.text);
    snprintf(wanted.text + length, sizeof wanted.text - length, "%s", rest);
    return expect(s, valid, wanted.text);
}

static lifesimd_status expect_name(setting s, ls_name_fn *name_at, size_t *index)
{
    const int32_t found = ls_name_find(name_at, s.value);
    *index = found < 0 ? 0 : (size_t)found;
    return expect(s, found >= 0, ls_name_list_of(name_at).text);
}

static lifesimd_status set_count(setting s)
{
    return expect(s, ls_parse_count(s.value, 0, s.member), "a whole number from 0 to 2^64 - 1");
}

static lifesimd_status set_positive(setting s)
{
    return expect(s, ls_parse_count(s.value, 1, s.member), "a whole number from 1");
}

static lifesimd_status set_rule(setting s)
{
    ls_fault fault;
    const char *colon = strchr(s.value, ':');
    const ls_span name = ls_span_of(s.value, colon ? (size_t)(colon - s.value) : strlen(s.value));
    if (ls_span_read_rule(name, &s.options->read.rule, &fault) != LIFESIMD_OK)
        return ls_fail(s.ctx, LIFESIMD_EINVAL, "--rule: the rule '%.200s' %s", s.value, fault.text);
    s.options->has_suffix = colon;
    if (colon && ls_suffix_read(colon + 1, &s.options->suffix, &fault) != LIFESIMD_OK)
        return ls_fail(s.ctx, LIFESIMD_EINVAL, "--rule: the suffix '%.200s' %s", colon, fault.text);
    return LIFESIMD_OK;
}

static lifesimd_status set_edges(setting s)
{
    return expect_listed(s, ls_grid_named(s.value, &s.options->read.grid), ls_grid_name_at,
                         ". Other grids are a suffix, as in --rule Life:T0,30");
}

static lifesimd_status set_size(setting s)
{
    return expect(s, ls_parse_size(s.value, &s.options->read.width, &s.options->read.height),
                  "WIDTHxHEIGHT, or one number for a square, from 1 to 2^60");
}

static lifesimd_status set_memory(setting s)
{
    uint64_t bytes = 0;
    LS_TRY(expect(s, ls_parse_bytes(s.value, &bytes), "bytes, or a size such as 64M or 2G"));
    s.options->memory_bytes = ls_max_u(bytes, LS_BUDGET_FLOOR);
    return LIFESIMD_OK;
}

static bool serves(const ls_format *format, bool to_read)
{
    return to_read ? format->read != NULL : format->open_sink != NULL;
}

static lifesimd_status set_format(setting s, const ls_format **format, ls_codec *codec, bool to_read)
{
    char names[256] = "one of";
    for (size_t i = 0; ls_format_at(i); i++)
        if (serves(ls_format_at(i), to_read))
            snprintf(names + strlen(names), sizeof names - strlen(names), " %s", ls_format_at(i)->name);
    *format = ls_format_named(s.value, codec);
    return expect(s, *format && serves(*format, to_read), names);
}

static lifesimd_status set_from(setting s)
{
    ls_codec known_by_content = LS_CODEC_NONE;
    return set_format(s, &s.options->read.format, &known_by_content, true);
}

static lifesimd_status set_to(setting s)
{
    return set_format(s, &s.options->to, &s.options->to_codec, false);
}

static lifesimd_status set_live(setting s)
{
    char *live = s.options->read.live;
    return expect(s,
                  *s.value && !strpbrk(s.value, "\r\n") &&
                      snprintf(live, sizeof s.options->read.live, "%s", s.value) <
                          (int)sizeof s.options->read.live,
                  "the characters that are live, in at most 63 bytes");
}

static lifesimd_status set_variable(setting s)
{
    return expect(s,
                  *s.value && snprintf(s.options->read.variable, LS_LONGEST_VARIABLE + 1, "%s", s.value) <=
                                  LS_LONGEST_VARIABLE,
                  "a name of at most 63 characters");
}

static lifesimd_status set_pattern(setting s)
{
    return expect(s,
                  *s.value && snprintf(s.options->pattern, LS_LONGEST_PATTERN + 1, "%s", s.value) <=
                                  LS_LONGEST_PATTERN,
                  "a name, list, or an apgcode of at most 8191 characters");
}

static lifesimd_status set_random(setting s)
{
    return expect(s, ls_parse_real(s.value, &s.options->density) && s.options->density <= 1,
                  "a density from 0 to 1");
}

static lifesimd_status set_io(setting s)
{
    size_t index = 0;
    LS_TRY(expect_name(s, ls_io_name_at, &index));
    s.options->io = (ls_io_method)index;
    return LIFESIMD_OK;
}

static lifesimd_status set_kernel(setting s)
{
    return expect_name(s, kernel_name_at, &s.options->kernel);
}

static lifesimd_status set_engine(setting s)
{
    size_t index = 0;
    LS_TRY(expect_name(s, engine_name_at, &index));
    s.options->engine = index ? ls_engine_at(index - 1) : NULL;
    return LIFESIMD_OK;
}

static lifesimd_status set_path(setting s)
{
    return expect(s, *s.value && snprintf(s.member, PATH_MAX, "%s", s.value) < PATH_MAX, "a file name");
}

static lifesimd_status set_seconds(setting s)
{
    return expect(s, !strchr(s.value, '%') && ls_parse_real(s.value, &s.options->checkpoint_seconds),
                  "a number of seconds");
}

static lifesimd_status set_crop(setting s)
{
    return expect(s, ls_parse_window(s.value, &s.options->crop), "X,Y,WIDTHxHEIGHT");
}

static lifesimd_status set_scale(setting s)
{
    uint64_t pixels = 0;
    uint64_t cells = 0;
    const bool valid = ls_parse_fraction(s.value, &pixels, &cells) && ls_min_u(pixels, cells) == 1 &&
                       ls_max_u(pixels, cells) <= (uint64_t)LS_MAX_SIDE;
    s.options->scale = (ls_scale){(int64_t)pixels, (int64_t)cells};
    return expect(s, valid, "N for N pixels a cell, or 1/N for N cells a pixel");
}

static lifesimd_status set_frames(setting s)
{
    LS_TRY(set_path(s));
    return expect(s, ls_numbering_places(s.value) <= 1, "a name with at most one %d");
}

static lifesimd_status set_theme(setting s)
{
    return expect_listed(s, ls_theme_read(s.value, &s.options->theme), ls_theme_name_at,
                         ", or two different colours in hex as LIVE,DEAD, such as ffcc00,202040");
}

static lifesimd_status set_margin(setting s)
{
    return expect(s, ls_parse_count(s.value, 0, &s.options->margin) && s.options->margin <= 2000000000,
                  "a number of cells, from 0 to 2e9");
}

static lifesimd_status set_fps(setting s)
{
    double *fps = &s.options->fps;
    return expect(s, !strchr(s.value, '%') && ls_parse_real(s.value, fps) && *fps >= 0.01 && *fps <= 1000,
                  "frames a second, from 0.01 to 1000");
}

static lifesimd_status set_shard(setting s)
{
    ls_options *o = s.options;
    const bool valid =
        strchr(s.value, '/') && ls_parse_fraction(s.value, &o->shard, &o->shards) && o->shard <= o->shards;
    return expect(s, valid, "I/N, with I from 1 to N");
}

const char *ls_column_name_at(size_t index)
{
    static const char *const names[LS_COLUMN_COUNT + 1] = {"births", "deaths", "density", "box"};
    return names[index];
}

static lifesimd_status set_columns(setting s)
{
    static const char separators[] = ",; ";
    ls_options *o = s.options;
    uint32_t seen = 0;
    bool valid = true;
    o->column_count = 0;
    for (const char *at = s.value; valid && *(at += strspn(at, separators)); at += strcspn(at, separators)) {
        char name[16];
        snprintf(name, sizeof name, "%.*s", (int)ls_min_u(strcspn(at, separators), sizeof name), at);
        const int32_t column = ls_name_find(ls_column_name_at, name);
        valid = column >= 0 && !(seen >> column & 1);
        if (valid) {
            seen |= 1U << column;
            o->columns[o->column_count++] = (ls_column)column;
        }
    }
    return expect(s, valid && seen, "a list of births, deaths, density and box, each at most once");
}

static lifesimd_status set_sync(setting s)
{
    s.options->sync = strcmp(s.name, "sync") == 0 ? LS_SYNC_ALWAYS : LS_SYNC_NEVER;
    return LIFESIMD_OK;
}

#define AT(name) offsetof(ls_options, name)

/* `member` is passed to the setter. Unless `flag` is 0, the bool there is set when the option is given. */
static const struct {
    lifesimd_option option;
    lifesimd_status (*set)(setting s);
    size_t member, flag;
    ls_scope scope;
} table[] = {
    {{"generations", 'g', "N", "run N more generations; 0 only converts (default 1)"},
     set_count,
     AT(generations),
     AT(has_generations),
     .scope = LS_FOR_ARRAY},
    {{"rule", 'r', "RULE", "such as B36/S23 (default: the file's, else B3/S23)"},
     set_rule,
     .flag = AT(read.has_rule),
     .scope = LS_FOR_ARRAY},
    {{"edges", 'e', "EDGES", "dead, torus, infinite, cylinder, klein, cross or sphere"},
     .set = set_edges,
     .flag = AT(read.has_grid),
     .scope = LS_FOR_ARRAY},
    {{"size", 's', "WxH", "size of a soup, of raw bits, or of a pattern's board"},
     .set = set_size,
     .scope = LS_FOR_BATCH},
    {{"pattern", 0, "NAME", "start from a named pattern or an apgcode; try list"}, .set = set_pattern},
    {{"random", 0, "DENSITY", "start from a soup instead of IN; needs --size"},
     set_random,
     .flag = AT(random),
     .scope = LS_FOR_BATCH},
    {{"seed", 0, "N", "which soup (default 0)"}, set_count, AT(seed), AT(has_seed), .scope = LS_FOR_BATCH},
    {{"count", 0, "N", "run N soups, with the seeds from --seed on"},
     set_positive,
     .member = AT(count),
     .scope = LS_FOR_BATCH},
    {{"from", 0, "FORMAT", "IN's format (default: known by its content)"},
     .set = set_from,
     .scope = LS_FOR_BATCH},
    {{"to", 0, "FORMAT", "OUT's format (default: by its suffix, else as IN)"},
     .set = set_to,
     .scope = LS_FOR_BATCH},
    {{"invert", 0, NULL, "swap live and dead on reading"}, .flag = AT(read.invert), .scope = LS_FOR_BATCH},
    {{"live", 0, "CHARS", "in a picture made of characters, the live ones"}, .set = set_live},
    {{"variable", 0, "NAME", "which matrix of a MATLAB, Octave or JSON file"}, .set = set_variable},
    {{"crop", 0, "X,Y,WxH", "write only this window"}, .set = set_crop},
    {{"scale", 0, "N|1/N", "pictures: N pixels a cell, or N by N cells a pixel"}, .set = set_scale},
    {{"theme", 0, "NAME", "pictures: light, dark, or other colours"}, set_theme, .flag = AT(has_theme)},
    {{"grid", 0, NULL, "pictures: lines between the cells"}, .flag = AT(lines)},
    {{"margin", 0, "N", "pictures: N dead cells round the pattern"}, set_margin, .flag = AT(has_margin)},
    {{"frames", 0, "PATH", "write the frames as .npy, numbered files or video"},
     set_frames,
     .member = AT(frames_path)},
    {{"fps", 0, "N", "animations: frames a second"}, .set = set_fps},
    {{"follow", 0, NULL, "animations: move with the pattern"}, .flag = AT(follow)},
    {{"loop", 0, NULL, "animations: exactly one period; -g is a cap"}, .flag = AT(loop)},
    {{"stats", 0, "FILE", "write generation,population as CSV"}, set_path, .member = AT(stats_path)},
    {{"columns", 0, "LIST", "add to --stats: births, deaths, density, box"}, .set = set_columns},
    {{"every", 0, "N", "generations between statistics and frames (default 1)"},
     set_positive,
     .member = AT(every)},
    {{"until-stable", 0, NULL, "stop once the board repeats, and say its period"},
     .flag = AT(until_stable),
     .scope = LS_FOR_BATCH},
    {{"results", 0, "FILE", "write how each board ended as CSV; OUT is optional"},
     set_path,
     .member = AT(results_path),
     .scope = LS_FOR_BATCH},
    {{"identify", 0, NULL, "say what the pattern is, or how it ends; -g is a cap"}, .flag = AT(identify)},
    {{"census", 0, "FILE", "count the objects that each board settles into"},
     set_path,
     .member = AT(census_path),
     .scope = LS_FOR_BATCH},
    {{"info", 0, NULL, "describe IN instead of running"}, .flag = AT(info), .scope = LS_FOR_BATCH},
    {{"dry-run", 0, NULL, "print the plan instead of running"}, .flag = AT(dry_run), .scope = LS_FOR_BATCH},
    {{"report", 0, "FILE", "write what the run did as JSON"},
     set_path,
     .member = AT(report_path),
     .scope = LS_FOR_BATCH},
    {{"threads", 't', "N", "use at most N threads (default: all usable CPUs)"},
     set_positive,
     .member = AT(threads),
     .scope = LS_FOR_ARRAY},
    {{"memory", 'm', "SIZE", "budget, such as 64M (default: half of usable memory)"},
     .set = set_memory,
     .scope = LS_FOR_ARRAY},
    {{"io", 0, "METHOD", "auto, mmap, uring or stream"}, .set = set_io, .scope = LS_FOR_BATCH},
    {{"engine", 0, "ENGINE", "auto, dense, sparse or hash"}, .set = set_engine, .scope = LS_FOR_ARRAY},
    {{"kernel", 0, "KERNEL", "auto, avx512, avx2, neon or portable"},
     .set = set_kernel,
     .scope = LS_FOR_ARRAY},
    {{"sync", 0, NULL, "flush OUT to disk (default: when it replaces a file)"},
     .set = set_sync,
     .scope = LS_FOR_BATCH},
    {{"no-sync", 0, NULL, "never flush OUT to disk"}, .set = set_sync, .scope = LS_FOR_BATCH},
    {{"checkpoint", 0, "FILE", "save progress; the same command resumes from it"},
     set_path,
     .member = AT(checkpoint_path)},
    {{"checkpoint-every", 0, "SECONDS", "time between checkpoints (default 300)"},
     set_seconds,
     .flag = AT(has_checkpoint_seconds)},
    {{"shard", 0, "I/N", "do only part I of N: a band of OUT, or of --count"},
     .set = set_shard,
     .scope = LS_FOR_BATCH},
};
_Static_assert(LS_COUNT(table) <= 64, "ls_options.given has a bit for each option");

const lifesimd_option *lifesimd_option_at(size_t index)
{
    return index < LS_COUNT(table) ? &table[index].option : NULL;
}

lifesimd_status ls_options_set(ls_context *ctx, ls_options *options, const char *name, const char *value)
{
    size_t i = 0;
    while (i < LS_COUNT(table) && strcmp(table[i].option.name, name) != 0)
        i++;
    if (i == LS_COUNT(table))
        return ls_fail(ctx, LIFESIMD_EINVAL, "unknown option '%.200s'", name);
    if (!value != !table[i].option.argument)
        return ls_fail(ctx, LIFESIMD_EINVAL, "--%s %s value", name, value ? "takes no" : "needs a");
    ls_options changed = *options;
    if (table[i].set)
        LS_TRY(table[i].set((setting){ctx, &changed, name, value, (char *)&changed + table[i].member}));
    if (table[i].flag)
        *((bool *)&changed + table[i].flag) = true;
    changed.given |= (uint64_t)1 << i;
    *options = changed;
    return LIFESIMD_OK;
}

const char *ls_options_beyond(const ls_options *options, ls_scope scope)
{
    for (size_t i = 0; i < LS_COUNT(table); i++)
        if (options->given >> i & 1 && table[i].scope < scope)
            return table[i].option.name;
    return options->viewer && scope > LS_FOR_BOARD ? "watch" : NULL;
}

ls_read_options ls_options_read(const ls_options *options)
{
    ls_read_options read = options->read;
    const ls_suffix *suffix = &options->suffix;
    read.prefers_plane = ls_options_seek_objects(options);
    if (!options->has_suffix)
        return read;
    read.grid = suffix->grid;
    read.has_grid = true;
    read.sized_by_rule = !read.width && (suffix->width || suffix->height);
    if (!ls_grid_has(&suffix->grid, LS_AXIS_OPEN)) {
        read.width = suffix->width;
        read.height = suffix->height;
    }
    read.girth = read.width ? 0 : suffix->width + suffix->height;
    return read;
}

lifesimd_status ls_options_check_suffix(ls_context *ctx, const ls_options *options, int64_t width,
                                        int64_t height)
{
    const ls_suffix *suffix = &options->suffix;
    if (!options->has_suffix)
        return LIFESIMD_OK;
    const ls_grid_text text = ls_suffix_text(&suffix->grid, (ls_rect){0, 0, suffix->width, suffix->height});
    if (options->read.has_grid && !ls_grids_equal(&options->read.grid, &suffix->grid))
        return ls_fail(ctx, LIFESIMD_EINVAL,
                       "the suffix :%s of --rule disagrees with --edges %s; give only one", text.text,
                       ls_grid_name(&options->read.grid));
    if (width && ((suffix->width && suffix->width != width) || (suffix->height && suffix->height != height)))
        return ls_fail(ctx, LIFESIMD_EINVAL,
                       "the suffix :%s of --rule disagrees with the size %" PRId64 "x%" PRId64, text.text,
                       width, height);
    return LIFESIMD_OK;
}

ls_world ls_options_world(const ls_options *options)
{
    const ls_read_options *read = &options->read;
    ls_world world = ls_life_on(options->has_suffix                ? &options->suffix.grid
                                : read->has_grid                   ? &read->grid
                                : ls_options_seek_objects(options) ? &ls_grid_plane
                                                                   : &ls_grid_dead);
    if (read->has_rule)
        world.rule = read->rule;
    return world;
}

uint32_t ls_options_threads(const ls_options *options)
{
    const uint32_t cpus = options->threads == 1 ? 1 : ls_usable_cpus();
    return options->threads ? (uint32_t)ls_min_u(options->threads, cpus) : cpus;
}

uint64_t ls_options_budget(const ls_options *options)
{
    return options->memory_bytes ? options->memory_bytes : ls_usable_memory() / 2;
}

lifesimd_status ls_options_kernel(ls_context *ctx, const ls_options *options, const ls_kernel **kernel)
{
    *kernel = options->kernel ? ls_kernel_for((ls_isa)(options->kernel - 1)) : ls_kernel_best();
    if (*kernel)
        return LIFESIMD_OK;
    return ls_fail(ctx, LIFESIMD_EUNSUPPORTED,
                   "this CPU cannot run the %s kernel; leave out --kernel to get %s",
                   kernel_name_at(options->kernel), ls_isa_names[ls_kernel_best()->isa]);
}
