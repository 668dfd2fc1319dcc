#include "format/mat/array.h"

#include <stdio.h>
#include <string.h>

static const ls_mat_type types[] = {
    {"double", 6, 9, 8, true},    {"single", 7, 7, 4, true},   {"int8", 8, 1, 1, false},
    {"uint8", 9, 2, 1, false},    {"int16", 10, 3, 2, false},  {"uint16", 11, 4, 2, false},
    {"int32", 12, 5, 4, false},   {"uint32", 13, 6, 4, false}, {"int64", 14, 12, 8, false},
    {"uint64", 15, 13, 8, false},
};
static const ls_mat_type *const double_type = &types[0], *const int8_type = &types[2],
                                *const uint8_type = &types[3];

const ls_mat_type *ls_mat_type_of_class(uint32_t code)
{
    for (size_t i = 0; i < LS_COUNT(types); i++)
        if (types[i].class_code == code)
            return &types[i];
    return code == LS_MAT_SPARSE_CLASS ? double_type : NULL;
}

const ls_mat_type *ls_mat_type_of_data(uint32_t code)
{
    for (size_t i = 0; i < LS_COUNT(types); i++)
        if (types[i].data_code == code)
            return &types[i];
    return NULL;
}

/* The variant is a word such as "double", then a '*' if sparse, and a '~' if compressed. */
void ls_mat_keep_kind(ls_mat_kind kind, ls_meta *meta)
{
    snprintf(meta->variant, sizeof meta->variant, "%s%s%s", kind.logical ? "logical" : kind.type->name,
             kind.sparse ? "*" : "", kind.compressed ? "~" : "");
}

ls_mat_kind ls_mat_kind_of(const ls_meta *meta)
{
    ls_mat_kind kind = {uint8_type, true, strchr(meta->variant, '*'), strchr(meta->variant, '~')};
    for (size_t i = 0; i < LS_COUNT(types); i++)
        if (strncmp(meta->variant, types[i].name, strlen(types[i].name)) == 0)
            kind = (ls_mat_kind){kind.sparse ? double_type : &types[i], false, kind.sparse, kind.compressed};
    return kind;
}

ls_element ls_mat_element(ls_mat_kind kind)
{
    const ls_live_number live = kind.type == int8_type                    ? LS_LIVE_1
                                : kind.logical && kind.type == uint8_type ? LS_LIVE_NONZERO
                                                                          : LS_LIVE_1_OR_255;
    return (ls_element){kind.type->bytes, kind.type->is_float, .live = live};
}

uint64_t ls_mat_cells(const ls_mat_array *array)
{
    return ls_multiply_saturated(ls_multiply_saturated(array->rows, array->columns), array->pages);
}

uint64_t ls_mat_memory_bytes(const ls_mat_array *array)
{
    return array->kind.sparse ? array->sparse_bytes
                              : ls_multiply_saturated(ls_mat_cells(array), array->kind.type->bytes);
}
