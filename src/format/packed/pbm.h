/* The parts of the PBM reader. */
#ifndef LS_PBM_H
#define LS_PBM_H

#include "format/format.h"
#include "format/remark.h"

/* Starts the second image of a checkpoint, which is no cause for a warning. */
#define LS_PBM_NOTES "P1\n# lifesimd checkpoint\n"

typedef struct {
    bool plain;      /* P1. */
    uint64_t length; /* In bytes: the raster starts here. */
    uint64_t line;   /* Of the raster. */
    uint8_t last_byte;
    bool has_rule; /* The user or our comment has stated one. */
} ls_pbm_header;

/* The start of a comment, which is read a byte at a time. */
typedef struct {
    char text[256];
    size_t length;
} ls_pbm_comment;

static inline void ls_pbm_comment_add(ls_pbm_comment *comment, uint8_t byte)
{
    if (comment->length < sizeof comment->text)
        comment->text[comment->length++] = (char)byte;
}

static inline bool ls_pbm_space(int byte)
{
    return byte == ' ' || (byte >= '\t' && byte <= '\r');
}

/* Fills in the size, and what a "# lifesimd" comment says. */
lifesimd_status ls_pbm_read_header(ls_bytes *in, const ls_read_options *options, ls_pbm_header *header,
                                   ls_meta *meta);

/* Warns and returns true if these bytes, which follow a raster, start another image. */
bool ls_pbm_another_image(const ls_bytes *in, const uint8_t *rest, size_t length);

lifesimd_status ls_pbm_plain_source(ls_bytes *in, const ls_pbm_header *header, ls_rect area,
                                    ls_source **source);

#endif
