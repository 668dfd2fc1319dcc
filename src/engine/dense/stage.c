#include "engine/dense/stage.h"

#include "base/memory.h"
#include "base/pool.h"

#include <string.h>

enum {
    LONGEST_PANEL_ROWS = 1 << 16, /* Some milliseconds, after which a thread looks for a cancellation. */
    SHORTEST_PANEL_DEPTHS = 16,   /* A panel redoes depth / rows of its work. */
};

#define TRANSFER_BYTES (512 * LS_KIB)

typedef struct {
    _Alignas(64) _Atomic int64_t taken; /* Counts rows down the first strip, then down the next. */
    const ls_workers *workers;
    const ls_stage *stage;
    const ls_step *cut; /* What decides the strips. */
    int64_t rows, strips;
} stage_work;

/* Takes large panels first and small ones last, so that threads meet rarely and finish together. */
static bool take_panel(stage_work *work, int64_t *from, int64_t *count)
{
    const int64_t total = work->rows * work->strips;
    const int64_t threads = work->workers->threads;
    const int64_t shortest =
        (int64_t)SHORTEST_PANEL_DEPTHS * work->stage->step.depth * work->stage->rule->reach;
    const int64_t least = ls_min(shortest, ls_divide_up(total, threads));
    const int64_t longest = ls_max(shortest, LONGEST_PANEL_ROWS / work->stage->rule->reach);
    *from = work->taken;
    do {
        if (*from == total)
            return false;
        const int64_t wanted = threads == 1 ? total : ls_max((total - *from) / (2 * threads), least);
        const int64_t rest_of_strip = work->rows - *from % work->rows;
        *count = ls_min(wanted + least / 2 > rest_of_strip ? rest_of_strip : wanted, longest);
    } while (!atomic_compare_exchange_weak(&work->taken, from, *from + *count));
    return true;
}

static void run_panels(void *argument, uint32_t worker)
{
    stage_work *work = argument;
    const ls_workers *workers = work->workers;
    const ls_stage *stage = work->stage;
    const ls_step *step = &stage->step;
    for (size_t i = 0; i < LS_COUNT(stage->copies); i++) {
        const ls_copy copy = stage->copies[i];
        const size_t share = copy.bytes / workers->threads + 1;
        const size_t from = share * worker;
        if (from < copy.bytes)
            memcpy(copy.to + from, copy.from + from, ls_min_u(share, copy.bytes - from));
    }
    double updates = 0;
    int64_t unpolled_rows = 0;
    for (int64_t from = 0, count = 0; take_panel(work, &from, &count);) {
        const ls_strip strip = ls_strip_at(workers->kernel, work->cut, from / work->rows);
        const ls_rect panel = {8 * strip.write_from, stage->top + from % work->rows,
                               8 * (strip.write_to - strip.write_from), count};
        stage->rule->family->step_panel(stage->rule, workers->kernel, step, strip, panel.y, panel.y + count,
                                        workers->workspaces + worker * workers->workspace_bytes,
                                        workers->workspace_bytes);
        const ls_rect counted = ls_rect_intersect(panel, step->counted);
        updates += (double)(counted.width * counted.height * step->depth);
        unpolled_rows += count * stage->rule->reach;
        if (unpolled_rows >= LONGEST_PANEL_ROWS) {
            ls_progress_add(workers->ctx, updates / stage->board_cells, updates);
            updates = 0;
            unpolled_rows = 0;
            if (ls_poll(workers->ctx) != LIFESIMD_OK)
                return;
        }
    }
    ls_progress_add(workers->ctx, updates / stage->board_cells, updates);
}

lifesimd_status ls_stage_run(const ls_workers *workers, const ls_stage *stage)
{
    /* A rule that reaches far reads its own halo, beside strips that have none. */
    ls_step cut = stage->step;
    cut.depth = stage->rule->reach > 1 ? 0 : cut.depth;
    stage_work work = {0,
                       workers,
                       stage,
                       &cut,
                       ls_max(0, stage->bottom - stage->top),
                       ls_strip_count(workers->kernel, &cut)};
    LS_TRY(ls_parallel(workers->ctx, workers->threads, run_panels, &work));
    return ls_poll(workers->ctx);
}

/* Either source and `to` are set, or sink and `from`. */
typedef struct {
    ls_context *ctx;
    ls_source *source;
    ls_sink *sink;
    ls_rect rect;
    uint8_t *to;
    const uint8_t *from;
    size_t stride;
    int64_t piece_rows;
    _Atomic int64_t taken;
} transfer;

static void move_pieces(void *argument, uint32_t worker)
{
    (void)worker;
    transfer *work = argument;
    const ls_rect rect = work->rect;
    while (ls_poll(work->ctx) == LIFESIMD_OK) {
        const int64_t y = atomic_fetch_add(&work->taken, work->piece_rows);
        if (y >= rect.height)
            return;
        const ls_rect piece = {rect.x, rect.y + y, rect.width, ls_min(work->piece_rows, rect.height - y)};
        if (work->source)
            work->source->read(work->source, piece, work->to + (size_t)y * work->stride, work->stride);
        else
            work->sink->write(work->sink, piece, work->from + (size_t)y * work->stride, work->stride);
    }
}

static lifesimd_status run_transfer(const ls_workers *workers, transfer *work, bool concurrent)
{
    work->piece_rows = ls_divide_up(TRANSFER_BYTES, (int64_t)ls_row_bytes(work->rect.width));
    const int64_t pieces = ls_divide_up(work->rect.height, work->piece_rows);
    return ls_parallel(workers->ctx, concurrent ? (uint32_t)ls_clamp(pieces, 1, workers->threads) : 1,
                       move_pieces, work);
}

lifesimd_status ls_workers_read(const ls_workers *workers, ls_source *source, ls_rect rect, uint8_t *rows,
                                size_t stride)
{
    transfer work = {workers->ctx, .source = source, .rect = rect, .to = rows, .stride = stride};
    return run_transfer(workers, &work, source->concurrent);
}

lifesimd_status ls_workers_write(const ls_workers *workers, ls_sink *sink, ls_rect rect, const uint8_t *rows,
                                 size_t stride)
{
    transfer work = {workers->ctx, .sink = sink, .rect = rect, .from = rows, .stride = stride};
    return run_transfer(workers, &work, sink->concurrent);
}
