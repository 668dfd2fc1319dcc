/* What a board is made of, and what each form of its cells must provide. Others use board/board.h. */
#ifndef LS_FORM_H
#define LS_FORM_H

#include "base/numbers.h"
#include "kernel/bitcopy.h"
#include "rows/rows.h"
#include "world/world.h"

enum { LS_LONGEST_VARIABLE = 63 }; /* As in MATLAB. */

/* What files say about a board, beside its cells. */
typedef struct {
    /* It starts at 0 along a bounded axis. Along an open one it reaches round all live cells, and may be
     * empty. */
    ls_rect area;
    ls_world world;
    uint64_t generation;
    char variant[16]; /* The input's bits layout, npy dtype or MATLAB class, which an output of that format
                         keeps. */
    char variable[LS_LONGEST_VARIABLE + 1]; /* What the input calls the board, or empty. */
    bool shares_file;                       /* The input holds other variables too. */
    char *comments; /* Whole RLE comment lines, or NULL. From ls_alloc, and owned by the board. */

    /* A batch is so many boards of this area. Its cells are rows, with one board below the other. */
    bool is_batch;
    uint64_t boards;
} ls_meta;

/* The area, or in a batch the rows of all its boards. */
static inline ls_rect ls_all_rows(const ls_meta *meta)
{
    ls_rect rows = meta->area;
    rows.height *= meta->is_batch ? (int64_t)meta->boards : 1;
    return rows;
}

typedef struct ls_form ls_form;

/* A zeroed board is closed. Only src/board looks at the last two members. */
typedef struct {
    ls_context *ctx;
    ls_meta meta;
    const ls_form *form;
    void *cells;
} ls_board;

/* The plane, or a tube or a strip. */
static inline bool ls_is_unbounded(const ls_board *board)
{
    return ls_grid_has(&board->meta.world.grid, LS_AXIS_OPEN);
}

/* New cells for a window, a bit each. Its rows start at bit `first`, and lie `stride_bits` apart. */
typedef struct {
    ls_rect window;
    const uint8_t *bits;
    int64_t first, stride_bits;
} ls_edit;

/* Copies `count` new cells, from the board's x, y on, to packed cells from to_x on. */
static inline void ls_edit_copy(const ls_edit *edit, int64_t x, int64_t y, int64_t count, uint8_t *to,
                                int64_t to_x)
{
    ls_bits_copy(to, to_x, edit->bits,
                 edit->first + (y - edit->window.y) * edit->stride_bits + x - edit->window.x, count);
}

struct ls_form {
    /* Sets board->cells from a source that covers the area, unless they would take more than most_bytes. */
    lifesimd_status (*fill)(ls_board *board, ls_source *source, uint64_t most_bytes);

    /* The window lies inside the area. `reserve` is optional, and takes all the memory that `write` needs. */
    lifesimd_status (*reserve)(ls_board *board, const ls_edit *edit);
    lifesimd_status (*write)(ls_board *board, const ls_edit *edit);

    /* These serve the ls_board functions of their names. `open` uses ls_view_open to show what lies beyond an
     * edge. */
    lifesimd_status (*open)(const ls_board *board, ls_rect window, ls_source **source);
    lifesimd_status (*population)(const ls_board *board, ls_count *population);
    lifesimd_status (*box)(const ls_board *board, ls_rect *box);
    uint64_t (*live_bytes)(const ls_board *board);
    lifesimd_status (*branch)(const ls_board *board, void **cells);
    void (*close)(void *cells);

    /* Optional. It gives each live cell once, in any order, which is quicker to hash than rows. */
    lifesimd_status (*each_live)(const ls_board *board, ls_cells_fn *take, void *user);

    /* Optional. It serves ls_boards_common, for two boards in this form. */
    lifesimd_status (*common)(const ls_board *first, const ls_board *second, ls_count *common);

    bool shares_squares; /* It may stand for far more cells than memory or a disk could hold. */
    bool covers_area;    /* The cells are the area's, so it cannot change without a copy. */
    bool branch_shares;  /* A branch reads the board's own cells, instead of a copy. */
};

/* An ls_source that covers the area, an ls_tilemap with the board's coordinates, and an ls_tree. Only the
 * plane can be a tree. */
extern const ls_form ls_form_rows, ls_form_tiles, ls_form_tree;

static inline lifesimd_status ls_refuse_escape(ls_context *ctx)
{
    return ls_fail(
        ctx, LIFESIMD_EDATA,
        "%s%sthe pattern moves more than 2^59 cells from the origin; start it nearer or stop sooner",
        ctx->subject ? ctx->subject : "", ctx->subject ? ": " : "");
}

static inline lifesimd_status ls_refuse_far_cell(ls_context *ctx)
{
    return ls_fail(ctx, LIFESIMD_EDATA, "%s%sa live cell lies more than 2^59 cells from the origin",
                   ctx->subject ? ctx->subject : "", ctx->subject ? ": " : "");
}

#endif
