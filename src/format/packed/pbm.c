/* PBM, the native format: a text header over packed rows. */
#include "format/packed/pbm.h"

#include "base/memory.h"
#include "format/stamp.h"
#include "rows/file/raster.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

/* A raster this large starts on a page boundary, where reading and writing are faster. */
#define ALIGNED_FROM_BYTES LS_MIB

enum { ALIGNED_HEADER_BYTES = 4096 };

/* Grey and colour images too, so that they are refused for what they are. */
static bool recognise(const uint8_t *head, size_t length)
{
    return length >= 3 && head[0] == 'P' && head[1] >= '1' && head[1] <= '7' &&
           (ls_pbm_space(head[2]) || head[2] == '#');
}

static lifesimd_status check_rest(const ls_bytes *in, const uint8_t *rest, size_t length)
{
    size_t spaces = 0;
    while (spaces < length && ls_pbm_space(rest[spaces]))
        spaces++;
    if (ls_pbm_another_image(in, rest + spaces, length - spaces))
        return LIFESIMD_OK;
    return ls_fail(in->ctx, LIFESIMD_EDATA,
                   "%s: data follows the last row; check the size in the header, and that only one byte of "
                   "white space follows it",
                   in->name);
}

/* An editor may add a final line end. */
static lifesimd_status check_rest_leniently(const ls_bytes *in, const uint8_t *rest, size_t length)
{
    return length == 1 && rest[0] == '\n' ? LIFESIMD_OK : check_rest(in, rest, length);
}

static lifesimd_status check_rest_after_crlf(const ls_bytes *in, const uint8_t *rest, size_t length)
{
    if (ls_pbm_another_image(in, rest, length))
        return LIFESIMD_OK;
    return ls_fail(in->ctx, LIFESIMD_EDATA,
                   "%s: the header ends in CRLF, which shifts every row by a byte; write or copy the file in "
                   "binary mode",
                   in->name);
}

static lifesimd_status read_pbm(ls_bytes *in, const ls_read_options *options, ls_board *board)
{
    const uint8_t *head = NULL;
    size_t length = 0;
    LS_TRY(ls_bytes_peek(in, &head, &length));
    ls_pbm_header header;
    LS_TRY(ls_pbm_read_header(in, options, &header, &board->meta));
    const ls_rect area = board->meta.area;
    if (header.plain) {
        ls_source *rows = NULL;
        const lifesimd_status status = ls_pbm_plain_source(in, &header, area, &rows);
        ls_board_set_cells(board, &ls_form_rows, rows);
        return status;
    }
    /* If the raster starts with white space, a byte too many may mean that this belongs to the header. */
    const uint8_t first = header.length < length ? head[header.length] : ' ';
    const ls_raster raster = {
        .bytes = in,
        .offset = header.length,
        .width = area.width,
        .height = area.height,
        .check_rest = header.last_byte == '\r' && first == '\n' ? check_rest_after_crlf
                      : ls_pbm_space(first)                     ? check_rest
                                                                : check_rest_leniently,
    };
    return ls_read_raster(&raster, board);
}

static ls_raster lay_out(ls_bytes *out, const ls_meta *meta, char header[ALIGNED_HEADER_BYTES + 1])
{
    const ls_rect area = meta->area;
    char size[64];
    const int size_length =
        snprintf(size, sizeof size, "\n%" PRId64 " %" PRId64 "\n", area.width, area.height);
    int length = snprintf(header, ALIGNED_HEADER_BYTES, "P4\n# lifesimd %s", ls_stamp_of(meta).text);
    const int padding = ls_packed_bytes(area.width, area.height) >= ALIGNED_FROM_BYTES
                            ? ALIGNED_HEADER_BYTES - length - size_length
                            : 0;
    length +=
        snprintf(header + length, (size_t)(ALIGNED_HEADER_BYTES + 1 - length), "%*s%s", padding, "", size);
    return (ls_raster){.bytes = out, .offset = (uint64_t)length, .width = area.width, .height = area.height};
}

static lifesimd_status open_sink(ls_bytes *out, const ls_meta *meta, const ls_write_options *options,
                                 ls_sink **sink)
{
    char header[ALIGNED_HEADER_BYTES + 1];
    const ls_raster raster = lay_out(out, meta, header);
    return ls_raster_sink(&raster, header, options->live_bytes, sink);
}

static uint64_t disk_bytes(const ls_meta *meta, const ls_write_options *options)
{
    char header[ALIGNED_HEADER_BYTES + 1];
    const ls_raster raster = lay_out(NULL, meta, header);
    return ls_raster_disk_bytes(&raster, options->live_bytes);
}

const ls_format ls_format_pbm = {
    .name = "pbm",
    .suffixes = ".pbm",
    .binary = true,
    .fixed_stride = true,
    .recognise = recognise,
    .read = read_pbm,
    .open_sink = open_sink,
    .disk_bytes = disk_bytes,
};
