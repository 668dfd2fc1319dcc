#include "engine/snapshot.h"

#include "base/memory.h"
#include "rows/store.h"
#include "rows/view.h"

enum { LARGEST_CONE_SHARE = 4 };

lifesimd_status ls_board_read(const ls_board *board, ls_rect window, ls_sink *sink)
{
    if (window.width == 0 || window.height == 0)
        return LIFESIMD_OK;
    const bool torus = board->meta.world.grid == &ls_grid_torus;
    const bool wraps = torus && !ls_rect_equal(window, ls_rect_intersect(window, board->meta.area));
    const ls_rect covered = board->tiles && !wraps ? window : board->meta.area;
    ls_source *source = board->source;
    if (board->tiles)
        LS_TRY(ls_tilemap_source(board->tiles, covered, &source));
    else if (ls_rect_holds(window, covered))
        ls_count_pass(source);
    const ls_rect part = {window.x - covered.x, window.y - covered.y, window.width, window.height};
    ls_view view = ls_view_of(source, part, board->meta.world.grid);
    const lifesimd_status status =
        ls_source_copy(ls_rect_equal(window, covered) ? source : &view.source, sink, 0);
    ls_source_close(board->tiles ? source : NULL);
    return status;
}

lifesimd_status ls_board_population(const ls_board *board, uint64_t *population)
{
    if (board->tiles) {
        *population = ls_tilemap_population(board->tiles);
        return LIFESIMD_OK;
    }
    ls_count_pass(board->source);
    return ls_source_population(board->source, population);
}

lifesimd_status ls_window_population(const ls_board *board, ls_rect window, uint64_t *population)
{
    ls_counter count = ls_counter_of(board->ctx, window.width, window.height, NULL);
    LS_TRY(ls_board_read(board, window, &count.sink));
    *population = count.population;
    return LIFESIMD_OK;
}

/* The engine steps a store in place only if it can see that it is one. */
typedef struct {
    ls_source source;
    ls_source *inner;
} shared_rows;

static lifesimd_status read_shared(ls_source *source, ls_rect rect, uint8_t *rows, size_t stride)
{
    ls_source *inner = ((shared_rows *)source)->inner;
    return inner->read(inner, rect, rows, stride);
}

static lifesimd_status next_shared(ls_source *source, ls_rect *span)
{
    ls_source *inner = ((shared_rows *)source)->inner;
    return inner->next_live(inner, span);
}

static void close_shared(ls_source *source)
{
    ls_free(source->ctx, source);
}

static lifesimd_status share_rows(ls_source *inner, ls_source **source)
{
    shared_rows *self = ls_alloc(inner->ctx, sizeof *self);
    if (!self)
        return LIFESIMD_ENOMEM;
    *self = (shared_rows){*inner, inner};
    self->source.read = read_shared;
    self->source.next_live = inner->next_live ? next_shared : NULL;
    self->source.close = close_shared;
    *source = &self->source;
    return LIFESIMD_OK;
}

static lifesimd_status add_cells(void *map, int64_t x, int64_t y, uint64_t cells)
{
    return ls_tilemap_add_cells(map, x, y, cells);
}

lifesimd_status ls_board_branch(const ls_board *board, ls_board *branch)
{
    *branch = (ls_board){.ctx = board->ctx, .meta = board->meta};
    branch->meta.comments = NULL;
    if (board->source)
        return share_rows(board->source, &branch->source);
    LS_TRY(ls_tilemap_new(board->ctx, &branch->tiles));
    return ls_tilemap_each(board->tiles, add_cells, branch->tiles);
}

lifesimd_status ls_board_keep(ls_board *board, ls_board *kept)
{
    LS_TRY(ls_board_branch(board, kept));
    /* Tiles were copied, and the old ones know which of them sleep. */
    ls_source *own = board->source;
    board->source = kept->source;
    kept->source = own;
    return LIFESIMD_OK;
}

void ls_board_take(ls_board *board, ls_board *other)
{
    const ls_board old = *board;
    board->source = other->source;
    board->tiles = other->tiles;
    board->meta.area = other->meta.area;
    board->meta.generation = other->meta.generation;
    other->source = old.source;
    other->tiles = old.tiles;
    ls_board_close(other);
}

static uint64_t held_bytes(const ls_board *board)
{
    if (board->tiles)
        return ls_tilemap_bytes(board->tiles);
    const ls_source *source = board->source;
    return source->next_live ? source->live_bytes : ls_packed_bytes(source->width, source->height);
}

ls_rect ls_cone_rect(const ls_board *board, uint64_t generations, ls_rect window)
{
    const ls_world *world = &board->meta.world;
    const ls_rect rect = ls_light_cone(&world->rule, world->grid, board->meta.area, window, generations);
    return ls_packed_bytes(rect.width, rect.height) > held_bytes(board) / LARGEST_CONE_SHARE ? (ls_rect){0}
                                                                                             : rect;
}

lifesimd_status ls_board_cone(const ls_board *board, uint64_t generations, ls_rect *window, ls_board *cone)
{
    *cone = (ls_board){0};
    const ls_rect rect = ls_cone_rect(board, generations, *window);
    if (rect.width == 0)
        return LIFESIMD_OK;
    ls_store *store = NULL;
    LS_TRY(ls_store_open(board->ctx, rect.width, rect.height, &store));
    const ls_meta meta = {.area = {0, 0, rect.width, rect.height},
                          .world = {board->meta.world.rule, &ls_grid_dead},
                          .generation = board->meta.generation};
    *cone = (ls_board){board->ctx, meta, .source = &store->source};
    window->x -= rect.x;
    window->y -= rect.y;
    return ls_board_read(board, rect, &store->sink);
}
