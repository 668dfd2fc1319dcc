#include "rows/array.h"

/* So many numbers are checked between two polls. */
#define CHECKED_AT_ONCE ((size_t)1 << 22)

static size_t place_of(const ls_array *array, int64_t x, int64_t y)
{
    return (size_t)(y * array->shape.width + x) * array->element.bytes;
}

/* Whole rows follow each other without a gap, and so move in one call. */
static int64_t rows_at_once(const ls_array *array, ls_rect rect)
{
    return rect.width == array->shape.width ? rect.height : 1;
}

lifesimd_status ls_array_check(const ls_array *array)
{
    const ls_source *source = &array->source;
    const size_t count = (size_t)source->width * (size_t)source->height;
    for (size_t done = 0; done < count; done += CHECKED_AT_ONCE) {
        LS_TRY(ls_poll(source->ctx));
        const size_t length = ls_min_u(count - done, CHECKED_AT_ONCE);
        const size_t bad =
            ls_elements_first_bad(array->element, array->from + done * array->element.bytes, length);
        if (bad < length)
            return ls_refuse_element(source->ctx, "the array", array->element, array->shape, done + bad);
    }
    return LIFESIMD_OK;
}

/* The message names the array's first bad value, whichever thread has met one. */
static lifesimd_status refuse(const ls_array *array)
{
    LS_TRY(ls_array_check(array));
    return ls_fail(array->source.ctx, LIFESIMD_EDATA, "the array: it changed while it was being read");
}

static lifesimd_status read_rows(ls_source *source, ls_rect rect, uint8_t *rows, size_t stride)
{
    const ls_array *array = (const ls_array *)source;
    const int64_t height = rows_at_once(array, rect);
    for (int64_t y = 0; y < rect.height; y += height)
        if (!ls_elements_pack(array->element, rows + (size_t)y * stride, stride,
                              array->from + place_of(array, rect.x, rect.y + y), (size_t)rect.width,
                              (size_t)height))
            return refuse(array);
    return LIFESIMD_OK;
}

static lifesimd_status write_rows(ls_sink *sink, ls_rect rect, const uint8_t *rows, size_t stride)
{
    const ls_array *array = (const ls_array *)((const uint8_t *)sink - offsetof(ls_array, sink));
    const int64_t height = rows_at_once(array, rect);
    for (int64_t y = 0; y < rect.height; y += height)
        ls_elements_unpack(array->element, array->to + place_of(array, rect.x, rect.y + y),
                           rows + (size_t)y * stride, stride, (size_t)rect.width, (size_t)height);
    return LIFESIMD_OK;
}

ls_array ls_array_of(ls_context *ctx, ls_element element, ls_shape shape, const void *from, void *to)
{
    const int64_t height = shape.height * ls_max(shape.boards, 1);
    return (ls_array){
        {ctx, shape.width, height, .positional = true, .concurrent = true, .read = read_rows,
         .in_memory = true},
        {ctx, shape.width, height, .positional = true, .concurrent = true, .write = write_rows},
        element,
        shape,
        from,
        to,
    };
}
