#include "format/picture/png_link.h"

#include "base/memory.h"

static void fail(png_structp png, png_const_charp message)
{
    const ls_png *link = png_get_error_ptr(png);
    ls_record_failure(link->bytes->ctx, link->writing ? LIFESIMD_EIO : LIFESIMD_EDATA, 0, "%s: %s: %s",
                      link->bytes->name, link->writing ? "cannot write PNG" : "the PNG file is damaged",
                      message);
    png_longjmp(png, 1);
}

/* libpng skips colour profiles and the like unread, so what it warns of is in the picture itself. */
static void warn(png_structp png, png_const_charp message)
{
    const ls_png *link = png_get_error_ptr(png);
    if (!link->writing)
        ls_warn(link->bytes->ctx, "%s: the PNG file may be damaged: %s", link->bytes->name, message);
}

static png_voidp allocate(png_structp png, png_alloc_size_t bytes)
{
    return ls_alloc(png_get_mem_ptr(png), bytes);
}

static void release(png_structp png, png_voidp block)
{
    ls_free(png_get_mem_ptr(png), block);
}

static void transfer(png_structp png, png_bytep data, size_t length)
{
    ls_png *link = png_get_io_ptr(png);
    ls_bytes *bytes = link->bytes;
    size_t got = length;
    if (ls_poll(bytes->ctx) != LIFESIMD_OK ||
        (link->writing ? ls_bytes_write(bytes, link->offset, data, length)
                       : ls_bytes_read(bytes, link->offset, data, length, &got)) != LIFESIMD_OK)
        png_longjmp(png, 1);
    if (got < length)
        png_error(png, "it is cut off; get the whole file");
    link->offset += length;
    if (!link->writing)
        ls_png_watch_texts(link, data, length);
}

static void flush_nothing(png_structp png)
{
    (void)png;
}

lifesimd_status ls_png_open(ls_png *link, ls_bytes *bytes, bool writing)
{
    *link = (ls_png){.bytes = bytes, .writing = writing};
    link->png = (writing ? png_create_write_struct_2 : png_create_read_struct_2)(
        PNG_LIBPNG_VER_STRING, link, fail, warn, bytes->ctx, allocate, release);
    link->info = png_create_info_struct(link->png);
    if (!link->info)
        return ls_fail(bytes->ctx, LIFESIMD_ENOMEM, "%s: libpng cannot start", bytes->name);
    png_set_user_limits(link->png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    if (writing)
        png_set_write_fn(link->png, link, transfer, flush_nothing);
    else
        png_set_read_fn(link->png, link, transfer);
    return LIFESIMD_OK;
}

void ls_png_close(ls_png *link)
{
    if (link->writing)
        png_destroy_write_struct(&link->png, &link->info);
    else
        png_destroy_read_struct(&link->png, &link->info, NULL);
}
