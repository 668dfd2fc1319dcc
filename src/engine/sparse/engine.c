/* The sparse engine as a row of the table: what it refuses, what it costs, and its turns. */
#include "engine/engine.h"

#include "board/copy.h"
#include "board/tiles/tile.h"
#include "engine/sparse/sparse.h"

#define VISIT_COST 5e3        /* Under Life. */
#define OTHER_RULE_FACTOR 1.5 /* Other rules slow tiles down more than rows. */
#define SEAM_FACTOR 8.0       /* A visit that looks across a torus's seam costs so many more. */
#define TILE_CELLS ((double)LS_TILE_SIDE * LS_TILE_SIDE)

enum {
    LEAST_TURN_VISITS = 4096,
    /* Between populations this far apart, counting every tile once costs less than counting each visit. */
    RARE_POPULATIONS = 512,
};

static ls_refusal refusal(const ls_board *board)
{
    const ls_world *world = &board->meta.world;
    const char *why = NULL;
    if (world->rule.reach > 1)
        why = LS_RANGE_REFUSAL;
    else if (ls_grid_is_askew(&world->grid))
        why = "cannot run a shifted torus, a Klein bottle, a cross-surface or a sphere; leave out --engine";
    else if (world->rule.has_b0)
        why = "cannot run a B0 rule, under which empty space does not stay empty; leave out --engine";
    return (ls_refusal){LIFESIMD_EUNSUPPORTED, .why = why};
}

/* Only a map that has been stepped since its last edit knows which tiles sleep. */
static bool survey(ls_outlook *outlook)
{
    const ls_board *board = outlook->board;
    const ls_tilemap *map = ls_board_cells(board, &ls_form_tiles);
    const double occupied = map->count * TILE_CELLS;
    outlook->activity = (ls_activity){occupied, (double)ls_sparse_awake(map) * TILE_CELLS, .fades = false};
    return !map->edited && outlook->due_for_review;
}

/* About how many images of the board a halo meets along an axis, with the board itself. */
static double images(ls_axis axis, int64_t size)
{
    return axis == LS_AXIS_JOINED ? 1 + 2.0 * LS_PATCH_SIDE / (double)size : 1;
}

static ls_estimate estimate(const ls_outlook *outlook)
{
    const ls_board *board = outlook->board;
    const ls_meta *meta = &board->meta;
    double visit = VISIT_COST * (ls_rule_is_life(&meta->world.rule) ? 1 : OTHER_RULE_FACTOR);
    visit *= 1 + SEAM_FACTOR * (images(meta->world.grid.x, meta->area.width) *
                                    images(meta->world.grid.y, meta->area.height) -
                                1);
    const double new_tiles =
        ls_board_form(board) == &ls_form_tiles ? 0 : outlook->activity.occupied_cells / TILE_CELLS;
    /* The half is for the lists of tiles, and the tiles round them. */
    const double needed_bytes = 1.5 * new_tiles * sizeof(ls_tile);
    return (ls_estimate){
        .summary = ls_grid_is_plane(&meta->world.grid) ? LS_PLANE_ENGINES
                                                       : "sparse or dense, as the pattern changes",
        .cost = outlook->activity.changing_cells / TILE_CELLS * visit /
                (double)ls_min_u(ls_max_u(outlook->interval, 1), LS_SPARSE_DEPTH),
        .fits = ls_tiles_fit(board->ctx, new_tiles),
        .grows = true,
        .threads = board->ctx->threads,
        .passes = 1,
        .memory_bytes = needed_bytes < 0x1p64 ? (uint64_t)needed_bytes : UINT64_MAX,
    };
}

typedef struct {
    ls_population_log *log;
    uint64_t zero; /* The board's generation when the sparse run's own count is 0. */
} log_link;

static lifesimd_status record(void *user, uint64_t generation, uint64_t population)
{
    const log_link *link = user;
    return ls_log_record(link->log, link->zero + generation, population);
}

/* Sets a run to report the regular populations, and returns how far it may go before another is due. */
static uint64_t follow_log(ls_sparse_run *run, log_link *link, uint64_t generation)
{
    const ls_population_log *log = link->log;
    const uint64_t to_last = generation < log->last ? log->last - generation : UINT64_MAX;
    const uint64_t past = (generation - log->first) % log->every;
    if (log->every >= RARE_POPULATIONS)
        return ls_log_distance(log, generation);
    link->zero = generation - past;
    run->generation = past;
    run->every = log->every;
    run->report = record;
    run->user = link;
    return to_last;
}

static lifesimd_status run_turn(ls_stepper *stepper, ls_board *board, ls_turn *turn)
{
    LS_TRY(ls_log_board(stepper->log, board));
    ls_tilemap *map = ls_board_cells(board, &ls_form_tiles);
    ls_meta *meta = &board->meta;
    /* The first turn ends as soon as it is known which tiles sleep. Later ones are longer, as each ends with
     * a look at every tile. */
    ls_sparse_run run = {stepper->kernel, &meta->world, meta->area.width, meta->area.height,
                         .pause_at =
                             LEAST_TURN_VISITS + ((uint64_t)map->count << ls_min_u(2 + 2 * turn->number, 8))};
    log_link link = {stepper->log, 0};
    const uint64_t generations =
        ls_min_u(turn->generations, link.log ? follow_log(&run, &link, meta->generation) : UINT64_MAX);
    const uint64_t start = run.generation;
    ls_tilemap_limit(map, turn->most_bytes);
    const lifesimd_status status = ls_sparse_advance(map, &run, start + generations);
    turn->outgrown = ls_tilemap_lift_limit(map);
    meta->generation += run.generation - start;
    LS_TRY(ls_board_hold(board));
    return turn->outgrown ? board->ctx->status : status;
}

const ls_engine ls_engine_sparse = {"sparse", &ls_form_tiles, refusal, survey, estimate, .run = run_turn};
