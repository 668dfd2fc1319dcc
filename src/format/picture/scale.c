/* Choosing the size of a picture. */
#include "format/picture/picture.h"

#include <inttypes.h>

enum { LARGEST_CELL_PIXELS = 16 };

int64_t ls_scaled(int64_t cells, ls_scale scale)
{
    const uint64_t pixels =
        ls_multiply_saturated((uint64_t)ls_divide_up(cells, scale.cells), (uint64_t)scale.pixels);
    return (int64_t)ls_min_u(pixels, INT64_MAX);
}

static ls_scale good_scale(const ls_picture_sizes *sizes, ls_rect area, bool exact)
{
    const int64_t side = ls_max(area.width, area.height);
    if (side > sizes->longest_exact && !exact)
        return (ls_scale){1, ls_divide_up(side, sizes->good_side)};
    return (ls_scale){ls_clamp(sizes->good_side / ls_max(side, 1), 1, LARGEST_CELL_PIXELS), 1};
}

lifesimd_status ls_picture_scale(ls_context *ctx, const char *name, const ls_picture_sizes *sizes,
                                 ls_rect area, const ls_write_options *options, ls_scale *scale)
{
    *scale = options->scale.pixels ? options->scale : good_scale(sizes, area, options->exact);
    const int64_t width = ls_scaled(area.width, *scale);
    const int64_t height = ls_scaled(area.height, *scale);
    if (ls_max(width, height) > sizes->longest_side || (double)width * (double)height > sizes->most_pixels)
        return ls_fail(ctx, LIFESIMD_EUNSUPPORTED,
                       "%s: %" PRId64 "x%" PRId64
                       " pixels are too many for one picture; give a smaller --scale or none, or --crop",
                       name, width, height);
    if ((double)width * (double)height * (double)options->frames > sizes->most_pixels)
        return ls_fail(ctx, LIFESIMD_EUNSUPPORTED,
                       "%s: %" PRIu64 " frames of %" PRId64 "x%" PRId64
                       " pixels are too many for one animation; give a larger --every or a smaller --scale",
                       name, options->frames, width, height);
    return LIFESIMD_OK;
}
