/* Writes matrices. Every cell takes the same room, so eight at a time come from a table. */
#include "format/matrix/formats.h"
#include "format/writer.h"

#include <string.h>

enum { SPELLING_BYTES = 16, BATCH_BYTES = 512 };

typedef struct {
    ls_writer writer;
    const ls_matrix_style *style;
    char spellings[256][SPELLING_BYTES]; /* Of each byte of cells, with a separator after every cell. */
} matrix_writer;

static size_t cell_bytes(const ls_matrix_style *style)
{
    return style->separator ? 2 : 1;
}

static void put_cells(ls_writer *writer, ls_row_piece piece)
{
    const matrix_writer *matrix = (const matrix_writer *)writer;
    const ls_matrix_style *style = matrix->style;
    const size_t step = cell_bytes(style);
    if (piece.x == 0 && piece.y > 0)
        ls_put_text(writer, style->between_rows);
    for (int64_t done = 0; done < piece.width; done += 8 * BATCH_BYTES) {
        const int64_t count = ls_min(piece.width - done, 8 * BATCH_BYTES);
        const uint8_t *cells = piece.cells + done / 8;
        char *to = ls_writer_room(writer, BATCH_BYTES * SPELLING_BYTES);
        for (size_t i = 0; i < ls_row_bytes(count); i++)
            memcpy(to + i * 8 * step, matrix->spellings[cells[i]], SPELLING_BYTES);
        writer->at += (size_t)count * step;
    }
    if (style->separator && piece.x + piece.width == writer->sink.width)
        writer->at--;
}

static void put_closing(ls_writer *writer)
{
    ls_put_text(writer, ((const matrix_writer *)writer)->style->closing);
}

lifesimd_status ls_matrix_open_sink(ls_bytes *out, const ls_meta *meta, const ls_matrix_style *style,
                                    ls_sink **sink)
{
    static const ls_writer_ops ops = {
        .struct_bytes = sizeof(matrix_writer), .put = put_cells, .finish = put_closing};
    const uint64_t length = ls_matrix_disk_bytes(meta, style);
    LS_TRY(ls_bytes_reserve(out, length, length));
    matrix_writer *matrix = ls_writer_new(out, meta, &ops, sink);
    if (!matrix)
        return LIFESIMD_ENOMEM;
    matrix->style = style;
    memset(matrix->spellings, style->separator, sizeof matrix->spellings);
    for (size_t cells = 0; cells < 256; cells++)
        for (size_t x = 0; x < 8; x++)
            matrix->spellings[cells][x * cell_bytes(style)] = cells << x & 0x80 ? '1' : '0';
    ls_put_text(&matrix->writer, style->opening);
    return LIFESIMD_OK;
}

uint64_t ls_matrix_disk_bytes(const ls_meta *meta, const ls_matrix_style *style)
{
    const uint64_t row = (uint64_t)meta->area.width * cell_bytes(style) - (style->separator != 0);
    const uint64_t rows_above =
        ls_multiply_saturated(row + strlen(style->between_rows), (uint64_t)meta->area.height - 1);
    return ls_add_saturated(rows_above, row + strlen(style->opening) + strlen(style->closing));
}
