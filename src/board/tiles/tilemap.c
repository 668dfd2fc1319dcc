/* Putting cells into a tile map, and measuring it. */
#include "board/tiles/tilemap.h"

#include "base/bits.h"
#include "base/memory.h"
#include "board/tiles/tile.h"

enum { POLL_CELLS = 1 << 22, MANY_TILES = 256 };

static bool within_reach(int64_t coordinate)
{
    return coordinate >= -LS_MAX_COORDINATE && coordinate <= LS_MAX_COORDINATE;
}

/* Whether the cells from start + first to start + last are. */
static bool span_within_reach(int64_t start, int64_t first, int64_t last)
{
    return !__builtin_add_overflow(start, first, &first) && !__builtin_add_overflow(start, last, &last) &&
           within_reach(first) && within_reach(last);
}

/* In reading order the tile is mostly the last one or the next, which spares the hash table. */
static lifesimd_status tile_to_edit(ls_tilemap *map, int64_t column, int64_t row, ls_tile **found)
{
    const ls_tile *last = ls_tile_at(map, map->last_edited);
    const bool same_row = map->last_edited && last->row == row;
    if (same_row && last->column + 1 == column && last->links[0][LS_BESIDE])
        map->last_edited = last->links[0][LS_BESIDE];
    else if (!same_row || last->column != column)
        LS_TRY(ls_tile_make(map, column, row, &map->last_edited));
    *found = ls_tile_at(map, map->last_edited);
    return LIFESIMD_OK;
}

lifesimd_status ls_tilemap_add_cells(ls_tilemap *map, int64_t x, int64_t y, uint64_t cells)
{
    if (!cells)
        return LIFESIMD_OK;
    if (!within_reach(y) || !span_within_reach(x, __builtin_clzll(cells), 63 - __builtin_ctzll(cells)))
        return ls_refuse_far_cell(map->ctx);
    map->edited = true;
    const ls_rect first = ls_tile_rect(map, 0, 0, map->phase);
    const int64_t row = ls_tile_of(y - first.y);
    const int64_t place = y - first.y - row * LS_TILE_SIDE;
    int64_t column = ls_tile_of(x - first.x);
    for (int64_t skip = x - first.x - column * LS_TILE_SIDE; cells; column++, skip = 0) {
        const uint32_t piece = (uint32_t)(cells >> (32 + LS_TILE_HALO + skip)) & LS_TILE_ROW_MASK;
        cells <<= LS_TILE_SIDE - skip;
        if (!piece)
            continue;
        ls_tile *tile = NULL;
        LS_TRY(tile_to_edit(map, column, row, &tile));
        tile->cells[map->phase][place] |= piece;
    }
    return LIFESIMD_OK;
}

/* Adds some rows of a tile, moved right by so many cells, to another tile from row `top` on. */
static lifesimd_status add_part(ls_tilemap *map, int64_t column, int64_t row, size_t top,
                                const uint32_t *rows, size_t count, int32_t right)
{
    const int32_t left = -right;
    ls_four_rows moved[LS_TILE_SIDE / 4];
    ls_four_rows any = {0};
    for (size_t i = 0; i < count / 4; i++) {
        const ls_four_rows four = ((const ls_four_rows *)rows)[i];
        any |= moved[i] = (right > 0 ? four >> right : four << left) & LS_TILE_ROW_MASK;
    }
    if (!ls_union_of(any))
        return LIFESIMD_OK;
    ls_tile_id id = 0;
    LS_TRY(ls_tile_make(map, column, row, &id));
    for (size_t i = 0; i < count / 4; i++)
        ((ls_four_rows *)&ls_tile_at(map, id)->cells[map->phase][top])[i] |= moved[i];
    return LIFESIMD_OK;
}

lifesimd_status ls_tilemap_add_map(ls_tilemap *to, const ls_tilemap *from)
{
    /* A tile of the other phase starts so far into one of this, and reaches on into three more. */
    const int64_t back = to->phase > from->phase;
    const size_t offset = back ? LS_TILE_SIDE - LS_TILE_HALO : to->phase < from->phase ? LS_TILE_HALO : 0;
    const size_t upper_rows = LS_TILE_SIDE - offset;
    to->edited = true;
    for (ls_tile_id id = 1; id < from->first_unused; id++) {
        const ls_tile *tile = ls_tile_at(from, id);
        const uint32_t *rows = tile->cells[from->phase];
        if (!ls_tile_columns(tile, from->phase))
            continue;
        for (int32_t i = 0; i < 2; i++) {
            const int32_t right = (int32_t)offset - i * LS_TILE_SIDE;
            LS_TRY(add_part(to, tile->column - back + i, tile->row - back, offset, rows, upper_rows, right));
            LS_TRY(add_part(to, tile->column - back + i, tile->row - back + 1, 0, rows + upper_rows, offset,
                            right));
        }
    }
    return LIFESIMD_OK;
}

lifesimd_status ls_tilemap_add_run(ls_tilemap *map, int64_t x, int64_t y, int64_t length)
{
    if (length <= 0)
        return LIFESIMD_OK;
    if (!within_reach(y) || !span_within_reach(x, 0, length - 1))
        return ls_refuse_far_cell(map->ctx);
    if (length / LS_TILE_SIDE > map->capacity)
        LS_TRY(ls_tiles_afford(map, (uint64_t)(length / LS_TILE_SIDE - map->capacity)));
    for (int64_t done = 0; done < length; done += 64) {
        if (done % POLL_CELLS == 64)
            LS_TRY(ls_poll(map->ctx));
        LS_TRY(ls_tilemap_add_cells(map, x + done, y, UINT64_MAX << (64 - ls_min(64, length - done))));
    }
    return LIFESIMD_OK;
}

lifesimd_status ls_tilemap_translate(ls_tilemap *map, int64_t dx, int64_t dy)
{
    const ls_rect bounds = ls_tilemap_bounds(map);
    if (bounds.width == 0)
        return LIFESIMD_OK;
    if (!span_within_reach(dx, bounds.x, bounds.x + bounds.width - 1) ||
        !span_within_reach(dy, bounds.y, bounds.y + bounds.height - 1))
        return ls_refuse_far_cell(map->ctx);
    map->x += dx;
    map->y += dy;
    map->edited = true;
    return LIFESIMD_OK;
}

/* Along one axis, from the first live cell to just past the last. */
typedef struct {
    int64_t from, to;
} extent;

/* `lines` is laid out as a row, and the tile starts at `start`. Whether it is 0 could not be predicted. */
static extent widen(extent old, int64_t start, uint32_t lines)
{
    const int64_t away = (int64_t)!lines << 62;
    return (extent){ls_min(old.from, start - LS_TILE_HALO + __builtin_clz(lines | 1) + away),
                    ls_max(old.to, start - LS_TILE_HALO + 32 - __builtin_ctz(lines | 1U << 31) - away)};
}

static const extent no_extent = {INT64_MAX, INT64_MIN};

static ls_rect rect_of(extent across, extent down)
{
    return across.from < across.to
               ? (ls_rect){across.from, down.from, across.to - across.from, down.to - down.from}
               : (ls_rect){0};
}

ls_rect ls_tile_bounds(const ls_tilemap *map, const ls_tile *tile)
{
    const ls_rect rect = ls_tile_rect(map, tile->column, tile->row, map->phase);
    return rect_of(widen(no_extent, rect.x, ls_tile_columns(tile, map->phase)),
                   widen(no_extent, rect.y, ls_tile_rows(tile, map->phase)));
}

/* In a large map, it pays to pass over the tiles that cannot matter. */
ls_rect ls_tilemap_bounds(const ls_tilemap *map)
{
    extent across = no_extent;
    extent down = no_extent;
    for (ls_tile_id id = 1; id < map->first_unused; id++) {
        const ls_tile *tile = ls_tile_at(map, id);
        const ls_rect rect = ls_tile_rect(map, tile->column, tile->row, map->phase);
        if (id > MANY_TILES && rect.x >= across.from && rect.y >= down.from &&
            rect.x + rect.width <= across.to && rect.y + rect.height <= down.to)
            continue;
        across = widen(across, rect.x, ls_tile_columns(tile, map->phase));
        down = widen(down, rect.y, ls_tile_rows(tile, map->phase));
    }
    return rect_of(across, down);
}

uint64_t ls_tilemap_population(const ls_tilemap *map)
{
    uint64_t population = 0;
    for (ls_tile_id id = 1; id < map->first_unused; id++) {
        const ls_tile *tile = ls_tile_at(map, id);
        ls_four_rows bytes = {0}; /* Each holds at most 8 * LS_TILE_SIDE / 4. */
        for (size_t y = 0; y < LS_TILE_SIDE; y += 4) {
            ls_four_rows sums = *(const ls_four_rows *)&tile->cells[map->phase][y];
            sums -= sums >> 1 & 0x55555555U;
            sums = (sums & 0x33333333U) + (sums >> 2 & 0x33333333U);
            bytes += (sums + (sums >> 4)) & 0x0f0f0f0fU;
        }
        const uint32_t four = bytes[0] + bytes[1] + bytes[2] + bytes[3];
        population += ((four & 0x00ff00ffU) + (four >> 8 & 0x00ff00ffU)) * 0x10001U >> 16;
    }
    return population;
}

bool ls_tiles_fit(const ls_context *ctx, double tiles)
{
    return tiles * sizeof(ls_tile) < (double)ls_max_u(LS_MIB, ls_budget_left(ctx)) / 2;
}

lifesimd_status ls_tilemap_each(const ls_tilemap *map, ls_cells_fn *take, void *user)
{
    for (ls_tile_id id = 1; id < map->first_unused; id++) {
        const ls_tile *tile = ls_tile_at(map, id);
        const ls_rect rect = ls_tile_rect(map, tile->column, tile->row, map->phase);
        for (uint32_t live_rows = ls_tile_rows(tile, map->phase) << LS_TILE_HALO; live_rows;) {
            const int y = __builtin_clz(live_rows);
            live_rows ^= 0x80000000U >> y;
            LS_TRY(
                take(user, rect.x, rect.y + y, (uint64_t)tile->cells[map->phase][y] << (32 + LS_TILE_HALO)));
        }
        if (id % LS_SLAB_TILES == 0)
            LS_TRY(ls_poll(map->ctx));
    }
    return LIFESIMD_OK;
}

static lifesimd_status add_rows(ls_sink *sink, ls_rect rect, const uint8_t *rows, size_t stride)
{
    const ls_tile_sink *self = (ls_tile_sink *)sink;
    const size_t row_bytes = ls_row_bytes(rect.width);
    const int64_t x = self->x + rect.x;
    for (int64_t y = self->y + rect.y; y < self->y + rect.y + rect.height; y++, rows += stride) {
        size_t done = 0;
        for (; done + 8 <= row_bytes; done += 8) {
            const uint64_t cells = ls_load_cells(rows + done);
            if (cells)
                LS_TRY(ls_tilemap_add_cells(self->map, x + 8 * (int64_t)done, y, cells));
        }
        uint8_t tail[8] = {0};
        memcpy(tail, rows + done, row_bytes - done);
        LS_TRY(ls_tilemap_add_cells(self->map, x + 8 * (int64_t)done, y, ls_load_cells(tail)));
    }
    return LIFESIMD_OK;
}

static lifesimd_status add_cells(void *sink, int64_t x, int64_t y, uint64_t cells)
{
    const ls_tile_sink *self = sink;
    return ls_tilemap_add_cells(self->map, self->x + x, self->y + y, cells);
}

/* A source that can count may stand for more cells than could be read in years. */
static lifesimd_status add_whole(ls_sink *sink, ls_source *source, bool *taken)
{
    LS_TRY(ls_tiles_afford(((ls_tile_sink *)sink)->map,
                           ls_count_saturated(source->population / LS_TILE_SIDE / LS_TILE_SIDE)));
    *taken = source->each_live;
    return *taken ? source->each_live(source, add_cells, sink) : LIFESIMD_OK;
}

ls_tile_sink ls_tilemap_sink(ls_tilemap *map, ls_rect window)
{
    return (ls_tile_sink){{map->ctx, window.width, window.height, .positional = true, .write = add_rows,
                           .zeros = ls_ignore_zeros, .take_whole = add_whole},
                          map,
                          window.x,
                          window.y};
}
