/* A window of a tile map as rows, through a list of its live tiles in reading order. */
#include "board/tiles/tile.h"

#include "base/bits.h"
#include "base/memory.h"
#include "board/tiles/tilemap.h"

#include <stdlib.h>

enum {
    /* Reading this much empty space costs less than starting another span. */
    GAP_CELLS = 1024,
    /* A span that starts a row may cost a system call, which takes as long as moving this many cells. */
    CALL_CELLS = 8192,
    /* A tile's row may straddle this many bytes. */
    TILE_ROW_BYTES = LS_TILE_SIDE / 8 + 1,
};

/* A band is the entries with one y. Coordinates are the window's, so they may be negative. */
typedef struct {
    int64_t y, x;
    const uint32_t *cells;
} entry;

typedef struct {
    ls_source source;
    size_t count;
    entry entries[];
} tile_source;

static int reading_order(const void *first, const void *second)
{
    const entry *a = first;
    const entry *b = second;
    return a->y != b->y ? (a->y > b->y) - (a->y < b->y) : (a->x > b->x) - (a->x < b->x);
}

/* The first entry that does not come before x, y. */
static size_t seek(const tile_source *self, int64_t x, int64_t y)
{
    const entry wanted = {y, x, NULL};
    size_t low = 0;
    for (size_t high = self->count; low < high;) {
        const size_t middle = low + (high - low) / 2;
        if (reading_order(&self->entries[middle], &wanted) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* The first entry of the band that holds row y, or else of the next band. */
static size_t band_from(const tile_source *self, int64_t y)
{
    return seek(self, INT64_MIN, y - LS_TILE_SIDE + 1);
}

static size_t band_end(const tile_source *self, size_t band)
{
    return seek(self, INT64_MIN, self->entries[band].y + 1);
}

/* The first entry of a band that reaches column x. */
static size_t tile_from(const tile_source *self, size_t band, int64_t x)
{
    return seek(self, x - LS_TILE_SIDE + 1, self->entries[band].y);
}

static uint32_t row_of(const entry *tile, int64_t y)
{
    return tile->cells[y - tile->y];
}

/* Tiles are drawn from the left, so only the first byte can hold cells already. */
static void draw_tile(const entry *tile, ls_rect rect, uint8_t *rows, size_t stride)
{
    const ls_rect part = ls_rect_intersect(rect, (ls_rect){tile->x, tile->y, LS_TILE_SIDE, LS_TILE_SIDE});
    const int64_t skip = LS_TILE_HALO + part.x - tile->x;
    const uint32_t mask = ~(UINT32_MAX >> part.width);
    const int64_t x = part.x - rect.x;
    const size_t bytes_left = ls_row_bytes(rect.width) - (size_t)x / 8;
    uint8_t *to = rows + (size_t)(part.y - rect.y) * stride + x / 8;
    for (int64_t y = part.y; y < part.y + part.height; y++, to += stride) {
        const uint32_t cells = (row_of(tile, y) << skip & mask) >> x % 8;
        const uint32_t bytes = __builtin_bswap32(cells | (uint32_t)*to << 24);
        if (bytes_left >= sizeof bytes)
            memcpy(to, &bytes, sizeof bytes);
        else
            memcpy(to, &bytes, bytes_left);
    }
}

static lifesimd_status read_rows(ls_source *source, ls_rect rect, uint8_t *rows, size_t stride)
{
    const tile_source *self = (tile_source *)source;
    ls_rows_clear(rows, stride, ls_row_bytes(rect.width), rect.height);
    size_t band = band_from(self, rect.y);
    while (band < self->count && self->entries[band].y < rect.y + rect.height) {
        const size_t end = band_end(self, band);
        for (size_t i = tile_from(self, band, rect.x); i < end && self->entries[i].x < rect.x + rect.width;
             i++)
            draw_tile(&self->entries[i], rect, rows, stride);
        band = end;
    }
    return LIFESIMD_OK;
}

static bool whole_rows_pay(const tile_source *self, size_t band, size_t end)
{
    const int64_t width = self->source.width;
    if (width <= GAP_CELLS * (int64_t)(end - band) / 4)
        return true;
    uint32_t live_rows = 0;
    for (size_t i = band; i < end && width <= CALL_CELLS; i++)
        for (uint32_t y = 0; y < LS_TILE_SIDE; y++)
            live_rows |= (uint32_t)(self->entries[i].cells[y] != 0) << y;
    return width <= CALL_CELLS / LS_TILE_SIDE * __builtin_popcount(live_rows);
}

/* Follows touching bands for as long as whole rows pay, and gives the row at which that ends. */
static int64_t whole_rows_end(const tile_source *self, size_t band)
{
    int64_t bottom = self->entries[band].y;
    for (size_t end = 0; band < self->count && self->entries[band].y == bottom; band = end) {
        end = band_end(self, band);
        if (!whole_rows_pay(self, band, end))
            break;
        bottom += LS_TILE_SIDE;
    }
    return ls_min(bottom, self->source.height);
}

/* The next piece of row y from x on, within a band. Its width is 0 if there is none. */
static ls_rect next_piece(const tile_source *self, size_t band, size_t end, int64_t x, int64_t y)
{
    size_t i = tile_from(self, band, x);
    while (i < end && !row_of(&self->entries[i], y))
        i++;
    if (i == end)
        return (ls_rect){0};
    const int64_t left = ls_max(x, self->entries[i].x) / 8 * 8;
    int64_t right = self->entries[i].x + LS_TILE_SIDE;
    for (i++; i < end && self->entries[i].x < right + GAP_CELLS; i++)
        if (row_of(&self->entries[i], y))
            right = self->entries[i].x + LS_TILE_SIDE;
    return (ls_rect){left, y, ls_min(self->source.width, (right + 7) / 8 * 8) - left, 1};
}

static lifesimd_status next_live(ls_source *source, ls_rect *span)
{
    const tile_source *self = (tile_source *)source;
    for (int64_t x = span->x, y = span->y; y < source->height; x = 0, y++) {
        const size_t band = band_from(self, y);
        if (band == self->count)
            break;
        const int64_t top = self->entries[band].y;
        if (top > y) {
            x = 0;
            y = top;
        }
        const int64_t bottom = x == 0 ? whole_rows_end(self, band) : y;
        if (bottom > y)
            *span = (ls_rect){0, y, source->width, bottom - y};
        else
            *span = next_piece(self, band, band_end(self, band), x, y);
        if (span->width > 0)
            return LIFESIMD_OK;
    }
    *span = (ls_rect){0};
    return LIFESIMD_OK;
}

static lifesimd_status each_live(ls_source *source, ls_cells_fn *take, void *user)
{
    const tile_source *self = (tile_source *)source;
    for (const entry *tile = self->entries; tile < self->entries + self->count; tile++) {
        const ls_rect part = ls_rect_intersect((ls_rect){0, 0, source->width, source->height},
                                               (ls_rect){tile->x, tile->y, LS_TILE_SIDE, LS_TILE_SIDE});
        for (int64_t y = part.y; y < part.y + part.height; y++) {
            const uint64_t cells = (uint64_t)row_of(tile, y) << (32 + LS_TILE_HALO + part.x - tile->x) &
                                   ~(UINT64_MAX >> part.width);
            LS_TRY(cells ? take(user, part.x, y, cells) : LIFESIMD_OK);
        }
        LS_TRY((tile - self->entries) % LS_SLAB_TILES ? LIFESIMD_OK : ls_poll(source->ctx));
    }
    return LIFESIMD_OK;
}

static uint64_t span_bytes(const tile_source *self)
{
    uint64_t bytes = 0;
    for (size_t band = 0, end = 0; band < self->count; band = end) {
        end = band_end(self, band);
        bytes += LS_TILE_SIDE * (whole_rows_pay(self, band, end) ? ls_row_bytes(self->source.width)
                                                                 : (end - band) * TILE_ROW_BYTES);
    }
    return ls_min_u(bytes, ls_packed_bytes(self->source.width, self->source.height));
}

/* Counts the live tiles in a window, and lists them if there is a list. */
static size_t list_tiles(const ls_tilemap *map, ls_rect window, entry *entries)
{
    /* Looking a tile up costs about as much as passing over four. */
    const ls_rect near = ls_tiles_meeting(map, window, map->phase);
    const uint64_t near_count = ls_multiply_saturated((uint64_t)near.width, (uint64_t)near.height);
    const bool looks_up = near_count < map->first_unused / 4;
    size_t count = 0;
    for (int64_t i = 0; i < (looks_up ? (int64_t)near_count : map->first_unused); i++) {
        const ls_tile_id id =
            looks_up ? ls_tile_find(map, near.x + i % near.width, near.y + i / near.width) : (ls_tile_id)i;
        const ls_tile *tile = ls_tile_at(map, id);
        const ls_rect rect = ls_tile_rect(map, tile->column, tile->row, map->phase);
        const ls_rect part = ls_rect_intersect(rect, window);
        if (part.width == 0 || part.height == 0 || !ls_tile_columns(tile, map->phase))
            continue;
        if (entries)
            entries[count] = (entry){rect.y - window.y, rect.x - window.x, tile->cells[map->phase]};
        count++;
    }
    return count;
}

static void close_source(ls_source *source)
{
    ls_free(source->ctx, source);
}

lifesimd_status ls_tilemap_source(const ls_tilemap *map, ls_rect window, ls_source **source)
{
    const size_t count = list_tiles(map, window, NULL);
    const uint64_t list_bytes = count * sizeof(entry);
    /* qsort may allocate a copy. */
    LS_TRY(ls_budget_take(map->ctx, list_bytes));
    tile_source *self = ls_alloc(map->ctx, sizeof *self + list_bytes);
    if (self) {
        self->source = (ls_source){map->ctx,
                                   window.width,
                                   window.height,
                                   .positional = true,
                                   .concurrent = true,
                                   .read = read_rows,
                                   .next_live = next_live,
                                   .each_live = each_live,
                                   .close = close_source};
        self->count = list_tiles(map, window, self->entries);
        qsort(self->entries, count, sizeof(entry), reading_order);
        self->source.live_bytes = span_bytes(self);
        *source = &self->source;
    }
    ls_budget_return(map->ctx, list_bytes);
    return self ? LIFESIMD_OK : LIFESIMD_ENOMEM;
}
