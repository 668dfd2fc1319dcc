/* PNG as a row of the table of formats. */
#include "format/picture/png_link.h"

static bool recognise(const uint8_t *head, size_t length)
{
    return length >= 4 && png_sig_cmp(head, 0, 4) == 0;
}

const ls_format ls_format_png = {
    .name = "png",
    .suffixes = ".png",
    .binary = true,
    .picture = &ls_png_sizes,
    .recognise = recognise,
    .read = ls_png_read,
    .open_sink = ls_png_open_sink,
};
