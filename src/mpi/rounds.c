#include "mpi/rounds.h"

#include "base/memory.h"
#include "engine/advance.h"
#include "engine/choice.h"
#include "engine/dense/cone.h"
#include "job/band.h"
#include "job/forecast.h"
#include "rows/placement.h"

#include <math.h>

/* A round redoes about 8 K rows, and passes over the band once, which costs about so many generations. */
#define MEMORY_PASS_COST 4.0
#define DISK_PASS_COST 512.0

enum { HALO_BUFFERS = 4, STAGE_DEPTH = 32 };

static uint64_t halo_bytes(const team_plan *plan)
{
    return ls_packed_bytes(plan->band.width, plan->halo_rows);
}

static int64_t best_depth(int64_t width, int64_t rows, uint64_t budget_bytes, bool in_memory)
{
    const uint64_t affordable = budget_bytes / (in_memory ? 8 : 2) / HALO_BUFFERS / ls_row_bytes(width);
    const int64_t balanced =
        (int64_t)sqrt((double)rows * (in_memory ? MEMORY_PASS_COST : DISK_PASS_COST) / 8);
    const int64_t depth = ls_clamp((int64_t)ls_min_u((uint64_t)balanced, affordable), 1, rows);
    return depth < STAGE_DEPTH ? depth : depth / STAGE_DEPTH * STAGE_DEPTH;
}

team_plan team_plan_for(team *self, const ls_run *run)
{
    const ls_rect board = run->board.meta.area;
    const ls_world *world = &run->board.meta.world;
    /* Bands hold whole rows, so they cannot follow sides that lead to other rows. */
    const int64_t reach = world->rule.reach;
    const bool divisible = !ls_axis_is_askew(world->grid.x);
    team_plan plan = {.ranks = !divisible ? 1 : (int)ls_clamp(board.height / reach, 1, self->size)};
    const int64_t shortest = board.height / plan.ranks;
    const uint64_t budget_bytes = ls_budget_left(run->ctx);
    plan.in_memory = ls_store_fits(board.width, shortest + 1, LS_STORE_BAND, budget_bytes);
    uint64_t depth =
        (uint64_t)ls_max(best_depth(board.width, shortest, budget_bytes, plan.in_memory) / reach, 1);
    depth = ls_halo_lasts(&world->rule, &world->grid) ? depth : 1;
    team_combine(self, &depth, 1, MPI_MIN);
    plan.depth = plan.ranks > 1 ? (int64_t)ls_min_u(depth, run->generations) : 0;
    plan.halo_rows = plan.depth * reach;
    plan.exchanges = plan.depth ? (run->generations - 1) / (uint64_t)plan.depth : 0;
    if (self->rank >= plan.ranks)
        return plan;
    plan.band = ls_band_of(board, (uint64_t)self->rank, (uint64_t)plan.ranks);
    const ls_rect cone = ls_light_cone(&world->rule, &world->grid, board, plan.band, (uint64_t)plan.depth);
    plan.cone = (ls_rect){0, cone.y, board.width, cone.height};
    const uint64_t copies = plan.in_memory ? 0 : ls_min_u(plan.exchanges, 2) * (uint64_t)plan.ranks;
    plan.scratch_bytes = ls_multiply_saturated(copies, ls_packed_bytes(board.width, plan.cone.height));
    return plan;
}

static ls_source *rows_of(const team_rounds *self)
{
    return ls_board_cells(&self->cone, &ls_form_rows);
}

/* Of an input that can be read only once, just the cone is set aside, unless that wraps. */
static lifesimd_status open_cone(team_rounds *self)
{
    ls_board *board = &self->run->board;
    const ls_rect cone = self->plan->cone;
    self->cone =
        (ls_board){.ctx = board->ctx, .meta = {{0, 0, cone.width, cone.height}, .world = board->meta.world}};
    if (!ls_board_can_reread(board) && ls_rect_holds(board->meta.area, cone)) {
        ls_store *store = NULL;
        LS_TRY(ls_store_open(board->ctx, cone.width, cone.height, LS_STORE_EXTRA, &store));
        ls_board_set_cells(&self->cone, &ls_form_rows, &store->source);
        return ls_dense_window(&self->run->stepper, ls_task_for(&board->meta, 0),
                               ls_board_cells(board, &ls_form_rows), cone, &store->sink);
    }
    LS_TRY(ls_board_hold(board));
    ls_source *rows = NULL;
    LS_TRY(ls_board_open(board, cone, &rows));
    ls_board_set_cells(&self->cone, &ls_form_rows, rows);
    return LIFESIMD_OK;
}

static lifesimd_status open_borders(team_rounds *self)
{
    const team_plan *plan = self->plan;
    const int64_t width = plan->band.width;
    const int64_t top = plan->band.y - plan->cone.y;
    const int64_t bottom = top + plan->band.height;
    const int rank = self->team->rank;
    /* With two ranks on a torus both neighbours are the same, so the tags tell the directions apart. */
    self->borders[0] = (team_border){top ? (rank + plan->ranks - 1) % plan->ranks : MPI_PROC_NULL,
                                     TAG_UPWARD,
                                     TAG_DOWNWARD,
                                     {0, top, width, plan->halo_rows},
                                     .halo = {0, 0, width, plan->halo_rows}};
    self->borders[1] = (team_border){bottom < plan->cone.height ? (rank + 1) % plan->ranks : MPI_PROC_NULL,
                                     TAG_DOWNWARD,
                                     TAG_UPWARD,
                                     {0, bottom - plan->halo_rows, width, plan->halo_rows},
                                     .halo = {0, bottom, width, plan->halo_rows}};
    ls_context *ctx = self->run->ctx;
    for (team_border *end = self->borders; end < self->borders + LS_COUNT(self->borders); end++) {
        if (end->neighbour == MPI_PROC_NULL)
            continue;
        end->outgoing = ls_alloc(ctx, halo_bytes(plan));
        end->incoming = ls_alloc(ctx, halo_bytes(plan));
    }
    const uint64_t pieces = halo_bytes(plan) / TEAM_PIECE_BYTES + 1;
    self->team->requests = ls_alloc(ctx, HALO_BUFFERS * pieces * sizeof(MPI_Request));
    return ctx->status;
}

static lifesimd_status start_exchange(team_rounds *self, const team_border *end)
{
    ls_context *ctx = self->run->ctx;
    ls_store rows =
        ls_store_borrow(ctx, end->outgoing, end->edge.width, end->edge.height, ls_row_bytes(end->edge.width));
    LS_TRY(ls_dense_window(&self->run->stepper, self->task, rows_of(self), end->edge, &rows.sink));
    const uint64_t length = halo_bytes(self->plan);
    for (uint64_t at = 0; at < length; at += TEAM_PIECE_BYTES) {
        const int piece = (int)ls_min_u(length - at, TEAM_PIECE_BYTES);
        MPI_Request *pair = self->team->requests + self->team->request_count;
        int code = MPI_Irecv(end->incoming + at, piece, MPI_BYTE, end->neighbour, end->receive_tag,
                             MPI_COMM_WORLD, pair);
        if (code == MPI_SUCCESS)
            code = MPI_Isend(end->outgoing + at, piece, MPI_BYTE, end->neighbour, end->send_tag,
                             MPI_COMM_WORLD, pair + 1);
        LS_TRY(team_check(ctx, code, "MPI", "cannot exchange halos"));
        self->team->request_count += 2;
    }
    ctx->progress_due = 0;
    return LIFESIMD_OK;
}

/* A second copy that lasts spares each round from clearing a new one. */
static lifesimd_status hold_cone(team_rounds *self)
{
    ls_stepper *stepper = &self->run->stepper;
    const ls_rect cone = self->plan->cone;
    const uint64_t bytes = ls_packed_bytes(cone.width, cone.height);
    if (!ls_store_behind(rows_of(self))) {
        if (bytes > ls_budget_left(stepper->ctx) / 8 * 7)
            return LIFESIMD_OK;
        ls_store *store = NULL;
        LS_TRY(ls_store_in_memory(stepper->ctx, cone.width, cone.height, &store));
        const lifesimd_status status = ls_source_copy(rows_of(self), &store->sink, 0);
        ls_board_set_cells(&self->cone, &ls_form_rows, &store->source);
        LS_TRY(status);
    }
    if (bytes > ls_budget_left(stepper->ctx) / 3)
        return LIFESIMD_OK;
    return ls_store_in_memory(stepper->ctx, cone.width, cone.height, &stepper->spare);
}

/* Rows that have come across the board's edge show as its grid says. Those that were sent have gone by now,
 * so their buffer is free. */
static lifesimd_status write_halo(team_rounds *self, const team_border *end, ls_sink *sink)
{
    const ls_meta *meta = &self->run->board.meta;
    const ls_rect halo = end->halo;
    const int64_t y = self->plan->cone.y + halo.y;
    const size_t stride = ls_row_bytes(halo.width);
    if (!ls_grid_is_askew(&meta->world.grid) || (y >= 0 && y < meta->area.height))
        return sink->write(sink, halo, end->incoming, stride);
    ls_store rows = ls_store_borrow(self->run->ctx, end->incoming, halo.width, halo.height, stride);
    ls_view view =
        ls_view_of(&rows.source, (ls_rect){0, y < 0 ? -halo.height : halo.height, halo.width, halo.height},
                   &meta->world.grid);
    LS_TRY(view.source.read(&view.source, (ls_rect){0, 0, halo.width, halo.height}, end->outgoing, stride));
    return sink->write(sink, halo, end->outgoing, stride);
}

static lifesimd_status run_round(team_rounds *self)
{
    for (size_t i = 0; i < LS_COUNT(self->borders); i++)
        if (self->borders[i].outgoing)
            LS_TRY(start_exchange(self, &self->borders[i]));
    LS_TRY(ls_dense_advance(&self->run->stepper, self->task, &self->cone));
    LS_TRY(team_wait(self->team, self->team->requests, self->team->request_count));
    self->team->request_count = 0;
    /* ls_dense_advance has left a store. */
    ls_sink *sink = &((ls_store *)rows_of(self))->sink;
    for (const team_border *end = self->borders; end < self->borders + LS_COUNT(self->borders); end++)
        if (end->incoming)
            LS_TRY(write_halo(self, end, sink));
    return LIFESIMD_OK;
}

/* A window that crosses a torus's seam can meet the band twice. */
static lifesimd_status write_band(team_rounds *self)
{
    ls_run *run = self->run;
    const ls_rect window = ls_run_window(run);
    const ls_rect band = self->plan->band;
    const int64_t height = run->board.meta.area.height;
    for (int64_t shift = 0; shift <= height; shift += height) {
        ls_rect part =
            ls_rect_intersect(window, (ls_rect){window.x, band.y + shift, window.width, band.height});
        if (part.height == 0)
            continue;
        ls_trim rows = ls_band_sink(run, part.y - window.y, part.height);
        part.y -= shift + self->plan->cone.y;
        LS_TRY(ls_dense_window(&run->stepper, self->task, rows_of(self), part, &rows.sink));
    }
    return LIFESIMD_OK;
}

lifesimd_status team_rounds_write(team_rounds *self)
{
    ls_run *run = self->run;
    if (self->plan->band.height == 0)
        return LIFESIMD_OK;
    if (self->plan->ranks == 1)
        return ls_advance_into(&run->stepper, &run->board, run->last - run->board.meta.generation,
                               ls_run_window(run), run->sink);
    return write_band(self);
}

static lifesimd_status run_all(team_rounds *self)
{
    ls_run *run = self->run;
    /* A rank that has the whole board does as lifesimd does. */
    if (self->plan->ranks == 1) {
        LS_TRY(ls_forecast_make(run, ls_run_window(run)));
        return run->forecast.needs.streams ? LIFESIMD_OK
                                           : ls_advance(&run->stepper, &run->board, run->generations);
    }
    if (run->generations)
        ls_note_engine(&run->stepper, &ls_engine_dense);
    LS_TRY(open_cone(self));
    if (self->plan->exchanges)
        LS_TRY(open_borders(self));
    if (self->plan->exchanges && self->plan->in_memory)
        LS_TRY(hold_cone(self));
    for (uint64_t i = 0; i < self->plan->exchanges; i++)
        LS_TRY(run_round(self));
    self->task.generations = run->generations - self->plan->exchanges * (uint64_t)self->plan->depth;
    if (self->task.generations && ls_store_behind(rows_of(self))) {
        LS_TRY(ls_dense_advance(&run->stepper, self->task, &self->cone));
        self->task.generations = 0;
    }
    return LIFESIMD_OK;
}

void team_rounds_run(team_rounds *self, team *ranks, ls_run *run, const team_plan *plan)
{
    *self = (team_rounds){ranks, run, plan, .task = ls_task_for(&run->board.meta, (uint64_t)plan->depth)};
    self->task.grid.y = LS_AXIS_DEAD;
    if (plan->band.height && run_all(self) != LIFESIMD_OK)
        team_abort(ranks);
    for (size_t i = 0; i < LS_COUNT(self->borders); i++) {
        ls_free(run->ctx, self->borders[i].outgoing);
        ls_free(run->ctx, self->borders[i].incoming);
    }
    ls_free(run->ctx, (void *)ranks->requests);
    ranks->requests = NULL;
    if (run->stepper.spare)
        ls_source_close(&run->stepper.spare->source);
    run->stepper.spare = NULL;
}
