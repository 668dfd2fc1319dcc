/* Cutting a row into the strips that a kernel steps. */
#include "kernel/kernel.h"

static int64_t halo_bytes(const ls_step *step)
{
    return (step->depth + 7) / 8;
}

static bool is_ring(const ls_kernel *kernel, const ls_step *step)
{
    return step->wrap_columns &&
           (step->width == 16 * kernel->vector_bytes || step->width == 32 * kernel->vector_bytes);
}

static int64_t pitch_bytes(const ls_kernel *kernel, const ls_step *step)
{
    return 4 * kernel->vector_bytes - 2 * halo_bytes(step);
}

int64_t ls_strip_count(const ls_kernel *kernel, const ls_step *step)
{
    if (is_ring(kernel, step))
        return 1;
    /* A dead edge needs no halo. */
    const int64_t bytes =
        (int64_t)ls_row_bytes(step->width) - (step->wrap_columns ? 0 : 2 * halo_bytes(step));
    return ls_divide_up(ls_max(bytes, 1), pitch_bytes(kernel, step));
}

ls_strip ls_strip_at(const ls_kernel *kernel, const ls_step *step, int64_t index)
{
    const int64_t row_bytes = (int64_t)ls_row_bytes(step->width);
    if (is_ring(kernel, step))
        return (ls_strip){0, 0, row_bytes, (int32_t)row_bytes / kernel->vector_bytes, true};
    const int64_t halo = halo_bytes(step);
    const int64_t outer_halo = step->wrap_columns ? halo : 0;
    const int64_t read_from = index * pitch_bytes(kernel, step) - outer_halo;
    const int64_t rest = row_bytes + outer_halo - read_from;
    return (ls_strip){
        .read_from = read_from,
        .write_from = index ? read_from + halo : 0,
        .write_to =
            rest <= 4 * kernel->vector_bytes ? row_bytes : read_from + 4 * kernel->vector_bytes - halo,
        .vectors = rest <= 2 * kernel->vector_bytes ? 2 : 4,
    };
}

ls_step ls_step_whole(uint8_t *dst, const uint8_t *src, size_t stride, int64_t width, int64_t height,
                      bool wrap_columns, bool wrap_rows)
{
    return (ls_step){
        .src = src,
        .dst = dst,
        .src_stride = stride,
        .dst_stride = stride,
        .width = width,
        .live_top = wrap_rows ? -LS_MAX_SIDE : 0,
        .live_bottom = wrap_rows ? height + LS_MAX_SIDE : height,
        .wrap_rows = wrap_rows ? height : 0,
        .wrap_columns = wrap_columns,
    };
}
