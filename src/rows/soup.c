/* Users keep seeds instead of boards, so the cells that this file makes must never change. */
#include "rows/soup.h"

#include "base/bits.h"

#define GOLDEN_RATIO 0x9e3779b97f4a7c15U
#define HALF (UINT64_C(1) << 63)

/* The SplitMix64 finaliser. */
static uint64_t mix(uint64_t z)
{
    z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9U;
    z = (z ^ z >> 27) * 0x94d049bb133111ebU;
    return z ^ z >> 31;
}

/* Each of 64 cells draws a fraction, a bit at a time from the top, until that is known to be below the
 * threshold or not. At one half, the first bit settles them all. */
static inline uint64_t draw_cells(uint64_t row_key, uint64_t word, uint64_t threshold)
{
    uint64_t live = 0;
    uint64_t undecided = UINT64_MAX;
    for (uint64_t state = row_key + 64 * word * GOLDEN_RATIO; threshold && undecided; threshold <<= 1) {
        state += GOLDEN_RATIO;
        const uint64_t drawn = mix(state);
        const uint64_t wanted = -(threshold >> 63);
        live |= undecided & wanted & ~drawn;
        undecided &= ~(drawn ^ wanted);
    }
    return live;
}

/* Bytes that lie within one word. */
static void draw_part(uint8_t *to, uint64_t row_key, uint64_t threshold, size_t from_byte, size_t length)
{
    if (length == 0)
        return;
    uint8_t bytes[8];
    ls_store_cells(bytes, draw_cells(row_key, from_byte / 8, threshold));
    memcpy(to, bytes + from_byte % 8, length);
}

static void draw_row(uint8_t *row, uint64_t row_key, uint64_t threshold, size_t from_byte, size_t length)
{
    size_t at = ls_min_u(-from_byte % 8, length);
    draw_part(row, row_key, threshold, from_byte, at);
    /* With a constant threshold, the usual density needs no inner loop. */
    if (threshold == HALF)
        for (; at + 8 <= length; at += 8)
            ls_store_cells(row + at, draw_cells(row_key, (from_byte + at) / 8, HALF));
    for (; at + 8 <= length; at += 8)
        ls_store_cells(row + at, draw_cells(row_key, (from_byte + at) / 8, threshold));
    draw_part(row + at, row_key, threshold, from_byte + at, length - at);
}

static lifesimd_status read_rows(ls_source *source, ls_rect rect, uint8_t *rows, size_t stride)
{
    const ls_soup *soup = (const ls_soup *)source;
    const uint64_t threshold = soup->density < 1 ? (uint64_t)(soup->density * 0x1p64) : 0;
    uint64_t seed = soup->seed + (uint64_t)(rect.y / soup->board_height);
    int64_t y = rect.y % soup->board_height;
    for (int64_t done = 0; done < rect.height; seed++, y = 0) {
        const uint64_t key = mix(seed + GOLDEN_RATIO);
        for (; y < soup->board_height && done < rect.height; y++, done++) {
            uint8_t *row = rows + (size_t)done * stride;
            if (soup->density >= 1)
                memset(row, 0xff, ls_row_bytes(rect.width));
            else
                draw_row(row, mix(key + (uint64_t)y * GOLDEN_RATIO), threshold, (size_t)rect.x / 8,
                         ls_row_bytes(rect.width));
        }
    }
    ls_rows_clear_padding(rows, stride, rect.width, rect.height);
    return LIFESIMD_OK;
}

ls_soup ls_soups_of(ls_context *ctx, int64_t width, int64_t height, double density, uint64_t seed,
                    int64_t boards)
{
    return (ls_soup){{ctx, width, boards * height, .positional = true, .concurrent = true, .read = read_rows},
                     seed,
                     density,
                     height};
}
