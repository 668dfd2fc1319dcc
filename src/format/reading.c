/* What readers of several families share. */
#include "format/format.h"

#include "io/scratch.h"
#include "rows/file/transpose.h"

lifesimd_status ls_read_raster(const ls_raster *raster, ls_board *board)
{
    ls_source *rows = NULL;
    LS_TRY(ls_raster_source(raster, &rows));
    lifesimd_status status = LIFESIMD_OK;
    if (raster->transposed) {
        ls_source *columns = rows;
        rows = NULL;
        status = ls_transpose(columns, &rows);
        ls_source_close(columns);
        if (status == LIFESIMD_OK && raster->boards)
            status = ls_gather_boards(raster->boards, &rows);
    }
    ls_board_set_cells(board, &ls_form_rows, rows);
    return status;
}

lifesimd_status ls_read_positional(ls_bytes *in, const ls_read_options *options, ls_board *board,
                                   ls_read_fn *read)
{
    ls_bytes *copy = NULL;
    lifesimd_status status = in->positional ? LIFESIMD_OK : ls_spool_input(in, UINT64_MAX, &copy);
    if (status == LIFESIMD_OK)
        status = read(copy ? copy : in, options, board);
    ls_bytes_close(copy);
    return status;
}
