/* Reads a PBM header, a byte at a time so that a pipe stops exactly at the raster. */
#include "format/packed/pbm.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "format/stamp.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#define MOST_HEADER_BYTES LS_MIB

enum { END = -1, WORD_BYTES = sizeof(ls_rule_name) + 16 };

typedef struct {
    ls_bytes *in;
    ls_pbm_header *header;
    ls_meta *meta;
    int byte; /* The last one read, or END. */
    ls_pbm_comment comment;
    ls_remark remark;
} parser;

#define FAIL(p, format, ...)                                                                           \
    ls_fail((p)->in->ctx, LIFESIMD_EDATA, "%s:%" PRIu64 ": " format, (p)->in->name, (p)->header->line, \
            __VA_ARGS__)

static lifesimd_status advance(parser *p)
{
    ls_pbm_header *header = p->header;
    if (header->length >= MOST_HEADER_BYTES)
        return FAIL(p, "the PBM header is longer than %s; remove its comments",
                    ls_size_text(MOST_HEADER_BYTES).text);
    size_t got = 0;
    LS_TRY(ls_bytes_read(p->in, header->length, &header->last_byte, 1, &got));
    header->length += got;
    header->line += p->byte == '\n';
    ls_pbm_comment_add(&p->comment, (uint8_t)p->byte);
    p->byte = got ? header->last_byte : END;
    return LIFESIMD_OK;
}

static bool at_line_end(const parser *p)
{
    return p->byte == '\n' || p->byte == '\r' || p->byte == END;
}

/* The next word of a comment, or nothing at its end. One that is too long ends in a '?'. */
static lifesimd_status read_word(parser *p, char word[WORD_BYTES])
{
    while (!at_line_end(p) && ls_pbm_space(p->byte))
        LS_TRY(advance(p));
    size_t length = 0;
    while (p->byte != END && !ls_pbm_space(p->byte)) {
        if (length < WORD_BYTES - 1)
            word[length++] = (char)(p->byte ? p->byte : '?');
        else
            word[length - 1] = '?';
        LS_TRY(advance(p));
    }
    word[length] = '\0';
    return LIFESIMD_OK;
}

static lifesimd_status apply_key(const parser *p, const char *word)
{
    p->header->has_rule |= ls_stamp_value(word, "rule") != NULL;
    char place[LS_MESSAGE_BYTES];
    snprintf(place, sizeof place, "%s:%" PRIu64, p->in->name, p->header->line);
    return ls_stamp_apply(p->in->ctx, place, word, p->meta);
}

/* From the '#' to the line end. */
static lifesimd_status read_comment(parser *p)
{
    char word[WORD_BYTES];
    p->comment.length = 0;
    LS_TRY(advance(p));
    LS_TRY(read_word(p, word));
    const bool ours = strcmp(word, "lifesimd") == 0;
    while (!at_line_end(p)) {
        LS_TRY(read_word(p, word));
        if (ours)
            LS_TRY(apply_key(p, word));
    }
    if (ls_remark_take(&p->remark, ls_rule_named_in(ls_span_of(p->comment.text, p->comment.length))))
        p->remark.line = p->header->line;
    return LIFESIMD_OK;
}

/* Ends on the white space after the number. */
static lifesimd_status read_side(parser *p, const char *which, int64_t *side)
{
    while (p->byte == '#' || ls_pbm_space(p->byte))
        LS_TRY(p->byte == '#' ? read_comment(p) : advance(p));
    uint64_t value = 0;
    while (p->byte >= '0' && p->byte <= '9') {
        value = 10 * value + (uint64_t)(p->byte - '0');
        if (value > LS_MAX_SIDE)
            return FAIL(p, "the %s is above the limit of 2^60 cells", which);
        LS_TRY(advance(p));
    }
    if (p->byte == '#')
        LS_TRY(read_comment(p));
    if (p->byte == END)
        return FAIL(p, "the file is cut off at the %s in its PBM header; get the whole file", which);
    if (value == 0 || !ls_pbm_space(p->byte))
        return FAIL(p, "the %s in the PBM header must be a whole number from 1", which);
    *side = (int64_t)value;
    return LIFESIMD_OK;
}

static lifesimd_status read_magic(parser *p)
{
    LS_TRY(advance(p));
    const int first = p->byte;
    LS_TRY(advance(p));
    if (first != 'P' || p->byte < '1' || p->byte > '7')
        return ls_fail(p->in->ctx, LIFESIMD_EDATA, "%s:1: not a PBM file, which starts with P1 or P4",
                       p->in->name);
    if (p->byte != '1' && p->byte != '4')
        return FAIL(
            p, "P%c is a grey or colour image, not PBM; convert it with `pamthreshold -simple | pamtopnm`",
            p->byte);
    p->header->plain = p->byte == '1';
    return advance(p);
}

lifesimd_status ls_pbm_read_header(ls_bytes *in, const ls_read_options *options, ls_pbm_header *header,
                                   ls_meta *meta)
{
    *header = (ls_pbm_header){.line = 1, .has_rule = options->has_rule};
    parser p = {in, header, meta, .byte = 0};
    LS_TRY(read_magic(&p));
    LS_TRY(read_side(&p, "width", &meta->area.width));
    LS_TRY(read_side(&p, "height", &meta->area.height));
    header->line += p.byte == '\n';
    if (!header->has_rule)
        ls_remark_warn(&p.remark, in);
    return ls_stamp_settle(in->ctx, in->name, meta);
}

bool ls_pbm_another_image(const ls_bytes *in, const uint8_t *rest, size_t length)
{
    if (length < 2 || rest[0] != 'P' || rest[1] < '1' || rest[1] > '7')
        return false;
    if (length < strlen(LS_PBM_NOTES) || memcmp(rest, LS_PBM_NOTES, strlen(LS_PBM_NOTES)) != 0)
        ls_warn(in->ctx, "%s: holds more than one image; only the first is used", in->name);
    return true;
}
