/* Random boards. A cell depends only on the seed, the density, and its x and y. */
#ifndef LS_SOUP_H
#define LS_SOUP_H

#include "rows/rows.h"

typedef struct {
    ls_source source;
    uint64_t seed;
    double density;
    int64_t board_height;
} ls_soup;

/* A batch, with one board below the other. Each has the seed after that of the one before. */
ls_soup ls_soups_of(ls_context *ctx, int64_t width, int64_t height, double density, uint64_t seed,
                    int64_t boards);

#endif
