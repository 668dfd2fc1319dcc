/* From a whole board to bytes. */
#include "format/format.h"

lifesimd_status ls_format_save(const ls_format *format, ls_bytes *out, const ls_board *board)
{
    ls_meta meta = board->meta;
    meta.area = ls_format_area(format, meta.area);
    const ls_write_options options = {ls_board_live_bytes(board), .frames = 1, .exact = true};
    ls_sink *sink = NULL;
    LS_TRY(format->open_sink(out, &meta, &options, &sink));
    lifesimd_status status = ls_board_read(board, meta.area, sink);
    if (status == LIFESIMD_OK)
        status = ls_sink_finish(sink);
    ls_sink_close(sink);
    return status;
}
