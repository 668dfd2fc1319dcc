#include "job/report.h"

#include "base/pool.h"
#include "engine/batch/batch.h"
#include "engine/choice.h"
#include "io/printer.h"

#include <inttypes.h>

lifesimd_status ls_report_open(ls_run *run)
{
    return ls_run_open_side_output(run, run->options->report_path, &run->report);
}

/* What it takes to make the result again. Names of rules and grids need no escapes. */
static void print_origin(ls_printer *json, const ls_run *run)
{
    const ls_options *o = run->options;
    const ls_world *world = &run->board.meta.world;
    ls_print(json, "  \"rule\": \"%s\",\n", ls_rule_text(&world->rule).text);
    ls_print(json, "  \"edges\": \"%s\",\n", ls_edges_text(&world->grid, run->board.meta.area).text);
    ls_print(json, "  \"seed\": %s,\n", o->random ? ls_count_text(o->seed).text : "null");
    ls_print(json, "  \"density\": %s,\n", o->random ? ls_real_text(o->density).text : "null");
    ls_print(json, "  \"version\": \"%s\",\n", lifesimd_version());
}

static void print_result(ls_printer *json, const ls_run *run)
{
    const ls_meta *result = &run->result;
    if (result->is_batch)
        ls_print(json, "  \"boards\": %" PRIu64 ",\n", result->boards);
    ls_print(json, "  \"width\": %" PRId64 ",\n", result->area.width);
    ls_print(json, "  \"height\": %" PRId64 ",\n", result->area.height);
    ls_print(json, "  \"generation\": %" PRIu64 ",\n", result->generation);
    /* A shard sees only its own band. */
    ls_print(json, "  \"population\": %s,\n",
             run->options->shards ? "null" : ls_count_text(run->population).text);
    if ((run->options->until_stable || run->options->loop) && !result->is_batch)
        ls_print(json, "  \"period\": %s,\n", run->period ? ls_count_text(run->period).text : "null");
}

/* It all fits in the printer, so only the flush can fail. */
lifesimd_status ls_report_write(ls_run *run)
{
    if (!run->report)
        return LIFESIMD_OK;
    const ls_context *ctx = run->ctx;
    ls_printer json = {.out = ls_output_bytes(run->report)};
    ls_print(&json, "{\n");
    print_result(&json, run);
    print_origin(&json, run);
    if (run->resumed_at)
        ls_print(&json, "  \"resumed_at\": %" PRIu64 ",\n", run->resumed_at);
    ls_print(&json, "  \"engine\": \"%s",
             run->stepper.ran_sliced ? LS_BATCH_ENGINE
             : run->stepper.ran      ? ""
                                     : "none");
    for (uint32_t i = 0, rest = run->stepper.ran; rest; i++, rest >>= 1)
        if (rest & 1)
            ls_print(&json, "%s%s", ls_engine_at(i)->name, rest > 1 ? "+" : "");
    ls_print(&json, "\",\n  \"kernel\": \"%s\",\n", ls_isa_names[run->stepper.kernel->isa]);
    ls_print(&json, "  \"io\": \"%s\",\n", ls_run_io_name(run));
    ls_print(&json, "  \"threads\": %" PRIu32 ",\n", ls_pool_threads(ctx));
    ls_print(&json, "  \"passes\": %" PRIu64 ",\n", ls_max_u(ctx->passes, 1));
    ls_print(&json, "  \"bytes_read\": %" PRIu64 ",\n", (uint64_t)ctx->bytes_read);
    ls_print(&json, "  \"bytes_written\": %" PRIu64 ",\n", (uint64_t)ctx->bytes_written);
    /* These are whole numbers, because the locale may have a decimal comma. */
    const uint64_t micros = (uint64_t)((ls_seconds() - run->started) * 1e6);
    ls_print(&json, "  \"seconds\": %" PRIu64 ".%06" PRIu64 "\n}\n", micros / 1000000, micros % 1000000);
    return ls_printer_flush(&json);
}
