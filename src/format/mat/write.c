/* From a board to a level 5 MAT-file. The matrix is gathered in memory, and written at the end. */
#include "format/mat/mat.h"

#include "base/memory.h"
#include "format/writer.h"
#include "io/scratch.h"

#include <string.h>

/* MATLAB reads no variable of 2 GiB from such a file. */
#define MOST_BYTES (2 * LS_GIB - FRAME_BYTES)

enum { FRAME_BYTES = 512, FIRST_PLACES = 1024 };

typedef struct {
    uint32_t x, y;
} place;

typedef struct {
    ls_writer writer;
    ls_mat_array array;
    char name[LS_LONGEST_VARIABLE + 1];
    uint8_t one[sizeof(double)];
    place *places; /* Of a sparse matrix's entries, row by row. */
    uint64_t capacity;
} mat_writer;

/* A nearly empty board that is too large for a full matrix becomes a sparse one. */
static ls_mat_array array_for(const ls_meta *meta, const ls_write_options *options)
{
    ls_mat_array array = {ls_mat_kind_of(meta), (uint64_t)meta->area.height, (uint64_t)meta->area.width,
                          .pages = 1};
    if (ls_mat_memory_bytes(&array) > MOST_BYTES && options->live_bytes != LS_SIZE_UNKNOWN)
        array.kind = (ls_mat_kind){ls_mat_type_of_class(LS_MAT_SPARSE_CLASS), .sparse = true,
                                   .compressed = array.kind.compressed};
    array.sparse_bytes = (array.columns + 1) * sizeof(uint32_t);
    return array;
}

/* For a sparse matrix it is the least, and for a compressed one the most. */
uint64_t ls_mat_disk_bytes(const ls_meta *meta, const ls_write_options *options)
{
    const ls_mat_array array = array_for(meta, options);
    return ls_min_u(ls_mat_memory_bytes(&array), MOST_BYTES) + FRAME_BYTES;
}

static lifesimd_status check_size(const ls_bytes *out, const ls_mat_array *array)
{
    if (array->rows <= INT32_MAX && ls_mat_memory_bytes(array) <= MOST_BYTES)
        return LIFESIMD_OK;
    return ls_fail(out->ctx, LIFESIMD_EUNSUPPORTED,
                   "%s: the board is too large for a MAT-file, which holds 2 GiB and 2^31 - 1 rows; write "
                   "PBM or npy, or a part with --crop",
                   out->name);
}

static lifesimd_status add_entry(mat_writer *self, place at)
{
    ls_mat_array *array = &self->array;
    if (array->entries == self->capacity) {
        self->capacity = ls_max_u(2 * self->capacity, FIRST_PLACES);
        place *places = ls_resize(self->writer.sink.ctx, self->places, self->capacity * sizeof *places);
        if (!places)
            return LIFESIMD_ENOMEM;
        self->places = places;
    }
    self->places[array->entries++] = at;
    array->sparse_bytes += sizeof(uint32_t) + array->kind.type->bytes;
    return check_size(self->writer.out, array);
}

static void put_cells(ls_writer *writer, ls_row_piece piece)
{
    mat_writer *self = (mat_writer *)writer;
    const size_t bytes = self->array.kind.type->bytes;
    writer->status = ls_poll(writer->sink.ctx);
    for (int64_t i = 0; writer->status == LIFESIMD_OK && (i = ls_piece_next_live(piece, i)) < piece.width;
         i++) {
        const place at = {(uint32_t)(piece.x + i), (uint32_t)piece.y};
        if (self->array.kind.sparse)
            writer->status = add_entry(self, at);
        else
            memcpy((uint8_t *)self->array.numbers + (at.x * self->array.rows + at.y) * bytes, self->one,
                   bytes);
    }
}

/* A counting sort, which keeps each column's rows in order. */
static lifesimd_status sort_by_column(mat_writer *self)
{
    ls_context *ctx = self->writer.sink.ctx;
    ls_mat_array *array = &self->array;
    const size_t bytes = array->kind.type->bytes;
    uint32_t *starts = array->column_starts = ls_alloc(ctx, (array->columns + 1) * sizeof *starts);
    array->entry_rows = ls_alloc(ctx, array->entries * sizeof *array->entry_rows);
    array->numbers = ls_alloc(ctx, array->entries * bytes);
    if (!starts || !array->entry_rows || !array->numbers)
        return LIFESIMD_ENOMEM;
    for (uint64_t i = 0; i < array->entries; i++)
        starts[self->places[i].x]++;
    for (uint64_t x = 0; x < array->columns; x++)
        starts[x + 1] += starts[x];
    for (uint64_t i = array->entries; i--;) {
        array->entry_rows[--starts[self->places[i].x]] = self->places[i].y;
        memcpy((uint8_t *)array->numbers + i * bytes, self->one, bytes);
    }
    return LIFESIMD_OK;
}

/* libmatio does not notice a full disk, so its file is read through before it counts. */
static lifesimd_status write_through(mat_writer *self, ls_bytes *scratch)
{
    ls_bytes *out = self->writer.out;
    const uint64_t bytes = ls_mat_memory_bytes(&self->array) + FRAME_BYTES;
    LS_TRY(ls_bytes_reserve(scratch, bytes, bytes));
    LS_TRY(ls_matio_write(out, ls_scratch_path(scratch).text, self->name, &self->array));
    LS_TRY(ls_scratch_measure(scratch));
    LS_TRY(ls_level5_unpack(scratch, LS_MAT_HEADER_BYTES, NULL));
    return ls_bytes_copy(scratch, out, UINT64_MAX);
}

static void finish(ls_writer *writer)
{
    mat_writer *self = (mat_writer *)writer;
    ls_bytes *scratch = NULL;
    writer->status = self->array.kind.sparse ? sort_by_column(self) : LIFESIMD_OK;
    if (writer->status == LIFESIMD_OK)
        writer->status = ls_scratch_open(writer->sink.ctx, &scratch);
    if (writer->status == LIFESIMD_OK)
        writer->status = write_through(self, scratch);
    ls_bytes_close(scratch);
}

static void release(ls_writer *writer)
{
    const mat_writer *self = (mat_writer *)writer;
    void *const blocks[] = {self->places, self->array.numbers, self->array.entry_rows,
                            self->array.column_starts};
    for (size_t i = 0; i < LS_COUNT(blocks); i++)
        ls_free(writer->sink.ctx, blocks[i]);
}

static bool is_matlab_name(const char *name)
{
    ls_span rest = ls_span_of(name, strlen(name));
    ls_span_take_last_name(&rest);
    return ls_is_letter(*name) && ls_span_empty(rest);
}

lifesimd_status ls_mat_open_sink(ls_bytes *out, const ls_meta *meta, const ls_write_options *options,
                                 ls_sink **sink)
{
    static const ls_writer_ops ops = {sizeof(mat_writer), .skips_dead = true, .put = put_cells,
                                      .finish = finish, .release = release};
    ls_mat_array array = array_for(meta, options);
    LS_TRY(ls_matio_require(out));
    LS_TRY(check_size(out, &array));
    if (!array.kind.sparse) {
        ls_budget_foresee(out->ctx, ls_mat_memory_bytes(&array));
        array.numbers = ls_alloc(out->ctx, ls_mat_memory_bytes(&array));
        ls_budget_foresee(out->ctx, 0);
        if (!array.numbers)
            return LIFESIMD_ENOMEM;
    }
    mat_writer *self = ls_writer_new(out, meta, &ops, sink);
    if (!self) {
        ls_free(out->ctx, array.numbers);
        return LIFESIMD_ENOMEM;
    }
    self->array = array;
    memcpy(self->name, is_matlab_name(meta->variable) ? meta->variable : (char[sizeof self->name]){"A"},
           sizeof self->name);
    ls_elements_unpack(ls_mat_element(array.kind), self->one, &(uint8_t){0x80}, 0, 1, 1);
    return LIFESIMD_OK;
}
