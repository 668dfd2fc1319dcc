/* Windows onto other sources and sinks. Unless they come from ls_view_open, they need no closing. */
#ifndef LS_VIEW_H
#define LS_VIEW_H

#include "rows/rows.h"
#include "world/grid.h"

typedef struct {
    ls_source source;
    ls_source *inner;
    int64_t x, y;
    ls_grid grid;
    bool owns_inner;
} ls_view;

/* Any window of a positional source, at any bit offset, or the next whole rows of another. Beyond the source
 * lies what the grid says, and on the plane nothing. It knows that it is empty there, and wherever the source
 * knows so. */
ls_view ls_view_of(ls_source *inner, ls_rect window, const ls_grid *grid);

/* The same, as a source to be closed. If it owns the inner one, that is closed with it, or on failure. */
lifesimd_status ls_view_open(ls_source *inner, ls_rect window, const ls_grid *grid, bool owns_inner,
                             ls_source **source);

typedef struct {
    ls_sink sink;
    ls_sink *inner;
    int64_t x, y;
} ls_trim;

/* A sink of width by height that passes on only the part that `inner` covers when its corner is at x, y.
 * x is a multiple of 8. It does not finish `inner`. */
ls_trim ls_trim_of(ls_sink *inner, int64_t x, int64_t y, int64_t width, int64_t height);

#endif
