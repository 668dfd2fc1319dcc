/* lifesimd_board: loading and saving. */
#include "format/pattern/pattern.h"
#include "io/open.h"
#include "library/board.h"

static lifesimd_status load_file(lifesimd_board *self, const char *path, ls_bytes **in, ls_board *loaded)
{
    const ls_format *format = NULL;
    LS_TRY(ls_call_require(self, path, "the path"));
    LS_TRY(ls_call_allow_cancel(self));
    ls_call_expect(self, LS_PLANE, 1);
    LS_TRY(ls_input_open(&self->ctx, path, LS_IO_STREAM, in));
    self->ctx.subject = (*in)->name;
    LS_TRY(ls_format_load(in, &self->options.read, loaded, &format));
    /* Rows that are still in the file are copied, so that it can be closed. */
    const ls_source *rows = ls_board_cells(loaded, &ls_form_rows);
    if (rows && !rows->is_store)
        LS_TRY(ls_board_convert(loaded, loaded->meta.area,
                                ls_source_is_sparse(rows) ? &ls_form_tiles : &ls_form_rows, UINT64_MAX));
    LS_TRY(ls_board_hold(loaded));
    ls_board_close(&self->board);
    self->board = *loaded;
    *loaded = (ls_board){0};
    return LIFESIMD_OK;
}

lifesimd_status lifesimd_board_load(lifesimd_board *board, const char *path)
{
    if (!board)
        return LIFESIMD_EINVAL;
    ls_call_begin(board);
    board->ctx.warnings[0] = '\0';
    ls_bytes *in = NULL;
    ls_board loaded = {0};
    load_file(board, path, &in, &loaded);
    ls_board_close(&loaded);
    ls_bytes_close(in);
    return ls_call_end(board);
}

static lifesimd_status save_file(lifesimd_board *self, const char *path, ls_output **output)
{
    LS_TRY(ls_call_require(self, path, "the path"));
    LS_TRY(ls_call_require_shape(self));
    LS_TRY(ls_call_allow_cancel(self));
    ls_call_expect(self, LS_PLANE, 1);
    ls_output_options options = {.method = LS_IO_STREAM};
    const ls_format *format = NULL;
    LS_TRY(ls_format_for_output(&self->ctx, path, &format, &options.codec));
    if (!format)
        ls_warn(&self->ctx, "%s: the name has no suffix that lifesimd knows, so the file is RLE", path);
    LS_TRY(ls_board_hold(&self->board));
    LS_TRY(ls_output_open(&self->ctx, path, &options, output));
    LS_TRY(ls_format_save(format ? format : &ls_format_rle, ls_output_bytes(*output), &self->board));
    return ls_output_publish(*output);
}

lifesimd_status lifesimd_board_save(lifesimd_board *board, const char *path)
{
    if (!board)
        return LIFESIMD_EINVAL;
    ls_call_begin(board);
    board->ctx.warnings[0] = '\0';
    ls_output *output = NULL;
    save_file(board, path, &output);
    ls_output_close(output);
    return ls_call_end(board);
}
