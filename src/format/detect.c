/* Finds the format of an input from its first bytes, or says what it is instead. */
#include "format/load.h"

#include "format/matrix/formats.h"
#include "format/pattern/pattern.h"

#include <string.h>

#define WEB_PAGE "a web page, not a board; download the file itself"

static const struct {
    const char *start, *what;
} strangers[] = {
    {"<!doctype", "HTML: " WEB_PAGE},
    {"<html", "HTML: " WEB_PAGE},
    {"<head", "HTML: " WEB_PAGE},
    {"<body", "HTML: " WEB_PAGE},
    {"<!--", "HTML: " WEB_PAGE},
    {"<?xml", "XML or HTML, not a board"},
    {"PK\x03\x04", "a zip archive or a spreadsheet; unpack it, or save it as CSV"},
    {"\xd0\xcf\x11\xe0", "an Excel workbook; save it as CSV"},
    {"BZh", "compressed with bzip2; unpack it, or use gzip or zstd"},
    {"\xfd"
     "7zXZ",
     "compressed with xz; unpack it, or use gzip or zstd"},
    {"Octave-1-", "in Octave's own binary format; save it with -v7"},
    {"\x89HDF", "in the format HDF5; from Octave, save it with -v7"},
    {"\xff\xd8\xff", "a JPEG picture; convert it to PBM or PNG"},
    {"GIF8", "a GIF picture, which cannot be read; convert it to PBM or PNG"},
    {"YUV4MPEG2", "a video, which cannot be read"},
    {"%PDF", "a PDF document, not a board"},
    {"{\\rtf", "rich text; save it as plain text"},
    {"@RULE", "a Golly rule table, not a board"},
    {"version https://git-lfs", "a Git LFS pointer; fetch the file with git lfs pull"},
};

static const char *stranger_in(ls_span head)
{
    const ls_span text = ls_span_skip_space(head);
    if (ls_span_empty(text) && ls_span_length(head) < LS_PEEK_BYTES)
        return "empty";
    for (size_t i = 0; i < LS_COUNT(strangers); i++)
        if (ls_span_starts(text, strangers[i].start))
            return strangers[i].what;
    return NULL;
}

static bool is_binary(ls_span head)
{
    size_t controls = 0;
    for (const char *c = head.at; c < head.end; c++)
        controls += (uint8_t)*c < ' ' && !ls_is_blank(*c) && *c != '\r' && *c != '\n';
    return controls > 1 + ls_span_length(head) / 16;
}

static const ls_format *by_content(ls_span head, const ls_format *by_suffix)
{
    if (ls_octave_recognise(head))
        return &ls_format_txt;
    const bool binary = is_binary(head);
    const ls_format *found = NULL;
    for (size_t i = 0; (found = ls_format_at(i)); i++)
        if (found->recognise && (found->binary || !binary) &&
            found->recognise((const uint8_t *)head.at, ls_span_length(head)))
            break;
    if (found == &ls_format_txt && (by_suffix == &ls_format_csv || by_suffix == &ls_format_tsv))
        return ls_matrix_dialect(head, by_suffix);
    /* Life 1.06 that has lost its first line looks like a matrix of two columns. */
    if (by_suffix == &ls_format_life106 && (!found || found->only_cells) &&
        ls_judge_pairs(head) >= (found == &ls_format_txt ? LS_PAIRS_OR_CELLS : LS_DOUBTFUL_PAIRS))
        return by_suffix;
    return found;
}

lifesimd_status ls_format_detect(ls_bytes *in, const ls_format *by_suffix, bool may_be_picture,
                                 const ls_format **format)
{
    const uint8_t *bytes = NULL;
    size_t length = 0;
    LS_TRY(ls_bytes_peek(in, &bytes, &length));
    const ls_span head = ls_span_of(bytes, length);
    const char *stranger = stranger_in(head);
    if (stranger && (by_suffix != &ls_format_bits || !length))
        return ls_fail(in->ctx, LIFESIMD_EDATA, "%s: the file is %s", in->name, stranger);
    *format = by_content(head, by_suffix);
    if (!*format && may_be_picture && !is_binary(head))
        *format = &ls_format_cells;
    /* The reader of the format that the name promises can say best what is wrong. */
    if (!*format && by_suffix && by_suffix->read && (by_suffix->binary || !is_binary(head)))
        *format = by_suffix;
    if (*format)
        return LIFESIMD_OK;
    return ls_fail(in->ctx, LIFESIMD_EDATA, "%s: the format is not recognised; %s", in->name,
                   is_binary(head) ? "for raw bits, give --from bits and --size WxH"
                                   : "name it with --from, or the live characters of a picture with --live");
}
