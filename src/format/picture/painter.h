/* A sink that turns cells into rows of pixels: magnified, or shaded by density.
 * A pixel is 0 where no cell is live, at least 64 where one is, and 255 where all are or, in a coarse
 * overview, where it stands alone. The lines between cells are fainter than any live cell. */
#ifndef LS_PAINTER_H
#define LS_PAINTER_H

#include "format/picture/picture.h"

typedef struct ls_painter ls_painter;

/* It starts the struct of its owner, who sets the sink's finish and close. After the last row of the board,
 * it takes the first again. */
struct ls_painter {
    ls_sink sink;
    ls_picture_layout layout;
    bool packed; /* Pixels are bits, as cells are. Only for whole cells, with no lines and no border. */
    /* Takes pixel row y, and leaves it unchanged. */
    lifesimd_status (*put_row)(ls_painter *painter, int64_t y, uint8_t *pixels);

    /* Set by ls_painter_start. */
    int64_t width, height; /* Of the picture, in pixels. */
    int64_t columns, rows; /* The same without the border. */
    uint8_t *pixels;
    uint8_t *finished;   /* If there are lines or a border: a row of the picture with them. */
    uint64_t *counts;    /* In an overview: the live cells so far in each pixel of the row. */
    int32_t count_shift; /* Those of pixels too large for 64 bits are in units of 2 to this power. */
};

/* Of the pixels for a board so wide, once layout and packed are set. */
uint64_t ls_painter_row_bytes(const ls_painter *painter, int64_t width);

/* Fills in the rest once layout, packed and put_row are set. ls_painter_end follows a failure too. */
lifesimd_status ls_painter_start(ls_painter *painter, ls_context *ctx, ls_rect area);
void ls_painter_end(ls_painter *painter);

#endif
