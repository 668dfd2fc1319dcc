#include "engine/dense/sweep.h"

#include "base/bits.h"
#include "base/pool.h"
#include "rows/view.h"

/* One rectangle of the output, and the buffers that are on their way down it. Rows keep the board's
 * coordinates, which beyond a join run past both ends. */
typedef struct {
    const ls_sweep *sweep;
    const ls_workers *workers;
    ls_rect output;
    ls_rect input; /* The output with its halo. A strip has dead sides, which spoil only the halo. */
    size_t stride;
    uint8_t *carried;
    int64_t free_slot; /* Of the carried rows. */
    uint8_t *chunk, *spare_chunk;
    ls_loan lent_input;  /* If there is one, the first stage reads it in place of the chunk. */
    ls_loan lent_output; /* If there is one, the last stage stores into it in place of the spare chunk. */
    bool came_out_empty; /* The last chunk did. */
} part;

/* Whole rows need no halo at dead or plainly joined sides, because the kernel meets those itself. */
static bool has_side_halo(const ls_sweep *sweep, ls_rect output)
{
    return output.width < sweep->request->width || sweep->request->askew_columns;
}

static int64_t halo_of(const ls_sweep *sweep, int64_t generations)
{
    return generations * sweep->rule->reach;
}

static ls_rect with_halo(const ls_sweep *sweep, ls_rect output, int64_t depth)
{
    const ls_rect board = {0, 0, sweep->request->width, sweep->request->height};
    const ls_rect cone = ls_light_cone(sweep->rule, sweep->grid, board, output, (uint64_t)depth);
    return has_side_halo(sweep, output) ? cone : (ls_rect){0, cone.y, board.width, cone.height};
}

static ls_rect rows_of(ls_rect rect, int64_t top, int64_t bottom)
{
    return ls_rect_intersect(rect, (ls_rect){rect.x, top, rect.width, bottom - top});
}

/* Reads a rectangle into the chunk whose first row is y. It may lie beyond any join. */
static lifesimd_status read_rows(const part *p, ls_source *source, ls_rect rect, int64_t y)
{
    if (rect.height == 0)
        return LIFESIMD_OK;
    ls_view view = ls_view_of(source, rect, p->sweep->grid);
    return ls_workers_read(p->workers, &view.source, (ls_rect){0, 0, rect.width, rect.height},
                           p->chunk + (size_t)(rect.y - y) * p->stride, p->stride);
}

/* Only whole rows can be lent, and none across a torus's seam. */
static bool can_lend(const part *p, ls_rect rect)
{
    const ls_request *request = p->sweep->request;
    return !has_side_halo(p->sweep, p->output) && rect.height > 0 && rect.y >= 0 &&
           rect.y + rect.height <= request->height;
}

/* The first stage carries the chunk's last rows forward, so they must all be there. */
static ls_loan borrow_input(const part *p, int64_t y, int64_t end)
{
    ls_source *source = p->sweep->source;
    const ls_rect rect = rows_of(p->input, y, end);
    const bool wanted = source->lend && !p->sweep->replay && rect.height == end - y && can_lend(p, rect);
    return wanted ? source->lend(source, rect.y, rect.height) : (ls_loan){0};
}

/* Storing an empty stretch would dirty pages that a write leaves as holes. */
static ls_loan borrow_output(const part *p, ls_rect rect)
{
    ls_sink *sink = p->sweep->sink;
    const bool wanted = sink->lend && !p->came_out_empty && can_lend(p, rect);
    return wanted ? sink->lend(sink, rect.y, rect.height) : (ls_loan){0};
}

static const uint8_t *input_rows(const part *p)
{
    return p->lent_input.data ? p->lent_input.data : p->chunk;
}

static void count_input(const part *p, int64_t y, int64_t end)
{
    const ls_rect counted = rows_of(p->output, y, end);
    uint64_t population = 0;
    for (int64_t row = counted.y; row < counted.y + counted.height; row++) {
        const uint8_t *cells = input_rows(p) + (size_t)(row - y) * p->stride + (counted.x - p->input.x) / 8;
        const size_t last = ls_row_bytes(counted.width) - 1;
        /* A strip at a torus's seam has halo cells in its last byte. */
        population += ls_bits_count(cells, last) +
                      (uint64_t)__builtin_popcount(cells[last] & ls_last_byte_mask(counted.width));
    }
    p->sweep->populations[0] += population;
}

static lifesimd_status read_chunk(const part *p, int64_t y, int64_t end)
{
    const ls_sweep *sweep = p->sweep;
    ls_store *replay = sweep->replay;
    if (!replay)
        return read_rows(p, sweep->source, rows_of(p->input, y, end), y);
    const int64_t height = sweep->request->height;
    LS_TRY(read_rows(p, sweep->source, rows_of(p->input, y, ls_min(end, height)), y));
    const ls_rect kept = rows_of(p->input, y, ls_min(end, replay->sink.height));
    if (kept.height)
        LS_TRY(ls_workers_write(p->workers, &replay->sink, kept, p->chunk, p->stride));
    ls_rect again = rows_of(p->input, ls_max(y, height), end);
    again.y -= height;
    return read_rows(p, &replay->source, again, y - height);
}

/* Writes a rectangle from the chunk whose first row is y. */
static lifesimd_status write_chunk(const part *p, ls_rect done, int64_t y)
{
    const int64_t height = p->sweep->request->height;
    ls_rect piece = done;
    for (int64_t row = done.y; row < done.y + done.height; row += piece.height) {
        uint8_t *rows = p->chunk + (size_t)(row - y) * p->stride + (done.x - p->input.x) / 8;
        piece.y = ls_modulo(row, height);
        piece.height = ls_min(done.y + done.height - row, height - piece.y);
        if (done.width != p->input.width)
            ls_rows_clear_padding(rows, p->stride, done.width, piece.height);
        LS_TRY(ls_workers_write(p->workers, p->sweep->sink, piece, rows, p->stride));
    }
    return LIFESIMD_OK;
}

/* The chunk holds rows from y, `done` generations on. It comes out `depth` generations later and as many
 * halos further up. The rows to carry move from `carried` and the chunk to `to_carry`. */
static lifesimd_status run_stage(part *p, int64_t y, int64_t done, int32_t depth, const uint8_t *carried,
                                 uint8_t *to_carry)
{
    const ls_sweep *sweep = p->sweep;
    const int64_t rows = sweep->plan->chunk_rows;
    const int64_t halo = halo_of(sweep, depth);
    if (y + rows <= p->input.y || y - 2 * halo >= p->input.y + p->input.height)
        return LIFESIMD_OK;
    const ls_rect needed =
        rows_of(with_halo(sweep, p->output, sweep->depth - done - depth), y - halo, y - halo + rows);
    const uint8_t *src = done == 0 ? input_rows(p) : p->chunk;
    const bool in_loan = p->lent_output.data && done + depth == sweep->depth;
    const size_t chunk_bytes = (size_t)rows * p->stride;
    const size_t carried_bytes = 2 * (size_t)halo * p->stride;
    const size_t from_chunk = ls_min_u(chunk_bytes, carried_bytes);
    const size_t still_carried = carried_bytes - from_chunk;
    const ls_stage stage = {
        .step =
            {
                .src = src,
                .dst = in_loan ? p->lent_output.data : p->spare_chunk,
                .src_stride = p->stride,
                .dst_stride = p->stride,
                .src_y = y,
                .dst_y = in_loan ? needed.y : y - halo,
                .carried = carried + carried_bytes,
                .width = p->input.width,
                .live_top = p->input.y,
                .live_bottom = p->input.y + p->input.height,
                .wrap_columns = sweep->request->wrap_columns && p->output.width == sweep->request->width,
                .depth = depth,
                .count_when = ls_log_mask(sweep->log, sweep->generation + (uint64_t)done, depth),
                .counted = {p->output.x - p->input.x, p->output.y, p->output.width, p->output.height},
                .populations = sweep->populations + done + 1,
            },
        .rule = sweep->rule,
        .top = needed.y,
        .bottom = needed.y + needed.height,
        .copies = {{to_carry, carried + from_chunk, still_carried},
                   {to_carry + still_carried, src + chunk_bytes - from_chunk, from_chunk}},
        .board_cells = (double)sweep->request->width * (double)sweep->request->height,
    };
    uint8_t *const filled = p->spare_chunk;
    p->spare_chunk = p->chunk;
    p->chunk = filled;
    return ls_stage_run(p->workers, &stage);
}

/* There is one slot more than stages. Each stage fills the slot that the one before has just left. */
static lifesimd_status run_stages(part *p, int64_t y)
{
    const int64_t depth = p->sweep->depth;
    const int64_t stage_depth = p->sweep->plan->stage_depth;
    const int64_t slots = ls_divide_up(depth, stage_depth) + 1;
    const size_t slot_bytes = 2 * (size_t)halo_of(p->sweep, stage_depth) * p->stride;
    for (int64_t done = 0; done < depth; done += stage_depth) {
        uint8_t *to_carry = p->carried + (size_t)p->free_slot * slot_bytes;
        p->free_slot = (p->free_slot + 1) % slots;
        LS_TRY(run_stage(p, y - halo_of(p->sweep, done), done, (int32_t)ls_min(stage_depth, depth - done),
                         p->carried + (size_t)p->free_slot * slot_bytes, to_carry));
    }
    return LIFESIMD_OK;
}

/* Takes the rows from y on through every stage. The context keeps any failure. */
static lifesimd_status sweep_chunk(part *p, int64_t y)
{
    const ls_sweep *sweep = p->sweep;
    const int64_t end = y + sweep->plan->chunk_rows;
    const int64_t output_y = y - halo_of(sweep, sweep->depth);
    const ls_rect done = rows_of(p->output, output_y, output_y + sweep->plan->chunk_rows);
    p->lent_input = borrow_input(p, y, end);
    if (!p->lent_input.data)
        LS_TRY(read_chunk(p, y, end));
    if (ls_log_due(sweep->log, sweep->generation))
        count_input(p, y, end);
    p->lent_output = borrow_output(p, done);
    if (run_stages(p, y) == LIFESIMD_OK && done.height > 0 && sweep->sink->lend) {
        const uint8_t *rows =
            p->lent_output.data ? p->lent_output.data : p->chunk + (size_t)(done.y - output_y) * p->stride;
        p->came_out_empty = ls_bits_all_zero(rows, (size_t)done.height * p->stride);
    }
    if (p->lent_output.data && sweep->sink->see_filled)
        sweep->sink->see_filled(sweep->sink, &p->lent_output);
    ls_loan_return(&p->lent_input);
    ls_loan_return(&p->lent_output);
    LS_TRY(p->workers->ctx->status);
    return p->lent_output.data ? LIFESIMD_OK : write_chunk(p, done, output_y);
}

static lifesimd_status sweep_part(const ls_sweep *sweep, const ls_workers *workers, uint8_t *buffers,
                                  ls_rect output)
{
    const ls_plan *plan = sweep->plan;
    part p = {sweep, workers, output, with_halo(sweep, output, sweep->depth), .carried = buffers};
    p.stride = ls_row_bytes(p.input.width);
    p.chunk = buffers + (size_t)ls_plan_carried_rows(plan) * p.stride;
    p.spare_chunk = p.chunk + (size_t)plan->chunk_rows * p.stride;
    for (int64_t y = p.input.y; y - halo_of(sweep, sweep->depth) < output.y + output.height;
         y += plan->chunk_rows)
        LS_TRY(sweep_chunk(&p, y));
    return LIFESIMD_OK;
}

typedef struct {
    const ls_sweep *sweep;
    _Atomic int64_t taken;
} part_queue;

static void sweep_parts(void *argument, uint32_t worker)
{
    part_queue *queue = argument;
    const ls_sweep *sweep = queue->sweep;
    const ls_plan *plan = sweep->plan;
    const ls_rect board = {0, 0, sweep->request->width, sweep->request->height};
    const int64_t strips = ls_divide_up(board.width, plan->strip_width);
    ls_workers workers = sweep->workers;
    if (plan->independent) {
        workers.threads = 1;
        workers.workspaces += worker * workers.workspace_bytes;
    }
    uint8_t *buffers = sweep->buffers + worker * plan->sweeper_bytes;
    for (;;) {
        const int64_t index = queue->taken++;
        const ls_rect cell = {index % strips * plan->strip_width, index / strips * plan->band_rows,
                              plan->strip_width, plan->band_rows};
        if (cell.y >= board.height ||
            sweep_part(sweep, &workers, buffers, ls_rect_intersect(cell, board)) != LIFESIMD_OK)
            return;
    }
}

lifesimd_status ls_sweep_run(const ls_sweep *sweep)
{
    /* Starting the output one halo down makes the input start at row 0. */
    if (sweep->replay)
        return sweep_part(
            sweep, &sweep->workers, sweep->buffers,
            (ls_rect){0, halo_of(sweep, sweep->depth), sweep->request->width, sweep->request->height});
    part_queue queue = {sweep, 0};
    return ls_parallel(sweep->workers.ctx, sweep->plan->independent ? sweep->workers.threads : 1, sweep_parts,
                       &queue);
}
