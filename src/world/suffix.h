/* Golly's notation for a grid and its size, which follows a rule and a colon: T40,30 or K40*,30. */
#ifndef LS_SUFFIX_H
#define LS_SUFFIX_H

#include "world/fault.h"
#include "world/grid.h"

typedef struct {
    ls_grid grid;
    int64_t width, height; /* 0 along an open axis. */
} ls_suffix;

/* The fault can follow "the grid 'X' ". Text that is well formed but names no grid gives
 * LIFESIMD_EUNSUPPORTED, and its size all the same. */
lifesimd_status ls_suffix_read(const char *text, ls_suffix *suffix, ls_fault *fault);

typedef struct {
    char text[72];
} ls_grid_text;

/* A cylinder has no suffix, and gets that of dead edges. */
ls_grid_text ls_suffix_text(const ls_grid *grid, ls_rect area);

/* For messages: "40x30", or "30-high" for a board whose width is 0, and so infinite. */
ls_grid_text ls_sides_text(ls_rect area);

/* What stamps and reports call a grid: its name, or else its suffix. */
ls_grid_text ls_edges_text(const ls_grid *grid, ls_rect area);
bool ls_edges_read(const char *text, ls_grid *grid);

#endif
