/* From bytes to a board: unwrapping, detecting, reading, and what the options overrule. */
#include "format/load.h"

#include "format/matrix/formats.h"
#include "format/packed/bits.h"
#include "format/pattern/pattern.h"

#include <inttypes.h>
#include <string.h>

static lifesimd_status choose_format(ls_bytes **in, const ls_read_options *options, const ls_format **format)
{
    ls_codec codec = LS_CODEC_NONE;
    const ls_format *by_suffix = ls_format_of_path((*in)->name, &codec);
    /* Raw bits can start with any signature by chance. */
    const bool fits = codec == LS_CODEC_NONE && options->width &&
                      ls_bits_length_fits((*in)->size, options->width, options->height);
    *format = options->format;
    if (!*format && (by_suffix == &ls_format_bits || (!by_suffix && options->prefer_bits && fits)))
        *format = &ls_format_bits;
    if (*format == &ls_format_bits && fits)
        return LIFESIMD_OK;

    LS_TRY(ls_codec_unwrap(in));
    /* Without a size they cannot be raw bits, so a board in another format may just have such a name. */
    if (*format == &ls_format_bits && (options->format || options->width))
        return LIFESIMD_OK;
    LS_TRY(ls_unicode_unwrap(in));
    return options->format ? LIFESIMD_OK : ls_format_detect(*in, by_suffix, *options->live, format);
}

/* With --live, a table of 0 and 1 is a picture like any other. */
static lifesimd_status heed_live(const ls_bytes *in, const ls_format **format)
{
    const ls_format *const pictures[] = {&ls_format_cells, &ls_format_txt, &ls_format_spaced, &ls_format_csv,
                                         &ls_format_tsv};
    for (size_t i = 0; i < LS_COUNT(pictures); i++) {
        if (*format == pictures[i]) {
            *format = &ls_format_cells;
            return LIFESIMD_OK;
        }
    }
    return ls_fail(in->ctx, LIFESIMD_EDATA,
                   "%s: --live is for a picture made of characters, and this is %s; leave it out, or if "
                   "every character of the file is a cell, give --from cells",
                   in->name, (*format)->name);
}

/* Pattern readers have placed their cells by the size and the edges already. */
static lifesimd_status apply_options(const ls_bytes *in, const ls_read_options *options, ls_board *board,
                                     bool placed)
{
    ls_meta *meta = &board->meta;
    const char *giver = options->sized_by_rule ? "the suffix of --rule" : "--size";
    if (!placed && options->width &&
        (options->width != meta->area.width || options->height != meta->area.height))
        return ls_fail(in->ctx, LIFESIMD_EDATA,
                       "%s: the board is %" PRId64 "x%" PRId64 ", but %s says %" PRId64 "x%" PRId64
                       "; leave out %s, or convert it to RLE first to put it on another board",
                       in->name, meta->area.width, meta->area.height, giver, options->width, options->height,
                       giver);
    if (!placed && options->girth &&
        options->girth != (options->grid.x == LS_AXIS_OPEN ? meta->area.height : meta->area.width))
        return ls_fail(in->ctx, LIFESIMD_EDATA,
                       "%s: the board is %" PRId64 "x%" PRId64 ", but %s gives it a side of %" PRId64
                       "; correct that, or convert it to RLE first to put it on another board",
                       in->name, meta->area.width, meta->area.height, giver, options->girth);
    if (options->has_rule)
        meta->world.rule = options->rule;
    if (options->has_grid)
        meta->world.grid = options->grid;
    meta->area = ls_grid_at_origin(&meta->world.grid, meta->area);
    LS_TRY(ls_grid_fit(in->ctx, in->name, &meta->world.grid, meta->area));
    return options->invert ? ls_board_invert(board) : LIFESIMD_OK;
}

lifesimd_status ls_format_load(ls_bytes **in, const ls_read_options *options, ls_board *board,
                               const ls_format **format)
{
    *board =
        (ls_board){.ctx = (*in)->ctx,
                   .meta = {.world = ls_life_on(options->prefers_plane ? &ls_grid_plane : &ls_grid_dead)}};
    LS_TRY(choose_format(in, options, format));
    LS_TRY(*options->live ? heed_live(*in, format) : LIFESIMD_OK);
    LS_TRY((*format)->read(*in, options, board));
    if (*options->variable && strcmp(options->variable, board->meta.variable) != 0)
        return ls_fail((*in)->ctx, LIFESIMD_EDATA,
                       "%s: there is one board, and it is not called '%s'; leave out --variable", (*in)->name,
                       options->variable);
    return apply_options(*in, options, board, (*format)->is_pattern);
}
