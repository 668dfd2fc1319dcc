/* The table of formats, and finding one by name or suffix. */
#include "format/matrix/formats.h"
#include "format/pattern/pattern.h"
#include "format/picture/picture.h"

#include <string.h>

/* Content is tried in this order: from the formats with a signature to those that take almost anything. */
static const ls_format *const formats[] = {
    &ls_format_pbm,    &ls_format_bits,  &ls_format_npy,     &ls_format_mat,     &ls_format_png,
    &ls_format_mc,     &ls_format_mcell, &ls_format_life105, &ls_format_life106, &ls_format_rle,
    &ls_format_dblife, &ls_format_cells, &ls_format_txt,     &ls_format_spaced,  &ls_format_csv,
    &ls_format_tsv,    &ls_format_json,  &ls_format_matlab,  &ls_format_gif,     &ls_format_y4m,
};

const ls_format *ls_format_at(size_t index)
{
    return index < LS_COUNT(formats) ? formats[index] : NULL;
}

static bool cut_suffix(ls_span *text, const char *suffix)
{
    const size_t length = strlen(suffix);
    if (ls_span_length(*text) < length || !ls_span_equals((ls_span){text->end - length, text->end}, suffix))
        return false;
    text->end -= length;
    return true;
}

static ls_span without_codec(const char *name, ls_codec *codec)
{
    ls_span text = ls_span_of(name, strlen(name));
    *codec = cut_suffix(&text, ".gz")    ? LS_CODEC_GZIP
             : cut_suffix(&text, ".zst") ? LS_CODEC_ZSTD
                                         : LS_CODEC_NONE;
    return text;
}

/* Without its dot. */
static const ls_format *with_suffix(ls_span suffix)
{
    for (size_t i = 0; i < LS_COUNT(formats); i++) {
        for (const char *dot = formats[i]->suffixes; (dot = strchr(dot, '.')); dot++) {
            char word[16] = {0};
            memcpy(word, dot + 1, strcspn(dot + 1, " "));
            if (ls_span_equals(suffix, word))
                return formats[i];
        }
    }
    return NULL;
}

const ls_format *ls_format_named(const char *name, ls_codec *codec)
{
    ls_span text = without_codec(name, codec);
    for (size_t i = 0; i < LS_COUNT(formats); i++)
        if (ls_span_equals(text, formats[i]->name))
            return formats[i];
    ls_span_take(&text, ".");
    return with_suffix(text);
}

const ls_format *ls_format_of_path(const char *path, ls_codec *codec)
{
    const ls_span text = without_codec(path, codec);
    const char *dot = memrchr(text.at, '.', ls_span_length(text));
    return dot ? with_suffix((ls_span){dot + 1, text.end}) : NULL;
}

lifesimd_status ls_format_for_output(ls_context *ctx, const char *path, const ls_format **format,
                                     ls_codec *codec)
{
    *format = ls_format_of_path(path, codec);
    if (!*format || (*format)->open_sink)
        return LIFESIMD_OK;
    return ls_fail(ctx, LIFESIMD_EINVAL,
                   "%s: the format %s is only read; name the file .rle, which keeps its rule and board", path,
                   (*format)->name);
}
