/* Reads the Python dictionary that starts a .npy file. */
#include "format/packed/npy.h"

#include "base/memory.h"
#include "base/numbers.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum { MAGIC_BYTES = sizeof LS_NPY_MAGIC - 1, MOST_DICTIONARY_BYTES = 65535, STRING_BYTES = 32 };

typedef struct {
    const char *at;
    char dtype[STRING_BYTES];
    bool has_order, has_shape, structured;
    bool fortran_order;
    uint64_t sides[3];
    uint32_t dimensions;
} dictionary;

bool ls_npy_set_dtype(ls_npy_header *header, const char *dtype)
{
    const bool big_endian = *dtype == '>';
    dtype += *dtype && strchr("<>|=", *dtype);
    if (strcmp(dtype, "?") == 0)
        dtype = "b1";
    const char kind = *dtype;
    if (!kind || !strchr("biuf", kind))
        return false;
    const char *digits = dtype + 1;
    uint64_t size = 0;
    if (!ls_scan_unsigned(&digits, &size) || *digits || (size & (size - 1)) ||
        size < (kind == 'f' ? 2U : 1U) ||
        size > (kind == 'b'   ? 1
                : kind == 'f' ? sizeof(long double)
                              : 8))
        return false;
    header->element =
        (ls_element){(uint32_t)size, kind == 'f', big_endian, kind == 'b' ? LS_LIVE_NONZERO : LS_LIVE_1};
    snprintf(header->dtype, sizeof header->dtype, "%c%c%" PRIu32,
             size == 1    ? '|'
             : big_endian ? '>'
                          : '<',
             kind, header->element.bytes);
    return true;
}

/* Skips white space, and then the token if it is there. */
static bool take(dictionary *d, const char *token)
{
    d->at += strspn(d->at, " \t\r\n");
    if (strncmp(d->at, token, strlen(token)) != 0)
        return false;
    d->at += strlen(token);
    return true;
}

static bool take_string(dictionary *d, char text[STRING_BYTES])
{
    take(d, "u");
    if (!take(d, "'") && !take(d, "\""))
        return false;
    const char *end = strchr(d->at, d->at[-1]);
    if (!end)
        return false;
    snprintf(text, STRING_BYTES, "%.*s", (int)(end - d->at), d->at);
    d->at = end + 1;
    return true;
}

static bool take_shape(dictionary *d)
{
    if (!take(d, "("))
        return false;
    for (d->dimensions = 0; !take(d, ")"); d->dimensions++) {
        if (!ls_scan_unsigned(&d->at, &d->sides[d->dimensions % LS_COUNT(d->sides)]))
            return false;
        take(d, "L");
        if (!take(d, ",") && *d->at != ')')
            return false;
    }
    return true;
}

static bool take_value(dictionary *d, const char *key)
{
    if (strcmp(key, "descr") == 0) {
        d->structured = take(d, "[");
        return !d->structured && take_string(d, d->dtype);
    }
    if (strcmp(key, "fortran_order") == 0) {
        d->fortran_order = take(d, "True");
        d->has_order = d->fortran_order || take(d, "False");
        return d->has_order;
    }
    d->has_shape = strcmp(key, "shape") == 0 && take_shape(d);
    return d->has_shape;
}

static bool take_dictionary(dictionary *d)
{
    if (!take(d, "{"))
        return false;
    while (!take(d, "}")) {
        char key[STRING_BYTES];
        if (!take_string(d, key) || !take(d, ":") || !take_value(d, key) || (!take(d, ",") && *d->at != '}'))
            return false;
    }
    return take(d, "") && !*d->at && d->dtype[0] && d->has_order && d->has_shape;
}

static lifesimd_status set_shape(const ls_bytes *in, const dictionary *d, ls_npy_header *header)
{
    if (d->dimensions != 2 && d->dimensions != 3)
        return ls_fail(in->ctx, LIFESIMD_EDATA,
                       "%s: the array has %" PRIu32
                       " dimension%s; reshape it to (rows, columns), or to (boards, rows, columns)",
                       in->name, d->dimensions, d->dimensions == 1 ? "" : "s");
    header->is_batch = d->dimensions == 3;
    const uint64_t boards = header->is_batch ? d->sides[0] : 1;
    const uint64_t height = d->sides[d->dimensions - 2];
    const uint64_t width = d->sides[d->dimensions - 1];
    if (height == 0 || width == 0 || height > LS_MAX_SIDE || width > LS_MAX_SIDE)
        return ls_fail(in->ctx, LIFESIMD_EDATA,
                       "%s: %s shape is (%" PRIu64 ", %" PRIu64 "); each side must be from 1 to 2^60",
                       in->name, header->is_batch ? "each board's" : "the", height, width);
    if (ls_multiply_saturated(boards, height) > LS_MAX_SIDE)
        return ls_fail(in->ctx, LIFESIMD_EDATA, "%s: the boards have more than 2^60 rows in all", in->name);
    header->boards = (int64_t)boards;
    header->height = (int64_t)height;
    header->width = (int64_t)width;
    return LIFESIMD_OK;
}

static lifesimd_status parse(const ls_bytes *in, const char *text, ls_npy_header *header)
{
    dictionary d = {.at = text};
    if (!take_dictionary(&d) && !d.structured)
        return ls_fail(in->ctx, LIFESIMD_EDATA,
                       "%s: the npy header is malformed; save the array again with numpy.save", in->name);
    if (d.structured || !ls_npy_set_dtype(header, d.dtype))
        return ls_fail(in->ctx, LIFESIMD_EDATA,
                       "%s: the dtype '%s' is not bool, integer or float; save array.astype(bool)", in->name,
                       d.structured ? "structured" : d.dtype);
    header->fortran_order = d.fortran_order;
    return set_shape(in, &d, header);
}

static lifesimd_status read_exactly(ls_bytes *in, ls_npy_header *header, void *buffer, size_t length)
{
    size_t got = 0;
    LS_TRY(ls_bytes_read(in, header->length, buffer, length, &got));
    header->length += got;
    return got == length ? LIFESIMD_OK
                         : ls_fail(in->ctx, LIFESIMD_EDATA,
                                   "%s: the file is cut off in its npy header; get the whole file", in->name);
}

lifesimd_status ls_npy_read_header(ls_bytes *in, ls_npy_header *header)
{
    *header = (ls_npy_header){0};
    uint8_t start[MAGIC_BYTES + 2];
    LS_TRY(read_exactly(in, header, start, sizeof start));
    if (memcmp(start, LS_NPY_MAGIC, MAGIC_BYTES) != 0)
        return ls_fail(in->ctx, LIFESIMD_EDATA, "%s: not an npy file; write it with numpy.save", in->name);
    const uint8_t version = start[MAGIC_BYTES];
    if (version < 1 || version > 3 || start[MAGIC_BYTES + 1] != 0)
        return ls_fail(in->ctx, LIFESIMD_EDATA,
                       "%s: npy version %d.%d is unknown; save it as 1.0, 2.0 or 3.0", in->name, version,
                       start[MAGIC_BYTES + 1]);
    uint32_t length = 0;
    LS_TRY(read_exactly(in, header, &length, version == 1 ? 2 : 4));
    if (length > MOST_DICTIONARY_BYTES)
        return ls_fail(in->ctx, LIFESIMD_EDATA,
                       "%s: the npy header is longer than 64 KiB; save a plain array", in->name);
    char *text = ls_alloc(in->ctx, length + 1);
    lifesimd_status status = text ? read_exactly(in, header, text, length) : LIFESIMD_ENOMEM;
    if (status == LIFESIMD_OK)
        status = parse(in, text, header);
    ls_free(in->ctx, text);
    return status;
}
