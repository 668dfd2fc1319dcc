/* Choosing the size of a picture. */
#include "format/picture/picture.h"

#include <inttypes.h>

enum { LARGEST_CELL_PIXELS = 16, SMALLEST_LINED_CELL_PIXELS = 4 };

int64_t ls_scaled(int64_t cells, ls_scale scale)
{
    const uint64_t pixels =
        ls_multiply_saturated((uint64_t)ls_divide_up(cells, scale.cells), (uint64_t)scale.pixels);
    return (int64_t)ls_min_u(pixels, INT64_MAX);
}

int64_t ls_picture_side(ls_picture_layout layout, int64_t cells)
{
    const uint64_t borders = 2 * (uint64_t)ls_scaled(layout.border, layout.scale);
    return (int64_t)ls_min_u(ls_add_saturated((uint64_t)ls_scaled(cells, layout.scale), borders), INT64_MAX);
}

static ls_scale good_scale(const ls_picture_sizes *sizes, ls_rect area, const ls_write_options *options)
{
    const int64_t width = ls_max(area.width, 1) + 2 * options->style.border;
    const int64_t height = ls_max(area.height, 1) + 2 * options->style.border;
    if (ls_max(width, height) > sizes->longest_exact && !options->exact)
        return (ls_scale){
            1, ls_max(ls_divide_up(width, sizes->good_width), ls_divide_up(height, sizes->good_height))};
    const int64_t fitting = ls_min(sizes->good_width / width, sizes->good_height / height);
    return (ls_scale){ls_clamp(sizes->even_cells ? fitting / 2 * 2 : fitting,
                               options->style.lines ? SMALLEST_LINED_CELL_PIXELS : 1, LARGEST_CELL_PIXELS),
                      1};
}

ls_picture_layout ls_picture_layout_for(const ls_picture_sizes *sizes, ls_rect area,
                                        const ls_write_options *options)
{
    const ls_scale scale = options->scale.pixels ? options->scale : good_scale(sizes, area, options);
    return (ls_picture_layout){scale, options->style.lines && scale.pixels > 1, options->style.border};
}

lifesimd_status ls_picture_lay_out(ls_context *ctx, const char *name, const ls_picture_sizes *sizes,
                                   ls_rect area, const ls_write_options *options, ls_picture_layout *layout)
{
    *layout = ls_picture_layout_for(sizes, area, options);
    const int64_t width = ls_picture_side(*layout, area.width);
    const int64_t height = ls_picture_side(*layout, area.height);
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
    if (options->style.lines && !layout->lines)
        ls_warn(ctx, "the picture is an overview, which has no room for --grid; give --crop or --scale");
    return LIFESIMD_OK;
}
