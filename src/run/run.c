#include "run/run.h"

#include "format/matrix/formats.h"
#include "format/picture/picture.h"
#include "objects/apgcode.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void ls_run_set_span(ls_run *run, uint64_t generations)
{
    run->generations = generations;
    run->first = run->board.meta.generation;
    run->last = run->first + generations;
    run->demands.outlook = (ls_outlook){
        &run->stepper, &run->board, generations, generations, .least_generations = generations, .reads = 1};
}

void ls_run_demand_frames(ls_run *run)
{
    ls_outlook *outlook = &run->demands.outlook;
    run->demands.stops = run->demands.in_order = true;
    outlook->reads_each++;
    /* A search may end the run after a few frames, so only its own first interval is certain. */
    if (!run->demands.sets_back)
        outlook->interval = ls_min_u(outlook->interval, ls_run_every(run));
}

uint64_t ls_run_next_frame(ls_run *run)
{
    const uint64_t now = ls_run_generation(run);
    return now + ls_min_u(ls_run_every(run) - (now - run->first) % ls_run_every(run), run->last - now);
}

bool ls_run_at_frame(ls_run *run)
{
    const uint64_t now = ls_run_generation(run);
    ls_run_stop_at(run, ls_run_next_frame(run));
    return (now - run->first) % ls_run_every(run) == 0 || now == run->last;
}

ls_rect ls_run_window(const ls_run *run)
{
    const ls_meta *meta = &run->board.meta;
    return ls_grid_wrap(&meta->world.grid, meta->area,
                        run->options->crop.width ? run->options->crop : meta->area);
}

ls_rect ls_run_on_stepped(const ls_run *run, ls_rect window)
{
    return (ls_rect){window.x - run->cone_rect.x, window.y - run->cone_rect.y, window.width, window.height};
}

ls_rect ls_run_with_margin(const ls_run *run, ls_rect window)
{
    const int64_t margin = ls_run_widens_window(run) ? (int64_t)run->options->margin : 0;
    return (ls_rect){window.x - margin, window.y - margin, window.width + 2 * margin,
                     window.height + 2 * margin};
}

ls_style ls_run_style(const ls_run *run)
{
    const ls_options *o = run->options;
    return (ls_style){o->theme, o->lines, ls_run_widens_window(run) ? 0 : (int64_t)o->margin, o->fps};
}

ls_rect ls_run_output_window(const ls_run *run)
{
    const ls_rect window = ls_format_area(run->format, ls_run_window(run));
    return run->output_path && run->format->picture ? ls_run_with_margin(run, window) : window;
}

bool ls_run_may_narrow(const ls_run *run)
{
    /* A cone has edges, so it cannot be a tree. */
    const ls_engine *forced = run->stepper.forced;
    return run->options->crop.width && !run->demands.whole_board && ls_board_can_reread(&run->board) &&
           !(forced && forced->form->shares_squares);
}

ls_meta ls_run_result(const ls_run *run, ls_rect window, uint64_t generation)
{
    ls_meta result = run->board.meta;
    const ls_grid *grid = &run->board.meta.world.grid;
    /* The edges of a part of a board do not meet, and an askew join holds only where it was. */
    const ls_rect whole = ls_grid_area(grid, result.area, window);
    if (window.width < whole.width || window.height < whole.height ||
        (ls_grid_is_askew(grid) && !ls_rect_equal(window, whole)))
        result.world.grid = ls_grid_dead;
    result.area = ls_grid_at_origin(&result.world.grid, window);
    result.generation = generation;
    return result;
}

/* A window of the plane is empty beyond the board's area, whatever the board knows of itself. */
static uint64_t live_bytes(const ls_run *run)
{
    const ls_rect window = ls_run_window(run);
    const ls_rect shown =
        ls_rect_intersect(window, ls_grid_area(&run->board.meta.world.grid, window, run->board.meta.area));
    const bool overhangs = ls_is_unbounded(&run->board) && !ls_rect_equal(shown, window);
    return ls_min_u(ls_board_live_bytes(&run->board),
                    overhangs ? ls_packed_bytes(shown.width, shown.height) : LS_SIZE_UNKNOWN);
}

ls_write_options ls_run_write_options(const ls_run *run, uint64_t generations)
{
    const bool holds_cells =
        run->options->unattended || run->input_format == run->format || ls_run_replaces_input(run);
    return (ls_write_options){generations ? LS_SIZE_UNKNOWN : live_bytes(run), run->options->scale,
                              .exact = run->format->picture && !run->format->animated && holds_cells,
                              .style = ls_run_style(run)};
}

lifesimd_status ls_run_check_picture(const ls_run *run)
{
    if (!run->output_path || !run->format->picture)
        return LIFESIMD_OK;
    const ls_write_options options = ls_run_write_options(run, run->generations);
    ls_picture_layout layout;
    return ls_picture_lay_out(run->ctx, ls_output_name(run->output_path), run->format->picture,
                              ls_run_output_window(run), &options, &layout);
}

bool ls_run_replaces_input(const ls_run *run)
{
    return run->input_path && run->output_path && ls_same_file(run->input_path, true, run->output_path);
}

/* A checkpoint is of use after a power cut only if it is on the disk, and so must be what replaces it. */
ls_sync ls_run_sync(const ls_run *run)
{
    const ls_options *o = run->options;
    return *o->checkpoint_path && o->sync == LS_SYNC_IF_REPLACING ? LS_SYNC_ALWAYS : o->sync;
}

/* An end that is a pipe can only stream, so the other one's method is the one to name. */
const char *ls_run_io_name(const ls_run *run)
{
    const ls_options *o = run->options;
    if (o->io_name)
        return o->io_name;
    if (run->in && run->in->method != LS_IO_STREAM)
        return ls_io_name_at(run->in->method);
    if (run->output)
        return ls_io_name_at(ls_output_bytes(run->output)->method);
    return ls_io_name_at(run->destination.direct || o->io == LS_IO_AUTO ? LS_IO_STREAM : o->io);
}

void ls_run_count_sink(ls_run *run)
{
    if (run->sink && !ls_run_wants_population(run))
        return;
    const ls_rect area = run->result.area;
    run->counter = ls_counter_of(run->ctx, area.width, area.height, run->sink);
    run->sink = &run->counter.sink;
}

lifesimd_status ls_run_open_side_output(const ls_run *run, const char *path, ls_output **output)
{
    ls_output_options options = {.method = LS_IO_STREAM, .sync = ls_run_sync(run)};
    ls_format_of_path(path, &options.codec);
    return *path ? ls_output_open(run->ctx, path, &options, output) : LIFESIMD_OK;
}

lifesimd_status ls_run_open_csv(const ls_run *run, const char *option, const char *path, ls_output **output)
{
    ls_codec codec = LS_CODEC_NONE;
    const ls_format *named = ls_format_of_path(path, &codec);
    if (named && named != &ls_format_csv && named != &ls_format_txt)
        ls_warn(run->ctx, "%s: %s writes CSV, and not %s; name the file .csv", path, option, named->name);
    return ls_run_open_side_output(run, path, output);
}

void ls_summarise(const ls_run *run, const char *key, const char *format, ...)
{
    char value[2 * sizeof(ls_apgcode)];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(value, sizeof value, format, arguments);
    va_end(arguments);
    const size_t length = *run->summary ? strlen(*run->summary) - !key : 0;
    const size_t room = (key ? strlen(key) : 0) + strlen(value) + sizeof ": \n";
    char *summary = realloc(*run->summary, length + room);
    if (!summary) {
        ls_record_failure(run->ctx, LIFESIMD_ENOMEM, 0, "%s", lifesimd_strerror(LIFESIMD_ENOMEM));
        return;
    }
    snprintf(summary + length, room, "%s%c %s\n", key ? key : "", key ? ':' : ',', value);
    *run->summary = summary;
}

void ls_summarise_board(const ls_run *run)
{
    const ls_meta *meta = &run->board.meta;
    if (meta->is_batch)
        ls_summarise(run, "boards", "%" PRIu64, meta->boards);
    ls_summarise(run, "width", "%" PRId64, meta->area.width);
    ls_summarise(run, "height", "%" PRId64, meta->area.height);
    ls_summarise(run, "rule", "%s", ls_rule_text(&meta->world.rule).text);
    ls_summarise(run, "edges", "%s", ls_edges_text(&meta->world.grid, meta->area).text);
}
