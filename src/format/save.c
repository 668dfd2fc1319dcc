/* From a whole board to bytes. */
#include "format/format.h"

/* More than this could not be written in a month, even to a pipe. */
#define MOST_BYTES ((uint64_t)1 << 50)

lifesimd_status ls_format_offer_smaller(const ls_board *board, lifesimd_status status)
{
    if (status == LIFESIMD_EIO && ls_is_unbounded(board))
        ls_extend_message(board->ctx, "; macrocell (.mc) is the smallest format, and --crop writes a part");
    return status;
}

/* A format that lists the live cells takes about a byte or more for each. */
static lifesimd_status check_tree(const ls_format *format, ls_bytes *out, const ls_board *board,
                                  ls_rect window, const ls_meta *meta, const ls_write_options *options)
{
    ls_count population = 0;
    LS_TRY(ls_window_population(board, window, &population));
    const uint64_t bytes =
        format->disk_bytes ? format->disk_bytes(meta, options) : ls_count_saturated(population);
    if (bytes > MOST_BYTES)
        return ls_fail(out->ctx, LIFESIMD_EIO, "%s: %s live cells are too many to write as %s", out->name,
                       ls_count_text(population).text, format->name);
    return format->disk_bytes ? LIFESIMD_OK : ls_bytes_reserve(out, 0, bytes);
}

lifesimd_status ls_format_open_sink(const ls_format *format, ls_bytes *out, const ls_board *board,
                                    ls_rect window, const ls_meta *meta, const ls_write_options *options,
                                    ls_sink **sink)
{
    if (ls_board_form(board)->shares_squares && !format->holds_tree && !format->picture)
        LS_TRY(ls_format_offer_smaller(board, check_tree(format, out, board, window, meta, options)));
    return ls_format_offer_smaller(board, format->open_sink(out, meta, options, sink));
}

lifesimd_status ls_format_save(const ls_format *format, ls_bytes *out, const ls_board *board)
{
    ls_meta meta = board->meta;
    meta.area = ls_format_area(format, meta.area);
    const ls_write_options options = {ls_board_live_bytes(board), .frames = 1, .exact = true};
    ls_sink *sink = NULL;
    LS_TRY(ls_format_open_sink(format, out, board, meta.area, &meta, &options, &sink));
    lifesimd_status status = ls_board_read(board, meta.area, sink);
    if (status == LIFESIMD_OK)
        status = ls_sink_finish(sink);
    ls_sink_close(sink);
    return status;
}
