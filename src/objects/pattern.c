#include "objects/pattern.h"

#include "io/printer.h"
#include "io/scratch.h"
#include "objects/apgcode.h"
#include "objects/catalogue.h"

#include <inttypes.h>

static lifesimd_status print_run(ls_printer *rle, int64_t length, char kind)
{
    return length ? ls_print(rle, "%" PRId64 "%c", length, kind) : LIFESIMD_OK;
}

static lifesimd_status print_apgcode(ls_printer *rle, const char *code, ls_cells *cells)
{
    LS_TRY(ls_apgcode_read(rle->out->ctx, LS_PATTERN_OPTION, code, cells));
    if (!cells->count)
        return ls_print(rle, "x = 0, y = 0\n!");
    ls_cells_normalise(cells->items, cells->count);
    ls_cell next = 0;
    for (size_t i = 0; i < cells->count; next = cells->items[i++] + 1) {
        const int64_t rows = ls_cell_y(cells->items[i]) - ls_cell_y(next);
        LS_TRY(print_run(rle, rows, '$'));
        LS_TRY(print_run(rle, ls_cell_x(cells->items[i]) - (rows ? 0 : ls_cell_x(next)), 'b'));
        LS_TRY(print_run(rle, 1, 'o'));
    }
    return ls_print(rle, "!");
}

lifesimd_status ls_pattern_open(ls_context *ctx, const char *name, ls_bytes **rle)
{
    const char *cells = name;
    LS_TRY(ls_is_like_apgcode(name) ? LIFESIMD_OK : ls_catalogue_find(ctx, name, &cells));
    LS_TRY(ls_spool_open(ctx, rle));
    (*rle)->name = LS_PATTERN_OPTION;
    ls_printer printer = {.out = *rle};
    ls_cells room = {0};
    const lifesimd_status status =
        ls_is_like_apgcode(cells) ? print_apgcode(&printer, cells, &room) : ls_print(&printer, "%s", cells);
    ls_free(ctx, room.items);
    return status == LIFESIMD_OK ? ls_printer_flush(&printer) : status;
}
