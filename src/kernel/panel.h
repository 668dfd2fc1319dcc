/* A kernel's panel function, which steps rows as a strip or folded. Include a vec_*.h first. */
#ifndef LS_PANEL_H
#define LS_PANEL_H

#include "kernel/folded.h"
#include "kernel/strip.h"

/* In a deep step, a last strip that is mostly empty may be folded as a board of its own, with one word of
 * halo. */
enum { FOLDED_REST_DEPTH = 16 };
_Static_assert(LS_MAX_DEPTH <= 64, "a word holds the halo");

static bool is_narrow_rest(const ls_step *step, ls_strip strip)
{
    return step->depth >= FOLDED_REST_DEPTH && !step->wrap_columns && strip.write_from > 0 &&
           8 * strip.write_to >= step->width;
}

static ls_step rest_of(const ls_step *step, ls_strip strip)
{
    const int64_t from = strip.write_from - 8;
    ls_step rest = *step;
    rest.src += from;
    rest.carried = step->carried ? step->carried + from : NULL;
    rest.dst += strip.write_from;
    rest.width -= 8 * from;
    rest.counted.x -= 8 * from;
    return rest;
}

/* False if the strip is faster. */
static bool try_folded(const ls_step *step, ls_strip strip, int64_t halo_columns, int64_t top, int64_t bottom,
                       void *workspace, size_t workspace_bytes)
{
    const int64_t piece_rows = ls_fold_piece_rows(VEC_BYTES, step, strip, top, bottom, workspace_bytes);
    for (int64_t y = top; y < bottom && piece_rows; y += piece_rows)
        step_folded(step, halo_columns, y, ls_min(y + piece_rows, bottom), workspace);
    return piece_rows;
}

static void step_panel(const ls_step *step, ls_strip strip, int64_t top, int64_t bottom, void *workspace,
                       size_t workspace_bytes)
{
    if (is_narrow_rest(step, strip)) {
        const ls_step rest = rest_of(step, strip);
        const ls_strip whole = {0, 0, (int64_t)ls_row_bytes(rest.width), strip.vectors, false};
        if (try_folded(&rest, whole, 1, top, bottom, workspace, workspace_bytes))
            return;
    }
    if (!try_folded(step, strip, 0, top, bottom, workspace, workspace_bytes))
        step_dealt(step, strip, top, bottom, workspace, workspace_bytes);
}

#endif
