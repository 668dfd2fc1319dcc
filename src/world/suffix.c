#include "world/suffix.h"

#include "base/numbers.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

/* A star or a shift after a side's length is about the two edges of that length. */
typedef struct {
    uint64_t cells;
    bool starred;
    int64_t shift;
} side;

static bool take(const char **text, char wanted)
{
    *text += strspn(*text, " \t");
    const bool found = **text == wanted;
    *text += found;
    *text += strspn(*text, " \t");
    return found;
}

static bool take_number(const char **text, uint64_t *number)
{
    *text += strspn(*text, " \t");
    return **text < '0' || **text > '9' || (ls_scan_unsigned(text, number) && *number <= LS_MAX_SIDE);
}

static bool take_side(const char **text, side *self)
{
    if (!take_number(text, &self->cells))
        return false;
    self->starred = take(text, '*');
    const int64_t sign = take(text, '+') ? 1 : take(text, '-') ? -1 : 0;
    uint64_t shift = 0;
    const bool valid = !sign || (**text >= '0' && **text <= '9' && take_number(text, &shift));
    self->shift = sign * (int64_t)shift;
    return valid;
}

static const char *objection(char kind, side width, side height)
{
    const bool shifted = width.shift || height.shift;
    if ((!width.cells || !height.cells) && (shifted || (kind != 'P' && kind != 'T')))
        return "has a side of 0, which is infinite, and only P and T without a shift may";
    if (shifted && kind != 'T' && kind != 'K')
        return "has a shift, and only T and K may";
    if (width.shift && height.shift)
        return "has a shift on both sides, and may have only one";
    if (width.starred && height.starred)
        return "has a star on both sides; write a cross-surface with C";
    if (kind == 'K' && (width.starred ? height.shift : width.shift))
        return "has its shift on the side without the star";
    return kind == 'S' && width.cells != height.cells ? "is a sphere, which must be square" : NULL;
}

static ls_grid grid_of(char kind, side width, side height)
{
    const ls_axis askew = kind == 'K' ? LS_AXIS_MIRRORED : LS_AXIS_SHIFTED;
    const ls_rect area = {0, 0, (int64_t)width.cells, (int64_t)height.cells};
    if (width.starred || (kind == 'T' && width.shift))
        return ls_grid_reduced((ls_grid){LS_AXIS_JOINED, askew, width.shift}, area);
    if (kind == 'K' || height.shift)
        return ls_grid_reduced((ls_grid){askew, LS_AXIS_JOINED, height.shift}, area);
    const ls_axis axis = kind == 'P'   ? LS_AXIS_DEAD
                         : kind == 'T' ? LS_AXIS_JOINED
                         : kind == 'C' ? LS_AXIS_MIRRORED
                                       : LS_AXIS_TURNED;
    return (ls_grid){width.cells ? axis : LS_AXIS_OPEN, height.cells ? axis : LS_AXIS_OPEN, 0};
}

lifesimd_status ls_suffix_read(const char *text, ls_suffix *suffix, ls_fault *fault)
{
    text += strspn(text, " \t");
    const char kind = (char)(*text ? *text++ & ~('a' ^ 'A') : 'P');
    side width = {0};
    bool valid = kind && strchr("PTKCS", kind) && take_side(&text, &width);
    side height = {.cells = width.cells};
    valid = valid && (!take(&text, ',') || take_side(&text, &height));
    if (!valid || *text || ((width.starred || height.starred) && kind != 'K'))
        return ls_fault_set(fault, LIFESIMD_EDATA,
                            "is not understood; write it like :P40,30, :T40,30, :T40+5,30, :K40*,30, :C40,30 "
                            "or :S40, with sides of at most 2^60");
    const char *why = objection(kind, width, height);
    *suffix = (ls_suffix){why ? ls_grid_dead : grid_of(kind, width, height), (int64_t)width.cells,
                          (int64_t)height.cells};
    return why ? ls_fault_set(fault, LIFESIMD_EUNSUPPORTED, "%s", why) : LIFESIMD_OK;
}

/* `crossed` is the axis that leads over the two edges of this length. */
static void spell_side(const ls_grid *grid, ls_axis own, ls_axis crossed, int64_t cells, ls_grid_text *to)
{
    const bool starred = crossed == LS_AXIS_MIRRORED && own != crossed;
    const bool shifted = grid->shift && ls_axis_is_askew(crossed);
    size_t length = strlen(to->text);
    snprintf(to->text + length, sizeof to->text - length, "%s%" PRId64 "%s", length > 1 ? "," : "",
             own == LS_AXIS_OPEN ? 0 : cells, starred ? "*" : "");
    length = strlen(to->text);
    if (shifted)
        snprintf(to->text + length, sizeof to->text - length, "%+" PRId64, grid->shift);
}

ls_grid_text ls_suffix_text(const ls_grid *grid, ls_rect area)
{
    const bool mirrored = ls_grid_has(grid, LS_AXIS_MIRRORED);
    ls_grid_text suffix = {{(char)(ls_grid_has(grid, LS_AXIS_DEAD) ? 'P'
                                   : grid->x == LS_AXIS_TURNED     ? 'S'
                                   : !mirrored                     ? 'T'
                                   : grid->x == grid->y            ? 'C'
                                                                   : 'K')}};
    spell_side(grid, grid->x, grid->y, area.width, &suffix);
    if (grid->x != LS_AXIS_TURNED)
        spell_side(grid, grid->y, grid->x, area.height, &suffix);
    return suffix;
}

ls_grid_text ls_sides_text(ls_rect area)
{
    ls_grid_text sides;
    if (area.width && area.height)
        snprintf(sides.text, sizeof sides.text, "%" PRId64 "x%" PRId64, area.width, area.height);
    else
        snprintf(sides.text, sizeof sides.text, "%" PRId64 "-%s", area.width + area.height,
                 area.width ? "wide" : "high");
    return sides;
}

ls_grid_text ls_edges_text(const ls_grid *grid, ls_rect area)
{
    const char *name = ls_grid_name(grid);
    if (!name)
        return ls_suffix_text(grid, area);
    ls_grid_text edges;
    snprintf(edges.text, sizeof edges.text, "%s", name);
    return edges;
}

bool ls_edges_read(const char *text, ls_grid *grid)
{
    ls_suffix suffix;
    ls_fault fault;
    if (ls_grid_named(text, grid))
        return true;
    /* A lone letter is a suffix too, but here it is more likely a mistake. */
    const bool valid = strpbrk(text, "0123456789") && ls_suffix_read(text, &suffix, &fault) == LIFESIMD_OK;
    *grid = valid ? suffix.grid : *grid;
    return valid;
}
