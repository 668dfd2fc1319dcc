/* Converts between packed cells and numbers. Numbers wider than a byte pass through a block of bytes. */
#include "rows/file/elements.h"

#include "base/bits.h"
#include "kernel/kernel.h"

#include <float.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum { BLOCK_CELLS = 4096 };
enum { LONG_DOUBLE_BYTES = 16, X87_BYTES = 10, X87_DIGITS = 64 };

typedef struct {
    uint8_t bytes[LONG_DOUBLE_BYTES];
} number;

static number in_file_order(ls_element element, const void *native)
{
    number result = {0};
    for (uint32_t i = 0; i < element.bytes; i++)
        result.bytes[i] = ((const uint8_t *)native)[element.big_endian ? element.bytes - 1 - i : i];
    return result;
}

static number live_number(ls_element element)
{
    static const uint64_t floats[][9] = {{[2] = 0x3c00, [4] = 0x3f800000, [8] = 0x3ff0000000000000},
                                         {[2] = 0x5bf8, [4] = 0x437f0000, [8] = 0x406fe00000000000}};
    const bool white = element.live == LS_LIVE_255;
    uint64_t live[2] = {white ? 255 : 1};
    if (element.bytes == LONG_DOUBLE_BYTES)
        memcpy(live, &(long double){white ? 255 : 1},
               LDBL_MANT_DIG == X87_DIGITS ? X87_BYTES : sizeof(long double));
    else if (element.is_float)
        live[0] = floats[white][element.bytes];
    return in_file_order(element, live);
}

static uint64_t load(const uint8_t *bytes, size_t length)
{
    uint64_t value = 0;
    memcpy(&value, bytes, length);
    return value;
}

enum { NOT_A_CELL = 2 };

/* The slow and general way, which also knows -0.0. */
static uint8_t cell_of(ls_element element, const number *one, const uint8_t *bytes)
{
    number native = in_file_order(element, bytes);
    if (element.bytes == LONG_DOUBLE_BYTES) {
        long double value = 0;
        memcpy(&value, native.bytes, sizeof value);
        return value == 0 ? 0 : value == (element.live == LS_LIVE_255 ? 255 : 1) ? 1 : NOT_A_CELL;
    }
    if (element.live == LS_LIVE_NONZERO)
        return *bytes != 0;
    if (element.is_float)
        native.bytes[element.bytes - 1] &= 0x7f;
    return load(native.bytes, 8) == 0 ? 0 : memcmp(bytes, one->bytes, element.bytes) == 0 ? 1 : NOT_A_CELL;
}

void ls_elements_find_live(ls_element *element, const uint8_t *numbers, size_t count)
{
    if (element->live != LS_LIVE_1_OR_255 || ls_bits_all_zero(numbers, count * element->bytes))
        return;
    ls_element white = *element;
    white.live = LS_LIVE_255;
    const number live = live_number(white);
    for (size_t i = 0; i < count && element->live == LS_LIVE_1_OR_255; i++) {
        const uint8_t cell = cell_of(white, &live, numbers + i * white.bytes);
        if (cell)
            element->live = cell == NOT_A_CELL ? LS_LIVE_1 : LS_LIVE_255;
    }
}

/* So many of the first numbers are the kernel's to convert. */
static size_t grouped(ls_element element, size_t count)
{
    return element.bytes <= 8 ? count / LS_NUMBER_GROUP * LS_NUMBER_GROUP : 0;
}

static void narrow_bytes(uint8_t least_live, uint8_t *restrict cells, const uint8_t *restrict numbers,
                         size_t count)
{
    for (size_t i = 0; i < count; i++)
        cells[i] = (uint8_t)(NOT_A_CELL * (numbers[i] != 0) - (numbers[i] >= least_live));
}

/* A number that is not a cell becomes a byte that is neither 0 nor 1. */
static void narrow(ls_element element, uint8_t *cells, const uint8_t *numbers, size_t count)
{
    if (element.bytes == 1) {
        narrow_bytes(element.live == LS_LIVE_255 ? 255 : 1, cells, numbers, count);
        return;
    }
    const number one = live_number(element);
    const size_t first = grouped(element, count);
    const bool plain =
        first && ls_kernel_best()->narrow(cells, numbers, first, element.bytes, load(one.bytes, 8));
    for (size_t i = plain ? first : 0; i < count; i++)
        cells[i] = cell_of(element, &one, numbers + i * element.bytes);
}

static void widen(ls_element element, uint8_t *numbers, const uint8_t *cells, size_t count)
{
    element.live = LS_LIVE_1;
    const number values[] = {{{0}}, live_number(element)};
    const size_t first = grouped(element, count);
    ls_kernel_best()->widen(numbers, cells, first, element.bytes, load(values[1].bytes, 8));
    for (size_t i = first; i < count; i++)
        memcpy(numbers + i * element.bytes, values[cells[i]].bytes, element.bytes);
}

/* Whole rows that fit a block, or else a piece of one row. */
typedef struct {
    size_t x, y, width, height;
} block;

static block block_after(block last, size_t width, size_t height)
{
    const size_t x = (last.x + last.width) % width;
    const size_t y = last.y + (x ? 0 : last.height);
    const size_t fit = ls_max_u(BLOCK_CELLS / width, 1);
    /* So many rows leave no number outside a group. */
    const size_t rows = fit < LS_NUMBER_GROUP ? fit : fit / LS_NUMBER_GROUP * LS_NUMBER_GROUP;
    return (block){x, y, ls_min_u(width - x, BLOCK_CELLS), ls_min_u(height - y, rows)};
}

bool ls_elements_pack(ls_element element, uint8_t *rows, size_t stride, const uint8_t *numbers, size_t width,
                      size_t height)
{
    const ls_kernel *kernel = ls_kernel_best();
    if (element.bytes == 1 && element.live != LS_LIVE_255) {
        const bool plain = kernel->pack(rows, stride, numbers, width, height);
        if (plain || element.live != LS_LIVE_NONZERO)
            return plain;
    }
    uint8_t cells[BLOCK_CELLS];
    for (block b = {0}; (b = block_after(b, width, height)).height;) {
        narrow(element, cells, numbers + (b.y * width + b.x) * element.bytes, b.width * b.height);
        if (!kernel->pack(rows + b.y * stride + b.x / 8, stride, cells, b.width, b.height))
            return false;
    }
    return true;
}

void ls_elements_unpack(ls_element element, uint8_t *numbers, const uint8_t *rows, size_t stride,
                        size_t width, size_t height)
{
    const ls_kernel *kernel = ls_kernel_best();
    if (element.bytes == 1) {
        kernel->unpack(numbers, rows, stride, width, height);
        return;
    }
    uint8_t cells[BLOCK_CELLS];
    for (block b = {0}; (b = block_after(b, width, height)).height;) {
        kernel->unpack(cells, rows + b.y * stride + b.x / 8, stride, b.width, b.height);
        widen(element, numbers + (b.y * width + b.x) * element.bytes, cells, b.width * b.height);
    }
}

size_t ls_elements_first_bad(ls_element element, const uint8_t *numbers, size_t count)
{
    uint8_t bits[BLOCK_CELLS / 8];
    size_t i = 0;
    while (i < count && ls_elements_pack(element, bits, 0, numbers + i * element.bytes,
                                         ls_min_u(count - i, BLOCK_CELLS), 1))
        i += BLOCK_CELLS;
    const number one = live_number(element);
    while (i < count && cell_of(element, &one, numbers + i * element.bytes) != NOT_A_CELL)
        i++;
    return ls_min_u(i, count);
}

lifesimd_status ls_refuse_element(ls_context *ctx, const char *name, ls_element element, ls_shape shape,
                                  uint64_t index)
{
    const uint64_t boards = (uint64_t)ls_max(shape.boards, 1);
    const uint64_t width = (uint64_t)shape.width;
    const uint64_t height = (uint64_t)shape.height;
    char board[32] = "";
    if (shape.boards)
        snprintf(board, sizeof board, "board %" PRIu64 ", ",
                 shape.transposed ? index % boards : index / width / height);
    return ls_fail(ctx, LIFESIMD_EDATA,
                   "%s: the value at %srow %" PRIu64 ", column %" PRIu64
                   " (counting from 0) is neither 0 nor %d; give dead cells as 0 and live cells as 1",
                   name, board, index / (shape.transposed ? boards : width) % height,
                   shape.transposed ? index / boards / height : index % width,
                   element.live == LS_LIVE_255 ? 255 : 1);
}
