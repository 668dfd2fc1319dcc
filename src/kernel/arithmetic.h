/* Small integer helpers, for the kernels and everything above them. */
#ifndef LS_ARITHMETIC_H
#define LS_ARITHMETIC_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* The limit on a side, and on the size of a coordinate. A sum of four still fits in 64 bits. */
#define LS_MAX_SIDE ((int64_t)1 << 60)

#define LS_COUNT(array) (sizeof(array) / sizeof((array)[0]))

/* Half-open, in cells. */
typedef struct {
    int64_t x, y, width, height;
} ls_rect;

static inline int64_t ls_min(int64_t a, int64_t b)
{
    return a < b ? a : b;
}

static inline int64_t ls_max(int64_t a, int64_t b)
{
    return a > b ? a : b;
}

static inline int64_t ls_clamp(int64_t value, int64_t low, int64_t high)
{
    return ls_max(low, ls_min(value, high));
}

static inline uint64_t ls_min_u(uint64_t a, uint64_t b)
{
    return a < b ? a : b;
}

static inline uint64_t ls_max_u(uint64_t a, uint64_t b)
{
    return a > b ? a : b;
}

/* For a >= 0 and b > 0. */
static inline int64_t ls_divide_up(int64_t a, int64_t b)
{
    return a / b + (a % b != 0);
}

/* From 0 to size - 1, for negative values too. */
static inline int64_t ls_modulo(int64_t value, int64_t size)
{
    if (value >= 0 && value < size)
        return value;
    const int64_t rest = value % size;
    return rest < 0 ? rest + size : rest;
}

static inline uint64_t ls_divide_up_u(uint64_t a, uint64_t b)
{
    return a / b + (a % b != 0);
}

/* UINT64_MAX stands for any overflow: no budget or disk is that large, so the next check refuses it. */
static inline uint64_t ls_add_saturated(uint64_t a, uint64_t b)
{
    return a + b < a ? UINT64_MAX : a + b;
}

static inline uint64_t ls_multiply_saturated(uint64_t a, uint64_t b)
{
    uint64_t product = 0;
    return __builtin_mul_overflow(a, b, &product) ? UINT64_MAX : product;
}

/* Unlike tolower, it is the same in every locale. */
static inline int ls_lower(int c)
{
    return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c;
}

static inline size_t ls_row_bytes(int64_t width_cells)
{
    return (size_t)(width_cells + 7) / 8;
}

static inline uint64_t ls_packed_bytes(int64_t width_cells, int64_t height)
{
    return ls_multiply_saturated(ls_row_bytes(width_cells), (uint64_t)height);
}

/* The bits of a row's last byte that are cells. */
static inline uint8_t ls_last_byte_mask(int64_t width_cells)
{
    return (uint8_t)(0xff00U >> ((width_cells - 1) % 8 + 1));
}

static inline bool ls_rect_equal(ls_rect a, ls_rect b)
{
    return a.x == b.x && a.y == b.y && a.width == b.width && a.height == b.height;
}

/* The width or the height is 0 if they do not meet. */
static inline ls_rect ls_rect_intersect(ls_rect a, ls_rect b)
{
    const int64_t x = ls_max(a.x, b.x);
    const int64_t y = ls_max(a.y, b.y);
    return (ls_rect){x, y, ls_max(0, ls_min(a.x + a.width, b.x + b.width) - x),
                     ls_max(0, ls_min(a.y + a.height, b.y + b.height) - y)};
}

static inline bool ls_rect_holds(ls_rect outer, ls_rect inner)
{
    const ls_rect both = ls_rect_intersect(outer, inner);
    return both.width == inner.width && both.height == inner.height;
}

/* The smallest rectangle round both. Empty ones do not count. */
static inline ls_rect ls_rect_round(ls_rect a, ls_rect b)
{
    if (!a.width || !a.height)
        return b;
    if (!b.width || !b.height)
        return a;
    const int64_t x = ls_min(a.x, b.x);
    const int64_t y = ls_min(a.y, b.y);
    return (ls_rect){x, y, ls_max(a.x + a.width, b.x + b.width) - x,
                     ls_max(a.y + a.height, b.y + b.height) - y};
}

#endif
