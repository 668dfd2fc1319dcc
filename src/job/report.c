#include "job/report.h"

#include "base/pool.h"
#include "engine/choice.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

lifesimd_status ls_report_open(ls_run *run)
{
    return ls_run_open_side_output(run, run->options->report_path, &run->report);
}

lifesimd_status ls_report_write(ls_run *run)
{
    if (!run->report)
        return LIFESIMD_OK;
    const ls_stepper *stepper = &run->stepper;
    char engines[64] = "";
    for (size_t i = 0; ls_engine_at(i); i++)
        if (stepper->ran >> i & 1)
            snprintf(engines + strlen(engines), sizeof engines - strlen(engines), "+%s",
                     ls_engine_at(i)->name);
    /* Whole numbers, because the locale may have a decimal comma. */
    const uint64_t microseconds = (uint64_t)((ls_seconds() - run->started) * 1e6);
    char period[48] = "";
    if (run->period)
        snprintf(period, sizeof period, "  \"period\": %" PRIu64 ",\n", run->period);
    else if (run->options->until_stable)
        snprintf(period, sizeof period, "  \"period\": null,\n");
    char resumed[48] = "";
    if (run->resumed_at)
        snprintf(resumed, sizeof resumed, "  \"resumed_at\": %" PRIu64 ",\n", run->resumed_at);
    char json[1024];
    const int length =
        snprintf(json, sizeof json,
                 "{\n"
                 "  \"width\": %" PRId64 ",\n"
                 "  \"height\": %" PRId64 ",\n"
                 "  \"generation\": %" PRIu64 ",\n"
                 "%s%s"
                 "  \"engine\": \"%s\",\n"
                 "  \"kernel\": \"%s\",\n"
                 "  \"io\": \"%s\",\n"
                 "  \"threads\": %" PRIu32 ",\n"
                 "  \"passes\": %" PRIu64 ",\n"
                 "  \"bytes_read\": %" PRIu64 ",\n"
                 "  \"bytes_written\": %" PRIu64 ",\n"
                 "  \"seconds\": %" PRIu64 ".%06" PRIu64 "\n"
                 "}\n",
                 run->result.area.width, run->result.area.height, run->result.generation, period, resumed,
                 *engines ? engines + 1 : "none", ls_isa_names[stepper->kernel->isa], ls_run_io_name(run),
                 ls_pool_threads(run->ctx), ls_max_u(run->ctx->passes, 1), (uint64_t)run->ctx->bytes_read,
                 (uint64_t)run->ctx->bytes_written, microseconds / 1000000, microseconds % 1000000);
    return ls_bytes_write(ls_output_bytes(run->report), 0, json, (size_t)length);
}
