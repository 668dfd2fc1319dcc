#include "engine/dense/survey.h"

#include "base/bits.h"
#include "base/memory.h"
#include "board/tiles/tile.h"
#include "rows/view.h"

enum {
    MOST_SAMPLES = 256,
    DECISIVE_SAMPLES = 12, /* If the first so many all change, the rest are not read. */
    DEPTH = 2,             /* What is the same after so many generations counts as settled. */
    STRIDE = LS_PATCH_SIDE / 8 + 2,
    SAMPLE_BYTES = STRIDE * (LS_PATCH_SIDE + 2 * DEPTH),
};

typedef struct {
    uint32_t taken, live, changing;
} samples;

/* Steps the tile-sized patch at x, y, counted from the corner of the rows. */
static void sample(const ls_stepper *stepper, const ls_board *board, int64_t x, int64_t y, samples *seen)
{
    const ls_world *world = &board->meta.world;
    ls_source *rows = ls_board_cells(board, &ls_form_rows);
    const ls_rect whole = {0, 0, rows->width, rows->height};
    const ls_rect patch =
        ls_light_cone(&world->rule, world->grid, whole, (ls_rect){x, y, LS_PATCH_SIDE, LS_PATCH_SIDE}, 0);
    const ls_rect cone = ls_light_cone(&world->rule, world->grid, whole, patch, DEPTH);
    if (ls_packed_bytes(cone.width, cone.height) > SAMPLE_BYTES)
        return;
    uint8_t before[SAMPLE_BYTES] = {0};
    uint8_t after[SAMPLE_BYTES] = {0};
    _Alignas(64) uint8_t workspace[8 * LS_KIB];
    ls_view view = ls_view_of(rows, cone, world->grid);
    const size_t stride = ls_row_bytes(cone.width);
    if (view.source.read(&view.source, (ls_rect){0, 0, cone.width, cone.height}, before, stride) !=
        LIFESIMD_OK)
        return;
    ls_step step = ls_step_whole(after, before, stride, cone.width, cone.height, false, false);
    step.depth = DEPTH;
    for (int64_t i = 0; i < ls_strip_count(stepper->kernel, &step); i++)
        world->rule.family->step_panel(&world->rule, stepper->kernel, &step,
                                       ls_strip_at(stepper->kernel, &step, i), 0, cone.height, workspace,
                                       sizeof workspace);
    bool changing = false;
    for (int64_t row = patch.y - cone.y; row < patch.y - cone.y + patch.height; row++) {
        const size_t at = (size_t)row * stride + (size_t)(patch.x - cone.x) / 8;
        changing |= memcmp(before + at, after + at, ls_row_bytes(patch.width)) != 0;
    }
    seen->live += !ls_bits_all_zero(before, sizeof before);
    seen->changing += changing;
}

ls_activity ls_sample_rows(const ls_stepper *stepper, const ls_board *board)
{
    const ls_rect area = board->meta.area;
    const double cells = (double)(area.width + LS_TILE_SIDE) * (double)(area.height + LS_TILE_SIDE);
    const double tiles = cells / (LS_TILE_SIDE * LS_TILE_SIDE);
    samples seen = {0};
    do {
        /* Steps of two unrelated irrational shares of the sides cover the board evenly, however few. */
        seen.taken++;
        const double across = (double)(seen.taken * 0xc13fa9a9U) / 0x1p32;
        const double down = (double)(seen.taken * 0x91e10da5U) / 0x1p32;
        sample(stepper, board, (int64_t)(across * (double)area.width) / 8 * 8 - LS_PATCH_SIDE / 2,
               (int64_t)(down * (double)area.height) - LS_PATCH_SIDE / 2, &seen);
    } while (seen.taken < MOST_SAMPLES && seen.taken < 4 * tiles && board->ctx->status == LIFESIMD_OK &&
             !(seen.taken == DECISIVE_SAMPLES && seen.changing == seen.taken));
    const double occupied = cells * seen.live / seen.taken;
    return (ls_activity){occupied, cells * seen.changing / seen.taken, ls_move_cost(area, occupied)};
}
