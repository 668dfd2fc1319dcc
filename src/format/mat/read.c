/* From a MAT-file to a board. */
#include "format/mat/mat.h"

#include "base/memory.h"
#include "format/matrix/formats.h"
#include "format/pattern/canvas.h"
#include "format/sizes.h"
#include "io/scratch.h"

#include <inttypes.h>
#include <string.h>
#include <unistd.h>

typedef struct {
    ls_bytes *in, *scratch;
    ls_board *board;
    ls_matio matio;
    ls_mat_array array;
    uint64_t taken_bytes; /* Of the budget, for what libmatio allocates. */
} reader;

typedef struct {
    ls_bytes bytes;
    const uint8_t *numbers;
} numbers_in_memory;

static lifesimd_status read_numbers(ls_bytes *bytes, uint64_t offset, uint8_t *buffer, size_t length,
                                    size_t *got)
{
    *got = ls_min_u(length, bytes->size - offset);
    memcpy(buffer, ((const numbers_in_memory *)bytes)->numbers + offset, *got);
    return LIFESIMD_OK;
}

static lifesimd_status take_full(const reader *self)
{
    static const struct ls_bytes_ops ops = {.read = read_numbers};
    const ls_mat_array *array = &self->array;
    numbers_in_memory numbers = {
        {&ops, self->in->ctx, self->in->name, ls_mat_memory_bytes(array), LS_IO_STREAM, .positional = true},
        array->numbers};
    const ls_raster columns = {&numbers.bytes,       0,
                               (int64_t)array->rows, (int64_t)array->columns,
                               LS_LAYOUT_ELEMENTS,   ls_mat_element(array->kind),
                               .transposed = true};
    return ls_read_raster(&columns, self->board);
}

static lifesimd_status draw_entries(const reader *self, ls_canvas *canvas)
{
    const ls_mat_array *array = &self->array;
    const ls_shape shape = {0, (int64_t)array->columns, (int64_t)array->rows, false};
    ls_element element = ls_mat_element(array->kind);
    ls_elements_find_live(&element, array->numbers, array->entries);
    uint64_t entry = 0;
    for (uint64_t x = 0; x < array->columns; x++) {
        const uint64_t end = array->column_starts[x + 1];
        bool whole = array->column_starts[x] == entry && entry <= end && end <= array->entries;
        for (; whole && entry < end && (whole = array->entry_rows[entry] < array->rows); entry++) {
            const uint64_t y = array->entry_rows[entry];
            uint8_t cell = 0;
            if (!ls_elements_pack(element, &cell, 0, (const uint8_t *)array->numbers + entry * element.bytes,
                                  1, 1))
                return ls_refuse_element(canvas->ctx, self->in->name, element, shape, y * array->columns + x);
            LS_TRY(ls_canvas_add(canvas, (int64_t)x, (int64_t)y, (uint64_t)cell << 56));
            LS_TRY(entry % 65536 ? LIFESIMD_OK : ls_poll(canvas->ctx));
        }
        if (!whole)
            return ls_fail(
                canvas->ctx, LIFESIMD_EDATA,
                "%s: the MAT-file is damaged: an entry lies outside its sparse matrix; save it again",
                self->in->name);
    }
    return LIFESIMD_OK;
}

static lifesimd_status take_sparse(const reader *self)
{
    ls_canvas canvas;
    lifesimd_status status = ls_canvas_open(self->in->ctx, &canvas);
    if (status == LIFESIMD_OK)
        status = draw_entries(self, &canvas);
    if (status == LIFESIMD_OK)
        status = ls_canvas_finish(&canvas, 0, 0, self->board);
    ls_canvas_close(&canvas);
    return status;
}

/* Whether the choice can be a board, and fits the budget. */
static lifesimd_status accept(reader *self, const ls_variables *variables)
{
    const ls_bytes *in = self->in;
    const ls_mat_array *array = &self->array;
    const char *name = self->board->meta.variable;
    LS_TRY(ls_variables_settle(variables, in));
    if (array->complex || array->pages != 1)
        return ls_fail(in->ctx, LIFESIMD_EDATA,
                       "%s: '%s' %s; save a matrix of 0 and 1, such as real(%s(:,:,1))", in->name, name,
                       array->complex ? "is complex" : "has more than two dimensions", name);
    if (array->kind.sparse && self->matio.version == LS_MAT_LEVEL_4)
        return ls_fail(in->ctx, LIFESIMD_EUNSUPPORTED,
                       "%s: '%s' is sparse in a file of level 4; save it with -v7", in->name, name);
    LS_TRY(ls_check_sides(in, name, array->rows, array->columns));
    self->board->meta.area = (ls_rect){0, 0, (int64_t)self->array.columns, (int64_t)self->array.rows};
    ls_mat_keep_kind(array->kind, &self->board->meta);
    const uint64_t bytes = ls_mat_memory_bytes(array);
    ls_budget_foresee(in->ctx, bytes);
    const lifesimd_status status = ls_budget_take(in->ctx, bytes);
    ls_budget_foresee(in->ctx, 0);
    self->taken_bytes = status == LIFESIMD_OK ? bytes : 0;
    return status;
}

static lifesimd_status open_level_5(reader *self, ls_variables *variables)
{
    uint64_t offset = 0;
    LS_TRY(ls_level5_choose(self->in, variables, &self->array, &offset));
    LS_TRY(accept(self, variables));
    LS_TRY(ls_scratch_open(self->in->ctx, &self->scratch));
    LS_TRY(ls_level5_unpack(self->in, offset, self->scratch));
    ls_variables only = {"", .meta = variables->meta};
    ls_mat_array again = {0};
    LS_TRY(ls_matio_open(&self->matio, ls_scratch_path(self->scratch).text, &only, &again));
    if (again.rows == self->array.rows && again.columns == self->array.columns &&
        again.kind.sparse == self->array.kind.sparse)
        return LIFESIMD_OK;
    return ls_fail(self->in->ctx, LIFESIMD_EDATA,
                   "%s: the MAT-file is damaged in the header of a matrix; save it again", self->in->name);
}

/* HDF5 wants a file's true name, which scratch does not have. */
static lifesimd_status open_other(reader *self, ls_variables *variables)
{
    if (self->matio.version == LS_MAT_HDF5) {
        LS_TRY(ls_matio_open(&self->matio, self->in->name, variables, &self->array));
    } else {
        LS_TRY(ls_level4_check(self->in));
        LS_TRY(ls_scratch_open(self->in->ctx, &self->scratch));
        LS_TRY(ls_bytes_copy(self->in, self->scratch, UINT64_MAX));
        LS_TRY(ls_matio_open(&self->matio, ls_scratch_path(self->scratch).text, variables, &self->array));
    }
    return accept(self, variables);
}

static lifesimd_status read_positional(ls_bytes *in, const ls_read_options *options, ls_board *board)
{
    uint8_t header[LS_MAT_HEADER_BYTES];
    size_t got = 0;
    LS_TRY(ls_bytes_read(in, 0, header, sizeof header, &got));
    reader self = {in, .board = board, .matio = {in, .version = ls_mat_version_of(header, got)}};
    ls_variables variables = {options->variable, .meta = &board->meta};
    lifesimd_status status =
        (self.matio.version == LS_MAT_LEVEL_5 ? open_level_5 : open_other)(&self, &variables);
    if (status == LIFESIMD_OK)
        status = ls_matio_load(&self.matio, &self.array);
    if (status == LIFESIMD_OK)
        status = (self.array.kind.sparse ? take_sparse : take_full)(&self);
    ls_matio_close(&self.matio);
    ls_bytes_close(self.scratch);
    ls_budget_return(in->ctx, self.taken_bytes);
    return status;
}

lifesimd_status ls_mat_read(ls_bytes *in, const ls_read_options *options, ls_board *board)
{
    const uint8_t *head = NULL;
    size_t length = 0;
    LS_TRY(ls_bytes_peek(in, &head, &length));
    /* Octave's own text is often called .mat too. */
    if (ls_octave_recognise(ls_span_of(head, length)))
        return ls_octave_read(in, options, board);
    LS_TRY(ls_matio_require(in));
    if (ls_mat_version_of(head, length) == LS_MAT_HDF5 && (!in->positional || access(in->name, R_OK) != 0))
        return ls_fail(in->ctx, LIFESIMD_EUNSUPPORTED,
                       "%s: a MAT-file of version 7.3 is only read by its name, and without gzip or zstd; "
                       "unpack it into a file",
                       in->name);
    return ls_read_positional(in, options, board, read_positional);
}
