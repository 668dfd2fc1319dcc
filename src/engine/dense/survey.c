#include "engine/dense/survey.h"

#include "base/bits.h"
#include "base/memory.h"
#include "board/tiles/tile.h"
#include "board/tiles/tilemap.h"
#include "rows/view.h"

enum {
    MOST_SAMPLES = 256,
    DECISIVE_SAMPLES = 12, /* If the first so many all change, the rest are not read. */
    DEPTH = 2,             /* What is the same after so many generations counts as settled. */
    LAST_DEPTH = 8,        /* What has not settled by then counts as lasting. */
    FADING_SHARE = 4,      /* A board fades if less than this share of its change is lasting. */
    STRIDE = LS_PATCH_SIDE / 8 + 2,
    SAMPLE_ROWS = LS_PATCH_SIDE + 2 * LAST_DEPTH,
    SAMPLE_BYTES = STRIDE * SAMPLE_ROWS,
};

typedef struct {
    uint32_t taken, live, changing;
    uint32_t surviving, lasting; /* The same two at the last depth. */
} samples;

/* A patch and its halo, with the patch's place among them. */
typedef struct {
    uint8_t cells[SAMPLE_BYTES];
    int64_t width, height;
    ls_rect patch;
} sample;

static bool is_live(const sample *self)
{
    const size_t stride = ls_row_bytes(self->width);
    const int64_t top = ls_max(self->patch.y - DEPTH, 0);
    const int64_t bottom = ls_min(self->patch.y + self->patch.height + DEPTH, self->height);
    return !ls_bits_all_zero(self->cells + (size_t)top * stride, (size_t)(bottom - top) * stride);
}

/* Moves the sample on by DEPTH generations, and says whether its patch has changed. */
static bool step_changes(const ls_stepper *stepper, const ls_rule *rule, sample *self)
{
    const sample before = *self;
    _Alignas(64) uint8_t workspace[8 * LS_KIB];
    const size_t stride = ls_row_bytes(self->width);
    ls_step step = ls_step_whole(self->cells, before.cells, stride, self->width, self->height, false, false);
    step.depth = DEPTH;
    for (int64_t i = 0; i < ls_strip_count(stepper->kernel, &step); i++)
        rule->family->step_panel(rule, stepper->kernel, &step, ls_strip_at(stepper->kernel, &step, i), 0,
                                 self->height, workspace, sizeof workspace);
    const ls_rect patch = self->patch;
    bool changed = false;
    for (int64_t row = patch.y; row < patch.y + patch.height; row++) {
        const size_t at = (size_t)row * stride + (size_t)patch.x / 8;
        changed |= memcmp(before.cells + at, self->cells + at, ls_row_bytes(patch.width)) != 0;
    }
    return changed;
}

/* Steps the tile-sized patch at x, y, counted from the corner of the rows. */
static void take_sample(const ls_stepper *stepper, const ls_world *world, ls_source *rows, int64_t x,
                        int64_t y, samples *seen)
{
    const ls_rect whole = {0, 0, rows->width, rows->height};
    const ls_rect patch =
        ls_light_cone(&world->rule, &world->grid, whole, (ls_rect){x, y, LS_PATCH_SIDE, LS_PATCH_SIDE}, 0);
    const ls_rect cone = ls_light_cone(&world->rule, &world->grid, whole, patch, LAST_DEPTH);
    if (ls_packed_bytes(cone.width, cone.height) > SAMPLE_BYTES)
        return;
    sample self = {
        {0}, cone.width, cone.height, {patch.x - cone.x, patch.y - cone.y, patch.width, patch.height}};
    ls_view view = ls_view_of(rows, cone, &world->grid);
    if (view.source.read(&view.source, (ls_rect){0, 0, cone.width, cone.height}, self.cells,
                         ls_row_bytes(cone.width)) != LIFESIMD_OK)
        return;
    seen->live += is_live(&self);
    bool changing = step_changes(stepper, &world->rule, &self);
    seen->changing += changing;
    for (int32_t depth = DEPTH; changing && depth < LAST_DEPTH; depth += DEPTH)
        changing = step_changes(stepper, &world->rule, &self);
    seen->surviving += is_live(&self);
    seen->lasting += changing;
}

static bool dies_down(samples seen)
{
    return FADING_SHARE * seen.lasting < seen.changing;
}

ls_activity ls_sample_rows(const ls_stepper *stepper, const ls_board *board)
{
    const ls_rect area = board->meta.area;
    ls_world world = board->meta.world;
    ls_source *rows = ls_board_cells(board, &ls_form_rows);
    int64_t height = rows->height;
    if (!rows->positional) {
        /* Cells would seem to die where the head is cut off, so no sample comes near that. */
        rows = rows->head;
        height = rows->height - SAMPLE_ROWS / 2;
        world.grid = ls_grid_dead;
        if (height <= 0)
            return (ls_activity){0};
    }
    const double cells = (double)(area.width + LS_TILE_SIDE) * (double)(area.height + LS_TILE_SIDE);
    const double tiles = cells / (LS_TILE_SIDE * LS_TILE_SIDE);
    samples seen = {0};
    do {
        /* Steps of two unrelated irrational shares of the sides cover the board evenly, however few. */
        seen.taken++;
        const double across = (double)(seen.taken * 0xc13fa9a9U) / 0x1p32;
        const double down = (double)(seen.taken * 0x91e10da5U) / 0x1p32;
        take_sample(stepper, &world, rows, (int64_t)(across * (double)area.width) / 8 * 8 - LS_PATCH_SIDE / 2,
                    (int64_t)(down * (double)height) - LS_PATCH_SIDE / 2, &seen);
    } while (seen.taken < MOST_SAMPLES && seen.taken < 4 * tiles && board->ctx->status == LIFESIMD_OK &&
             !(seen.taken == DECISIVE_SAMPLES && seen.changing == seen.taken && !dies_down(seen)));
    const double occupied = cells * seen.live / seen.taken;
    return (ls_activity){occupied, cells * seen.changing / seen.taken,
                         dies_down(seen) && ls_tiles_fit(board->ctx, tiles * seen.surviving / seen.taken)};
}
