/* What reading and writing PNG share: libpng, tied to our bytes, budget and failures. */
#ifndef LS_PNG_LINK_H
#define LS_PNG_LINK_H

#include "format/picture/picture.h"

#include <png.h>

/* The keyword of the text chunk that holds the stamp, and how the cells were drawn. */
#define LS_PNG_KEYWORD "lifesimd"

enum { LS_PNG_TEXT_BYTES = 1024 };

typedef struct {
    char chunk[LS_PNG_TEXT_BYTES]; /* The start of the text chunk that is being read. */
    size_t chunk_bytes;
    char stamp[LS_PNG_TEXT_BYTES]; /* The words of our chunk; empty until it has been met. */
} ls_png_texts;

typedef struct {
    ls_bytes *bytes;
    uint64_t offset;
    bool writing;
    png_structp png;
    png_infop info;
    ls_png_texts *texts; /* A reader sets it once the link is open. */
} ls_png;

/* From here on, a failure inside libpng is recorded and then jumps to png_jmpbuf(link->png). The link must
 * not move, and is closed after a failure too. */
lifesimd_status ls_png_open(ls_png *link, ls_bytes *bytes, bool writing);
void ls_png_close(ls_png *link);

/* Takes all that libpng reads, and fills in link->texts. */
void ls_png_watch_texts(ls_png *link, const uint8_t *data, size_t length);

extern const ls_picture_sizes ls_png_sizes;

lifesimd_status ls_png_read(ls_bytes *in, const ls_read_options *options, ls_board *board);
lifesimd_status ls_png_open_sink(ls_bytes *out, const ls_meta *meta, const ls_write_options *options,
                                 ls_sink **sink);

#endif
