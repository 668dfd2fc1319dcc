/* The cost of each engine, in the time that the dense one takes to update a cell. */
#include "engine/choice.h"

#include "base/bits.h"
#include "base/memory.h"
#include "board/tiles/tile.h"
#include "engine/sparse/edges.h"
#include "engine/sparse/sparse.h"
#include "rows/store.h"
#include "rows/view.h"

#define VISIT_COST 5e3        /* Under Life. */
#define OTHER_RULE_FACTOR 1.5 /* Other rules slow tiles down more than rows. */
#define SEAM_FACTOR 8.0       /* A visit that looks across a torus's seam. */
#define TILE_MOVE_COST 8e4    /* Making a tile from rows and its first visits, or the way back. */
#define CELL_MOVE_COST 10.0   /* Loading and storing the whole board. */
#define DENSE_CALL_COST 1e6
#define MARGIN 1.2 /* The estimates are rough, and a board must not go to and fro. */

#define LEAST_LEG_COST 4e9 /* Beside this, ending a leg and sampling cost nothing. */
#define LEAST_SAMPLED_COST 1e9
#define LARGEST_ROWS_BYTES (1024 * LS_GIB) /* Beyond this, the dense engine is no way out. */

enum {
    NARROWEST_STRIP = 1024, /* The dense kernel takes no less time over fewer columns, */
    STAGE_HALO_ROWS = 32,   /* and steps about this many rows beyond a torus. */
    LEAST_LEG = 1024,
    LEAST_LEG_VISITS = 4096,
    LEAST_PLANE_LEG = 32,
    PLANE_LEGS_PER_SIDE = 32, /* Each leg pads the plane by its length. */
    LEAST_SAMPLED_GENERATIONS = 256,
    SAMPLES = 256,
    DECISIVE_SAMPLES = 12, /* If the first so many all change, the rest are not read. */
    SAMPLE_DEPTH = 2,
    SAMPLE_STRIDE = LS_PATCH_SIDE / 8 + 2,
    SAMPLE_BYTES = SAMPLE_STRIDE * (LS_PATCH_SIDE + 2 * SAMPLE_DEPTH),
};

static uint64_t rows_bytes(ls_rect area)
{
    return ls_packed_bytes(area.width, area.height);
}

static int64_t plane_leg(ls_rect area)
{
    return ls_max(LEAST_PLANE_LEG, ls_min(area.width, area.height) / PLANE_LEGS_PER_SIDE) / 8 * 8;
}

static double cells_stepped(ls_rect area)
{
    return (double)ls_max(area.width, NARROWEST_STRIP) * (double)(area.height + STAGE_HALO_ROWS);
}

/* These two are for one generation. */
static double dense_cost(const ls_board *board, ls_rect area, ls_outlook outlook)
{
    double leg = (double)outlook.per_call;
    double moves = 1;
    if (ls_on_plane(board)) {
        const int64_t pad = (int64_t)ls_min_u((uint64_t)plane_leg(area), outlook.per_call);
        area.width += 2 * pad;
        area.height += 2 * pad;
        leg = (double)pad;
        moves = 3;
    }
    return cells_stepped(area) * (1 + moves * CELL_MOVE_COST / leg) + DENSE_CALL_COST / leg;
}

static double sparse_cost(const ls_board *board, double awake, ls_outlook outlook)
{
    double visit = VISIT_COST * (ls_rule_is_life(&board->meta.world.rule) ? 1 : OTHER_RULE_FACTOR);
    if (board->meta.world.grid == &ls_grid_torus) {
        /* About how many images of the board a halo meets, beside the board itself. */
        const double across = 1 + 2.0 * LS_PATCH_SIDE / (double)board->meta.area.width;
        const double down = 1 + 2.0 * LS_PATCH_SIDE / (double)board->meta.area.height;
        visit *= 1 + SEAM_FACTOR * (across * down - 1);
    }
    return awake * visit / (double)ls_min_u(outlook.per_call, LS_SPARSE_DEPTH);
}

static double move_cost(ls_rect area, double tiles)
{
    return tiles * TILE_MOVE_COST + cells_stepped(area) * CELL_MOVE_COST;
}

static bool fits_as_rows(const ls_board *board)
{
    const bool held = ls_store_behind(ls_board_rows(board));
    return rows_bytes(board->meta.area) <= ls_budget_left(board->ctx) / (held ? 1 : 3);
}

/* The rest of the budget is for the schedule, the list of tiles in reading order, and rows on their way out.
 */
uint64_t ls_tile_allowance(const ls_board *board)
{
    if (ls_on_plane(board) || rows_bytes(board->meta.area) > LARGEST_ROWS_BYTES)
        return UINT64_MAX;
    const uint64_t taken = ls_board_tiles(board) ? ls_tilemap_bytes(ls_board_tiles(board)) : 0;
    return ls_max_u(LS_MIB, (ls_budget_left(board->ctx) + taken) / 3 * 2);
}

uint64_t ls_dense_leg(const ls_board *board, uint64_t so_far, uint64_t left)
{
    const ls_rect area = board->meta.area;
    if (ls_on_plane(board))
        return ls_min_u(left, (uint64_t)plane_leg(area));
    if (!fits_as_rows(board) || board->meta.world.rule.has_b0)
        return left;
    const uint64_t leg =
        ls_max_u(ls_max_u(LEAST_LEG, so_far / 4), (uint64_t)(LEAST_LEG_COST / cells_stepped(area))) /
        LS_MAX_DEPTH * LS_MAX_DEPTH;
    return left / 2 < leg ? left : leg;
}

/* The first leg ends as soon as it is known which tiles sleep. A review may read every tile. */
uint64_t ls_sparse_leg(const ls_board *board, uint64_t legs)
{
    return LEAST_LEG_VISITS + ((uint64_t)ls_board_tiles(board)->count << ls_min_u(2 + 2 * legs, 8));
}

typedef struct {
    uint32_t taken, live, changing;
} samples;

/* Steps the patch at x, y twice, to see whether its tile would sleep. */
static void sample(const ls_engine *engine, const ls_board *board, int64_t x, int64_t y, samples *seen)
{
    ls_rect patch = {x, y, LS_PATCH_SIDE, LS_PATCH_SIDE};
    ls_rect around = {x - 8, y - SAMPLE_DEPTH, 8 * SAMPLE_STRIDE, LS_PATCH_SIDE + 2 * SAMPLE_DEPTH};
    if (board->meta.world.grid == &ls_grid_dead) {
        patch = ls_rect_intersect(patch, board->meta.area);
        around = ls_rect_intersect(around, board->meta.area);
    }
    uint8_t before[SAMPLE_BYTES] = {0};
    uint8_t after[SAMPLE_BYTES] = {0};
    _Alignas(64) uint8_t workspace[8 * LS_KIB];
    ls_view view = ls_view_of(ls_board_rows(board), around, board->meta.world.grid);
    if (view.source.read(&view.source, (ls_rect){0, 0, around.width, around.height}, before, SAMPLE_STRIDE) !=
        LIFESIMD_OK)
        return;
    ls_step step = ls_step_whole(after, before, SAMPLE_STRIDE, around.width, around.height, false, false);
    step.rule = board->meta.world.rule.counts;
    step.depth = SAMPLE_DEPTH;
    for (int64_t i = 0; i < ls_strip_count(engine->kernel, &step); i++)
        engine->kernel->panel(&step, ls_strip_at(engine->kernel, &step, i), 0, around.height, workspace,
                              sizeof workspace);
    bool changing = false;
    for (int64_t row = patch.y - around.y; row < patch.y - around.y + patch.height; row++) {
        const int64_t at = row * SAMPLE_STRIDE + (patch.x - around.x) / 8;
        changing |= memcmp(before + at, after + at, ls_row_bytes(patch.width)) != 0;
    }
    seen->live += !ls_bits_all_zero(before, sizeof before);
    seen->changing += changing;
}

/* Steps of two unrelated irrational shares of the sides cover the board evenly, however soon they stop. */
static samples take_samples(const ls_engine *engine, const ls_board *board, double tiles)
{
    const uint64_t width = (uint64_t)ls_board_rows(board)->width;
    const uint64_t height = (uint64_t)ls_board_rows(board)->height;
    samples seen = {0};
    while (seen.taken < SAMPLES && seen.taken < 4 * tiles && engine->ctx->status == LIFESIMD_OK) {
        seen.taken++;
        const double across = (double)(seen.taken * 0xc13fa9a9U) / 0x1p32;
        const double down = (double)(seen.taken * 0x91e10da5U) / 0x1p32;
        sample(engine, board, (int64_t)(across * (double)width) / 8 * 8 - LS_PATCH_SIDE / 2,
               (int64_t)(down * (double)height) - LS_PATCH_SIDE / 2, &seen);
        if (seen.taken == DECISIVE_SAMPLES && seen.changing == seen.taken)
            break;
    }
    return seen;
}

static ls_rect padded_for_leg(ls_rect area)
{
    const int64_t pad = plane_leg(area);
    return (ls_rect){area.x - pad, area.y - pad, area.width + 2 * pad, area.height + 2 * pad};
}

/* The plane stays in memory, where a leg holds it up to three times. */
static bool can_pad(const ls_board *board, ls_rect area)
{
    const ls_rect padded = padded_for_leg(area);
    const uint64_t room = ls_budget_left(board->ctx);
    return room >= LS_MIB && rows_bytes(padded) <= room / 3 && ls_rect_holds(LS_PLANE, padded);
}

uint64_t ls_plane_bytes(const ls_engine *engine, const ls_board *board)
{
    const ls_rect area = board->meta.area;
    if (!ls_on_plane(board) || ls_source_is_sparse(ls_board_rows(board)) || can_pad(board, area))
        return 0;
    const samples seen = take_samples(engine, board, SAMPLES);
    /* One copy is the board itself, beside the three that can_pad asks for. */
    return 2 * seen.live > seen.taken ? ls_multiply_saturated(rows_bytes(padded_for_leg(area)), 4) : 0;
}

bool ls_tiles_pay(const ls_engine *engine, const ls_board *board, ls_outlook outlook)
{
    const ls_rect area = board->meta.area;
    if (board->meta.world.rule.has_b0 || !ls_board_rows(board)->positional)
        return false;
    if (ls_source_is_sparse(ls_board_rows(board)) || (ls_on_plane(board) && !can_pad(board, area)))
        return true;
    const double generations = (double)outlook.generations;
    const double dense = dense_cost(board, area, outlook);
    if (!ls_on_plane(board) &&
        (generations < LEAST_SAMPLED_GENERATIONS || dense * generations < LEAST_SAMPLED_COST))
        return false;
    const double all = ((double)area.width / LS_TILE_SIDE + 1) * ((double)area.height / LS_TILE_SIDE + 1);
    const samples seen = take_samples(engine, board, all);
    if (engine->ctx->status != LIFESIMD_OK)
        return false;
    const double tiles = all * seen.live / seen.taken;
    const double saving = dense - MARGIN * sparse_cost(board, all * seen.changing / seen.taken, outlook);
    const double room = (double)ls_max_u(LS_MIB, ls_budget_left(engine->ctx)) / 2;
    return saving * generations > move_cost(area, tiles) && tiles * sizeof(ls_tile) < room;
}

bool ls_rows_pay(const ls_board *board, ls_outlook outlook)
{
    const double tiles = ls_board_tiles(board)->count;
    const double sparse = sparse_cost(board, (double)ls_sparse_awake(ls_board_tiles(board)), outlook);
    /* Finding the plane's extent means reading every tile, so first ask whether any extent could do. */
    if (outlook.generations == 0 || (ls_on_plane(board) && sparse < tiles * LS_TILE_SIDE * LS_TILE_SIDE))
        return false;
    const ls_rect area = ls_on_plane(board) ? ls_tilemap_bounds(ls_board_tiles(board)) : board->meta.area;
    if (area.width == 0 ||
        !(ls_on_plane(board) ? can_pad(board, area) : rows_bytes(area) <= ls_budget_left(board->ctx) / 2))
        return false;
    const double saving = sparse - MARGIN * dense_cost(board, area, outlook);
    return saving * (double)outlook.generations > move_cost(area, tiles);
}
