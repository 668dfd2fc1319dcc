/* Gathers the cells of a matrix into packed rows. */
#include "format/matrix/matrix.h"

#include "base/memory.h"
#include "io/scratch.h"

#include <inttypes.h>
#include <string.h>

static lifesimd_status flush(ls_matrix *matrix)
{
    uint8_t packed[LS_MATRIX_FLAGS / 8 + 1];
    const size_t bytes = matrix->filled / 8;
    for (size_t i = 0; i < bytes; i++)
        packed[i] = ls_pack_flags(matrix->flags + 8 * i);
    matrix->filled %= 8;
    memmove(matrix->flags, matrix->flags + 8 * bytes, matrix->filled);
    return bytes ? ls_bytes_write(matrix->spool, matrix->spool->size, packed, bytes) : LIFESIMD_OK;
}

lifesimd_status ls_matrix_add(ls_matrix *matrix, size_t count)
{
    matrix->filled += count;
    matrix->x += (int64_t)count;
    return matrix->filled >= LS_MATRIX_FLAGS ? flush(matrix) : LIFESIMD_OK;
}

lifesimd_status ls_matrix_end_row(ls_matrix *matrix)
{
    if (!matrix->x)
        return LIFESIMD_OK;
    if (matrix->height && matrix->x != matrix->width)
        return ls_text_fail(&matrix->text,
                            "this row has %" PRId64 " cell%s, but the first has %" PRId64 "; %s", matrix->x,
                            matrix->x == 1 ? "" : "s", matrix->width,
                            matrix->x < matrix->width && ls_text_peek(&matrix->text) == LS_TEXT_END
                                ? "the file may be cut off"
                                : "all rows must be equally long");
    /* "0 10" above "10 0" is more likely tens than cells. A row with no space at all leaves no such doubt. */
    const uint64_t groups = matrix->last_group == matrix->x ? 0 : matrix->groups;
    if (matrix->height && groups != matrix->first_groups)
        return ls_text_fail(&matrix->text, "the digits are not grouped as in the first row, so they may be "
                                           "numbers such as 10; use 0 and 1, spaced alike in all rows");
    matrix->first_groups = groups;
    matrix->groups = 0;
    matrix->width = matrix->x;
    matrix->height++;
    matrix->x = matrix->separators = matrix->last_group = 0;
    memset(matrix->flags + matrix->filled, 0, 8);
    matrix->filled += -matrix->filled % 8;
    return ls_matrix_add(matrix, 0);
}

static lifesimd_status spool_rows(ls_bytes *in, ls_matrix *matrix, ls_board *board, ls_matrix_parser *parse,
                                  const void *user)
{
    LS_TRY(ls_spool_open(in->ctx, &matrix->spool));
    LS_TRY(ls_text_open(in, &matrix->text));
    LS_TRY(ls_text_close(&matrix->text, parse(matrix, user)));
    LS_TRY(flush(matrix));
    const ls_raster raster = {.bytes = matrix->spool,
                              .width = matrix->width,
                              .height = matrix->height,
                              .owns_bytes = !matrix->by_columns,
                              .transposed = matrix->by_columns};
    board->meta.area = matrix->by_columns ? (ls_rect){0, 0, raster.height, raster.width}
                                          : (ls_rect){0, 0, raster.width, raster.height};
    return ls_read_raster(&raster, board);
}

lifesimd_status ls_matrix_read(ls_bytes *in, const ls_read_options *options, ls_board *board,
                               ls_matrix_parser *parse, const void *user)
{
    ls_matrix *matrix = ls_alloc(in->ctx, sizeof *matrix);
    if (!matrix)
        return LIFESIMD_ENOMEM;
    matrix->options = options;
    matrix->meta = &board->meta;
    const lifesimd_status status = spool_rows(in, matrix, board, parse, user);
    if (status != LIFESIMD_OK || matrix->by_columns)
        ls_bytes_close(matrix->spool);
    if (status == LIFESIMD_OK && !options->has_rule)
        ls_remark_warn(&matrix->text.remark, in);
    ls_free(in->ctx, matrix);
    return status;
}
