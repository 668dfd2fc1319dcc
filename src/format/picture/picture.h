/* PNG and GIF, and how large their pictures are. */
#ifndef LS_PICTURE_H
#define LS_PICTURE_H

#include "format/format.h"

/* The sink of a GIF takes its board again and again, once for each frame. */
extern const ls_format ls_format_png, ls_format_gif;

/* What suits a format of pictures. All are in pixels. */
struct ls_picture_sizes {
    int64_t good_side;     /* Small boards are magnified up to this, and overviews are no larger. */
    int64_t longest_exact; /* A larger board becomes an overview. */
    int64_t longest_side;
    double most_pixels; /* In all frames together. */
};

/* The pixels along so many cells, at most INT64_MAX. */
int64_t ls_scaled(int64_t cells, ls_scale scale);

/* The scale in the options, or else one that is good to look at. Fails if the picture is too large. */
lifesimd_status ls_picture_scale(ls_context *ctx, const char *name, const ls_picture_sizes *sizes,
                                 ls_rect area, const ls_write_options *options, ls_scale *scale);

#endif
