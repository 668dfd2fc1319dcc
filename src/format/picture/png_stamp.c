/* PNG: finding our text chunk, which an editor may move behind the pixels, and may compress.
 *
 * libpng is told to skip all text, since it would hold and unpack every chunk, and those of other programs
 * can be vast. So the start of each text chunk is copied as libpng reads past it. */
#include "format/picture/png_link.h"

#include "format/span.h"

#include <string.h>

#define ZLIB_CONST
#include <zlib.h>

static uint32_t type_of(const char *name)
{
    return png_get_uint_32((png_const_bytep)name);
}

/* Splits off a field that ends in a NUL. */
static ls_span take_field(ls_span *rest)
{
    const char *end = memchr(rest->at, '\0', ls_span_length(*rest));
    const ls_span field = {rest->at, end ? end : rest->end};
    rest->at = end ? end + 1 : rest->end;
    return field;
}

static uint8_t take_byte(ls_span *rest)
{
    return ls_span_empty(*rest) ? 0 : (uint8_t)*rest->at++;
}

/* `rest` follows the keyword. False if the text is damaged, or too long to be ours. */
static bool unpack(uint32_t type, ls_span rest, char words[LS_PNG_TEXT_BYTES])
{
    const bool international = type == type_of("iTXt");
    const bool compressed = international ? take_byte(&rest) : type == type_of("zTXt");
    if (type != type_of("tEXt"))
        take_byte(&rest); /* There is only one method of compression. */
    if (international) {
        take_field(&rest); /* The language. */
        take_field(&rest); /* The keyword in that language. */
    }
    uLongf length = LS_PNG_TEXT_BYTES - 1;
    if (compressed)
        return uncompress((Bytef *)words, &length, (const Bytef *)rest.at, ls_span_length(rest)) == Z_OK;
    memcpy(words, rest.at, ls_span_length(rest));
    return true;
}

static void end_chunk(ls_png *link, uint32_t type)
{
    ls_png_texts *texts = link->texts;
    ls_span rest = ls_span_of(texts->chunk, texts->chunk_bytes);
    const bool whole = texts->chunk_bytes < sizeof texts->chunk;
    texts->chunk_bytes = 0;
    if (!ls_span_equals(take_field(&rest), LS_PNG_KEYWORD))
        return;
    char words[LS_PNG_TEXT_BYTES] = {0};
    if (!whole || !unpack(type, rest, words))
        png_error(link->png, "its " LS_PNG_KEYWORD " text cannot be read");
    if (texts->stamp[0] && strcmp(texts->stamp, words) != 0)
        png_error(link->png, "it has two " LS_PNG_KEYWORD " texts that differ; remove one");
    memcpy(texts->stamp, words, sizeof words);
}

void ls_png_watch_texts(ls_png *link, const uint8_t *data, size_t length)
{
    ls_png_texts *texts = link->texts;
    const uint32_t type = png_get_io_chunk_type(link->png);
    const uint32_t place = png_get_io_state(link->png) & PNG_IO_MASK_LOC;
    if (type != type_of("tEXt") && type != type_of("zTXt") && type != type_of("iTXt"))
        return;
    if (place == PNG_IO_CHUNK_DATA) {
        length = ls_min_u(length, sizeof texts->chunk - texts->chunk_bytes);
        memcpy(texts->chunk + texts->chunk_bytes, data, length);
        texts->chunk_bytes += length;
    } else if (place == PNG_IO_CHUNK_CRC) {
        end_chunk(link, type);
    }
}
