/* The framing of a level 5 MAT-file. After the header, each variable is an element: a tag with a type and a
 * length, and then a matrix, perhaps in a zlib stream. A matrix is made of such elements too, here called its
 * parts: flags, dimensions, a name, and then its numbers, or the rows, column starts and numbers of a sparse
 * one. */
#include "format/mat/mat.h"

#include "base/memory.h"

#include <inttypes.h>
#include <string.h>
#include <zlib.h>

enum { TAG_BYTES = 8, MATRIX_DATA = 14, COMPRESSED_DATA = 15, LOGICAL_FLAG = 0x200, COMPLEX_FLAG = 0x800 };
enum { BUFFER_BYTES = 65536, LONGEST_SMALL_PART = 256 };

typedef struct {
    ls_bytes *in, *out;
    bool swapped;
    uint64_t offset, end; /* In the file: of the next byte to read, and of this variable. */
    uint64_t left;        /* Of the matrix. */
    uint64_t written;
    bool compressed, stream_ended;
    z_stream stream;
    uint8_t raw[BUFFER_BYTES], skipped[BUFFER_BYTES];
} cursor;

typedef struct {
    uint32_t type, bytes;
    uint32_t padded_bytes;
} tag;

/* A matrix, up to the tag of its first numbers. */
typedef struct {
    ls_mat_array array; /* Its type is NULL if it holds no numbers. */
    uint32_t flags;
    char name[LONGEST_SMALL_PART];
    size_t name_bytes;
    tag first;
} head;

ls_mat_version ls_mat_version_of(const uint8_t *head, size_t length)
{
    static const struct {
        char mark[5];
        ls_mat_version version;
    } marks[] = {{"\0\1IM", LS_MAT_LEVEL_5},
                 {"\1\0MI", LS_MAT_LEVEL_5},
                 {"\0\2IM", LS_MAT_HDF5},
                 {"\2\0MI", LS_MAT_HDF5}};
    for (size_t i = 0; i < LS_COUNT(marks) && length >= LS_MAT_HEADER_BYTES; i++)
        if (memcmp(head + LS_MAT_HEADER_BYTES - 4, marks[i].mark, 4) == 0 && !memchr(head, 0, 4))
            return marks[i].version;
    return ls_span_starts(ls_span_of(head, length), "MATLAB 5.0 MAT-file") ? LS_MAT_LEVEL_5 : LS_MAT_LEVEL_4;
}

static lifesimd_status refuse(const cursor *self, const char *cause)
{
    return ls_fail(self->in->ctx, LIFESIMD_EDATA,
                   "%s: the MAT-file is %s; get the whole file, or save it again", self->in->name, cause);
}

static lifesimd_status read_raw(cursor *self, void *buffer, size_t length)
{
    size_t got = 0;
    LS_TRY(ls_poll(self->in->ctx));
    LS_TRY(ls_bytes_read(self->in, self->offset, buffer, length, &got));
    self->offset += got;
    return got == length ? LIFESIMD_OK : refuse(self, "cut off");
}

/* Fills the buffer, unless the stream ends first. */
static lifesimd_status inflate_into(cursor *self, void *buffer, size_t length)
{
    self->stream.next_out = buffer;
    self->stream.avail_out = (uInt)length;
    while (self->stream.avail_out && !self->stream_ended) {
        if (!self->stream.avail_in) {
            self->stream.next_in = self->raw;
            self->stream.avail_in = (uInt)ls_min_u(sizeof self->raw, self->end - self->offset);
            LS_TRY(read_raw(self, self->raw, self->stream.avail_in));
        }
        const int result = inflate(&self->stream, Z_NO_FLUSH);
        if (result != Z_OK && result != Z_STREAM_END)
            return refuse(self, "damaged in its compressed data");
        self->stream_ended = result == Z_STREAM_END;
    }
    return LIFESIMD_OK;
}

/* The next bytes of the matrix. They also go to the output, if there is one. */
static lifesimd_status take(cursor *self, void *buffer, size_t length)
{
    if (length > self->left)
        return refuse(self, "damaged: a part is longer than its matrix");
    self->left -= length;
    LS_TRY(self->compressed ? inflate_into(self, buffer, length) : read_raw(self, buffer, length));
    if (self->compressed && self->stream.avail_out)
        return refuse(self, "damaged: a matrix is shorter than it claims");
    self->written += length;
    return self->out ? ls_bytes_write(self->out, self->written - length, buffer, length) : LIFESIMD_OK;
}

static lifesimd_status skip(cursor *self, uint64_t length)
{
    for (size_t part = 0; (part = ls_min_u(length, sizeof self->skipped)); length -= part) {
        LS_TRY(ls_poll(self->in->ctx));
        LS_TRY(take(self, self->skipped, part));
    }
    return LIFESIMD_OK;
}

static uint32_t in_order(const cursor *self, uint32_t word)
{
    return self->swapped ? __builtin_bswap32(word) : word;
}

/* Up to four bytes share their eight with a short tag. */
static lifesimd_status take_tag(cursor *self, tag *found)
{
    uint32_t word = 0;
    LS_TRY(take(self, &word, sizeof word));
    word = in_order(self, word);
    *found = (tag){word & UINT16_MAX, word >> 16, sizeof word};
    if (!found->bytes) {
        LS_TRY(take(self, &word, sizeof word));
        found->bytes = in_order(self, word);
        found->padded_bytes = (found->bytes + 7) / 8 * 8;
    }
    /* The last part may go without its padding. */
    found->padded_bytes = (uint32_t)ls_min_u(found->padded_bytes, self->left);
    return found->bytes <= found->padded_bytes ? LIFESIMD_OK
                                               : refuse(self, "damaged: a part is longer than its matrix");
}

static lifesimd_status take_small_part(cursor *self, void *buffer, size_t least_bytes, size_t *bytes)
{
    tag part;
    LS_TRY(take_tag(self, &part));
    *bytes = part.bytes;
    if (part.bytes < least_bytes || part.padded_bytes > LONGEST_SMALL_PART)
        return refuse(self, "damaged in the header of a matrix");
    return take(self, buffer, part.padded_bytes);
}

static lifesimd_status enter(cursor *self, uint64_t offset)
{
    uint32_t words[2];
    self->offset = offset;
    LS_TRY(read_raw(self, words, sizeof words));
    self->end = self->offset + in_order(self, words[1]);
    if (self->end > self->in->size)
        return refuse(self, "cut off");
    self->compressed = in_order(self, words[0]) == COMPRESSED_DATA;
    self->offset = self->compressed ? self->offset : offset;
    self->stream_ended = false;
    self->stream.avail_in = 0;
    inflateReset(&self->stream);
    self->left = TAG_BYTES;
    LS_TRY(take(self, words, sizeof words));
    self->left = in_order(self, words[1]);
    return in_order(self, words[0]) == MATRIX_DATA ? LIFESIMD_OK
                                                   : refuse(self, "damaged: a variable is no matrix");
}

static lifesimd_status take_head(cursor *self, uint64_t offset, head *found)
{
    uint32_t words[LONGEST_SMALL_PART / sizeof(uint32_t)];
    size_t bytes = 0;
    ls_mat_array *array = &found->array;
    *found = (head){.array.pages = 1};
    LS_TRY(enter(self, offset));
    if (!self->left)
        return LIFESIMD_OK;
    LS_TRY(take_small_part(self, words, 2 * sizeof *words, &bytes));
    found->flags = in_order(self, *words);
    array->kind = (ls_mat_kind){ls_mat_type_of_class(found->flags & UINT8_MAX), found->flags & LOGICAL_FLAG,
                                .compressed = self->compressed};
    array->complex = found->flags & COMPLEX_FLAG;
    if (!array->kind.type)
        return LIFESIMD_OK;
    LS_TRY(take_small_part(self, words, 2 * sizeof *words, &bytes));
    array->rows = in_order(self, words[0]);
    array->columns = in_order(self, words[1]);
    for (size_t i = 2; i < bytes / sizeof *words; i++)
        array->pages = ls_multiply_saturated(array->pages, in_order(self, words[i]));
    LS_TRY(take_small_part(self, found->name, 0, &found->name_bytes));
    array->sparse_bytes = self->left;
    LS_TRY(take_tag(self, &found->first));

    /* Octave gives a sparse logical matrix the class of a full one. */
    array->kind.sparse = (found->flags & UINT8_MAX) == LS_MAT_SPARSE_CLASS ||
                         (array->kind.logical && found->first.type == LS_MAT_INT32_DATA &&
                          self->left > found->first.padded_bytes);
    const ls_mat_type *stored = ls_mat_type_of_data(found->first.type);
    if (stored && (array->kind.sparse
                       ? stored->bytes == sizeof(uint32_t)
                       : found->first.bytes == ls_multiply_saturated(ls_mat_cells(array), stored->bytes)))
        return LIFESIMD_OK;
    return ls_fail(self->in->ctx, LIFESIMD_EDATA,
                   "%s: the MAT-file is damaged: '%s' claims %" PRIu64 " rows and %" PRIu64
                   " columns, but has %" PRIu32 " bytes for them; save it again",
                   self->in->name, ls_span_quote(ls_span_of(found->name, found->name_bytes)).text,
                   array->rows, array->columns, found->first.bytes);
}

static lifesimd_status open_cursor(ls_bytes *in, ls_bytes *out, cursor **opened)
{
    cursor *self = *opened = ls_alloc(in->ctx, sizeof *self);
    if (!self)
        return LIFESIMD_ENOMEM;
    self->in = in;
    self->out = out;
    if (inflateInit(&self->stream) != Z_OK)
        return ls_fail(in->ctx, LIFESIMD_ENOMEM, "%s: zlib cannot start", in->name);
    self->left = LS_MAT_HEADER_BYTES;
    LS_TRY(take(self, self->skipped, LS_MAT_HEADER_BYTES));
    self->swapped = self->skipped[LS_MAT_HEADER_BYTES - 1] == 'I';
    return LIFESIMD_OK;
}

static void close_cursor(cursor *self)
{
    if (!self)
        return;
    inflateEnd(&self->stream);
    ls_free(self->in->ctx, self);
}

/* MATLAB keeps the insides of objects and strings in a matrix without a name. */
static lifesimd_status offer_each(cursor *self, ls_variables *variables, ls_mat_array *choice,
                                  uint64_t *offset)
{
    for (uint64_t next = LS_MAT_HEADER_BYTES; next < self->in->size; next = self->end) {
        head found;
        LS_TRY(take_head(self, next, &found));
        variables->meta->shares_file = next > LS_MAT_HEADER_BYTES;
        if (found.name_bytes && ls_variables_offer(variables, ls_span_of(found.name, found.name_bytes),
                                                   ls_mat_cells(&found.array))) {
            *choice = found.array;
            *offset = next;
        }
    }
    return LIFESIMD_OK;
}

lifesimd_status ls_level5_choose(ls_bytes *in, ls_variables *variables, ls_mat_array *choice,
                                 uint64_t *offset)
{
    cursor *self = NULL;
    lifesimd_status status = open_cursor(in, NULL, &self);
    if (status == LIFESIMD_OK)
        status = offer_each(self, variables, choice, offset);
    close_cursor(self);
    return status;
}

/* libmatio takes the doubles of a logical matrix for bytes, since MATLAB labels its bytes so. Where they are
 * true doubles, as from Octave, the copy does not call the matrix logical. */
static lifesimd_status take_sparse_parts(cursor *self, const head *found)
{
    tag starts;
    tag numbers;
    LS_TRY(take_tag(self, &starts));
    if (starts.type != found->first.type || starts.bytes != sizeof(uint32_t) * (found->array.columns + 1))
        return refuse(self, "damaged: a sparse matrix has fewer or more columns than it claims");
    LS_TRY(skip(self, starts.padded_bytes));
    LS_TRY(take_tag(self, &numbers));
    if (!ls_mat_type_of_data(numbers.type))
        return refuse(self, "damaged: a sparse matrix holds no numbers");
    LS_TRY(skip(self, numbers.padded_bytes));
    const bool doubles =
        numbers.type == LS_MAT_DOUBLE_DATA && numbers.bytes > found->first.bytes / sizeof(uint32_t);
    const uint32_t flags = in_order(self, LS_MAT_SPARSE_CLASS | (doubles ? 0 : found->flags & LOGICAL_FLAG));
    return self->out ? ls_bytes_write(self->out, LS_MAT_HEADER_BYTES + 2 * TAG_BYTES, &flags, sizeof flags)
                     : LIFESIMD_OK;
}

static lifesimd_status take_matrix(cursor *self, uint64_t offset)
{
    head found;
    LS_TRY(take_head(self, offset, &found));
    LS_TRY(skip(self, found.first.padded_bytes));
    LS_TRY(found.array.kind.sparse ? take_sparse_parts(self, &found) : LIFESIMD_OK);
    /* zlib tests its checksum at the end. */
    LS_TRY(self->compressed ? inflate_into(self, self->skipped, sizeof self->skipped) : LIFESIMD_OK);
    return !self->compressed || self->stream_ended
               ? LIFESIMD_OK
               : refuse(self, "damaged: a matrix is longer than it claims");
}

lifesimd_status ls_level5_unpack(ls_bytes *in, uint64_t offset, ls_bytes *out)
{
    cursor *self = NULL;
    lifesimd_status status = open_cursor(in, out, &self);
    if (status == LIFESIMD_OK)
        status = take_matrix(self, offset);
    close_cursor(self);
    return status;
}
