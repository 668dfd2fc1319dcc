/* --census and --identify. Both find how the first board ends, and end the run at its lifespan. */
#include "objects/catalogue.h"
#include "objects/identity.h"
#include "observe/observer.h"

#include <inttypes.h>
#include <string.h>
#include <sys/stat.h>

enum { RAREST = 3, MAP_COPIES = 5 };

typedef struct {
    ls_census census;
    ls_fate fate;
    ls_identity identity;
    ls_printer csv;
} findings;

static bool wants_census(const ls_run *run)
{
    return *run->options->census_path;
}

static bool wants_identity(const ls_run *run)
{
    return run->options->identify;
}

/* Only reading could tell how many tiles a file fills, but a soup's are known. */
static lifesimd_status check_soup_fits(const ls_run *run)
{
    const ls_rect area = run->board.meta.area;
    const double cells = (double)area.width * (double)area.height * run->options->density;
    if (!run->options->random || !ls_is_unbounded(&run->board))
        return LIFESIMD_OK;
    const uint64_t bytes = ls_tile_bytes_for(area, cells < 0x1p63 ? (uint64_t)cells : UINT64_MAX);
    if (bytes / 2 <= run->ctx->budget_bytes + LS_BUDGET_GRACE)
        return LIFESIMD_OK;
    return ls_fail(run->ctx, LIFESIMD_ENOMEM,
                   "the objects of so large a soup need a memory budget of about %s; raise --memory",
                   ls_size_text(ls_multiply_saturated(bytes, MAP_COPIES)).text);
}

static lifesimd_status plan(void *state, ls_run *run)
{
    findings *self = state;
    const ls_world *world = &run->board.meta.world;
    LS_TRY(ls_check_world_for_objects(run->ctx, wants_identity(run) ? "--identify" : "--census", world,
                                      run->stepper.forced));
    LS_TRY(check_soup_fits(run));
    ls_census_open(&self->census, run->ctx, &world->rule);
    run->census = &self->census;
    run->demands.stops = run->demands.whole_board = true;
    run->demands.outlook.least_generations = 0;
    return LIFESIMD_OK;
}

static lifesimd_status open_file(void *state, ls_run *run, ls_output **output)
{
    const char *path = run->options->census_path;
    struct stat old;
    if (run->options->shards && stat(path, &old) == 0 && S_ISREG(old.st_mode) && old.st_size)
        ls_warn(run->ctx, "%s: replaced by this shard's count alone; give each shard a file of its own",
                path);
    LS_TRY(ls_run_open_csv(run, "--census", path, output));
    ((findings *)state)->csv.out = ls_output_bytes(*output);
    return LIFESIMD_OK;
}

static lifesimd_status examine(findings *self, ls_run *run, ls_settler *settler, const ls_limits *limits)
{
    LS_TRY(ls_settler_open(settler));
    LS_TRY(ls_fate_of(settler, &run->stepper, &run->board, limits, &self->fate));
    if (wants_identity(run))
        LS_TRY(ls_identity_of(settler, &self->census.symmetry, &self->fate, &self->identity));
    if (wants_identity(run) && self->identity.kind != LS_SETTLES)
        return LIFESIMD_OK;
    LS_TRY(ls_census_count(&self->census, settler, &self->fate, 0));
    return ls_census_flush(&self->census, settler);
}

static lifesimd_status start(void *state, ls_run *run)
{
    findings *self = state;
    const ls_meta *meta = &run->board.meta;
    const bool is_followed = run->output_path || run->observer_count > 1 || *run->options->report_path;
    const ls_limits limits = ls_run_limits(run, is_followed || wants_identity(run));
    ls_settler settler = {run->ctx, run->stepper.kernel, meta->world, .area = meta->area};
    const lifesimd_status status = examine(self, run, &settler, &limits);
    ls_settler_close(&settler);
    LS_TRY(status);
    const ls_outcome *outcome = &self->fate.outcome;
    if (self->fate.given_up)
        ls_warn(run->ctx,
                "it has not settled after %" PRIu64
                " generations; to look further, give a cap such as -g %" PRIu64,
                outcome->generation, 4 * ls_power_of_two_within(outcome->generation | 1));
    if (is_followed && outcome->generation > run->generations)
        return ls_fail(run->ctx, LIFESIMD_EDATA, "%s: the generation would pass 2^64 - 1 before it settles",
                       run->ctx->subject);
    run->last = run->first + (is_followed ? outcome->generation : 0);
    run->period = outcome->period;
    return LIFESIMD_OK;
}

static const char *name_of(const ls_run *run, const char *code)
{
    return ls_rule_is_life(&run->board.meta.world.rule) ? ls_name_of_apgcode(code) : NULL;
}

/* A soup that held a rare object can be made again from its seed. */
static void summarise_batch(const ls_census *census, const ls_run *run)
{
    const ls_options *o = run->options;
    uint64_t objects = 0;
    uint64_t unsettled = 0;
    for (const ls_census_entry *entry = census->entries.items;
         entry < census->entries.items + census->entries.count; entry++)
        *(strcmp(entry->code, LS_UNSETTLED_CODE) == 0 ? &unsettled : &objects) += entry->count;
    ls_summarise(run, "boards", "%" PRIu64, run->board.meta.boards);
    ls_summarise(run, "unsettled", "%" PRIu64, unsettled);
    ls_summarise(run, "objects", "%" PRIu64, objects);
    for (size_t i = census->entries.count, told = 0; i-- > 0 && told < RAREST;) {
        const ls_census_entry *entry = &census->entries.items[i];
        if (strncmp(entry->code, "zz_", strlen("zz_")) != 0)
            ls_summarise(run, told++ ? NULL : "rarest", "%s in %s %" PRIu64, entry->code,
                         o->random ? "seed" : "board", o->seed + run->first_board + entry->first_board);
    }
}

static lifesimd_status write_census(void *state, ls_run *run)
{
    findings *self = state;
    ls_census_rank(&self->census);
    LS_TRY(ls_print(&self->csv, "apgcode,count,name\n"));
    for (size_t i = 0; i < self->census.entries.count; i++) {
        const ls_census_entry *entry = &self->census.entries.items[i];
        const char *name = name_of(run, entry->code);
        for (size_t at = 0; at < strlen(entry->code); at += LS_LONGEST_PRINT_BYTES - 1)
            LS_TRY(ls_print(&self->csv, "%.*s", LS_LONGEST_PRINT_BYTES - 1, entry->code + at));
        LS_TRY(ls_print(&self->csv, ",%" PRIu64 ",%s\n", entry->count, name ? name : ""));
    }
    if (run->board.meta.is_batch)
        summarise_batch(&self->census, run);
    return ls_printer_flush(&self->csv);
}

static lifesimd_status tell_identity(void *state, ls_run *run)
{
    static const char *const kinds[] = {"empty", "still life", "oscillator", "spaceship",
                                        "dies",  "settles",    "unsettled"};
    findings *self = state;
    const ls_identity *identity = &self->identity;
    ls_summarise(run, "kind", "%s", kinds[identity->kind]);
    if (identity->period)
        ls_summarise(run, "period", "%" PRIu64, identity->period);
    if (identity->kind == LS_SPACESHIP) {
        ls_summarise(run, "displacement", "%" PRId64 ",%" PRId64, identity->dx, identity->dy);
        ls_summarise(run, "speed", "%s", ls_speed_of(identity).text);
    }
    if (*identity->code.text)
        ls_summarise(run, "apgcode", "%s", identity->code.text);
    if (name_of(run, identity->code.text))
        ls_summarise(run, "name", "%s", name_of(run, identity->code.text));
    if (identity->kind == LS_DIES || identity->kind == LS_SETTLES) {
        ls_summarise(run, "lifespan", "%" PRIu64, self->fate.outcome.generation);
        ls_summarise(run, "population", "%" PRIu64, self->fate.outcome.population);
    }
    ls_census_rank(&self->census);
    for (size_t i = 0; i < self->census.entries.count; i++) {
        const ls_census_entry *entry = &self->census.entries.items[i];
        const char *name = name_of(run, entry->code);
        ls_summarise(run, i ? NULL : "objects", "%" PRIu64 " %s", entry->count, name ? name : entry->code);
    }
    return run->ctx->status;
}

static void close_census(void *state, ls_run *run)
{
    (void)run;
    ls_census_close(&((findings *)state)->census);
}

const ls_observer ls_observer_census = {
    .option = "--census",
    .path_offset = offsetof(ls_options, census_path),
    .ends_run = true,
    .state_bytes = sizeof(findings),
    .wanted = wants_census,
    .plan = plan,
    .open = open_file,
    .start = start,
    .finish = write_census,
    .close = close_census,
};

const ls_observer ls_observer_identity = {
    .option = "--identify",
    .ends_run = true,
    .state_bytes = sizeof(findings),
    .wanted = wants_identity,
    .plan = plan,
    .start = start,
    .finish = tell_identity,
    .close = close_census,
};
