/* MAT-files as a row of the table of formats. */
#include "format/mat/mat.h"

static bool recognise(const uint8_t *head, size_t length)
{
    return ls_mat_version_of(head, length) != LS_MAT_LEVEL_4;
}

const ls_format ls_format_mat = {
    .name = "mat",
    .suffixes = ".mat",
    .binary = true,
    .only_cells = true,
    .recognise = recognise,
    .read = ls_mat_read,
    .open_sink = ls_mat_open_sink,
    .disk_bytes = ls_mat_disk_bytes,
};
