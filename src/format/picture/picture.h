/* PNG, GIF and video, and how large their pictures are. */
#ifndef LS_PICTURE_H
#define LS_PICTURE_H

#include "format/format.h"

extern const ls_format ls_format_png, ls_format_gif, ls_format_y4m;

/* What suits a format of pictures. All are in pixels. */
struct ls_picture_sizes {
    int64_t good_width, good_height; /* Small boards are magnified up to this, and overviews are no larger. */
    int64_t longest_exact;           /* A larger board becomes an overview. */
    int64_t longest_side;
    double most_pixels; /* In all frames together. */
    bool even_cells;    /* Colours are stored for 2 x 2 pixels, so only even cells have sharp edges. */
};

/* Where the cells of one picture go. */
typedef struct {
    ls_scale scale;
    bool lines;     /* Between the cells. Each takes the first pixels of the cell after it. */
    int64_t border; /* So many cells of the dead colour lie round the board. */
} ls_picture_layout;

/* The pixels along so many cells, at most INT64_MAX. The second includes the border. */
int64_t ls_scaled(int64_t cells, ls_scale scale);
int64_t ls_picture_side(ls_picture_layout layout, int64_t cells);

/* With the scale in the options, or else one that is good to look at. */
ls_picture_layout ls_picture_layout_for(const ls_picture_sizes *sizes, ls_rect area,
                                        const ls_write_options *options);

/* The same, but it fails if the picture is too large. */
lifesimd_status ls_picture_lay_out(ls_context *ctx, const char *name, const ls_picture_sizes *sizes,
                                   ls_rect area, const ls_write_options *options, ls_picture_layout *layout);

#endif
