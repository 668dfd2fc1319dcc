#include "format/convert.h"

#include "base/bits.h"
#include "base/memory.h"
#include "base/pool.h"
#include "format/memory_file.h"

#include <criterion/criterion.h>
#include <stdio.h>
#include <stdlib.h>

static lifesimd_status read_cells(ls_source *source, oracle_board *cells)
{
    cr_assert(ls_packed_bytes(source->width, source->height) < 16 * LS_MIB,
              "the board is too large to compare");
    const size_t stride = ls_row_bytes(source->width);
    uint8_t *rows = malloc(stride * (size_t)source->height);
    const lifesimd_status status =
        source->read(source, (ls_rect){0, 0, source->width, source->height}, rows, stride);
    *cells = oracle_new(source->width, source->height);
    for (int64_t y = 0; y < cells->height && status == LIFESIMD_OK; y++)
        for (int64_t x = 0; x < cells->width; x++)
            cells->cells[y * cells->width + x] = rows[(size_t)y * stride + (size_t)x / 8] >> (7 - x % 8) & 1;
    cr_assert(status != LIFESIMD_OK || oracle_matches(*cells, rows, stride), "padding bits are set");
    free(rows);
    return status;
}

static lifesimd_status take_cells(const ls_board *board, loaded *result)
{
    result->meta = board->meta;
    result->meta.comments = NULL;
    result->had_tiles = ls_board_form(board) == &ls_form_tiles;
    snprintf(result->comments, sizeof result->comments, "%s",
             board->meta.comments ? board->meta.comments : "");
    if (!board->meta.area.width)
        return LIFESIMD_OK;
    ls_source *cells = NULL;
    LS_TRY(ls_board_open(board, board->meta.area, &cells));
    const lifesimd_status status = read_cells(cells, &result->cells);
    ls_source_close(cells);
    ls_count population = 0;
    if (result->had_tiles)
        cr_assert(ls_board_population(board, &population) == LIFESIMD_OK &&
                      population == oracle_population(result->cells),
                  "cells lie outside the area");
    return status;
}

loaded load_bytes(const char *name, const void *bytes, size_t length, ls_read_options options,
                  uint64_t budget_bytes)
{
    ls_context ctx;
    ls_context_init(&ctx, budget_bytes ? budget_bytes : 256 * LS_MIB, 1);
    ctx.subject = name;
    ls_bytes *in = open_memory(&ctx, name, bytes, length, NULL);
    loaded result = {0};
    ls_board board = {0};
    result.status = ls_format_load(&in, &options, &board, &result.format);
    if (result.status == LIFESIMD_OK)
        result.status = take_cells(&board, &result);
    ls_board_close(&board);
    ls_bytes_close(in);
    ls_pool_stop(&ctx);
    cr_assert_eq(ctx.used_bytes, 0, "memory leaks after '%s'", ctx.message);
    cr_assert_eq(ctx.status, result.status, "the status is not that of '%s'", ctx.message);
    memcpy(result.message, ctx.message, sizeof result.message);
    memcpy(result.warnings, ctx.warnings, sizeof result.warnings);
    return result;
}

loaded load_text(const char *text, ls_read_options options)
{
    return load_bytes("in", text, strlen(text), options, 0);
}

static void give(ls_sink *sink, ls_rect rect, const uint8_t *rows, size_t stride, uint64_t *seed)
{
    const uint8_t *first = rows + (size_t)rect.y * stride + rect.x / 8;
    const bool dead = ls_bits_all_zero(first, stride * (size_t)(rect.height - 1) + ls_row_bytes(rect.width));
    const bool as_zeros = dead && oracle_between(seed, 0, 1);
    cr_assert_eq(as_zeros ? ls_sink_zeros(sink, rect) : sink->write(sink, rect, first, stride), LIFESIMD_OK);
}

static void give_all(ls_sink *sink, oracle_board cells, uint64_t seed)
{
    const size_t stride = ls_row_bytes(cells.width);
    uint8_t *rows = malloc(stride * (size_t)cells.height + 1);
    oracle_pack(cells, rows, stride);
    for (int64_t y = 0; y < cells.height;) {
        if (oracle_between(&seed, 0, 1)) {
            const int64_t height = ls_min(cells.height - y, oracle_between(&seed, 1, 20));
            give(sink, (ls_rect){0, y, cells.width, height}, rows, stride, &seed);
            y += height;
            continue;
        }
        for (int64_t x = 0, width = 0; x < cells.width; x += width) {
            width = ls_min(cells.width - x, 8 * oracle_between(&seed, 1, 12 + cells.width / 64));
            give(sink, (ls_rect){x, y, width, 1}, rows, stride, &seed);
        }
        y++;
    }
    free(rows);
}

file_bytes save_cells(const ls_format *format, const ls_meta *meta, oracle_board cells, uint64_t seed)
{
    ls_context ctx;
    ls_context_init(&ctx, 256 * LS_MIB, 1);
    file_bytes file = {0};
    FILE *stream = open_memstream(&file.bytes, &file.length);
    ls_bytes *out = open_memory(&ctx, "out", NULL, 0, stream);
    const ls_write_options options = {.live_bytes = LS_SIZE_UNKNOWN};
    ls_sink *sink = NULL;
    cr_assert_eq(format->open_sink(out, meta, &options, &sink), LIFESIMD_OK);
    if (cells.width)
        give_all(sink, cells, seed);
    cr_assert_eq(ls_sink_finish(sink), LIFESIMD_OK);
    ls_sink_close(sink);
    ls_bytes_close(out);
    ls_pool_stop(&ctx);
    fclose(stream);
    cr_assert_eq(ctx.used_bytes, 0);
    return file;
}

const ls_format *format_called(const char *name)
{
    ls_codec codec = LS_CODEC_NONE;
    const ls_format *format = ls_format_named(name, &codec);
    cr_assert_not_null(format, "%s", name);
    return format;
}

bool same_cells(oracle_board a, oracle_board b)
{
    return a.width == b.width && a.height == b.height &&
           (!a.width || memcmp(a.cells, b.cells, (size_t)(a.width * a.height)) == 0);
}
