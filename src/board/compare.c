#include "board/compare.h"

#include "base/bits.h"
#include "base/memory.h"

__extension__ typedef unsigned __int128 wide;

/* The fractions of the golden ratio and of the square root of 3. */
#define STRIDE UINT64_C(0x9e3779b97f4a7c15)
#define MASK UINT64_C(0xbb67ae8584caa73b)

#define VAST_CELLS ((uint64_t)1 << 32)

static uint64_t fold(wide value)
{
    return (uint64_t)value ^ (uint64_t)(value >> 64);
}

static uint64_t scramble(uint64_t value)
{
    return fold((wide)value * (value ^ MASK));
}

uint64_t ls_hash_word(uint64_t hash, uint64_t word)
{
    return fold((wide)(fold((wide)(hash + MASK) * STRIDE) ^ word) * MASK);
}

uint64_t ls_hash_words(uint64_t hash, const uint64_t *words, size_t count)
{
    for (size_t i = 0; i < count; i++)
        hash = ls_hash_word(hash, words[i]);
    return hash;
}

uint64_t ls_hash_text(uint64_t hash, const char *text)
{
    for (; *text; text++)
        hash = ls_hash_word(hash, (uint8_t)*text);
    return hash;
}

uint64_t ls_hash_rect(ls_rect rect)
{
    const uint64_t words[] = {(uint64_t)rect.x, (uint64_t)rect.y, (uint64_t)rect.width,
                              (uint64_t)rect.height};
    return ls_hash_words(0, words, LS_COUNT(words));
}

/* The sum of each 64 cells times a key for their place. So dead cells add nothing, and a word may come in
 * pieces. */
typedef struct {
    ls_sink sink;
    ls_rect window;
    wide sum;
} hasher;

static wide hash_row(const uint8_t *cells, size_t length, size_t first_byte, uint64_t row_key)
{
    wide sum = 0;
    uint64_t place = row_key + first_byte / 8 * STRIDE;
    size_t at = 0;
    if (first_byte % 8) {
        uint64_t word = 0;
        at = ls_min_u(length, 8 - first_byte % 8);
        memcpy((uint8_t *)&word + first_byte % 8, cells, at);
        sum += (wide)word * scramble(place);
        place += STRIDE;
    }
    for (; at + 8 <= length; at += 8, place += STRIDE) {
        uint64_t word = 0;
        memcpy(&word, cells + at, sizeof word);
        sum += (wide)word * scramble(place);
    }
    uint64_t rest = 0;
    memcpy(&rest, cells + at, length - at);
    return sum + (wide)rest * scramble(place);
}

static lifesimd_status hash_rows(ls_sink *sink, ls_rect rect, const uint8_t *rows, size_t stride)
{
    for (int64_t y = rect.y; y < rect.y + rect.height; y++, rows += stride)
        ((hasher *)sink)->sum +=
            hash_row(rows, ls_row_bytes(rect.width), (size_t)rect.x / 8, ls_hash_word(0, (uint64_t)y));
    return LIFESIMD_OK;
}

/* The cells lie in the window, though x may lie before it. */
static lifesimd_status hash_cells(void *user, int64_t x, int64_t y, uint64_t cells)
{
    hasher *self = user;
    const uint64_t column = (uint64_t)(x - self->window.x + 64);
    const uint64_t place = ls_hash_word(0, (uint64_t)(y - self->window.y)) + column / 64 * STRIDE;
    const wide words = (wide)cells << 64 >> column % 64;
    self->sum += (wide)__builtin_bswap64((uint64_t)(words >> 64)) * scramble(place - STRIDE) +
                 (wide)__builtin_bswap64((uint64_t)words) * scramble(place);
    return LIFESIMD_OK;
}

static lifesimd_status hash_own_cells(void *user, int64_t x, int64_t y, uint64_t cells)
{
    const hasher *self = user;
    return hash_cells(user, self->window.x + x, self->window.y + y, cells);
}

static lifesimd_status hash_whole(ls_sink *sink, ls_source *source, bool *taken)
{
    *taken = source->each_live;
    return *taken ? source->each_live(source, hash_own_cells, sink) : LIFESIMD_OK;
}

/* The population of a plane that has too many live cells to visit each, and otherwise 0. */
static lifesimd_status vast_population(const ls_board *board, ls_count *population)
{
    const ls_rect area = board->meta.area;
    const uint64_t bytes = ls_min_u(ls_packed_bytes(area.width, area.height), ls_board_live_bytes(board));
    *population = 0;
    LS_TRY(ls_is_unbounded(board) && bytes > VAST_CELLS / 8 ? ls_board_population(board, population)
                                                            : LIFESIMD_OK);
    *population = *population > VAST_CELLS ? *population : 0;
    return LIFESIMD_OK;
}

lifesimd_status ls_board_hash(const ls_board *board, ls_rect window, uint64_t *hash)
{
    ls_count vast = 0;
    LS_TRY(ls_rect_equal(window, board->meta.area) ? vast_population(board, &vast) : LIFESIMD_OK);
    *hash = fold(vast);
    if (vast)
        return LIFESIMD_OK;
    hasher self = {{board->ctx, window.width, window.height, .write = hash_rows, .zeros = ls_ignore_zeros,
                    .take_whole = hash_whole},
                   window,
                   0};
    if (board->form->each_live && ls_rect_equal(window, board->meta.area))
        LS_TRY(board->form->each_live(board, hash_cells, &self));
    else
        LS_TRY(ls_board_read(board, window, &self.sink));
    *hash = fold(self.sum);
    return LIFESIMD_OK;
}

/* Counts the live cells that it is given which are live in a source too. */
typedef struct {
    ls_sink sink;
    ls_source *other;
    uint8_t *both;
    size_t room;
    ls_count common;
} matcher;

static lifesimd_status match_rows(ls_sink *sink, ls_rect rect, const uint8_t *rows, size_t stride)
{
    matcher *self = (matcher *)sink;
    /* ls_source_copy leaves no gap between rows. */
    const size_t bytes = stride * (size_t)rect.height;
    if (bytes > self->room) {
        ls_free(sink->ctx, self->both);
        self->both = ls_alloc(sink->ctx, bytes);
        self->room = bytes;
        if (!self->both)
            return LIFESIMD_ENOMEM;
    }
    uint8_t *both = self->both;
    LS_TRY(self->other->read(self->other, rect, both, stride));
    size_t i = 0;
    for (; i + 8 <= bytes; i += 8)
        ls_store_cells(both + i, ls_load_cells(both + i) & ls_load_cells(rows + i));
    for (; i < bytes; i++)
        both[i] &= rows[i];
    self->common += ls_bits_count(both, bytes);
    return LIFESIMD_OK;
}

/* The windows have the same size. */
static lifesimd_status match_windows(const ls_board *first, ls_rect window, const ls_board *second,
                                     ls_rect other_window, ls_count *common)
{
    matcher self = {{first->ctx, window.width, window.height, .write = match_rows, .zeros = ls_ignore_zeros},
                    .other = NULL};
    *common = 0;
    if (!window.width || !window.height)
        return LIFESIMD_OK;
    LS_TRY(ls_board_open(second, other_window, &self.other));
    const lifesimd_status status = ls_board_read(first, window, &self.sink);
    ls_free(first->ctx, self.both);
    ls_source_close(self.other);
    *common = self.common;
    return status;
}

lifesimd_status ls_boards_common(const ls_board *first, const ls_board *second, ls_count *common)
{
    if (first->form == second->form && first->form->common)
        return first->form->common(first, second, common);
    const ls_rect area = ls_rect_intersect(first->meta.area, second->meta.area);
    return match_windows(first, area, second, area, common);
}

lifesimd_status ls_boards_alike(const ls_board *first, const ls_board *second, bool *alike)
{
    const ls_rect area = first->meta.area;
    const ls_rect other_area = second->meta.area;
    *alike = false;
    if (area.width != other_area.width || area.height != other_area.height)
        return LIFESIMD_OK;
    ls_count populations[2];
    LS_TRY(ls_board_population(first, &populations[0]));
    LS_TRY(ls_board_population(second, &populations[1]));
    ls_count common = 0;
    if (populations[0] == populations[1] && populations[0])
        LS_TRY(ls_rect_equal(area, other_area) ? ls_boards_common(first, second, &common)
                                               : match_windows(first, area, second, other_area, &common));
    *alike = common == populations[0] && common == populations[1];
    return LIFESIMD_OK;
}

lifesimd_status ls_boards_equal(const ls_board *first, const ls_board *second, bool *equal)
{
    *equal = false;
    return ls_rect_equal(first->meta.area, second->meta.area) ? ls_boards_alike(first, second, equal)
                                                              : LIFESIMD_OK;
}
